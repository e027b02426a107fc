//! One world's try at a step, which goes as a plan says and is compared with the transcript.
//!
//! A card that the seat saw is put where it was seen, in exchange for one that the seat has not.

use heapless::Vec;

use super::Turn;
use super::pursuit::Goal;
use super::transcript::{self, NEVER, Pin, remembered};
use crate::bot::Imagined;
use crate::game::answer;
use crate::pack::AskKind;
use crate::pack::format::present;
use crate::state::sets::{AnySet, holds, put};
use crate::state::{BlockMut, flag, header, phase};
use crate::util::digest::Digest;
use crate::util::rng;
use crate::view::Appearance;
use crate::vm::Trap;
use crate::vm::frame::{Code, Fields, Frame};
use crate::vm::query::with_scratch;
use crate::{FaultKind, Rng, Seat, Step};

/// The most numbers of a step that can be steered, and the most earlier secrets.
pub const DIALS: usize = 24;

/// All that decides how a trial goes.
#[derive(Clone)]
pub struct Plan {
    pub key: [u32; 8],
    pub redeals: bool,
    /// The guessed number, if there is one, and then the dice. Any more are left to chance.
    pub dials: Vec<i32, DIALS>,
    /// Words of the world to change first, each after its position.
    pub mends: Vec<(u32, u32), DIALS>,
}

impl Plan {
    pub fn mend(&self, world: &mut [u32]) {
        for &(at, word) in &self.mends {
            if let Some(own) = world.get_mut(at as usize) {
                *own = word;
            }
        }
    }
}

/// Where a trial first differed from the transcript.
#[derive(Clone, Copy)]
pub struct Miss {
    pub at: usize,
    pub wanted: i32,
    pub got: i32,
}

impl Miss {
    pub fn error(self) -> i32 {
        self.wanted.wrapping_sub(self.got)
    }
}

/// Compares a trial with the transcript as it goes.
struct Match<'a> {
    wanted: &'a [i32],
    length: usize,
    digest: Digest,
    miss: Option<Miss>,
}

impl Match<'_> {
    fn take(&mut self, got: i32) {
        let at = self.length;
        if let Some(&wanted) = self.wanted.get(at).filter(|&&it| it != got) {
            self.miss.get_or_insert(Miss { at, wanted, got });
        }
        self.digest.word(got as u32);
        self.length += 1;
    }
}

pub struct Trial<'a, 'r, 'm> {
    goal: &'a Goal<'a>,
    world: &'a mut Imagined<'r, 'm>,
    plan: Plan,
    rng: Rng,
    /// How many of the dials it has come to.
    dialled: usize,
    /// The cards that pins have claimed.
    pinned: AnySet,
    seen: Match<'a>,
}

impl<'a, 'r, 'm> Trial<'a, 'r, 'm> {
    /// Takes `world` through the step. Gives the plan with the dials that it used, and any miss.
    pub fn run(
        goal: &'a Goal<'a>,
        world: &'a mut Imagined<'r, 'm>,
        plan: Plan,
    ) -> (Plan, Option<Miss>) {
        let wanted = goal.transcript;
        let mut trial = Self {
            goal,
            world,
            rng: Rng::resume(plan.key, 1 << 62),
            plan,
            dialled: 0,
            pinned: AnySet::default(),
            seen: Match {
                wanted: wanted.numbers,
                length: 0,
                digest: Digest::new(),
                miss: None,
            },
        };
        let has_ended = trial.play().is_ok();
        let (block, seen) = (&mut trial.world.block_mut(), trial.seen);
        block.favour(None);
        block.lower_flag(flag::LOADED_DICE);
        if has_ended && (seen.length, seen.digest.finish() as i32) == (wanted.length, wanted.digest)
        {
            return (trial.plan, None);
        }
        let miss = seen.miss.unwrap_or(Miss {
            at: seen.length.min(wanted.length),
            wanted: i32::MAX,
            got: 0,
        });
        trial.plan.dials.truncate(trial.dialled);
        (trial.plan, Some(miss))
    }

