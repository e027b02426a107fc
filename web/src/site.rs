//! The files of a site: the page, which is the same for all, and some games.
//!
//! `fuda site` writes them to a folder, and `fuda play --web` serves them from memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path};

use fuda_core::{Locale, Rules};
use fuda_session::protocol::Label;

use crate::Error;
use crate::hints::Hints;

/// The page's files: each one's path, and its bytes.
static CLIENT: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/client.rs"));

/// The page's scripts and stylesheets, bundled and minified: each one's text, by its path.
const BUNDLE: &str = "page.json";

/// The module for relayed rooms, which a site with no server has no use for.
const RELAY: &str = "relay.wasm";

/// What `web/build.sh` makes: the WebAssembly modules, the licences of their crates, and the bundle.
pub const ENGINE_FILES: [&str; 6] = [
    "engine.wasm",
    "decks.wasm",
    RELAY,
    "playground.wasm",
    "THIRD-PARTY-NOTICES.txt",
    BUNDLE,
];

/// The languages that `client/phrases` has. The first is for any other reader.
const LANGUAGES: &[&str] = &["en", "ja", "fr"];

/// Each file's bytes, by its path.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// A game to put on a site.
#[derive(Clone, Debug)]
pub struct Game {
    /// Its pack.
    pub pack: Vec<u8>,
    /// How to draw its table.
    pub hints: Hints,
    /// Pictures by a face's key or `back`: each one's file ending, and its bytes.
    pub pictures: BTreeMap<String, (String, Vec<u8>)>,
}

/// What the page calls.
pub enum BackEnd {
    /// These [`ENGINE_FILES`].
    WebAssembly(Files),
    /// The server that has sent it, which also gives the game to begin with.
    Server {
        /// That game's save.
        opening: String,
    },
    /// The server of `fuda serve`, which has rooms.
    Rooms {
        /// The [`ENGINE_FILES`], without which the page has only hosted rooms.
        engine: Option<Files>,
    },
}

wire! {
    Serialize:

    /// What `site.json` holds.
    pub struct Site {
        /// Null unless the page is to call its server. The path of the save to begin with.
        opening: Option<&'static str>,
        /// Whether its server has rooms.
        rooms: bool,
        /// Whether it has the engine as WebAssembly.
        engine: bool,
        /// The tags of the languages that `phrases/` has.
        languages: &'static [&'static str],
        games: Vec<Listing>,
    }

    /// One of a site's games.
    struct Listing {
        key: String,
        /// Its title and help for a reader of each of the site's languages.
        labels: BTreeMap<&'static str, Label>,
        min_seats: u8,
        max_seats: u8,
        /// The path of its pack.
        pack: String,
        pack_hash: String,
        hints: Hints,
        /// Paths by a face's key, or `back`.
        pictures: BTreeMap<String, String>,
    }
}

/// All the files of a site.
pub fn files(games: Vec<Game>, back_end: BackEnd) -> Result<Files, Error> {
    let mut files = Files::from_iter(
        CLIENT
            .iter()
            .map(|&(path, bytes)| (path.into(), bytes.into())),
    );
    let mut site = Site {
        opening: None,
        rooms: matches!(back_end, BackEnd::Rooms { .. }),
        engine: false,
        languages: LANGUAGES,
        games: Vec::new(),
    };
    for game in games {
        let listing = add_game(game, site.games.len(), &mut files)?;
        if site.games.iter().any(|other| other.key == listing.key) {
            return Err(format!("two games are named `{}`", listing.key).into());
        }
        site.games.push(listing);
    }
    match back_end {
        BackEnd::Rooms { engine } => files.extend(engine.unwrap_or_default()),
        BackEnd::WebAssembly(engine) => {
            files.extend(engine.into_iter().filter(|(name, _)| name != RELAY));
        }
        BackEnd::Server { opening } => {
            let path = site.opening.insert("opening.record");
            files.insert((*path).into(), opening.into_bytes().into());
        }
    }
    site.engine = files.contains_key(ENGINE_FILES[0]);
    if let Some(bundle) = files.remove(BUNDLE) {
        let bundled: BTreeMap<String, String> =
            serde_json::from_slice(&bundle).map_err(|error| format!("{BUNDLE}: {error}"))?;
        files.retain(|path, _| !path.ends_with(".js") && !path.ends_with(".css"));
        for (path, text) in bundled {
            // These become files on the user's disk.
            if !Path::new(&path)
                .components()
                .all(|it| matches!(it, Component::Normal(_)))
            {
                return Err(format!("{BUNDLE}: `{path}` is outside the site").into());
            }
            files.insert(path, text.into_bytes().into());
        }
    }
    files.insert(
        "manifest.webmanifest".into(),
        manifest(&site).into_bytes().into(),
    );
    files.insert("site.json".into(), serde_json::to_vec(&site)?.into());
    files.insert("files.js".into(), offline_list(&files).into_bytes().into());
    Ok(files)
}

/// Changes whenever any of the files does.
pub fn version(files: &Files) -> String {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Paths are made of numbers, as a key may hold anything.
fn add_game(game: Game, number: usize, files: &mut Files) -> Result<Listing, Error> {
    let rules = Rules::load(&game.pack)?;
    let label = |&tag: &&'static str| {
        (
            tag,
            Label::new(rules.name(), Locale::choose(&rules, tag).language()),
        )
    };
    let mut listing = Listing {
        key: rules.name().key().into(),
        labels: LANGUAGES.iter().map(label).collect(),
        min_seats: *rules.seats().start(),
        max_seats: *rules.seats().end(),
        pack: format!("games/{number}/game.pack"),
        pack_hash: format!("{:016x}", rules.hash()),
        hints: game.hints,
        pictures: BTreeMap::new(),
    };
    for (index, (key, (ending, bytes))) in game.pictures.into_iter().enumerate() {
        let path = format!("games/{number}/{index}.{ending}");
        files.insert(path.clone(), bytes.into());
        listing.pictures.insert(key, path);
    }
    files.insert(listing.pack.clone(), game.pack.into());
    Ok(listing)
}

/// What lets a phone install the site. One that has a single game takes its name.
fn manifest(site: &Site) -> String {
    let name = match &site.games[..] {
        [only] => &only.labels[LANGUAGES[0]].name,
        _ => "fuda",
    };
    let manifest = serde_json::json!({
        "name": name,
        "start_url": ".",
        "display": "standalone",
        "background_color": "#1f6b45",
        "icons": [{ "src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable" }],
    });
    manifest.to_string()
}

/// The script that tells the service worker what to keep: the playground only once it is opened.
fn offline_list(files: &Files) -> String {
    let (playground, paths): (Vec<_>, Vec<_>) =
        files.keys().partition(|path| path.contains("playground"));
    format!(
        "self.site = {};\n",
        serde_json::json!({ "version": version(files), "paths": paths, "playground": playground })
    )
}
