//! From a setup to the block of a new game.

use super::{Setup, SetupError};
use crate::limits;
use crate::state::cards::{CardState, FREE};
use crate::state::{BlockMut, Layout, flag, header};
use crate::util::rng;

impl Setup<'_> {
    /// How many words of memory a game should have. That includes room for the
    /// [history](crate::Game::has_history) of about 3,000 decisions, if its bots need one; it
    /// uses any more for a longer history.
    pub fn memory_words(&self) -> usize {
        crate::store::history::memory_words(self.rules, &self.layout(), 0)
    }

    /// The fewest words that a game fits in. It then has no history.
    pub fn least_memory_words(&self) -> usize {
        self.layout().total
    }

    /// How many of those keep track of what each seat can follow. They are mostly zeros, and do not
    /// count towards [`limits::STATE_BYTES`].
    pub fn tracking_words(&self) -> usize {
        self.layout().tracking().len()
    }

    fn layout(&self) -> Layout {
        let stacked = self.cards.iter().filter(|card| card.stacked).count();
        Layout::new(
            self.rules,
            self.seats().min(limits::SEATS as u8).into(),
            stacked,
        )
    }

    /// Checks the seats, the modules' needs and exclusions, and the host's bodies, as starting a
    /// game does.
    pub fn check(&self) -> Result<(), SetupError> {
        self.checked_layout().map(drop)
    }

    pub(crate) fn checked_layout(&self) -> Result<Layout, SetupError> {
        self.checked_seats(self.seats())?;
        if let Some(name) = self.rules.unbound() {
            return Err(SetupError::Unbound(name.into()));
        }
        self.check_modules()?;
        let layout = self.layout();
        if usize::from(self.seats_listed) > layout.seats {
            return Err(SetupError::BadPlace);
        }
        if layout.total - layout.tracking().len() > limits::STATE_BYTES / 4 {
            return Err(SetupError::TooLarge);
        }
        Ok(layout)
    }

    /// Fills a zeroed block.
    pub(crate) fn apply(&self, block: &mut BlockMut<'_>) -> Result<(), SetupError> {
        let (rules, layout) = (self.rules, block.layout);
        block.seed(rng::key_of(&self.seed));
        let order = if self.has_fixed_order {
            flag::FIXED_ORDER
        } else {
            0
        };
        block.set(header::FLAGS, flag::SLOTS_ARE_FACES | order);
        block.span_mut(layout.cards, layout.capacity).fill(FREE);
        block.write(
            layout.globals,
            self.values.get(..rules.tables.options.len()).unwrap_or(&[]),
        );
        for entry in rules.stored_entries().filter(|entry| entry.initial() != 0) {
            (0..block.read().owners(entry)).for_each(|owner| block.reset_entry(entry, owner));
        }
        for (&module, rank) in self.module_numbers().iter().zip(1..) {
            if let Some(half) = block
                .halves_mut(layout.modules, rules.tables.modules.len())
                .get_mut(usize::from(module))
            {
                *half = rank;
            }
        }
        if cfg!(feature = "modules") {
            block.list_handlers();
        }
        let mut stacked = layout.stacked;
        for card in &self.cards {
            let place = card.place.into();
            if card.stacked {
                block.set(stacked, CardState::new(card.face, place, 0).0);
                stacked += 1;
            } else {
                block
                    .outlined()
                    .add_cards(place, card.face, 1)
                    .map_err(|_| SetupError::TooManyCards)?;
            }
        }
        Ok(())
    }
}
