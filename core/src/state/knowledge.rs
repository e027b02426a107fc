//! Who can see a card now, and who remembers it.
//!
//! Knowledge is what a person at a real table could have. A watcher *remembers* a card that it has
//! seen and could follow since. It *knows* the card if it can also point at it, which it cannot
//! inside a hand that is hidden from it: there it only remembers that the face is somewhere.
//!
//! The rules' own `known_to` is simpler, as it follows a card through any hand until a shuffle. The
//! two agree on the `seen` sets. Only a watcher has its `held` set, and only the rules its `traced`.

use super::events::kind;
use super::sets::{AnySet, Batch, bits, chunk, each_chunk, holds, put, set_chunk};
use super::{Block, BlockMut, flag, header};
use crate::FaultKind;
use crate::pack::NONE;
use crate::pack::format::{SHARED, zone_flags};

/// In a set of watchers, the bit for someone who has no seat.
pub const SPECTATOR: usize = 16;

impl Block<'_> {
    /// The seat that sees a place's face-down cards.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn seeing_owner(self, place: usize) -> Option<usize> {
        let record = self.rules.tables.place(place);
        (cfg!(feature = "hands")
            && record.flags() & zone_flags::OWNER_SEES != 0
            && record.seat() != SHARED)
            .then(|| record.seat().into())
    }

    /// Whether a place is a hand, in which nobody can follow a card that they cannot see.
    #[inline(always)]
    pub fn is_hand(self, place: usize) -> bool {
        cfg!(feature = "hands") && self.rules.sizes.hands[place / 8 % 32] >> (place % 8) & 1 != 0
    }

    /// Every seat, and the spectator.
    #[inline]
    pub fn all_watchers(self) -> u32 {
        u32::from(self.everyone()) | 1 << SPECTATOR
    }

    /// A watcher's `held` set. The spectator's follows those of the seats.
    #[inline]
    fn held(self, watcher: usize) -> usize {
        self.layout.held + watcher.min(self.layout.seats) * self.layout.set_words
    }

    /// A chunk of a seat's one among `sets`. The spectator has none.
    #[inline]
    fn own_chunk(self, sets: usize, watcher: usize, offset: usize) -> u64 {
        match watcher < self.layout.seats {
            true => chunk(self.words, sets + watcher * self.layout.set_words + offset),
            false => 0,
        }
    }

    #[inline]
    fn has(self, sets: usize, watcher: usize, slot: usize) -> bool {
        watcher < self.layout.seats
            && holds(self.words, sets + watcher * self.layout.set_words, slot)
    }

    /// Whether a seat, or the spectator, can see a card's face now.
    #[inline]
    pub fn can_see(self, watcher: usize, slot: usize) -> bool {
        self.is_face_up(slot)
            || self.seeing_owner(self.card_state(slot).place()) == Some(watcher)
            || self.has(self.layout.shown, watcher, slot)
    }

    /// Whether a card is one of the backs in a hand, which a watcher cannot tell apart.
    #[inline]
    pub fn is_concealed(self, watcher: usize, slot: usize) -> bool {
        self.is_hand(self.card_state(slot).place()) && !self.can_see(watcher, slot)
    }

    /// Whether a watcher knows that a card's face lies in its place.
    #[inline]
    pub fn remembers(self, watcher: usize, slot: usize) -> bool {
        holds(self.words, self.layout.seen_by_all, slot)
            || self.has(self.layout.seen, watcher, slot)
            || holds(self.words, self.held(watcher), slot)
    }

    /// Whether a watcher knows which face this very card has. It knows all that it can see.
    #[inline]
    pub fn knows(self, watcher: usize, slot: usize) -> bool {
        self.remembers(watcher, slot) && !self.is_concealed(watcher, slot)
    }

    /// A chunk of the cards whose faces a watcher can see now.
    pub fn visible_chunk(self, watcher: usize, offset: usize) -> u64 {
        let places = 0..self.rules.tables.places.len();
        let own = places.filter(|&place| self.seeing_owner(place) == Some(watcher));
        own.fold(
            chunk(self.words, self.layout.face_up + offset)
                | self.own_chunk(self.layout.shown, watcher, offset),
            |all, place| all | chunk(self.words, self.mask(place) + offset),
        )
    }

    /// A chunk of the cards that a watcher remembers.
    pub fn remembered_chunk(self, watcher: usize, offset: usize) -> u64 {
        chunk(self.words, self.layout.seen_by_all + offset)
            | self.own_chunk(self.layout.seen, watcher, offset)
            | chunk(self.words, self.held(watcher) + offset)
    }

    /// A chunk of what `known_to` gives.
    #[inline]
    pub fn traced_chunk(self, seat: usize, offset: usize) -> u64 {
        chunk(self.words, self.layout.seen_by_all + offset)
            | self.own_chunk(self.layout.seen, seat, offset)
            | self.own_chunk(self.layout.traced, seat, offset)
    }

    /// All who know a card's face just after something has happened to it in `from`. Those who
    /// watched it go into a hand still do.
    #[inline]
    pub fn knowers(self, slot: usize, from: usize) -> u32 {
        let place = self.card_state(slot).place();
        if place == from && self.is_hand(place) {
            self.watchers(slot)
        } else {
            self.who_remembers(Batch::of(slot))
        }
    }

    /// All who remember any of these cards.
    #[inline]
    fn who_remembers(self, Batch { offset, cards }: Batch) -> u32 {
        let layout = self.layout;
        let meets = |set: usize| u32::from(chunk(self.words, set + offset) & cards != 0);
        if meets(layout.seen_by_all) != 0 {
            return self.all_watchers();
        }
        let mut found = 0;
        for seat in (0..layout.seats).rev() {
            found = found << 1 | meets(layout.seen + seat * layout.set_words);
        }
        if self.has_flag(flag::TRACKS_APART) {
            for watcher in bits(self.all_watchers()) {
                found |= meets(self.held(watcher)) << watcher;
            }
        }
        found
    }

    /// All who would see a card that lay in `place`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn seers_of(self, place: usize, face_up: bool) -> u32 {
        match face_up {
            true => self.all_watchers(),
            false => self.seeing_owner(place).map_or(0, |seat| 1 << (seat % 16)),
        }
    }

    /// All who can see a card's face now.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn watchers(self, slot: usize) -> u32 {
        let mut watchers = self.seers_of(self.card_state(slot).place(), self.is_face_up(slot));
        if self.word(header::ANY_SHOWN) != 0 {
            for seat in 0..self.layout.seats {
                watchers |= u32::from(self.has(self.layout.shown, seat, slot)) << (seat % 16);
            }
        }
        watchers
    }

    /// Whether any watcher but its owner remembers a face-down card of a place.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn is_remembered_into(self, place: usize) -> bool {
        let mut found = 0;
        each_chunk(
            self.layout.set_words,
            #[inline(always)]
            |offset| {
                let face_up = chunk(self.words, self.layout.face_up + offset);
                let cards = chunk(self.words, self.mask(place) + offset) & !face_up;
                found |= self.who_remembers(Batch { offset, cards });
            },
        );
        found & !self.seers_of(place, false) != 0
    }

    /// How many cards of a hand that is not its own a watcher cannot see.
    #[inline]
    pub(super) fn count_backs(self, watcher: usize, hand: usize) -> usize {
        let (layout, mut backs) = (self.layout, self.bounds(hand).len());
        each_chunk(layout.set_words, |offset| {
            let showing = chunk(self.words, layout.face_up + offset)
                | self.own_chunk(layout.shown, watcher, offset);
            let seen = showing & chunk(self.words, self.mask(hand) + offset);
            if seen != 0 {
                backs = backs.saturating_sub(seen.count_ones() as usize);
            }
        });
        backs
    }

    /// The face-down cards of a place.
    #[inline]
    pub fn face_down_in(self, place: usize) -> AnySet {
        let mut cards = AnySet::default();
        each_chunk(self.layout.set_words, |offset| {
            let face_up = chunk(self.words, self.layout.face_up + offset);
            let here = chunk(self.words, self.mask(place) + offset);
            set_chunk(&mut cards, offset, here & !face_up);
        });
        cards
    }
}

