//! What a seat is asked, and the legal answers.
//!
//! A prompt holds no list of answers, since there may be millions: any five of forty cards, say. For
//! cards, an order or a number it has a set and a range, from which it counts and samples by
//! arithmetic. For a choice it has the game's *generator*, a pure function that offers the choices
//! one by one, and it runs that again for each question. So listing costs time and no memory.

use core::ops::ControlFlow;

use rand_core::RngCore;

use crate::pack::AskKind;
use crate::pack::format::{copy, present, span_mut};
use crate::state::Block;
use crate::state::dictionary::transfer;
use crate::state::sets::{self, holds};
use crate::util::rng;
use crate::vm::asks::Ask;
use crate::vm::driver::describe;
use crate::vm::query::{Offer, with_scratch};
use crate::vm::{Cpu, Trap};
use crate::{
    Answer, Cards, Fault, FaultKind, Handle, List, Refusal, Seat, Text, Value, View, limits,
};

/// A question to one seat. It knows every legal answer without holding a list of them.
#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    pub(crate) view: View<'a>,
    pub(crate) ask: Ask<'a>,
}

/// The form of a prompt.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PromptKind<'a> {
    /// From `min` to `max` cards: [`Answer::Cards`], or [`Answer::Card`] for one.
    #[non_exhaustive]
    Cards {
        /// The fewest.
        min: usize,
        /// The most.
        max: usize,
        /// The cards on offer.
        from: Cards<'a>,
    },
    /// A number from `min` to `max`: [`Answer::Number`].
    #[non_exhaustive]
    Number {
        /// The lowest.
        min: i32,
        /// The highest.
        max: i32,
    },
    /// All these cards, in an order: [`Answer::Cards`].
    Order(Cards<'a>),
    /// One of [`Prompt::choices`]: [`Answer::Choice`].
    Choice,
    /// The same, but a choice that has [cards](Choice::cards) can also be answered by them.
    Combination,
}

/// One thing that a prompt offers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// Its position among the choices.
    pub index: u32,
    /// What it is.
    pub text: Text<'a>,
    /// The lowest and highest number that may go with it, if it takes one.
    pub numbers: Option<(i32, i32)>,
}

impl<'a> Choice<'a> {
    /// Its first argument, if that is a set of cards.
    pub fn cards(&self) -> Option<Cards<'a>> {
        match self.text.arguments().next() {
            Some(Value::Cards(cards)) => Some(cards),
            _ => None,
        }
    }

    /// The answer that takes it, with its lowest number if it needs one.
    pub fn answer(&self) -> Answer {
        Answer::Choice {
            index: self.index,
            number: self.numbers.map_or(0, |(low, _)| low),
        }
    }
}

fn width((low, high): (i32, i32)) -> u64 {
    (i64::from(high) - i64::from(low) + 1).max(0) as u64
}

/// The ways to take `k` of `n`, or `u64::MAX` if they are more.
fn binomial(n: usize, k: usize) -> u64 {
    let Some(others) = n.checked_sub(k) else {
        return 0;
    };
    let step = |ways: u64, taken: usize| {
        u64::try_from((u128::from(ways) * (n - taken) as u128).checked_div(taken as u128 + 1)?).ok()
    };
    (0..k.min(others)).try_fold(1, step).unwrap_or(u64::MAX)
}

fn factorial(n: usize) -> u64 {
    (1..=n as u64).fold(1, u64::saturating_mul)
}

impl<'a> Prompt<'a> {
    /// Who is asked.
    pub fn seat(&self) -> Seat {
        self.ask.seat as Seat
    }

