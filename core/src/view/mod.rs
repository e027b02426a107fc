//! A game as one seat may see it.
//!
//! The block knows everything. A [`View`] is a borrow of it and a *watcher*: a seat, the spectator,
//! or the all-seeing host. It copies nothing, and filters as it reads, so this is the one place where
//! secrecy has to be right. Whatever a host shows or sends comes through here:
//!
//! | The block has | A view gives |
//! |---|---|
//! | A card's slot | A [`Card`], with the watcher's own handle for it, and its face if that can be seen |
//! | A place's order | [`Cards`], in an order that tells nothing: a hidden hand is only numbered backs |
//! | An entry's words | A typed [`Value`], or nothing if the entry is hidden from the watcher |
//! | The current event | An [`Event`](crate::Event), as far as the watcher saw it |
//! | An open ask | A [`Prompt`], for the seat that is asked |
//!
//! What each watcher has seen and can follow is kept in the block, by `state::knowledge`.

mod appearance;
mod cards;
pub(crate) mod event;
pub(crate) mod positions;
pub(crate) mod prompt;
pub(crate) mod refusal;
pub(crate) mod value;

pub(crate) use appearance::Appearance;
pub use cards::Cards;

use crate::pack::format::{EntryRecord, present};
use crate::pack::{Scope, Visibility};
use crate::state::Block;
use crate::state::knowledge::SPECTATOR;
use crate::{
    AttributeId, EntryId, Face, Handle, ModuleId, OptionId, Place, Prompt, Rules, Seat, Value,
    limits,
};

/// The watcher who sees everything.
const ALL_SEEING: u8 = u8::MAX;

/// What one seat, a spectator or the all-seeing host may know of a game.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) block: Block<'a>,
    pub(crate) watcher: u8,
    /// How many messages enclose the one being read, which bounds their nesting.
    pub(crate) depth: u8,
}

/// A card, as far as a view shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Card {
    /// How this view points at it. The cards of a hidden hand are backs, which all look alike: their
    /// handles only count them, and whichever is picked, the card is drawn by lot.
    pub handle: Handle,
    /// Where it lies.
    pub place: Place,
    /// Whether it is face up.
    pub face_up: bool,
    /// Its face, if that can be seen now. This is what an interface draws.
    pub face: Option<Face>,
    /// Its face, if that has been seen and a perfect memory could have followed it since. A back
    /// has none: see [`View::somewhere_in`].
    pub remembered: Option<Face>,
}

/// Whose value of an entry is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Owner {
    /// The one value of a global entry.
    Global,
    /// A seat's.
    Seat(Seat),
    /// A card's.
    Card(Handle),
}

impl Owner {
    /// The scope of the entries that it has a value of.
    pub const fn scope(self) -> Scope {
        match self {
            Self::Global => Scope::Global,
            Self::Seat(_) => Scope::Seat,
            Self::Card(_) => Scope::Card,
        }
    }

    /// The seat or slot that it names, if it suits an entry of this scope.
    pub(crate) fn resolve(self, view: View<'_>, scope: u8) -> Option<usize> {
        match self {
            Self::Global if scope == Scope::Global as u8 => Some(0),
            Self::Seat(seat) if scope == Scope::Seat as u8 => view.block.seat(seat.into()).ok(),
            Self::Card(handle) if scope == Scope::Card as u8 => view.find(handle),
            _ => None,
        }
    }
}

/// The value of an entry. It holds the result of a computed one, for [`value`](Self::value) to
/// lend.
pub struct Reading<'a> {
    view: View<'a>,
    ty: u16,
    stored: Option<&'a [i32]>,
    computed: [i32; limits::COMPUTED_WORDS],
}

