//! Who sits where, and the bots' decisions.

use anyhow::{Result, bail};
use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Answer, Rules, Seat};

use super::{Session, Table};
use crate::{bots, suggest, terminal};

/// Stands in a `--bots` list for a person, or with `--json` for the program.
const HUMAN: &str = "human";

/// Whether a name in a `--bots` list is `human`, however it was typed.
pub fn is_human(name: &str) -> bool {
    suggest::fold(name) == HUMAN
}

/// Each seat's player: `human`, or a bot's name.
#[derive(Clone)]
pub struct Seating(Vec<String>);

impl Seating {
    /// Fills the seats from a `--bots` list. One that is short of the seats and names no human
    /// lists the opponents of a person in the first seat; its last bot takes the seats left over.
    pub fn new(rules: &Rules<'_>, seats: u8, list: &[String]) -> Result<Self> {
        let seats = usize::from(seats);
        let spelt = |name: &String| match is_human(name) {
            true => HUMAN.to_owned(),
            false => suggest::plain(name),
        };
        let mut names: Vec<String> = list.iter().map(spelt).collect();
        if names.len() > seats {
            bail!("--bots names {} players for {seats} seats", names.len());
        }
        let filler = match names.iter().rfind(|name| *name != HUMAN) {
            Some(bot) => bot.clone(),
            None if names.is_empty() && !has_hidden_hands(rules) => HUMAN.to_owned(),
            None => {
                let usual = Strategy::all(rules).find(|bot| bot.is_default);
                usual.map_or("default", |bot| bot.name).to_owned()
            }
        };
        if names.len() < seats && !names.iter().any(|name| name == HUMAN) {
            names.insert(0, HUMAN.to_owned());
        }
        names.resize(seats, filler);
        Ok(Self(names))
    }

    /// Each seat's player.
    pub fn names(&self) -> &[String] {
        &self.0
    }

    /// The name of a seat's bot.
    pub fn bot(&self, seat: Seat) -> Option<&str> {
        let name = self.0.get(usize::from(seat))?;
        (name != HUMAN).then_some(name)
    }

    /// Whether no bot has the seat.
    pub fn is_person(&self, seat: Seat) -> bool {
        self.bot(seat).is_none()
    }

    /// The seats that no bot has.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        (0..self.0.len() as Seat).filter(|&seat| self.is_person(seat))
    }

    /// The same, as a bit for each.
    pub fn people_mask(&self) -> u16 {
        self.people().map(|seat| 1 << seat).sum()
    }

    /// The answer to give for a person who can only pass. Another person would see that it was.
    pub fn formality(&self, game: &Table<'_>, seat: Seat) -> Result<Option<Answer>> {
        match game.prompt(seat) {
            Some(prompt) if self.people().eq([seat]) => Ok(prompt.formality()?),
            _ => Ok(None),
        }
    }
}

/// Whether seats hold cards that the others cannot see.
pub fn has_hidden_hands(rules: &Rules<'_>) -> bool {
    rules.zones().any(|zone| zone.per_seat && zone.owner_sees)
}

/// The bots of one game.
pub struct Players {
    seating: Seating,
    strategies: Vec<Option<Strategy>>,
    has_warned: bool,
}

impl Players {
    /// Finds the bots that `seating` names.
    pub fn new(rules: &Rules<'_>, seating: Seating) -> Result<Self> {
        let find = |name: &String| (name != HUMAN).then(|| bots::find(rules, name)).transpose();
        Ok(Self {
            strategies: seating.names().iter().map(find).collect::<Result<_, _>>()?,
            seating,
            has_warned: false,
        })
    }

    /// Who sits where.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// The answer of a seat's bot, or for a person's seat, of the game's usual one.
    pub fn decide(&mut self, session: &Session<'_>, seat: Seat) -> Result<Answer> {
        let own = self.strategies.get(usize::from(seat)).copied().flatten();
        let strategy = own.unwrap_or_else(|| Strategy::default_for(session.game.rules()));
        self.decide_by(strategy, session, seat)
    }

    /// The answer that a strategy gives for a seat.
    pub fn decide_by(
        &mut self,
        strategy: Strategy,
        session: &Session<'_>,
        seat: Seat,
    ) -> Result<Answer> {
        let memory = vec![0; strategy.memory_words(&session.game)];
        let mut bot = Bot::new(strategy, session.bot_seed().0, memory);
        let answer = bot.decide(&session.game, seat)?;
        if let Some(fault) = bot.take_fault().filter(|_| !self.has_warned) {
            terminal::message("warning", &format!("while a bot was thinking: {fault}"));
            self.has_warned = true;
        }
        Ok(answer)
    }
}
