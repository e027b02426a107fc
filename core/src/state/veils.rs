//! Keeps the dictionary from marking a card that a watcher has lost track of.
//!
//! An entry per card, and an entry that holds a card, are like writing on the card's face. When the
//! card is mixed with others they are *veiled*: a view shows them only if it knows that face. What
//! the rules write afterwards is written in the open, like a token on the card's back.
//!
//! Each word of the dictionary has a word of veil. In a set of cards it has a bit for each veiled
//! member, and elsewhere it is [`WHOLE`] or 0.

use super::sets::{AnySet, bits, holds, members, put};
use super::{Block, BlockMut};
use crate::pack::format::{EntryRecord, copy, span, span_mut};
use crate::pack::{NONE, Scope};
use crate::state::dictionary::transfer;

/// No card's word has this bit, so a store lifts the veil as it does for a set's member.
const WHOLE: i32 = i32::MIN;

/// It is given the words, the position among them of a value and of its veil, and whether that
/// value is a set.
type Visitor<'v> = &'v mut dyn FnMut(&mut [i32], [usize; 2], bool);

#[inline(always)]
fn is_bare(veil: &[i32]) -> bool {
    match *veil {
        [low, high] => low | high == 0,
        _ => veil.iter().fold(0, |any, word| any | word) == 0,
    }
}

impl<'a> Block<'a> {
    /// From a word's veil to the word, or 0 in a game with no veils.
    #[inline]
    fn veil_distance(self) -> usize {
        usize::from(cfg!(feature = "marks")) * (self.layout.globals - self.layout.veils)
    }

    /// The veil over `value`, or nothing if that does not lie in the dictionary.
    pub fn veil_over(self, value: &[i32]) -> &'a [i32] {
        let at = value
            .as_ptr()
            .addr()
            .wrapping_sub(self.words.as_ptr().addr())
            / 4;
        let veils = self.span(self.layout.veils, self.veil_distance());
        let rest = veils.get(at.wrapping_sub(self.layout.globals)..);
        span(rest.unwrap_or(&[]), 0, value.len())
    }

    /// Whether an entry per card, which lies in `value`, is veiled.
    pub fn is_veiled(self, value: &[i32]) -> bool {
        self.veil_over(value).iter().any(|word| word & WHOLE != 0)
    }

    /// Whether a watcher may be shown an entry's mention of a card.
    pub fn may_point_at(self, watcher: usize, slot: usize, is_veiled: bool) -> bool {
        !self.is_concealed(watcher, slot) && (!is_veiled || self.remembers(watcher, slot))
    }
}

