//! The documents that are open, the files around them, and the games that they make.
//!
//! A file's game is the nearest folder above it in which a file declares `game`, if that folder
//! holds no other game. Otherwise the file stands alone. An open document counts in place of its file.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use fuda_syntax::ast::Item;
use fuda_syntax::source::{FOLDER_DEPTH, Source, Span};
use lsp_types::{Location, TextDocumentPositionParams, Uri};

use crate::document::Document;
use crate::game::{Cursor, Game};
use crate::{Reply, uri};

/// The files that are not open. Each is named by its URI with no escapes, and a folder's ends in `/`.
pub trait Disk {
    /// The `.fuda` files in a folder itself.
    fn files_in(&self, folder: &str) -> Vec<String>;
    /// Those of the game that is this folder, from the folders within it too.
    fn files_under(&self, folder: &str) -> Vec<String>;
    /// A file's text.
    fn read(&self, file: &str) -> Option<String>;
    /// Puts a file of the standard library where the editor can open it, and says where.
    fn show_library(&mut self, name: &str, text: &str) -> Option<String>;
}

/// For a host with no files, whose games are made of open documents alone.
pub struct NoDisk;

impl Disk for NoDisk {
    fn files_in(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn files_under(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str) -> Option<String> {
        None
    }

    fn show_library(&mut self, _: &str, _: &str) -> Option<String> {
        None
    }
}

pub struct Open {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
    pub document: Document,
}

pub struct Workspace {
    disk: Box<dyn Disk>,
    /// By address.
    pub open: BTreeMap<String, Open>,
    /// What has been read from the disk since it may last have changed.
    texts: HashMap<String, Option<String>>,
    /// Whether each file that has been looked at declares `game`.
    mains: HashMap<String, bool>,
    /// The files of each document's game, if it has one.
    members: HashMap<String, Option<Vec<String>>>,
    games: Vec<Rc<Game>>,
    /// The name of each library file that has been shown, by its address.
    shown: HashMap<String, String>,
}

impl Workspace {
    pub fn new(disk: Box<dyn Disk>) -> Self {
        Self {
            disk,
            open: BTreeMap::new(),
            texts: HashMap::new(),
            mains: HashMap::new(),
            members: HashMap::new(),
            games: Vec::new(),
            shown: HashMap::new(),
        }
    }

    /// Makes the next question look at the disk afresh.
    pub fn forget_disk(&mut self) {
        self.texts.clear();
        self.mains.clear();
        self.members.clear();
    }

    fn text(&mut self, address: &str) -> Option<&str> {
        if let Some(open) = self.open.get(address) {
            return Some(&open.document.text);
        }
        let text = self.texts.entry(address.to_owned());
        text.or_insert_with(|| self.disk.read(address)).as_deref()
    }

    fn declares_game(&mut self, address: &str) -> bool {
        if let Some(&known) = self.mains.get(address) {
            return known;
        }
        let declares = self.text(address).is_some_and(|text| {
            let items = fuda_syntax::parse(text, 0, &mut { fuda_syntax::TOKENS }, &mut Vec::new());
            items.iter().any(|item| matches!(item, Item::Game(_)))
        });
        self.mains.insert(address.to_owned(), declares);
        declares
    }

    /// The files in a folder, or also those of the folders within it, in the order of the compiler.
    fn files(&self, folder: &str, is_deep: bool) -> Vec<String> {
        let on_disk = if is_deep {
            self.disk.files_under(folder)
        } else {
            self.disk.files_in(folder)
        };
        let open = self.open.keys().filter(|address| {
            address.strip_prefix(folder).is_some_and(|rest| {
                let is_hidden = rest.split('/').any(|name| name.starts_with('.'));
                let is_source = rest.to_ascii_lowercase().ends_with(".fuda");
                is_source && !is_hidden && (is_deep || !rest.contains('/'))
            })
        });
        let open = open.filter(|address| !self.shown.contains_key(*address));
        let mut files = Vec::from_iter(on_disk.into_iter().chain(open.cloned()));
        files.sort_by(|one, other| one.split('/').cmp(other.split('/')));
        files.dedup();
        files
    }