    /// The view of the seat that is asked.
    pub fn view(&self) -> View<'a> {
        self.view
    }

    /// The question, if the game words it.
    pub fn question(&self) -> Option<Text<'a>> {
        Text::new(
            self.view,
            present(self.ask.record.question())?,
            self.ask.captures(),
        )
    }

    /// Its form.
    #[inline]
    pub fn kind(&self) -> PromptKind<'a> {
        let ((min, max), cards) = (self.ask.range(), || Cards::new(self.view, self.ask.set()));
        match self.ask.kind {
            AskKind::Card | AskKind::Cards => PromptKind::Cards {
                min: min as usize,
                max: max.max(0) as usize,
                from: cards(),
            },
            AskKind::Number => PromptKind::Number { min, max },
            AskKind::Order => PromptKind::Order(cards()),
            AskKind::Choice => PromptKind::Choice,
            AskKind::Combination => PromptKind::Combination,
        }
    }

    /// Whether the game asks `discreetly`: also a seat that has no choice, so that the others
    /// cannot tell whether it has one.
    pub fn is_discreet(&self) -> bool {
        self.ask.is_discreet()
    }

    /// The only legal answer to a [discreet](Self::is_discreet) ask, such as a pass, if it has no
    /// other. A host should give it for the seat, unless another person could tell that it has.
    pub fn formality(&self) -> Result<Option<Answer>, Fault> {
        self.ask.only_answer().map_err(|trap| self.fault(trap))
    }

    fn fault(&self, trap: Trap) -> Fault {
        describe(self.view.rules(), &[], Cpu::idle(0), trap)
    }

    /// Visits the choices in order, until `visit` breaks. Other kinds of prompt have none.
    pub fn choices(
        &self,
        mut visit: impl FnMut(Choice<'_>) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        if !matches!(self.ask.kind, AskKind::Choice | AskKind::Combination) {
            return Ok(());
        }
        let mut count = 0;
        let visited = self.ask.offers(&mut |offer| {
            count += 1;
            let text = Text::new(self.view, offer.message, offer.arguments);
            text.map_or(ControlFlow::Continue(()), |text| {
                visit(Choice {
                    index: count - 1,
                    text,
                    numbers: offer.numbers,
                })
            })
        });
        visited.map(drop).map_err(|trap| self.fault(trap))
    }

    /// How many legal answers there are, or `u64::MAX` if more. Each number of a choice counts.
    pub fn count(&self) -> Result<u64, Fault> {
        Ok(match self.kind() {
            PromptKind::Cards { min, max, from } => (min..=max)
                .map(|size| binomial(from.len(), size))
                .fold(0, u64::saturating_add),
            PromptKind::Number { min, max } => width((min, max)),
            PromptKind::Order(cards) => factorial(cards.len()),
            PromptKind::Choice | PromptKind::Combination => {
                let mut count = 0;
                self.choices(|choice| {
                    count += choice.numbers.map_or(1, width);
                    ControlFlow::Continue(())
                })?;
                count
            }
        })
    }

    /// The legal answer at `index`, below [`count`](Self::count). The order depends only on
    /// what the seat can see.
    pub fn nth(&self, mut index: u64) -> Result<Option<Answer>, Fault> {
        let mut passes = |ways: u64| {
            let rest = index.checked_sub(ways);
            index = rest.unwrap_or(index);
            rest.is_some()
        };
        let mut taken = heapless::Vec::new();
        match self.kind() {
            PromptKind::Cards { min, max, from } => {
                let Some(size) = (min..=max).find(|&size| !passes(binomial(from.len(), size)))
                else {
                    return Ok(None);
                };
                for (card, later) in from.zip((0..from.len()).rev()) {
                    if taken.len() < size && !passes(binomial(later, size - taken.len() - 1)) {
                        let _ = taken.push(card.handle);
                    }
                }
            }
            PromptKind::Order(cards) => {
                for later in (0..cards.len()).rev() {
                    let mut rest = cards.filter(|card| !taken.contains(&card.handle));
                    let Some(next) = rest.find(|_| !passes(factorial(later))) else {
                        return Ok(None);
                    };
                    let _ = taken.push(next.handle);
                }
            }
            PromptKind::Number { min, max } => {
                return Ok((index < width((min, max)))
                    .then(|| Answer::Number(min.wrapping_add(index as i32))));
            }
            PromptKind::Choice | PromptKind::Combination => {
                let mut found = None;
                self.choices(|choice| {
                    found = (!passes(choice.numbers.map_or(1, width)))
                        .then_some((choice.index, choice.numbers.map_or(0, |(low, _)| low)));
                    if found.is_some() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                })?;
                return Ok(found.map(|(choice, low)| Answer::Choice {
                    index: choice,
                    number: low.wrapping_add(index as i32),
                }));
            }
        }
        Ok(Some(match (self.ask.kind, &*taken) {
            (AskKind::Card, &[handle]) => Answer::Card(handle),
            _ => Answer::Cards(List(taken)),
        }))
    }

    /// A random legal answer: any choice and then any of its numbers, or any count of cards and
    /// then any cards. It tells nothing that the seat cannot see.
    pub fn sample(&self, rng: &mut impl RngCore) -> Result<Answer, Fault> {
        let mut result = Err(FaultKind::NoAnswer.into());
        with_scratch(self.ask.record.answer_words().into(), &mut |words| {
            result = self
                .ask
                .sample(rng, words)
                .and_then(|index| self.ask.decode_exactly(words, index));
        });
        result.map_err(|trap| self.fault(trap))
    }

    /// Whether an answer would be accepted.
    pub fn check(&self, answer: &Answer) -> Result<(), Refusal> {
        self.meaning(answer).map(drop)
    }

    /// The answer by which the seat takes the cards or the choice that `answer` names in the
    /// [all-seeing view](crate::Game::all_seeing_view), even in a hidden hand. `None` if a handle is
    /// no card's.
    pub fn from_all_seeing(&self, answer: &Answer) -> Option<Answer> {
        let ask = self.ask;
        self.translate(answer, true, &|handle| {
            Some(ask.name_of(ask.block.find(handle)?))
        })
    }

    /// The reverse of [`from_all_seeing`](Self::from_all_seeing). It shows what a blind pick takes.
    pub fn to_all_seeing(&self, answer: &Answer) -> Option<Answer> {
        let ask = self.ask;
        self.translate(answer, false, &|handle| {
            Some(ask.block.handle(ask.card_named(handle)?))
        })
    }

    fn translate(
        &self,
        answer: &Answer,
        is_for_seat: bool,
        rename: &dyn Fn(Handle) -> Option<Handle>,
    ) -> Option<Answer> {
        let mut answer = answer.clone();
        match &mut answer {
            Answer::Card(handle) => *handle = rename(*handle)?,
            Answer::Cards(handles) => {
                for handle in &mut handles.0 {
                    *handle = rename(*handle)?;
                }
            }
            Answer::Choice { index, .. } => {
                *index = self.ask.drawn_choice(*index, is_for_seat).ok()?
            }
            Answer::Number(_) => {}
        }
        Some(answer)
    }

    /// The same prompt in the all-seeing view, for records and test runners.
    #[doc(hidden)]
    pub fn unveiled(&self) -> Self {
        Self {
            view: View::all_seeing(self.view.block),
            ..*self
        }
    }

    /// The position of the choice that a legal answer takes, and the number that it gives.
    pub(crate) fn meaning(&self, answer: &Answer) -> Result<(u32, i32), Refusal> {
        let (mut result, at) = (Ok((0, 0)), usize::from(self.ask.kind != AskKind::Number));
        with_scratch(self.ask.record.answer_words().into(), &mut |words| {
            result = self
                .ask
                .resolve(answer, words)
                .map(|index| (index, words.get(at).copied().unwrap_or(0)));
        });
        result
    }
}

