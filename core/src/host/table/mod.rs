//! A game as a host's rule card sees it: all of it, and open to change.

mod entries;
mod fits;

use crate::pack::format::{copy, function_flags, span, span_mut};
use crate::pack::{NONE, move_flags};
use crate::state::events::ALL;
use crate::state::header;
use crate::state::sets::{self, AnySet};
use crate::util::setters::setters;
use crate::vm::Machine;
use crate::{Answer, Card, Face, FaultKind, Handle, Items, MessageId, Place, RuleId, Seat, View};

/// Some cards, to ask about or to store. It is good only for the game that it came from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CardSet(pub(crate) AnySet);

impl CardSet {
    /// How many cards it holds.
    pub fn len(&self) -> usize {
        sets::count(&self.0)
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl core::fmt::Debug for CardSet {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "CardSet({} cards)", self.len())
    }
}

/// The particulars of a move. The default puts the card on top, facing as its zone says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Move {
    /// Why it moves.
    pub cause: Option<i32>,
    /// Whether it goes to the bottom.
    pub bottom: bool,
    /// Whether it arrives face up, if not as its zone says.
    pub face_up: Option<bool>,
}

impl Move {
    setters! {
        /// Says why it moves.
        cause(cause: i32) => cause = Some(cause);
        /// Puts it at the bottom.
        bottom() => bottom = true;
        /// Sets how it arrives, whatever its zone says.
        face_up(face_up: bool) => face_up = Some(face_up);
    }
}

/// What a host's body, or [`Game::edit`](crate::Game::edit), works on.
///
/// Values go in as words, laid out as [`TypeDef`](crate::pack::TypeDef) says; those that are no
/// value of their type are [`FaultKind::OutOfRange`]. A card's word comes from
/// [`card_word`](Self::card_word); it stays good when a shuffle changes the card's handle.
pub struct Table<'a> {
    machine: Machine<'a>,
    /// The function whose body is running.
    function: Option<usize>,
    resumed: bool,
    has_result: bool,
}

impl<'a> Table<'a> {
    pub(crate) fn inside(machine: Machine<'a>, function: usize, resumed: bool) -> Self {
        Self {
            machine,
            function: Some(function),
            resumed,
            has_result: false,
        }
    }

    pub(crate) fn outside(machine: Machine<'a>) -> Self {
        Self {
            machine,
            function: None,
            resumed: false,
            has_result: false,
        }
    }

