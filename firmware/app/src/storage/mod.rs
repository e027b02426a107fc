//! Everything that outlasts the power: saves, settings, scores and cartridges.
//!
//! Each game has one save: its pack, a snapshot, and the answers given since. All three are opaque
//! bytes here. Whenever the power goes, a write has either happened or not.
//!
//! - When a game starts, call [`Storage::start`].
//! - After each answer, call [`Storage::append`]. If that gives [`Error::Full`], or replaying the
//!   answers would take too long, call [`Storage::snapshot`] with the state after the answer.
//! - To resume, call [`Storage::load`], restore the snapshot and give the answers again.
//! - When the game is over, call [`Storage::discard`].
//!
//! A snapshot and its answers share a *bank*. Each new snapshot goes to the next bank that is not
//! in use, which spreads the wear, and [`Storage::tidy`] erases that bank beforehand.

mod bank;
mod cartridges;
mod nor;
mod profile;

use fuda_cartridge::map::{Area, BANKS, PACKS, SLOTS, SMALL_PACKS};
use fuda_cartridge::{HEADER_BYTES, checksum};

use crate::board::Flash;
pub use bank::Answers;
use bank::{Bank, PackCopy};
pub use cartridges::Arrival;
pub use profile::Profile;

/// The largest snapshot. It leaves room in its bank for the longest answer.
pub const MAX_SNAPSHOT_BYTES: usize = BANKS.size - 2 * MAX_ANSWER_BYTES;
/// The longest answer.
pub const MAX_ANSWER_BYTES: usize = 1024;
/// How many built-in games can have a save.
pub const BUILT_IN_GAMES: usize = 4;

const GAMES: usize = BUILT_IN_GAMES + SLOTS.count;
/// Each game owns a bank, and so does the profile.
const OWNERS: usize = GAMES + 1;
const PROFILE_OWNER: usize = GAMES;
const SMALL_GAMES: usize = SMALL_PACKS.count - 1;
const _: () = assert!(
    PACKS.count > BUILT_IN_GAMES - SMALL_GAMES && BANKS.count > OWNERS,
    "a write needs a spare"
);

/// Where an owner's save keeps its pack.
fn pack_area(owner: usize) -> Area {
    match owner {
        ..SMALL_GAMES => SMALL_PACKS,
        SMALL_GAMES..BUILT_IN_GAMES => PACKS,
        _ => Area {
            start: SLOTS.start + HEADER_BYTES,
            ..SLOTS
        },
    }
}

/// Whose save or score something is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GameId(u8);

impl GameId {
    /// A built-in game. Its number must stay the same from one firmware to the next.
    pub fn built_in(number: usize) -> Option<Self> {
        (number < BUILT_IN_GAMES).then_some(Self(number as u8))
    }

    pub(crate) fn is_built_in(self) -> bool {
        self.index() < BUILT_IN_GAMES
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// A place for a cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Slot(usize);

impl Slot {
    /// Every slot, in order.
    pub const ALL: [Self; SLOTS.count] = [Self(0), Self(1), Self(2), Self(3)];

    pub(crate) fn index(self) -> usize {
        self.0
    }

    /// The game in this slot.
    pub fn game(self) -> GameId {
        GameId((BUILT_IN_GAMES + self.0) as u8)
    }
}

/// Why something was not stored or loaded. What was stored before is unharmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error {
    /// The game has no save.
    NoSave,
    /// No more answers can follow this snapshot: take a new one.
    Full,
    /// A pack, snapshot or answer is past its limit.
    TooLarge,
    /// What is stored no longer matches its checksum.
    Damaged,
    /// The flash did not keep what was written.
    Flash,
}

/// A game's save. Only the pack may be kept while more is written.
pub struct Save<'a, F: Flash> {
    /// The pack that the game began with, whatever has replaced it since. Drop it before this save
    /// is discarded or started anew with another pack.
    pub pack: F::Held,
    /// The latest snapshot.
    pub snapshot: &'a [u8],
    /// The answers since then, oldest first.
    pub answers: Answers<'a>,
}

/// The flash, and what is known of its contents.
pub struct Storage<F> {
    flash: F,
    /// Each owner's newest bank.
    banks: [Option<Bank>; OWNERS],
    /// Whether to erase nothing ahead: the next bank and pack region are erased, or are not ours.
    is_tidy: bool,
}