impl BlockMut<'_> {
    /// Writes a word of the dictionary.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn store(&mut self, at: usize, value: i32) {
        let distance = self.read().veil_distance();
        if distance != 0 && self.word(at.wrapping_sub(distance)) != 0 {
            self.reborrow().unveil(at, &[value]);
        }
        self.set(at, value);
    }

    /// Writes words of the dictionary.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn store_many(&mut self, at: usize, value: &[i32]) {
        let (block, distance) = (self.read(), self.read().veil_distance());
        if distance != 0 && !is_bare(block.span(at.wrapping_sub(distance), value.len())) {
            self.reborrow().unveil(at, value);
        }
        transfer(self.span_mut(at, value.len()), value);
    }

    /// Lifts the veil from what `value` is about to write at `at`. Members of a set that stay in
    /// it stay veiled.
    #[inline(never)]
    fn unveil(&mut self, at: usize, value: &[i32]) {
        let distance = self.read().veil_distance();
        let veil = at.wrapping_sub(distance);
        let words = self.span_mut(veil, distance + value.len());
        if let Some((veils, old)) = words.split_at_mut_checked(distance) {
            for ((veil, old), new) in veils.iter_mut().zip(old).zip(value) {
                *veil &= *old & new;
            }
        }
    }

    /// Visits the cards and sets that entries hold, in the values that `matter`. That is given a
    /// value and its veil, and spares most of them a walk by their type.
    fn each_mention(&mut self, matter: &dyn Fn(&[i32], &[i32]) -> bool, visit: Visitor<'_>) {
        let (rules, distance) = (self.rules, self.read().veil_distance());
        let runs = (0..rules.tables.entries.len()).step_by(u64::BITS as usize);
        let halves = [
            rules.sizes.mentioning as u32,
            (rules.sizes.mentioning >> 32) as u32,
        ];
        let indices = runs.flat_map(|run| {
            bits(halves[0])
                .chain(bits(halves[1]).map(|it| it + 32))
                .map(move |it| run + it)
        });
        for entry in indices.filter_map(|index| rules.tables.entries.get(index).map(EntryRecord)) {
            let (block, width) = (self.read(), rules.words(entry.ty()));
            let (first, owners) = (block.address(entry, 0), block.owners(entry));
            let stride = block.address(entry, 1) - first;
            for at in (0..owners).map(|owner| first + owner * stride) {
                let (block, veil) = (self.read(), at.wrapping_sub(distance));
                if (block.word(at) != NONE || width > 1)
                    && matter(block.span(at, width), block.span(veil, width))
                    && rules.may_mention(entry)
                {
                    rules.each_card(
                        entry.ty(),
                        self.words_mut(),
                        at,
                        &mut |words, at, is_set| {
                            visit(words, [at, at.wrapping_sub(distance)], is_set)
                        },
                    );
                }
            }
        }
    }

    /// Veils the entries of `cards`, and their mentions in other entries.
    #[inline]
    pub(crate) fn veil(&mut self, cards: &AnySet) {
        if self.read().veil_distance() != 0 {
            self.draw_veils(span(cards, 0, self.layout.set_words));
        }
    }

    /// Veils all that could be veiled, in a game that comes from a file which has no veils.
    pub(crate) fn veil_face_down(&mut self) {
        for place in 0..self.rules.tables.places.len() {
            self.veil(&self.read().face_down_in(place));
        }
    }

    #[inline(never)]
    fn draw_veils(&mut self, cards: &[i32]) {
        members(cards).for_each(|slot| self.set_card_veil(slot, true));
        let any_word = cards.iter().fold(0, |all, word| all | word);
        let may_hold = |&word: &i32| word & any_word != 0 || holds(cards, 0, word as u16 as usize);
        self.each_mention(
            &|value, _| value.iter().any(may_hold),
            &mut |words, [at, veil], is_set| {
                for (offset, &lost) in
                    cards
                        .iter()
                        .enumerate()
                        .take(if is_set { usize::MAX } else { 1 })
                {
                    let word = *words.get(at + offset).unwrap_or(&0);
                    if let Some(veil) = words.get_mut(veil + offset) {
                        *veil |= match is_set {
                            true => word & lost,
                            false if word >= 0 && holds(cards, 0, word as usize) => WHOLE,
                            false => 0,
                        };
                    }
                }
            },
        );
    }

    /// Veils all of a card's own entries, or none.
    pub(super) fn set_card_veil(&mut self, slot: usize, is_veiled: bool) {
        let (block, words) = (self.read(), self.rules.sizes.entry_words[2]);
        let (start, distance) = (block.card_entries(slot), block.veil_distance());
        if distance != 0 {
            self.span_mut(start.wrapping_sub(distance), words)
                .fill(if is_veiled { WHOLE } else { 0 });
        }
    }

    /// The cards with a veiled mention, or with a veiled entry that has left its first value.
    pub(crate) fn marked_cards(&mut self) -> AnySet {
        let (mut marked, block, rules) = (AnySet::default(), self.read(), self.rules);
        if block.veil_distance() == 0 {
            return marked;
        }
        for entry in rules
            .stored_entries()
            .filter(|entry| entry.scope() == Scope::Card as u8)
        {
            let initial = rules.pooled(entry.pool(), entry.initial().into());
            let width = rules.words(entry.ty());
            for slot in block.order().iter().map(|&slot| usize::from(slot)) {
                let value = block.span(block.address(entry, slot), width);
                let mut initial = initial.clone();
                if value
                    .iter()
                    .any(|&word| word != initial.next().unwrap_or(0))
                    && block.is_veiled(value)
                {
                    put(&mut marked, 0, slot, true);
                }
            }
        }
        let set_words = self.layout.set_words;
        self.each_mention(
            &|_, veil| !is_bare(veil),
            &mut |words, [at, veil], is_set| {
                let (value, veil) = (span(words, at, set_words), span(words, veil, set_words));
                if is_set {
                    for ((marked, value), veil) in marked.iter_mut().zip(value).zip(veil) {
                        *marked |= value & veil;
                    }
                } else if let (Some(&card @ 0..), Some(&WHOLE)) = (words.get(at), veil.first()) {
                    put(&mut marked, 0, card as usize, true);
                }
            },
        );
        marked
    }

    /// Wipes all that a view keeps from `seat`: the entries on the cards that it has lost track of,
    /// and their mentions in other entries. A redeal would leave each with its true face.
    pub(crate) fn wipe_marks(&mut self, seat: usize) {
        if self.read().veil_distance() == 0 {
            return;
        }
        let [mut backs, mut unknown] = [AnySet::default(); 2];
        for slot in self.read().order().iter().map(|&slot| usize::from(slot)) {
            put(&mut backs, 0, slot, self.read().is_concealed(seat, slot));
            put(&mut unknown, 0, slot, !self.read().knows(seat, slot));
        }
        let rules = self.rules;
        for entry in rules
            .stored_entries()
            .filter(|entry| entry.scope() == Scope::Card as u8)
        {
            for slot in members(span(&unknown, 0, self.layout.set_words)) {
                let block = self.read();
                let value = block.span(block.address(entry, slot), rules.words(entry.ty()));
                if holds(&backs, 0, slot) || block.is_veiled(value) {
                    self.reset_entry(entry, slot);
                }
            }
        }
        let set_words = self.layout.set_words;
        self.each_mention(&|_, _| true, &mut |words, [at, veil], is_set| {
            let is_lost =
                |slot, is_veiled| holds(&backs, 0, slot) || is_veiled && holds(&unknown, 0, slot);
            if is_set {
                for slot in members(span(&unknown, 0, set_words)) {
                    if is_lost(slot, holds(words, veil, slot)) {
                        put(words, at, slot, false);
                    }
                }
            } else if let Some(&card @ 0..) = words.get(at)
                && is_lost(card as usize, words.get(veil) == Some(&WHOLE))
            {
                copy(span_mut(words, at, 1), &[NONE]);
            }
        });
    }

    /// Exchanges what is veiled on two cards, as a redeal exchanges their faces.
    pub(crate) fn swap_marks(&mut self, one: usize, other: usize) {
        let (block, distance) = (self.read(), self.read().veil_distance());
        if distance == 0 {
            return;
        }
        let starts = [one, other].map(|slot| block.card_entries(slot));
        for offset in 0..self.rules.sizes.entry_words[2] {
            let [first, second] = starts.map(|start| start + offset);
            let is_veiled = |at: usize| self.word(at.wrapping_sub(distance)) & WHOLE != 0;
            if is_veiled(first) && is_veiled(second) {
                let words = [self.word(first), self.word(second)];
                self.set(first, words[1]);
                self.set(second, words[0]);
            }
        }
        self.each_mention(
            &|_, veil| !is_bare(veil),
            &mut |words, [at, veil], is_set| {
                if is_set {
                    let is_marked = |slot| holds(words, at, slot) && holds(words, veil, slot);
                    let (from, to) = match (is_marked(one), is_marked(other)) {
                        (true, false) if !holds(words, at, other) => (one, other),
                        (false, true) if !holds(words, at, one) => (other, one),
                        _ => return,
                    };
                    for set in [at, veil] {
                        put(words, set, from, false);
                        put(words, set, to, true);
                    }
                } else if words.get(veil) == Some(&WHOLE)
                    && let Some(card) = words.get_mut(at)
                    && [one as i32, other as i32].contains(card)
                {
                    *card = (one + other) as i32 - *card;
                }
            },
        );
    }
}
