//! `fuda list`.

use std::io::Write;

use anyhow::Result;
use fuda_core::Rules;
use serde_json::json;

use crate::language::LanguageArgs;
use crate::{json, source, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    language: LanguageArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let (mut rows, mut games) = (Vec::new(), Vec::new());
    for game in fuda_games::ALL {
        let pack = source::bundled_pack(game)?;
        let rules = Rules::load(&pack)?;
        let language = args.language.choose(&rules)?.language();
        let (title, help) = (rules.name().text(language), rules.name().help(language));
        let seats = match rules.seats().into_inner() {
            (1, 1) => "1 seat".to_owned(),
            (min, max) if min == max => format!("{min} seats"),
            (min, max) => format!("{min} to {max} seats"),
        };
        rows.push(vec![game.name.to_owned(), title.to_owned(), seats]);
        games.push(json!({ "name": game.name, "title": title, "help": help }));
    }
    if args.json {
        return Ok(json::write(&json!({ "games": games }), out)?);
    }
    Ok(terminal::table(&rows, out)?)
}
