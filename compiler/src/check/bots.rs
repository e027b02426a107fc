//! `bot` blocks. Each becomes a function of the seat, which the engine finds by its name, and so
//! does each line of `bot search`.

use std::rc::Rc;

use fuda_core::pack::Op;

use super::{Checked, Checker};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::Mutability;
use crate::source::Span;
use crate::syntax::ast::{self, BotBody, Item, Tuning};
use crate::types::Type;

/// What `--bots` gives another meaning.
const TAKEN: [&str; 3] = ["random", "default", "human"];

impl<'a> Checker<'a> {
    pub(super) fn bots(&mut self, items: &'a [Item]) {
        let bots = items.iter().filter_map(|item| match item {
            Item::Bot(bot) => Some(bot),
            _ => None,
        });
        let _ = self.distinct(bots.clone().map(|bot| &bot.name));
        let mut defaults = bots.clone().filter(|bot| bot.is_default);
        if let (Some(first), Some(second)) = (defaults.next(), defaults.next()) {
            self.declared_twice("default bot", second.name.span, first.name.span);
        }
        let mut scripts = Vec::new();
        for bot in bots.clone() {
            if let BotBody::Script(body) = &bot.body {
                let function = self.at_top(&Rc::from(""), |checker| checker.script(bot, body));
                scripts.push((bot.name.text.as_str(), function));
            }
        }
        for bot in bots {
            let BotBody::Search(lines) = &bot.body else {
                continue;
            };
            for (index, line) in lines.iter().enumerate() {
                match lines[..index]
                    .iter()
                    .find(|earlier| earlier.word == line.word)
                {
                    Some(earlier) => _ = self.declared_twice(line.word, line.span, earlier.span),
                    None => {
                        _ = self.at_top(&Rc::from(""), |checker| checker.tuning(line, &scripts))
                    }
                }
            }
        }
    }

    fn script(&mut self, bot: &'a ast::Bot, body: &'a ast::Expr) -> Checked<usize> {
        let ast::Name { text, span } = &bot.name;
        if TAKEN.contains(&text.as_str()) {
            return self.fail(
                Problem::error(*span, format!("`{text}` already names a player"))
                    .help("choose another name"),
            );
        }
        let key = format!("{}bot {text}", if bot.is_default { "default " } else { "" });
        if let Some(label) = self.program.labels.get(text).cloned() {
            self.program.labels.insert(key.clone(), label);
        }
        let me = self.bind("me", *span, Type::Seat, Mutability::Fixed);
        let body = self.in_function(&key, &Type::Nothing, body)?;
        let function = self.for_bots(key, me, body.typed(Type::Nothing), *span);
        self.program.scripts.push(function);
        Ok(function)
    }

    fn for_bots(&mut self, key: String, seat: usize, body: Expr, span: Span) -> usize {
        let function = self.program.function(key, vec![seat], body);
        self.program.functions[function].span = span;
        function
    }

    fn tuning(&mut self, line: &'a Tuning, scripts: &[(&str, Checked<usize>)]) -> Checked<usize> {
        let (mut key, span) = (format!("search {}", line.word), line.span);
        let seat = match &line.seat {
            Some(name) => self.bind(&name.text, name.span, Type::Seat, Mutability::Fixed),
            None => self.program.local(Type::Seat, Mutability::Fixed),
        };
        let body = match (line.word, &line.value) {
            (_, None) => span.nothing(),
            ("horizon", Some(value)) => {
                span.int(self.number(value, 1..=1_000_000, "the horizon")?)
            }
            ("iterations", Some(value)) => {
                span.int(self.number(value, 1..=10_000_000, "the iterations")?)
            }
            ("score", Some(value)) => self
                .in_function(&key, &Type::Int, value)?
                .typed(Type::Int)
                .pure("`score`"),
            ("until", Some(value)) => match self.value(value, None)? {
                value if value.ty.is_scalar() => value.typed(Type::Int).pure("`until`"),
                value if value.ty == Type::Cards => {
                    span.op(Op::Count, Type::Int, [value]).pure("`until`")
                }
                Expr { ty, .. } => {
                    return self.error(
                        value.span,
                        format!("expected a number or a Boolean, found `{ty}`"),
                    );
                }
            },
            (_, Some(value)) if value.as_name() == Some("random") => {
                key = "search random".to_owned();
                span.nothing()
            }
            (_, Some(value)) => {
                let name = self.files.text(value.span);
                let Some(&(_, function)) = scripts
                    .iter()
                    .find(|(known, _)| Some(*known) == value.as_name())
                else {
                    let known = scripts.iter().map(|&(known, _)| known).chain(["random"]);
                    return self.fail(
                        Problem::error(value.span, format!("there is no bot `{name}`"))
                            .suggest(name, known),
                    );
                };
                span.statement(Kind::Call(function?), [self.program.read(seat, span)])
            }
        };
        let function = self.for_bots(key, seat, body, span);
        self.program.tunings.push(function);
        Ok(function)
    }
}
