//! The `game` declaration, and options.

use fuda_core::limits;
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::report::{Checked, Reported};
use crate::session::Meaning;
use crate::tree::{GameOption, Kind, Make, Type};

/// How many cards can exist at once, unless the game says.
const USUAL_CARDS: u16 = 64;

pub fn option<'a>(
    typer: &mut Typer<'_, 'a>,
    option: &'a ast::GameOption,
    key: String,
) -> Checked<Meaning> {
    let span = option.name.span;
    let (ty, range) = match &option.values {
        Some(values) => match typer.named_type(values)? {
            Some(ty) => (ty, None),
            None => (Type::Int, Some(typer.constant_range(values)?)),
        },
        None => (typer.value(&option.default, None)?.ty, None),
    };
    let (min, max) = match (&ty, range) {
        (_, Some(range)) => range,
        (Type::Bool, _) => (0, 1),
        (Type::Enum(declared), _) => (0, declared.members.len() as i32 - 1),
        _ => {
            let problem =
                Problem::error(span, "an option is a range of numbers, a `Bool` or an enum");
            return typer.fail(problem.help(format!(
                "write it as `option {}: 1..9 = 3`",
                option.name.text
            )));
        }
    };
    let default = match ty {
        Type::Int => typer.number(&option.default, min..=max, "the default")?,
        _ => typer
            .constant_of(&option.default, &ty)?
            .as_word()
            .unwrap_or(0),
    };
    if typer.session.program.options.len() == limits::OPTIONS {
        return typer.error(
            span,
            format!("a game may have {} options at most", limits::OPTIONS),
        );
    }
    let value = span.node(
        Kind::Option(typer.session.program.options.len()),
        ty.clone(),
        [],
    );
    typer.session.program.options.push(GameOption {
        key,
        ty,
        min,
        max,
        default,
    });
    Ok(Meaning::Value(value))
}

/// A setting with an error gets the value that is least likely to cause more.
pub fn game<'a>(typer: &mut Typer<'_, 'a>) {
    let mut games = typer.names.items.iter().filter_map(|item| match item {
        ast::Item::Game(game) => Some(&**game),
        _ => None,
    });
    let program = &mut typer.session.program;
    (program.min_seats, program.max_seats, program.cards) = (1, limits::SEATS as u8, USUAL_CARDS);
    let Some(game) = games.next() else {
        let _ = typer.unknown::<()>("game", |_| {
            Problem::error(Span::default(), "no game is declared")
                .help("start with `game my_game { seats 2..4 }`")
        });
        // The file may be a part of a game, and so lack much more.
        return typer.session.report.close();
    };
    if let Some(second) = games.next() {
        typer.declared_twice("game", second.name.span, game.name.span);
        typer.session.report.close();
    }
    (typer.session.program.name, typer.session.program.span) =
        (game.name.text.clone(), game.name.span);
    // The seats cannot depend on how many there are.
    typer.session.program.max_seats = 0;
    let (min, max, default) = seats(typer, game).unwrap_or((1, limits::SEATS as i32, 1));
    let program = &mut typer.session.program;
    (program.min_seats, program.max_seats, program.default_seats) =
        (min as u8, max as u8, default as u8);
    let mut setting = |syntax: &'a Option<ast::Expr>, most: usize, what| {
        typer.number(syntax.as_ref()?, 1..=most as i32, what).ok()
    };
    let cards = setting(&game.cards, limits::CARDS, "the number of cards");
    let stack = setting(&game.stack, u16::MAX.into(), "the stack");
    let steps = setting(&game.steps, limits::STEPS as usize, "the number of steps");
    typer.session.program.cards = cards.map_or(USUAL_CARDS, |cards| cards as u16);
    typer.session.program.stack = stack.map(|words| words as u16);
    typer.session.program.steps = steps.map(|steps| steps as u32);
    if cause(typer, game).is_err() {
        // The library's moves and its chain all name that type.
        typer.session.report.close();
    }
}

/// The least, the most and the default.
fn seats<'a>(typer: &mut Typer<'_, 'a>, game: &'a ast::Game) -> Checked<(i32, i32, i32)> {
    let Some((range, usual)) = &game.seats else {
        let is_broken = typer.session.report.is_on_broken_line(game.name.span);
        return if is_broken {
            Err(Reported)
        } else {
            Ok((1, 1, 1))
        };
    };
    let (min, max) = typer.constant_range(range)?;
    if min < 1 || max > limits::SEATS as i32 {
        return typer.error(
            range.span,
            format!("a game has from 1 to {} seats", limits::SEATS),
        );
    }
    let default = usual
        .as_ref()
        .and_then(|usual| typer.number(usual, min..=max, "the default").ok());
    Ok((min, max, default.unwrap_or(min)))
}

/// The type that explains moves. In a game with a chain, that is its `Cause`.
fn cause<'a>(typer: &mut Typer<'_, 'a>, game: &'a ast::Game) -> Checked<()> {
    if let Some(syntax) = &game.cause {
        let cause = typer.ty(syntax)?;
        if !matches!(cause, Type::Enum(_) | Type::Int | Type::Set(_)) {
            return typer.error(
                syntax.span,
                "a cause is an enum, a set of an enum's members or an `Int`",
            );
        }
        typer.session.program.cause = Some(cause);
    }
    let Some(used) = typer.names.chain.used else {
        return Ok(());
    };
    let span = typer.names.chain.settings.map_or(used, |chain| chain.span);
    match typer.find_type("Cause", span)? {
        Some(cause @ Type::Enum(_))
            if typer
                .session
                .program
                .cause
                .as_ref()
                .is_none_or(|given| *given == cause) =>
        {
            typer.session.program.cause = Some(cause);
            Ok(())
        }
        _ => typer.unknown("Cause", |_| {
            let message = "a game with a chain explains what happens by an enum called `Cause`";
            Problem::error(span, message)
                .help("declare it, as in `enum Cause { drawn, played, destroyed }`")
        }),
    }
}
