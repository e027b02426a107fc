//! Blocks, branches, loops and conditions.

use crate::lower::hand_order_bits;
use fuda_core::pack::{NONE, Op};

use super::jumps::Label;
use super::{Generator, Register, Target};
use crate::ir::{Expr, Kind, Make, Walk, bit_number};

/// With fewer cases than this, comparing with each is faster than a table.
const TABLE_CASES: usize = 4;

impl Generator<'_> {
    /// Generates `code` if it is a node of control, and says whether it is.
    pub(super) fn control(&mut self, code: &Expr, target: Target) -> bool {
        match (&code.kind, &code.args[..]) {
            (Kind::Block, _) => self.block(code, target),
            (Kind::Assign, [place, value]) => self.assign(place, value),
            (Kind::If, [condition, then, otherwise]) => {
                let [yes, no, end] = self.listing.labels();
                self.generate(condition, Target::Branch(yes, no));
                self.case(yes, then, target, end);
                self.case(no, otherwise, target, end);
                self.listing.place(end);
            }
            (Kind::Switch(cases), [subject, bodies @ ..]) => {
                self.switch(cases, subject, bodies, target)
            }
            (Kind::Label(label), [body]) => {
                let [end] = self.listing.labels();
                let outer = self.exits.insert(*label, (end, target));
                self.generate(body, target);
                self.listing.place(end);
                self.exits.extend(outer.map(|exit| (*label, exit)));
            }
            (Kind::Break(label), [value]) => {
                let (end, target) = self.exits[label];
                self.generate(value, target);
                self.jump(end);
            }
            (Kind::Return, [value]) => self.leave(value),
            (Kind::While, [condition, body]) => {
                let [start, test, end] = self.listing.labels();
                self.jump(test);
                self.listing.place(start);
                self.generate(body, Target::Discard);
                self.listing.place(test);
                self.generate(condition, Target::Branch(start, end));
                self.listing.place(end);
            }
            (Kind::For(local, Walk::Range), [low, high, body]) => {
                self.count(*local, low, high, body)
            }
            (Kind::For(local, walk), [source @ .., body]) => {
                self.take_each(*local, *walk, source, body)
            }
            (Kind::Sealed, [openings]) => {
                let [start] = self.listing.labels();
                self.listing.place(start);
                self.generate(openings, Target::Discard);
                self.emit_jump(Op::Await, [], Some(start));
            }
            (Kind::Fail(kind, note), _) => {
                let note = note.as_ref().map_or(0, |note| self.notes.add(note));
                self.emit(Op::Fail, [0, 0, *kind as usize, note.into()]);
            }
            (Kind::Refuse(message), [arguments]) => {
                let first = self.operand(arguments);
                self.emit(
                    Op::Refuse,
                    [first, 0, 0, self.plan.messages.of(*message).into()],
                );
            }
            _ => return false,
        }
        true
    }

    fn case(&mut self, label: Label, body: &Expr, target: Target, end: Label) {
        let before = self.held.clone();
        self.listing.place(label);
        self.generate(body, target);
        self.jump(end);
        self.held = before;
    }

    fn block(&mut self, code: &Expr, target: Target) {
        // A local that becomes the block's value lives where that value goes, unless a `break`
        // could put another value there while the local is still being read.
        let result = match (code.args.last().map(|last| &last.kind), target) {
            (Some(Kind::Local(local)), Target::Registers(to))
                if !super::leaves_with_value(code) =>
            {
                Some((*local, to))
            }
            _ => None,
        };
        for (index, statement) in code.args.iter().enumerate() {
            match (&statement.kind, result) {
                (Kind::Let(local), Some((result, to))) if *local == result => {
                    self.generate(&statement.args[0], Target::Registers(to));
                    self.bind(*local, to);
                }
                (Kind::Let(local), _) => {
                    let words = self.plan.widths.of(&self.program.locals[*local].ty);
                    self.at(statement, |generator| {
                        generator.reach(generator.top + words)
                    });
                    let register = self.allocate(words);
                    self.generate(&statement.args[0], Target::Registers(register));
                    self.bind(*local, register);
                }
                _ => self.generate(
                    statement,
                    if index + 1 == code.args.len() {
                        target
                    } else {
                        Target::Discard
                    },
                ),
            }
        }
    }

    fn switch(&mut self, cases: &[Vec<i32>], subject: &Expr, bodies: &[Expr], target: Target) {
        let labels: Vec<_> = bodies
            .iter()
            .map(|_| self.listing.labels::<1>()[0])
            .collect();
        let ([end], otherwise) = (self.listing.labels(), labels[cases.len()]);
        let jumps: Vec<_> = cases
            .iter()
            .zip(&labels)
            .flat_map(|(words, &label)| words.iter().map(move |&word| (word, label)))
            .collect();
        let (dense, sparse): (Vec<_>, Vec<_>) = jumps.iter().partition(|(word, _)| {
            jumps.len() >= TABLE_CASES && (0..3 * jumps.len() as i32).contains(word)
        });
        self.at(subject, |generator| {
            let register = generator.operand(subject);
            for (word, label) in sparse {
                generator.at(subject, |generator| {
                    generator.compare_with_word(Op::Equal, register, word, label)
                });
            }
            let mut table = vec![
                otherwise;
                dense
                    .iter()
                    .map(|(word, _): &(i32, Label)| *word as usize + 1)
                    .max()
                    .unwrap_or(0)
            ];
            if !table.is_empty() {
                generator.emit(Op::Switch, [register, 0, 0, table.len()]);
            }
            dense
                .into_iter()
                .for_each(|(word, label)| table[word as usize] = label);
            table
                .into_iter()
                .chain([otherwise])
                .for_each(|label| generator.jump(label));
        });
        for (label, body) in labels.into_iter().zip(bodies) {
            self.case(label, body, target, end);
        }
        self.listing.place(end);
    }

    fn count(&mut self, local: usize, low: &Expr, high: &Expr, body: &Expr) {
        let [start, end] = self.listing.labels();
        let counter = self.fresh(low);
        let last = self.operand_before(high, std::slice::from_ref(body));
        if low
            .as_word()
            .zip(high.as_word())
            .is_none_or(|(low, high)| low > high)
        {
            self.emit_jump(Op::JumpLess, [last, counter], Some(end));
        }
        self.locals.insert(local, counter);
        self.listing.place(start);
        self.generate(body, Target::Discard);
        self.emit_jump(Op::Loop, [counter, last], Some(start));
        self.listing.place(end);
    }

    fn take_each(&mut self, local: usize, walk: Walk, source: &[Expr], body: &Expr) {
        let [start, test] = self.listing.labels();
        let rest = self.arguments(source);
        let cursor = self.top;
        if matches!(walk, Walk::Cards(_) | Walk::Handlers(_)) {
            self.fresh(&self.span.int(0));
        }
        let item = self.allocate(1);
        self.bind(local, item);
        self.jump(test);
        self.listing.place(start);
        self.generate(body, Target::Discard);
        self.listing.place(test);
        match walk {
            Walk::Cards(order) => self.emit_jump(
                Op::TakeFirst,
                [item, rest, cursor, hand_order_bits(order).into()],
                Some(start),
            ),
            Walk::AnyOrder => self.emit_jump(Op::TakeAny, [item, rest], Some(start)),
            Walk::Handlers(hook) => {
                self.emit_jump(Op::NextHandler, [item, cursor, 0, hook.into()], Some(start))
            }
            Walk::Bits | Walk::Range => self.emit_jump(Op::TakeBit, [item, rest], Some(start)),
        }
    }

    pub(super) fn condition(&mut self, code: &Expr, yes: Label, no: Label) {
        if let (Kind::Op(op @ (Op::Equal | Op::Unequal)), [masked, zero]) =
            (&code.kind, &code.args[..])
            && zero.as_word() == Some(0)
            && let Some([bit, set]) = masked.operands_of(Op::And)
            && let Some(number) = bit_number(bit)
        {
            let number = self.operand_before(number, std::slice::from_ref(set));
            let set = self.operand(set);
            let jump = if *op == Op::Equal {
                Op::JumpNoBit
            } else {
                Op::JumpBit
            };
            self.emit_jump(jump, [set, number], Some(yes));
            return self.jump(no);
        }
        match (&code.kind, &code.args[..]) {
            (Kind::Word(word), _) => return self.jump(if *word != 0 { yes } else { no }),
            (Kind::Op(Op::Not), [inner]) => return self.generate(inner, Target::Branch(no, yes)),
            (Kind::Op(Op::JumpAny), [set]) => {
                let set = self.operand(set);
                self.emit_jump(Op::JumpAny, [set], Some(yes));
            }
            (Kind::Op(op @ (Op::Equal | Op::Unequal | Op::Less | Op::AtMost)), [left, right]) => {
                match (left.as_word(), right.as_word(), op) {
                    (_, Some(word), _) => {
                        let register = self.operand(left);
                        self.compare_with_word(*op, register, word, yes);
                    }
                    (Some(word), _, Op::Less | Op::AtMost) => {
                        let register = self.operand(right);
                        self.compare_with_word(
                            if *op == Op::Less {
                                Op::AtMost
                            } else {
                                Op::Less
                            },
                            register,
                            word,
                            no,
                        );
                        return self.jump(yes);
                    }
                    _ => {
                        let left = self.operand_before(left, &code.args[1..]);
                        let right = self.operand(right);
                        self.compare(*op, left, right, yes);
                    }
                }
            }
            _ => {
                let register = self.operand(code);
                self.compare_with_word(Op::Unequal, register, 0, yes);
            }
        }
        self.jump(no);
    }

    fn compare(&mut self, op: Op, left: Register, right: Register, target: Label) {
        let jump = match op {
            Op::Equal => Op::JumpEqual,
            Op::Unequal => Op::JumpUnequal,
            Op::Less => Op::JumpLess,
            _ => Op::JumpAtMost,
        };
        self.emit_jump(jump, [left, right], Some(target));
    }

    fn compare_with_word(&mut self, op: Op, register: Register, word: i32, target: Label) {
        // Leaving a margin lets the jump be turned into its opposite later.
        let is_short = (-32_000..=32_000).contains(&word);
        let (jump, word) = match op {
            Op::Equal if word == NONE => (Op::JumpNone, 0),
            Op::Unequal if word == NONE => (Op::JumpSome, 0),
            Op::Equal if is_short => (Op::JumpEqualConst, word),
            Op::Unequal if is_short => (Op::JumpUnequalConst, word),
            Op::Less if is_short => (Op::JumpLessConst, word),
            Op::AtMost if is_short => (Op::JumpLessConst, word + 1),
            _ => {
                let right = self.fresh(&self.span.int(word));
                return self.compare(op, register, right, target);
            }
        };
        self.emit_jump(
            jump,
            [register, 0, 0, usize::from(word as u16)],
            Some(target),
        );
    }
}
