//! The table as one seat sees it.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use fuda_core::Seat;

use super::{Fact, Handle, Plain, Value, is_default};

wire! {
    /// All that one seat can see of a game.
    #[non_exhaustive]
    pub struct View {
        /// Every place, in the order of the zones.
        pub places: Vec<Contents>,
        /// The positions in `places` of those that a table should show, from far to near: the other
        /// seats' in turn order, the shared ones, and the seat's own.
        pub order: Vec<usize>,
        /// The global entries that the seat may read, by key.
        pub entries: BTreeMap<String, Plain>,
        /// The same for each seat's entries.
        pub seats: Vec<BTreeMap<String, Plain>>,
        /// Both of those with their types and words, in the game's own order.
        pub facts: Vec<Fact>,
        /// Each seat's score so far.
        pub scores: Vec<i32>,
        /// The seats that have been asked and have not answered.
        pub waiting: Vec<Seat>,
        /// The seats that have resigned.
        #[serde(default, skip_serializing_if = "is_default")]
        pub resigned: Vec<Seat>,
        /// The chain, if the game has one.
        #[serde(default, skip_serializing_if = "is_default")]
        pub chain: Option<Chain>,
    }

    /// Where cards lie: a shared zone, or one seat's part of a zone that each seat has.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Place {
        /// The zone's key.
        pub zone: String,
        /// Whose it is; null for a shared zone.
        pub seat: Option<Seat>,
    }

    /// A place and what lies there.
    #[non_exhaustive]
    pub struct Contents {
        /// Which place it is.
        #[serde(flatten)]
        pub place: Place,
        /// What people call it, such as "Ann's hand".
        pub name: String,
        /// How to draw it now.
        pub drawing: Drawing,
        /// From the bottom up, or sorted if the zone says so. A hidden hand has backs, which all look
        /// alike.
        pub cards: Vec<Card>,
        /// Faces that the seat knows to be among those backs.
        #[serde(default, skip_serializing_if = "is_default")]
        pub somewhere: Vec<String>,
    }

    /// How a place is drawn.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Drawing {
        /// It has no cards, and is still shown.
        Empty,
        /// As the number of its cards, since there is nothing more to see.
        Count,
        /// As its top card, which is the last, and the number of its cards.
        Top,
        /// Card by card, side by side.
        Spread,
        /// Card by card, in rows and columns.
        Grid,
    }

    /// A card, as far as one seat can see it.
    #[non_exhaustive]
    pub struct Card {
        /// How this seat points at it.
        pub handle: Handle,
        /// The key of its face, if that can be seen now. This is what to draw.
        pub face: Option<String>,
        /// The key of its face, if the seat has seen that and has followed the card since.
        pub remembered: Option<String>,
        /// Whether it is face up.
        pub face_up: bool,
        /// Its entries that the seat may read, by key.
        #[serde(default, skip_serializing_if = "is_default")]
        pub entries: BTreeMap<String, Plain>,
        /// The same with their types and words, but for those that are none, false or the number 0.
        #[serde(default, skip_serializing_if = "is_default")]
        pub facts: Vec<Fact>,
        /// Where it lies, for a card in a value. Such a card comes without its entries.
        #[serde(default, skip_serializing_if = "is_default")]
        pub place: Option<Place>,
    }

    /// The chain, and what waits to join it.
    #[non_exhaustive]
    pub struct Chain {
        /// The links, from the first, which resolves last.
        pub links: Vec<Link>,
        /// The triggers that wait, and those that have missed the timing.
        pub triggers: Vec<Link>,
        /// The lasting effects that are in force.
        pub lasting: Vec<Link>,
        /// What has happened lately, oldest first.
        pub happenings: Vec<Happening>,
    }

    /// A link of the chain, a trigger or a lasting effect.
    #[non_exhaustive]
    pub struct Link {
        /// Its effect's key, unless the game's rules made it.
        pub effect: Option<String>,
        /// What the game calls that effect, if it has words for it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub text: Option<String>,
        /// Its source, unless the seat has lost track of that.
        pub card: Option<Handle>,
        /// The face that its source had.
        pub face: Option<String>,
        /// Whether its source has left its zone since.
        #[serde(default, skip_serializing_if = "is_default")]
        pub has_left: bool,
        /// Whose it is.
        pub seat: Seat,
        /// Its speed, or 0 for a lasting effect.
        pub speed: i32,
        /// Those of its targets that have not left their zones.
        pub targets: Vec<Handle>,
        /// Whether it was given targets.
        #[serde(default, skip_serializing_if = "is_default")]
        pub targeted: bool,
        /// The game's own number.
        pub value: i32,
        /// The game's number for what kind of thing it is.
        pub kind: i32,
        /// For a lasting effect, the game's number for when it ends.
        pub until: Option<i32>,
        /// Whether it has been negated.
        pub negated: bool,
        /// How much of it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub negation: Option<Negation>,
        /// Whether it has started to resolve.
        #[serde(default, skip_serializing_if = "is_default")]
        pub resolving: bool,
        /// Whether it is a trigger that has missed the timing.
        pub missed: bool,
        /// What it answers. If it has missed the timing, what happened last instead.
        #[serde(default, skip_serializing_if = "is_default")]
        pub happening: Option<Happening>,
    }

    /// How much of a link has been negated.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Negation {
        /// It counts as never having been activated.
        Activation,
        /// It was activated, and resolves as nothing.
        Effect,
    }

    /// Something that effects can answer.
    #[non_exhaustive]
    pub struct Happening {
        /// What happened, as one of the game's causes.
        pub cause: Value,
        /// 0 for the last moment. Those that agree were simultaneous.
        pub moments_ago: u32,
        /// Its card, unless the seat has lost track of that.
        pub card: Option<Handle>,
        /// The face that the card had, if the seat knew it.
        pub face: Option<String>,
        /// Whether the card was face up before.
        pub was_face_up: bool,
        /// Where the card lay before.
        pub from: Option<Place>,
        /// Where it lay after.
        pub to: Option<Place>,
        /// The seat that it happened to.
        pub seat: Option<Seat>,
        /// The card whose link did it.
        pub by: Option<Handle>,
        /// The game's own number, such as damage.
        pub amount: i32,
    }
}

impl View {
    /// The places that a table should show, in their [`order`](Self::order).
    pub fn shown(&self) -> impl Iterator<Item = &Contents> {
        self.order.iter().filter_map(|&at| self.places.get(at))
    }

    /// Every card, with its place.
    pub fn cards(&self) -> impl Iterator<Item = (&Place, &Card)> {
        let places = self.places.iter();
        places.flat_map(|it| it.cards.iter().map(move |card| (&it.place, card)))
    }
}
