//! The chain, what waits to join it, and the moments that led up to it.

use fuda_core::phrases::{Phrase, terminal as phrase};
use fuda_session::protocol::{Chain, Happening, Link, Negation, View};

use super::{Color, Formatter, Placed};
use crate::terminal::safe;

/// How many of the latest moments are shown.
const MOMENTS: u32 = 4;

pub fn lines(fmt: &Formatter, view: &View, chain: &Chain) -> Vec<String> {
    let mut lines = Vec::new();
    let mut section = |title: Phrase, items: Vec<String>, is_numbered: bool| {
        lines.extend((!items.is_empty()).then(|| fmt.paint(Color::Bold, &fmt.say(title))));
        for (number, item) in (1..).zip(items) {
            let lead = match is_numbered {
                true => format!("  {number}. "),
                false => "  - ".to_owned(),
            };
            lines.extend(fmt.prose(&lead, &item));
        }
    };
    let recent = Vec::from_iter(
        chain
            .happenings
            .iter()
            .filter(|it| it.moments_ago < MOMENTS),
    );
    let moments = recent.chunk_by(|one, next| one.moments_ago == next.moments_ago);
    let moments = moments.map(|happenings| moment(fmt, view, happenings));
    let links = |links: &[Link]| links.iter().map(|it| link(fmt, view, it)).collect();
    section(phrase::MOMENTS, moments.collect(), false);
    section(phrase::LASTING, links(&chain.lasting), false);
    section(phrase::TRIGGERED, links(&chain.triggers), false);
    section(phrase::CHAIN, links(&chain.links), true);
    if chain.links.is_empty() {
        lines.push(fmt.say(phrase::CHAIN_EMPTY));
    }
    lines
}

fn link(fmt: &Formatter, view: &View, link: &Link) -> String {
    let targets = link.targets.iter().filter_map(|&it| Placed::find(view, it));
    let targets = fmt.cards(targets.map(|it| it.card));
    let notes = [
        (fmt.seats() > 1).then(|| fmt.seat(link.seat).to_owned()),
        link.text.as_deref().map(safe),
        link.targeted.then(|| match targets.is_empty() {
            true => fmt.say(phrase::TARGETS_GONE),
            false => fmt.say(phrase::targets(&targets)),
        }),
        link.negation.map(|negation| match negation {
            Negation::Activation => fmt.say(phrase::ACTIVATION_NEGATED),
            Negation::Effect => fmt.say(phrase::EFFECT_NEGATED),
        }),
        link.resolving.then(|| fmt.say(phrase::RESOLVING)),
        link.missed.then(|| fmt.say(phrase::MISSED_TIMING)),
    ];
    let name = link.face.as_deref().map(|face| fmt.face(Some(face)));
    let notes = fmt.list(notes.into_iter().flatten());
    format!("{} ({notes})", name.unwrap_or_default())
}

/// One moment, with the cards of each cause together.
fn moment(fmt: &Formatter, view: &View, happenings: &[&Happening]) -> String {
    let name = |it: &&Happening| match &it.face {
        Some(face) => Some(fmt.face(Some(face))),
        None => Some(fmt.face(Placed::find(view, it.card?)?.face())),
    };
    let causes = happenings.chunk_by(|one, next| one.cause == next.cause);
    let parts = causes.map(|same| {
        let cause = fmt.value(&same[0].cause);
        match fmt.list(same.iter().filter_map(name)) {
            names if names.is_empty() => cause,
            names => format!("{} {names}", fmt.say(phrase::label(&cause))),
        }
    });
    Vec::from_iter(parts).join(" / ")
}