impl BlockMut<'_> {
    /// Adds cards to what all have seen, or a seat has, and counts those that are news.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn learn(&mut self, set: usize, Batch { offset, cards }: Batch) {
        let public = chunk(self.read().words, self.layout.seen_by_all + offset);
        let news = cards & !public & !self.change(set + offset, cards, 0);
        if news != 0 {
            let reveals = self.word(header::REVEALS);
            self.set(
                header::REVEALS,
                reveals.wrapping_add(news.count_ones() as i32),
            );
        }
    }

    /// Lays cards face up or down, which ends any showing.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn lay(&mut self, batch @ Batch { offset, cards }: Batch, face_up: bool) {
        let layout = self.layout;
        if face_up {
            self.change(layout.face_up + offset, cards, 0);
            self.learn(layout.seen_by_all, batch);
        } else {
            self.change(layout.face_up + offset, 0, cards);
        }
        if self.word(header::ANY_SHOWN) != 0 {
            self.reborrow().stop_showing(batch);
        }
    }

    #[inline(never)]
    fn stop_showing(&mut self, Batch { offset, cards }: Batch) {
        for seat in 0..self.layout.seats {
            self.change(
                self.layout.shown + seat * self.layout.set_words + offset,
                0,
                cards,
            );
        }
    }

    /// Lays cards that have just come to `place`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn arrive(&mut self, batch: Batch, place: usize, face_up: bool) {
        self.lay(batch, face_up);
        if let Some(seat) = self.read().seeing_owner(place) {
            self.learn(self.layout.seen + seat * self.layout.set_words, batch);
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn turn(&mut self, slot: usize, face_up: bool) -> Result<(), FaultKind> {
        match self.events {
            true => self.outlined().turn_and_tell(slot, face_up),
            false => self.turn_one(slot, face_up),
        }
    }

    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    fn turn_one(&mut self, slot: usize, face_up: bool) -> Result<(), FaultKind> {
        let block = self.read();
        if face_up && self.layout.has_aliases() && block.is_hand(block.card_state(slot).place()) {
            self.single_out(slot, block.all_watchers())?;
        }
        self.lay(Batch::of(slot), face_up);
        Ok(())
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn turn_and_tell(&mut self, slot: usize, face_up: bool) -> Result<(), FaultKind> {
        let (before, place) = (self.begin_event(slot), self.read().card_state(slot).place());
        self.turn_one(slot, face_up)?;
        // A card that already lay so is news only to those whose showing has ended.
        let unchanged = match before.watchers ^ self.read().watchers(slot) {
            0 => return Ok(()),
            changed if changed >> SPECTATOR == 0 => !changed,
            _ => 0,
        };
        self.card_event(kind::TURNED, slot, place, before, unchanged as i32)
    }

    pub fn show(&mut self, slot: usize, seats: i32) -> Result<(), FaultKind> {
        let (layout, place) = (self.layout, self.read().card_state(slot).place());
        let seats = u32::from(seats as u16 & self.read().everyone());
        let before = self.begin_event(slot);
        if self.read().is_hand(place) {
            self.single_out(slot, seats)?;
        }
        for seat in bits(seats) {
            put(
                self.words_mut(),
                layout.shown + seat * layout.set_words,
                slot,
                true,
            );
            self.learn(layout.seen + seat * layout.set_words, Batch::of(slot));
        }
        self.set(header::ANY_SHOWN, 1);
        self.card_event(kind::SHOWN, slot, place, before, NONE)
    }

    /// Makes `watchers` forget those of `cards` that are not being shown to them. The rules still
    /// trace them.
    #[inline(never)]
    pub(super) fn forget(&mut self, watchers: u32, cards: &AnySet) {
        let layout = self.layout;
        self.raise_flag(flag::TRACKS_APART);
        each_chunk(layout.set_words, |offset| {
            let cards = chunk(cards, offset);
            let public = self.change(layout.seen_by_all + offset, 0, cards) & cards;
            for watcher in bits(self.read().all_watchers()) {
                let shown = self.read().own_chunk(layout.shown, watcher, offset);
                let lost = cards & !shown & 0u64.wrapping_sub((watchers >> watcher & 1).into());
                let held = self.read().held(watcher) + offset;
                if watcher == SPECTATOR {
                    self.change(held, public, lost);
                } else {
                    let own = watcher * layout.set_words + offset;
                    let seen = self.change(layout.seen + own, public, lost) | public;
                    self.change(layout.traced + own, seen & lost, 0);
                    self.change(held, 0, lost);
                }
            }
        });
    }

    /// Makes `watchers` and the rules forget `cards`, and ends their showing to them. With
    /// `still_somewhere`, the watchers keep what they remember.
    pub(super) fn lose(&mut self, watchers: u32, cards: &AnySet, still_somewhere: bool) {
        let layout = self.layout;
        if still_somewhere {
            self.raise_flag(flag::TRACKS_APART);
        } else if watchers == u32::MAX && !cfg!(target_os = "none") {
            return self.lose_for_all(cards);
        }
        each_chunk(layout.set_words, |offset| {
            let cards = chunk(cards, offset);
            let public = self.change(layout.seen_by_all + offset, 0, cards) & cards;
            for watcher in bits(self.read().all_watchers()) {
                let lost = cards & 0u64.wrapping_sub((watchers >> watcher & 1).into());
                let mut seen = public;
                if watcher != SPECTATOR {
                    let own = watcher * layout.set_words + offset;
                    seen |= self.change(layout.seen + own, public, lost);
                    self.change(layout.shown + own, 0, lost);
                    self.change(layout.traced + own, 0, lost);
                }
                let held = self.read().held(watcher) + offset;
                match still_somewhere {
                    true => self.change(held, seen & lost, 0),
                    false => self.change(held, 0, lost),
                };
            }
        });
    }

    /// The same for every watcher, as after a shuffle.
    #[inline]
    fn lose_for_all(&mut self, cards: &AnySet) {
        let layout = self.layout;
        let apart = if self.read().has_flag(flag::TRACKS_APART) {
            layout.aliases
        } else {
            layout.held
        };
        for sets in [
            layout.seen_by_all..layout.masks,
            layout.seen..layout.scores,
            layout.held..apart,
        ] {
            let words = self.words_mut().get_mut(sets).unwrap_or(&mut []);
            for set in words.chunks_exact_mut(layout.set_words.max(2)) {
                each_chunk(layout.set_words, |at| {
                    set_chunk(set, at, chunk(set, at) & !chunk(cards, at))
                });
            }
        }
    }

    /// After `swap_faces`, only those who can see a card remember it. The rules trace it as before.
    pub(crate) fn forget_swapped(&mut self, slot: usize) {
        let block = self.read();
        let blind = block.all_watchers() & !block.watchers(slot);
        if bits(blind).any(|watcher| block.remembers(watcher, slot)) {
            self.forget(blind, &super::sets::only(slot));
        }
    }

    /// After a card's face has changed, only those who can see it know it.
    pub fn forget_unless_visible(&mut self, slot: usize) {
        let watchers = self.read().watchers(slot);
        if watchers >> SPECTATOR == 0 {
            self.lose(!watchers, &super::sets::only(slot), false);
        }
    }

    /// Notes that a card is made, changed or destroyed. If that may have hung on chance or on an
    /// answer, the seats that do not see it cannot be taken to know what the decks hold.
    #[inline(always)]
    pub(super) fn note_unseen_change(&mut self, slot: usize) {
        if self.rules.sizes.needs_history {
            self.note_secret_faces(slot);
        }
    }

    #[inline(never)]
    fn note_secret_faces(&mut self, slot: usize) {
        let (block, layout) = (self.read(), self.layout);
        let has_asked = || {
            let mut seats = 0..layout.seats;
            seats.any(|seat| block.word(layout.slots + seat * layout.slot_stride) != 0)
        };
        if !block.is_face_up(slot) && (block.word(header::DRAWN) != 0 || has_asked()) {
            let blind = block.everyone() & !block.watchers(slot) as u16;
            self.raise_flag(flag::SECRET_FACES.wrapping_mul(blind.into()));
        }
    }

    /// For an imagined game: whether `seat` remembers a card in a hidden hand.
    pub(crate) fn set_remembered(&mut self, seat: usize, slot: usize, is_remembered: bool) {
        self.forget(1 << (seat % 16), &super::sets::only(slot));
        let held = self.read().held(seat);
        put(self.words_mut(), held, slot, is_remembered);
    }

    /// For a redeal: of the cards that `seat` could not point at, it now knows just `placed`, and
    /// the others just what they see. `known_to` gives no more than that.
    pub(crate) fn reset_knowledge(&mut self, seat: usize, unknown: &AnySet, placed: &AnySet) {
        let layout = self.layout;
        each_chunk(layout.set_words, |offset| {
            let unknown = chunk(unknown, offset);
            self.change(layout.seen_by_all + offset, 0, unknown);
            self.change(self.read().held(SPECTATOR) + offset, 0, unknown);
            for other in 0..layout.seats {
                let own = other * layout.set_words + offset;
                let held = self.change(layout.held + own, 0, u64::MAX);
                self.change(layout.traced + own, 0, u64::MAX);
                self.change(layout.seen + own, held, unknown);
                let known = match other == seat {
                    true => chunk(placed, offset),
                    false => self.read().visible_chunk(other, offset) & unknown,
                };
                self.change(layout.seen + own, known, 0);
            }
        });
    }
}
