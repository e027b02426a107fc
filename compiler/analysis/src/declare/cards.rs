//! Zones, kinds of card and their attributes.

use fuda_core::limits;
use fuda_core::pack::{Family, Layout};
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;

use crate::infer::Typer;
use crate::infer::scope::Binding;
use crate::names::{CardDeclaration, CardValue, Declared, Names};
use crate::report::Checked;
use crate::session::{Meaning, Progress};
use crate::tree::{Attribute, CardKind, Kind, Make, Mutability, Type, Zone};

fn card_of<'n, 'a>(names: &'n Names<'a>, declaration: usize) -> &'n CardDeclaration<'a> {
    match &names.declarations[declaration].item {
        Declared::Card(card) => card,
        _ => unreachable!("only a card declares a kind"),
    }
}

pub fn zone<'a>(typer: &mut Typer<'_, 'a>, zone: &'a ast::Zone, key: String) -> Checked<Meaning> {
    let (span, per_seat) = (zone.name.span, zone.per_seat);
    let layout = match zone.layout {
        ast::Layout::Deck => Layout::Deck,
        ast::Layout::Hand => Layout::Hand,
        ast::Layout::Row => Layout::Row,
        ast::Layout::Grid => Layout::Grid,
        ast::Layout::Pile => Layout::Pile,
    };
    let capacity = zone.capacity.as_ref().map_or(Ok(0), |cards| {
        typer.number(cards, 1..=limits::CARDS as i32, "a capacity")
    })?;
    let sorted_by = zone
        .sorted_by
        .as_ref()
        .map(|name| attribute_named(typer, name))
        .transpose()?;
    if zone.owner_sees && !per_seat {
        return typer.fail(
            Problem::error(span, "a shared zone has no owner to see it").help("add `per seat`"),
        );
    }
    let first_place = typer.session.program.places;
    typer.session.program.places += if per_seat {
        typer.session.program.max_seats.into()
    } else {
        1
    };
    if typer.session.program.places > limits::PLACES {
        let most = limits::PLACES;
        return typer.error(
            span,
            format!("a game may have {most} zones at most, counting each seat's"),
        );
    }
    typer.session.program.zones.push(Zone {
        key,
        first_place,
        layout,
        per_seat,
        face_up: zone
            .face_up
            .unwrap_or(!matches!(layout, Layout::Deck | Layout::Hand)),
        owner_sees: zone.owner_sees || per_seat && layout == Layout::Hand,
        takes_list: zone.takes_list,
        capacity: capacity as u16,
        sorted_by,
    });
    Ok(Meaning::Value(span.word(
        first_place as i32,
        if per_seat { Type::Zones } else { Type::Zone },
    )))
}

pub fn card<'a>(
    typer: &mut Typer<'_, 'a>,
    declaration: usize,
    card: &'a ast::Card,
    key: String,
) -> Checked<Meaning> {
    let span = card.name.span;
    let family = match &card.family {
        None => Family::Single,
        Some(family) if family.as_name() == Some("playing") => Family::Playing,
        Some(range) => {
            let (low, high) = typer.constant_range(range)?;
            match (
                i16::try_from(low),
                i16::try_from(high).map(|_| u16::try_from(high - low + 1)),
            ) {
                (Ok(first), Ok(Ok(count))) => Family::Numbered { first, count },
                _ => return typer.error(range.span, "cards are numbered from -32767 to 32767"),
            }
        }
    };
    let color = card
        .color
        .as_ref()
        .map(|color| typer.number(color, 0..=0xff_ffff, "a colour"))
        .transpose()?;
    let kind = CardKind {
        key,
        first_face: typer.session.program.faces,
        family,
        color: color.map(|color| color as u32),
    };
    let meaning = match family {
        Family::Single => Meaning::Value(span.word(kind.first_face as i32, Type::Face)),
        _ => Meaning::Family(typer.session.program.kinds.len()),
    };
    if typer.session.program.faces + kind.numbers().len() > usize::from(u16::MAX) {
        return typer.error(span, "a game may have 65535 faces at most");
    }
    let id = typer.session.program.kinds.len();
    if family == Family::Playing {
        typer.session.faces.playing.get_or_insert(id);
    }

    typer.session.program.faces += kind.numbers().len();
    typer.session.program.kinds.push(kind);
    typer.session.faces.declarations.push(declaration);
    Ok(meaning)
}

