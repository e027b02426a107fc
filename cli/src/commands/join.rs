//! `fuda join`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::language::LanguageArgs;
use crate::play::remote::{self, Address, Player};

#[derive(clap::Args)]
pub struct Args {
    /// The link that the room's creator has sent
    link: String,
    /// What to call you
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    language: LanguageArgs,
    /// Write the game's record to this file once it is over
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let a program take the seat, with one JSON object a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let player = Player {
        name: args.name.as_deref().unwrap_or_default(),
        language: args.language.tag(),
        is_program: args.json,
        record: args.record.as_deref(),
    };
    remote::join(Address::of_room(&args.link)?, &player, out)
}
