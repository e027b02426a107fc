//! The cards of a French-suited pack, and their numbers.

use core::fmt;

/// A suit, in the order of the card numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Suit {
    /// ♠
    Spades,
    /// ♥
    Hearts,
    /// ♦
    Diamonds,
    /// ♣
    Clubs,
}

impl Suit {
    /// Every suit, in order.
    pub const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Diamonds, Self::Clubs];
}

impl fmt::Display for Suit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Spades => "♠",
            Self::Hearts => "♥",
            Self::Diamonds => "♦",
            Self::Clubs => "♣",
        })
    }
}

/// One of the 52 playing cards, or a joker.
///
/// Card number `n` below 52 has suit `n % 4` and rank `n / 4 + 1`. Any other number is a joker.
///
/// ```
/// use fuda_core::{PlayingCard, Suit};
///
/// assert_eq!(PlayingCard::new(Suit::Hearts, 2), Some(PlayingCard::from_number(5)));
/// assert_eq!(PlayingCard::from_number(51).to_string(), "K♣");
/// assert!(PlayingCard::from_number(-1).is_joker());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PlayingCard(u8);

impl PlayingCard {
    /// The joker. All jokers are alike.
    pub const JOKER: Self = Self(52);

    /// The card of `suit` and `rank`, if `rank` is from 1 (ace) to 13 (king).
    pub const fn new(suit: Suit, rank: u8) -> Option<Self> {
        match rank {
            1..=13 => Some(Self((rank - 1) * 4 + suit as u8)),
            _ => None,
        }
    }

    /// The card with this number, which may be of any integer type.
    pub fn from_number(number: impl TryInto<u8>) -> Self {
        Self(number.try_into().unwrap_or(u8::MAX).min(Self::JOKER.0))
    }

    /// The card's number: 0 to 51, or 52 for a joker.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Whether this is a joker.
    pub const fn is_joker(self) -> bool {
        self.0 == Self::JOKER.0
    }

    /// The suit. A joker has none.
    pub const fn suit(self) -> Option<Suit> {
        match self.0 % 4 {
            _ if self.is_joker() => None,
            0 => Some(Suit::Spades),
            1 => Some(Suit::Hearts),
            2 => Some(Suit::Diamonds),
            _ => Some(Suit::Clubs),
        }
    }

    /// The rank, from 1 (ace) to 13 (king). A joker has none.
    pub const fn rank(self) -> Option<u8> {
        if self.is_joker() {
            None
        } else {
            Some(self.0 / 4 + 1)
        }
    }
}

/// `A♠`, `10♥` or `Jk`.
impl fmt::Display for PlayingCard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rank().zip(self.suit()) {
            None => formatter.write_str("Jk"),
            Some((1, suit)) => write!(formatter, "A{suit}"),
            Some((11, suit)) => write!(formatter, "J{suit}"),
            Some((12, suit)) => write!(formatter, "Q{suit}"),
            Some((13, suit)) => write!(formatter, "K{suit}"),
            Some((rank, suit)) => write!(formatter, "{rank}{suit}"),
        }
    }
}

impl fmt::Debug for PlayingCard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
