//! The `game` declaration, and options.

use super::{Checked, Checker, Meaning};
use crate::diagnostic::Problem;
use crate::ir::{Kind, Make};
use crate::program::GameOption;
use crate::source::Span;
use crate::syntax::ast::{self, Item};
use crate::types::Type;
use fuda_core::limits;

impl<'a> Checker<'a> {
    pub(super) fn settings(&mut self, items: &'a [Item]) -> Checked<()> {
        let mut games = items.iter().filter_map(|item| {
            if let Item::Game(game) = item {
                Some(game)
            } else {
                None
            }
        });
        let Some(game) = games.next() else {
            return self.fail(
                Problem::error(Span::default(), "no game is declared")
                    .help("start with `game my_game { seats 2..4 }`"),
            );
        };
        if let Some(second) = games.next() {
            return Err(self.declared_twice("game", second.name.span, game.name.span));
        }
        (self.program.name, self.program.span) = (game.name.text.clone(), game.name.span);
        let (mut min, mut max, mut default) = (1, 1, 1);
        if let Some((range, usual)) = &game.seats {
            (min, max) = self.constant_range(range)?;
            if min < 1 || max > limits::SEATS as i32 {
                return self.error(
                    range.span,
                    format!("a game has from 1 to {} seats", limits::SEATS),
                );
            }
            default = usual.as_ref().map_or(Ok(min), |usual| {
                self.number(usual, min..=max, "the default")
            })?;
        }
        (
            self.program.min_seats,
            self.program.max_seats,
            self.program.default_seats,
        ) = (min as u8, max as u8, default as u8);
        let mut setting = |syntax: &'a Option<ast::Expr>, most: usize, what| {
            syntax
                .as_ref()
                .map(|syntax| self.number(syntax, 1..=most as i32, what))
                .transpose()
        };
        let cards = setting(&game.cards, limits::CARDS, "the number of cards")?;
        let stack = setting(&game.stack, u16::MAX.into(), "the stack")?;
        let steps = setting(&game.steps, limits::STEPS as usize, "the number of steps")?;
        self.program.cards = cards.unwrap_or(64) as u16;
        self.program.stack = stack.map(|words| words as u16);
        self.program.steps = steps.map(|steps| steps as u32);
        if let Some(syntax) = &game.cause {
            let cause = self.ty(syntax)?;
            if !matches!(cause, Type::Enum(_) | Type::Int | Type::Set(_)) {
                return self.error(
                    syntax.span,
                    "a cause is an enum, a set of an enum's members or an `Int`",
                );
            }
            self.program.cause = Some(cause);
        }
        Ok(())
    }

    pub(super) fn option(&mut self, option: &'a ast::GameOption, key: String) -> Checked<Meaning> {
        let span = option.name.span;
        let (ty, range) = match &option.values {
            Some(values) => match self.named_type(values)? {
                Some(ty) => (ty, None),
                None => (Type::Int, Some(self.constant_range(values)?)),
            },
            None => (self.value(&option.default, None)?.ty, None),
        };
        let (min, max) = match (&ty, range) {
            (_, Some(range)) => range,
            (Type::Bool, _) => (0, 1),
            (Type::Enum(declared), _) => (0, declared.members.len() as i32 - 1),
            _ => {
                let problem =
                    Problem::error(span, "an option is a range of numbers, a `Bool` or an enum");
                return self.fail(problem.help(format!(
                    "write it as `option {}: 1..9 = 3`",
                    option.name.text
                )));
            }
        };
        let default = match ty {
            Type::Int => self.number(&option.default, min..=max, "the default")?,
            _ => self
                .constant_of(&option.default, &ty)?
                .as_word()
                .unwrap_or(0),
        };
        if self.program.options.len() == limits::OPTIONS {
            return self.error(
                span,
                format!("a game may have {} options at most", limits::OPTIONS),
            );
        }
        let value = span.node(Kind::Option(self.program.options.len()), ty.clone(), []);
        self.program.options.push(GameOption {
            key,
            ty,
            min,
            max,
            default,
        });
        Ok(Meaning::Value(value))
    }
}
