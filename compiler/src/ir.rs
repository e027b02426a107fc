//! Code for the machine: the typed tree with instructions for its operations. `lower` makes it, the
//! optimiser rewrites it and the code generator reads it.
//!
//! An [`Op`]'s operands are in the order of the instruction's fields, without the result. Fields
//! that are not registers take constants. `Insert` and `Remove` give a new set, and `JumpAny`
//! whether a set has a card.

use fuda_analysis::tree;
pub use fuda_analysis::tree::{Label, Make, Mutability, Type, Walk, Widths};
use fuda_core::pack::Op;

pub type Expr = tree::Expr<Op>;
pub type Kind = tree::Kind<Op>;
pub type Function = tree::Function<Op>;
pub type Program = tree::Program<Op>;

/// `n`, if `code` is `1 << n`, as a member of a set is.
pub fn bit_number(code: &Expr) -> Option<&Expr> {
    match code.operands_of(Op::Shift)? {
        [one, number] if one.as_word() == Some(1) => Some(number),
        _ => None,
    }
}

/// Where part `index` of a `ty` starts.
pub fn offset(widths: Widths, ty: &Type, index: usize) -> usize {
    match ty {
        Type::Overlay(..) => 0,
        _ => (0..index).map(|earlier| widths.of(&ty.part(earlier))).sum(),
    }
}
