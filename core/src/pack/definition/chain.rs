//! The part of a [`Definition`](super::Definition) that gives a game a chain.

use super::Name;
use crate::util::setters::setters;
use crate::{Face, RuleId, ZoneId};

/// How an effect comes to be a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Timing {
    /// A player chooses to use it.
    Activated,
    /// An optional trigger that misses the timing unless its event is in the last moment.
    When,
    /// An optional trigger that never misses.
    If,
    /// A trigger that must be used, and never misses.
    Mandatory,
}

/// Whose happenings an effect answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Watch {
    /// Those of its own card, once a moment.
    Own,
    /// Anything's, once a moment.
    Any,
    /// Anything's, once for each.
    Each,
}

/// Something that a card can do through the chain.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EffectDef<'a> {
    /// Its key and text.
    pub name: Name<'a>,
    /// The face that has it.
    pub face: Face,
    /// How it comes to be a link.
    pub timing: Timing,
    /// The speed of its links.
    pub speed: u8,
    /// The zones in which it works face up, a bit for each of the first 32.
    pub face_up_in: u32,
    /// The zones in which it works face down.
    pub face_down_in: u32,
    /// The causes that it answers, a bit for each of the first 31.
    pub causes: u32,
    /// Whose happenings it answers.
    pub watch: Watch,
    /// A pure function of (card, seat, the happening's row) that says whether a happening counts.
    pub condition: Option<RuleId>,
    /// Words that are the game's own.
    #[doc(hidden)]
    pub data: &'a [i32],
}

const fn bit(number: u32) -> u32 {
    if number < 32 { 1 << number } else { 0 }
}

impl<'a> EffectDef<'a> {
    /// An activated effect of speed 1 that works nowhere yet.
    pub const fn new(key: &'a str, face: Face) -> Self {
        Self {
            name: Name::new(key),
            face,
            timing: Timing::Activated,
            speed: 1,
            face_up_in: 0,
            face_down_in: 0,
            causes: 0,
            watch: Watch::Own,
            condition: None,
            data: &[],
        }
    }

    /// Lets it work in a zone, face up or face down.
    #[must_use]
    pub const fn works_in(mut self, zone: ZoneId, face_up: bool) -> Self {
        if face_up {
            self.face_up_in |= bit(zone.0 as u32);
        } else {
            self.face_down_in |= bit(zone.0 as u32);
        }
        self
    }

    /// Makes it a trigger, and adds a cause to those that it answers.
    #[must_use]
    pub const fn trigger(mut self, timing: Timing, cause: i32) -> Self {
        self.timing = timing;
        self.causes |= bit(cause as u32);
        self
    }

    setters! {
        /// Sets its text in each language.
        text(text: &'a [&'a str]) => name.text = text;
        /// Sets its speed.
        speed(speed: u8) => speed = speed;
        /// Sets whose happenings it answers.
        watch(watch: Watch) => watch = watch;
        /// Sets the function that says whether a happening counts.
        condition(function: RuleId) => condition = Some(function);
    }
}

/// A game's effects, and how much its chain can hold.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChainDef<'a> {
    /// The effects, sorted by face.
    pub effects: &'a [EffectDef<'a>],
    /// How many happenings are remembered. The oldest make way, after they have triggered.
    pub happenings: u8,
    /// How many links the chain can have.
    pub links: u8,
    /// How many triggers can wait.
    pub triggers: u8,
    /// How many lasting effects can be in force.
    pub lasting: u8,
    /// Whether the game deals with an endless loop itself. If not, that is a draw.
    pub handles_loops: bool,
    /// A pure function of (seat, card) that may `Refuse`, to say why the card cannot be used.
    pub why: Option<RuleId>,
}

impl<'a> ChainDef<'a> {
    /// A chain that remembers 32 happenings, with room for 16 of everything else.
    pub const fn new(effects: &'a [EffectDef<'a>]) -> Self {
        Self {
            effects,
            happenings: 32,
            links: 16,
            triggers: 16,
            lasting: 16,
            handles_loops: false,
            why: None,
        }
    }

    setters! {
        /// Sets how many happenings are remembered.
        happenings(room: u8) => happenings = room;
        /// Sets how many links the chain can have.
        links(room: u8) => links = room;
        /// Sets how many triggers can wait.
        triggers(room: u8) => triggers = room;
        /// Sets how many lasting effects can be in force.
        lasting(room: u8) => lasting = room;
        /// Leaves endless loops to the game.
        handles_loops() => handles_loops = true;
    }
}
