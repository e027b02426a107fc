//! Pairs brackets before parsing, and supplies the closing ones that are missing.
//!
//! Code that is being typed often has a bracket open. Left so, it would swallow the rest of the
//! file. It is taken to end where the indentation comes back to that of its own line.

use crate::lexer::{Token, TokenKind};
use crate::source::Span;

/// Gives each opening bracket a [`Token::partner`].
pub fn pair(tokens: Vec<Token>) -> Vec<Token> {
    // Indentation is only a hint, so it may close no more brackets than are known to be open.
    let (tokens, missing) = Pairing::run(tokens, 0);
    if missing == 0 {
        return tokens;
    }
    let written = tokens.into_iter().filter(|token| !token.is_supplied());
    Pairing::run(written.collect(), missing).0
}

struct Open {
    token: usize,
    closer: &'static str,
    /// That of the line on which its statement starts.
    indent: u32,
}

#[derive(Default)]
struct Pairing {
    tokens: Vec<Token>,
    open: Vec<Open>,
    open_braces: usize,
    supplied: usize,
}

impl Pairing {
    /// Also gives how many brackets it supplied. Indentation decides the first `guesses` of them.
    fn run(tokens: Vec<Token>, guesses: usize) -> (Vec<Token>, usize) {
        let (mut pairing, mut indent) = (Self::default(), 0);
        pairing.tokens.reserve(tokens.len());
        for token in tokens {
            if token.starts_line {
                while pairing.open.last().is_some_and(|open| {
                    token.kind == TokenKind::End
                        || pairing.supplied < guesses && is_outside(&token, open)
                }) {
                    pairing.supply();
                }
                if !token.joins_line_above() && !pairing.tokens.last().is_some_and(needs_more) {
                    indent = token.indent;
                }
                indent = indent.min(token.indent);
            }
            pairing.add(token, indent);
        }
        (pairing.tokens, pairing.supplied)
    }

    fn add(&mut self, token: Token, indent: u32) {
        let closer = match token.spelling() {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            sign @ (")" | "]" | "}") if self.is_awaited(sign) => {
                while self.open.last().is_some_and(|open| open.closer != sign) {
                    self.supply();
                }
                return self.close(token);
            }
            _ => return self.tokens.push(token),
        };
        self.open_braces += usize::from(closer == "}");
        self.open.push(Open {
            token: self.tokens.len(),
            closer,
            indent,
        });
        self.tokens.push(token);
    }

    /// A brace closes all the brackets in it. Another bracket closes one more at most, as in `f(a[1)`.
    fn is_awaited(&self, sign: &str) -> bool {
        let nearest = self.open.iter().rev().take(2);
        let mut in_braces = nearest.take_while(|open| open.closer != "}");
        sign == "}" && self.open_braces > 0 || in_braces.any(|open| open.closer == sign)
    }

    fn close(&mut self, mut token: Token) {
        if let Some(open) = self.open.pop() {
            self.open_braces -= usize::from(open.closer == "}");
            self.tokens[open.token].partner = Some(self.tokens.len() as u32);
            token.partner = Some(open.token as u32);
        }
        self.tokens.push(token);
    }

    fn supply(&mut self) {
        let (Some(open), Some(last)) = (self.open.last(), self.tokens.last()) else {
            return;
        };
        self.supplied += 1;
        self.close(Token {
            kind: TokenKind::Sign(open.closer),
            span: Span {
                start: last.span.end,
                ..last.span
            },
            starts_line: false,
            ..*last
        });
    }
}

/// Whether a token that starts a line is too far left to be in the brackets.
fn is_outside(token: &Token, open: &Open) -> bool {
    token.indent < open.indent || token.indent == open.indent && token.spelling() != open.closer
}

/// Whether a line that ends with this token goes on.
fn needs_more(token: &Token) -> bool {
    match &token.kind {
        TokenKind::Sign(sign) => !"()[]{}!?>;".contains(sign),
        _ => matches!(token.spelling(), "and" | "or"),
    }
}
