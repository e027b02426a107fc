//! The concrete syntax tree, which keeps every byte of a file, however broken.
//!
//! The parser builds the [`ast`](crate::ast), and notes as it goes which tokens each construct
//! covers. The tree is made from those notes, for the tools that care how a file is written. Its
//! nodes tell only the shape of the code: a keyword, which is a [`Kind::Word`] outside any
//! [`Kind::Name`], tells the rest. A node starts and ends with a token of code, so a comment belongs
//! to the smallest node that has code on both sides of it.

use std::cmp::Reverse;
use std::ops::Range;

use rowan::GreenNodeBuilder;

use crate::lexer::{self, Token, TokenKind};

pub type Node = rowan::SyntaxNode<Fuda>;
pub type Leaf = rowan::SyntaxToken<Fuda>;
pub type Element = rowan::SyntaxElement<Fuda>;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        /// What a node or a leaf is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind { $($(#[$doc])* $kind),* }

        const KINDS: &[Kind] = &[$(Kind::$kind),*];
    };
}

kinds! {
    Whitespace,
    Comment,
    Word,
    Number,
    Quoted,
    Playing,
    Sign,
    /// Characters that make no token.
    Invalid,

    File,
    /// A declaration, or one of the things between braces.
    Line,
    Statement,
    /// Braces around lines.
    Block,
    /// The braces of an `enum`.
    Members,
    /// The braces of a `record`.
    Fields,
    /// The braces of a `match`.
    Cases,
    /// Round brackets around arguments or parameters.
    Arguments,
    List,
    /// One of the things in [`Kind::Arguments`] or a [`Kind::List`].
    Argument,
    /// Brackets around one expression: a group, or an index.
    Enclosed,
    /// A name, a path such as `a.b`, or the tag of a language.
    Name,
    /// Text in quotes, and any more that is joined to it.
    Text,
    /// What follows the key in a `text` block.
    Wording,
    /// A type, or type parameters.
    Type,
    Binary,
    /// An expression that starts with `-`, `not`, `let`, `return` or the like.
    Prefix,
    /// A value with members, calls, indexes and `!` after it.
    Postfix,
    If,
    Match,
    Ask,
    /// Tokens that were skipped after an error.
    Error,
}

/// The rule language, as [`rowan`] knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fuda {}

impl rowan::Language for Fuda {
    type Kind = Kind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> Kind {
        KINDS[usize::from(raw.0)]
    }

    fn kind_to_raw(kind: Kind) -> rowan::SyntaxKind {
        kind.into()
    }
}

impl From<Kind> for rowan::SyntaxKind {
    fn from(kind: Kind) -> Self {
        Self(kind as u16)
    }
}

/// The parser's note of a node. Inner nodes are noted first.
pub(crate) struct Extent {
    pub kind: Kind,
    pub tokens: Range<usize>,
}

pub(crate) fn build(text: &str, tokens: &[Token], mut extents: Vec<Extent>) -> Node {
    extents.reverse();
    extents.sort_by_key(|extent| (extent.tokens.start, Reverse(extent.tokens.end)));
    let mut extents = extents.into_iter().peekable();
    let mut builder = GreenNodeBuilder::new();
    let (mut ends, mut written) = (Vec::new(), 0);
    builder.start_node(Kind::File.into());
    for (index, token) in tokens.iter().enumerate() {
        while ends.pop_if(|end| *end <= index).is_some() {
            builder.finish_node();
        }
        let (start, end) = (token.span.start as usize, token.span.end as usize);
        add_trivia(&mut builder, &text[written..start]);
        while let Some(extent) = extents.next_if(|extent| extent.tokens.start == index) {
            builder.start_node(extent.kind.into());
            ends.push(extent.tokens.end);
        }
        if end > start {
            builder.token(kind_of(token).into(), &text[start..end]);
        }
        written = end;
    }
    add_trivia(&mut builder, &text[written..]);
    builder.finish_node();
    Node::new_root(builder.finish())
}

fn kind_of(token: &Token) -> Kind {
    match token.kind {
        TokenKind::Word(_) => Kind::Word,
        TokenKind::Number(_) => Kind::Number,
        TokenKind::Text(_) => Kind::Quoted,
        TokenKind::Playing(_) => Kind::Playing,
        TokenKind::Sign(_) => Kind::Sign,
        TokenKind::Invalid | TokenKind::End => Kind::Invalid,
    }
}

/// Adds what lies between tokens. Anything else here is what the lexer gave up on.
fn add_trivia(builder: &mut GreenNodeBuilder, mut text: &str) {
    while let Some(first) = text.chars().next() {
        let (kind, end) = match lexer::plain(first) {
            '#' => (Kind::Comment, text.find(['\n', '\r'])),
            c if lexer::is_space(c) => (Kind::Whitespace, text.find(|c| !lexer::is_space(c))),
            _ => (Kind::Invalid, None),
        };
        let (trivia, rest) = text.split_at(end.unwrap_or(text.len()));
        builder.token(kind.into(), trivia);
        text = rest;
    }
}
