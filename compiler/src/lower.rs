//! Gives each operation of the language its instructions. A set that is not of cards becomes a word
//! with a bit for each member, and `run` a loop over the rule stack.

use std::rc::Rc;

use fuda_analysis::stack::with_room;
use fuda_analysis::tree::{self, Builtin, HandOrder, Local};
use fuda_core::limits;
use fuda_core::pack::{NONE, Native, Op, hand_order};
use fuda_syntax::source::Span;

use crate::ir::{Expr, Kind, Make, Mutability, Program, Type};

// Constants go from one tree to the other as they are.
const _: () = assert!(NONE == tree::NONE);

pub fn lower(program: tree::Program) -> Program {
    program.map_code(code)
}

fn code(
    tree::Expr {
        kind,
        args,
        ty,
        span,
    }: tree::Expr,
    locals: &mut Vec<Local>,
) -> Expr {
    let args: Vec<_> = match args.is_empty() {
        true => Vec::new(),
        false => with_room(|| args.into_iter().map(|arg| code(arg, locals)).collect()),
    };
    match kind.convert() {
        // The engine writes all the words that a message may have, whichever it is.
        Ok(kind @ Kind::Native(tree::Native::Arguments)) => {
            let any = Rc::from([ty, Type::Int.array(limits::MESSAGE_WORDS as u16)]);
            span.node(kind, Type::Overlay(any, None), []).part(0)
        }
        Ok(kind) => span.node(kind, ty, args),
        Err(builtin) => operation(builtin, args, ty, span, locals),
    }
}

fn operation(
    builtin: Builtin,
    mut args: Vec<Expr>,
    ty: Type,
    span: Span,
    locals: &mut Vec<Local>,
) -> Expr {
    let mut change = |index: usize, change: &dyn Fn(Expr) -> Expr| {
        args[index] = change(std::mem::take(&mut args[index]));
    };
    let bit = |span: Span, member| span.op(Op::Shift, Type::Int, [span.int(1), member]);
    let with_minus_one = |op, value| span.op(op, Type::Int, [value, span.int(-1)]);
    let op = match builtin {
        Builtin::Run => return run(args, span, locals),
        Builtin::Negate => return with_minus_one(Op::Mul, args.remove(0)),
        Builtin::ShiftDown => {
            change(1, &|by| with_minus_one(Op::Mul, by));
            Op::Shift
        }
        Builtin::HasValue => {
            change(0, &|value| {
                if value.ty.is_word() {
                    value
                } else {
                    value.part(0)
                }
            });
            args.push(span.int(NONE));
            Op::Unequal
        }
        Builtin::WithMember => {
            change(1, &|member| bit(member.span, member));
            Op::Or
        }
        Builtin::Difference => {
            change(1, &|others| with_minus_one(Op::Xor, others));
            Op::And
        }
        Builtin::IsMember => {
            change(0, &|member| bit(span, member));
            args = vec![span.op(Op::And, Type::Int, args), span.int(0)];
            Op::Unequal
        }
        Builtin::Equal if !args[0].ty.is_word() => Op::EqualMany,
        _ => instruction(builtin).expect("the other operations are one instruction each"),
    };
    span.op(op, ty, args)
}

/// The instruction that is just what `builtin` is, if there is one.
fn instruction(builtin: Builtin) -> Option<Op> {
    macro_rules! alike {
        ($($name:ident)*) => {
            Some(match builtin {
                $(Builtin::$name => Op::$name,)*
                Builtin::ShiftUp => Op::Shift,
                Builtin::InRange => Op::Number,
                Builtin::NextMember => Op::NextBit,
                Builtin::Any => Op::JumpAny,
                Builtin::SealedAnswer => Op::Collect,
                Builtin::Negate | Builtin::ShiftDown | Builtin::HasValue => return None,
                Builtin::Run => return None,
                Builtin::WithMember | Builtin::Difference | Builtin::IsMember => return None,
            })
        };
    }
    alike! {
        Add Sub Mul Div Mod Min Max And Or Xor CountBits CheckIndex Not Equal Unequal Less AtMost
        Insert Remove Contains Union Intersect Without Count Seats NextSeat SeatPlace PlaceSeat
        CardsIn Top NextDrawn CardAt Position PlaceOf PlaceOrNone HomeOf FaceOf IsFaceUp Attribute
        FaceAttribute ModuleOn AddCard AddCards Destroy MoveCard MoveCards Turn Show SetFace Shuffle
        Random Score Finish
    }
}

/// The arithmetic that `op` is, for working out [bounds](fuda_analysis::bounds).
pub fn arithmetic(op: Op) -> Option<Builtin> {
    use Builtin::*;
    let all = [Add, Sub, Mul, Div, Min, Max, InRange, Seats];
    all.into_iter()
        .find(|&builtin| instruction(builtin) == Some(op))
}

/// After each of the `pushes`, runs rule cards until the stack is as deep as it was.
fn run(pushes: Vec<Expr>, span: Span, locals: &mut Vec<Local>) -> Expr {
    let (depth, before) = (span.op(Op::Depth, Type::Int, []), locals.len());
    locals.push(Local {
        named: None,
        ty: Type::Int,
        mutability: Mutability::Fixed,
    });
    let operands = [span.node(Kind::Local(before), Type::Int, []), depth.clone()];
    let is_deeper = span.op(Op::Less, Type::Bool, operands);
    let wait = span.statement(
        Kind::While,
        [is_deeper, span.op(Op::RunTop, Type::Nothing, [])],
    );
    let mut statements = vec![span.statement(Kind::Let(before), [depth])];
    statements.extend(pushes.into_iter().flat_map(|push| [push, wait.clone()]));
    span.statement(Kind::Block, statements)
}

/// The engine's primitive for one of the library's native functions.
pub fn primitive(native: tree::Native) -> Native {
    let found = Native::ALL.iter().find(|it| it.name() == native.name());
    *found.expect("a test holds the two lists to each other")
}

/// The bits of [`Op::TakeFirst`] that say what it goes by in a hidden hand.
pub fn hand_order_bits(order: HandOrder) -> u16 {
    use hand_order::{BY_FACE, BY_LOT, FOR_ASKER};
    match order {
        HandOrder::Zone => 0,
        HandOrder::ByLot => BY_LOT,
        HandOrder::ByFace => BY_FACE,
        HandOrder::ForAsker {
            backs_by_face: false,
        } => FOR_ASKER,
        HandOrder::ForAsker {
            backs_by_face: true,
        } => FOR_ASKER | BY_FACE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn analysis_and_the_engine_agree_on_what_is_pure() {
        for &native in tree::Native::ALL {
            assert_eq!(
                native.conduct().is_pure(),
                primitive(native).is_pure(),
                "{native:?}"
            );
        }
        for &builtin in Builtin::ALL {
            let is_pure = instruction(builtin).is_none_or(Op::is_pure);
            assert_eq!(builtin.conduct().is_pure(), is_pure, "{builtin:?}");
        }
    }
}
