//! Splits a file into tokens.

use crate::diagnostic::{MOST_DIAGNOSTICS, Problem};
use crate::source::Span;

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word(String),
    Number(i32),
    Text(String),
    /// A playing card such as `♠3`, by its number.
    Playing(u8),
    Sign(&'static str),
    /// Characters that make no token, which has been reported.
    Invalid,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
    /// How many spaces or tabs its line starts with.
    pub indent: u32,
    /// For a bracket, the index of the other one of its pair.
    pub partner: Option<u32>,
}

impl Token {
    /// Its word or sign; empty if it is neither.
    pub fn spelling(&self) -> &str {
        match &self.kind {
            TokenKind::Word(word) => word,
            TokenKind::Sign(sign) => sign,
            _ => "",
        }
    }

    /// Whether it is a closing bracket that the source lacks.
    pub fn is_supplied(&self) -> bool {
        self.partner.is_some() && self.span.start == self.span.end
    }

    /// Whether a line that starts with it is, as a rule, the rest of the line above.
    pub fn joins_line_above(&self) -> bool {
        matches!(
            self.spelling(),
            "else" | "." | "?." | "??" | "and" | "or" | "{"
        )
    }
}

/// Longer signs come before those that they start with. `>>` is two tokens, as it may close types.
const SIGNS: &[&str] = &[
    "..<", "..=", "..", "=>", "->", "==", "!=", "<=", ">=", "<<", "+=", "-=", "*=", "/=", "%=",
    "|=", "&=", "^=", "??", "?.", "&&", "||", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".",
    "=", "<", ">", "+", "-", "*", "/", "%", "|", "&", "^", "?", "!", "@",
];

/// What a character typed through a Japanese input method stands for.
pub fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        '、' => ',',
        '−' => '-',
        _ => c,
    }
}

/// A name is a part of the keys of all that is declared under it, so a long one is copied often.
pub fn check_length(name: &str, span: Span) -> Result<(), Problem> {
    const MOST: usize = 200;
    match name.chars().nth(MOST) {
        Some(_) => Err(Problem::error(
            span,
            format!("a name may have {MOST} characters at most"),
        )),
        None => Ok(()),
    }
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(
            c,
            '_' | '\u{300}'..='\u{36f}' | '\u{3099}' | '\u{309a}' | '・'
        )
}

struct Lexer<'s> {
    text: &'s str,
    file: u32,
    at: usize,
}

pub fn tokens(text: &str, file: u32, room: &mut usize, problems: &mut Vec<Problem>) -> Vec<Token> {
    let mut lexer = Lexer { text, file, at: 0 };
    let mut tokens = Vec::new();
    let (mut starts_line, mut indent) = (true, 0);
    while let Some(c) = lexer.peek().filter(|_| problems.len() < MOST_DIAGNOSTICS) {
        let start = lexer.at;
        if c == '#' {
            lexer.skip_line();
        } else if matches!(c, '\n' | '\r') {
            (starts_line, indent) = (true, 0);
            lexer.next();
        } else if is_space(c) {
            indent += u32::from(starts_line);
            lexer.next();
        } else if *room == 0 {
            let message = format!(
                "a game's source may have {} words and signs at most",
                super::TOKENS
            );
            problems.push(Problem::error(lexer.since(start), message));
            tokens.clear();
            break;
        } else {
            *room -= 1;
            let kind = lexer.token(c).unwrap_or_else(|problem| {
                problems.push(problem);
                TokenKind::Invalid
            });
            tokens.push(Token {
                kind,
                span: lexer.since(start),
                starts_line,
                indent,
                partner: None,
            });
            starts_line = false;
        }
    }
    let end = tokens.last().map_or(0, |token| token.span.end);
    tokens.push(Token {
        kind: TokenKind::End,
        span: Span {
            file,
            start: end,
            end,
        },
        starts_line: true,
        indent: 0,
        partner: None,
    });
    tokens
}

