//! Small copyable names for the things in a pack and in a game.

/// A seat at the table, counted from 0.
pub type Seat = u8;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name(pub $repr);
    )*};
}

ids! {
    /// A zone, by its position among the pack's zones.
    ZoneId(u8);
    /// What a card shows: a kind of card, by its position among the pack's kinds.
    Face(u16);
    /// An attribute that every face has, such as its rank.
    AttributeId(u16);
    /// A dictionary entry, by its position among the pack's entries.
    EntryId(u16);
    /// An option, by its position among the pack's options.
    OptionId(u16);
    /// A module, by its position among the pack's modules.
    ModuleId(u16);
    /// A message, by its position among the pack's messages.
    MessageId(u16);
    /// A rule card or function, by its position among the pack's functions.
    RuleId(u16);
    /// An effect, by its position among the pack's effects.
    EffectId(u16);
    /// A language, by its position among the pack's languages.
    Language(u8);
    /// A type: one of the constants, or [`TypeId::declared`].
    TypeId(u16);
    /// How one view points at a card. It says nothing of the face, and lasts while the view can
    /// follow the card: until that is shuffled, or goes into a hidden hand. Zero is never a handle.
    Handle(u32);
}

impl TypeId {
    /// No value. No words.
    pub const NOTHING: Self = Self(0);
    /// A 32-bit signed number. One word.
    pub const INT: Self = Self(1);
    /// 0 or 1. One word.
    pub const BOOL: Self = Self(2);
    /// A seat. One word.
    pub const SEAT: Self = Self(3);
    /// A set of seats, a bit for each. One word.
    pub const SEATS: Self = Self(4);
    /// A card. One word.
    pub const CARD: Self = Self(5);
    /// A set of cards. Two words for every 64 cards that the pack has room for.
    pub const CARDS: Self = Self(6);
    /// A face. One word.
    pub const FACE: Self = Self(7);
    /// A place, numbered in the order of the zones. One word.
    pub const PLACE: Self = Self(8);
    /// A rule card or function. One word.
    pub const RULE: Self = Self(9);

    pub(crate) const FIRST_DECLARED: u16 = 32;

    /// The type at `index` in [`Definition::types`](crate::pack::Definition::types).
    pub const fn declared(index: u16) -> Self {
        Self(index.saturating_add(Self::FIRST_DECLARED))
    }
}

/// Where cards lie: a shared zone, or one seat's part of a zone that each seat has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Place {
    /// The zone.
    pub zone: ZoneId,
    /// Whose it is; `None` for a shared zone.
    pub seat: Option<Seat>,
}

impl ZoneId {
    /// The place of a shared zone.
    pub const fn shared(self) -> Place {
        Place {
            zone: self,
            seat: None,
        }
    }

    /// One seat's place in a zone that each seat has.
    pub const fn of(self, seat: Seat) -> Place {
        Place {
            zone: self,
            seat: Some(seat),
        }
    }
}

impl From<ZoneId> for Place {
    fn from(zone: ZoneId) -> Self {
        zone.shared()
    }
}
