//! Where each part of a game lies in its block. This is part of the save format.

use crate::Rules;

/// The words at the start of the block.
pub mod header {
    pub const PHASE: usize = 0;
    /// The next instruction, or the one that is waiting; negative between rule cards.
    pub const PC: usize = 1;
    /// Where the running function's registers start in the stack.
    pub const BASE: usize = 2;
    /// Words of pushed rule cards, at the far end of the stack.
    pub const PENDING: usize = 3;
    /// How far the running card's frames have reached; pushes must stay clear of that.
    pub const REACH: usize = 4;
    /// Steps since anyone was asked.
    pub const STEPS: usize = 5;
    pub const LAST_HANDLE: usize = 6;
    /// Counts the times that a seat has learnt something, so that an undo can tell.
    pub const REVEALS: usize = 7;
    /// The set of seats that have yet to answer.
    pub const WAITING: usize = 8;
    /// The set of seats that were asked.
    pub const ASKED: usize = 9;
    /// The set of winners, or the kind of fault.
    pub const RESULT: usize = 10;
    /// The resume tag of a host's rule card, or the instruction that faulted.
    pub const TAG: usize = 11;
    pub const EVENTS: usize = 12;
    pub const EVENTS_READ: usize = 13;
    /// Whether any card may be showing, so that most moves need not end a showing.
    pub const ANY_SHOWN: usize = 14;
    /// See [`flag`](super::flag).
    pub const FLAGS: usize = 15;
    /// Two words: how many words the generator has given.
    pub const DRAWN: usize = 16;
    /// Eight words: the generator's key.
    pub const KEY: usize = 18;
    pub const WORDS: usize = 26;
}

/// Bits of the `FLAGS` word.
pub mod flag {
    /// The cards are not all in one pool.
    pub const SEVERAL_POOLS: i32 = 1;
    /// A bot that imagines this game wants an event for each random number, so as to change it.
    pub const LOADED_DICE: i32 = 2;
    /// Two cards may have one face.
    pub const TWINS: i32 = 4;
    /// Some watcher has had more or less in mind than `known_to` gives.
    pub const TRACKS_APART: i32 = 8;
    /// No lots are drawn: the game is of a record from before there were any.
    pub const FIXED_ORDER: i32 = 16;
    /// Each card whose slot has the number of a face has that face.
    pub const SLOTS_ARE_FACES: i32 = 32;
    /// Ten bits: one more than the slot of a card that a bot wants the lots to fall on, or 0.
    pub const FAVOURED: i32 = 0x3FF << 6;
    /// The first of a bit for each seat: which faces there are may itself be a secret from it.
    pub const SECRET_FACES: i32 = 1 << 16;
}

/// What the `PHASE` word holds.
pub mod phase {
    pub const RUNNING: i32 = 0;
    pub const ASKING: i32 = 1;
    /// All answers are in, and the instruction that asked has not yet taken them.
    pub const ANSWERED: i32 = 2;
    pub const OVER: i32 = 3;
    pub const FAULTED: i32 = 4;
}

/// Words that an ask's record takes in its slot.
pub const ASK_RECORD_WORDS: usize = 3;

/// Sizes, then the first word of each part in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // It is public only for native code to pass on.
pub struct Layout {
    pub seats: usize,
    pub capacity: usize,
    pub set_words: usize,
    pub slot_words: usize,
    /// From one seat's slot to the next; 0 if they share one.
    pub slot_stride: usize,
    pub event_words: usize,
    pub event_room: usize,
    pub stacked_count: usize,
    /// From one card's aliases to the next; 0 if all watchers always have the same handles.
    pub alias_words: usize,
    /// For each card: its face, place and home.
    pub cards: usize,
    pub handles: usize,
    /// 16 bits each: the cards, place by place, each from the bottom up.
    pub order: usize,
    /// 16 bits each: where each place starts in the order, and where the last one ends.
    pub bounds: usize,
    pub live: usize,
    pub face_up: usize,
    pub seen_by_all: usize,
    /// A set for each place.
    pub masks: usize,
    /// A set for each seat: what it has seen and could follow since.
    pub seen: usize,
    /// A set for each seat: what is being shown to it.
    pub shown: usize,
    pub scores: usize,
    /// One ask, or one for each seat if the game can ask several at once.
    pub slots: usize,
    pub events: usize,
    /// 16 bits each: 0 for a module that is off, else its rank from 1.
    pub modules: usize,
    /// 16 bits each: where each hook starts among the handlers, and where the last one ends.
    pub hooks: usize,
    /// 16 bits each: the cases of the handlers that are on.
    pub handlers: usize,
    /// A place and a face for each stacked card.
    pub stacked: usize,
    /// The chain, and where its lists start and end within it.
    pub chain: usize,
    pub chain_lists: [u16; 5],
    /// 8 bits each: each card's pool. The parts from here to the dictionary came with version 2.
    pub pools: usize,
    /// One more than the highest face that a card was made with. A new card above it has no twin.
    pub next_face: usize,
    /// A set for each seat, then one for the spectator: what only it remembers, not `known_to`.
    pub held: usize,
    /// A set for each seat: what only `known_to` gives.
    pub traced: usize,
    pub aliases: usize,
    /// For each event and watcher, what it called the card before and calls it after.
    pub event_handles: usize,
    /// A word for each of the dictionary's, unless no entry could mark a card.
    pub veils: usize,
    /// The dictionary, which runs up to the stack, so that an address cannot reach elsewhere.
    pub globals: usize,
    pub seat_entries: usize,
    pub card_entries: usize,
    pub stack: usize,
    pub total: usize,
}

