//! Works out the [masks](fuda_core::native::AttributeMasks) of the attributes that cards are
//! picked by.

use fuda_core::pack::Op;
use fuda_core::{AttributeId, Rules};

use super::functions::Function;

/// An attribute whose values lie further apart has no masks.
const WIDEST: u32 = 255;

/// The items of an array with one for each attribute.
pub fn write(rules: &Rules<'_>, functions: &[Function<'_>]) -> String {
    let code = || functions.iter().flat_map(|function| &function.code);
    let item = |attribute: AttributeId| {
        let is_tested = code().any(|it| it.op == Op::WhereAttribute && it.j == attribute.0);
        match masks(rules, attribute).filter(|_| is_tested) {
            Some((lowest, below)) => {
                format!("Some(AttributeMasks {{ lowest: {lowest}, below: &{below:?} }}),\n")
            }
            None => "None,\n".to_owned(),
        }
    };
    String::from_iter(rules.attributes().map(|attribute| item(attribute.id)))
}

fn masks(rules: &Rules<'_>, attribute: AttributeId) -> Option<(i32, Vec<u64>)> {
    let faces = rules.faces().take(u64::BITS as usize);
    let values = Vec::from_iter(faces.map(|face| rules.face_attribute(face.id, attribute)));
    let (&lowest, &highest) = (
        values.iter().flatten().min()?,
        values.iter().flatten().max()?,
    );
    let below = |bound: i32| {
        let bits = values.iter().map(|&value| u64::from(value < Some(bound)));
        bits.rfold(0, |mask, bit| mask << 1 | bit)
    };
    (highest.abs_diff(lowest) <= WIDEST).then(|| (lowest, (lowest..=highest).map(below).collect()))
}