    fn find_members(&mut self, address: &str) -> Option<Vec<String>> {
        let root = uri::folders(address).take(FOLDER_DEPTH + 1).find(|folder| {
            self.files(folder, false)
                .iter()
                .any(|file| self.declares_game(file))
        });
        let files = root.map(|root| self.files(root, true)).unwrap_or_default();
        let games = files.iter().filter(|file| self.declares_game(file)).count();
        if games == 1 && files.iter().any(|file| file == address) {
            return Some(files);
        }
        self.declares_game(address)
            .then(|| vec![address.to_owned()])
    }

    fn members(&mut self, address: &str) -> Option<Vec<String>> {
        let known = self.members.get(address).cloned();
        // A file with no game may have been given a `game` since.
        if known == Some(None) {
            self.mains.remove(address);
        }
        if let Some(known) = known
            && (known.is_some() || !self.declares_game(address))
        {
            return known;
        }
        let found = self.find_members(address);
        self.members.insert(address.to_owned(), found.clone());
        found
    }

    /// The game of a document as it is now, and the document's number in it.
    pub fn game(&mut self, address: &str) -> Reply<(Rc<Game>, u32)> {
        if let Some(name) = self.shown.get(address) {
            let found = self
                .games
                .iter()
                .find_map(|game| Some((game.clone(), game.file(name)?)));
            return found.ok_or_else(|| "no open game uses this library".to_owned());
        }
        let members = self.members(address);
        let is_declared = members.is_some();
        let sources = members
            .unwrap_or_else(|| vec![address.to_owned()])
            .into_iter()
            .filter_map(|file| {
                // `Source::new` would drop a byte order mark, which the client counts.
                let mut source = Source::new(&file, "");
                source.text = self.text(&file)?.to_owned();
                Some(source)
            });
        let sources = sources.collect();
        let game = self.analysed(sources, is_declared);
        let file = game
            .file(address)
            .ok_or_else(|| format!("cannot read {address}"))?;
        Ok((game, file))
    }

    fn analysed(&mut self, sources: Vec<Source>, is_declared: bool) -> Rc<Game> {
        let known = self
            .games
            .iter()
            .find(|game| game.sources == sources && game.is_declared == is_declared);
        known.cloned().unwrap_or_else(|| {
            let game = Rc::new(Game::new(sources, is_declared));
            self.games.push(game.clone());
            game
        })
    }

    /// The games of the open documents. All others are dropped.
    pub fn open_games(&mut self) -> Vec<Rc<Game>> {
        let own = self
            .open
            .keys()
            .filter(|address| !self.shown.contains_key(*address));
        let mut games: Vec<Rc<Game>> = Vec::new();
        for address in Vec::from_iter(own.cloned()) {
            if games.iter().all(|known| known.file(&address).is_none()) {
                games.extend(self.game(&address).map(|(game, _)| game));
            }
        }
        self.games.clone_from(&games);
        games
    }

    pub fn cursor(&mut self, at: &TextDocumentPositionParams) -> Reply<Cursor> {
        let (game, file) = self.game(&uri::address(&at.text_document.uri))?;
        let offset = game.document(file).offset(at.position) as u32;
        Ok(Cursor { game, file, offset })
    }

    pub fn uri(&self, address: &str) -> Uri {
        self.open
            .get(address)
            .map_or_else(|| uri::of(address), |open| open.uri.clone())
    }

    /// `None` in a library that the host cannot show.
    pub fn location(&mut self, game: &Game, span: Span) -> Option<Location> {
        let address = match game.sources.get(span.file as usize) {
            Some(source) => source.name.clone(),
            None => {
                let library = &game.analysis.files()[span.file as usize];
                let address = self.disk.show_library(&library.name, &library.text)?;
                self.shown.insert(address.clone(), library.name.clone());
                address
            }
        };
        Some(Location::new(self.uri(&address), game.range(span)))
    }
}
