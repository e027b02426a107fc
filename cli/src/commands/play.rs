//! `fuda play`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use fuda_core::{Rules, Setup};
use fuda_session::{Options, UndoPolicy};

use crate::language::LanguageArgs;
use crate::play::{self, Host, HotSeat, Players, Seating, Session, Stored, json, same_deal};
use crate::seed;
use crate::setup::{self, SetupArgs};
use crate::source::{self, EngineArgs, GameArgs};
use crate::web::{self, WebArgs};
use crate::{bots, input, terminal};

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

pub fn run(mut args: Args, out: &mut dyn Write) -> Result<()> {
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
    if args.json || args.web.web {
        let session =
            fuda_session::Session::resume(&rules, &stored.saved()?, options(&args, &rules));
        let host = Host::new(session.with_context(named)?);
        host.note_origin(&path, &stored);
        return play_json(&args, host, out);
    }
    if args.bots.is_empty() {
        args.bots = stored.saved()?.players();
    }
    let session = Session::resume(&rules, &stored).with_context(named)?;
    session.note_origin(&path, &stored);
    play(&args, session, same_deal::of_stored(&stored, &rules), out)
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
    if args.json || args.web.web {
        let session = fuda_session::Session::new(&setup, options(args, &rules))?;
        return play_json(args, Host::new(session), out);
    }
    let same_deal = same_deal::of_new(game, &flags);
    play(args, Session::new(&setup)?, Some(same_deal), out)
}

/// The setup's flags, with a seed, and with the seats that `--bots` and `--players` imply.
fn completed_setup(args: &Args, rules: &Rules<'_>) -> Result<SetupArgs> {
    let mut setup = args.setup.clone();
    let named = u8::try_from(args.bots.len().max(args.players.len())).unwrap_or(u8::MAX);
    let seats_all = args.bots.len() > 1 && args.bots.iter().any(|name| play::is_human(name));
    if seats_all || named > Setup::new(rules).seats() {
        setup.seats = setup
            .seats
            .or(Some(named).filter(|named| named >= rules.seats().start()));
    }
    if setup.seed.is_none() {
        let seed = seed::or_random(None)?;
        let is_passed_on =
            rules.find_message(play::TO_SHARE).is_some() && *rules.seats().end() == 1;
        setup.seed = Some(if is_passed_on { seed.shortened() } else { seed });
    }
    Ok(setup)
}

fn play(
    args: &Args,
    mut session: Session<'_>,
    same_deal: Option<String>,
    out: &mut dyn Write,
) -> Result<()> {
    let rules = session.game.rules();
    let locale = args.language.choose(rules)?;
    let seating = Seating::new(rules, session.game.seats(), &args.bots)?;
    let mut players = Players::new(rules, seating.clone())?;
    session.game.set_trace(args.trace);
    session.note_seating(&seating.names().join(","));
    if let Some(path) = &args.record {
        session.record_to(path)?;
    }
    let mut terminal = HotSeat::new(out, &session.game, seating, locale, same_deal)?;
    play::run(&mut session, &mut players, &mut terminal)
}

fn options(args: &Args, rules: &Rules<'_>) -> Options {
    let player = |typed: &String| match play::is_human(typed) {
        true => fuda_session::Seating::HUMAN.to_owned(),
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

fn play_json(args: &Args, mut host: Host<'_>, out: &mut dyn Write) -> Result<()> {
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
    host.play(|host| json::play(host, locale, &mut io::stdin().lock(), out))
}
