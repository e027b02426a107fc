//! What many card games need and the machine does not: playing cards, a deck, poker hands and melds.
//! Each works with no game around it.

pub(crate) mod deck;
pub mod melds;
pub(crate) mod playing_card;
pub mod poker;
