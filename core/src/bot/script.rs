//! Runs a `bot` block. It runs on a frozen table, and the bots' primitives are carried out here.
//! The machine stops only for an answer or for the next offer, which a generator has to make.

use core::ops::ControlFlow;

use super::blank;
use crate::host::Hosted;
use crate::pack::format::{copy, present, span};
use crate::pack::{AskKind, NONE, Native};
use crate::state::Block;
use crate::state::dictionary::transfer;
use crate::state::sets::{self, holds};
use crate::vm::asks::Ask;
use crate::vm::frame::{Code, Fields, Frame};
use crate::vm::query::Offer;
use crate::vm::{Caller, Cpu, Exit, Machine, Trap};
use crate::{FaultKind, Rng, limits};

pub struct Script<'a> {
    pub function: Option<u16>,
    /// What the block reads.
    pub table: Block<'a>,
    /// What it answers, which may be on another copy of the game.
    pub ask: Ask<'a>,
}

/// Why a block has stopped.
#[derive(PartialEq, Eq)]
enum Stop {
    /// It has an answer, or has given up.
    Done,
    FirstOffer,
    NextOffer,
}

struct Run<'a> {
    machine: Machine<'a>,
    rng: &'a mut Rng,
    draft: Draft<'a>,
}

/// The answer that a block is working on.
struct Draft<'a> {
    ask: Ask<'a>,
    answer: &'a mut [i32],
    /// The rating of `answer` and its position among the choices, once it is legal.
    best: Option<(i32, u32)>,
}

impl Script<'_> {
    /// Writes a legal answer: the block's, or else a random one. Gives its position if it is a
    /// choice, and whether it is the block's.
    pub fn answer(
        &self,
        stack: &mut [i32],
        room: &mut [i32],
        rng: &mut Rng,
        report: &mut dyn FnMut(Trap),
    ) -> Result<(u32, bool), Trap> {
        if let Some(function) = self.function {
            let mut run = Run {
                machine: Machine {
                    block: self.table.frozen(),
                    stack,
                    cpu: Cpu::idle(self.table.rules.tables.header.step_limit() as i32),
                    interrupted: None,
                },
                rng,
                draft: Draft {
                    ask: self.ask,
                    answer: blank(self.ask, room),
                    best: None,
                },
            };
            match (run.play(function), run.draft.best) {
                (Ok(()), Some((_, index))) => return Ok((index, true)),
                (Ok(()), None) => {}
                (Err(trap), _) => report(trap),
            }
        }
        Ok((self.ask.sample(rng, blank(self.ask, room))?, false))
    }
}

impl Run<'_> {
    fn play(&mut self, function: u16) -> Result<(), Trap> {
        let ask = self.draft.ask;
        self.machine.call(function.into(), &[&[ask.seat as i32]])?;
        let mut stop = self.resume(None)?;
        while stop != Stop::Done {
            let (mut index, mut stopped) = (0, None);
            if stop == Stop::FirstOffer
                && matches!(ask.kind, AskKind::Choice | AskKind::Combination)
            {
                ask.offers(&mut |offer| {
                    self.reply(offer.message.into());
                    let result = self.resume(Some(&(index, offer)));
                    index += 1;
                    if matches!(result, Ok(Stop::NextOffer)) {
                        return ControlFlow::Continue(());
                    }
                    stopped = Some(result);
                    ControlFlow::Break(())
                })?;
            }
            stop = stopped.unwrap_or_else(|| {
                self.reply(NONE);
                self.resume(None)
            })?;
        }
        Ok(())
    }

    fn instruction(&self) -> Code<'_> {
        let code = self.machine.block.rules.tables.code;
        Code(code.get(self.machine.cpu.pc).unwrap_or(&[0; 8]))
    }

    /// Ends the instruction that stopped the machine with this result.
    fn reply(&mut self, word: i32) {
        let register = self.instruction().a();
        Frame::at(self.machine.stack, self.machine.cpu.base).set(register, word);
        self.machine.cpu.pc += 1;
    }

    /// Runs on, with `offer` in view if the block is going through the offers.
    fn resume(&mut self, offer: Option<&(u32, Offer<'_>)>) -> Result<Stop, Trap> {
        loop {
            let mut stop = None;
            let serve = &mut |native, registers: &mut [i32]| {
                let flow = self.draft.serve(native, Frame(registers), offer);
                flow.map_break(|why| stop = Some(why))
            };
            let kind = match self.machine.run_with(&mut Caller::Bot(self.rng, serve))? {
                Exit::Returned => return Ok(Stop::Done),
                Exit::Host if matches!(self.machine.call_host(false)?, Hosted::Done) => continue,
                Exit::Yielded => FaultKind::EndlessLoop,
                _ => FaultKind::NotAllowed,
            };
            self.machine.cpu.fuel -= 1;
            return stop.ok_or_else(|| Trap::from(kind).at(self.machine.cpu.pc));
        }
    }
}

