//! `fuda site`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use fuda_web::site::{self, BackEnd, ENGINE_FILES};

use crate::web::{art, engine};
use crate::{input, output};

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
    let engine = args.engine.or_else(engine::installed).context(
        "a site needs the engine as WebAssembly, and this fuda was installed without it. Pass \
         --engine with share/fuda/web of a release archive, or with what web/build.sh makes in a \
         checkout. `fuda play GAME --web` needs neither",
    )?;
    let back_end = BackEnd::WebAssembly(engine::read(&engine)?);
    let files =
        site::files(art::all(&args.games)?, back_end).map_err(|error| anyhow!("{error}"))?;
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
