//! What is settled before a game starts.

mod error;
mod modules;
mod start;

use core::fmt;

use heapless::Vec;

use crate::pack::format::{present, zone_flags};
use crate::state::sets::put;
use crate::{Face, OptionId, Place, Rules, TypeId, limits};
pub use error::SetupError;

/// A card of a deck list or of a stacked deck.
#[derive(Clone, Copy)]
pub(crate) struct Listed {
    pub face: u16,
    pub place: u8,
    pub stacked: bool,
}

/// The seed, seats, options, modules and deck lists of one game. All the games that it starts are
/// dealt alike, so make a new one, or set another seed, for each deal.
#[derive(Clone)]
pub struct Setup<'r> {
    pub(crate) rules: &'r Rules<'r>,
    pub(crate) seed: [u8; 32],
    has_seed: bool,
    seats: Option<u8>,
    rule_set_seats: Option<u8>,
    values: [i32; limits::OPTIONS],
    /// The options that were set by name, which a rule set leaves alone.
    chosen: [i32; limits::OPTIONS / 32],
    modules: Vec<u8, { limits::MODULES }>,
    has_default_rules: bool,
    pub(crate) cards: Vec<Listed, { limits::CARDS }>,
    /// How many seats it takes for all those cards to have their places.
    seats_listed: u8,
    /// Whether cards leave a hand in the order in which they came, as in a record of version 1.
    pub(crate) has_fixed_order: bool,
}

impl<'r> Setup<'r> {
    /// The pack's defaults, with a seed from the operating system. Where there is none, as on a
    /// chip or in a browser, no game starts until the host has [set one](Self::set_seed).
    pub fn new(rules: &'r Rules<'r>) -> Self {
        let mut setup = Self {
            rules,
            seed: [0; 32],
            has_seed: false,
            seats: None,
            rule_set_seats: None,
            values: [0; limits::OPTIONS],
            chosen: [0; limits::OPTIONS / 32],
            modules: Vec::new(),
            has_default_rules: false,
            cards: Vec::new(),
            seats_listed: 0,
            has_fixed_order: false,
        };
        #[cfg(any(unix, windows, target_os = "wasi"))]
        {
            setup.has_seed = getrandom::fill(&mut setup.seed).is_ok();
        }
        setup.clear_rules();
        if cfg!(feature = "modules")
            && let Some(index) = present(rules.tables.header.default_rule_set())
        {
            setup.add_rule_set(rules.tables.rule_set(index));
            setup.has_default_rules = true;
        }
        setup
    }

    /// The rules that it is for.
    pub fn rules(&self) -> &'r Rules<'r> {
        self.rules
    }

    /// Sets all 256 bits of the seed.
    pub fn set_seed(&mut self, seed: [u8; 32]) -> &mut Self {
        (self.seed, self.has_seed) = (seed, true);
        self
    }

    /// Sets the seed's first eight bytes to a little-endian number, and the rest to zero. That
    /// is for tests and for deals to share: it can reach few of a deck's orders.
    pub fn set_seed_number(&mut self, number: u64) -> &mut Self {
        self.set_seed(bytemuck::must_cast([number, 0, 0, 0]))
    }

    /// The seed, whether it was set or came from the system.
    pub fn seed(&self) -> [u8; 32] {
        self.seed
    }

    pub(crate) fn check_seed(&self) -> Result<(), SetupError> {
        self.has_seed.then_some(()).ok_or(SetupError::NoSeed)
    }

    /// Sets the number of seats.
    pub fn set_seats(&mut self, seats: u8) -> Result<&mut Self, SetupError> {
        self.seats = Some(self.checked_seats(seats)?);
        Ok(self)
    }

    fn checked_seats(&self, seats: u8) -> Result<u8, SetupError> {
        let range = self.rules.seats();
        range
            .contains(&seats)
            .then_some(seats)
            .ok_or(SetupError::Seats(*range.start(), *range.end()))
    }

