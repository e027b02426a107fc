//! A set's cards as [playing cards](PlayingCard), for melds and poker.

use crate::PlayingCard;
use crate::poker::{self, HandValue};
use crate::state::Block;
use crate::state::sets::members;

impl<'a> Block<'a> {
    /// Those of `slots` that hold playing cards, each with its card.
    #[inline]
    pub fn playing_cards(
        self,
        slots: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = (usize, PlayingCard)> + Clone {
        let records = self.span(self.layout.cards, self.layout.capacity);
        // Nearly every game has one family of playing cards, whose faces need no looking up.
        let usual = self.rules.playing_faces();
        slots.filter_map(move |slot| {
            let face = *records.get(slot)? as u16;
            let card = match usual.contains(&face) {
                true => PlayingCard::from_number(face - usual.start),
                false => self.rules.playing_card(face)?,
            };
            Some((slot, card))
        })
    }

    /// The value of the best five playing cards of a set.
    pub fn poker_value(self, set: &'a [i32]) -> HandValue {
        let cards = self.playing_cards(members(set)).map(|(_, card)| card);
        #[cfg(feature = "fast-poker")]
        {
            let (mut seven, mut rest) = ([PlayingCard::JOKER; 7], cards.clone());
            let filled = seven.iter_mut().zip(&mut rest).map(|(to, card)| *to = card);
            if filled.count() == 7 && rest.next().is_none() {
                return poker::value_of_seven(&seven);
            }
        }
        poker::value(cards)
    }
}
