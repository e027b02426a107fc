//! The chain as a view shows it.

use super::rows::{HAPPENINGS, LASTING, LINKS, TRIGGERS, field, flag, head, veil};
use crate::pack::format::present;
use crate::pack::{NONE, Timing};
use crate::{
    Card, Cards, EffectId, Face, Handle, Label, Place, Reason, Refusal, Rules, Seat, Value, View,
};

/// An effect that a face has.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectInfo<'a> {
    /// Its ID.
    pub id: EffectId,
    /// Its key and text.
    pub label: Label<'a>,
    /// How it comes to be a link.
    pub timing: Timing,
    /// The speed of its links.
    pub speed: u8,
}

/// How much of a link has been negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Negation {
    /// It counts as never having been activated, though its cost stays paid.
    Activation,
    /// It was activated, and resolves as nothing.
    Effect,
}

/// Something that happened, with its card as that last was.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Happening<'a> {
    /// What happened, as a value of the game's type of causes.
    pub cause: Value<'a>,
    /// How many moments ago: 0 for the last one. Those that agree were simultaneous.
    pub moments_ago: u32,
    /// The card as it is now, unless the view has lost track of it or it has been destroyed.
    pub card: Option<Card>,
    /// The face that it had, if this view knew it.
    pub face: Option<Face>,
    /// Whether it was face up before.
    pub was_face_up: bool,
    /// Where it lay before.
    pub from: Option<Place>,
    /// Where it lay after.
    pub to: Option<Place>,
    /// The seat that it happened to.
    pub seat: Option<Seat>,
    /// The card whose link did it.
    pub by: Option<Card>,
    /// The game's own number, such as damage.
    pub amount: i32,
}

/// A link of the chain, a trigger that waits to be one, or a lasting effect.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Link<'a> {
    /// Its effect, unless it is one that the game's rules make.
    pub effect: Option<EffectInfo<'a>>,
    /// Its source as that is now, unless the view has lost track of it or it has been destroyed.
    pub card: Option<Card>,
    /// The face that its source had.
    pub face: Option<Face>,
    /// Whether its source has left its zone since, and so is a new card.
    pub has_left: bool,
    /// Whose it is.
    pub seat: Seat,
    /// Its speed, or 0 for a lasting effect.
    pub speed: i32,
    /// For a lasting effect, the game's number for when it ends, if it has one.
    pub until: Option<i32>,
    /// Those of its targets that have not left their zones.
    pub targets: Cards<'a>,
    /// Whether it was given targets.
    pub is_targeted: bool,
    /// The game's own number.
    pub value: i32,
    /// The game's number for what kind of thing it is, such as a boost or a ban.
    pub kind: i32,
    /// How much of it has been negated.
    pub negated: Option<Negation>,
    /// Whether it has started to resolve.
    pub is_resolving: bool,
    /// Whether it is a trigger that has missed the timing.
    pub has_missed: bool,
    /// What it answers. If it has missed the timing, what happened last instead.
    pub happening: Option<Happening<'a>>,
}

/// The moments, the links and what waits, as far as a [`View`] may know them. In a game with no
/// chain, all is empty.
#[derive(Clone, Copy)]
pub struct Chain<'a>(View<'a>);

impl<'a> Rules<'a> {
    /// Whether the game has a chain.
    pub fn has_chain(&self) -> bool {
        !self.tables.chains.is_empty()
    }

    /// An effect, if the pack has it.
    pub fn effect(&self, id: EffectId) -> Option<EffectInfo<'a>> {
        let record = self.effect_record(id.0.into()).ok()?;
        let timings = [
            Timing::Activated,
            Timing::When,
            Timing::If,
            Timing::Mandatory,
        ];
        Some(EffectInfo {
            id,
            label: self.label(record.name()),
            timing: *timings.get(usize::from(record.timing()))?,
            speed: record.speed(),
        })
    }

    /// The effects of a face.
    pub fn effects(&self, face: Face) -> impl Iterator<Item = EffectInfo<'a>> {
        let known = face.0 < self.tables.header.faces();
        let ids = self.effects_of(face.0).filter(move |_| known);
        ids.filter_map(|id| self.effect(EffectId(id as u16)))
    }
}

impl<'a> View<'a> {
    /// The chain.
    pub fn chain(&self) -> Chain<'a> {
        Chain(*self)
    }

    /// The game's account of why this view's seat cannot use a card now. `None` if it can, if the
    /// seat cannot see the card, or if the game gives no accounts.
    pub fn why(&self, card: Handle) -> Option<Refusal> {
        let (block, seat) = (self.block, self.seat()?);
        let function =
            present(block.rules.tables.chain(0u8).why()).filter(|_| block.has_chain())?;
        let slot = self
            .find(card)
            .filter(|&slot| block.can_see(seat.into(), slot))?;
        let mut refusal = Refusal::from(Reason::NotOffered);
        match block.refusal(
            function,
            &[&[seat.into(), slot as i32]],
            &mut refusal.arguments,
        ) {
            Ok(None) => None,
            Ok(message) => Some(Refusal { message, ..refusal }),
            Err(trap) => Some(trap.into()),
        }
    }
}

