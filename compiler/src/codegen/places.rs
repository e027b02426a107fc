//! Reads and writes locals, entries and tables, and their parts.

use crate::lower::primitive;
use fuda_core::pack::{Op, Scope};

use super::{Generator, Register, Target};
use crate::ir::{Expr, Kind, Make, Type, offset};

#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Frame,
    Global,
    Seat(Register),
    Card(Register),
    Constants,
}

/// Where a value lies.
#[derive(Clone, Copy)]
struct Spot {
    memory: Memory,
    word: usize,
    /// A register that holds more words to add.
    moved_by: Option<Register>,
    /// What the value may not reach past, wherever it is moved to.
    end: usize,
}

impl Spot {
    fn room(self) -> usize {
        self.end - self.word
    }
}

impl Generator<'_> {
    /// The register of a local, or of a fixed part of one.
    pub(super) fn register_of(&self, code: &Expr) -> Option<Register> {
        let offset = match (&code.kind, &code.args[..]) {
            (Kind::Local(local), _) => return Some(self.locals[local]),
            (Kind::Part(index), [whole]) => offset(self.plan.widths, &whole.ty, *index),
            (Kind::Item, [whole, index]) => self.fixed_index(whole, index)? * self.width(code),
            _ => return None,
        };
        Some(self.register_of(&code.args[0])? + offset)
    }

    fn fixed_index(&self, whole: &Expr, index: &Expr) -> Option<usize> {
        match whole.ty {
            Type::Array(_, count, _) => usize::try_from(index.as_word()?)
                .ok()
                .filter(|&index| index < count.into()),
            _ => None,
        }
    }

    /// `later` is the indices that are still to be worked out, which must not move the spot.
    fn locate(&mut self, code: &Expr, later: &[Expr]) -> Spot {
        let (memory, word) = match (&code.kind, &code.args[..]) {
            (Kind::Part(index), [whole]) => {
                let spot = self.locate(whole, later);
                return Spot {
                    word: spot.word + offset(self.plan.widths, &whole.ty, *index),
                    ..spot
                };
            }
            (Kind::Item, [whole, index]) => {
                return self.locate_item(whole, index, self.width(code), later);
            }
            (Kind::Option(option), _) => (Memory::Global, *option),
            (Kind::Table(table), _) => (Memory::Constants, self.plan.table_words[table]),
            (Kind::Entry(entry), []) => (Memory::Global, self.plan.entry_words[*entry]),
            (Kind::Entry(entry), [owner]) => {
                let memory = if self.program.entries[*entry].scope == Scope::Seat {
                    Memory::Seat
                } else {
                    Memory::Card
                };
                (
                    memory(self.operand_before(owner, later)),
                    self.plan.entry_words[*entry],
                )
            }
            _ => (Memory::Frame, self.operand(code)),
        };
        Spot {
            memory,
            word,
            moved_by: None,
            end: word + self.width(code),
        }
    }

    fn locate_item(&mut self, whole: &Expr, index: &Expr, stride: usize, later: &[Expr]) -> Spot {
        let mut spot = self.locate(whole, &[later, std::slice::from_ref(index)].concat());
        if let Some(index) = self.fixed_index(whole, index) {
            return Spot {
                word: spot.word + index * stride,
                ..spot
            };
        }
        let index = self.operand_before(index, later);
        let count = match whole.ty {
            Type::List(_, capacity) => {
                let (top, mut length) = (self.top, spot.word);
                if spot.memory != Memory::Frame || spot.moved_by.is_some() {
                    length = self.allocate(1);
                    self.transfer(spot, length, 1, false);
                }
                self.emit(Op::CheckIndex, [index, length]);
                (self.top, spot.word) = (top, spot.word + 1);
                usize::from(capacity)
            }
            _ => whole.ty.parts(),
        };
        if stride == 1 && spot.moved_by.is_none() {
            // The instruction that reads or writes it checks the index.
            return Spot {
                moved_by: Some(index),
                end: spot.word + count,
                ..spot
            };
        }
        let offset = self.allocate(1);
        if spot.moved_by.is_none() {
            self.emit(Op::Const, [offset]);
        }
        self.emit(
            Op::Offset,
            [
                offset,
                spot.moved_by.unwrap_or(offset),
                index,
                stride,
                count,
            ],
        );
        Spot {
            moved_by: Some(offset),
            ..spot
        }
    }

    /// Moves `words` between `spot` and the registers from `register` on.
    fn transfer(&mut self, spot: Spot, register: Register, words: usize, is_store: bool) {
        let Spot {
            memory,
            word,
            moved_by,
            ..
        } = spot;
        let either = |load, store| if is_store { store } else { load };
        match (memory, moved_by) {
            (Memory::Frame, None) if is_store => self.copy(word, register, words),
            (Memory::Frame, None) => self.copy(register, word, words),
            (Memory::Frame, Some(by)) => self.emit(
                either(Op::LoadLocal, Op::StoreLocal),
                [register, by, words, word, spot.room()],
            ),
            (Memory::Constants, _) => {
                let by = moved_by.unwrap_or_else(|| self.fresh(&self.span.int(0)));
                self.emit(Op::LoadTable, [register, by, words, word, spot.room()]);
            }
            (Memory::Global, None) if words <= 2 => (0..words).for_each(|n| {
                self.emit(either(Op::Load, Op::Store), [register + n, 0, 0, word + n])
            }),
            (Memory::Global, Some(by)) if words == 1 => self.emit(
                either(Op::LoadItem, Op::StoreItem),
                [register, by, 0, word, spot.room()],
            ),
            (Memory::Global, _) => {
                let by = moved_by.unwrap_or_else(|| self.fresh(&self.span.int(0)));
                self.emit(
                    either(Op::LoadMany, Op::StoreMany),
                    [register, by, words, word],
                );
            }
            (Memory::Seat(seat), None) if words == 1 => self.emit(
                either(Op::LoadSeat, Op::StoreSeat),
                [register, seat, 0, word],
            ),
            (Memory::Card(card), None) if words == 1 => self.emit(
                either(Op::LoadCard, Op::StoreCard),
                [register, card, 0, word],
            ),
            (Memory::Seat(owner) | Memory::Card(owner), _) => {
                let address = self.allocate(1);
                self.emit(
                    if memory == Memory::Seat(owner) {
                        Op::SeatAddress
                    } else {
                        Op::CardAddress
                    },
                    [address, owner, 0, word],
                );
                if let Some(by) = moved_by {
                    self.emit(Op::Offset, [address, address, by, 1, spot.room()]);
                }
                self.emit(
                    either(Op::LoadMany, Op::StoreMany),
                    [register, address, words],
                );
            }
        }
    }

    pub(super) fn read(&mut self, code: &Expr, to: Register) {
        if self.width(code) == 1 {
            self.release(to, code);
        }
        let spot = self.locate(code, &[]);
        self.transfer(spot, to, self.width(code), false);
    }

    pub(super) fn assign(&mut self, place: &Expr, value: &Expr) {
        if let (Some(to), &Kind::Local(local)) = (self.register_of(place), &place.root().kind) {
            if !value.any(&mut |node| {
                node.kind == Kind::Local(local) || matches!(node.kind, Kind::Break(_))
            }) {
                return self.generate(value, Target::Registers(to));
            }
            // One instruction reads its operands before it writes.
            match value.kind {
                Kind::Native(native)
                    if primitive(native).arguments() == primitive(native).results()
                        && matches!(&value.args[..], [only] if only.same(place)) =>
                {
                    return self.emit(Op::Native, [to, 0, 0, primitive(native) as usize]);
                }
                Kind::Op(Op::Insert | Op::Remove)
                    if self.register_of(&value.args[0]) != Some(to) || value.assigns(local) => {}
                Kind::Op(op) => {
                    return self.at(value, |generator| generator.operation(op, value, to, false));
                }
                _ => {}
            }
        }
        let from = self.operand_before(value, &place.args);
        let spot = self.locate(place, &[]);
        self.transfer(spot, from, self.width(place), true);
    }
}
