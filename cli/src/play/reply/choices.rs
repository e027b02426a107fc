//! Choices, typed as a number, by their text or key, or as the cards to play.

use fuda_core::phrases::terminal as phrase;
use fuda_session::protocol::{Answer, Form, Layout};

use super::{Complaint, cards, excerpt, names, number, offer};
use crate::play::menu::{Mention, Menu, Offer};
use crate::play::screen::Placed;

/// The most offers that are listed when several fit.
const MOST_LISTED: usize = 40;

pub fn read(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    if let Some(number) = number(typed) {
        return take(menu, offer(menu, number)?, None);
    }
    let is_combination = matches!(menu.form(), Some(Form::Combination { .. }));
    if is_combination && names::playing_cards(menu.fmt, typed).is_some() {
        return play(menu, typed);
    }
    if let (name, Some(amount)) = split_amount(typed)
        && let offers @ [_, ..] = &with_amount(menu, name, amount)[..]
    {
        return one_of(menu, offers, Some(amount));
    }
    match &named(menu, typed)[..] {
        [] if is_combination => play(menu, typed),
        [] => {
            let unknown = menu
                .fmt
                .say(phrase::unknown_offer(&excerpt(typed), menu.offers.len()));
            Err(unknown.into())
        }
        offers => one_of(menu, offers, None),
    }
}

/// `raise to 1,200` as `raise` and 1200.
fn split_amount(typed: &str) -> (&str, Option<i64>) {
    let name = typed.trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
    let name = name.strip_suffix(" -").unwrap_or(name);
    let amount = number(&typed[name.len()..].replace([',', ' '], ""));
    (name.trim_end().trim_end_matches(" to"), amount)
}

/// The offers with this name or number that take an amount: if any take this one, only those.
fn with_amount<'m>(menu: &'m Menu<'_>, name: &str, amount: i64) -> Vec<&'m Offer<'m>> {
    let all = menu.offers.iter().filter(|offer| offer.amounts().is_some());
    let mut offers = match number(name) {
        Some(number) => Vec::from_iter(all.filter(|offer| offer.number == number)),
        None => names::best(name, all, |offer| offer.names()),
    };
    let takes_it = |offer: &&Offer<'_>| {
        let amounts = offer.amounts();
        amounts.is_some_and(|(low, high)| (low.into()..=high.into()).contains(&amount))
    };
    if offers.iter().any(takes_it) {
        offers.retain(takes_it);
    }
    offers
}

fn named<'m>(menu: &'m Menu<'_>, typed: &str) -> Vec<&'m Offer<'m>> {
    // `discard 3s` is looked for as the game writes it: `discard 3♠`.
    let as_written = |word| match names::playing_cards(menu.fmt, word) {
        Some(faces) => Vec::from_iter(faces.iter().map(|it| names::of_face(menu.fmt, it)[0])),
        None => vec![word],
    };
    let with_signs = Vec::from_iter(typed.split(' ').flat_map(as_written)).join(" ");
    let find = |typed: &str| names::best(typed, &menu.offers, |offer| offer.names());
    Some(find(&with_signs))
        .filter(|offers| !offers.is_empty())
        .unwrap_or_else(|| find(typed))
}

/// The offers that play the typed cards, or else those cards, for the game to refuse.
fn play(menu: &Menu<'_>, typed: &str) -> Result<Answer, Complaint> {
    let is_played = |it: &Placed<'_>| {
        let mut played = menu.offers.iter().filter_map(Offer::played).flatten();
        played.any(|card| card.handle == it.card.handle)
    };
    let (mut mine, others): (Vec<_>, Vec<_>) =
        Placed::all(menu.view).partition(|it| it.place().seat == menu.seat);
    mine.extend(others.into_iter().filter(is_played));
    let cards = cards::list(menu, typed, &mine)?;
    let mut wanted = Vec::from_iter(cards.iter().map(|card| card.face()));
    wanted.sort_unstable();
    let plays_them = |offer: &&Offer<'_>| {
        let played = offer.played().unwrap_or_default();
        let mut faces = Vec::from_iter(played.iter().map(|card| card.face.as_deref()));
        faces.sort_unstable();
        faces == wanted
    };
    match &Vec::from_iter(menu.offers.iter().filter(plays_them))[..] {
        [] => cards::answer(menu, &cards),
        offers => one_of(menu, offers, None),
    }
}

fn one_of(
    menu: &Menu<'_>,
    offers: &[&Offer<'_>],
    amount: Option<i64>,
) -> Result<Answer, Complaint> {
    // Copies of a card in a hand are alike; on the table, they may differ.
    let in_hand = |mention: &Mention<'_>| {
        let place = mention.card.and_then(|card| card.place.as_ref());
        place.is_some_and(|place| menu.fmt.layout(place) == Layout::Hand)
    };
    let is_twin = |offer: &&Offer<'_>| {
        let mut pairs = offer.mentions.iter().zip(&offers[0].mentions);
        (&offer.words, offer.amounts()) == (&offers[0].words, offers[0].amounts())
            && pairs.all(|(one, other)| one == other || in_hand(one) && in_hand(other))
    };
    if offers.iter().all(is_twin) {
        return take(menu, offers[0], amount);
    }
    let sentence = menu.fmt.say(phrase::ambiguous_offer(offers.len()));
    let listed = menu.list(offers.iter().copied().take(MOST_LISTED));
    Err(Complaint(sentence, listed))
}

fn take(menu: &Menu<'_>, offer: &Offer<'_>, amount: Option<i64>) -> Result<Answer, Complaint> {
    let (fmt, choice) = (menu.fmt, offer.choice.index);
    let number = match (offer.amounts(), amount) {
        (None, _) => 0,
        (Some((low, high)), None) if low == high => low,
        (Some((low, high)), None) => {
            return Err(fmt
                .say(phrase::needs_a_number(&offer.words, low, high))
                .into());
        }
        (Some((low, high)), Some(amount)) => i32::try_from(amount)
            .ok()
            .filter(|amount| (low..=high).contains(amount))
            .ok_or_else(|| Complaint::out_of_range(fmt, amount, (low.into(), high.into())))?,
    };
    Ok(Answer::Choice { choice, number })
}