impl Layout {
    /// Whether two watchers may call a card differently.
    #[inline]
    pub fn has_aliases(&self) -> bool {
        cfg!(feature = "hands") && self.alias_words != 0
    }

    /// The parts that keep track of what each watcher can follow.
    pub fn tracking(&self) -> core::ops::Range<usize> {
        self.pools..self.globals
    }

    pub(crate) fn new(rules: &Rules<'_>, seats: usize, stacked_count: usize) -> Self {
        let (tables, sizes) = (&rules.tables, &rules.sizes);
        let (capacity, set_words, places) =
            (rules.card_capacity(), sizes.set_words, tables.places.len());
        let slot_words = ASK_RECORD_WORDS + sizes.ask_words;
        let event_words = super::events::CARD_EVENT_WORDS.max(2 + sizes.said_words);
        let event_room = if sizes.has_host_rules {
            tables.header.host_events().max(1).into()
        } else {
            1
        };
        let chain_lists = crate::chain::rows::bounds(rules);
        let if_any = |is_needed: bool, words: usize| if is_needed { words } else { 0 };
        let keepers = if sizes.has_many_keepers { seats } else { 1 };
        let alias_words = if_any(sizes.has_aliases, super::handles::ALIAS_WORDS + keepers);
        let [global, per_seat, per_card] = sizes.entry_words;
        let dictionary = global + seats * per_seat + capacity * per_card;
        let mut end = header::WORDS;
        let mut part = |words: usize| {
            end += words;
            end - words
        };
        Self {
            seats,
            capacity,
            set_words,
            slot_words,
            slot_stride: if sizes.simultaneous { slot_words } else { 0 },
            event_words,
            event_room,
            stacked_count,
            alias_words,
            cards: part(capacity),
            handles: part(capacity),
            order: part(capacity.div_ceil(2)),
            bounds: part(places / 2 + 1),
            live: part(set_words),
            face_up: part(set_words),
            seen_by_all: part(set_words),
            masks: part(places * set_words),
            seen: part(seats * set_words),
            shown: part(seats * set_words),
            scores: part(seats),
            slots: part(slot_words * if sizes.simultaneous { seats } else { 1 }),
            events: part(event_room * event_words),
            modules: part(tables.modules.len().div_ceil(2)),
            hooks: part(if sizes.hooks == 0 {
                0
            } else {
                sizes.hooks / 2 + 1
            }),
            handlers: part(tables.handlers.len().div_ceil(2)),
            stacked: part(stacked_count),
            chain: part(chain_lists[4].into()),
            chain_lists,
            pools: part(capacity.div_ceil(4)),
            next_face: part(1),
            held: part((seats + 1) * set_words),
            traced: part(seats * set_words),
            aliases: part(if_any(sizes.has_aliases, 1 + capacity * alias_words)),
            event_handles: part(if_any(sizes.has_aliases, event_room * 2 * (seats + 1))),
            veils: part(if_any(sizes.has_veils, dictionary)),
            globals: part(sizes.entry_words[0]),
            seat_entries: part(seats * sizes.entry_words[1]),
            card_entries: part(capacity * sizes.entry_words[2]),
            stack: part(usize::from(tables.header.stack_words()) + sizes.window),
            total: part(0),
        }
    }
}
