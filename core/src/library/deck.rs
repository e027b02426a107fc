//! A deck to draw from without a game around it.

use core::{fmt, iter};

use rand_core::RngCore;

use crate::util::rng;
use crate::{List, PlayingCard};

/// Up to `N` face-down cards. Only their number can be known until they are drawn, so a deck has
/// no iterator, copy or comparison, and its `Debug` form shows no card.
///
/// ```
/// use fuda_core::{Deck, DeckEmpty};
/// # use rand_core::SeedableRng;
/// # let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
///
/// let mut deck = Deck::<_, 60>::from_counts([("Island", 4), ("Clone", 3)])?;
/// let hand = deck.draw_n(7, &mut rng)?;
/// assert_eq!(hand.iter().filter(|&&name| name == "Clone").count(), 3);
/// assert_eq!(deck.draw(&mut rng), Err(DeckEmpty));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Deck<T, const N: usize> {
    cards: List<T, N>,
}

/// The deck has fewer cards than were asked for. None was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DeckEmpty;

/// The cards do not fit in the deck's capacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct DeckFull;

impl<const N: usize> Deck<u32, N> {
    /// The numbers from 0 to `count - 1`.
    pub fn numbered(count: u32) -> Result<Self, DeckFull> {
        Self::from_cards(0..count)
    }
}

impl<const N: usize> Deck<PlayingCard, N> {
    /// `packs` packs, each of 52 cards and `jokers_per_pack` jokers.
    pub fn playing_cards(packs: usize, jokers_per_pack: usize) -> Result<Self, DeckFull> {
        let pack = (0..jokers_per_pack.saturating_add(52)).map(PlayingCard::from_number);
        Self::from_cards(iter::repeat_n(pack, packs).flatten())
    }
}

impl<T, const N: usize> Deck<T, N> {
    /// So many copies of each card, as in a deck list.
    pub fn from_counts(list: impl IntoIterator<Item = (T, usize)>) -> Result<Self, DeckFull>
    where
        T: Clone,
    {
        let copies = |(card, count)| iter::repeat_n(card, count);
        Self::from_cards(list.into_iter().flat_map(copies))
    }

    fn from_cards(source: impl Iterator<Item = T>) -> Result<Self, DeckFull> {
        List::of(source).map(|cards| Self { cards }).ok_or(DeckFull)
    }

    /// How many cards are left.
    pub fn len(&self) -> usize {
        self.cards.len()
    }

    /// Whether every card has been drawn.
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    /// Takes one card, each with the same chance.
    pub fn draw(&mut self, rng: &mut (impl RngCore + ?Sized)) -> Result<T, DeckEmpty> {
        let mut card = self.cards.0.pop().ok_or(DeckEmpty)?;
        let chosen = rng::below(rng, self.cards.len() as u32 + 1) as usize;
        if let Some(other) = self.cards.0.get_mut(chosen) {
            core::mem::swap(&mut card, other);
        }
        Ok(card)
    }

    /// Takes `count` cards, or none if fewer are left.
    pub fn draw_n(
        &mut self,
        count: usize,
        rng: &mut (impl RngCore + ?Sized),
    ) -> Result<List<T, N>, DeckEmpty> {
        if count > self.len() {
            return Err(DeckEmpty);
        }
        List::of((0..count).map_while(|_| self.draw(rng).ok())).ok_or(DeckEmpty)
    }
}

impl<T, const N: usize> fmt::Debug for Deck<T, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Deck({} cards)", self.len())
    }
}

#[cfg(feature = "defmt")]
impl<T, const N: usize> defmt::Format for Deck<T, N> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "Deck({} cards)", self.len());
    }
}

impl fmt::Display for DeckEmpty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the deck has too few cards left")
    }
}

impl fmt::Display for DeckFull {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the cards do not fit in the deck")
    }
}

impl core::error::Error for DeckEmpty {}
impl core::error::Error for DeckFull {}
