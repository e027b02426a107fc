//! The fair redeal: a whole game that one seat cannot tell from the real one.

use heapless::Vec;
use rand_core::RngCore;

use crate::pack::format::{copy, present, span, span_mut};
use crate::pack::{Scope, Visibility};
use crate::state::cards::{CardState, FREE};
use crate::state::sets::{
    AnySet, bits, chunk, count, each_chunk, holds, is_empty, members, put, set_chunk,
};
use crate::state::{Block, BlockMut, flag, header, phase};
use crate::store::history::kind;
use crate::util::digest::Digest;
use crate::util::rng;
use crate::vm::query::with_scratch;
use crate::vm::{Machine, Trap};
use crate::{Fault, FaultKind, Game, Memory, Rng, Seat, limits};

impl<M: Memory> Game<'_, M> {
    /// Replaces what `seat` cannot see on the table with a guess drawn from `rng`: the faces that it
    /// does not know, the generator, hidden entries and others' sealed answers. Do it to a copy.
    ///
    /// Faces are exchanged among cards that could be each other, for all that the seat has seen; it
    /// is taken to know what each deck held at the start. Hidden entries go back to their first
    /// values, and the game's `redeal` block then has its say. Open asks are put afresh, so the copy
    /// moves on if the guess leaves one with nothing to ask.
    ///
    /// The rule cards' variables stay as they are. If those hold no secret, two games that look the
    /// same to the seat become the same game, given the same `rng`. The [bots](crate::bot) do not
    /// rely on that unless the pack says so.
    ///
    /// # Errors
    ///
    /// [`FaultKind::NotAllowed`] unless the game waits for an answer, as code that is under way
    /// may rely on the faces that it has read. A game that is over stays as it is.
    pub fn redeal(&mut self, seat: Seat, rng: &mut impl RngCore) -> Result<(), Fault> {
        let (key, seat) = (core::array::from_fn(|_| rng.next_u32()), usize::from(seat));
        let (mut machine, mut log) = self.machine_and_log();
        if machine.block.read().waiting() != 0 && seat < machine.block.layout.seats {
            log.add(kind::REDEAL, seat, &key);
        }
        let result = machine.redeal(seat, true, &mut Rng::resume(key, 0));
        result.map_err(|trap| self.describe(trap))
    }
}

impl Machine<'_> {
    /// Without `is_whole`, it leaves the hidden entries and the `redeal` block out.
    pub(crate) fn redeal(
        &mut self,
        seat: usize,
        is_whole: bool,
        rng: &mut Rng,
    ) -> Result<(), Trap> {
        self.block.read().seat(seat as i32)?;
        match self.block.word(header::PHASE) {
            phase::ASKING => {}
            phase::OVER => return Ok(()),
            _ => return Err(FaultKind::NotAllowed.into()),
        }
        let header = self.block.rules.tables.header;
        self.block.write(header::EVENTS, &[0, 0]);
        if is_whole {
            self.block.reset_hidden_entries(seat);
        }
        self.block.deal_afresh(seat, rng);
        if let Some(function) = present(header.redeal()).filter(|_| is_whole) {
            let room = usize::from(header.stack_words()) + usize::from(header.query_words());
            self.interject(function, &[seat as i32], &mut [], room)?;
        }
        self.block.redeal_chain(seat)?;
        self.ask_again(seat, rng)
    }

    /// Puts the open asks afresh. The seat keeps its own sealed answer; those of others are
    /// guessed.
    pub(crate) fn ask_again(&mut self, seat: usize, rng: &mut Rng) -> Result<(), Trap> {
        let answered = (self.block.word(header::ASKED) & !self.block.word(header::WAITING)) as u16;
        let mut result = Ok(());
        with_scratch(
            if answered == 0 {
                0
            } else {
                self.block.rules.sizes.ask_words
            },
            &mut |own| {
                copy(own, self.block.read().slot_words(seat));
                self.ask_afresh();
                if self.block.word(header::PHASE) == phase::RUNNING {
                    self.play(u32::MAX);
                }
                if answered >> seat & 1 != 0 && self.block.read().open_ask(seat).is_some() {
                    self.block.commit(seat, own);
                }
                result = bits(answered.into()).try_for_each(|other| {
                    let Some(ask) = self.block.read().open_ask(other) else {
                        return Ok(());
                    };
                    own.fill(0);
                    ask.sample(rng, own).map(|_| self.block.commit(other, own))
                });
            },
        );
        match self.block.word(header::PHASE) {
            phase::FAULTED => Err(self.block.read().trap()),
            _ => result,
        }
    }
}