impl<F: Flash> Storage<F> {
    /// Finds what is stored. Any contents will do: what it does not recognise is free space,
    /// unless it [is newer](Self::is_newer).
    pub fn mount(flash: F) -> Self {
        let mut banks = [None::<Bank>; OWNERS];
        for bank in (0..BANKS.count).filter_map(|index| Bank::open(&flash, index)) {
            if let Some(newest) = banks.get_mut(bank.owner)
                && newest.is_none_or(|newest| newest.sequence < bank.sequence)
            {
                *newest = Some(bank);
            }
        }
        let mut storage = Self {
            flash,
            banks,
            is_tidy: false,
        };
        storage.is_tidy = storage.is_newer();
        storage
    }

    /// Whether `game` has a save.
    pub fn has_save(&self, game: GameId) -> bool {
        self.saved(game).is_ok()
    }

    /// Reads and checks `game`'s save.
    pub fn load(&self, game: GameId) -> Result<Save<'_, F>, Error> {
        let (bank, copy) = self.saved(game)?;
        let pack = self
            .flash
            .hold(pack_area(game.index()).offset(copy.region), copy.length);
        if checksum(&[&pack]) != copy.checksum {
            return Err(Error::Damaged);
        }
        Ok(Save {
            pack,
            snapshot: bank.snapshot(&self.flash)?,
            answers: bank.answers(&self.flash),
        })
    }

    /// Replaces `game`'s save with a new one. A built-in game's pack is copied unless a save
    /// already has it; a cartridge's must be the one in its slot.
    pub fn start(&mut self, game: GameId, pack: &[u8], snapshot: &[u8]) -> Result<(), Error> {
        let area = pack_area(game.index());
        if pack.len() > area.size {
            return Err(Error::TooLarge);
        }
        let same = |copy: &PackCopy| self.flash.read(area.offset(copy.region), copy.length) == pack;
        let slot = game.index().checked_sub(BUILT_IN_GAMES);
        let shared = slot.or_else(|| self.packs(area).find(same).map(|copy| copy.region));
        let region = shared.unwrap_or(self.next_pack_region(area));
        if shared.is_none() {
            self.is_tidy = false;
            nor::erase(&mut self.flash, area.offset(region), pack.len())?;
            nor::write(&mut self.flash, area.offset(region), pack)?;
        }
        let copy = PackCopy {
            region,
            length: pack.len(),
            checksum: checksum(&[pack]),
        };
        self.replace(game.index(), Some(copy), snapshot)
    }

    /// Replaces the snapshot and answers in `game`'s save, and keeps its pack.
    pub fn snapshot(&mut self, game: GameId, snapshot: &[u8]) -> Result<(), Error> {
        let (_, copy) = self.saved(game)?;
        self.replace(game.index(), Some(copy), snapshot)
    }

    /// Adds an answer to `game`'s save. It never erases, so it is always quick.
    pub fn append(&mut self, game: GameId, answer: &[u8]) -> Result<(), Error> {
        self.saved(game)?;
        self.append_for(game.index(), answer)
    }

    /// Removes `game`'s save, if it has one.
    pub fn discard(&mut self, game: GameId) -> Result<(), Error> {
        // Erasing the bank would bring an older one back, so an empty bank outranks them all.
        if self.has_save(game) {
            self.replace(game.index(), None, &[])
        } else {
            Ok(())
        }
    }

    /// The stored settings and scores, or the defaults.
    pub fn profile(&self) -> Profile {
        let stored = self.stored_profile().and_then(Profile::decode);
        stored.unwrap_or_default()
    }

    fn stored_profile(&self) -> Option<&[u8]> {
        let bank = self.banks[PROFILE_OWNER]?;
        let latest = bank.answers(&self.flash).last();
        latest.or_else(|| bank.snapshot(&self.flash).ok())
    }

    /// Whether later firmware has stored what this cannot read. If so, any write may destroy it.
    pub fn is_newer(&self) -> bool {
        (0..BANKS.count).any(|index| Bank::is_newer(&self.flash, index))
            || self.stored_profile().is_some_and(Profile::is_newer)
    }

    /// Removes every save, setting and score. Cartridges stay.
    pub fn erase_banks(&mut self) -> Result<(), Error> {
        // What is newer goes last, so that a power cut cannot pass stale banks off as current.
        let profile = self.banks[PROFILE_OWNER].map(|bank| bank.index);
        for goes_last in [false, true] {
            for index in 0..BANKS.count {
                if goes_last == (profile == Some(index) || Bank::is_newer(&self.flash, index)) {
                    nor::erase(&mut self.flash, BANKS.offset(index), 1)?;
                }
            }
        }
        (self.banks, self.is_tidy) = ([None; OWNERS], false);
        Ok(())
    }

    /// Stores settings and scores, unless they are stored already.
    pub fn save_profile(&mut self, profile: &Profile) -> Result<(), Error> {
        if self.profile() == *profile {
            return Ok(());
        }
        let bytes = profile.encode();
        self.append_for(PROFILE_OWNER, &bytes)
            .or_else(|_| self.replace(PROFILE_OWNER, None, &bytes))
    }

    /// Erases one sector that a later write would have had to. Returns whether to call again.
    pub fn tidy(&mut self) -> bool {
        if !self.is_tidy {
            let next = [
                (BANKS, self.next_bank()),
                (SMALL_PACKS, self.next_pack_region(SMALL_PACKS)),
                (PACKS, self.next_pack_region(PACKS)),
            ];
            let used = next.into_iter().find_map(|(area, index)| {
                nor::used_sector(&self.flash, area.offset(index), area.size)
            });
            // A sector that will not erase is left for the write that needs it to report.
            self.is_tidy =
                used.is_none_or(|sector| nor::erase(&mut self.flash, sector, 1).is_err());
        }
        !self.is_tidy
    }

    fn saved(&self, game: GameId) -> Result<(Bank, PackCopy), Error> {
        self.banks[game.index()]
            .and_then(|bank| Some((bank, bank.pack?)))
            .ok_or(Error::NoSave)
    }

    fn append_for(&mut self, owner: usize, bytes: &[u8]) -> Result<(), Error> {
        self.banks[owner]
            .as_mut()
            .ok_or(Error::NoSave)?
            .append(&mut self.flash, bytes)
    }

    fn replace(
        &mut self,
        owner: usize,
        pack: Option<PackCopy>,
        snapshot: &[u8],
    ) -> Result<(), Error> {
        let sequence = self
            .newest()
            .map_or(0, |bank| bank.sequence.saturating_add(1));
        self.is_tidy = false;
        // Worn banks are passed over, for as long as any other will take the write.
        let mut outcome = Err(Error::Flash);
        for index in self.free_banks() {
            outcome = Bank::create(&mut self.flash, index, owner, sequence, pack, snapshot);
            if !matches!(outcome, Err(Error::Flash)) {
                break;
            }
        }
        self.banks[owner] = Some(outcome?);
        Ok(())
    }

    fn newest(&self) -> Option<&Bank> {
        self.banks.iter().flatten().max_by_key(|bank| bank.sequence)
    }

    /// The banks that nobody owns, starting after the last one written.
    fn free_banks(&self) -> impl Iterator<Item = usize> + use<F> {
        let first = self.newest().map_or(0, |bank| bank.index + 1);
        let owned = self
            .banks
            .iter()
            .flatten()
            .fold(0u32, |owned, bank| owned | 1 << bank.index);
        (first..first + BANKS.count)
            .map(|index| index % BANKS.count)
            .filter(move |index| owned >> index & 1 == 0)
    }

    fn next_bank(&self) -> usize {
        self.free_banks().next().unwrap_or_default()
    }

    fn packs(&self, area: Area) -> impl Iterator<Item = PackCopy> {
        self.banks
            .iter()
            .flatten()
            .filter(move |bank| pack_area(bank.owner) == area)
            .filter_map(|bank| bank.pack)
    }

    /// A region that no save needs. It moves on with each bank written, which spreads the wear.
    fn next_pack_region(&self, area: Area) -> usize {
        let first = self.newest().map_or(0, |bank| bank.index);
        let mut regions = (first..first + area.count).map(|region| region % area.count);
        regions
            .find(|&region| self.packs(area).all(|copy| copy.region != region))
            .unwrap_or_default()
    }
}