    pub(crate) fn into_machine(self) -> Machine<'a> {
        self.machine
    }

    /// Whether the body is of a function that gives a result, and has set none.
    pub(crate) fn owes_result(&self) -> bool {
        let rules = self.machine.block.rules;
        let gives_one = |function| rules.words(rules.tables.function(function).result()) > 0;
        !self.has_result && self.function.is_some_and(gives_one)
    }

    pub(crate) fn may_act(&self) -> Result<(), FaultKind> {
        let flags = self.function.map_or(0, |function| {
            self.machine.block.rules.tables.function(function).flags()
        });
        if flags & function_flags::PURE != 0 || self.machine.block.is_frozen() {
            Err(FaultKind::NotAllowed)
        } else {
            Ok(())
        }
    }

    /// The machine, unless the body is pure.
    pub(crate) fn acting(&mut self) -> Result<&mut Machine<'a>, FaultKind> {
        self.may_act().map(|()| &mut self.machine)
    }

    pub(crate) fn slot(&self, card: Handle) -> Result<usize, FaultKind> {
        self.machine
            .block
            .read()
            .find(card)
            .ok_or(FaultKind::NoSuchCard)
    }

    pub(crate) fn check_cause(&self, cause: i32) -> Result<(), FaultKind> {
        let block = self.machine.block.read();
        fits::check(block, block.rules.tables.header.cause(), &[cause])
    }

    fn place(&self, place: Place) -> Result<usize, FaultKind> {
        let block = self.machine.block.read();
        block.place(
            block
                .rules
                .place_number(place)
                .ok_or(FaultKind::NoSuchPlace)? as i32,
        )
    }

    /// The all-seeing view, to read zones, cards, entries and options.
    pub fn view(&self) -> View<'_> {
        View::all_seeing(self.machine.block.read())
    }

    /// The running body's arguments.
    pub fn arguments(&self) -> Items<'_> {
        let tables = &self.machine.block.rules.tables;
        let ty = self
            .function
            .map_or(0, |function| tables.function(function).parameters());
        Items::arguments(
            self.view(),
            ty,
            self.machine
                .stack
                .get(self.machine.cpu.base..)
                .unwrap_or(&[]),
        )
    }

    /// Sets the running function's result, which replaces its arguments. A function that has one
    /// and ends without it faults with [`FaultKind::Missing`].
    pub fn set_result(&mut self, words: &[i32]) -> Result<(), FaultKind> {
        let rules = self.machine.block.rules;
        let function = rules
            .tables
            .function(self.function.ok_or(FaultKind::NotAllowed)?);
        fits::check(self.machine.block.read(), function.result(), words)?;
        self.has_result = true;
        copy(
            span_mut(self.machine.stack, self.machine.cpu.base, words.len()),
            words,
        );
        Ok(())
    }

    /// If the body is being called again after it asked: its tag, and the answer.
    pub fn answer(&self) -> Option<(u32, Answer)> {
        let block = self.machine.block.read();
        let seat = block
            .seat(block.word(header::ASKED).trailing_zeros() as i32)
            .ok()
            .filter(|_| self.resumed)?;
        let words = block.slot_words(seat);
        Some((
            block.word(header::TAG) as u32,
            block
                .slot_ask(seat)?
                .decode(words, *words.first()? as u32, &mut |slot| {
                    block.handle(slot)
                }),
        ))
    }

    /// The cards of a place that pass a test.
    pub fn select(
        &self,
        place: impl Into<Place>,
        mut test: impl FnMut(Card) -> bool,
    ) -> Result<CardSet, FaultKind> {
        let (view, mut set) = (self.view(), CardSet::default());
        for &slot in view.block.cards_in(self.place(place.into())?) {
            sets::put(&mut set.0, 0, slot.into(), test(view.card_in(slot.into())));
        }
        Ok(set)
    }

    /// The set of these cards.
    pub fn set_of(&self, cards: impl IntoIterator<Item = Handle>) -> Result<CardSet, FaultKind> {
        let mut set = CardSet::default();
        for card in cards {
            sets::put(&mut set.0, 0, self.slot(card)?, true);
        }
        Ok(set)
    }

    /// The word that stands for a card in a value.
    pub fn card_word(&self, card: Handle) -> Result<i32, FaultKind> {
        self.slot(card).map(|slot| slot as i32)
    }

    /// The word that stands for a place in a value.
    pub fn place_word(&self, place: impl Into<Place>) -> Result<i32, FaultKind> {
        self.place(place.into()).map(|number| number as i32)
    }

    /// The words that stand for a set in a value.
    pub fn cards_words<'s>(&self, set: &'s CardSet) -> &'s [i32] {
        span(&set.0, 0, self.machine.block.layout.set_words)
    }

    /// Makes a card on top of a place.
    pub fn add_card(&mut self, place: impl Into<Place>, face: Face) -> Result<Handle, FaultKind> {
        let place = self.place(place.into())?;
        let block = &mut self.acting()?.block;
        block
            .outlined()
            .add_cards(place, face.0, 1)
            .map(|slot| block.read().handle(slot))
    }

    /// Takes a card out of the game, and out of every value that the game holds. Its handle never
    /// names another card. Its word may, so fetch again any word or [`CardSet`] that had it.
    pub fn destroy(&mut self, card: Handle) -> Result<(), FaultKind> {
        let slot = self.slot(card)?;
        // A result has replaced the arguments, as at the instruction that returns it.
        let ahead = usize::from(self.has_result);
        let machine = self.acting()?;
        machine.cpu.pc += ahead;
        let destroyed = machine.destroy(slot);
        machine.cpu.pc -= ahead;
        destroyed
    }

    /// Moves a card.
    pub fn move_card(
        &mut self,
        card: Handle,
        to: impl Into<Place>,
        how: Move,
    ) -> Result<(), FaultKind> {
        let (slot, to) = (self.slot(card)?, self.place(to.into())?);
        if let Some(cause) = how.cause {
            self.check_cause(cause)?;
        }
        let facing = how.face_up.map_or(0, |up| {
            if up {
                move_flags::FACE_UP
            } else {
                move_flags::FACE_DOWN
            }
        });
        let flags = facing | if how.bottom { move_flags::BOTTOM } else { 0 };
        self.acting()?
            .block
            .move_card(slot, to, flags, how.cause.unwrap_or(NONE))
            .map_err(|trap| trap.kind)
    }

    /// Moves the top card of one place to another. An empty place gives `None`.
    pub fn draw(
        &mut self,
        from: impl Into<Place>,
        to: impl Into<Place>,
    ) -> Result<Option<Handle>, FaultKind> {
        let block = self.machine.block.read();
        let top = block
            .cards_in(self.place(from.into())?)
            .last()
            .map(|&slot| block.handle(slot.into()));
        top.map(|card| self.move_card(card, to, Move::default()).map(|()| card))
            .transpose()
    }

    /// Turns a card face up or face down.
    pub fn turn(&mut self, card: Handle, face_up: bool) -> Result<(), FaultKind> {
        let slot = self.slot(card)?;
        self.acting()?.block.turn(slot, face_up)
    }

    /// Lets some seats, a bit for each, see a card until it moves.
    pub fn show(&mut self, card: Handle, seats: u16) -> Result<(), FaultKind> {
        let slot = self.slot(card)?;
        self.acting()?.block.show(slot, seats.into())
    }

    /// Gives a card another face.
    pub fn set_face(&mut self, card: Handle, face: Face) -> Result<(), FaultKind> {
        let (slot, face) = (
            self.slot(card)?,
            self.machine.block.read().face(face.0.into())?,
        );
        self.acting()?.block.set_face(slot, face)
    }

    /// Shuffles a place, which may give its cards new handles.
    pub fn shuffle(&mut self, place: impl Into<Place>) -> Result<(), FaultKind> {
        let place = self.place(place.into())?;
        self.acting()?.block.outlined().shuffle(place)
    }

    /// A number from 0 to `bound - 1`, from the game's generator.
    pub fn random(&mut self, bound: i32) -> Result<i32, FaultKind> {
        self.acting()?.block.random(bound)
    }

    /// Says a message to some seats, a bit for each, or to all.
    pub fn say(
        &mut self,
        message: MessageId,
        arguments: &[i32],
        seats: Option<u16>,
    ) -> Result<(), FaultKind> {
        let tables = &self.machine.block.rules.tables;
        if usize::from(message.0) >= tables.messages.len() {
            return Err(FaultKind::OutOfRange);
        }
        let parameters = tables.message(message.0).parameters();
        fits::check(self.machine.block.read(), parameters, arguments)?;
        self.acting()?
            .block
            .say(message.0, seats.map_or(ALL, i32::from), arguments)
    }

    /// Pushes a rule card. It runs after this one ends; the last one pushed runs first.
    pub fn push(&mut self, rule: RuleId, arguments: &[i32]) -> Result<(), FaultKind> {
        let block = self.machine.block.read();
        let function = block.rules.tables.function(rule.0);
        if arguments.len() != function.parameter_words().into() {
            return Err(FaultKind::OutOfRange);
        }
        // A pack need not keep the types of a rule card's parameters.
        if block.rules.words(function.parameters()) == arguments.len() {
            fits::check(block, function.parameters(), arguments)?;
        }
        self.acting()?
            .push(rule.0.into())
            .map(|room| copy(room, arguments))
    }

    /// Sets a seat's score.
    pub fn set_score(&mut self, seat: Seat, score: i32) -> Result<(), FaultKind> {
        let block = &mut self.acting()?.block;
        block.set(block.layout.scores + block.read().seat(seat.into())?, score);
        Ok(())
    }

    /// Ends the game. Without `winners`, a bit for each, the highest scores win.
    pub fn finish(&mut self, winners: Option<u16>) -> Result<(), FaultKind> {
        self.acting()
            .map(|machine| machine.block.finish(winners.map_or(NONE, i32::from)))
    }
}

impl core::fmt::Debug for Table<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(out, "Table({})", self.view().rules().name().key())
    }
}
