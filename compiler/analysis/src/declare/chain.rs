//! The chain's settings, and the head of each effect: when and where it works.

use fuda_core::pack::{Timing, Watch};
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;

use super::effects;
use crate::infer::Typer;
use crate::names::CardEffect;
use crate::report::{Checked, Reported};
use crate::session::Meaning;
use crate::tree::{Chain, Effect, Type};

const USUAL_CAPACITIES: [i32; 4] = [32, 16, 16, 16];

fn named_function(typer: &mut Typer, name: &ast::Name) -> Checked<usize> {
    let [routine] = typer.functions(&name.text, name.span)[..] else {
        let message = format!("there has to be just one function called `{}`", name.text);
        return typer.unknown(&name.text, |_| Problem::error(name.span, message));
    };
    typer.refer_to_routine(name.span, routine);
    let function = typer.function_of(routine, name.span)?;
    typer
        .session
        .obligations
        .must_be_pure
        .push((function, name.span));
    Ok(function)
}

fn why(typer: &mut Typer, name: &ast::Name) -> Checked<usize> {
    let function = named_function(typer, name)?;
    let parameters = typer.session.program.functions[function]
        .parameters
        .iter()
        .map(|&local| &typer.session.program.locals[local].ty);
    if !parameters.eq(&[Type::Seat, Type::Card]) {
        return typer.error(
            name.span,
            format!("`{}` has to take a seat and a card", name.text),
        );
    }
    Ok(function)
}

fn word_of<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr, ty: &Type) -> Checked<i32> {
    typer.constant_of(syntax, ty)?.as_word().ok_or(Reported)
}

/// A zone's number, and whether its cards are face up.
fn effect_zone<'a>(typer: &mut Typer<'_, 'a>, syntax: &'a ast::Expr) -> Checked<(usize, bool)> {
    let value = typer.value(syntax, None)?;
    let place = value
        .as_word()
        .filter(|_| matches!(value.ty, Type::Zone | Type::Zones));
    match typer
        .session
        .program
        .zones
        .iter()
        .position(|zone| Some(zone.first_place as i32) == place)
    {
        Some(number) if number < 32 => Ok((number, typer.session.program.zones[number].face_up)),
        Some(_) => typer.error(
            syntax.span,
            "effects can work only in a game's first 32 zones",
        ),
        None => typer.error(
            syntax.span,
            format!("expected a zone, found `{}`", value.ty),
        ),
    }
}

pub fn check_chain(typer: &mut Typer) {
    let chain = &typer.names.chain;
    if chain.used.is_none() {
        return;
    }
    let capacities = std::array::from_fn(|list| {
        let given = chain
            .settings
            .and_then(|settings| settings.capacities[list].as_ref());
        let given = given.and_then(|room| typer.number(room, 1..=255, "this capacity").ok());
        given.unwrap_or(USUAL_CAPACITIES[list]) as u8
    });
    let why = chain
        .settings
        .and_then(|settings| why(typer, settings.why.as_ref()?).ok());
    let effects = (0..chain.effects.len())
        .filter_map(|id| checked_effect(typer, id).ok())
        .collect();
    let handles_loops = chain
        .settings
        .is_some_and(|settings| settings.handles_loops);
    typer.session.program.chain = Some(Chain {
        capacities,
        handles_loops,
        why,
        effects,
    });
}

fn checked_effect(typer: &mut Typer, id: usize) -> Checked<Effect> {
    let effect = &typer.names.chain.effects[id];
    let ast::Name { text: style, span } = &effect.syntax.style;
    typer.spend(1, *span)?;
    let functions = effects::effect_functions(typer, id)?;
    let (zones, event) = (zones_of(typer, effect), event_of(typer, effect));
    let speed = effect
        .head(|head| &head.speed)
        .map_or(Ok(1), |speed| typer.number(speed, 0..=255, "a speed"));
    let label = format!("Effect.{}", effect.key);
    if let Some(usual) = typer
        .session
        .program
        .labels
        .get(&format!("Style.{style}"))
        .cloned()
    {
        typer
            .session
            .program
            .labels
            .entry(label.clone())
            .or_insert(usual);
    }
    let (Some(Type::Enum(styles)), Some(_)) = (typer.find_type("Style", *span)?, effect.style)
    else {
        return Err(Reported);
    };
    let style = typer
        .member_of(&styles, style, *span)?
        .as_word()
        .ok_or(Reported)? as usize;
    let card = *typer.names.symbols.get(&effect.card).ok_or(Reported)?;
    let Meaning::Value(face) = typer.resolve(card, typer.names.declarations[card].span)? else {
        return Err(Reported);
    };
    let (timing, watch, causes) = event?;
    Ok(Effect {
        key: effect.key.clone(),
        label,
        face: face.as_word().ok_or(Reported)? as u16,
        timing,
        speed: speed? as u8,
        zones: zones?,
        causes,
        watch,
        condition: functions.condition,
        style,
        functions: [
            functions.needs,
            functions.affords,
            functions.cost,
            functions.target,
            functions.effect,
        ],
    })
}

/// The zones in which it works face down, and face up.
fn zones_of<'a>(typer: &mut Typer<'_, 'a>, effect: &CardEffect<'a>) -> Checked<[u32; 2]> {
    let mut zones = [0; 2];
    for (zone, facing) in effect.head(|head| &head.zones).into_iter().flatten() {
        let (number, is_face_up) = effect_zone(typer, zone)?;
        zones[usize::from(facing.unwrap_or(is_face_up))] |= 1 << number;
    }
    Ok(zones)
}

/// When it answers, whose happenings, and the set of their causes.
fn event_of<'a>(
    typer: &mut Typer<'_, 'a>,
    effect: &CardEffect<'a>,
) -> Checked<(Timing, Watch, u32)> {
    use fuda_syntax::effects as written;
    let (Some((timing, watch, set)), Some(cause)) = (
        effect.head(|head| &head.event),
        typer.session.program.cause.clone(),
    ) else {
        if let Some(condition) = effect.head(|head| &head.condition) {
            let message = "`where` judges an event, and this effect answers none";
            return typer.fail(Problem::error(condition.span, message).help("use `needs`"));
        }
        return Ok((Timing::Activated, Watch::Own, 0));
    };
    if matches!(&cause, Type::Enum(declared) if declared.members.len() > 31) {
        return typer.error(
            set.span,
            "effects can answer a `Cause` of 31 members at most",
        );
    }
    let timing = match timing {
        written::Timing::When => Timing::When,
        written::Timing::If => Timing::If,
        written::Timing::Mandatory => Timing::Mandatory,
        written::Timing::Activated => Timing::Activated,
    };
    let watch = match watch {
        written::Watch::Own => Watch::Own,
        written::Watch::Any => Watch::Any,
        written::Watch::Each => Watch::Each,
    };
    Ok((
        timing,
        watch,
        word_of(typer, set, &Type::Set(cause.into()))? as u32,
    ))
}