impl<'a> Chain<'a> {
    /// What has happened lately, oldest first.
    pub fn happenings(&self) -> impl ExactSizeIterator<Item = Happening<'a>> + use<'a> {
        let (chain, block) = (*self, self.0.block);
        (0..block.row_count(HAPPENINGS)).map(move |at| chain.happening(block.row(HAPPENINGS, at)))
    }

    /// The links, from the first, which resolves last.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'a>> + use<'a> {
        self.list(LINKS)
    }

    /// The triggers that wait and those that have missed the timing, of cards that this view knows.
    pub fn triggers(&self) -> impl Iterator<Item = Link<'a>> + use<'a> {
        let view = self.0;
        let known =
            move |at| view.is_among(0) || view.block.trigger_is_known(at, view.watcher.into());
        let all = self.list(TRIGGERS).enumerate();
        all.filter_map(move |(at, trigger)| known(at).then_some(trigger))
    }

    /// The lasting effects that are in force.
    pub fn lasting(&self) -> impl ExactSizeIterator<Item = Link<'a>> + use<'a> {
        // Its row keeps its end where a link's keeps its speed.
        self.list(LASTING).map(|lasting| Link {
            speed: 0,
            until: (lasting.speed != NONE).then_some(lasting.speed),
            ..lasting
        })
    }

    /// Whether the link that started to resolve last is part of an endless mandatory loop.
    pub fn is_looping(&self) -> bool {
        self.0.block.has_chain() && self.0.block.head(head::LOOPING) != 0
    }

    fn list(self, list: usize) -> impl ExactSizeIterator<Item = Link<'a>> {
        let block = self.0.block;
        (0..block.row_count(list)).map(move |at| self.link(block.row(list, at)))
    }

    /// The card in a field of a row, if the view has been able to follow it.
    fn card(self, row: &[i32], field: usize) -> Option<Card> {
        let (view, slot) = (self.0, self.0.block.card(*row.get(field)?).ok()?);
        let is_veiled = row.get(field::KNOWERS)? & veil(field) != 0;
        let card = view.card_in(slot);
        (view.is_among(0) || !is_veiled && card.handle.back().is_none()).then_some(card)
    }

    fn happening(self, row: &[i32]) -> Happening<'a> {
        let (view, block) = (self.0, self.0.block);
        let word = |field: usize| row.get(field).copied().unwrap_or(NONE);
        let place = |field| {
            block
                .place(word(field))
                .ok()
                .map(|at| block.rules.place(at))
        };
        let face = block.face(word(field::FACE)).ok().map(Face);
        Happening {
            cause: Value::of_word(view, block.rules.tables.header.cause(), word(field::CAUSE)),
            moments_ago: block.head(head::LAST).wrapping_sub(word(field::MOMENT)) as u32,
            card: self.card(row, field::CARD),
            face: face.filter(|_| view.is_among(word(field::KNOWERS))),
            was_face_up: word(field::WAS_FACE_UP) != 0,
            from: place(field::FROM),
            to: place(field::TO),
            seat: block.seat(word(field::SEAT)).ok().map(|seat| seat as Seat),
            by: self.card(row, field::BY),
            amount: word(field::AMOUNT),
        }
    }

    fn link(self, row: &'a [i32]) -> Link<'a> {
        let block = self.0.block;
        let word = |field: usize| row.get(field).copied().unwrap_or(NONE);
        let has = |flag| word(field::FLAGS) & flag != 0;
        let effect = u16::try_from(word(field::EFFECT)).ok();
        Link {
            effect: effect.and_then(|id| block.rules.effect(EffectId(id))),
            card: self.card(row, field::SOURCE).filter(|_| !has(flag::LOST)),
            face: block.face(word(field::SOURCE_FACE)).ok().map(Face),
            has_left: has(flag::GONE),
            seat: block.seat(word(field::OWNER)).unwrap_or(0) as Seat,
            speed: word(field::SPEED),
            until: None,
            targets: Cards::new(self.0, row.get(field::TARGETS..).unwrap_or(&[])),
            is_targeted: has(flag::AIMED),
            value: word(field::VALUE),
            kind: word(field::KIND),
            negated: match has(flag::ACTIVATION_NEGATED) {
                true => Some(Negation::Activation),
                false => has(flag::EFFECT_NEGATED).then_some(Negation::Effect),
            },
            is_resolving: has(flag::RESOLVING),
            has_missed: has(flag::MISSED),
            happening: (word(field::CAUSE) != NONE).then(|| self.happening(row)),
        }
    }
}

impl core::fmt::Debug for Chain<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        out.debug_list().entries(self.links()).finish()
    }
}
