//! Who sits where, and what they are called.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use fuda_core::bot::Strategy;
use fuda_core::{Names, Rules, Seat};

use crate::Error;

/// Each seat's player and name.
#[derive(Clone, Debug)]
pub struct Seating {
    players: Vec<String>,
    /// `None` for a person.
    bots: Vec<Option<Strategy>>,
    /// Empty for a seat that has no name of its own.
    names: Vec<String>,
}

impl Seating {
    /// Stands for a person in a list of players.
    pub const HUMAN: &str = "human";
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 32;

    /// Fills the seats as [`Options::players`](crate::Options::players) says.
    pub(crate) fn new(
        rules: &Rules<'_>,
        seats: u8,
        players: Vec<String>,
        names: &[String],
    ) -> Result<Self, Error> {
        let named = players.len().max(names.len());
        if named > seats.into() {
            return Err(Error::TooManyPlayers { named, seats });
        }
        let players = filled(rules, seats.into(), players);
        let bot = |name: &String| (name != Self::HUMAN).then(|| find_bot(rules, name));
        Ok(Self {
            bots: (players.iter().map(|name| bot(name).transpose())).collect::<Result<_, _>>()?,
            players,
            names: checked_names(names)?,
        })
    }

    /// Whether a seat may be called this.
    pub fn is_name(name: &str) -> bool {
        name.chars().count() <= Self::LONGEST_NAME && !name.contains(char::is_control)
    }

    /// Who sits where if nobody says.
    pub fn usual(rules: &Rules<'_>, seats: u8) -> Vec<String> {
        filled(rules, seats.into(), Vec::new())
    }

    /// For each seat, [`HUMAN`](Self::HUMAN) or the name of its bot.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// The names that were given, in the order of the seats.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The seats that no bot has.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        crate::seats_of(self.people_set())
    }

    /// The same, as a bit for each.
    pub(crate) fn people_set(&self) -> u16 {
        let seats = self.bots.iter().enumerate();
        seats
            .map(|(seat, bot)| u16::from(bot.is_none()) << seat)
            .sum()
    }

    pub(crate) fn bot(&self, seat: Seat) -> Option<Strategy> {
        *self.bots.get(usize::from(seat))?
    }
}

pub(crate) fn bot_names(rules: &Rules<'_>) -> Vec<String> {
    Strategy::all(rules)
        .map(|bot| bot.name.to_owned())
        .collect()
}

/// The bot with this name, or an error that lists those that the game has.
pub fn find_bot(rules: &Rules<'_>, name: &str) -> Result<Strategy, Error> {
    Strategy::named(rules, name).ok_or_else(|| Error::UnknownBot {
        name: name.to_owned(),
        known: bot_names(rules),
    })
}

/// Whether seats hold cards that the others cannot see.
pub(crate) fn has_hidden_hands(rules: &Rules<'_>) -> bool {
    rules.zones().any(|zone| zone.per_seat && zone.owner_sees)
}

fn filled(rules: &Rules<'_>, seats: usize, mut players: Vec<String>) -> Vec<String> {
    let filler = match players.iter().rfind(|name| *name != Seating::HUMAN) {
        Some(bot) => bot,
        None if players.is_empty() && !has_hidden_hands(rules) => Seating::HUMAN,
        None => {
            let usual = Strategy::all(rules).find(|bot| bot.is_default);
            usual.map_or("default", |bot| bot.name)
        }
    };
    let filler = filler.to_owned();
    if players.len() < seats && !players.iter().any(|name| name == Seating::HUMAN) {
        players.insert(0, Seating::HUMAN.to_owned());
    }
    players.resize(seats, filler);
    players
}

fn checked_names(given: &[String]) -> Result<Vec<String>, Error> {
    let mut names = Vec::<String>::new();
    for name in given.iter().map(|name| name.trim().to_owned()) {
        if !Seating::is_name(&name) {
            return Err(Error::BadName { seat: names.len() });
        }
        if !name.is_empty() && names.contains(&name) {
            return Err(Error::SameName(name));
        }
        names.push(name);
    }
    Ok(names)
}

impl Names for Seating {
    fn seat(&self, seat: Seat, out: &mut dyn fmt::Write) -> Option<fmt::Result> {
        self.names.seat(seat, out)
    }
}
