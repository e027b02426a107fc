//! Checks a pack's code: registers stay in their frame, jumps in their function, and pure
//! functions change nothing. Values are checked as they are used, by the machine.

use super::format::{FunctionRecord, function_flags};
use super::verify::{Invalid, Sizes, each, optional};
use super::{AskKind, Instruction, Native, Op, Operand};
use crate::{FaultKind, Rules, limits};

/// Room for the longest list of choices, or order, that a host's rule card may ask for.
pub(crate) const HOST_ASK_WORDS: usize = 24;

impl Rules<'_> {
    pub(super) fn verify_code(&self) -> Result<Sizes, Invalid> {
        let tables = &self.tables;
        let mut sizes = self.sizes;
        sizes.window = crate::vm::registers::window(tables.code);
        sizes.hooks = tables
            .handlers
            .len()
            .checked_sub(1)
            .map_or(0, |last| usize::from(tables.handler(last).hook()) + 1);
        each("function", tables.functions.len(), &mut |index| {
            let (function, code) = (tables.function(index), self.code_range(index));
            let last = tables
                .code
                .get(code.end.wrapping_sub(1))
                .copied()
                .and_then(Instruction::decode);
            let is_host = function.flags() & function_flags::HOST != 0;
            sizes.has_host_rules |= is_host && function.flags() & function_flags::PURE == 0;
            !code.is_empty()
                && (index > 0 || code.start == 0)
                && last.is_some_and(|last| {
                    matches!(last.op, Op::Jump | Op::Return | Op::Fail | Op::Refuse)
                })
                && (function.parameter_words().max(1).into()..=limits::FRAME_WORDS)
                    .contains(&function.frame().into())
                && optional(function.file(), tables.notes.len())
                && (!is_host
                    || self.has_words(function.parameters(), function.parameter_words().into()))
        })?;
        let mut owner = 0;
        each("instruction", tables.code.len(), &mut |pc| {
            owner += usize::from(pc == self.code_range(owner).end);
            let Some(instruction) = tables.code.get(pc).copied().and_then(Instruction::decode)
            else {
                return false;
            };
            self.note_sizes(instruction, &mut sizes);
            self.valid_operands(instruction, owner, pc)
                && self.valid_particulars(instruction, owner)
                && self.keeps_purity(instruction, tables.function(owner))
        })?;
        if sizes.has_host_rules {
            sizes.ask_words = sizes.ask_words.max(HOST_ASK_WORDS);
            let words = (0..tables.messages.len()).map(|index| tables.message(index).words());
            sizes.said_words = words.max().unwrap_or(0).into();
        }
        Ok(sizes)
    }

    fn note_sizes(&self, instruction: Instruction, sizes: &mut Sizes) {
        match instruction.op {
            Op::Say => sizes.said_words = sizes.said_words.max(self.argument_words(instruction)),
            Op::Native if instruction.j == Native::Tuck as u16 => {
                (sizes.has_aliases, sizes.has_many_keepers) = (true, true);
            }
            Op::Show | Op::Host => sizes.has_many_keepers = true,
            Op::Ask | Op::Open => {
                let answer = self.tables.ask(instruction.j).answer_words().into();
                sizes.ask_words = sizes
                    .ask_words
                    .max(self.argument_words(instruction) - 1)
                    .max(answer);
                sizes.simultaneous |= instruction.op == Op::Open;
            }
            _ => {}
        }
    }

    /// How many registers an [`Operand::Args`] covers, an ask's answer aside.
    fn argument_words(&self, Instruction { op, j, .. }: Instruction) -> usize {
        let (tables, set) = (&self.tables, self.sizes.set_words);
        match op {
            Op::Call => 1 + usize::from(tables.function(j).parameter_words()),
            Op::Push => tables.function(j).parameter_words().into(),
            Op::Native => Native::ALL.get(usize::from(j)).map_or(0, |native| {
                native
                    .arguments()
                    .registers(set)
                    .max(native.results().registers(set))
            }),
            Op::Ask | Op::Open => {
                let ask = tables.ask(j);
                let head = AskKind::from_number(ask.kind()).map_or(0, |kind| kind.head_words(set));
                1 + head + usize::from(ask.capture_words())
            }
            _ => tables.message(j).words().into(),
        }
    }

    fn valid_operands(&self, instruction: Instruction, owner: usize, pc: usize) -> bool {
        let (tables, sizes) = (&self.tables, &self.sizes);
        let frame = usize::from(tables.function(owner).frame());
        let code = self.code_range(owner);
        instruction
            .op
            .operands()
            .into_iter()
            .zip(instruction.fields())
            .all(|(operand, field)| {
                let value = usize::from(field);
                let fits = |words: usize| words == 0 || value + words <= frame;
                let count = match operand {
                    Operand::No | Operand::Num | Operand::Int | Operand::Long => return true,
                    Operand::Set => return fits(sizes.set_words),
                    Operand::Many => return fits(instruction.c.into()),
                    Operand::Wide => return fits(instruction.j.into()),
                    Operand::Args => return fits(self.argument_words(instruction)),
                    Operand::Jump => {
                        return code.contains(&(pc + 1).wrapping_add_signed((field as i16).into()));
                    }
                    Operand::Cases => code.end - pc - 1,
                    Operand::Reg => frame,
                    Operand::Function => tables.functions.len(),
                    Operand::Message => tables.messages.len(),
                    Operand::Question => tables.asks.len(),
                    Operand::Primitive => Native::ALL.len(),
                    Operand::Global => sizes.entry_words[0],
                    Operand::PerSeat => sizes.entry_words[1],
                    Operand::PerCard => sizes.entry_words[2],
                    Operand::Column => tables.attributes.len(),
                    Operand::Where => tables.places.len(),
                };
                value < count
            })
    }

    /// What the table of operands cannot say.
    fn valid_particulars(&self, instruction: Instruction, owner: usize) -> bool {
        let Instruction { op, a, b, c, j, k } = instruction;
        let (tables, function) = (&self.tables, self.tables.function(owner));
        let (frame, end) = (
            usize::from(function.frame()),
            usize::from(j) + usize::from(k),
        );
        match op {
            Op::LoadItem | Op::StoreItem => end <= self.sizes.entry_words[0],
            Op::LoadLocal | Op::StoreLocal => end <= frame,
            Op::LoadTable => end <= tables.pool.len(),
            Op::Fail => FaultKind::from_number(c).is_some(),
            Op::Host => usize::from(j) == owner && function.flags() & function_flags::HOST != 0,
            Op::Ask => usize::from(a) + usize::from(tables.ask(j).answer_words()) <= frame,
            Op::Offer if c == 2 => {
                usize::from(b) + 8 <= frame
                    && usize::from(tables.message(j).words()) == self.sizes.set_words
            }
            Op::Offer => c == 0 || usize::from(b) + 1 < frame,
            Op::Refuse => usize::from(tables.message(j).words()) <= limits::REFUSAL_WORDS,
            Op::ModuleOn => usize::from(j) < tables.modules.len(),
            _ => true,
        }
    }

    fn keeps_purity(
        &self,
        Instruction { op, c, j, .. }: Instruction,
        owner: FunctionRecord<'_>,
    ) -> bool {
        let is_pure = |function: FunctionRecord<'_>| function.flags() & function_flags::PURE != 0;
        !is_pure(owner)
            || match op {
                Op::Call => is_pure(self.tables.function(j)),
                Op::CallValue => c == 1,
                Op::Native => Native::ALL
                    .get(usize::from(j))
                    .is_some_and(|native| native.is_pure()),
                _ => op.is_pure(),
            }
    }
}
