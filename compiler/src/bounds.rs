//! How low and how high a number can be, as far as that is plain when compiling.

use fuda_core::pack::Op;

use crate::ir::{Expr, Kind};
use crate::program::Program;

/// The lowest and the highest.
pub type Bounds = (i32, i32);

/// Knows constants, options, the number of seats, and arithmetic on those. `other` may know more.
pub fn bounds(
    number: &Expr,
    program: &Program,
    other: &impl Fn(&Expr) -> Option<Bounds>,
) -> Option<Bounds> {
    let operate = match number.kind {
        Kind::Word(word) => return Some((word, word)),
        Kind::Option(id) => return Some((program.options[id].min, program.options[id].max)),
        Kind::Op(Op::Seats) => return Some((program.min_seats.into(), program.max_seats.into())),
        Kind::Op(Op::Number) => return bounds(&number.args[0], program, other),
        Kind::Op(Op::Add) => i32::saturating_add,
        Kind::Op(Op::Sub) => i32::saturating_sub,
        Kind::Op(Op::Mul) => i32::saturating_mul,
        Kind::Op(Op::Min) => i32::min,
        Kind::Op(Op::Max) => i32::max,
        Kind::Op(Op::Div) => i32::div_euclid,
        _ => return other(number),
    };
    let (a, b) = bounds(&number.args[0], program, other)?;
    let (mut c, d) = bounds(&number.args[1], program, other)?;
    if number.kind == Kind::Op(Op::Div) {
        // Dividing by zero gives no number.
        c = (c >= 0 && d > 0).then_some(c.max(1))?;
    }
    let corners = [operate(a, c), operate(a, d), operate(b, c), operate(b, d)];
    Some((corners.into_iter().min()?, corners.into_iter().max()?))
}