impl Lexer<'_> {
    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next().map(plain)
    }

    fn next(&mut self) -> Option<char> {
        let c = self.text[self.at..].chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn since(&self, start: usize) -> Span {
        Span {
            file: self.file,
            start: start as u32,
            end: self.at as u32,
        }
    }

    fn skip_line(&mut self) {
        self.at += self.text[self.at..]
            .find(['\n', '\r'])
            .unwrap_or(self.text.len() - self.at);
    }

    fn word(&mut self) -> String {
        let mut word = String::new();
        while let Some(c) = self.peek().filter(|&c| in_word(c)) {
            word.push(c);
            self.next();
        }
        word
    }

    fn looks_at(&self, sign: &str) -> bool {
        self.text[self.at..]
            .chars()
            .map(plain)
            .take(sign.len())
            .eq(sign.chars())
    }

    fn token(&mut self, c: char) -> Result<TokenKind, Problem> {
        let start = self.at;
        if c.is_ascii_digit() {
            return self.number();
        }
        if in_word(c) {
            let word = self.word();
            return check_length(&word, self.since(start)).map(|()| TokenKind::Word(word));
        }
        if c == '"' {
            return self.text();
        }
        if let Some(suit) = ["♠♤", "♥♡", "♦♢", "♣♧"]
            .iter()
            .position(|signs| signs.contains(c))
        {
            return self.playing_card(suit as u8);
        }
        if self.looks_at("//") || self.looks_at("/*") {
            self.skip_line();
            return Err(Problem::error(
                self.since(start),
                "a comment starts with `#`",
            ));
        }
        if let Some(sign) = SIGNS
            .iter()
            .find(|sign| sign.starts_with(c) && self.looks_at(sign))
        {
            for _ in 0..sign.len() {
                self.next();
            }
            return Ok(TokenKind::Sign(sign));
        }
        self.next();
        let problem = Problem::error(
            self.since(start),
            format!("`{}` has no meaning here", c.escape_debug()),
        );
        if "'“”‘’「".contains(c) {
            self.skip_line();
            return Err(problem.help("put text between plain double quotes: \"like this\""));
        }
        Err(problem)
    }

    fn number(&mut self) -> Result<TokenKind, Problem> {
        let start = self.at;
        let digits = self.word().replace('_', "");
        if self.looks_at(".")
            && self.text[self.at..]
                .chars()
                .nth(1)
                .is_some_and(|c| plain(c).is_ascii_digit())
        {
            self.next();
            self.word();
            return Err(Problem::error(self.since(start), "numbers are whole")
                .help("count in a smaller unit"));
        }
        let (digits, radix) = match digits.split_at_checked(2) {
            Some(("0x", rest)) => (rest, 16),
            Some(("0b", rest)) => (rest, 2),
            _ => (digits.as_str(), 10),
        };
        i32::from_str_radix(digits, radix)
            .map(TokenKind::Number)
            .map_err(|error| match error.kind() {
                std::num::IntErrorKind::PosOverflow => {
                    Problem::error(self.since(start), "this number is too big")
                        .help("the highest is 2147483647")
                }
                _ => Problem::error(self.since(start), "this is not a number")
                    .help("a name cannot start with a digit"),
            })
    }

    fn playing_card(&mut self, suit: u8) -> Result<TokenKind, Problem> {
        let start = self.at;
        self.next();
        if matches!(self.peek(), Some('\u{fe0e}' | '\u{fe0f}')) {
            self.next();
        }
        let rank = match self.word().to_ascii_uppercase().as_str() {
            "A" => 1,
            "T" => 10,
            "J" => 11,
            "Q" => 12,
            "K" => 13,
            digits => digits.parse().unwrap_or(0),
        };
        match rank {
            1..=13 => Ok(TokenKind::Playing((rank - 1) * 4 + suit)),
            _ => Err(Problem::error(self.since(start), "there is no such playing card")
                .help("a suit sign is followed by A, 2 to 10, J, Q or K; a suit alone is written `spades`")),
        }
    }

    fn text(&mut self) -> Result<TokenKind, Problem> {
        let start = self.at;
        let quote = self.next();
        let mut text = String::new();
        let mut problem = None;
        while !matches!(self.peek(), None | Some('\n' | '\r')) {
            let here = self.at;
            match self.next() {
                c if c == quote || c == Some('"') => {
                    return problem.map_or(Ok(TokenKind::Text(text)), Err);
                }
                Some('\\') => match self.next() {
                    Some('n') => text.push('\n'),
                    Some(c @ ('"' | '\\')) => text.push(c),
                    _ => {
                        problem = Some(Problem::error(
                            self.since(here),
                            "only `n`, `\"` or `\\` may follow a `\\`",
                        ))
                    }
                },
                Some('\t') => text.push(' '),
                Some(c) if c.is_control() => {
                    problem = Some(Problem::error(
                        self.since(here),
                        "text may not hold a control character",
                    ));
                }
                c => text.extend(c),
            }
        }
        Err(
            Problem::error(self.since(start), "this text has no closing `\"`")
                .help("to go on to another line, close it and join the next with `+`"),
        )
    }
}
