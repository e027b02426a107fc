//! From text to a syntax tree. Each file of this module adds methods to the one [`Parser`].
//!
//! No method fails. At a token that it cannot use, the parser reports it and is *lost*: it sees only
//! the end of the file, so that each method returns what it has read, with error nodes for the rest.
//! It finds its way again at the next comma or closing bracket of a list, at the `{` of a block, or
//! at the next line (`recovery.rs`). Only the first error of a line is reported.

mod asks;
mod bots;
mod effects;
mod expressions;
mod functions;
mod items;
mod modules;
mod recovery;
mod statements;
mod tests;
mod texts;
mod types;

use crate::ast::{Item, Name};
use crate::brackets;
use crate::diagnostic::{MOST_DIAGNOSTICS, Problem};
use crate::lexer::{self, Token, TokenKind};
use crate::source::Span;
use crate::tree::{self, Extent, Kind, Node};
pub use items::DECLARATIONS;

/// How deep a syntax tree may be. Each operator of a chain is a level.
const DEPTH: usize = 256;

/// The most words, numbers, texts and signs in a game's source, which bounds the compiler's memory.
pub const TOKENS: usize = 2_000_000;

/// Any other keyword is one only where no name could stand.
pub const RESERVED: &[&str] = &[
    "and", "ask", "break", "continue", "else", "false", "fn", "for", "if", "in", "let", "match",
    "none", "not", "or", "return", "true", "var", "while",
];

/// The declarations of one file, whose tokens are taken from `room`.
pub fn parse(text: &str, file: u32, room: &mut usize, problems: &mut Vec<Problem>) -> Vec<Item> {
    Parser::new(text, file, room, problems).file()
}

/// The concrete tree of one file, and what is wrong with its syntax.
pub fn parse_tree(text: &str) -> (Node, Vec<Problem>) {
    let (mut room, mut problems) = (TOKENS, Vec::new());
    let mut parser = Parser::new(text, 0, &mut room, &mut problems);
    parser.file();
    (tree::build(text, &parser.tokens, parser.extents), problems)
}

struct Parser<'p> {
    tokens: Vec<Token>,
    at: usize,
    /// The first token of the declaration or statement that is being read.
    line_start: usize,
    depth: usize,
    /// Whether line ends are ignored.
    in_brackets: bool,
    /// Whether statements may be arms.
    in_choice: bool,
    is_lost: bool,
    /// Whether an error has been reported for this line.
    is_faulty: bool,
    extents: Vec<Extent>,
    problems: &'p mut Vec<Problem>,
}

impl<'p> Parser<'p> {
    fn new(text: &str, file: u32, room: &mut usize, problems: &'p mut Vec<Problem>) -> Self {
        Self {
            tokens: brackets::pair(lexer::tokens(text, file, room, problems)),
            at: 0,
            line_start: 0,
            depth: 0,
            in_brackets: false,
            in_choice: false,
            is_lost: false,
            is_faulty: false,
            extents: Vec::new(),
            problems,
        }
    }

    fn file(&mut self) -> Vec<Item> {
        let mut items = Vec::new();
        while !self.at_end() {
            self.line(|parser| items.extend(parser.item()));
        }
        items
    }

    /// Notes that the tokens from `first` up to here are a node of the concrete tree.
    fn mark(&mut self, kind: Kind, first: usize) {
        if self.at > first {
            self.extents.push(Extent {
                kind,
                tokens: first..self.at,
            });
        }
    }

    fn node<T>(&mut self, kind: Kind, read: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.at;
        let result = read(self);
        self.mark(kind, first);
        result
    }

    fn ahead(&self, count: usize) -> &Token {
        let end = self.tokens.len() - 1;
        &self.tokens[if self.is_lost {
            end
        } else {
            end.min(self.at + count)
        }]
    }

    fn token(&self) -> &Token {
        self.ahead(0)
    }

    fn span(&self) -> Span {
        if self.is_lost {
            self.gap()
        } else {
            self.token().span
        }
    }

    /// The empty span just after the last token that was read, where what is missing belongs.
    fn gap(&self) -> Span {
        let last = self.previous();
        Span {
            start: last.end,
            ..last
        }
    }

    fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn since(&self, start: Span) -> Span {
        if self.previous().end > start.start {
            start.to(self.previous())
        } else {
            self.gap()
        }
    }

    fn at_end(&self) -> bool {
        self.token().kind == TokenKind::End || self.problems.len() >= MOST_DIAGNOSTICS
    }

    fn advance(&mut self) {
        self.at += usize::from(self.token().kind != TokenKind::End);
    }

    /// The word or sign that is `count` tokens on, or "".
    fn spelling(&self, count: usize) -> &str {
        self.ahead(count).spelling()
    }

    fn is(&self, spelling: &str) -> bool {
        self.spelling(0) == spelling
    }

    fn is_name(&self, count: usize) -> bool {
        matches!(&self.ahead(count).kind, TokenKind::Word(word) if !RESERVED.contains(&word.as_str()))
    }