fn between(rng: &mut (impl RngCore + ?Sized), (low, high): (i32, i32)) -> i32 {
    match u32::try_from(width((low, high))) {
        Ok(count) => low.wrapping_add(rng::below(rng, count) as i32),
        Err(_) => rng.next_u32() as i32,
    }
}

impl Offer<'_> {
    /// Writes the answer that takes it.
    #[inline]
    pub(crate) fn write(&self, number: i32, answer: &mut [i32]) {
        if let [tag, chosen, arguments @ ..] = answer {
            (*tag, *chosen) = (self.tag.into(), number);
            transfer(span_mut(arguments, 0, self.arguments.len()), self.arguments);
        }
    }
}

impl Ask<'_> {
    /// Its answer, if it is a formality.
    pub(crate) fn only_answer(self) -> Result<Option<Answer>, Trap> {
        let mut result = Ok(None);
        with_scratch(self.record.answer_words().into(), &mut |words| {
            let is_one = self.formality(words);
            result = is_one.map(|is_one| is_one.then(|| self.decode_blindly(words, 0)));
        });
        result
    }

    #[inline(always)]
    pub(crate) fn random_card(self, rng: &mut (impl RngCore + ?Sized)) -> Option<usize> {
        let (set, order) = (self.set(), self.block.order());
        if set.len() == 2 {
            return self
                .block
                .random_among(sets::chunk(set, 0), rng)
                .map(usize::from);
        }
        if let Some(slot) = guess_among(order, |slot| holds(set, 0, slot.into()), rng) {
            return Some(slot.into());
        }
        self.block
            .nth_of(set, rng::below(rng, sets::count(set) as u32) as usize)
    }

    /// Writes a random answer into zeroed words. For a choice, returns its position.
    pub(crate) fn sample(
        self,
        rng: &mut (impl RngCore + ?Sized),
        answer: &mut [i32],
    ) -> Result<u32, Trap> {
        match self.kind {
            AskKind::Card => copy(
                answer,
                &[self.random_card(rng).ok_or(FaultKind::NoAnswer)? as i32],
            ),
            AskKind::Number => copy(answer, &[between(rng, self.range())]),
            AskKind::Cards => {
                let (mut wanted, mut left) = (
                    between(rng, self.range()) as u32,
                    sets::count(self.set()) as u32,
                );
                for slot in self.block.in_order(self.set()) {
                    if rng::below(rng, left) < wanted {
                        sets::put(answer, 0, slot, true);
                        wanted -= 1;
                    }
                    left -= 1;
                }
            }
            AskKind::Order => {
                let mut slots: heapless::Vec<u16, { limits::ANSWER_CARDS }> = heapless::Vec::new();
                for slot in self.block.in_order(self.set()) {
                    slots.push(slot as u16).map_err(|_| FaultKind::Full)?;
                }
                rng::shuffle(rng, &mut slots);
                for (word, &value) in answer
                    .iter_mut()
                    .zip([slots.len() as u16].iter().chain(&slots))
                {
                    *word = value.into();
                }
            }
            AskKind::Choice | AskKind::Combination => {
                return self
                    .sample_choice(rng, answer)?
                    .ok_or(FaultKind::NoAnswer.into());
            }
        }
        Ok(0)
    }

    /// The same for a choice, but gives `None` if it offers nothing.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub(crate) fn sample_choice(
        self,
        rng: &mut (impl RngCore + ?Sized),
        answer: &mut [i32],
    ) -> Result<Option<u32>, Trap> {
        let (mut count, mut index, mut numbers) = (0, 0, None);
        self.offers(&mut |offer| {
            count += 1;
            if count == 1 || rng::below(rng, count) == 0 {
                offer.write(0, answer);
                (index, numbers) = (count - 1, offer.numbers);
            }
            ControlFlow::Continue(())
        })?;
        if let (Some(range), Some(number)) = (numbers, answer.get_mut(1)) {
            *number = between(rng, range);
        }
        Ok((count != 0).then_some(index))
    }
}

impl core::fmt::Debug for Prompt<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "Prompt({}, {:?})", self.seat(), self.kind())
    }
}

/// Guessing is quickest while much of the table is on offer, and is as fair as counting.
#[inline(always)]
fn guess_among(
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

impl Block<'_> {
    /// One of `cards`, in a game of 64 or fewer, just as `Ask::random_card` picks it.
    #[inline(always)]
    pub(crate) fn random_among(self, cards: u64, rng: &mut (impl RngCore + ?Sized)) -> Option<u16> {
        let (order, holds) = (self.order(), |slot: u16| cards >> (slot % 64) & 1 != 0);
        if let Some(slot) = guess_among(order, holds, rng) {
            return Some(slot);
        }
        let mut wanted = rng::below(rng, cards.count_ones()) + 1;
        let start = self.start_of(&bytemuck::must_cast::<_, [i32; 2]>(cards));
        order.get(start..)?.iter().copied().find(|&slot| {
            wanted -= u32::from(holds(slot));
            wanted == 0
        })
    }
}
