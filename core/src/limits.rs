//! The limits of the engine. A pack chooses its own capacities within them.
//!
//! A later release may raise all but [`SEATS`], so name them rather than their values.

/// Seats in one game. A set of them is a `u16`.
pub const SEATS: usize = 16;
/// Cards in one game at one time.
pub const CARDS: usize = 512;
/// Places in one pack: a shared zone is one, a zone per seat is one for each possible seat.
pub const PLACES: usize = 250;
/// Options in one pack, those of its modules included.
pub const OPTIONS: usize = 128;
/// Modules in one pack.
pub const MODULES: usize = 128;
/// Languages in one pack.
pub const LANGUAGES: usize = 16;
/// Phrases of the engine that one pack words in its own way.
pub const PHRASES: usize = 1024;
/// Words in one function's frame.
#[doc(hidden)]
pub const FRAME_WORDS: usize = 256;
/// Words of stack that a pure query may use, its calls included.
#[doc(hidden)]
pub const QUERY_WORDS: usize = 1024;
/// Words of arguments that one message may have.
#[doc(hidden)]
pub const MESSAGE_WORDS: usize = 32;
/// Words of arguments that the message of a refusal may have.
#[doc(hidden)]
pub const REFUSAL_WORDS: usize = 24;
/// Words in the value of a computed entry.
#[doc(hidden)]
pub const COMPUTED_WORDS: usize = 40;
/// Cards that one answer may name.
pub const ANSWER_CARDS: usize = 128;
/// How deep types may nest.
pub const TYPE_DEPTH: usize = 8;
/// Steps that a game may take without asking anyone, unless its pack says otherwise.
#[doc(hidden)]
pub const DEFAULT_STEPS: u32 = 10_000_000;
/// The highest step limit that a pack may set.
pub const STEPS: u32 = 200_000_000;
/// Mandatory links in a row that count as an endless loop, even if the game never repeats itself.
#[doc(hidden)]
pub const FORCED_LINKS: u32 = 16_384;
/// Bytes in one pack.
pub const PACK_BYTES: usize = 16 << 20;
/// Bytes in one game's state, not counting its history or what it keeps to hide things from seats.
pub const STATE_BYTES: usize = 1 << 20;
