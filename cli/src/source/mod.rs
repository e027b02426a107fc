//! The GAME argument: where a game's sources and its pack come from.

mod released;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fuda_compiler::{Diagnostics, Source};
use fuda_core::pack::PackError;
use fuda_core::{Rules, limits};

use crate::play::Stored;
use crate::{input, shell, suggest, terminal};

const MOST_BYTES: usize = 16 << 20;

#[derive(clap::Args, Clone)]
pub struct GameArgs {
    /// A bundled game's name, a source file or folder, or a pack
    pub game: PathBuf,
    /// Add a source file or folder to the game
    #[arg(long, value_name = "FILE", requires = "game")]
    pub with: Vec<PathBuf>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct EngineArgs {
    /// Interpret a bundled game, as any other is, and do not run its native code
    #[arg(long)]
    interpret: bool,
}

impl EngineArgs {
    pub fn load(self, pack: &[u8]) -> Result<Rules<'_>, PackError> {
        let rules = Rules::load(pack)?;
        Ok(match self.interpret {
            true => rules,
            false => rules.with_native(fuda_games_native::ALL),
        })
    }
}

impl GameArgs {
    pub fn named(game: impl Into<PathBuf>) -> Self {
        Self {
            game: game.into(),
            with: Vec::new(),
        }
    }

    /// The game's pack, which [`Rules::load`] accepts. Warnings go to standard error.
    pub fn pack(&self) -> Result<Vec<u8>> {
        if self.with.is_empty() && is_pack(&self.game) {
            let pack = input::read_bytes(&self.game, limits::PACK_BYTES)?;
            Rules::load(&pack).with_context(|| input::name(&self.game))?;
            return Ok(pack);
        }
        compile(&self.sources()?)
    }

    /// The [pack](Self::pack), and the keys of the modules that `--with` adds to it.
    pub fn pack_and_added_modules(&self) -> Result<(Vec<u8>, Vec<String>)> {
        if self.with.is_empty() {
            return Ok((self.pack()?, Vec::new()));
        }
        let files = self.own_files()?;
        let own = files.len();
        let sources = self.extended(files)?;
        let pack = compile(&sources)?;
        // A game that does not compile without the added files has them as a part of itself.
        let Ok(plain) = fuda_compiler::compile(&sources[..own]) else {
            return Ok((pack, Vec::new()));
        };
        let (plain, whole) = (Rules::load(&plain.pack)?, Rules::load(&pack)?);
        let keys = whole.modules().map(|module| module.label.key());
        let added = keys.filter(|key| plain.find_module(key).is_none());
        let added = added.map(String::from).collect();
        Ok((pack, added))
    }

    /// Whether it is not a pack.
    pub fn has_source(&self) -> bool {
        !is_pack(&self.game)
    }

    /// The game's files, then those of `--with`.
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.extended(self.own_files()?)
    }

    fn own_files(&self) -> Result<Vec<Source>> {
        let (path, name) = (&self.game, input::name(&self.game));
        ensure!(
            !is_pack(path),
            "{name} is a pack, and this needs the game's source"
        );
        ensure!(
            !is_saved_game(path),
            "{name} is a saved game; go on with `fuda play --resume {}`",
            shell::path(path)
        );
        match (load(path), bundled(&name)) {
            (Err(error), Some(game)) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Source::from_files(game.files))
            }
            (Err(_), None) if !path.exists() => Err(missing(path)),
            (loaded, _) => Ok(loaded?),
        }
    }

    fn extended(&self, mut sources: Vec<Source>) -> Result<Vec<Source>> {
        let size = |sources: &[Source]| sources.iter().map(|it| it.text.len()).sum::<usize>();
        let mut bytes = size(&sources);
        for path in &self.with {
            let mut added = load(path)?;
            added.iter_mut().for_each(|it| it.is_addition = true);
            bytes += size(&added);
            ensure!(
                bytes <= MOST_BYTES,
                "with {}, the game's source is larger than the limit of {} MiB",
                input::name(path),
                MOST_BYTES >> 20
            );
            sources.extend(added);
        }
        Ok(sources)
    }
}

