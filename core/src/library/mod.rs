//! What many card games need and the machine does not: playing cards, a deck, poker hands and melds.
//! Each works with no game around it, and rules reach it through one table of [`functions`].

pub(crate) mod deck;
pub(crate) mod functions;
mod meld_walk;
pub mod melds;
pub(crate) mod playing_card;
pub mod poker;
mod table_cards;
