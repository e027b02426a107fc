//! The answers that a search weighs: all of them where they are few, and a spread where not.

use core::ops::ControlFlow;

use super::blank;
use crate::pack::format::{MemberRecord, copy, span, type_kind};
use crate::pack::{AskKind, Layout, Scope};
use crate::state::Block;
use crate::state::sets::{self, put};
use crate::util::digest::Digest;
use crate::vm::Trap;
use crate::vm::asks::Ask;
use crate::{Rng, TypeId, Value, View};

/// Up to this many numbers are all tried.
const FEW_NUMBERS: i64 = 12;
/// Of more, these 64ths of the way up are. Bets and bids matter most at the low end.
const SPREAD: [i64; 8] = [0, 1, 2, 4, 8, 16, 32, 64];
/// How many subsets or orders a playout chooses among, where there are too many to list.
pub const SAMPLES: usize = 4;
/// All subsets of up to this many cards are tried.
const FEW_CARDS: usize = 6;

fn numbers((low, high): (i32, i32)) -> impl Iterator<Item = i32> {
    let (low, width) = (i64::from(low), i64::from(high) - i64::from(low));
    let all = (0..=width).take_while(move |_| width < FEW_NUMBERS);
    let mut previous = -1;
    let spread = SPREAD
        .into_iter()
        .map(move |part| (width * part) >> 6)
        .filter(move |&step| {
            width >= FEW_NUMBERS && core::mem::replace(&mut previous, step) != step
        });
    all.chain(spread).map(move |step| (low + step) as i32)
}

/// An answer.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub words: &'a [i32],
    /// For a choice, its position and its message.
    pub index: u32,
    message: u16,
}