impl Reading<'_> {
    /// The value.
    pub fn value(&self) -> Value<'_> {
        Value::read(self.view, self.ty, self.stored.unwrap_or(&self.computed))
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn of_seat(block: Block<'a>, seat: Seat) -> Self {
        let watcher = if usize::from(seat) < block.layout.seats {
            seat
        } else {
            SPECTATOR as u8
        };
        Self {
            block,
            watcher,
            depth: 0,
        }
    }

    pub(crate) fn all_seeing(block: Block<'a>) -> Self {
        Self {
            block,
            watcher: ALL_SEEING,
            depth: 0,
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> &'a Rules<'a> {
        self.block.rules
    }

    /// The number of seats.
    pub fn seats(&self) -> u8 {
        self.block.layout.seats as u8
    }

    /// Whose view it is; `None` for a spectator's and the all-seeing one.
    pub fn seat(&self) -> Option<Seat> {
        (self.watcher < self.seats()).then_some(self.watcher)
    }

    /// Whether it is among `watchers`, a bit for each seat and one for spectators.
    pub(crate) fn is_among(&self, watchers: i32) -> bool {
        self.watcher == ALL_SEEING || watchers >> self.watcher & 1 != 0
    }

    #[inline]
    fn sees(&self, slot: usize) -> bool {
        self.watcher == ALL_SEEING || self.block.can_see(self.watcher.into(), slot)
    }

    /// The seat or the spectator, unless it is all-seeing.
    #[inline]
    fn limited(&self) -> Option<usize> {
        (self.watcher != ALL_SEEING).then_some(self.watcher.into())
    }

    #[inline]
    fn knows(&self, slot: usize) -> bool {
        self.limited().is_none_or(|it| self.block.knows(it, slot))
    }

    /// Whether a place is a hand whose order this view cannot know.
    pub(crate) fn is_hidden_hand(&self, place: Place) -> bool {
        let hand = self.limited().zip(self.block.rules.place_number(place));
        hand.is_some_and(|(watcher, place)| self.block.hides_order(watcher, place))
    }

    /// Whether it may be shown a mention of a card that lies under `veil`. Only entries have one.
    #[inline]
    pub(crate) fn may_point_at(&self, slot: usize, veil: Option<bool>) -> bool {
        let limit = self.limited().zip(veil);
        limit.is_none_or(|(watcher, is_veiled)| self.block.may_point_at(watcher, slot, is_veiled))
    }

    #[inline]
    pub(crate) fn card_in(&self, slot: usize) -> Card {
        let (block, record) = (self.block, self.block.card_state(slot));
        let (face, sees) = (Face(record.face()), self.sees(slot));
        Card {
            handle: match self.limited() {
                Some(watcher) if block.layout.has_aliases() => block.handle_for(watcher, slot),
                _ => block.handle(slot),
            },
            place: block.rules.place(record.place()),
            face_up: block.is_face_up(slot),
            face: sees.then_some(face),
            remembered: (sees || self.knows(slot)).then_some(face),
        }
    }

    /// The card that this view calls so, unless it is a back.
    pub(crate) fn find(&self, handle: Handle) -> Option<usize> {
        match self.limited() {
            Some(watcher) => self.block.find_for(watcher, handle),
            None => self.block.find(handle),
        }
    }

    /// The card with this handle, unless the handle has lapsed or is another view's.
    pub fn card(&self, handle: Handle) -> Option<Card> {
        let slot = match handle.back().zip(self.limited()) {
            Some(((place, number), watcher)) => {
                let place = self.block.place(place as i32).ok()?;
                self.block.backs(watcher, place).nth(number)
            }
            None => self.find(handle),
        };
        slot.map(|slot| Card {
            handle,
            ..self.card_in(slot)
        })
    }

    /// The faces that this view remembers among the backs of a hidden hand, lowest first. It keeps
    /// them through a shuffle of the hand, and loses them all when a card leaves it unseen.
    pub fn somewhere_in<P: Into<Place>>(
        &self,
        place: P,
    ) -> impl Iterator<Item = Face> + use<'a, P> {
        let (block, mut last) = (self.block, None);
        let hand = self.limited().zip(block.rules.place_number(place.into()));
        core::iter::from_fn(move || {
            let (watcher, place) = hand?;
            let backs = block.backs(watcher, place);
            let known = backs.filter(|&slot| block.remembers(watcher, slot));
            let keys = known.map(|slot| (block.card_state(slot).face(), slot));
            let next = keys.filter(|&key| Some(key) > last).min()?;
            last = Some(next);
            Some(Face(next.0))
        })
    }

    /// Every place in the game, in the order of the zones.
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + use<'a> {
        let block = self.block;
        let numbers = (0..block.rules.tables.places.len())
            .filter(move |&number| block.place(number as i32).is_ok());
        numbers.map(|number| block.rules.place(number))
    }

    /// A place's cards, from the bottom up, or sorted if its zone says so and all can be seen. A
    /// hidden hand gives its backs, and then by their handles any cards that show.
    pub fn cards(&self, place: impl Into<Place>) -> Cards<'a> {
        let number = self.block.rules.place_number(place.into());
        let set = number.map_or(&[][..], |number| {
            self.block
                .span(self.block.mask(number), self.block.layout.set_words)
        });
        Cards::new(*self, set)
    }

    /// An entry's value. `None` if this view may not read it, if `owner` does not suit it, or if
    /// computing it faults. An entry does not mark a card that the view has lost track of: it has
    /// no value for that card, and leaves it out of its values, until the card's face shows again.
    pub fn entry(&self, entry: EntryId, owner: Owner) -> Option<Reading<'a>> {
        let record = EntryRecord(self.block.rules.tables.entries.get(usize::from(entry.0))?);
        self.read(record, owner.resolve(*self, record.scope())?)
    }

    /// An entry's value for the seat or slot `index`.
    pub(crate) fn read(&self, record: EntryRecord<'_>, index: usize) -> Option<Reading<'a>> {
        let (block, rules) = (self.block, self.block.rules);
        let own = match record.scope() {
            scope if scope == Scope::Seat as u8 => index == self.watcher.into(),
            scope => scope == Scope::Card as u8 && self.sees(index),
        };
        let visibility = record.visibility();
        if !(self.watcher == ALL_SEEING
            || visibility == Visibility::Public as u8
            || visibility == Visibility::Private as u8 && own)
        {
            return None;
        }
        let stored = block.span(block.address(record, index), rules.words(record.ty()));
        // A computed entry may be worked out from the face.
        let is_veiled = || present(record.computed()).is_some() || block.is_veiled(stored);
        let is_back = || (self.limited()).is_some_and(|it| block.is_concealed(it, index));
        if record.scope() == Scope::Card as u8 && !self.knows(index) && (is_back() || is_veiled()) {
            return None;
        }
        let mut reading = Reading {
            view: *self,
            ty: record.ty(),
            stored: None,
            computed: [0; limits::COMPUTED_WORDS],
        };
        match present(record.computed()) {
            Some(function) => block
                .evaluate(function, &[index as i32], &mut reading.computed)
                .ok()?,
            None => reading.stored = Some(stored),
        }
        Some(reading)
    }

    /// An entry that is a number, a Boolean, a seat or an enum, as a number.
    pub fn number(&self, entry: EntryId, owner: Owner) -> Option<i32> {
        self.entry(entry, owner)?.value().as_number()
    }

    /// An attribute of a face.
    pub fn attribute(&self, face: Face, attribute: AttributeId) -> Value<'a> {
        let ty = self.block.rules.tables.attribute(attribute.0).ty();
        let value = self.block.rules.face_attribute(face, attribute);
        value.map_or(Value::None, |word| Value::of_word(*self, ty, word))
    }

    /// An option's value.
    pub fn option(&self, option: OptionId) -> Value<'a> {
        let ty = self.block.rules.tables.option(option.0).ty();
        Value::of_word(
            *self,
            ty,
            self.block
                .word(self.block.layout.globals + usize::from(option.0)),
        )
    }

    /// The modules that are on, in order of priority.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> + use<'a> {
        let (block, count) = (self.block, self.block.rules.tables.modules.len());
        let ranked = move |rank| (0..count).find(|&module| block.module_rank(module) == rank);
        (1..=count)
            .map_while(ranked)
            .map(|module| ModuleId(module as u16))
    }

    /// Whether a module is on.
    pub fn has_module(&self, module: ModuleId) -> bool {
        let module = usize::from(module.0);
        module < self.block.rules.tables.modules.len() && self.block.module_rank(module) != 0
    }

    /// Each seat's score so far.
    pub fn scores(&self) -> &'a [i32] {
        self.block
            .span(self.block.layout.scores, self.block.layout.seats)
    }

    /// The seats that have been asked and have not answered, a bit for each.
    pub fn waiting(&self) -> u16 {
        self.block.waiting()
    }

    /// What this view's seat is being asked, if anything.
    #[inline]
    pub fn prompt(&self) -> Option<Prompt<'a>> {
        self.block
            .open_ask(self.watcher.into())
            .map(|ask| Prompt { view: *self, ask })
    }
}

impl core::fmt::Debug for View<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            out,
            "View({}, {:?})",
            self.rules().name().key(),
            self.seat()
        )
    }
}

impl core::fmt::Debug for Reading<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.value().fmt(out)
    }
}
