//! `fuda site`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use fuda_web::site::{self, BackEnd, ENGINE_FILES};

use crate::source::GameArgs;
use crate::web::art;
use crate::{input, output};

const MOST_MODULE_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games' names, source files or folders, or packs [default: every bundled game]
    games: Vec<PathBuf>,
    /// The folder to write; it must be new, empty, or a site already
    #[arg(short, long, value_name = "FOLDER", default_value = "site")]
    output: PathBuf,
    /// The folder with the engine as WebAssembly [default: share/fuda/web, beside this command's bin]
    #[arg(long, value_name = "FOLDER")]
    engine: Option<PathBuf>,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let engine = args.engine.map_or_else(installed_engine, Ok)?;
    let read = |name: &str| {
        let bytes = input::read_bytes(&engine.join(name), MOST_MODULE_BYTES)?;
        Ok((name.to_owned(), bytes.into()))
    };
    let back_end = BackEnd::WebAssembly(ENGINE_FILES.into_iter().map(read).collect::<Result<_>>()?);
    let games: Result<Vec<_>> = match args.games.is_empty() {
        true => fuda_games::ALL.iter().map(art::bundled).collect(),
        false => {
            let games = args.games.iter().map(GameArgs::named);
            games.map(|game| art::dress(game.pack()?, &game)).collect()
        }
    };
    let files = site::files(games?, back_end).map_err(|error| anyhow!("{error}"))?;
    let (folder, name) = (&args.output, input::name(&args.output));
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty
            || ["site.json", ENGINE_FILES[0]]
                .iter()
                .all(|it| folder.join(it).is_file()),
        "{name} has files, and is not a site; name another folder with -o"
    );
    // A game that is no longer listed must not stay published.
    let numbered = (0..).map(|number| folder.join(format!("games/{number}")));
    for old in numbered.take_while(|old| old.join("game.pack").is_file()) {
        fs::remove_dir_all(old).context(name.clone())?;
    }
    for (path, bytes) in &files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder)).context(name.clone())?;
        output::write(&path, bytes)?;
    }
    Ok(writeln!(
        out,
        "Wrote {name} ({} files). Put it on any file host.",
        files.len()
    )?)
}

fn installed_engine() -> Result<PathBuf> {
    let command = env::current_exe()?.canonicalize()?;
    let folder = command
        .ancestors()
        .nth(2)
        .unwrap_or(Path::new(""))
        .join("share/fuda/web");
    ensure!(
        folder.is_dir(),
        "a site needs the engine as WebAssembly, and this fuda was installed without it. Pass \
         --engine with share/fuda/web of a release archive, or with what web/build.sh makes in a \
         checkout. `fuda play GAME --web` needs neither"
    );
    Ok(folder)
}
