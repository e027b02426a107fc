//! The instructions that ask a seat, and those of the generators that say what it may answer.

use core::ops::ControlFlow;

use super::{A, B, Checked, Context, Executor, Why};
use crate::pack::AskKind;
use crate::pack::format::{AskRecord, span, span_mut};
use crate::state::dictionary::transfer;
use crate::state::sets::{chunk, each_chunk, set_chunk};
use crate::state::{Block, BlockMut, header};
use crate::vm::asks::Ask;
use crate::vm::frame::{Fields, Frame};
use crate::vm::query::Offer;
use crate::vm::{Caller, Trap, Visitor};
use crate::{FaultKind, limits};

/// The longest answer that is given in passing. Only an order of many cards is longer.
const ANSWER_WORDS: usize = 2 + limits::MESSAGE_WORDS;

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        pub fn Ask(&mut self, i: I) -> Checked {
            let (seat, rules) = (self.seat(i, A)?, self.block.rules);
            let (record, context) = (rules.tables.ask(i.j()), &mut *self.context);
            let registers = Frame::at(self.registers.frame().0, i.a()).0;
            match answer_at_once(self.block.read(), seat, record, registers, context) {
                Ok(true) => {
                    (context.cpu.fuel, context.cpu.has_refilled) = (context.cpu.refill, true);
                    return Ok(());
                }
                Ok(false) => {}
                Err(trap) => return Err(context.blame(trap)),
            }
            let mut block = self.block.reborrow();
            // A choice runs its generator, which constant rules do not have.
            if record.kind() >= AskKind::Choice as u8 {
                block.rules = context.rules;
            }
            if open(&mut block, seat, record, registers).map_err(|trap| context.blame(trap))? {
                return Err(Why::ASKED);
            }
            block.read().take_answer(record, Frame(registers));
            Ok(())
        }

        pub fn Open(&mut self, i: I) -> Checked {
            let (seat, record) = (self.seat(i, A)?, self.block.rules.tables.ask(i.j()));
            let mut block = self.block.reborrow();
            block.rules = self.context.rules;
            let registers = Frame::at(self.registers.frame().0, i.a()).0;
            open(&mut block, seat, record, registers).map_err(|trap| self.context.blame(trap))?;
            Ok(())
        }

        pub fn Await(&mut self, _: I) -> Checked {
            if self.block.word(header::WAITING) != 0 { Err(Why::ASKED) } else { Ok(()) }
        }

        pub fn Collect(&mut self, i: I) -> Checked {
            let answer = self.block.read().slot_words(self.seat(i, B)?);
            transfer(self.registers.frame().many_mut(i.a(), i.c()), answer);
            self.acted()
        }

        pub fn Offer(&mut self, i: I) -> Checked {
            let Caller::Visitor(visit) = &mut self.context.caller else {
                return Err(Why::OFFERED);
            };
            let (frame, block) = (self.registers.frame(), self.block.read());
            let offer = Offer {
                tag: i.k() as u16,
                message: i.j() as u16,
                arguments: frame.many(i.a(), block.rules.tables.message(i.j()).words().into()),
                numbers: (i.c() == 1).then(|| (frame.get(i.b()), frame.get(i.b() + 1))),
            };
            if cfg!(feature = "melds") && i.c() == 2 {
                let (search, fuel) = (frame.many(i.b(), 8), self.context.cpu.fuel);
                let left = block.outlined().offer_melds(offer, search, fuel, *visit);
                self.context.cpu.fuel = left.ok_or(Why::OFFERED)?;
                return self.acted();
            }
            let has_no_number = offer.numbers.is_some_and(|(low, high)| low > high);
            match has_no_number || visit(offer).is_continue() {
                true => Ok(()),
                false => Err(Why::OFFERED),
            }
        }

        pub fn Refuse(&mut self, _: I) -> Why {
            Why::REFUSED
        }
    }
}

/// Opens an ask whose seat, head and captures start `registers`. Says whether it is still open.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn open(
    block: &mut BlockMut<'_>,
    seat: usize,
    record: AskRecord<'_>,
    registers: &mut [i32],
) -> Result<bool, Trap> {
    let (words, is_card) = (
        Frame::at(registers, 1),
        record.kind() == AskKind::Card as u8,
    );
    match is_card {
        // The commonest kind gets a copy of its own, from which the others' tests fold away.
        true => block.open(seat, record, words.0),
        false => open_any(block.reborrow(), seat, record, words.0),
    }
}

