//! `fuda play`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use fuda_compiler::Debugger;
use fuda_core::{Rules, Setup};
use fuda_online::protocol::{Kind, Plan};
use fuda_session::protocol::TO_SHARE;
use fuda_session::{Options, Seating, Session, UndoPolicy};

use crate::language::LanguageArgs;
use crate::play::remote::{self, Address, Player};
use crate::play::{Host, Local, Stored, hot_seat, json, same_deal};
use crate::seed;
use crate::setup::{self, SetupArgs};
use crate::source::{self, EngineArgs, GameArgs};
use crate::web::{self, WebArgs};
use crate::{Usage, bots, input, suggest, terminal};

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
    /// Play on from where this test of the game's ends, or fails; a part of its name will do
    #[arg(long, value_name = "TEST", conflicts_with_all = ["resume", "server"])]
    from: Option<String>,
    /// Show each rule card as it starts and what the rules print, and take `print EXPRESSION` at prompts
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
    #[command(flatten)]
    room: RoomArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Online")]
struct RoomArgs {
    /// Open a room for the human seats on this `fuda serve`, and take the first
    #[arg(long, value_name = "URL", conflicts_with_all = ["resume", "trace", "web"])]
    server: Option<String>,
    /// Let the players' devices run the rules, which may then be your own; each holds the whole game
    #[arg(long, requires = "server")]
    relay: bool,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    if let Some(server) = &args.room.server {
        return open_room(&args, Address::of_server(server)?, out);
    }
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
    if args.from.is_some() || args.trace && game.has_source() {
        return debug(args, game, out);
    }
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

/// Plays a game that is compiled for its author to look into.
fn debug(args: &Args, game: &GameArgs, out: &mut dyn Write) -> Result<()> {
    let sources = game.sources()?;
    let debugger = Debugger::new(&sources, args.from.is_some())?;
    source::report(debugger.warnings());
    let rules = args.engine.load(debugger.pack())?;
    let (options, mut same_deal) = (options(args, &rules), None);
    let session = if let Some(name) = &args.from {
        if args.setup != SetupArgs::default() {
            bail!(Usage("a test has its own setup; change it there".into()));
        }
        let (ended, failure) = debugger.after_test(find_test(&debugger, name)?, &rules);
        if let Some(failure) = failure {
            let drawn = terminal::drawing(&io::stderr(), |color| failure.render(color));
            writeln!(io::stderr(), "{drawn}")?;
            terminal::message("note", "play goes on from where the test fails");
        }
        Session::from_game(&ended.context("the test cannot be set up")?, options)?
    } else {
        let flags = completed_setup(args, &rules)?;
        same_deal = Some(same_deal::of_new(game, &flags));
        Session::new(&flags.apply(&rules)?, options)?
    };
    let mut host = Host::new(session);
    host.debugger = args.trace.then_some(&debugger);
    play(args, host, same_deal, out)
}

/// The test with this name, or else the only one whose name holds it.
fn find_test(debugger: &Debugger<'_>, name: &str) -> Result<usize> {
    let wanted = suggest::fold(name);
    let tests = debugger.tests().enumerate();
    let mut found = Vec::from_iter(tests.filter(|(_, it)| suggest::fold(it).contains(&wanted)));
    if found.iter().any(|&(_, it)| it == name) {
        found.retain(|&(_, it)| it == name);
    }
    match found[..] {
        [] => bail!("no test's name holds \"{name}\""),
        [(index, _)] => Ok(index),
        _ => {
            let names = String::from_iter(found.iter().map(|(_, it)| format!("\n  {it}")));
            bail!("several tests' names hold \"{name}\":{names}")
        }
    }
}

fn open_room(args: &Args, server: Address, out: &mut dyn Write) -> Result<()> {
    let game = args.game.as_ref().context("name a game")?;
    let (name, is_relayed) = (input::name(&game.game), args.room.relay);
    let player = Player {
        name: args.players.first().map_or("", |name| name),
        language: args.language.tag(),
        is_program: args.json,
        record: args.record.as_deref(),
    };
    if args.players.len() > 1 {
        bail!(Usage("in a room, each player gives their own name".into()));
    }
    if !is_relayed && !game.with.is_empty() {
        bail!(Usage(
            "a server plays only its own rules; add --relay".into()
        ));
    }
    let mut plan = Plan {
        start_when_full: true,
        ..Plan::default()
    };
    // The server may have a game that this machine has not.
    let only_seats = SetupArgs {
        seats: args.setup.seats,
        ..SetupArgs::default()
    };
    if !is_relayed && !game.game.exists() && source::bundled(&name).is_none() {
        let is_plain = args.setup == only_seats && (args.bots.is_empty() || seats_all(args));
        ensure!(
            is_plain,
            "`{name}` is not on this machine, so it takes only --seats, or --bots with every seat"
        );
        (plan.settings.seats, plan.players) = (args.setup.seats, args.bots.clone());
        let key = name.replace('-', "_");
        return remote::create(server, (Kind::Hosted, key, plan), &[], &player, out);
    }
    let pack = game.pack()?;
    let rules = args.engine.load(&pack)?;
    let key = rules.name().key().to_owned();
    if !is_relayed && game.game.exists() {
        let note = format!("the server plays its own `{key}`; with --relay, the room plays yours");
        terminal::message("note", &note);
    }
    let mut flags = completed_setup(args, &rules)?;
    flags.seed = args.setup.seed;
    let (setup, settings) = flags.settings(&rules)?;
    let session = Session::new(&setup, options(args, &rules))?;
    (plan.settings, plan.players) = (settings, session.seating().players().to_vec());
    let kind = if is_relayed {
        Kind::Relayed
    } else {
        Kind::Hosted
    };
    remote::create(server, (kind, key, plan), &pack, &player, out)
}

/// Whether `--bots` lists every seat.
fn seats_all(args: &Args) -> bool {
    args.bots.len() > 1 && args.bots.iter().any(|name| is_human(name))
}

/// Whether a name in a `--bots` list is `human`, however it was typed.
fn is_human(name: &str) -> bool {
    suggest::fold(name) == Seating::HUMAN
}

/// The setup's flags, with a seed, and with the seats that `--bots` and `--players` imply.
fn completed_setup(args: &Args, rules: &Rules<'_>) -> Result<SetupArgs> {
    let mut setup = args.setup.clone();
    let named = u8::try_from(args.bots.len().max(args.players.len())).unwrap_or(u8::MAX);
    if seats_all(args) || named > Setup::new(rules).seats() {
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
            args.resume.is_some() || args.from.is_some(),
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
