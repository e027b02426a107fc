//! What code can do without calling a function: the language's operations, and the library's
//! `native` functions. All that analysis knows of each is in these two tables.

/// What may happen when an operation runs, besides that it gives its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conduct {
    /// Nothing: its value follows from its operands.
    Computes,
    /// The same, but it may fault.
    Checks,
    /// It reads the table: the cards, the zones or the chain.
    Looks,
    /// It reads the table, and may fault.
    Reads,
    /// It is not pure, but leaves the table as it is.
    Acts,
    /// It changes the table.
    Changes,
}

impl Conduct {
    pub fn is_pure(self) -> bool {
        !matches!(self, Self::Acts | Self::Changes)
    }
}

macro_rules! table {
    ($(#[$doc:meta])* $table:ident { $($conduct:ident $name:ident $text:literal;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table { $(#[doc = $text] $name,)* }

        impl $table {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn conduct(self) -> Conduct {
                match self { $(Self::$name => Conduct::$conduct,)* }
            }
        }
    };
}

macro_rules! builtins {
    ($($conduct:ident $name:ident $doc:literal;)*) => {
        table! {
            /// An operation of the language. The library gives some of them functions' names, as in
            /// `native fn top(zone: Zone) -> Card? = Top`.
            Builtin { $($conduct $name $doc;)* }
        }

        impl Builtin {
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name),)* }
            }
        }
    };
}

macro_rules! natives {
    ($($conduct:ident $name:ident $text:literal;)*) => {
        table! {
            /// A function whose body the engine supplies, such as `native fn all_cards() -> Cards`.
            Native { $($conduct $name $text;)* }
        }

        impl Native {
            /// Its name in the library, without a leading `_`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }
        }
    };
}

builtins! {
    Checks   Add "`a + b`; also the zone of a seat, among `Zones` that are not a constant.";
    Checks   Sub "`a - b`";
    Checks   Mul "`a * b`";
    Checks   Div "`a / b`";
    Checks   Mod "`a % b`";
    Checks   Negate "`-a`";
    Computes Min "`min(a, b)`";
    Computes Max "`max(a, b)`";
    Computes And "`a & b`, of numbers or of sets that are not of cards.";
    Computes Or "`a | b`, of the same.";
    Computes Xor "`a ^ b`, of the same.";
    Computes ShiftUp "`a << b`";
    Checks   ShiftDown "`a >> b`";
    Computes CountBits "`count_bits(a)`";
    Checks   InRange "`a`, which overflows if it is the one number that no `Int` is.";
    Checks   CheckIndex "A fault unless `a` is in `0..<b`.";

    Computes Not "`not a`";
    Computes Equal "`a == b`, of a type whose equal values are made of equal parts.";
    Computes Unequal "`a != b`, of numbers.";
    Computes Less "`a < b`";
    Computes AtMost "`a <= b`";
    Computes HasValue "`a != none`";

    Computes WithMember "`set + member`, of a set that is not of cards.";
    Computes Difference "`set - others`, of the same.";
    Computes IsMember "`member in set`, of the same.";
    Reads    NextMember "`seat.next_in(set)`, with the set first.";

    Reads    Insert "`cards + card`";
    Reads    Remove "`cards - card`";
    Reads    Contains "`card in cards`, with the cards first.";
    Looks    Union "`cards + others`";
    Looks    Intersect "`cards & others`";
    Looks    Without "`cards - others`";
    Looks    Count "`cards.count`";
    Looks    Any "`cards.any`";

    Computes Seats "`seats`";
    Computes NextSeat "`seat.next`";
    Computes SeatPlace "`zones[seat]`, with the seat first, and then a constant.";
    Reads    PlaceSeat "`zone.seat`";
    Looks    CardsIn "`zone.cards`";
    Looks    Top "`zone.top`";
    Looks    NextDrawn "The card that `zone.draw` would take.";
    Reads    CardAt "`zone.at(position)`";
    Reads    Position "`card.position`";
    Reads    PlaceOf "`card.zone`";
    Looks    PlaceOrNone "`card.zone`, or none for a card that does not exist.";
    Reads    HomeOf "`card.home`";
    Reads    FaceOf "`card.face`";
    Reads    IsFaceUp "`card.face_up`";
    Reads    Attribute "A card's attribute. The attribute is a constant.";
    Reads    FaceAttribute "The same, of a face.";
    Reads    ModuleOn "`module.is_on`. The module is a constant.";

    Changes  AddCard "`zone.add(face)`";
    Changes  AddCards "Makes cards in a zone: from this face on, so many.";
    Changes  Destroy "`card.destroy()`";
    Changes  MoveCard "`card.move_to(…)`";
    Changes  MoveCards "`cards.move_to(…)`";
    Changes  Turn "`card.turn_up()` or `card.turn_down()`";
    Changes  Show "`card.show(seats)`";
    Changes  SetFace "`card.set_face(face)`";
    Changes  Shuffle "`zone.shuffle()`";
    Acts     Random "`random(below)`";
    Acts     Score "`set_score(seat, score)`";
    Acts     Finish "`finish(winners)`";
    Changes  SealedAnswer "What a seat answered to `ask each`.";
    Reads    Run "`run`. Each operand pushes a card, which then runs. The pushes make it impure.";
}

natives! {
    Reads   AllCards "all_cards";
    Reads   VisibleTo "visible_to";
    Reads   KnownTo "known_to";
    Changes SwapFaces "swap_faces";
    Changes Tuck "tuck";
    Changes Draw "draw_some";
    Reads   PokerValue "poker_value";
    Reads   NextMeld "next_meld";
    Changes Checkpoint "reach_checkpoint";

    Changes Question "bot_question";
    Changes Arguments "bot_arguments";
    Changes OfferedCards "offered_cards";
    Changes OfferedRange "offered_range";
    Changes NextOffer "bot_next_offer";
    Changes RateOffer "bot_rate_offer";
    Changes AnswerBest "bot_answer_best";
    Changes AnswerNumber "bot_answer_number";
    Changes AnswerCards "bot_answer_cards";
    Changes OrderNext "bot_order_next";
    Changes AnswerOrder "bot_answer_order";

    Reads   ChainRead "chain_read";
    Reads   ChainTargets "chain_targets";
    Reads   EffectNumbers "effect_numbers";
    Reads   EffectRead "effect_read";
    Reads   EffectWorks "works_for";
    Reads   Occasion "occasion";
    Reads   Usable "usable_at";
    Changes ChainWrite "chain_write";
    Changes ChainAim "chain_aim";
    Changes ChainAdd "chain_add";
    Changes ChainRemove "chain_remove";
    Changes Note "chain_note";
    Changes NextMoment "next_moment";
    Changes GatherTriggers "gather_triggers";
    Changes DropTriggers "drop_triggers";
    Changes StartResolving "start_resolving";
    Changes EndLasting "chain_end";
}
