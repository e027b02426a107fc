//! Single instructions, calls and asks.

use crate::lower::primitive;
use fuda_core::pack::{NONE, Op, Operand, move_flags};

use super::stack::Callee;
use super::{Generator, Register, Target};
use crate::ir::{Expr, Kind, Make, Type, bit_number};

/// The one bit that `Or` with `mask` sets, or that `And` with it clears.
fn changed_bit(op: Op, mask: &Expr) -> Option<&Expr> {
    match (op, mask.operands_of(Op::Xor)) {
        (Op::Or, _) => bit_number(mask),
        (_, Some([bit, all])) if all.as_word() == Some(-1) => bit_number(bit),
        _ => None,
    }
}

impl Generator<'_> {
    /// Unless `to` is `unread`, operands may be read from it, so only the last instruction writes it.
    pub(super) fn operation(&mut self, op: Op, code: &Expr, to: Register, unread: bool) {
        let args = &code.args[..];
        let constant = args.get(1).and_then(Expr::as_word);
        // A set's operands may share its registers only if they start at the same one.
        let is_in_line = self.width(code) == 1
            || args
                .first()
                .is_some_and(|first| self.register_of(first).is_none());
        if unread && is_in_line && !matches!(op, Op::Insert | Op::Remove) {
            self.release(to, code);
        }
        match (op, args, constant) {
            (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Mod, [left, _], Some(word))
                if word != i32::MIN && word != 0 =>
            {
                let left = self.operand(left);
                match op {
                    Op::Add => self.emit_long(Op::AddConst, to, left, word),
                    Op::Sub => self.emit_long(Op::AddConst, to, left, -word),
                    Op::Mul => self.emit_long(Op::MulConst, to, left, word),
                    Op::Div => self.emit_long(Op::DivConst, to, left, word),
                    _ => self.emit_long(Op::ModConst, to, left, word),
                }
            }
            (
                Op::Not,
                [
                    Expr {
                        kind: Kind::Op(inner @ (Op::Less | Op::AtMost)),
                        args,
                        ..
                    },
                ],
                _,
            ) => {
                let left = self.operand_before(&args[0], &args[1..]);
                let right = self.operand(&args[1]);
                self.emit(
                    if *inner == Op::Less {
                        Op::AtMost
                    } else {
                        Op::Less
                    },
                    [to, right, left],
                );
            }
            (Op::Or | Op::And, [set, mask], _) if changed_bit(op, mask).is_some() => {
                let set = self.operand_before(set, &args[1..]);
                let number = self.operand(changed_bit(op, mask).unwrap_or(mask));
                let op = if op == Op::Or {
                    Op::SetBit
                } else {
                    Op::ClearBit
                };
                self.emit(op, [to, set, number]);
            }
            (Op::JumpAny, ..) => {
                let truth =
                    self.span
                        .branch(code.clone(), self.span.bool(true), self.span.bool(false));
                self.generate(&truth, Target::Registers(to));
            }
            (Op::Insert | Op::Remove, [set, card], _) => {
                self.generate(set, Target::Registers(to));
                let card = self.operand(card);
                self.emit(op, [to, card]);
            }
            (
                Op::CardsIn,
                [
                    Expr {
                        kind: Kind::Word(place),
                        ..
                    },
                ],
                _,
            ) => self.emit(Op::CardsInConst, [to, 0, 0, *place as usize]),
            (Op::RunTop, ..) => {
                let at = self.allocate(1);
                self.compiled.calls.push((at, Callee::Pushed));
                self.emit(op, [at]);
            }
            _ => self.instruction(op, code, to),
        }
    }

    /// Fills an instruction's fields from the table of operands.
    fn instruction(&mut self, op: Op, code: &Expr, to: Register) {
        let has_result = code.ty != Type::Nothing;
        let mut fields = [to, 0, 0, 0, 0];
        let is_move = matches!(op, Op::MoveCard | Op::MoveCards);
        let has_no_cause = is_move && code.args[2].as_word() == Some(NONE);
        let kinds = op
            .operands()
            .into_iter()
            .enumerate()
            .skip(has_result.into())
            .filter(|(_, kind)| *kind != Operand::No);
        for ((field, kind), (index, arg)) in kinds.zip(code.args.iter().enumerate()) {
            let word = arg.as_word().unwrap_or(0) as usize;
            fields[field] = match (kind, op, index) {
                (_, _, 2) if has_no_cause => 0,
                (_, _, 3) if is_move && !has_no_cause => word | usize::from(move_flags::CAUSE),
                // These use their operands up.
                (_, Op::MoveCards, 0) | (_, Op::AddCards, 1 | 2) => self.fresh(arg),
                (Operand::Reg | Operand::Set | Operand::Many | Operand::Wide, ..) => {
                    self.operand_before(arg, &code.args[index + 1..])
                }
                (Operand::Column, ..) => self.plan.attributes.of(word).into(),
                (Operand::PerCard, ..) => self.plan.entry_words[word],
                _ => word,
            };
        }
        match op {
            Op::EqualMany => fields[3] = self.width(&code.args[0]),
            Op::MoveCards => fields[3] |= usize::from(move_flags::ANY_ORDER),
            Op::Collect => fields[2] = self.width(code),
            _ => {}
        }
        self.emit(op, fields);
    }

    /// Whatever takes its arguments in consecutive registers, and leaves its result there.
    pub(super) fn call(&mut self, code: &Expr, to: Register) {
        self.release(to, code);
        let (plan, args) = (self.plan, &code.args[..]);
        let at = match code.kind {
            Kind::Call(function) => {
                let at = self.allocate(1);
                self.arguments(args);
                self.compiled
                    .calls
                    .push((at, Callee::Function(plan.functions.of(function).into())));
                self.emit(Op::Call, [at, 0, 0, plan.functions.of(function).into()]);
                at
            }
            Kind::CallValue { is_pure } => {
                let function = self.operand_before(&args[0], &args[1..]);
                let at = self.allocate(1);
                self.arguments(&args[1..]);
                self.compiled.calls.push((
                    at,
                    if is_pure {
                        Callee::PureValue
                    } else {
                        Callee::Value
                    },
                ));
                self.emit(Op::CallValue, [at, function, is_pure.into()]);
                at
            }
            Kind::Native(native) => {
                let (native, at) = (primitive(native), self.arguments(args));
                debug_assert_eq!(
                    (self.top - at, self.width(code)),
                    (
                        native.arguments().registers(plan.widths.cards),
                        native.results().registers(plan.widths.cards)
                    ),
                    "the library declares `{}` as the engine has it",
                    native.name()
                );
                self.emit(Op::Native, [at, 0, 0, native as usize]);
                at
            }
            Kind::Ask(ask) | Kind::Open(ask) => {
                let [afresh] = self.listing.labels();
                self.listing.place(afresh);
                let at = self.arguments(args);
                let (op, afresh) = if code.kind == Kind::Ask(ask) {
                    (Op::Ask, Some(afresh))
                } else {
                    (Op::Open, None)
                };
                self.emit_jump(op, [at, 0, 0, plan.asks.of(ask).into()], afresh);
                at
            }
            Kind::Push => return self.push(&args[0], &args[1..]),
            Kind::Say(message) => return self.tell(Op::Say, message, 0, args),
            Kind::Offer { message, tag } => return self.tell(Op::Offer, message, tag, args),
            _ => unreachable!("the optimiser leaves no {:?}", code.kind),
        };
        self.reach(at + self.width(code));
        self.let_go(|held| held.start >= at);
        self.hold(at, &code.ty);
        self.copy(to, at, self.width(code));
    }

    fn push(&mut self, card: &Expr, arguments: &[Expr]) {
        self.compiled.pushed_words += 1 + arguments
            .iter()
            .map(|argument| self.width(argument))
            .sum::<usize>();
        if let Kind::Function(function) = card.kind {
            let at = if let [only] = arguments {
                self.operand(only)
            } else {
                self.arguments(arguments)
            };
            return self.emit(
                Op::Push,
                [at, 0, 0, self.plan.functions.of(function).into()],
            );
        }
        let card = self.operand_before(card, arguments);
        let at = self.arguments(arguments);
        self.reach(at + 1);
        self.emit(Op::PushValue, [at, card]);
    }

    fn tell(&mut self, op: Op, message: usize, tag: u16, args: &[Expr]) {
        let arguments = self.operand_before(&args[0], &args[1..]);
        let extra = args.get(1).map(|extra| self.operand(extra));
        self.emit(
            op,
            [
                arguments,
                extra.unwrap_or(0),
                args.get(1).map_or(0, |extra| {
                    1 + usize::from(matches!(extra.ty, Type::Record(_)))
                }),
                self.plan.messages.of(message).into(),
                tag.into(),
            ],
        );
    }
}
