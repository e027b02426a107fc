//! `fuda poker`.

mod equity;
mod rank;
mod replay;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use fuda_core::PlayingCard;
use fuda_lab::card_text;
use fuda_lab::equity::HOLE;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Name each hand and its best five cards
    Rank {
        /// A hand of 5 to 7 cards, such as AsKsQsJsTs or "10h 10d A♠ Jk 2c"; Jk is a wild joker
        #[arg(required = true, value_name = "CARDS")]
        hands: Vec<String>,
    },
    /// Work out each hold'em hand's share of the pot
    Equity(equity::Args),
    /// Play hand histories through the holdem game, and compare the results with the file's
    Replay {
        /// A .phh or .phhs file of no-limit or fixed-limit hold'em; - is standard input
        file: PathBuf,
    },
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    match args.action {
        Action::Rank { hands } => rank::run(&hands, args.json, out),
        Action::Equity(equity) => equity.run(args.json, out),
        Action::Replay { file } => replay::run(&file, args.json, out),
    }
}

type Hand = Vec<Option<PlayingCard>>;

/// One hand per argument. Where the shell has split them into single cards, `size` make a hand.
fn read_hands(arguments: &[String], size: usize) -> Result<Vec<Hand>> {
    let read = |text: &String| match text.trim().to_lowercase().as_str() {
        "random" => Ok(vec![None; HOLE]),
        _ => card_text::parse(text),
    };
    let hands: Vec<Hand> = arguments.iter().map(read).collect::<Result<_, _>>()?;
    if hands.iter().all(|hand| hand.len() == 1) {
        return Ok(hands.chunks(size).map(<[Hand]>::concat).collect());
    }
    Ok(hands)
}

fn names(cards: &[impl Copy + Into<Option<PlayingCard>>]) -> Vec<String> {
    let name = |card: Option<PlayingCard>| card.map_or("??".to_owned(), |card| card.to_string());
    cards.iter().map(|&card| name(card.into())).collect()
}

fn known(hand: &[Option<PlayingCard>]) -> Vec<PlayingCard> {
    hand.iter().flatten().copied().collect()
}
