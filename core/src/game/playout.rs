//! Random play in one call, for simulations and searches.

use rand_core::RngCore;

use crate::pack::AskKind;
use crate::state::sets::{chunk, each_chunk};
use crate::state::{Block, BlockMut, header};
use crate::store::history::kind;
use crate::util::rng;
use crate::vm::asks::Ask;
use crate::vm::frame::{Code, Frame, transfer};
use crate::vm::query::with_scratch;
use crate::vm::{Caller, Trap};
use crate::{Fault, FaultKind, Game, Memory};

impl<M: Memory> Game<'_, M> {
    /// Plays on with no events until the game ends or `limit` answers have been given, and
    /// returns how many were. The game goes just as with [`advance`](Self::advance) and
    /// [`answer_randomly`](Self::answer_randomly), but most asks are answered without stopping.
    pub fn play_randomly(&mut self, rng: &mut impl RngCore, limit: u64) -> Result<u64, Fault> {
        let mut given = 0;
        loop {
            let (mut machine, mut log) = self.machine_and_log();
            let is_logged = log.is_kept();
            machine.block.write(header::EVENTS, &[0, 0]);
            machine.block.set(header::STEPS, 0);
            if machine.block.read().is_running() {
                machine.play_with(
                    u32::MAX,
                    Caller::Player(&mut |block, mut frame, i| {
                        let seat = frame.get(i.a()) as u8;
                        let answered = given < limit
                            && (pick_at_once(block.read(), &mut frame, i, rng).is_some()
                                || answer_at_once(block, Frame(frame.0), i, rng)?);
                        if is_logged && answered {
                            let count = block.rules.tables.ask(i.j()).answer_words().into();
                            let words = bytemuck::must_cast_slice(frame.many(i.a(), count));
                            log.add(kind::ANSWER, seat.into(), words);
                        }
                        given += u64::from(answered);
                        Ok(answered)
                    }),
                );
            }
            let (block, waiting) = (self.block(), self.block().waiting());
            if block.has_faulted() {
                return Err(self.describe(block.trap()));
            } else if self.outcome().is_some() || waiting != 0 && given == limit {
                return Ok(given);
            } else if waiting != 0 {
                self.answer_randomly(waiting.trailing_zeros() as u8, rng)?;
                given += 1;
            }
        }
    }
}

/// A short cut for the commonest ask: one card, in a game of 64 or fewer.
#[inline(always)]
fn pick_at_once(
    block: Block<'_>,
    frame: &mut Frame<'_>,
    i: Code<'_>,
    rng: &mut impl RngCore,
) -> Option<()> {
    let [seat, low, high] = frame.0.get_mut(i.a()..)?.first_chunk_mut()?;
    let cards = chunk(&[*low, *high], 0) & chunk(block.words, block.layout.live);
    let is_plain = block.rules.tables.ask(i.j()).kind() == AskKind::Card as u8
        && block.layout.set_words == 2
        && block.seat(*seat).is_ok();
    if !is_plain || cards == 0 {
        return None;
    }
    *seat = random_among(block.order(), cards, rng)?.into();
    Some(())
}

/// Guessing is quickest while much of the table is on offer, and is as fair as counting.
#[inline(always)]
pub(crate) fn guess_among(
    order: &[u16],
    holds: impl Fn(u16) -> bool,
    rng: &mut (impl RngCore + ?Sized),
) -> Option<u16> {
    for _ in 0..2 {
        let (first, second) = rng::below_both(rng, order.len() as u32, order.len() as u32);
        let [first, second] = [*order.get(first as usize)?, *order.get(second as usize)?];
        let slot = core::hint::select_unpredictable(holds(first), first, second);
        if holds(slot) {
            return Some(slot);
        }
    }
    None
}

/// One of `cards`, which lie in `order`, just as `Ask::random_card` picks it.
#[inline(always)]
pub(crate) fn random_among(
    order: &[u16],
    cards: u64,
    rng: &mut (impl RngCore + ?Sized),
) -> Option<u16> {
    let holds = |slot: u16| cards >> (slot % 64) & 1 != 0;
    if let Some(slot) = guess_among(order, holds, rng) {
        return Some(slot);
    }
    let mut wanted = rng::below(rng, cards.count_ones()) + 1;
    order.iter().copied().find(|&slot| {
        wanted -= u32::from(holds(slot));
        wanted == 0
    })
}

/// Answers an `Ask` from its registers. Returns false if it has no legal answer, which is for
/// the ordinary path to deal with.
#[inline(never)]
fn answer_at_once(
    block: &BlockMut<'_>,
    mut frame: Frame<'_>,
    i: Code<'_>,
    rng: &mut impl RngCore,
) -> Result<bool, Trap> {
    let block = block.read();
    let (record, set_words) = (block.rules.tables.ask(i.j()), block.layout.set_words);
    let kind = AskKind::from_number(record.kind()).ok_or(FaultKind::NotAllowed)?;
    let seat = block.seat(frame.get(i.a()))?;
    let mut any = 0;
    if let AskKind::Card | AskKind::Cards | AskKind::Order = kind {
        let set = i.a() + 1 + if kind == AskKind::Cards { 2 } else { 0 };
        each_chunk(set_words, |offset| {
            let live = frame.chunk(set + offset) & chunk(block.words, block.layout.live + offset);
            frame.set_chunk(set + offset, live);
            any |= live;
        });
    }
    if kind == AskKind::Card {
        let ask = Ask {
            block,
            seat,
            record,
            kind,
            words: frame.many(i.a() + 1, set_words),
        };
        let slot = if any == 0 { None } else { ask.random_card(rng) };
        return Ok(slot.map(|slot| frame.set(i.a(), slot as i32)).is_some());
    }
    let mut result = Ok(false);
    with_scratch(record.answer_words().into(), &mut |answer| {
        let ask = Ask {
            block,
            seat,
            record,
            kind,
            words: frame.0.get(i.a() + 1..).unwrap_or(&[]),
        };
        // A choice is sampled straight away, so that its generator runs only once.
        let has_answer = if kind as u8 >= AskKind::Choice as u8 {
            Ok(true)
        } else {
            ask.has_answer()
        };
        result = has_answer.and_then(|has| Ok(has && ask.try_sample(rng, answer)?.is_some()));
        if let Ok(true) = result {
            transfer(frame.many_mut(i.a(), answer.len()), answer);
        }
    });
    result
}
