//! `chain` and `why`: a game with a chain explains itself.

use fuda_core::phrases::terminal as phrase;
use fuda_core::{Card, Happening, Link, Negation};

use super::asides::{Context, Effect, Outcome, find_face};
use super::reply;
use super::screen::{Ink, Pen, flow};
use crate::suggest::fold;
use crate::terminal::safe;

/// How many of the latest moments are shown.
const MOMENTS: u32 = 4;

fn describe(pen: Pen<'_>, link: Link<'_>) -> String {
    let style = pen.style;
    let mut notes = Vec::from_iter((pen.view.seats() > 1).then(|| pen.seat(link.seat)));
    let effect = link.effect.filter(|effect| effect.label.has_text());
    notes.extend(effect.map(|effect| style.label(effect.label)));
    if link.is_targeted {
        let targets = pen.cards(link.targets);
        notes.push(match link.targets.len() {
            0 => style.say(phrase::TARGETS_GONE),
            _ => style.say(phrase::targets(&targets)),
        });
    }
    notes.extend(link.negated.map(|negation| match negation {
        Negation::Activation => style.say(phrase::ACTIVATION_NEGATED),
        _ => style.say(phrase::EFFECT_NEGATED),
    }));
    notes.extend(link.is_resolving.then(|| style.say(phrase::RESOLVING)));
    notes.extend(link.has_missed.then(|| style.say(phrase::MISSED_TIMING)));
    let name = link.face.map(|face| pen.face(face)).unwrap_or_default();
    format!("{name} ({})", notes.join(&style.comma()))
}

/// One moment, with the cards of each cause together.
fn moment(pen: Pen<'_>, happenings: &[Happening<'_>]) -> String {
    let same_cause =
        |one: &Happening, next: &Happening| one.cause.as_number() == next.cause.as_number();
    let parts = happenings.chunk_by(same_cause).map(|same| {
        let name = |it: &Happening| {
            it.face
                .map(|face| pen.face(face))
                .or(it.card.map(|card| pen.card(card)))
        };
        let (cause, names) = (
            pen.value(same[0].cause),
            Vec::from_iter(same.iter().filter_map(name)),
        );
        match names.is_empty() {
            true => cause,
            false => format!("{cause}: {}", names.join(&pen.style.comma())),
        }
    });
    Vec::from_iter(parts).join(" / ")
}

pub fn chain(context: &mut Context<'_>) -> Outcome {
    let pen = context.menu.pen;
    let (style, chain) = (pen.style, pen.view.chain());
    let mut lines = Vec::new();
    let mut section = |title: String, items: Vec<(String, String)>| {
        lines.extend((!items.is_empty()).then(|| style.paint(Ink::Bold, &title)));
        for (lead, text) in items {
            lines.extend(flow::prose(&format!("  {lead} "), &text, style.columns));
        }
    };
    let recent = Vec::from_iter(chain.happenings().filter(|it| it.moments_ago < MOMENTS));
    let moments = recent.chunk_by(|one, next| one.moments_ago == next.moments_ago);
    let bullet = |text| ("-".to_owned(), text);
    section(
        style.say(phrase::MOMENTS),
        moments.map(|it| bullet(moment(pen, it))).collect(),
    );
    section(
        style.say(phrase::LASTING),
        chain
            .lasting()
            .map(|it| bullet(describe(pen, it)))
            .collect(),
    );
    section(
        style.say(phrase::TRIGGERED),
        chain
            .triggers()
            .map(|it| bullet(describe(pen, it)))
            .collect(),
    );
    let numbered = |(number, link): (usize, _)| (format!("{number}."), describe(pen, link));
    section(
        style.say(phrase::CHAIN),
        (1..).zip(chain.links()).map(numbered).collect(),
    );
    if chain.links().len() == 0 {
        lines.push(style.say(phrase::CHAIN_EMPTY));
    }
    Ok(Effect::Show(lines))
}

/// The cards in sight that the argument names, by number or by name.
fn named_cards(context: &Context<'_>) -> Result<Vec<Card>, reply::Complaint> {
    let (menu, view) = (context.menu, context.menu.pen.view);
    if let Some(number) = reply::number(&fold(context.argument)).filter(|_| menu.len() > 0) {
        let position = reply::position(menu, number)?;
        return Ok(match menu.offers.get(position) {
            Some(offer) => offer
                .mentions
                .iter()
                .filter_map(|mention| mention.0)
                .take(1)
                .collect(),
            None => vec![menu.cards[position]],
        });
    }
    let face = find_face(menu, context.argument)?;
    let all = view.places().flat_map(|place| view.cards(place));
    let mut cards = Vec::from_iter(all.filter(|card| card.face == Some(face)));
    if cards.iter().any(|card| card.place.seat == view.seat()) {
        cards.retain(|card| card.place.seat == view.seat());
    }
    Ok(cards)
}

pub fn why(context: &mut Context<'_>) -> Outcome {
    let (menu, pen) = (context.menu, context.menu.pen);
    let style = pen.style;
    if context.argument.is_empty() {
        return Err(style.say(phrase::WHY_NEEDS_A_CARD).into());
    }
    let mut lines = Vec::new();
    for card in named_cards(context)? {
        let reason = match pen.view.why(card.handle) {
            _ if menu.number(card.handle).is_some() => style.say(phrase::CAN_BE_CHOSEN),
            Some(refusal) => safe(&refusal.display(pen.view, style.locale).to_string()),
            None if menu
                .offers
                .iter()
                .any(|offer| offer.mentions.iter().any(|it| it.1 == card.face)) =>
            {
                style.say(phrase::CAN_BE_USED)
            }
            None => style.say(phrase::NOT_ON_OFFER),
        };
        let line = format!("{} ({}): {reason}", pen.card(card), pen.place(card.place));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if lines.is_empty() {
        return Err(style.say(phrase::NOT_IN_SIGHT).into());
    }
    Ok(Effect::Show(
        lines
            .iter()
            .flat_map(|line| flow::prose("", line, pen.style.columns))
            .collect(),
    ))
}
