//! Primitives: what the engine does at native speed beyond its instructions.
//!
//! The standard library declares each by name (`native fn`), so the compiler needs to know none.

/// How many registers a primitive's arguments or results take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Card sets, whose width depends on the pack.
    pub sets: u8,
    /// Other words.
    pub words: u8,
}

impl Shape {
    /// The number of registers, in a pack whose sets take `set_words` each.
    pub const fn registers(self, set_words: usize) -> usize {
        self.sets as usize * set_words + self.words as usize
    }
}

macro_rules! natives {
    ($($variant:ident $name:literal, pure: $pure:literal,
        ($sets:literal, $words:literal) -> ($out_sets:literal, $out_words:literal), $doc:literal;)*) => {
        /// A primitive. Its number is its position here, so new ones go at the end.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Native { $(#[doc = $doc] $variant,)* }

        impl Native {
            /// Every primitive, in the order of their numbers.
            pub const ALL: &[Native] = &[$(Native::$variant),*];

            /// The name under which the rule language declares it.
            pub const fn name(self) -> &'static str {
                match self { $(Native::$variant => $name,)* }
            }

            /// Whether a pure function may call it.
            #[inline]
            pub const fn is_pure(self) -> bool {
                match self { $(Native::$variant => $pure,)* }
            }

            /// The size of its arguments.
            pub const fn arguments(self) -> Shape {
                const TABLE: &[Shape] = &[$(Shape { sets: $sets, words: $words }),*];
                TABLE[self as usize]
            }

            /// The size of its results.
            pub const fn results(self) -> Shape {
                const TABLE: &[Shape] = &[$(Shape { sets: $out_sets, words: $out_words }),*];
                TABLE[self as usize]
            }
        }
    };
}

impl Native {
    /// Whether only a `bot` block may call it.
    pub const fn is_for_bots(self) -> bool {
        Self::Question as u8 <= self as u8 && self as u8 <= Self::AnswerOrder as u8
    }
}

// Shapes are (card sets, other words).
natives! {
    AllCards "all_cards", pure: true, (0, 0) -> (1, 0), "`() -> Cards`: every card in the game.";
    VisibleTo "visible_to", pure: true, (0, 1) -> (1, 0), "`(Seat) -> Cards`: the cards whose faces a seat can see now.";
    KnownTo "known_to", pure: true, (0, 1) -> (1, 0), "`(Seat) -> Cards`: the cards that a seat has seen since they were last shuffled.";
    SwapFaces "swap_faces", pure: false, (0, 2) -> (0, 0), "`(Card, Card)`: exchanges two faces with no event, for a `redeal` block.";
    PokerValue "poker_value", pure: true, (1, 0) -> (0, 1), "`(Cards) -> Int`: the value of the best poker hand among playing cards.";
    Question "bot_question", pure: false, (0, 0) -> (0, 1), "In a bot: the message that its ask says, or none.";
    Arguments "bot_arguments", pure: false, (0, 0) -> (0, 32), "In a bot: the arguments of the offer in view, or else of the question.";
    OfferedCards "offered_cards", pure: false, (0, 0) -> (1, 0), "`() -> Cards`, in a bot: the cards to pick from or to order.";
    OfferedRange "offered_range", pure: false, (0, 0) -> (0, 2), "`() -> Range<Int>`, in a bot: the counts or numbers that its ask, or the offer in view, allows.";
    NextOffer "bot_next_offer", pure: false, (0, 1) -> (0, 1), "In a bot: brings the next offer into view, or the first if given true, and gives its message or none.";
    RateOffer "bot_rate_offer", pure: false, (0, 2) -> (0, 0), "In a bot: gives the offer in view a rating and a number.";
    AnswerBest "bot_answer_best", pure: false, (0, 0) -> (0, 0), "Ends a bot with the offer that it rated highest, if it rated any.";
    AnswerNumber "bot_answer_number", pure: false, (0, 1) -> (0, 0), "Ends a bot with the nearest legal number, if it is asked for one.";
    AnswerCards "bot_answer_cards", pure: false, (1, 0) -> (0, 0), "Ends a bot with these cards, if they are a legal answer.";
    OrderNext "bot_order_next", pure: false, (0, 1) -> (0, 0), "In a bot: adds a card to its order.";
    AnswerOrder "bot_answer_order", pure: false, (0, 0) -> (0, 0), "Ends a bot with its order and then the other cards, if it is asked for an order.";
    NextMeld "next_meld", pure: true, (2, 21) -> (2, 21), "`(MeldWalk) -> MeldWalk`: a walk through the groups and runs of a set, one meld further on.";
    ChainRead "chain_read", pure: true, (0, 2) -> (0, 1), "`(row, field) -> Int`: a word of a row of the chain.";
    ChainTargets "chain_targets", pure: true, (0, 1) -> (1, 0), "`(row) -> Cards`: the targets that a row still has.";
    EffectNumbers "effect_numbers", pure: true, (0, 1) -> (0, 2), "`(Face) -> Range<Int>`: the numbers of a face's effects.";
    EffectRead "effect_read", pure: true, (0, 2) -> (0, 1), "`(effect, n) -> Int`: an effect's timing, speed and causes, then the game's own words.";
    EffectWorks "works_for", pure: true, (0, 2) -> (0, 1), "`(effect, Card) -> Bool`: whether an effect works where and how a card lies.";
    Occasion "occasion", pure: true, (0, 2) -> (0, 1), "`(effect, Card) -> row?`: the happening of the window that an activated effect may answer.";
    Usable "usable_at", pure: true, (1, 1) -> (1, 0), "`(Cards, speed) -> Cards`: those with an activated effect that fast which works now.";
    ChainWrite "chain_write", pure: false, (0, 3) -> (0, 0), "`(row, field, word)`: changes a word of a row.";
    ChainAim "chain_aim", pure: false, (1, 1) -> (0, 0), "`(Cards, row)`: adds to a row's targets.";
    ChainAdd "chain_add", pure: false, (0, 5) -> (0, 1), "`(list, effect?, Card?, Seat, row?) -> row`: adds a link or a lasting effect.";
    ChainRemove "chain_remove", pure: false, (0, 2) -> (0, 0), "`(row, count)`: takes rows out of their list.";
    Note "chain_note", pure: false, (0, 4) -> (0, 0), "`(cause, Card?, Seat?, amount)`: writes a happening into the open moment.";
    NextMoment "next_moment", pure: false, (0, 0) -> (0, 0), "`()`: closes the open moment.";
    GatherTriggers "gather_triggers", pure: false, (0, 0) -> (0, 0), "`()`: closes the open moment, and judges which triggers have missed the timing.";
    DropTriggers "drop_triggers", pure: false, (0, 0) -> (0, 0), "`()`: drops the triggers that still wait.";
    StartResolving "start_resolving", pure: false, (0, 0) -> (0, 1), "`() -> Bool`: starts to resolve the last link; false if a loop has ended the game.";
    EndLasting "chain_end", pure: false, (0, 1) -> (0, 0), "`(time)`: ends the lasting effects that last until then.";
    Checkpoint "reach_checkpoint", pure: false, (0, 0) -> (0, 0), "`()`: what a `checkpoint rule` does first. It tells the host.";
    Tuck "tuck", pure: false, (0, 3) -> (0, 0), "`(Card, depth, Seats)`: slides a card within its place, where only those seats see.";
    Draw "draw_some", pure: false, (1, 4) -> (1, 4), "`(Drawing) -> Drawing`: draws at least one of the cards that are left to draw, or finds that the deck has none.";
}
