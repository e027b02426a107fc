//! A game's hints and pictures, from the files beside its source.
//!
//! A folder has them as `table.toml` and `pictures/`. A single file, such as `snap.fuda` or
//! `snap.pack`, has them as `snap.table.toml` and `snap.pictures/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use fuda_core::Rules;
use fuda_web::hints::Hints;
use fuda_web::site::Game;

use crate::source::{self, GameArgs};
use crate::{input, suggest, terminal};

const MOST_HINT_BYTES: usize = 1 << 20;
const MOST_PICTURE_BYTES: usize = 4 << 20;
/// Not SVG, which can hold a script.
const ENDINGS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "avif"];
const BACK: &str = "back";

fn beside(game: &GameArgs, name: &str) -> PathBuf {
    match game.game.is_dir() {
        true => game.game.join(name),
        false => game.game.with_extension(name),
    }
}

fn picture_paths(game: &GameArgs) -> Vec<PathBuf> {
    let entries = fs::read_dir(beside(game, "pictures"))
        .into_iter()
        .flatten()
        .flatten();
    let shown = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(shown.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// The files that [`dress`] would read, whether they are there or not.
pub fn paths(game: &GameArgs) -> Vec<PathBuf> {
    [vec![beside(game, "table.toml")], picture_paths(game)].concat()
}

/// The pack of `game`, with its hints and pictures.
pub fn dress(pack: Vec<u8>, game: &GameArgs) -> Result<Game> {
    let path = beside(game, "table.toml");
    let hints = match source::bundled(&input::name(&game.game)) {
        _ if path.exists() => &input::read_text(own_file(&path)?, MOST_HINT_BYTES)?,
        Some(bundled) if !game.game.exists() => bundled.table,
        _ => "",
    };
    let pictures = pictures(&Rules::load(&pack)?, game)?;
    let hinted = with_hints(pack, hints).with_context(|| input::name(&path))?;
    Ok(Game { pictures, ..hinted })
}

/// These games, or with none every bundled game.
pub fn all(games: &[PathBuf]) -> Result<Vec<Game>> {
    if games.is_empty() {
        return fuda_games::ALL.iter().map(bundled).collect();
    }
    let games = games.iter().map(GameArgs::named);
    games.map(|game| dress(game.pack()?, &game)).collect()
}

/// A bundled game, whatever files the current folder holds.
fn bundled(game: &fuda_games::Game) -> Result<Game> {
    with_hints(source::bundled_pack(game)?, game.table)
}

/// A pack with the hints in this text, and no pictures.
pub fn with_hints(pack: Vec<u8>, hints: &str) -> Result<Game> {
    Ok(Game {
        hints: Hints::parse(hints, &Rules::load(&pack)?).map_err(|error| anyhow!("{error}"))?,
        pictures: BTreeMap::new(),
        pack,
    })
}

/// A site is made to be published, so a link in someone else's game must not pull a file into it.
fn own_file(path: &Path) -> Result<&Path> {
    ensure!(
        !path.is_symlink(),
        "{} is a link; copy what it leads to",
        input::name(path)
    );
    Ok(path)
}

fn pictures(rules: &Rules<'_>, game: &GameArgs) -> Result<BTreeMap<String, (String, Vec<u8>)>> {
    // A file's name cannot hold the colon of `token:7` everywhere, nor tell capitals apart.
    let spelling = |key: &str| suggest::fold(key).replace([':', '-', '_'], " ");
    let keys = Vec::from_iter(
        rules
            .faces()
            .map(|it| it.key().to_string())
            .chain([BACK.into()]),
    );
    let by_spelling = BTreeMap::from_iter(keys.iter().map(|key| (spelling(key), key)));
    let mut pictures = BTreeMap::new();
    own_file(&beside(game, "pictures"))?;
    for path in picture_paths(game) {
        let (name, stem) = (
            input::name(&path),
            path.file_stem().unwrap_or_default().to_string_lossy(),
        );
        let ending = ENDINGS.into_iter().find(|it| input::has_ending(&path, it));
        let exact = keys.iter().find(|key| **key == stem);
        let left_out =
            |why: &str| terminal::message("warning", &format!("{name} is left out: {why}"));
        match (exact.or(by_spelling.get(&spelling(&stem)).copied()), ending) {
            (_, None) => left_out(&format!("a picture is one of {}", ENDINGS.join(", "))),
            (None, _) => {
                let hint = suggest::hint(&stem, keys.iter().map(String::as_str));
                left_out(&format!("the game has no card `{stem}`{hint}"));
            }
            (Some(key), Some(ending)) => {
                let bytes = input::read_bytes(own_file(&path)?, MOST_PICTURE_BYTES)?;
                let earlier = pictures.insert(key.clone(), (ending.to_owned(), bytes));
                ensure!(earlier.is_none(), "{name} is a second picture for `{key}`");
            }
        }
    }
    Ok(pictures)
}