    /// The number of seats.
    pub fn seats(&self) -> u8 {
        self.seats
            .or(self.rule_set_seats)
            .unwrap_or(self.rules.tables.header.default_seats())
    }

    /// Sets an option to a number; a Boolean is 0 or 1, and an enum's values count from 0.
    pub fn set_option(&mut self, key: &str, value: i32) -> Result<&mut Self, SetupError> {
        let id = self
            .rules
            .find_option(key)
            .ok_or_else(|| SetupError::UnknownOption(key.into()))?;
        let option = self.rules.tables.option(id.0);
        let slot = self
            .values
            .get_mut(usize::from(id.0))
            .filter(|_| (option.min()..=option.max()).contains(&value));
        *slot.ok_or_else(|| SetupError::BadValue(key.into()))? = value;
        put(&mut self.chosen, 0, id.0.into(), true);
        Ok(self)
    }

    /// Sets an option from text: a number, `true` or `false` (also `yes`, `no`, `on`, `off`),
    /// or the key of one of an enum's values.
    pub fn parse_option(&mut self, key: &str, text: &str) -> Result<&mut Self, SetupError> {
        let id = self
            .rules
            .find_option(key)
            .ok_or_else(|| SetupError::UnknownOption(key.into()))?;
        let ty = TypeId(self.rules.tables.option(id.0).ty());
        let same = |word: &str| word.eq_ignore_ascii_case(text);
        let named = match ty {
            TypeId::BOOL => ["false", "true", "no", "yes", "off", "on"]
                .into_iter()
                .position(same)
                .map(|index| index % 2),
            // Two values may differ only in their letters' case.
            _ => (self
                .rules
                .variants(ty)
                .position(|label| label.key() == text))
            .or_else(|| self.rules.variants(ty).position(|label| same(label.key()))),
        };
        let value = named
            .map(|index| index as i32)
            .or_else(|| text.parse().ok());
        self.set_option(key, value.ok_or_else(|| SetupError::BadValue(key.into()))?)
    }

    /// An option's value.
    pub fn option(&self, id: OptionId) -> i32 {
        self.values.get(usize::from(id.0)).copied().unwrap_or(0)
    }

    /// Adds to the deck list of a zone that takes one. Its cards are there, bottom first, before
    /// the first rule card runs.
    pub fn add_cards(
        &mut self,
        place: impl Into<Place>,
        face: Face,
        count: usize,
    ) -> Result<&mut Self, SetupError> {
        let place = place.into();
        if self.rules.tables.zone(place.zone.0).flags() & zone_flags::TAKES_LIST == 0 {
            return Err(SetupError::BadPlace);
        }
        self.list(place, face, count, false)
    }

    /// Stacks a deck: after the place's first shuffle, the stacked faces are on top, the first
    /// one topmost.
    pub fn stack_card(
        &mut self,
        place: impl Into<Place>,
        face: Face,
    ) -> Result<&mut Self, SetupError> {
        self.list(place.into(), face, 1, true)
    }

    fn list(
        &mut self,
        place: Place,
        face: Face,
        count: usize,
        stacked: bool,
    ) -> Result<&mut Self, SetupError> {
        let seat = place.seat.filter(|_| count > 0);
        let place = self.rules.place_number(place).ok_or(SetupError::BadPlace)? as u8;
        if face.0 >= self.rules.tables.header.faces() {
            return Err(SetupError::BadFace);
        }
        let listed = Listed {
            face: face.0,
            place,
            stacked,
        };
        self.cards
            .resize(self.cards.len().saturating_add(count), listed)
            .map_err(|_| SetupError::TooManyCards)?;
        self.seats_listed = self.seats_listed.max(seat.map_or(0, |seat| seat + 1));
        Ok(self)
    }
}

impl fmt::Debug for Setup<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "Setup({}, {} seats)",
            self.rules.name().key(),
            self.seats()
        )
    }
}
