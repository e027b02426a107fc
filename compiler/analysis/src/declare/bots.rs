//! `bot` blocks. Each becomes a function of the seat, which the engine finds by its name, and so
//! does each line of `bot search`.

use std::rc::Rc;

use fuda_syntax::ast::{self, BotBody, Item, Tuning};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Kind, Make, Mutability, Type};

/// What `--bots` gives another meaning.
const TAKEN: [&str; 3] = ["random", "default", "human"];

pub fn all_bots(typer: &mut Typer) {
    let bots = typer.names.items.iter().filter_map(|item| match item {
        Item::Bot(bot) => Some(bot),
        _ => None,
    });
    let _ = typer.distinct(bots.clone().map(|bot| &bot.name));
    let mut defaults = bots.clone().filter(|bot| bot.is_default);
    if let (Some(first), Some(second)) = (defaults.next(), defaults.next()) {
        typer.declared_twice("default bot", second.name.span, first.name.span);
    }
    let mut scripts = Vec::new();
    for bot in bots.clone() {
        if let BotBody::Script(body) = &bot.body {
            let function = script(&mut typer.top(&Rc::from("")), bot, body);
            scripts.push((&bot.name, function));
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
                Some(earlier) => _ = typer.declared_twice(line.word, line.span, earlier.span),
                None => _ = tuning(&mut typer.top(&Rc::from("")), line, &scripts),
            }
        }
    }
}

fn script<'a>(typer: &mut Typer<'_, 'a>, bot: &'a ast::Bot, body: &'a ast::Expr) -> Checked<usize> {
    let ast::Name { text, span } = &bot.name;
    if TAKEN.contains(&text.as_str()) {
        return typer.fail(
            Problem::error(*span, format!("`{text}` already names a player"))
                .help("choose another name"),
        );
    }
    let key = format!("{}bot {text}", if bot.is_default { "default " } else { "" });
    if let Some(label) = typer.session.program.labels.get(text).cloned() {
        typer.session.program.labels.insert(key.clone(), label);
    }
    let me = typer.bind("me", *span, Type::Seat, Mutability::Fixed);
    let body = typer.in_function(&key, &Type::Nothing, body)?;
    let function = for_bots(typer, key, me, body.typed(Type::Nothing), *span);
    typer.session.program.scripts.push(function);
    Ok(function)
}

fn for_bots(typer: &mut Typer, key: String, seat: usize, body: Expr, span: Span) -> usize {
    let function = typer.session.program.function(key, vec![seat], body);
    typer.session.program.functions[function].span = span;
    function
}

fn tuning<'a>(
    typer: &mut Typer<'_, 'a>,
    line: &'a Tuning,
    scripts: &[(&ast::Name, Checked<usize>)],
) -> Checked<usize> {
    let (mut key, span) = (format!("search {}", line.word), line.span);
    let seat = match &line.seat {
        Some(name) => typer.bind(&name.text, name.span, Type::Seat, Mutability::Fixed),
        None => typer.session.program.local(Type::Seat, Mutability::Fixed),
    };
    let body = match (line.word, &line.value) {
        (_, None) => span.nothing(),
        ("horizon", Some(value)) => span.int(typer.number(value, 1..=1_000_000, "the horizon")?),
        ("iterations", Some(value)) => {
            span.int(typer.number(value, 1..=10_000_000, "the iterations")?)
        }
        ("score", Some(value)) => typer
            .in_function(&key, &Type::Int, value)?
            .typed(Type::Int)
            .pure("`score`"),
        ("until", Some(value)) => match typer.value(value, None)? {
            value if value.ty.is_scalar() => value.typed(Type::Int).pure("`until`"),
            value if value.ty == Type::Cards => {
                span.op(Builtin::Count, Type::Int, [value]).pure("`until`")
            }
            Expr { ty, .. } => {
                return typer.error(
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
            let name = typer.names.files.text(value.span);
            let Some(&(bot, function)) = scripts
                .iter()
                .find(|(known, _)| Some(&*known.text) == value.as_name())
            else {
                let known = scripts
                    .iter()
                    .map(|(known, _)| &*known.text)
                    .chain(["random"]);
                let problem = Problem::error(value.span, format!("there is no bot `{name}`"));
                return typer.unknown(name, |_| problem.suggest(name, known));
            };
            typer.refer(value.span, &bot.text, bot.span);
            span.statement(
                Kind::Call(function?),
                [typer.session.program.read(seat, span)],
            )
        }
    };
    let function = for_bots(typer, key, seat, body, span);
    typer.session.program.tunings.push(function);
    Ok(function)
}