impl BlockMut<'_> {
    /// Replaces the generator, the stacked cards and the unknown faces.
    pub(crate) fn deal_afresh(&mut self, seat: usize, rng: &mut Rng) {
        self.span_mut(self.layout.stacked, self.layout.stacked_count)
            .fill(FREE);
        self.seed(core::array::from_fn(|_| rng.next_u32()));
        self.deal_unknown_faces(seat, rng);
    }

    /// Exchanges the faces of two unseen cards, with their homes and all that is veiled on them.
    pub(crate) fn exchange(&mut self, one: usize, other: usize) {
        let [first, second] = [one, other].map(|slot| self.read().card_state(slot));
        self.set(self.layout.cards + one, second.moved_to(first.place()).0);
        self.set(self.layout.cards + other, first.moved_to(second.place()).0);
        self.lower_flag(flag::SLOTS_ARE_FACES);
        self.swap_marks(one, other);
    }

    /// Deals again all the cards that `seat` cannot point at and name. The result owes nothing to
    /// how they lay before.
    pub(crate) fn deal_unknown_faces(&mut self, seat: usize, rng: &mut Rng) {
        let (layout, places) = (self.layout, self.rules.tables.places.len());
        let [mut backs, mut unknown, mut placed] = [AnySet::default(); 3];
        each_chunk(layout.set_words, |offset| {
            let block = self.read();
            let hands = (0..places).filter(|&place| block.is_hand(place));
            let in_hands = hands.fold(0, |all, it| {
                all | chunk(block.words, block.mask(it) + offset)
            });
            let concealed = in_hands & !block.visible_chunk(seat, offset);
            let remembered = block.remembered_chunk(seat, offset);
            let live = chunk(block.words, layout.live + offset);
            set_chunk(&mut backs, offset, concealed);
            set_chunk(&mut unknown, offset, concealed | live & !remembered);
            set_chunk(&mut placed, offset, concealed & remembered);
        });
        self.lower_flag(flag::SLOTS_ARE_FACES);
        self.veil(&backs);
        for place in 0..places {
            if !self.read().is_hand(place) {
                continue;
            }
            if self.read().has_flag(flag::SEVERAL_POOLS) {
                self.mix_pools(place);
            }
            let hand = both(
                &backs,
                self.read().span(self.read().mask(place), layout.set_words),
            );
            self.scatter_shown(seat, place, &hand, rng);
            self.scatter(&hand, &mut placed, rng);
        }
        self.reset_knowledge(seat, &unknown, &placed);

        let (mut loose, mut marked) = (without(&unknown, &placed), self.marked_cards());
        while loose != AnySet::default() {
            let (block, mut pool) = (self.read(), loose);
            if block.has_flag(flag::SEVERAL_POOLS) {
                let lowest = members(&loose).map(|slot| block.pool(slot)).min();
                for slot in members(&loose).filter(|&slot| Some(block.pool(slot)) != lowest) {
                    put(&mut pool, 0, slot, false);
                }
            }
            self.scatter(&pool, &mut marked, rng);
            self.deal_faces(&without(&pool, &marked), rng);
            loose = without(&loose, &pool);
        }
    }

    /// Hides where the cards that `seat` sees in others' hands lie, and changes nothing else.
    pub(crate) fn blur_hands(&mut self, seat: usize, rng: &mut Rng) {
        for place in 0..self.rules.tables.places.len() {
            let mut backs = AnySet::default();
            (self.read().backs(seat, place)).for_each(|slot| put(&mut backs, 0, slot, true));
            self.scatter_shown(seat, place, &backs, rng);
        }
    }

    /// Takes the cards that show in a hand to random positions among its `backs`.
    fn scatter_shown(&mut self, seat: usize, place: usize, backs: &AnySet, rng: &mut Rng) {
        let bounds = self.read().bounds(place);
        let first = bounds.start + count(span(backs, 0, self.layout.set_words));
        if first == bounds.end || !self.read().hides_order(seat, place) {
            return;
        }
        // Gathering them in order first makes the result independent of where they were.
        for top in (first..bounds.end).rev() {
            let block = self.read();
            let slot_at = |position: &usize| block.half(block.layout.order, *position);
            let shown = (bounds.start..top + 1).filter(|it| !holds(backs, 0, slot_at(it)));
            let last = shown.max_by_key(|it| block.followed_handle(seat, slot_at(it)));
            self.reorder(last.unwrap_or(top), top);
        }
        for position in first..bounds.end {
            let lower = rng::below(rng, (position - bounds.start + 1) as u32) as usize;
            self.reorder(position, bounds.start + lower);
        }
    }

    /// Takes the `special` ones among `cards` to random positions among them, with all that is
    /// veiled on them. The others' faces are left in no particular order.
    #[inline(never)]
    fn scatter(&mut self, cards: &AnySet, special: &mut AnySet, rng: &mut Rng) {
        if is_empty(&both(cards, span(special, 0, self.layout.set_words))) {
            return;
        }
        let mut slots = Vec::<u16, { limits::CARDS }>::new();
        for &slot in self.read().order() {
            if holds(cards, 0, slot.into()) {
                let _ = slots.push(slot);
            }
        }
        let slot_at = |position: usize| slots.get(position).map_or(0, |&slot| usize::from(slot));
        let exchange = |block: &mut Self, special: &mut AnySet, positions: [usize; 2]| {
            let [one, other] = positions.map(slot_at);
            let were_special = [one, other].map(|slot| holds(special, 0, slot));
            put(special, 0, one, were_special[1]);
            put(special, 0, other, were_special[0]);
            block.exchange(one, other);
        };
        // Gathering them in order first makes the result independent of where they were.
        let mut count = 0;
        while let Some(next) = (count..slots.len())
            .filter(|&position| holds(special, 0, slot_at(position)))
            .min_by_key(|&position| self.read().sort_key(slot_at(position)))
        {
            exchange(self, special, [count, next]);
            count += 1;
        }
        for position in (0..count).rev() {
            let later = rng::below(rng, (slots.len() - position) as u32) as usize;
            exchange(self, special, [position, position + later]);
        }
    }

    /// Shuffles the faces of `cards`. Each takes its home along, as that would give it away.
    #[inline(never)]
    fn deal_faces(&mut self, cards: &AnySet, rng: &mut Rng) {
        // Sorting first makes the deal independent of the true one. Cards are mostly made in
        // the order of their faces, so by slot they are nearly sorted already.
        let mut faces = Vec::<i32, { limits::CARDS }>::new();
        for slot in members(span(cards, 0, self.layout.set_words)) {
            let _ = faces.push(self.read().card_state(slot).moved_to(0).0);
            let mut rest = &mut faces[..];
            while let [.., before, last] = rest
                && before > last
            {
                core::mem::swap(before, last);
                rest = rest.split_last_mut().map_or(&mut [], |(_, rest)| rest);
            }
        }
        rng::shuffle(rng, &mut faces);
        let (layout, count) = (self.layout, self.read().order().len());
        let (early, order) = self
            .words_mut()
            .split_at_mut_checked(layout.order)
            .unwrap_or_default();
        let records = span_mut(early, layout.cards, layout.capacity);
        let slots: &[u16] = span(bytemuck::must_cast_slice(order), 0, count);
        let slots = slots.iter().map(|&slot| usize::from(slot));
        for (slot, &face) in slots
            .filter(|&slot| holds(cards, 0, slot))
            .zip(faces.iter().rev())
        {
            if let Some(record) = records.get_mut(slot) {
                *record = CardState(face).moved_to(CardState(*record).place()).0;
            }
        }
    }

    pub(crate) fn reset_hidden_entries(&mut self, seat: usize) {
        for entry in self
            .rules
            .stored_entries()
            .filter(|entry| entry.visibility() != Visibility::Public as u8)
        {
            for owner in 0..self.read().owners(entry) {
                let own = match entry.scope() {
                    scope if scope == Scope::Seat as u8 => owner == seat,
                    scope => scope == Scope::Card as u8 && self.read().can_see(seat, owner),
                };
                if !(own && entry.visibility() == Visibility::Private as u8) {
                    self.reset_entry(entry, owner);
                }
            }
        }
    }
}

impl Block<'_> {
    /// Orders cards by what they are, whatever their slots.
    fn sort_key(self, slot: usize) -> (i32, u64) {
        let mut entries = Digest::new();
        for &word in self.span(self.card_entries(slot), self.rules.sizes.entry_words[2]) {
            entries.word(word as u32);
        }
        (self.card_state(slot).moved_to(0).0, entries.finish())
    }
}

fn both(one: &AnySet, other: &[i32]) -> AnySet {
    let mut both = AnySet::default();
    each_chunk(other.len(), |at| {
        set_chunk(&mut both, at, chunk(one, at) & chunk(other, at))
    });
    both
}

fn without(one: &AnySet, other: &AnySet) -> AnySet {
    core::array::from_fn(|index| one[index] & !other[index])
}
