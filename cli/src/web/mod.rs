//! The browser table: the files of a game's site, and the server of `play --web`.

pub mod art;
pub mod engine;
mod server;

use std::io::Write;
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use fuda_compiler::Diagnostics;
use fuda_session::Session;
use fuda_web::site::{self, BackEnd, Files};

use crate::source::GameArgs;
use crate::terminal;
use server::Server;

#[derive(clap::Args)]
#[command(next_help_heading = "In a browser")]
pub struct WebArgs {
    /// Play at a table in the browser, which follows changes to the game's files
    #[arg(long, conflicts_with_all = ["json", "record", "trace"])]
    pub web: bool,
    /// The port to listen on, at 127.0.0.1 [default: any free one]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
    /// Only print the link
    #[arg(long, requires = "web")]
    no_open: bool,
}

/// What shows whether a game's files have changed: their text, or their size and time.
type Stamp = (Vec<String>, Vec<Option<(u64, SystemTime)>>);

/// The site of one game, kept up with its files.
struct LiveSite {
    /// `None` for a stored game, which keeps its own rules.
    source: Option<GameArgs>,
    stamp: Stamp,
    opening: String,
    files: Files,
    version: String,
    /// Why the files as they now are give no game.
    errors: Option<String>,
}

/// Serves a page that begins with `session`, until the command is stopped. `game` is where its hints
/// and pictures are, and unless it `is_resumed`, its rules.
pub fn play(
    args: &WebArgs,
    session: &Session<'_>,
    game: Option<&GameArgs>,
    is_resumed: bool,
    language: Option<&str>,
    out: &mut dyn Write,
) -> Result<()> {
    let rules = session.game().rules();
    let bundled = GameArgs::named(rules.name().key());
    let dressed = match game {
        Some(game) if !is_resumed => art::dress(rules.bytes().to_vec(), game)?,
        // Today's hints may not suit the rules that a stored game has kept.
        game => art::dress(rules.bytes().to_vec(), game.unwrap_or(&bundled))
            .or_else(|_| art::with_hints(rules.bytes().to_vec(), ""))?,
    };
    let source = game.filter(|_| !is_resumed);
    let mut site = LiveSite {
        source: source.cloned(),
        stamp: source.map(stamp).unwrap_or_default(),
        opening: session.save(),
        files: Files::new(),
        version: String::new(),
        errors: None,
    };
    site.show(dressed)?;
    let engine = match rules.is_native() {
        true => fuda_web::Engine::with_native(fuda_games_native::ALL),
        false => fuda_web::Engine::default(),
    };
    let server = Server::bind(args.port.unwrap_or(0), engine, site)?;
    let is_tag = |tag: &&str| {
        tag.bytes()
            .all(|it| it.is_ascii_alphanumeric() || it == b'-')
    };
    let query = language.filter(is_tag).map(|tag| format!("?lang={tag}"));
    let link = server.link() + &query.unwrap_or_default();
    writeln!(out, "{link}")?;
    out.flush()?;
    terminal::message("note", "the table is served until you press Ctrl-C");
    if !args.no_open
        && let Err(error) = open::that_detached(&link)
    {
        terminal::message(
            "note",
            &format!("no browser opened ({error}); open the link yourself"),
        );
    }
    server.run();
    Ok(())
}

fn stamp(game: &GameArgs) -> Stamp {
    let sources = game.sources().unwrap_or_default().into_iter();
    let others = art::paths(game).into_iter().chain([game.game.clone()]);
    let measure = |path: std::path::PathBuf| {
        let file = path.metadata().ok().filter(|it| it.is_file())?;
        Some((file.len(), file.modified().ok()?))
    };
    (
        sources.map(|it| it.text).collect(),
        others.map(measure).collect(),
    )
}

impl LiveSite {
    fn show(&mut self, game: site::Game) -> Result<()> {
        let opening = self.opening.clone();
        let files = site::files(vec![game], BackEnd::Server { opening });
        self.files = files.map_err(|error| anyhow!("{error}"))?;
        self.version = site::version(&self.files);
        Ok(())
    }

    /// Builds the game again if its files have changed. While they are wrong, the last good one stays.
    fn refresh(&mut self) {
        let Some(game) = &self.source.clone() else {
            return;
        };
        let now = stamp(game);
        if now != std::mem::replace(&mut self.stamp, now.clone()) {
            let shown = game
                .pack()
                .and_then(|pack| self.show(art::dress(pack, game)?));
            self.errors = shown
                .err()
                .map(|error| match error.downcast_ref::<Diagnostics>() {
                    Some(diagnostics) => diagnostics.render(false),
                    None => format!("{error:#}"),
                });
        }
    }
}
