//! `fuda poker equity`.

use std::io::Write;

use anyhow::{Result, bail};
use fuda_lab::equity::{HOLE, MAX_JOKERS, equities};
use fuda_lab::{Seed, card_text};
use serde_json::json;

use super::{known, names, read_hands};
use crate::{Usage, json, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// Two hole cards, such as AhKh; ?? is an unknown card, and "random" an unknown hand
    #[arg(required = true, value_name = "HAND")]
    hands: Vec<String>,
    /// The cards on the board so far, such as 2h7hQc
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards known to be out of play
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    /// The jokers in the pack [default: as many as are given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_JOKERS)))]
    jokers: Option<u8>,
    /// The seed for sampling, when there are too many deals to try them all
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
}

impl Args {
    pub fn run(self, as_json: bool, out: &mut dyn Write) -> Result<()> {
        let hands = read_hands(&self.hands, HOLE)?;
        if let Some(hand) = hands.iter().find(|hand| hand.len() != HOLE) {
            bail!(
                "a hand has two cards, but \"{}\" has {}; put quotes around cards that belong together",
                names(hand).join(" "),
                hand.len()
            );
        }
        if hands.len() < 2 {
            bail!(Usage(
                "give two hands or more; \"random\" is an unknown one".to_owned()
            ));
        }
        let read = |text: &Option<String>| card_text::parse(text.as_deref().unwrap_or(""));
        let (board, dead) = (known(&read(&self.board)?), known(&read(&self.dead)?));
        let holes: Vec<_> = hands.iter().map(|hand| known(hand)).collect();
        let result = equities(&holes, &board, &dead, self.jokers, self.seed)?;

        let shares = || result.shares.iter();
        if as_json {
            let report = json!({
                "equity": shares().map(|share| share.equity).collect::<Vec<_>>(),
                "margin": shares().map(|share| share.margin).collect::<Vec<_>>(),
                "wins": shares().map(|share| share.wins).collect::<Vec<_>>(),
                "ties": shares().map(|share| share.ties).collect::<Vec<_>>(),
                "deals": result.deals,
                "exact": result.exact,
            });
            return Ok(json::write(&report, out)?);
        }
        let mut rows = vec![
            ["Hand", "Equity", "Wins", "Ties"]
                .map(String::from)
                .to_vec(),
        ];
        for (hand, share) in hands.iter().zip(shares()) {
            let mut equity = terminal::percent(share.equity);
            if !result.exact {
                equity += &format!(" ± {:.2}", share.margin * 100.0);
            }
            let part = |count| terminal::percent(count as f64 / result.deals as f64);
            rows.push(vec![
                names(hand).join(" "),
                equity,
                part(share.wins),
                part(share.ties),
            ]);
        }
        terminal::table(&rows, out)?;
        match (result.exact, result.deals) {
            (true, 1) => writeln!(out, "Exact: every card is known."),
            (true, deals) => writeln!(out, "Exact, over all {deals} deals."),
            (false, deals) => writeln!(out, "Sampled from {deals} deals; ± is the 95% interval."),
        }?;
        Ok(())
    }
}
