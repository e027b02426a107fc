//! `fuda replay`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fuda_core::{Record, Rules, Seat};
use fuda_online::deal::Deal;
use fuda_session::{Options, Seating, Session};
use serde_json::json;

use crate::input;
use crate::json::{self, seats};
use crate::language::LanguageArgs;
use crate::play::save_file::SaveFiles;
use crate::play::{Host, Local, Stored, review};
use crate::source::{self, GameArgs};
use crate::terminal::{self, safe};

#[derive(clap::Args)]
pub struct Args {
    /// A record, from `play --record`, `save` at a prompt, or a fault in `sim`
    file: PathBuf,
    /// Play it under this game as it is now, not under the pack that the record holds
    #[arg(long, value_name = "GAME")]
    game: Option<PathBuf>,
    /// Write the last position as a save, which the engine can restore in any host
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Step through the game, forwards and back
    #[arg(long)]
    step: bool,
    /// Step through it as this seat saw it, counting from 0 [default: as a spectator]
    #[arg(long, value_name = "N", requires = "step")]
    seat: Option<Seat>,
    #[command(flatten)]
    language: LanguageArgs,
    /// Print the result as JSON, or with --step every step
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let named = || input::name(&args.file);
    let stored = Stored::read(&args.file)?;
    let record = stored
        .record()
        .context("this is a save, which holds no answers; `fuda play --resume` opens it");
    let record = record.with_context(named)?;
    let pack = match &args.game {
        Some(game) => GameArgs::named(game.clone()).pack()?,
        None => source::of_stored(&stored, None).with_context(named)?,
    };
    let rules = Rules::load(&pack).with_context(named)?;
    let saved = stored.saved()?;
    let mut options = Options::default();
    // Nobody plays on, and the record's own bots may be gone from today's rules.
    let stand_in = |player: String| match player == Seating::HUMAN {
        true => player,
        false => "random".to_owned(),
    };
    options.players = saved.players().into_iter().map(stand_in).collect();
    let session = match args.step {
        true => stored.resume(&rules, options),
        false => Session::resume(&rules, &saved, options).map_err(Into::into),
    };
    let session = session.with_context(named)?;
    let game = session.game();
    // A game may also end in a fault that shows only when its offers are listed.
    for prompt in (0..game.seats()).filter_map(|seat| game.prompt(seat)) {
        prompt.count().with_context(named)?;
    }
    if let Some(path) = &args.save {
        let mut bytes = vec![0; game.save_size(true)];
        SaveFiles::default().write(path, game.save(&mut bytes, true)?)?;
    }
    if args.step {
        let locale = args.language.choose(&rules)?;
        let mut host = Host::new(session);
        let last = host.session.decisions();
        let connection = &mut Local::open(&mut host, vec![args.seat], locale)?;
        return match args.json {
            true => review::print_all(connection, last, out),
            false => review::review(connection, out),
        };
    }
    let deal = str::from_utf8(stored.bytes())
        .ok()
        .and_then(Deal::of_record);
    let is_fair =
        |deal: &Deal| (record.setup(&rules)).is_ok_and(|it| deal.explains(&it, &saved.players()));
    ensure!(
        deal.as_ref().is_none_or(is_fair),
        "{}: the game was not dealt as its `# deal` line says",
        named()
    );
    let commitment = deal.map(|it| it.commitment());
    let written = report(&record, &session, commitment, args.json, out);
    ensure!(
        record.has_closing_hash(),
        "{}: the answers are legal, but the record does not end in a hash, so the game cannot be \
         checked; `fuda play --resume` goes on from it",
        named()
    );
    written
}

fn report(
    record: &Record<'_>,
    session: &Session<'_>,
    commitment: Option<String>,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let (hash, winners) = (
        json::hash(session.game().hash()),
        session.winners().map(seats),
    );
    let scores = session.game().spectator_view().scores();
    if as_json {
        let mut report = json!({
            "game": record.game(),
            "hash": hash,
            "checked": record.has_closing_hash(),
            "decisions": record.decisions(),
            "over": winners.is_some(),
            "winners": winners,
            "scores": scores,
            "undone": record.is_marked(),
        });
        if let Some(commitment) = commitment {
            report["commitment"] = commitment.into();
        }
        return Ok(json::write(&report, out)?);
    }
    let result = winners.map_or("not finished".to_owned(), |winners| {
        format!("winning seats {winners:?}, scores {scores:?}")
    });
    let hash = match record.has_closing_hash() {
        true => hash,
        false => format!("{hash} (not checked: the record does not end in a hash)"),
    };
    let mut rows = vec![
        ("Game", safe(record.game())),
        ("Decisions", record.decisions().to_string()),
        ("Result", result),
        ("Hash", hash),
    ];
    rows.extend(commitment.map(|it| ("Commitment", it)));
    if record.is_marked() {
        rows.push((
            "Undo",
            "an answer was taken back after a card had been seen".to_owned(),
        ));
    }
    let rows = Vec::from_iter(
        rows.into_iter()
            .map(|(name, value)| vec![name.to_owned(), value]),
    );
    Ok(terminal::table(&rows, out)?)
}