impl Draft<'_> {
    /// Carries out one of the bots' primitives on its registers.
    fn serve(
        &mut self,
        native: Native,
        mut frame: Frame<'_>,
        offer: Option<&(u32, Offer<'_>)>,
    ) -> ControlFlow<Stop> {
        let (ask, answer) = (self.ask, &mut *self.answer);
        let (word, set_words) = (frame.get(0), ask.block.layout.set_words);
        let on_offer = || match ask.kind {
            AskKind::Card | AskKind::Cards | AskKind::Order => ask.set(),
            _ => &[],
        };
        let mut put = |words: &[i32], count: usize| {
            let registers = frame.many_mut(0, count);
            match words {
                [] => registers.fill(0),
                _ => transfer(registers, words),
            }
        };
        let mut is_legal = false;
        match native {
            Native::Question => put(&[present(ask.record.question()).map_or(NONE, i32::from)], 1),
            Native::Arguments => {
                let arguments = offer.map_or_else(|| ask.captures(), |(_, offer)| offer.arguments);
                put(arguments, arguments.len().min(limits::MESSAGE_WORDS));
            }
            Native::OfferedCards => put(on_offer(), set_words),
            Native::OfferedRange => {
                let (low, high) = match ask.kind {
                    AskKind::Choice | AskKind::Combination => {
                        offer.and_then(|(_, offer)| offer.numbers).unwrap_or((0, 0))
                    }
                    _ => ask.range(),
                };
                put(&[low, high], 2);
            }
            Native::NextOffer if word != 0 => return ControlFlow::Break(Stop::FirstOffer),
            Native::NextOffer => return ControlFlow::Break(Stop::NextOffer),
            Native::RateOffer => {
                if let Some(&(index, offer)) = offer
                    && self.best.is_none_or(|(best, _)| word > best)
                {
                    let number = frame.get(1);
                    answer.fill(0);
                    offer.write(offer.numbers.map_or(0, |ends| within(number, ends)), answer);
                    self.best = Some((word, index));
                }
            }
            Native::AnswerBest if self.best.is_some() => {
                return ControlFlow::Break(Stop::Done);
            }
            Native::AnswerBest => {}
            Native::AnswerNumber => {
                is_legal = ask.kind == AskKind::Number;
                if is_legal {
                    copy(answer, &[within(word, ask.range())]);
                }
            }
            Native::AnswerCards => {
                if let Some(index) = take_cards(ask, frame.many(0, set_words), answer) {
                    self.best = Some((0, index));
                    return ControlFlow::Break(Stop::Done);
                }
            }
            Native::OrderNext => order_next(ask, word, answer),
            Native::AnswerOrder => {
                is_legal = ask.kind == AskKind::Order;
                for slot in ask.block.in_order(on_offer()) {
                    order_next(ask, slot as i32, answer);
                }
            }
            _ => {}
        }
        if is_legal {
            self.best = Some((0, 0));
            return ControlFlow::Break(Stop::Done);
        }
        ControlFlow::Continue(())
    }
}

fn within(number: i32, (low, high): (i32, i32)) -> i32 {
    number.max(low).min(high)
}

/// Adds a card to an order, if it belongs there and is not yet in it.
fn order_next(ask: Ask<'_>, card: i32, answer: &mut [i32]) {
    if let (AskKind::Order, [count, cards @ ..]) = (ask.kind, answer)
        && ask
            .block
            .card(card)
            .is_ok_and(|slot| holds(ask.set(), 0, slot))
        && !span(cards, 0, *count as usize).contains(&card)
        && let Some(next) = cards.get_mut(*count as usize)
    {
        *next = card;
        *count += 1;
    }
}

/// Writes the answer that names `cards` if it is legal, and gives its position among the choices.
fn take_cards(ask: Ask<'_>, cards: &[i32], answer: &mut [i32]) -> Option<u32> {
    match ask.kind {
        AskKind::Card | AskKind::Cards => {
            let (low, high) = ask.range();
            let are_offered = cards
                .iter()
                .zip(ask.set())
                .all(|(own, set)| own & !set == 0);
            if !are_offered || !(low..=high).contains(&(sets::count(cards) as i32)) {
                return None;
            }
            match ask.kind {
                AskKind::Card => copy(answer, &[sets::members(cards).next()? as i32]),
                _ => copy(answer, cards),
            }
            Some(0)
        }
        AskKind::Combination => ask.take_combination(cards, answer).ok()?,
        _ => None,
    }
}
