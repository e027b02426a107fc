//! Masks for attributes. While [slots are faces](crate::state::Block::slots_as_faces), the cards
//! that pass a test of an attribute are the same in every game, and so are worked out beforehand.

use crate::Rules;
use crate::pack::{NONE, keep};

/// The first 64 faces by their values of one attribute.
pub struct AttributeMasks {
    /// The lowest value.
    pub lowest: i32,
    /// For each number from that to the highest value, the faces that have less, or have none.
    pub below: &'static [u64],
}

impl AttributeMasks {
    /// The faces whose comparison with `operand` has one of the `outcomes` that [`keep`] names.
    #[inline(always)]
    pub(in crate::vm) fn passing(&self, outcomes: u16, operand: i32) -> u64 {
        let below = |bound: i64| {
            let index = (bound - i64::from(self.lowest)).max(0) as usize;
            *self.below.get(index).unwrap_or(&u64::MAX)
        };
        let less = match operand {
            NONE => 0,
            _ => below(operand.into()),
        };
        let at_most = below(i64::from(operand) + 1);
        let kept = |outcome: u16, faces: u64| if outcomes & outcome != 0 { faces } else { 0 };
        kept(keep::LESS, less) | kept(keep::EQUAL, at_most & !less) | kept(keep::GREATER, !at_most)
    }
}

impl Rules<'_> {
    /// An attribute's masks, if the pack's native code has them.
    #[inline(always)]
    pub(in crate::vm) fn attribute_masks(&self, attribute: usize) -> Option<&AttributeMasks> {
        self.routines()?.masks.get(attribute)?.as_ref()
    }
}