    fn is_text(&self) -> bool {
        matches!(self.token().kind, TokenKind::Text(_))
    }

    /// Whether the next token belongs to the same line as the last.
    fn continues(&self) -> bool {
        self.in_brackets || !self.token().starts_line
    }

    fn at_line_end(&self) -> bool {
        self.token().starts_line || self.is(";") || self.is("}")
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let found = self.is(spelling);
        if found {
            self.advance();
        }
        found
    }

    fn eat_on_line(&mut self, spelling: &str) -> bool {
        self.continues() && self.eat(spelling)
    }

    /// Reads something with `read` if `spelling` comes next on this line.
    fn after<T>(&mut self, spelling: &str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.eat_on_line(spelling).then(|| read(self))
    }

    fn expected(&self, what: &str) -> Problem {
        let is_next_line = self.token().starts_line && self.at > self.line_start;
        if self.token().is_supplied() || is_next_line && !self.in_brackets {
            return Problem::error(
                self.gap(),
                format!("expected {what}, found the end of the line"),
            );
        }
        let found = match &self.token().kind {
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::Number(_) => "a number".to_owned(),
            TokenKind::Text(_) => "text".to_owned(),
            TokenKind::Playing(_) => "a playing card".to_owned(),
            _ => format!("`{}`", self.spelling(0)),
        };
        let problem = Problem::error(self.span(), format!("expected {what}, found {found}"));
        match self.spelling(0) {
            "&&" => problem.help("write `and`"),
            "||" => problem.help("write `or`"),
            "!" => problem.help("write `not`"),
            "..=" => problem.help("write `..`, which includes its end"),
            "=" if what == "`{`" => problem.help("to compare, write `==`"),
            _ if self.is_at_bare_statement() => problem.help(statements::NEEDS_BRACES),
            _ => problem,
        }
    }

    /// An error for a word that is none of `words`.
    fn expected_one_of(&self, what: &str, words: &[&str]) -> Problem {
        self.expected(what)
            .help(format!("it may be `{}`", words.join("`, `")))
            .suggest(self.spelling(0), words.iter().copied())
    }

    fn expect(&mut self, spelling: &str) {
        if !self.is(spelling) {
            self.fail(self.expected(&format!("`{spelling}`")));
        } else if self.token().is_supplied() {
            self.report(self.never_closed(self.at));
        }
        self.advance();
    }

    /// Reads one of `words`, and gives what it stands for.
    fn one_of<T: Copy>(&mut self, what: &str, words: &[(&str, T)]) -> Option<T> {
        let found = words.iter().find(|(word, _)| self.eat(word));
        if found.is_none() {
            let words: Vec<_> = words.iter().map(|(word, _)| *word).collect();
            self.fail(self.expected_one_of(what, &words));
        }
        found.map(|&(_, meaning)| meaning)
    }

    fn name(&mut self) -> Name {
        self.node(Kind::Name, Self::word)
    }

    /// A name, or a part of one.
    fn word(&mut self) -> Name {
        if !self.is_name(0) {
            let mut problem = self.expected("a name");
            if RESERVED.contains(&self.spelling(0)) && problem.span == self.span() {
                problem = problem.help("this word is reserved; choose another");
            }
            self.fail(problem);
            return self.missing_name();
        }
        let name = Name {
            text: self.spelling(0).to_owned(),
            span: self.span(),
        };
        self.advance();
        name
    }

    fn missing_name(&self) -> Name {
        Name {
            text: String::new(),
            span: self.gap(),
        }
    }

    /// `a` or `a.b`.
    fn path(&mut self) -> Name {
        self.node(Kind::Name, |parser| parser.joined("."))
    }

    fn joined(&mut self, sign: &str) -> Name {
        let mut name = self.word();
        while let Some(part) = self
            .after(sign, Self::word)
            .filter(|part| !part.is_missing())
        {
            name.text.extend([sign, &part.text]);
            name.span = name.span.to(part.span);
        }
        name
    }

    /// Text in quotes, and any more that is joined to it with `+`.
    fn text(&mut self) -> Name {
        let (mut text, first, start) = (String::new(), self.at, self.span());
        loop {
            match &self.token().kind {
                TokenKind::Text(part) => text += part,
                _ => self.fail(self.expected("text in quotes")),
            }
            self.advance();
            if !self.eat("+") {
                self.mark(Kind::Text, first);
                return Name {
                    text,
                    span: self.since(start),
                };
            }
        }
    }

    fn deepen(&mut self) {
        self.depth += 1;
        if self.depth > DEPTH {
            let help = format!(
                "{DEPTH} levels is the most, and a bracket takes 3; \
                split it up with `let` or a function"
            );
            self.fail(Problem::error(self.span(), "this is nested too deeply").help(help));
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.depth, self.in_brackets, self.in_choice);
        self.deepen();
        let result = read(self);
        (self.depth, self.in_brackets, self.in_choice) = outer;
        result
    }

    /// One or more things with commas between them.
    fn commas<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![read(self)];
        while self.eat_on_line(",") {
            items.push(read(self));
        }
        items
    }
}
