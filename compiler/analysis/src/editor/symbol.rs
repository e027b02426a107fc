//! A thing that has a name.

use std::ops::Range;

use fuda_syntax::source::Span;

/// What a [`Symbol`] is, in the manual's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum SymbolKind {
    Game,
    Module,
    RuleSet,
    Option,
    Constant,
    Enum,
    Member,
    Record,
    Field,
    Entry,
    Zone,
    Attribute,
    Card,
    Style,
    Rule,
    Function,
    Step,
    Hook,
    Query,
    Message,
    Bot,
    Test,
    Parameter,
    Variable,
    TypeParameter,
}

/// A declaration, or a variable.
#[derive(Clone, Debug)]
pub struct Symbol {
    /// A card's is without its quotes.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// Where its name is declared. It is empty for a name that is not written, such as `it`.
    pub span: Span,
    /// From its name to its last part.
    pub extent: Span,
    /// Its heading on one line, as in `fn owed(seat: Seat) -> Int`.
    pub signature: String,
    /// The bytes of `signature` that are each parameter or field, if it can be called.
    pub parameters: Vec<Range<usize>>,
    /// The comment above or beside it, without its `#`s; or a message's text.
    pub doc: String,
    /// The `span` of the symbol that holds it.
    pub parent: Option<Span>,
    /// Where it needs no prefix, or `None` if its name alone never reaches it from a game.
    pub(super) namespace: Option<String>,
}