/// [`Source::load`], with the files kept from being written and their names safe to show.
fn load(path: &Path) -> io::Result<Vec<Source>> {
    let mut sources = Source::load(path)?;
    input::protect(path);
    for source in &mut sources {
        input::protect(Path::new(&source.name));
        source.name = terminal::safe(&source.name);
    }
    Ok(sources)
}

fn compile(sources: &[Source]) -> Result<Vec<u8>> {
    let compiled = fuda_compiler::compile(sources)?;
    report(&compiled.warnings);
    Ok(compiled.pack)
}

/// The bundled game with this name, or with this key, as JSON and records give it.
pub fn bundled(name: &str) -> Option<&'static fuda_games::Game> {
    fuda_games::find(&name.replace('_', "-"))
}

/// The pack of a bundled game, whatever files the current folder holds.
pub fn bundled_pack(game: &fuda_games::Game) -> Result<Vec<u8>> {
    Ok(fuda_compiler::compile(&Source::from_files(game.files))?.pack)
}

fn starts_with(path: &Path, mark: &[u8]) -> bool {
    let mut start = vec![0; mark.len()];
    // Peeking into a pipe would use its bytes up.
    path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == mark
}

fn is_pack(path: &Path) -> bool {
    starts_with(path, b"fudapack") || input::has_ending(path, "pack") && !path.is_dir()
}

fn is_saved_game(path: &Path) -> bool {
    starts_with(path, b"fudasave") || starts_with(path, b"fuda record ")
}

/// Whether someone's rules are in this file, or in the one that it links to.
pub fn is_source(path: &Path) -> bool {
    let has_ending = |path: &Path| input::has_ending(path, "fuda");
    (has_ending(path) || path.canonicalize().is_ok_and(|real| has_ending(&real)))
        && path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0)
        && !starts_with(path, b"fudapack")
        && !is_saved_game(path)
}

fn missing(path: &Path) -> anyhow::Error {
    let name = &input::name(path);
    let bundled = Vec::from_iter(fuda_games::ALL.iter().map(|game| game.name));
    let file = format!("{name}.fuda");
    let near_file = Path::new(&file).is_file().then_some(file.as_str());
    let advice = match suggest::hint(name, bundled.iter().copied().chain(near_file)) {
        hint if hint.is_empty() => format!("; the bundled games are {}", bundled.join(", ")),
        hint => hint,
    };
    anyhow::anyhow!("there is no file, folder or bundled game `{name}`{advice}")
}

/// Draws errors and warnings on standard error.
pub fn report(diagnostics: &Diagnostics) {
    let mut err = io::stderr();
    let drawn = terminal::drawing(&err, |color| diagnostics.render(color));
    // With standard error closed there is nowhere left to report to.
    let _ = err.write_all(drawn.as_bytes());
}

/// The pack for a record or a save: its own, which may be a bundled game's of an earlier release;
/// or else that of `game`; or else the bundled game's.
pub fn of_stored(stored: &Stored, game: Option<&GameArgs>) -> Result<Vec<u8>> {
    let saved = stored.saved()?;
    let Some(pack) = saved.pack()?.or_else(|| released::pack_of(&saved)) else {
        return match (game, saved.record().and_then(|it| bundled(it.game()))) {
            (Some(game), _) => game.pack(),
            (None, Some(game)) => bundled_pack(game),
            (None, None) => bail!("it holds no pack; name its game"),
        };
    };
    let Some(game) = game else {
        return Ok(pack);
    };
    let why = match game.pack() {
        Ok(named) if named == pack => return Ok(pack),
        Ok(named) => {
            let (own, named) = (
                Rules::load(&pack)?.name().key(),
                Rules::load(&named)?.name().key(),
            );
            ensure!(own == named, "it is a game of `{own}`, not of `{named}`");
            "those named here differ".to_owned()
        }
        // A game that no longer compiles must not stand between a player and their save.
        Err(error) if error.is::<Diagnostics>() => "those named here do not compile".to_owned(),
        Err(error) => format!("{error:#}"),
    };
    let warning = format!("a resumed game keeps the rules that it had; {why}");
    terminal::message("warning", &warning);
    Ok(pack)
}