/// Visits answers. Where there are too many to list, it draws `samples` of them, and some may
/// come twice.
pub fn each(
    ask: Ask<'_>,
    samples: usize,
    rng: &mut Rng,
    room: &mut [i32],
    visit: &mut dyn FnMut(Move<'_>, &mut Rng),
) -> Result<(), Trap> {
    let mut visit = |words: &[i32], (index, message), rng: &mut Rng| {
        visit(
            Move {
                words,
                index,
                message,
            },
            rng,
        )
    };
    let (block, (low, high)) = (ask.block, ask.range());
    match ask.kind {
        AskKind::Card => block.in_order(ask.set()).for_each(|slot| {
            let answer = blank(ask, room);
            copy(answer, &[slot as i32]);
            visit(answer, (0, 0), rng);
        }),
        AskKind::Number => numbers((low, high)).for_each(|number| {
            let answer = blank(ask, room);
            copy(answer, &[number]);
            visit(answer, (0, 0), rng);
        }),
        AskKind::Cards if sets::count(ask.set()) <= FEW_CARDS => {
            let subsets = 0u32..1 << sets::count(ask.set());
            for subset in subsets.filter(|bits| (low..=high).contains(&(bits.count_ones() as i32)))
            {
                let answer = blank(ask, room);
                for (slot, bit) in block.in_order(ask.set()).zip(0..FEW_CARDS) {
                    put(answer, 0, slot, subset >> bit & 1 != 0);
                }
                visit(answer, (0, 0), rng);
            }
        }
        AskKind::Cards if high <= 1 => {
            if low == 0 {
                visit(blank(ask, room), (0, 0), rng);
            }
            for slot in block.in_order(ask.set()).filter(|_| high == 1) {
                let answer = blank(ask, room);
                put(answer, 0, slot, true);
                visit(answer, (0, 0), rng);
            }
        }
        AskKind::Cards | AskKind::Order => {
            for _ in 0..samples {
                let answer = blank(ask, room);
                ask.sample(rng, answer)?;
                visit(answer, (0, 0), rng);
            }
        }
        AskKind::Choice | AskKind::Combination => {
            let mut index = 0;
            ask.offers(&mut |offer| {
                for number in numbers(offer.numbers.unwrap_or((0, 0))) {
                    let answer = blank(ask, room);
                    offer.write(number, answer);
                    visit(answer, (index, offer.message), rng);
                }
                index += 1;
                ControlFlow::Continue(())
            })?;
        }
    }
    Ok(())
}

/// Names a card as the seat that plays it would. In a hand or a deck only its face counts,
/// because that is what stays the same from one imagined game to the next. Backs are all alike.
fn card_key(block: Block<'_>, seat: usize, slot: usize) -> u32 {
    let (record, mut digest) = (block.card_state(slot), Digest::new());
    let is_known = block.knows(seat, slot);
    digest.word(record.place() as u32);
    digest.word(if is_known {
        record.face().into()
    } else {
        u32::MAX
    });
    let layout = block
        .rules
        .tables
        .zone(block.rules.tables.place(record.place()).zone())
        .layout();
    if layout != Layout::Hand as u8 && (!is_known || layout != Layout::Deck as u8) {
        digest.word(block.position(slot) as u32);
    }
    digest.finish() as u32
}

fn set_key(ask: Ask<'_>, slots: impl Iterator<Item = usize>) -> u32 {
    slots.fold(0, |sum, slot| {
        sum.wrapping_add(card_key(ask.block, ask.seat, slot))
    })
}

fn add_value(ask: Ask<'_>, value: Value<'_>, digest: &mut Digest) {
    let word = match value {
        Value::Card(card) => match card.handle.back() {
            Some(_) => card.handle.0,
            None => set_key(ask, ask.block.find_for(ask.seat, card.handle).into_iter()),
        },
        Value::Cards(cards) => set_key(ask, cards.slots()),
        Value::Face(face) => face.0.into(),
        Value::Rule(rule) => rule.0.into(),
        Value::Place(place) => ask.block.rules.place_number(place).unwrap_or(0) as u32,
        Value::Record(items) | Value::List(items) | Value::Map(items) => {
            return items.for_each(|item| add_value(ask, item, digest));
        }
        Value::Text(text) => {
            text.arguments()
                .for_each(|item| add_value(ask, item, digest));
            text.id().0.into()
        }
        other => other.as_number().unwrap_or(i32::MIN) as u32,
    };
    digest.word(word);
}

/// What an answer is called in the tree. It holds no slot's number, as that could tell on the
/// true deal.
pub fn key(
    ask: Ask<'_>,
    Move {
        words: answer,
        message,
        ..
    }: Move<'_>,
) -> u32 {
    let mut digest = Digest::new();
    digest.word(ask.seat as u32 | u32::from(ask.record.question()) << 8);
    let word = |at: usize| answer.get(at).copied().unwrap_or(0);
    let card = |slot: i32| card_key(ask.block, ask.seat, slot as u16 as usize);
    match ask.kind {
        AskKind::Card => digest.word(card(word(0))),
        AskKind::Number => digest.word(word(0) as u32),
        AskKind::Cards => digest.word(set_key(
            ask,
            sets::members(span(answer, 0, ask.block.layout.set_words)),
        )),
        AskKind::Order => span(answer, 1, word(0) as usize)
            .iter()
            .for_each(|&slot| digest.word(card(slot))),
        AskKind::Choice | AskKind::Combination => {
            digest.word(word(0) as u32);
            digest.word(word(1) as u32);
            let view = View::of_seat(ask.block, ask.seat as u8);
            if let Some(text) = crate::Text::new(view, message, answer.get(2..).unwrap_or(&[])) {
                add_value(ask, Value::Text(text), &mut digest);
            }
        }
    }
    digest.finish() as u32
}

/// What a seat can tell of a card, wherever it lies: its face, or else what is written on its back.
#[inline]
fn look(ask: Ask<'_>, card: i32) -> u32 {
    match ask.block.card(card) {
        Ok(slot) if ask.block.knows(ask.seat, slot) => {
            // Mixed, so that the sums for two sets of cards seldom agree.
            let mut digest = Digest::new();
            digest.word(ask.block.card_state(slot).face().into());
            (digest.finish() >> 32) as u32
        }
        Ok(slot) => look_at_back(ask, slot),
        Err(_) => 0,
    }
}

fn look_at_back(ask: Ask<'_>, slot: usize) -> u32 {
    let (view, mut digest) = (View::of_seat(ask.block, ask.seat as u8), Digest::new());
    let entries = ask.block.rules.stored_entries();
    for entry in entries.filter(|entry| entry.scope() == Scope::Card as u8) {
        if let Some(reading) = view.read(entry, slot) {
            add_value(ask, reading.value(), &mut digest);
        }
    }
    digest.finish() as u32
}

/// The keys of an answer's [features](super::policy), the broadest first. Like [`key`], they hold
/// only what the seat knows.
#[inline]
pub fn features(ask: Ask<'_>, answer: Move<'_>, stage: u32) -> [u32; 3] {
    let (rules, words, mut digest) = (ask.block.rules, answer.words, Digest::new());
    let word = |at: usize| words.get(at).copied().unwrap_or(0);
    let set = |words| {
        let slots = sets::members(span(words, 0, ask.block.layout.set_words));
        slots.fold(0u32, |sum, slot| sum.wrapping_add(look(ask, slot as i32)))
    };
    digest.word(u32::from(ask.record.question()) << 16 | u32::from(answer.message));
    let sort = digest;
    match ask.kind {
        AskKind::Card => digest.word(look(ask, word(0))),
        AskKind::Number => digest.word(word(0) as u32),
        AskKind::Cards => digest.word(set(words)),
        AskKind::Order => digest.word(look(ask, word(1))),
        AskKind::Choice | AskKind::Combination => {
            digest.word(word(1) as u32);
            let (parameters, mut at) = (rules.tables.message(answer.message).parameters(), 2);
            let fields = rules.members(parameters, type_kind::RECORD);
            let only = fields.is_empty().then_some(parameters);
            for ty in fields.iter().map(|it| MemberRecord(it).ty()).chain(only) {
                let argument = words.get(at..).unwrap_or(&[]);
                match TypeId(ty) {
                    TypeId::NOTHING => {}
                    TypeId::CARD => digest.word(look(ask, word(at))),
                    TypeId::CARDS => digest.word(set(argument)),
                    _ if ty < TypeId::FIRST_DECLARED => digest.word(word(at) as u32),
                    _ => {
                        let view = View::of_seat(ask.block, ask.seat as u8);
                        add_value(ask, Value::read(view, ty, argument), &mut digest);
                    }
                }
                at += rules.words(ty);
            }
        }
    }
    let named = digest;
    digest.word(stage << 8 | ask.seat as u32);
    [sort, named, digest].map(|it| (it.finish() >> 32) as u32)
}
