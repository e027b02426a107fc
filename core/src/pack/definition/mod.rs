//! A game as plain borrowed data, ready to be written as a pack.
//!
//! Things are numbered by their positions in these lists: the first zone is `ZoneId(0)`.

mod cards;
mod chain;
mod dictionary;
mod modules;
mod program;

use crate::util::setters::setters;
use crate::{RuleId, TypeId, limits};
pub use cards::{Family, KindDef, Layout, ZoneDef};
pub use chain::{ChainDef, EffectDef, Timing, Watch};
pub use dictionary::{EntryDef, OptionDef, Scope, TypeDef, Visibility};
pub use modules::{HandlerDef, ModuleDef, RuleSetDef};
pub use program::{AskDef, AskKind, FunctionDef, HolderDef, MessageDef};

/// A stable key, and what people are shown for it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Name<'a> {
    /// What hosts, records and saves call it.
    pub key: &'a str,
    /// Its text in each of the pack's languages. Missing or empty ones fall back on the first.
    pub text: &'a [&'a str],
    /// A longer description in each language.
    pub help: &'a [&'a str],
}

impl<'a> Name<'a> {
    /// A key with no text.
    pub const fn new(key: &'a str) -> Self {
        Self {
            key,
            text: &[],
            help: &[],
        }
    }
}

/// A whole game. [`Definition::write`] makes a pack of it.
///
/// Records, checkpoints and hashes go by keys, so no two things of a kind may share one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Definition<'a> {
    /// The game's key, title and help.
    pub name: Name<'a>,
    /// Language tags such as `en`. The first is the fallback.
    pub languages: &'a [&'a str],
    /// The fewest seats.
    pub min_seats: u8,
    /// The most seats.
    pub max_seats: u8,
    /// The seats of a setup that does not say.
    pub default_seats: u8,
    /// How many cards can exist at once.
    pub cards: u16,
    /// Words for running and pushed rule cards. Each takes one more than its arguments, or one more
    /// than its registers if it runs as bytecode.
    pub stack_words: u16,
    /// Words of stack that the deepest pure query needs, counted in the same way.
    pub query_words: u16,
    /// How many events one call of a host's rule card may cause.
    pub host_events: u16,
    /// How many steps (jumps taken, calls and actions) may pass without anyone being asked.
    pub step_limit: u32,
    /// Types beyond the built-in ones. Each may refer only to earlier ones.
    pub types: &'a [TypeDef<'a>],
    /// The options. Their values are the first global words.
    pub options: &'a [OptionDef<'a>],
    /// The dictionary. Stored entries take consecutive words of their scope, in this order.
    pub entries: &'a [EntryDef<'a>],
    /// The zones. Places are numbered in this order, `max_seats` of them for a zone per seat.
    pub zones: &'a [ZoneDef<'a>],
    /// The kinds of card. Faces are numbered in this order.
    pub kinds: &'a [KindDef<'a>],
    /// What every face has: a name and a one-word type.
    pub attributes: &'a [(Name<'a>, TypeId)],
    /// A row of attribute values for each face.
    pub attribute_values: &'a [i32],
    /// The messages.
    pub messages: &'a [MessageDef<'a>],
    /// Rule cards and functions.
    pub functions: &'a [FunctionDef<'a>],
    /// What the `Ask` and `Open` instructions refer to.
    #[doc(hidden)]
    pub asks: &'a [AskDef],
    /// Words that `LoadTable` reads.
    #[doc(hidden)]
    pub constants: &'a [i32],
    /// Names of source files, and the notes of `Fail`.
    #[doc(hidden)]
    pub notes: &'a [&'a str],
    /// Its own words for the engine's [phrases](crate::phrases), by their keys, with the arguments
    /// by number.
    pub phrases: &'a [Name<'a>],
    /// The modules.
    pub modules: &'a [ModuleDef<'a>],
    /// The rule sets.
    pub rule_sets: &'a [RuleSetDef<'a>],
    /// The rule set of a setup that does not say.
    pub default_rule_set: Option<u16>,
    /// What is attached to hooks, sorted by hook.
    #[doc(hidden)]
    pub handlers: &'a [HandlerDef],
    /// The rule card that a new game has on its stack.
    pub first_rule: RuleId,
    /// A function of a seat that finishes a redeal for it. It may not ask.
    pub redeal: Option<RuleId>,
    /// A pure function of (card, place, cause or none) that gives the place where a moving card
    /// really goes.
    pub intercept: Option<RuleId>,
    /// The type of a move's cause, one word wide.
    pub cause: TypeId,
    /// The chain, if the game has one.
    pub chain: Option<ChainDef<'a>>,
}

impl<'a> Definition<'a> {
    /// A game in English for one seat with room for 64 cards, and nothing in it yet.
    pub const fn new(key: &'a str) -> Self {
        Self {
            name: Name::new(key),
            languages: &["en"],
            min_seats: 1,
            max_seats: 1,
            default_seats: 1,
            cards: 64,
            stack_words: 64,
            query_words: 64,
            host_events: 64,
            step_limit: limits::DEFAULT_STEPS,
            types: &[],
            options: &[],
            entries: &[],
            zones: &[],
            kinds: &[],
            attributes: &[],
            attribute_values: &[],
            messages: &[],
            functions: &[],
            asks: &[],
            constants: &[],
            notes: &[],
            phrases: &[],
            modules: &[],
            rule_sets: &[],
            default_rule_set: None,
            handlers: &[],
            first_rule: RuleId(0),
            redeal: None,
            intercept: None,
            cause: TypeId::INT,
            chain: None,
        }
    }

    /// Sets the range of seats; the fewest is the default.
    #[must_use]
    pub const fn seats(mut self, min: u8, max: u8) -> Self {
        (self.min_seats, self.max_seats, self.default_seats) = (min, max, min);
        self
    }

    setters! {
        /// Sets the language tags.
        languages(tags: &'a [&'a str]) => languages = tags;
        /// Sets how many cards can exist at once.
        cards(capacity: u16) => cards = capacity;
        /// Sets the size of the stack.
        stack_words(words: u16) => stack_words = words;
        /// Sets how many events one call of a host's rule card may cause.
        host_events(capacity: u16) => host_events = capacity;
        /// Sets the declared types.
        types(types: &'a [TypeDef<'a>]) => types = types;
        /// Sets the options.
        options(options: &'a [OptionDef<'a>]) => options = options;
        /// Sets the dictionary's entries.
        entries(entries: &'a [EntryDef<'a>]) => entries = entries;
        /// Sets the zones.
        zones(zones: &'a [ZoneDef<'a>]) => zones = zones;
        /// Sets the kinds of card.
        kinds(kinds: &'a [KindDef<'a>]) => kinds = kinds;
        /// Sets the type of a move's cause.
        cause(ty: TypeId) => cause = ty;
        /// Gives the game a chain.
        chain(chain: ChainDef<'a>) => chain = Some(chain);
        /// Sets the messages.
        messages(messages: &'a [MessageDef<'a>]) => messages = messages;
        /// Sets its own words for the engine's phrases.
        phrases(phrases: &'a [Name<'a>]) => phrases = phrases;
        /// Sets the rule cards and functions. The game starts with the first.
        functions(functions: &'a [FunctionDef<'a>]) => functions = functions;
    }
}
