//! `fuda poker rank`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use fuda_core::{PlayingCard, poker};
use fuda_lab::card_text;
use serde_json::json;

use super::{Hand, known, names, read_hands};
use crate::{json, terminal};

fn rankable(hand: &Hand) -> Result<Vec<PlayingCard>> {
    let cards = known(hand);
    ensure!(
        cards.len() == hand.len(),
        "an unknown card cannot be ranked"
    );
    ensure!(
        (5..=7).contains(&cards.len()),
        "a hand has 5 to 7 cards, not {}",
        cards.len()
    );
    card_text::check_distinct(&cards)?;
    Ok(cards)
}

pub fn run(arguments: &[String], as_json: bool, out: &mut dyn Write) -> Result<()> {
    let mut hands = Vec::new();
    for hand in read_hands(arguments, usize::MAX)? {
        let cards = rankable(&hand).with_context(|| format!("\"{}\"", names(&hand).join(" ")))?;
        let five = poker::best_five(&cards).to_vec();
        hands.push((poker::value(cards), five));
    }
    let best = hands.iter().map(|&(value, _)| value).max();
    if as_json {
        let describe = |(value, five): &(poker::HandValue, Vec<PlayingCard>)| {
            json!({
                "category": value.category().to_string(),
                "value": i32::from(*value),
                "name": value.to_string(),
                "best_five": Vec::from_iter(five.iter().copied().map(card_text::key)),
                "winner": Some(*value) == best,
            })
        };
        let hands: Vec<_> = hands.iter().map(describe).collect();
        return Ok(json::write(&json!({ "hands": hands }), out)?);
    }
    let verdict = match hands.iter().filter(|hand| Some(hand.0) == best).count() {
        _ if hands.len() == 1 => "",
        1 => "wins",
        _ => "ties",
    };
    let row = |(value, five): &(poker::HandValue, Vec<PlayingCard>)| {
        let verdict = if Some(*value) == best { verdict } else { "" };
        vec![names(five).join(" "), value.to_string(), verdict.to_owned()]
    };
    Ok(terminal::table(
        &hands.iter().map(row).collect::<Vec<_>>(),
        out,
    )?)
}
