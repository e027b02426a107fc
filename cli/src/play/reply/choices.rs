//! Choices, typed as a number, by their text or key, or as the cards to play.

use fuda_core::pack::Layout;
use fuda_core::phrases::terminal as phrase;
use fuda_core::{Answer, Card, PromptKind};

use super::{Complaint, cards, excerpt, names, number, position};
use crate::play::menu::{Menu, Offer};

/// The most offers that are listed when several fit.
const MOST_LISTED: usize = 40;

pub fn read(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    if let Some(number) = number(typed) {
        return take(menu, &menu.offers[position(menu, number)?], None);
    }
    let is_combination = matches!(menu.prompt.kind(), PromptKind::Combination);
    if is_combination && names::playing_cards(menu.pen.view.rules(), typed).is_some() {
        return play(menu, typed);
    }
    let (name, amount) = split_amount(typed);
    if let (Some(first), Some(_)) = (number(name), amount) {
        let offer = &menu.offers[position(menu, first)?];
        if offer.numbers.is_some() {
            return take(menu, offer, amount);
        }
    }
    let with_amount = menu.offers.iter().filter(|offer| offer.numbers.is_some());
    let with_amount = amount.map(|_| names::best(name, with_amount, |offer| offer.names.clone()));
    if let Some(offers) = with_amount.filter(|offers| !offers.is_empty()) {
        let takes_it = |offer: &&Offer| {
            let range = offer.numbers.zip(amount);
            range.is_some_and(|((low, high), amount)| (low.into()..=high.into()).contains(&amount))
        };
        let fitting = Vec::from_iter(offers.iter().copied().filter(takes_it));
        return one_of(
            menu,
            if fitting.is_empty() {
                &offers
            } else {
                &fitting
            },
            amount,
        );
    }
    let offers = named(menu, typed);
    match offers[..] {
        [] if is_combination => play(menu, typed),
        [] => Err(unknown(menu, typed)),
        _ => one_of(menu, &offers, None),
    }
}

/// `raise to 1,200` as `raise` and 1200.
fn split_amount(typed: &str) -> (&str, Option<i64>) {
    let name = typed.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    let name = name.strip_suffix(" -").unwrap_or(name);
    let amount = number(&typed[name.len()..].replace([',', ' '], ""));
    (name.trim_end().trim_end_matches(" to"), amount)
}

fn named<'m>(menu: &'m Menu<'_>, typed: &str) -> Vec<&'m Offer> {
    let rules = menu.pen.view.rules();
    // `discard 3s` is looked for as the game writes it: `discard 3♠`.
    let as_written = |word: &str| match names::playing_cards(rules, word) {
        Some(faces) => Vec::from_iter(
            faces
                .iter()
                .map(|&face| names::of_face(rules, face).swap_remove(0)),
        )
        .join(" "),
        None => word.to_owned(),
    };
    let with_signs = Vec::from_iter(typed.split(' ').map(as_written)).join(" ");
    let find = |typed: &str| names::best(typed, &menu.offers, |offer| offer.names.clone());
    Some(find(&with_signs))
        .filter(|offers| !offers.is_empty())
        .unwrap_or_else(|| find(typed))
}

/// The offers that play the typed cards, or else those cards, for the game to refuse.
fn play(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    let view = menu.pen.view;
    let own = view.places().filter(|place| place.seat == view.seat());
    let mut mine: Vec<Card> = own.flat_map(|place| view.cards(place)).collect();
    for &card in menu
        .offers
        .iter()
        .flat_map(|offer| offer.played.iter().flatten())
    {
        if !mine.contains(&card) {
            mine.push(card);
        }
    }
    let cards = cards::list(menu, typed, &mine)?;
    let faces = |cards: &[Card]| {
        let mut faces = Vec::from_iter(cards.iter().map(|card| card.face));
        faces.sort();
        faces
    };
    let wanted = faces(&cards);
    let plays_them = |offer: &&Offer| {
        offer
            .played
            .as_deref()
            .is_some_and(|played| faces(played) == wanted)
    };
    match &Vec::from_iter(menu.offers.iter().filter(plays_them))[..] {
        [] => cards::answer(menu, &cards),
        offers => one_of(menu, offers, None),
    }
}

fn one_of(menu: &Menu<'_>, offers: &[&Offer], amount: Option<i64>) -> Result<Answer, Complaint> {
    // Copies of a card in a hand are alike; on the table, they may differ.
    let in_hand = |card: Card| menu.pen.zone(card.place).layout == Layout::Hand;
    let is_twin = |offer: &&Offer| {
        let mut pairs = offer.mentions.iter().zip(&offers[0].mentions);
        offer.shown == offers[0].shown
            && pairs.all(|(one, other)| {
                one == other || one.0.is_some_and(in_hand) && other.0.is_some_and(in_hand)
            })
    };
    if offers.iter().all(is_twin) {
        return take(menu, offers[0], amount);
    }
    let count = offers.len();
    let sentence = menu.pen.style.say(phrase::ambiguous_offer(count));
    Err(Complaint(
        sentence,
        menu.list(&offers[..count.min(MOST_LISTED)]),
    ))
}

fn take(menu: &Menu<'_>, offer: &Offer, amount: Option<i64>) -> Result<Answer, Complaint> {
    let number = match (offer.numbers, amount) {
        (None, _) => 0,
        (Some((low, high)), None) if low == high => low,
        (Some((low, high)), None) => {
            let name = offer.shown.rsplit_once(' ').unwrap_or_default().0;
            return Err(Complaint::from(
                menu.pen.style.say(phrase::needs_a_number(&name, low, high)),
            ));
        }
        (Some((low, high)), Some(amount)) => i32::try_from(amount)
            .ok()
            .filter(|amount| (low..=high).contains(amount))
            .ok_or_else(|| Complaint::out_of_range(menu, amount, low.into(), high.into()))?,
    };
    Ok(Answer::Choice {
        index: offer.index,
        number,
    })
}

fn unknown(menu: &Menu<'_>, typed: &str) -> Complaint {
    let (typed, high) = (excerpt(typed), menu.len());
    Complaint::from(menu.pen.style.say(phrase::unknown_offer(&typed, high)))
}