    /// Plays the step, or as much of it as matches.
    fn play(&mut self) -> Result<(), Trap> {
        let seat = self.goal.seat;
        self.prepare()?;
        self.answer()?;
        self.world.block_mut().raise_flag(flag::LOADED_DICE);
        let mut events = 0u16;
        loop {
            let before = remembered(self.world.block(), seat);
            let wanted = self.next_of_a_hand(events);
            self.world.block_mut().favour(wanted);
            self.world.events = true;
            let step = self.world.advance(u32::MAX);
            self.world.events = false;
            if let Step::Ask(_) | Step::Over = step.map_err(|fault| fault.kind())? {
                break;
            }
            if let Some(bound) = self.world.block().rolled() {
                self.load_die(bound);
            }
            let Some(event) = self.world.view(seat as Seat).event() else {
                continue;
            };
            events = events.saturating_add(1);
            let face = event.card().and_then(|card| card.face);
            let is_now = |pin: &Pin| pin.event == events && pin.what >= 0 && pin.since != NEVER;
            if let Some((pin, face)) = self.goal.transcript.pins().find(is_now).zip(face)
                && pin.what != i32::from(face.0)
            {
                self.show_instead(pin, &before);
            }
            let view = self.world.view(seat as Seat);
            if let Some(event) = view.event() {
                let sink = &mut |number| self.seen.take(number);
                transcript::look_at_event(&mut Appearance::new(sink), view, event);
            }
            if self.seen.miss.is_some() || self.seen.length > self.goal.transcript.length {
                return Err(FaultKind::Failed.into());
            }
            self.place_pins(events);
        }
        let sink = &mut |number| self.seen.take(number);
        transcript::look_at_table(&mut Appearance::new(sink), self.world.view(seat as Seat));
        Ok(())
    }

    /// The card of a hand that the seat is going to see or hear of after so many events. Only some
    /// trials look past the next event, as an earlier lot may be meant for another card.
    fn next_of_a_hand(&self, events: u16) -> Option<usize> {
        let (block, seat) = (self.world.block(), self.goal.seat);
        let looks_ahead = self.plan.key[0] & 1 != 0;
        let is_due = |pin: &Pin| pin.event > events && (looks_ahead || pin.event - 1 == events);
        let is_held = |&slot: &usize| block.is_hand(block.card_state(slot).place());
        self.goal.transcript.pins().filter(is_due).find_map(|pin| {
            let has_face = |&slot: &usize| i32::from(block.card_state(slot).face()) == pin.what;
            let all = block.order().iter().map(|&slot| usize::from(slot));
            match pin.handle.back() {
                Some((place, _)) => block.backs(seat, place).find(has_face),
                None if pin.handle.0 == 0 => all.filter(has_face).find(is_held),
                None => block.find_for(seat, pin.handle).filter(is_held),
            }
        })
    }

    /// Changes the secrets as the plan and the pins say, before anyone answers.
    fn prepare(&mut self) -> Result<(), Trap> {
        self.plan.mend(self.world.memory);
        let (seat, block) = (self.goal.seat, self.world.block());
        let (waiting, is_asking) = (block.waiting(), block.word(header::PHASE) == phase::ASKING);
        let is_helped = present(block.rules.tables.header.redeal()).is_some();
        if self.plan.redeals && is_asking {
            self.world
                .quiet_machine()
                .redeal(seat, is_helped, &mut self.rng)?;
        } else if self.plan.redeals {
            self.world.block_mut().deal_afresh(seat, &mut self.rng);
        }
        self.world.block_mut().seed(self.plan.key);
        if self.place_pins(0) && is_asking {
            let mut machine = self.world.quiet_machine();
            machine.block.redeal_chain(seat)?;
            machine.ask_again(seat, &mut self.rng)?;
        }
        match self.world.block().waiting() == waiting {
            true => Ok(()),
            false => Err(FaultKind::Failed.into()),
        }
    }

    fn answer(&mut self) -> Result<(), Trap> {
        let seat = match *self.goal.turn {
            Turn::Opening => return Ok(()),
            Turn::Own(ref own) => {
                let given = answer::give(&mut self.world.block_mut(), self.goal.seat, own);
                return given.map_err(|_| FaultKind::Failed.into());
            }
            Turn::Other(seat) => seat,
        };
        let mut result = Err(FaultKind::Failed.into());
        with_scratch(self.world.rules.sizes.ask_words, &mut |words| {
            let Some(ask) = self.world.block().open_ask(seat) else {
                return;
            };
            let (count, is_number) = (
                ask.record.answer_words().into(),
                ask.kind == AskKind::Number,
            );
            let words = words.get_mut(..count).unwrap_or(&mut []);
            let range = ask
                .sample(&mut self.rng, words)
                .and_then(|it| ask.numbers_at(it));
            if let (Ok(Some(range)), Some(number)) = (range, words.get_mut(usize::from(!is_number)))
            {
                *number = self.dial(*number, range);
            }
            result = range.map(|_| self.world.block_mut().commit(seat, words));
        });
        result
    }

