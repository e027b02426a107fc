//! How low and how high a number can be, as far as that is plain when compiling.

use crate::stack::with_room;
use crate::tree::{Builtin, Expr, Kind, Program};

/// The lowest and the highest.
pub type Bounds = (i32, i32);

/// Knows constants, options, the number of seats, and arithmetic on those. `builtin` says what an
/// operation is, and `other` may know more.
pub fn bounds<O: Copy>(
    number: &Expr<O>,
    program: &Program<O>,
    builtin: fn(O) -> Option<Builtin>,
    other: &impl Fn(&Expr<O>) -> Option<Bounds>,
) -> Option<Bounds> {
    let operand = |index: usize| with_room(|| bounds(&number.args[index], program, builtin, other));
    let operation = match number.kind {
        Kind::Word(word) => return Some((word, word)),
        Kind::Option(id) => return Some((program.options[id].min, program.options[id].max)),
        Kind::Op(operation) => builtin(operation),
        _ => None,
    };
    let operate = match operation {
        Some(Builtin::Seats) => return Some((program.min_seats.into(), program.max_seats.into())),
        Some(Builtin::InRange) => return operand(0),
        Some(Builtin::Negate) => {
            return operand(0).map(|(a, b)| (b.saturating_neg(), a.saturating_neg()));
        }
        Some(Builtin::Add) => i32::saturating_add,
        Some(Builtin::Sub) => i32::saturating_sub,
        Some(Builtin::Mul) => i32::saturating_mul,
        Some(Builtin::Min) => i32::min,
        Some(Builtin::Max) => i32::max,
        Some(Builtin::Div) => i32::div_euclid,
        _ => return other(number),
    };
    let ((a, b), (mut c, d)) = (operand(0)?, operand(1)?);
    if operation == Some(Builtin::Div) {
        // Dividing by zero gives no number.
        c = (c >= 0 && d > 0).then_some(c.max(1))?;
    }
    let corners = [operate(a, c), operate(a, d), operate(b, c), operate(b, d)];
    Some((corners.into_iter().min()?, corners.into_iter().max()?))
}