#[inline(never)]
fn open_any(
    mut block: BlockMut<'_>,
    seat: usize,
    record: AskRecord<'_>,
    words: &[i32],
) -> Result<bool, Trap> {
    block.open(seat, record, words)
}

/// Has the caller answer such an ask in its registers, and says whether it has. One with no legal
/// answer is left to be opened, which deals with that.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn answer_at_once(
    block: Block<'_>,
    seat: usize,
    record: AskRecord<'_>,
    registers: &mut [i32],
    context: &mut Context<'_>,
) -> Result<bool, Trap> {
    let rules = context.rules;
    let loaded = || Block { rules, ..block };
    let chance = match &mut context.caller {
        // A microcontroller stops at each ask, and so links no sampling unless its host does some.
        _ if cfg!(target_os = "none") => return Ok(false),
        Caller::Chance(chance) if *chance.answers != 0 => chance,
        Caller::Player(player) => return consult(loaded(), seat, record, registers, &mut **player),
        _ => return Ok(false),
    };
    if let [answer, low, high, ..] = registers
        && record.kind() == AskKind::Card as u8
        && block.layout.set_words == 2
    {
        // The commonest ask by far is for one card of 64 or fewer.
        let cards = chunk(&[*low, *high], 0) & chunk(block.words, block.layout.live);
        if cards == 0 {
            return Ok(false);
        }
        let slot = block.random_among(cards, chance.rng);
        *answer = slot.ok_or(FaultKind::NoAnswer)?.into();
    } else if !consult(loaded(), seat, record, registers, |ask, answer| {
        // A choice is sampled straight away, so that its generator runs only once.
        Ok(match ask.kind {
            AskKind::Choice | AskKind::Combination => {
                ask.sample_choice(chance.rng, answer)?.is_some()
            }
            _ => ask.has_answer()? && ask.sample(chance.rng, answer).map(|_| true)?,
        })
    })? {
        return Ok(false);
    }
    *chance.answers -= 1;
    if let Some(listener) = &mut chance.listener {
        listener(seat, span(registers, 0, record.answer_words().into()));
    }
    Ok(true)
}

/// The ask that `registers` put. A set in them may still hold a card that has been destroyed.
#[inline(always)]
fn ask_in<'a>(
    block: Block<'a>,
    seat: usize,
    record: AskRecord<'a>,
    kind: AskKind,
    registers: &'a mut [i32],
) -> Ask<'a> {
    let (words, layout) = (Frame::at(registers, 1).0, block.layout);
    if let AskKind::Card | AskKind::Cards | AskKind::Order = kind {
        let set = kind.head_words(layout.set_words) - layout.set_words;
        each_chunk(layout.set_words, |offset| {
            let live = chunk(block.words, layout.live + offset);
            set_chunk(words, set + offset, chunk(words, set + offset) & live);
        });
    }
    Ask {
        block,
        seat,
        record,
        kind,
        words,
    }
}

#[inline(never)]
fn consult(
    block: Block<'_>,
    seat: usize,
    record: AskRecord<'_>,
    registers: &mut [i32],
    mut player: impl FnMut(Ask<'_>, &mut [i32]) -> Result<bool, Trap>,
) -> Result<bool, Trap> {
    let kind = AskKind::from_number(record.kind()).ok_or(FaultKind::NotAllowed)?;
    let mut room = [0; ANSWER_WORDS];
    let Some(answer) = room.get_mut(..record.answer_words().into()) else {
        return Ok(false);
    };
    let is_answered = player(ask_in(block, seat, record, kind, registers), answer)?;
    if is_answered {
        transfer(span_mut(registers, 0, answer.len()), answer);
    }
    Ok(is_answered)
}

impl Block<'_> {
    /// Offers each meld that `search` finds among the cards of `all`. Returns the fuel that is
    /// left, unless the visitor stops it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(in crate::vm) fn offer_melds(
        self,
        all: Offer<'_>,
        search: &[i32],
        mut fuel: i32,
        visit: Visitor<'_>,
    ) -> Option<i32> {
        let mut flow = ControlFlow::Continue(());
        self.each_meld(all.arguments, search, |arguments| {
            fuel -= 1;
            flow = visit(Offer { arguments, ..all });
            flow.is_continue() && fuel >= 0
        });
        flow.is_continue().then_some(fuel)
    }
}