    /// The next dial's number, or else the one that chance gave.
    fn dial(&mut self, chance: i32, (low, high): (i32, i32)) -> i32 {
        self.dialled += 1;
        match self.plan.dials.get_mut(self.dialled - 1) {
            Some(dial) if (low..=high).contains(dial) => return *dial,
            Some(dial) => *dial = chance,
            None => _ = self.plan.dials.push(chance),
        }
        chance
    }

    /// The machine has stopped just after a `Random`.
    fn load_die(&mut self, bound: i32) {
        let cpu = self.world.quiet_machine().cpu;
        let Some(roll) = self
            .world
            .rules
            .tables
            .code
            .get(cpu.pc.wrapping_sub(1))
            .map(Code)
        else {
            return;
        };
        let chance = Frame::at(self.world.quiet_machine().stack, cpu.base).get(roll.a());
        let number = self.dial(chance, (0, bound.wrapping_sub(1)));
        Frame::at(self.world.quiet_machine().stack, cpu.base).set(roll.a(), number);
    }

    /// Puts in place the cards that have been there since so many events. Gives whether it changed any.
    fn place_pins(&mut self, events: u16) -> bool {
        let (seat, mut has_changed) = (self.goal.seat, false);
        for pin in self
            .goal
            .transcript
            .pins()
            .filter(|pin| pin.since == events)
        {
            let block = self.world.block();
            let is_free = |slot: usize| !holds(&self.pinned, 0, slot);
            let is_right = |slot: usize| i32::from(block.card_state(slot).face()) == pin.what;
            let slot = match pin.handle.back() {
                Some((place, _)) => {
                    let mut backs = block.backs(seat, place).filter(|&slot| is_free(slot));
                    let unknown = backs.clone().filter(|&slot| !block.remembers(seat, slot));
                    backs
                        .find(|&slot| is_right(slot))
                        .or_else(|| any(unknown, &mut self.rng))
                }
                None => block.find_for(seat, pin.handle),
            };
            let Some(slot) = slot else { continue };
            if pin.what < 0 {
                self.world
                    .block_mut()
                    .swap_positions(slot, !pin.what as usize);
            } else if !is_right(slot) && !block.knows(seat, slot) {
                has_changed |= self.fetch(slot, pin.what).is_some();
            }
            put(&mut self.pinned, 0, slot, true);
        }
        has_changed
    }

    /// Gives a card a face, in exchange with an unseen card that it could as well have been.
    fn fetch(&mut self, slot: usize, face: i32) -> Option<()> {
        let (block, seat) = (self.world.block(), self.goal.seat);
        let cards = block.order().iter().map(|&other| usize::from(other));
        let sources = cards.filter(|&other| {
            i32::from(block.card_state(other).face()) == face
                && block.pool(other) == block.pool(slot)
                && !block.remembers(seat, other)
                && !holds(&self.pinned, 0, other)
        });
        let source = any(sources, &mut self.rng)?;
        self.world.block_mut().exchange(slot, source);
        Some(())
    }

    /// The event has shown the seat another card than it should: mostly one of the same hand.
    fn show_instead(&mut self, pin: Pin, before: &AnySet) -> Option<()> {
        let (block, seat) = (self.world.block(), self.goal.seat);
        let slot = block.event_card()?;
        let is_right = |&other: &usize| i32::from(block.card_state(other).face()) == pin.what;
        let twins = pin
            .handle
            .back()
            .map(|(place, _)| block.backs(seat, place).filter(is_right));
        match twins.and_then(|twins| twins.max_by_key(|&other| block.remembers(seat, other))) {
            Some(other) => {
                let block = &mut self.world.block_mut();
                block.exchange(slot, other);
                block.set_remembered(seat, other, holds(before, 0, slot));
            }
            None if holds(before, 0, slot) => return None,
            None => self.fetch(slot, pin.what)?,
        }
        self.world.block_mut().retell(slot);
        Some(())
    }
}

/// One of some items, at random.
pub fn any(mut items: impl Iterator<Item = usize> + Clone, rng: &mut Rng) -> Option<usize> {
    items.nth(rng::below(rng, items.clone().count() as u32) as usize)
}

impl BlockMut<'_> {
    /// Has a card change positions with another of its place.
    fn swap_positions(&mut self, slot: usize, position: usize) {
        let (block, place) = (self.read(), self.read().card_state(slot).place());
        let (bounds, own) = (block.bounds(place), block.position(slot));
        let order = self.halves_mut(self.layout.order, self.layout.capacity);
        if let Some(Ok([one, other])) = order
            .get_mut(bounds)
            .map(|it| it.get_disjoint_mut([own, position]))
        {
            core::mem::swap(one, other);
        }
    }
}
