//! Moving cartridges from the inbox to their slots.
//!
//! A UF2 file names a fixed address, so every cartridge lands in the inbox and the firmware picks
//! its slot. Marks in the inbox's header let an install that lost power carry on.

use fuda_cartridge::map::{INBOX, SLOTS};
use fuda_cartridge::{Cartridge, Damage, HEADER_BYTES, MARKS, checksum};

use super::{Error, Slot, Storage, nor};
use crate::board::Flash;

/// Set once the inbox has been dealt with.
const DONE_MARK: usize = INBOX.start + MARKS.start;
/// One for each slot, set before that slot is erased.
const SLOT_MARKS: usize = DONE_MARK + 1;

/// What is waiting in the inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Arrival {
    /// A cartridge for this slot, which is empty or holds the same game.
    For(Slot),
    /// Another version of the game in this slot, to install which would end a game in progress.
    Interrupts(Slot),
    /// A cartridge that can only be installed in place of another.
    NoRoom,
    /// A cartridge that cannot be installed.
    Damaged(Damage),
}

impl<F: Flash> Storage<F> {
    /// What `slot` holds. This checks the whole pack, so do not ask for every picture.
    pub fn cartridge(&self, slot: Slot) -> Option<Result<Cartridge<'_>, Damage>> {
        Cartridge::read(self.region(slot))
    }

    /// The pack in `slot`, to keep while saving. Drop it before the slot is emptied or refilled.
    pub fn cartridge_pack(&self, slot: Slot) -> Option<F::Held> {
        let length = self.cartridge(slot)?.ok()?.pack.len();
        Some(self.flash.hold(SLOTS.offset(slot.0) + HEADER_BYTES, length))
    }

    /// What has been dropped on the device and not yet installed or dismissed.
    pub fn arrival(&self) -> Option<Arrival> {
        let Cartridge { name, pack, .. } = match self.inbox()? {
            Ok(cartridge) => cartridge,
            Err(damage) => return Some(Arrival::Damaged(damage)),
        };
        let first = |test: &dyn Fn(Slot) -> bool| Slot::ALL.into_iter().find(|&slot| test(slot));
        let begun = first(&|slot| self.is_marked(SLOT_MARKS + slot.0));
        let own = first(&|slot| self.holds(slot, name));
        if let (None, Some(slot)) = (begun, own)
            && self.has_save_of_other_pack(slot, pack)
        {
            return Some(Arrival::Interrupts(slot));
        }
        let slot = begun
            .or(own)
            .or_else(|| first(&|slot| self.cartridge(slot).is_none()));
        Some(slot.map_or(Arrival::NoRoom, Arrival::For))
    }

    /// Moves the cartridge in the inbox to `slot`. A new version of the same game keeps its scores,
    /// but a save goes with the pack that it was made with. Another game's are removed, so read the
    /// profile again afterwards.
    pub fn install(&mut self, slot: Slot) -> Result<(), Error> {
        let cartridge = self.inbox().and_then(Result::ok).ok_or(Error::Damaged)?;
        let image = self
            .flash
            .hold(INBOX.start, HEADER_BYTES + cartridge.pack.len());
        if !self.is_marked(SLOT_MARKS + slot.0) && !self.holds(slot, cartridge.name) {
            self.forget(slot)?;
        }
        let offset = SLOTS.offset(slot.0);
        nor::write(&mut self.flash, SLOT_MARKS + slot.0, &[0])?;
        if self.has_save_of_other_pack(slot, &image[HEADER_BYTES..]) {
            self.discard(slot.game())?;
        }
        nor::erase(&mut self.flash, offset, image.len())?;
        nor::write(
            &mut self.flash,
            offset + HEADER_BYTES,
            &image[HEADER_BYTES..],
        )?;
        nor::write(&mut self.flash, offset, &image[..MARKS.start])?;
        drop(image);
        self.dismiss_arrival()
    }

    /// Leaves what is in the inbox uninstalled, for good.
    pub fn dismiss_arrival(&mut self) -> Result<(), Error> {
        nor::write(&mut self.flash, DONE_MARK, &[0])
    }

    /// Empties `slot` and removes its save and scores, so read the profile again afterwards.
    pub fn delete_cartridge(&mut self, slot: Slot) -> Result<(), Error> {
        nor::erase(&mut self.flash, SLOTS.offset(slot.0), HEADER_BYTES)?;
        self.forget(slot)
    }

    fn forget(&mut self, slot: Slot) -> Result<(), Error> {
        self.discard(slot.game())?;
        let mut profile = self.profile();
        profile.forget(slot.game());
        self.save_profile(&profile)
    }

    fn inbox(&self) -> Option<Result<Cartridge<'_>, Damage>> {
        if self.is_marked(DONE_MARK) {
            None
        } else {
            Cartridge::read(self.flash.read(INBOX.start, INBOX.size))
        }
    }

    fn has_save_of_other_pack(&self, slot: Slot, pack: &[u8]) -> bool {
        let save = self.saved(slot.game());
        save.is_ok_and(|(_, saved)| saved.checksum != checksum(&[pack]))
    }

    fn holds(&self, slot: Slot, name: &str) -> bool {
        Cartridge::name_in(self.region(slot)) == Some(name)
    }

    fn region(&self, slot: Slot) -> &[u8] {
        self.flash.read(SLOTS.offset(slot.0), SLOTS.size)
    }

    fn is_marked(&self, mark: usize) -> bool {
        !nor::is_erased(self.flash.read(mark, 1))
    }
}
