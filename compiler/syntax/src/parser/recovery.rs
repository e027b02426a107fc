//! Lines, braces and brackets: the places where the parser finds its way again after an error.

use super::{DEPTH, Parser};
use crate::diagnostic::Problem;
use crate::lexer::TokenKind;
use crate::tree::Kind;

impl Parser<'_> {
    /// Reports an error after which the parser can read on.
    pub(super) fn report(&mut self, problem: Problem) {
        if !std::mem::replace(&mut self.is_faulty, true) {
            self.problems.push(problem);
        }
    }

    /// Reports an error at the next token, which the parser cannot get past.
    pub(super) fn fail(&mut self, problem: Problem) {
        self.is_faulty |= self.token().kind == TokenKind::Invalid;
        self.report(problem);
        self.is_lost = true;
    }

    fn resume_at(&mut self, token: usize) {
        let first = std::mem::replace(&mut self.at, token);
        self.mark(Kind::Error, first);
        self.is_lost = false;
    }

    /// The tokens from `first` on, without what brackets among them hold or their closing ones.
    fn outer_tokens(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&at| {
            let last = at.max(self.tokens[at].partner.unwrap_or(0) as usize);
            (last + 1 < self.tokens.len()).then_some(last + 1)
        })
    }

    fn is_closer(&self, token: usize) -> bool {
        self.tokens[token]
            .partner
            .is_some_and(|other| (other as usize) < token)
    }

    /// The bracket that closes the one that was just read.
    fn closer(&self) -> usize {
        self.tokens[self.at - 1]
            .partner
            .map_or(self.at, |at| at as usize)
    }

    pub(super) fn never_closed(&self, closer: usize) -> Problem {
        let open = &self.tokens[self.tokens[closer].partner.unwrap_or(0) as usize];
        Problem::error(
            open.span,
            format!("this `{}` is never closed", open.spelling()),
        )
    }

    /// Reads up to the bracket that closes the one that was just read.
    pub(super) fn closed<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let closer = self.closer();
        let result = self.nested(|parser| {
            parser.in_brackets = true;
            let result = read(parser);
            if parser.at != closer {
                parser.fail(parser.expected(&format!("`{}`", parser.tokens[closer].spelling())));
            }
            result
        });
        if self.at == closer && self.tokens[closer].is_supplied() {
            self.report(self.never_closed(closer));
        }
        if self.at == closer || self.at < closer && !self.tokens[closer].is_supplied() {
            self.resume_at(closer);
            self.advance();
        }
        result
    }

    /// Things with commas between them, after an opening bracket. Also says whether they are all
    /// there, with no error.
    pub(super) fn bracketed<T>(
        &mut self,
        kind: Kind,
        mut read: impl FnMut(&mut Self) -> T,
    ) -> (Vec<T>, bool) {
        let (open, closer, mut items) = (self.at - 1, self.closer(), Vec::new());
        let mut is_whole = !self.tokens[closer].is_supplied();
        self.closed(|parser| {
            while parser.at < closer && !parser.is_lost {
                items.push(parser.node(Kind::Argument, &mut read));
                if !parser.eat(",") && (parser.at != closer || parser.is_lost) {
                    is_whole = false;
                    parser.skip_argument(closer);
                }
            }
        });
        self.mark(kind, open);
        (items, is_whole)
    }

    fn skip_argument(&mut self, closer: usize) {
        self.fail(self.expected(&format!("`,` or `{}`", self.tokens[closer].spelling())));
        let comma = self
            .outer_tokens(self.at)
            .take_while(|&at| at < closer)
            .find(|&at| self.tokens[at].spelling() == ",");
        if let Some(comma) = comma {
            self.resume_at(comma);
            self.advance();
        }
    }

    /// `{ … }`, calling `read` for each line. Says whether there are braces at all.
    pub(super) fn braces(&mut self, kind: Kind, mut read: impl FnMut(&mut Self)) -> bool {
        self.nested(|parser| {
            if !parser.find_brace() {
                return false;
            }
            let open = parser.at;
            parser.advance();
            let closer = parser.closer();
            parser.in_brackets = false;
            while parser.at < closer && !parser.at_end() {
                parser.line(&mut read);
            }
            // Text with no closing quote takes the rest of its line, braces and all.
            let is_swallowed = parser.tokens[closer - 1].kind == TokenKind::Invalid;
            if parser.tokens[closer].is_supplied() && !is_swallowed && !parser.at_end() {
                parser.problems.push(parser.never_closed(closer));
            }
            parser.resume_at(closer);
            parser.advance();
            parser.mark(kind, open);
            true
        })
    }

    /// Goes to a `{`: the next token, or after an error a later one of this line.
    fn find_brace(&mut self) -> bool {
        if !self.is("{") {
            self.fail(self.expected("`{`"));
            self.resume_at_brace();
        }
        self.is("{")
    }

    /// Whether braces that may be left out come next.
    pub(super) fn has_braces(&mut self) -> bool {
        if self.is_lost {
            self.resume_at_brace();
        }
        self.is("{")
    }

    fn resume_at_brace(&mut self) {
        let stop = self.outer_tokens(self.at).find(|&at| {
            let token = &self.tokens[at];
            token.starts_line || matches!(token.spelling(), "{" | ";") || self.is_closer(at)
        });
        if let Some(brace) = stop.filter(|&at| self.tokens[at].spelling() == "{")
            && self.depth <= DEPTH
        {
            self.resume_at(brace);
        }
    }

    /// `{ … }`, with one thing on each line.
    pub(super) fn lines<T>(&mut self, kind: Kind, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        self.braces(kind, |parser| items.push(read(parser)));
        items
    }

    /// Reads a declaration, or one of the things between braces.
    pub(super) fn line(&mut self, read: impl FnOnce(&mut Self)) {
        if self.eat(";") {
            return;
        }
        let outer = (self.line_start, self.is_faulty);
        (self.line_start, self.is_faulty) = (self.at, false);
        read(self);
        if !self.at_line_end() && !self.is(",") {
            self.fail(self.expected("the end of the line"));
        }
        if self.is_lost {
            self.resume_at(self.next_line());
        }
        self.mark(Kind::Line, self.line_start);
        self.eat_on_line(",");
        (self.line_start, self.is_faulty) = outer;
    }

    /// Where the line after a broken one starts. Lines that are indented further are part of it.
    fn next_line(&self) -> usize {
        let first = &self.tokens[self.line_start];
        // After a `}` too many, the rest of its block follows.
        let indent = if first.starts_line || first.spelling() == "}" {
            first.indent
        } else {
            u32::MAX
        };
        let mut later = self.outer_tokens(self.line_start).skip(1);
        let next = later.find(|&at| {
            let token = &self.tokens[at];
            let is_rest = token.indent > indent
                || token.joins_line_above()
                || matches!(token.spelling(), ")" | "]" | "}");
            let ends = token.spelling() == ";" || self.is_closer(at);
            at >= self.at && (ends || token.starts_line && !is_rest)
        });
        next.unwrap_or(self.tokens.len() - 1)
    }
}
