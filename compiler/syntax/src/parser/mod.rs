//! From text to a syntax tree. Each file of this module adds methods to the one [`Parser`].

mod asks;
mod bots;
mod effects;
mod expressions;
mod functions;
mod items;
mod modules;
mod statements;
mod tests;
mod texts;
mod types;

use crate::ast::{Item, Name};
use crate::diagnostic::{MOST_DIAGNOSTICS, Problem};
use crate::lexer::{self, Token, TokenKind};
use crate::source::Span;

/// How deep a syntax tree may be. Each operator of a chain is a level.
const DEPTH: usize = 256;

/// The most words, numbers, texts and signs in a game's source, which bounds the compiler's memory.
pub const TOKENS: usize = 2_000_000;

/// Any other keyword is one only where no name could stand.
pub const RESERVED: &[&str] = &[
    "and", "ask", "break", "continue", "else", "false", "fn", "for", "if", "in", "let", "match",
    "none", "not", "or", "return", "true", "var", "while",
];

type Parsed<T> = Result<T, Problem>;

/// The declarations of one file, whose tokens are taken from `room`.
pub fn parse(text: &str, file: u32, room: &mut usize, problems: &mut Vec<Problem>) -> Vec<Item> {
    let before = problems.len();
    let tokens = lexer::tokens(text, file, room, problems);
    if problems.len() > before {
        return Vec::new();
    }
    let mut parser = Parser {
        tokens,
        at: 0,
        depth: 0,
        in_brackets: false,
        in_choice: false,
        problems,
    };
    let mut items = Vec::new();
    while !parser.at_end() {
        parser.line(|parser| parser.item().map(|item| items.push(item)));
    }
    items
}

struct Parser<'p> {
    tokens: Vec<Token>,
    at: usize,
    depth: usize,
    /// Whether line ends are ignored.
    in_brackets: bool,
    /// Whether statements may be arms.
    in_choice: bool,
    problems: &'p mut Vec<Problem>,
}

impl Parser<'_> {
    fn ahead(&self, count: usize) -> &Token {
        &self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    fn token(&self) -> &Token {
        self.ahead(0)
    }

    fn span(&self) -> Span {
        self.token().span
    }

    fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    fn since(&self, start: Span) -> Span {
        start.to(self.previous())
    }

    fn at_end(&self) -> bool {
        self.token().kind == TokenKind::End || self.problems.len() >= MOST_DIAGNOSTICS
    }

    fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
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
    fn after<T>(
        &mut self,
        spelling: &str,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        if self.eat_on_line(spelling) {
            read(self).map(Some)
        } else {
            Ok(None)
        }
    }

    fn expected(&self, what: &str) -> Problem {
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

    fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{spelling}`")))
        }
    }

    /// Reads one of `words`, and gives what it stands for.
    fn one_of<T: Copy>(&mut self, what: &str, words: &[(&str, T)]) -> Parsed<T> {
        match words.iter().find(|(word, _)| self.is(word)) {
            Some(&(_, meaning)) => {
                self.advance();
                Ok(meaning)
            }
            None => Err(self.expected_one_of(
                what,
                &words.iter().map(|(word, _)| *word).collect::<Vec<_>>(),
            )),
        }
    }

    fn name(&mut self) -> Parsed<Name> {
        if !self.is_name(0) {
            let problem = self.expected("a name");
            let is_reserved = RESERVED.contains(&self.spelling(0));
            return Err(if is_reserved {
                problem.help("this word is reserved; choose another")
            } else {
                problem
            });
        }
        let name = Name {
            text: self.spelling(0).to_owned(),
            span: self.span(),
        };
        self.advance();
        Ok(name)
    }

    /// `a` or `a.b`.
    fn path(&mut self) -> Parsed<Name> {
        let mut name = self.name()?;
        while self.eat_on_line(".") {
            name.text.extend([".", &self.name()?.text]);
        }
        Ok(Name {
            span: self.since(name.span),
            ..name
        })
    }

    /// Text in quotes, and any more that is joined to it with `+`.
    fn text(&mut self) -> Parsed<Name> {
        let (mut text, start) = (String::new(), self.span());
        loop {
            let TokenKind::Text(part) = &self.token().kind else {
                return Err(self.expected("text in quotes"));
            };
            text += part;
            self.advance();
            if !self.eat("+") {
                return Ok(Name {
                    text,
                    span: self.since(start),
                });
            }
        }
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > DEPTH {
            return Err(
                Problem::error(self.span(), "this is nested too deeply").help(format!(
                    "{DEPTH} levels is the most, and a bracket takes 3; \
                    split it up with `let` or a function"
                )),
            );
        }
        Ok(())
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = (self.depth, self.in_brackets, self.in_choice);
        let result = self.deepen().and_then(|()| read(self));
        (self.depth, self.in_brackets, self.in_choice) = outer;
        result
    }

    /// One or more things with commas between them.
    fn commas<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat_on_line(",") {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Things with commas between them, after an opening bracket and up to `close`.
    fn bracketed<T>(
        &mut self,
        close: &str,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let open = self.previous();
        self.nested(|parser| {
            parser.in_brackets = true;
            let mut items = Vec::new();
            while !parser.eat(close) {
                items.push(read(parser)?);
                if !parser.eat(",") && !parser.is(close) {
                    let problem = parser.expected(&format!("`,` or `{close}`"));
                    return Err(if parser.token().starts_line {
                        problem.note(open, "this is still open")
                    } else {
                        problem
                    });
                }
            }
            Ok(items)
        })
    }

    /// `{ … }`, calling `read` for each line.
    fn braces(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let open = self.span();
        self.expect("{")?;
        self.nested(|parser| {
            parser.in_brackets = false;
            while !parser.eat("}") {
                if parser.problems.len() >= MOST_DIAGNOSTICS {
                    break;
                }
                if parser.at_end() {
                    return Err(Problem::error(open, "this `{` is never closed"));
                }
                parser.line(&mut read);
            }
            Ok(())
        })
    }

    /// Reads one line. After an error it skips to the next, so that one run finds several.
    fn line(&mut self, read: impl FnOnce(&mut Self) -> Parsed<()>) {
        let start = self.at;
        if self.eat(";") {
            return;
        }
        let result = read(self).and_then(|()| {
            if self.at_line_end() || self.eat(",") {
                Ok(())
            } else {
                Err(self.expected("the end of the line"))
            }
        });
        let Err(problem) = result else { return };
        self.problems.push(problem);
        let failed_at = std::mem::replace(&mut self.at, start);
        let (mut braces, mut brackets) = (0_usize, 0_usize);
        while !self.at_end() {
            let is_past = self.at > start && self.at >= failed_at && braces == 0;
            let may_start = self.token().starts_line
                && !matches!(self.spelling(0), "else" | "." | "and" | "or" | "{");
            if is_past && (self.is("}") || may_start && (brackets == 0 || self.at == failed_at)) {
                break;
            }
            match self.spelling(0) {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                "(" | "[" => brackets += 1,
                ")" | "]" => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            self.advance();
        }
    }

    /// `{ … }`, with one thing on each line.
    fn lines<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        self.braces(|parser| read(parser).map(|item| items.push(item)))?;
        Ok(items)
    }
}
