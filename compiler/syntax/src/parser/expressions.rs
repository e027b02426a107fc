//! Expressions.

use super::statements::NEEDS_BRACES;
use super::{Parser, TokenKind};
use crate::ast::{Argument, Case, Expr, ExprKind, Operator};
use crate::diagnostic::Problem;
use crate::source::Span;
use crate::tree::Kind;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SUM: u8 = 11;

impl Parser<'_> {
    pub(super) fn made(&self, start: Span, kind: ExprKind) -> Expr {
        Expr {
            kind,
            span: self.since(start),
        }
    }

    /// Stands for an expression that is missing here.
    pub(super) fn missing(&self) -> Expr {
        self.made(self.gap(), ExprKind::Error)
    }

    pub(super) fn expression(&mut self) -> Expr {
        self.binary(0)
    }

    pub(super) fn boxed(&mut self) -> Box<Expr> {
        Box::new(self.expression())
    }

    /// An expression that a `>` ends.
    pub(super) fn sum(&mut self) -> Expr {
        self.binary(SUM)
    }

    /// The operator that comes next, how tightly it binds, and how many tokens it takes.
    fn operator(&self) -> Option<(Operator, u8, usize)> {
        use Operator::*;
        let (operator, power) = match self.spelling(0) {
            "or" => (Or, 1),
            "and" => (And, 2),
            "??" => (OrElse, 5),
            _ if !self.continues() => return None,
            "not" if self.spelling(1) == "in" => return Some((NotIn, COMPARISON, 2)),
            ">" if self.spelling(1) == ">" => return Some((ShiftDown, 10, 2)),
            "==" => (Equal, COMPARISON),
            "!=" => (Unequal, COMPARISON),
            "<" => (Less, COMPARISON),
            "<=" => (AtMost, COMPARISON),
            ">" => (Greater, COMPARISON),
            ">=" => (AtLeast, COMPARISON),
            "in" => (In, COMPARISON),
            ".." => (Through, 6),
            "..<" => (Until, 6),
            "|" => (BitOr, 7),
            "^" => (BitXor, 8),
            "&" => (BitAnd, 9),
            "<<" => (ShiftUp, 10),
            "+" => (Add, SUM),
            "-" => (Subtract, SUM),
            "*" => (Multiply, 12),
            "/" => (Divide, 12),
            "%" => (Remainder, 12),
            _ => return None,
        };
        Some((operator, power, 1))
    }

    fn binary(&mut self, loosest: u8) -> Expr {
        self.nested(|parser| {
            let (first, start) = (parser.at, parser.span());
            let mut left = parser.unary();
            let mut has_compared = false;
            while let Some((operator, power, tokens)) =
                parser.operator().filter(|&(_, power, _)| power >= loosest)
            {
                if power == COMPARISON && std::mem::replace(&mut has_compared, true) {
                    parser.report(
                        Problem::error(parser.span(), "comparisons cannot be chained")
                            .help("join them with `and`, or write `x in 1..5`"),
                    );
                }
                parser.at += tokens;
                parser.deepen();
                let right = parser.binary(if operator == Operator::OrElse {
                    power
                } else {
                    power + 1
                });
                parser.mark(Kind::Binary, first);
                left = parser.made(
                    start,
                    ExprKind::Binary(operator, Box::new(left), Box::new(right)),
                );
            }
            left
        })
    }

    fn unary(&mut self) -> Expr {
        let (first, start) = (self.at, self.span());
        let kind = if self.eat("not") {
            ExprKind::Not(Box::new(self.binary(NOT)))
        } else if self.eat("-") {
            ExprKind::Negate(Box::new(self.nested(Self::unary)))
        } else if self.eat("let") {
            let name = self.name();
            self.expect("=");
            let value = Box::new(self.binary(NOT));
            if name.is_missing() {
                ExprKind::Error
            } else {
                ExprKind::Bind(name, value)
            }
        } else if let Some(test) = self.step_test() {
            self.mark(Kind::Prefix, first);
            return test;
        } else {
            return self.nested(Self::postfix);
        };
        self.mark(Kind::Prefix, first);
        self.made(start, kind)
    }

    pub(super) fn postfix(&mut self) -> Expr {
        let (first, start) = (self.at, self.span());
        let mut value = self.primary();
        let bare = self.at;
        loop {
            let if_some = self.is("?.");
            let kind = if self.eat(".") || self.eat("?.") {
                ExprKind::Member {
                    base: Box::new(value),
                    name: self.name(),
                    if_some,
                }
            } else if self.eat_on_line("(") {
                ExprKind::Call(Box::new(value), self.arguments())
            } else if self.eat_on_line("[") {
                ExprKind::Index(Box::new(value), Box::new(self.enclosed()))
            } else if self.eat_on_line("!") {
                ExprKind::Force(Box::new(value))
            } else {
                if self.at > bare {
                    self.mark(Kind::Postfix, first);
                }
                return value;
            };
            self.deepen();
            value = self.made(start, kind);
        }
    }

    /// One expression, after an opening bracket.
    fn enclosed(&mut self) -> Expr {
        let open = self.at - 1;
        let inner = self.closed(Self::expression);
        self.mark(Kind::Enclosed, open);
        inner
    }

    /// If any is broken they end in an error, as nobody can tell how many were meant.
    fn arguments(&mut self) -> Vec<Argument> {
        let (mut arguments, is_whole) = self.bracketed(Kind::Arguments, Self::argument);
        if !is_whole {
            arguments.push(Argument {
                name: None,
                value: self.missing(),
            });
        }
        arguments
    }

    fn argument(&mut self) -> Argument {
        let mut name = None;
        if self.is_name(0) && self.spelling(1) == ":" {
            name = Some(self.name());
            self.advance();
        }
        if self.is_name(0) && self.spelling(1) == "=>" {
            let item = self.name();
            self.advance();
            let (start, body) = (item.span, self.statement());
            return Argument {
                name,
                value: self.made(start, ExprKind::Lambda(item, Box::new(body))),
            };
        }
        Argument {
            name,
            value: self.expression(),
        }
    }

    fn primary(&mut self) -> Expr {
        let start = self.span();
        let kind = match &self.token().kind {
            TokenKind::Number(number) => ExprKind::Int(*number),
            TokenKind::Text(text) => ExprKind::Quoted(text.clone()),
            TokenKind::Playing(number) => ExprKind::Playing(*number),
            TokenKind::Word(_) if self.is_name(0) => return self.named(),
            _ => match self.spelling(0) {
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                "none" => ExprKind::None,
                "break" => ExprKind::Break,
                "continue" => ExprKind::Continue,
                "{" => return self.block(),
                "(" => return self.group(),
                _ => {
                    let kind = self.compound();
                    return self.made(start, kind);
                }
            },
        };
        self.advance();
        self.made(start, kind)
    }

    /// A name, or `fail` and its text.
    fn named(&mut self) -> Expr {
        let (first, start) = (self.at, self.span());
        let next = self.ahead(1);
        let has_text =
            matches!(next.kind, TokenKind::Text(_)) && (self.in_brackets || !next.starts_line);
        let kind = if has_text && self.eat("fail") {
            let note = self.text().text;
            self.mark(Kind::Prefix, first);
            ExprKind::Fail(note)
        } else {
            ExprKind::Name(self.name().text)
        };
        self.made(start, kind)
    }

    /// `( … )`. The brackets are part of its span, unless they hold only a name.
    fn group(&mut self) -> Expr {
        let start = self.span();
        self.advance();
        let inner = self.enclosed();
        match inner.kind {
            ExprKind::Name(_) => inner,
            kind => self.made(start, kind),
        }
    }

    fn compound(&mut self) -> ExprKind {
        let first = self.at;
        let (node, kind) = if self.eat("[") {
            return self.list();
        } else if self.eat("if") {
            (Kind::If, self.conditional())
        } else if self.eat("match") {
            (Kind::Match, self.cases())
        } else if self.eat("ask") {
            (Kind::Ask, self.ask())
        } else if self.eat("return") {
            let is_bare = self.at_line_end() || matches!(self.spelling(0), "," | ")");
            (
                Kind::Prefix,
                ExprKind::Return((!is_bare).then(|| self.boxed())),
            )
        } else {
            self.fail(self.expected("a value"));
            return ExprKind::Error;
        };
        self.mark(node, first);
        kind
    }

    fn list(&mut self) -> ExprKind {
        let mut count = None;
        let (mut items, is_whole) = self.bracketed(Kind::List, |parser| {
            let item = parser.expression();
            count = count.take().or(parser.after(";", Self::boxed));
            item
        });
        match count {
            Some(count) if items.len() == 1 => ExprKind::Repeat(Box::new(items.remove(0)), count),
            Some(count) => {
                self.report(Problem::error(count.span, "only one value can be repeated"));
                ExprKind::Error
            }
            None => {
                items.extend((!is_whole).then(|| self.missing()));
                ExprKind::List(items)
            }
        }
    }

    /// What follows `match`. A broken one gets an `else`, since any case may have been meant.
    fn cases(&mut self) -> ExprKind {
        let (value, mut is_whole) = (self.boxed(), true);
        let mut cases = self.lines(Kind::Cases, |parser| {
            let case = parser.case();
            is_whole &= !parser.is_faulty;
            case
        });
        if (!is_whole || self.is_lost) && cases.iter().all(|case| !case.patterns.is_empty()) {
            cases.push(Case {
                patterns: Vec::new(),
                guard: None,
                body: self.missing(),
            });
        }
        ExprKind::Match(value, cases)
    }

    fn conditional(&mut self) -> ExprKind {
        let condition = self.boxed();
        let is_short = self.eat("then");
        let branch = |parser: &mut Self| {
            if is_short {
                parser.expression()
            } else {
                parser.block()
            }
        };
        let then = Box::new(branch(self));
        let sign = self.span();
        if is_short && self.assignment().is_some() {
            self.fail(
                Problem::error(sign, "`then` takes a value, not an assignment").help(NEEDS_BRACES),
            );
        }
        if self.spelling(1) == "=>" || !self.eat("else") {
            return ExprKind::If(condition, then, None);
        }
        let otherwise = if self.is("if") {
            self.nested(Self::primary)
        } else {
            branch(self)
        };
        ExprKind::If(condition, then, Some(Box::new(otherwise)))
    }

    fn case(&mut self) -> Case {
        let patterns = if self.eat("else") || self.eat("_") {
            Vec::new()
        } else {
            self.commas(Self::expression)
        };
        let guard = self.after("if", Self::expression);
        self.expect("=>");
        Case {
            patterns,
            guard,
            body: self.statement(),
        }
    }
}
