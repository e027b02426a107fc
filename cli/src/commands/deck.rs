//! `fuda deck`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use fuda_lab::deck_list::{DeckList, Entry, Section};
use fuda_lab::odds::Query;
use serde_json::{Value, json};

use crate::seed::{self, Seed};
use crate::{Usage, deck_file, json, terminal};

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
    /// Show a deck list as it was understood
    Show(Source),
    /// Deal opening hands from the main deck
    Draw {
        #[command(flatten)]
        source: Source,
        /// The cards in a hand
        #[arg(long, value_name = "N")]
        hand: usize,
        /// How many hands to deal, each from the whole deck
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1000))]
        times: u32,
        /// A number or 64 hexadecimal digits; the same seed deals the same hands
        #[arg(long, value_name = "N")]
        seed: Option<Seed>,
    },
    /// Work out the exact chance of drawing what you want
    Odds {
        #[command(flatten)]
        source: Source,
        /// The cards in a hand
        #[arg(long, value_name = "N")]
        hand: usize,
        /// What the hand should hold, such as '"Ash" >= 1 and "Bolt" + "Shock" >= 2'
        #[arg(long, value_name = "EXPR")]
        want: String,
        /// Tabulate the odds by cards drawn, from --hand up to N
        #[arg(long, value_name = "N")]
        up_to: Option<usize>,
    },
}

#[derive(clap::Args)]
struct Source {
    /// A deck list (.ydk, text, CSV, TSV, .dek, S-expression), a ydke:// link, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// A table of card codes and their names
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

impl Source {
    fn read(&self) -> Result<DeckList> {
        deck_file::read(&self.file, self.names.as_deref())
    }

    fn read_to_draw(&self, cards: usize) -> Result<DeckList> {
        let list = self.read()?;
        let size = list.size(Section::Main);
        ensure!(
            cards <= size,
            "cannot draw {cards} from a main deck of {size}"
        );
        Ok(list)
    }
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    match args.action {
        Action::Show(source) => show(&source.read()?, args.json, out),
        Action::Draw {
            source,
            hand,
            times,
            seed,
        } => {
            let list = source.read_to_draw(hand)?;
            let mut rng = seed::or_random(seed)?.generator();
            let hands = (0..times).map(|_| list.draw(hand, &mut rng));
            let hands: Vec<_> = hands.collect::<Result<_, _>>()?;
            show_hands(&hands, args.json, out)
        }
        Action::Odds {
            source,
            hand,
            want,
            up_to,
        } => {
            let most = up_to.unwrap_or(hand);
            if most < hand {
                bail!(Usage(format!("--up-to {most} is less than --hand {hand}")));
            }
            let list = source.read_to_draw(most)?;
            let chances = Query::parse(&want, &list)
                .context("--want")?
                .by_cards_drawn(most)?;
            show_odds(hand, &chances[hand..], args.json, out)
        }
    }
}

fn show(list: &DeckList, as_json: bool, out: &mut dyn Write) -> Result<()> {
    if as_json {
        let report = json!({
            "cards": list.cards(Section::Main),
            "extra": list.cards(Section::Extra),
            "side": list.cards(Section::Side),
            "commander": list.cards(Section::Commander),
            "companion": list.cards(Section::Companion),
            "maybe": list.cards(Section::Maybe),
        });
        return Ok(json::write(&report, out)?);
    }
    let mut gap = "";
    for section in Section::ALL.into_iter().filter(|&it| list.size(it) > 0) {
        writeln!(out, "{gap}{} ({})", section.heading(), list.size(section))?;
        for entry in list.cards(section) {
            writeln!(out, "{:3}x {}", entry.count, terminal::safe(&entry.name))?;
        }
        gap = "\n";
    }
    Ok(())
}

/// Ten million names take too much room as a [`Value`].
#[derive(serde::Serialize)]
struct Hands<'a> {
    cards: Value,
    hands: &'a [Vec<&'a str>],
}

fn show_hands(hands: &[Vec<&str>], as_json: bool, out: &mut dyn Write) -> Result<()> {
    if as_json {
        let first = Entry::tally(hands[0].iter().copied());
        let report = Hands {
            cards: json!(first),
            hands,
        };
        return Ok(json::write(&report, out)?);
    }
    for (index, hand) in hands.iter().enumerate() {
        let lines: String = hand
            .iter()
            .map(|name| terminal::safe(name) + "\n")
            .collect();
        write!(out, "{}{lines}", if index == 0 { "" } else { "\n" })?;
    }
    Ok(())
}

/// `chances` starts at `hand` cards drawn.
fn show_odds(hand: usize, chances: &[f64], as_json: bool, out: &mut dyn Write) -> Result<()> {
    let by_cards = (hand..).zip(chances);
    if as_json {
        let row = |(drawn, chance)| json!({ "drawn": drawn, "probability": chance });
        let table: Value = by_cards.map(row).collect();
        json::write(&json!({ "probability": chances[0], "table": table }), out)?;
    } else if let [chance] = chances {
        writeln!(out, "{}", terminal::percent(*chance))?;
    } else {
        writeln!(out, "Drawn   Chance")?;
        for (drawn, &chance) in by_cards {
            writeln!(out, "{drawn:5} {:>8}", terminal::percent(chance))?;
        }
    }
    Ok(())
}
