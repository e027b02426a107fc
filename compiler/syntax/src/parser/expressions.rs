//! Expressions.

use super::statements::NEEDS_BRACES;
use super::{Parsed, Parser, TokenKind};
use crate::ast::{Argument, Case, Expr, ExprKind, Operator};
use crate::diagnostic::Problem;
use crate::source::Span;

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

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.binary(0)
    }

    pub(super) fn boxed(&mut self) -> Parsed<Box<Expr>> {
        self.expression().map(Box::new)
    }

    /// An expression that a `>` ends.
    pub(super) fn sum(&mut self) -> Parsed<Expr> {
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

    fn binary(&mut self, loosest: u8) -> Parsed<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let mut left = parser.unary()?;
            let mut has_compared = false;
            while let Some((operator, power, tokens)) =
                parser.operator().filter(|&(_, power, _)| power >= loosest)
            {
                if power == COMPARISON && std::mem::replace(&mut has_compared, true) {
                    return Err(
                        Problem::error(parser.span(), "comparisons cannot be chained")
                            .help("join them with `and`, or write `x in 1..5`"),
                    );
                }
                parser.deepen()?;
                parser.at += tokens;
                let right = parser.binary(if operator == Operator::OrElse {
                    power
                } else {
                    power + 1
                })?;
                left = parser.made(
                    start,
                    ExprKind::Binary(operator, Box::new(left), Box::new(right)),
                );
            }
            Ok(left)
        })
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = if self.eat("not") {
            ExprKind::Not(Box::new(self.binary(NOT)?))
        } else if self.eat("-") {
            ExprKind::Negate(Box::new(self.nested(Self::unary)?))
        } else if self.eat("let") {
            let name = self.name()?;
            self.expect("=")?;
            ExprKind::Bind(name, Box::new(self.binary(NOT)?))
        } else if let Some(test) = self.step_test()? {
            return Ok(test);
        } else {
            return self.nested(Self::postfix);
        };
        Ok(self.made(start, kind))
    }

    pub(super) fn postfix(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut value = self.primary()?;
        loop {
            let if_some = self.is("?.");
            let kind = if self.eat(".") || self.eat("?.") {
                ExprKind::Member {
                    base: Box::new(value),
                    name: self.name()?,
                    if_some,
                }
            } else if self.eat_on_line("(") {
                ExprKind::Call(Box::new(value), self.bracketed(")", Self::argument)?)
            } else if self.eat_on_line("[") {
                ExprKind::Index(Box::new(value), Box::new(self.enclosed("]")?))
            } else if self.eat_on_line("!") {
                ExprKind::Force(Box::new(value))
            } else {
                return Ok(value);
            };
            self.deepen()?;
            value = self.made(start, kind);
        }
    }

    fn enclosed(&mut self, close: &str) -> Parsed<Expr> {
        let open = self.previous();
        let inner = self.nested(|parser| {
            parser.in_brackets = true;
            parser.expression()
        })?;
        self.expect(close)
            .map_err(|problem| problem.note(open, "this is still open"))?;
        Ok(inner)
    }

    fn argument(&mut self) -> Parsed<Argument> {
        let mut name = None;
        if self.is_name(0) && self.spelling(1) == ":" {
            name = Some(self.name()?);
            self.advance();
        }
        if self.is_name(0) && self.spelling(1) == "=>" {
            let item = self.name()?;
            self.advance();
            let (start, body) = (item.span, self.statement()?);
            return Ok(Argument {
                name,
                value: self.made(start, ExprKind::Lambda(item, Box::new(body))),
            });
        }
        Ok(Argument {
            name,
            value: self.expression()?,
        })
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match &self.token().kind {
            TokenKind::Number(number) => ExprKind::Int(*number),
            TokenKind::Text(text) => ExprKind::Quoted(text.clone()),
            TokenKind::Playing(number) => ExprKind::Playing(*number),
            TokenKind::Word(word) if self.is_name(0) => ExprKind::Name(word.clone()),
            _ => match self.spelling(0) {
                "true" => ExprKind::Bool(true),
                "false" => ExprKind::Bool(false),
                "none" => ExprKind::None,
                "break" => ExprKind::Break,
                "continue" => ExprKind::Continue,
                "{" => return self.block(),
                _ => return self.compound().map(|kind| self.made(start, kind)),
            },
        };
        self.advance();
        match kind {
            ExprKind::Name(name) if name == "fail" && self.is_text() && self.continues() => {
                let note = self.text()?.text;
                Ok(self.made(start, ExprKind::Fail(note)))
            }
            kind => Ok(self.made(start, kind)),
        }
    }

    fn compound(&mut self) -> Parsed<ExprKind> {
        if self.eat("(") {
            self.enclosed(")").map(|inner| inner.kind)
        } else if self.eat("[") {
            self.list()
        } else if self.eat("if") {
            self.conditional()
        } else if self.eat("match") {
            Ok(ExprKind::Match(self.boxed()?, self.lines(Self::case)?))
        } else if self.eat("ask") {
            self.ask().map(|ask| ExprKind::Ask(Box::new(ask)))
        } else if self.eat("return") {
            let is_bare = self.at_line_end() || matches!(self.spelling(0), "," | ")");
            Ok(ExprKind::Return(if is_bare {
                None
            } else {
                Some(self.boxed()?)
            }))
        } else {
            Err(self.expected("a value"))
        }
    }

    fn list(&mut self) -> Parsed<ExprKind> {
        let mut count = None;
        let mut items = self.bracketed("]", |parser| {
            let item = parser.expression()?;
            count = count.take().or(parser.after(";", Self::boxed)?);
            Ok(item)
        })?;
        match count {
            Some(count) if items.len() == 1 => {
                Ok(ExprKind::Repeat(Box::new(items.remove(0)), count))
            }
            Some(count) => Err(Problem::error(count.span, "only one value can be repeated")),
            None => Ok(ExprKind::List(items)),
        }
    }

    fn conditional(&mut self) -> Parsed<ExprKind> {
        let condition = self.boxed()?;
        let is_short = self.eat("then");
        let branch = |parser: &mut Self| {
            if is_short {
                parser.expression()
            } else {
                parser.block()
            }
        };
        let then = Box::new(branch(self)?);
        let sign = self.span();
        if is_short && self.assignment().is_some() {
            return Err(
                Problem::error(sign, "`then` takes a value, not an assignment").help(NEEDS_BRACES),
            );
        }
        if self.spelling(1) == "=>" || !self.eat("else") {
            return Ok(ExprKind::If(condition, then, None));
        }
        let otherwise = if self.is("if") {
            self.nested(Self::primary)?
        } else {
            branch(self)?
        };
        Ok(ExprKind::If(condition, then, Some(Box::new(otherwise))))
    }

    fn case(&mut self) -> Parsed<Case> {
        let patterns = if self.eat("else") || self.eat("_") {
            Vec::new()
        } else {
            self.commas(Self::expression)?
        };
        let guard = self.after("if", Self::expression)?;
        self.expect("=>")?;
        Ok(Case {
            patterns,
            guard,
            body: self.statement()?,
        })
    }
}