pub fn attribute<'a>(
    typer: &mut Typer<'_, 'a>,
    declaration: usize,
    field: &'a ast::Field,
) -> Checked<Meaning> {
    let ast::Name { text: key, span } = &field.name;
    typer.list_all_faces();
    let face = typer.bind("it", *span, Type::Face, Mutability::Fixed);
    let default = typer.initial_value(field)?;
    typer.scope.bound.clear();
    let ty = default.ty.clone();
    if !ty.is_scalar() {
        let problem = Problem::error(
            *span,
            format!("an attribute is one word, which a `{ty}` is not"),
        );
        return typer
            .fail(problem.help("use a number, a Boolean, an enum, a set, a face or a function"));
    }
    let is_kept = !typer.names.in_library(*span) || typer.session.program.labels.contains_key(key);
    let id = typer.session.program.attributes.len();
    typer.session.program.attributes.push(Attribute {
        key: key.clone(),
        ty: ty.clone(),
        values: Vec::new(),
        is_kept,
    });
    // A card's value may be a function that reads this attribute.
    typer.session.resolved.meanings[declaration] = Progress::Done(Ok(Meaning::Attribute(id)));
    let default = if default.mentions(face) {
        default
    } else {
        typer.constant(default)?
    };
    let mut values = Vec::with_capacity(typer.session.program.faces);
    for kind in 0..typer.session.program.kinds.len() {
        let card = card_of(typer.names, typer.session.faces.declarations[kind]);
        let given = card.values.iter().find(|(name, _)| name.text == *key);
        let own = given.and_then(|&(name, value)| given_value(typer, name, value, face, &ty).ok());
        for _ in typer.session.program.kinds[kind].numbers() {
            let mut value = own.as_ref().unwrap_or(&default).clone();
            if !value.is_constant() && value.kind != Kind::Error {
                let it = span.statement(
                    Kind::Let(face),
                    [span.word(values.len() as i32, Type::Face)],
                );
                let known = typer.constant(value.span.block([it], value));
                value = known.unwrap_or_else(|_| span.node(Kind::Error, ty.clone(), []));
            }
            values.push(value);
        }
        typer.spend(typer.session.program.kinds[kind].numbers().len(), *span)?;
    }
    typer.session.program.attributes[id].values = values;
    Ok(Meaning::Attribute(id))
}

pub fn attribute_named(typer: &mut Typer, name: &ast::Name) -> Checked<usize> {
    let ast::Name { text, span } = name;
    match typer.find_attribute(text, *span)? {
        Some(id) => Ok(id),
        None => typer.unknown(text, |typer| {
            Problem::error(*span, format!("there is no attribute `{text}`"))
                .help(format!("declare it, as in `attribute {text}: Int`"))
                .suggest(
                    text,
                    typer
                        .names
                        .symbols
                        .keys()
                        .filter_map(|key| key.strip_prefix('.')),
                )
        }),
    }
}

/// Checks that what cards give values for are attributes.
pub fn card_values(typer: &mut Typer) {
    for declaration in typer.session.faces.declarations.clone() {
        let card = card_of(typer.names, declaration);
        let _ = typer.distinct(card.values.iter().map(|&(name, _)| name));
        for (name, _) in &card.values {
            if !typer.session.report.is_swamped() {
                let _ = attribute_named(typer, name);
            }
        }
    }
}

/// What a card gives for an attribute of type `ty`. The local `face` is its `it`.
fn given_value<'a>(
    typer: &mut Typer<'_, 'a>,
    name: &ast::Name,
    value: CardValue<'a>,
    face: usize,
    ty: &Type,
) -> Checked {
    match value {
        CardValue::Written(value) => typer.scoped(|typer| {
            typer.define(
                "it",
                value.span,
                Binding::Value(typer.session.program.read(face, value.span)),
            );
            typer.expect(value, ty)
        }),
        CardValue::Function(routine) => {
            let function = typer.function_of(routine, name.span)?;
            typer.coerce(typer.function_value(function, name.span), ty, name.span)
        }
    }
}
