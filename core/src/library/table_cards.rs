//! A set's cards as [playing cards](PlayingCard), for melds and poker.

use crate::PlayingCard;
use crate::melds::NATURALS;
use crate::pack::format::span;
use crate::poker::{self, HandValue};
use crate::state::Block;
use crate::state::sets::{chunk, members};

impl<'a> Block<'a> {
    /// Those of `slots` that hold playing cards, each with its card.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn playing_cards(
        self,
        slots: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = (usize, PlayingCard)> + Clone {
        let records = self.span(self.layout.cards, self.layout.capacity);
        // Nearly every game has one family of playing cards, whose faces need no looking up.
        let usual = self.rules.playing_faces();
        slots.filter_map(move |slot| {
            let face = *records.get(slot)? as u16;
            let number = face.wrapping_sub(usual.start);
            let card = match number < usual.end - usual.start {
                true => PlayingCard::from_number(number),
                false => self.rules.playing_card(face)?,
            };
            Some((slot, card))
        })
    }

    /// Those cards of a set, but for jokers, whose slots are known to be their numbers.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    pub fn slots_as_numbers(self, set: &[i32]) -> u64 {
        match self.rules.playing_faces().contains(&0) {
            true => chunk(set, 0) & self.slots_as_faces() & NATURALS,
            false => 0,
        }
    }

    /// The value of the best five playing cards of a set.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn poker_value(self, set: &[i32]) -> HandValue {
        let set = span(set, 0, self.layout.set_words);
        let cards = self.playing_cards(members(set)).map(|(_, card)| card);
        #[cfg(feature = "fast-poker")]
        {
            let (mut seven, mut count) = ([PlayingCard::JOKER; 7], 0);
            for card in cards.clone() {
                seven[count.min(6)] = card;
                count += 1;
            }
            if count == 7 {
                return poker::value_of_seven(&seven);
            }
        }
        poker::value(cards)
    }
}
