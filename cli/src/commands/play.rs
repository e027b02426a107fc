//! `fuda play`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use fuda_core::{Rules, Setup};
use fuda_session::protocol::TO_SHARE;
use fuda_session::{Options, Seating, Session, UndoPolicy};

use crate::language::LanguageArgs;
use crate::play::{Host, Local, Stored, hot_seat, json, same_deal};
use crate::seed;
use crate::setup::{self, SetupArgs};
use crate::source::{self, EngineArgs, GameArgs};
use crate::web::{self, WebArgs};
use crate::{bots, input, suggest, terminal};

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required(false).required_unless_present("resume")))]
pub struct Args {
    #[command(flatten)]
    game: Option<GameArgs>,
    #[command(flatten)]
    language: LanguageArgs,
    /// Who sits where, such as human,search; a shorter list with no human names your opponents
    #[arg(long, value_name = "B,…", value_delimiter = ',')]
    bots: Vec<String>,
    /// What to call the players, in the order of their seats, such as Ann,Bo
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    players: Vec<String>,
    /// Keep a record of the game in this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Go on from a record or a save
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Show the rule stack as each rule card starts
    #[arg(long)]
    trace: bool,
    /// Let a program take the human seats, with one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    web: WebArgs,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let Some(path) = args.resume.clone() else {
        return start(&args, out);
    };
    if args.setup != SetupArgs::default() {
        terminal::message("warning", "a resumed game keeps the setup that it had");
    }
    let stored = Stored::read(&path)?;
    let named = || input::name(&path);
    let pack = source::of_stored(&stored, args.game.as_ref()).with_context(named)?;
    let rules = args.engine.load(&pack).with_context(named)?;
    let session = stored.resume(&rules, options(&args, &rules));
    let host = Host::new(session.with_context(named)?);
    host.note_origin(&path, &stored);
    play(&args, host, same_deal::of_stored(&stored, &rules), out)
}

fn start(args: &Args, out: &mut dyn Write) -> Result<()> {
    let game = args.game.as_ref().context("name a game")?;
    let (pack, added_modules) = game.pack_and_added_modules()?;
    let rules = args.engine.load(&pack)?;
    let flags = completed_setup(args, &rules)?;
    let setup = flags.apply(&rules)?;
    // Someone who adds a module most likely means to play with it.
    for key in added_modules {
        if setup::is_module_off(&setup, &key) {
            let note = format!("`{key}` is off; `--rules +{key}` switches it on");
            terminal::message("note", &note);
        }
    }
    let host = Host::new(Session::new(&setup, options(args, &rules))?);
    play(args, host, Some(same_deal::of_new(game, &flags)), out)
}

/// Whether a name in a `--bots` list is `human`, however it was typed.
fn is_human(name: &str) -> bool {
    suggest::fold(name) == Seating::HUMAN
}

/// The setup's flags, with a seed, and with the seats that `--bots` and `--players` imply.
fn completed_setup(args: &Args, rules: &Rules<'_>) -> Result<SetupArgs> {
    let mut setup = args.setup.clone();
    let named = u8::try_from(args.bots.len().max(args.players.len())).unwrap_or(u8::MAX);
    let seats_all = args.bots.len() > 1 && args.bots.iter().any(|name| is_human(name));
    if seats_all || named > Setup::new(rules).seats() {
        setup.seats = setup
            .seats
            .or(Some(named).filter(|named| named >= rules.seats().start()));
    }
    if setup.seed.is_none() {
        let seed = seed::or_random(None)?;
        let is_passed_on = rules.find_message(TO_SHARE).is_some() && *rules.seats().end() == 1;
        setup.seed = Some(if is_passed_on { seed.shortened() } else { seed });
    }
    Ok(setup)
}

fn options(args: &Args, rules: &Rules<'_>) -> Options {
    let player = |typed: &String| match is_human(typed) {
        true => Seating::HUMAN.to_owned(),
        false => bots::spelling(rules, typed),
    };
    let mut options = Options::default();
    options.players = args.bots.iter().map(player).collect();
    options.names = args.players.clone();
    // The people, or the program's seats, are all at this one terminal.
    options.undo = UndoPolicy::Anyones;
    options.trace = args.trace;
    options
}

fn play(
    args: &Args,
    mut host: Host<'_>,
    same_deal: Option<String>,
    out: &mut dyn Write,
) -> Result<()> {
    let locale = args.language.choose(host.session.game().rules())?;
    if args.web.web {
        let (game, language) = (args.game.as_ref(), args.language.lang.as_deref());
        return web::play(
            &args.web,
            &host.session,
            game,
            args.resume.is_some(),
            language,
            out,
        );
    }
    if let Some(path) = &args.record {
        host.record_to(path)?;
    }
    host.play(|host| {
        if args.json {
            return json::play(host, locale, &mut io::stdin().lock(), out);
        }
        let streams = host.streams();
        let mut connection = Local::open(host, streams, locale)?;
        connection.same_deal = same_deal;
        let played = hot_seat::play(&mut connection, out);
        connection.close().and(played)
    })
}
