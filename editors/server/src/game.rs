//! One version of one game's files, and all that is known of it.

use std::cell::RefCell;
use std::ops;
use std::rc::Rc;

use fuda_analysis::Analysis;
use fuda_syntax::diagnostic::Diagnostic;
use fuda_syntax::source::{Source, Span};
use lsp_types::Range;

use crate::document::Document;

pub struct Game {
    /// Each is named by its address.
    pub sources: Vec<Source>,
    /// False for a file that no game was found for, whose names may all be declared elsewhere.
    pub is_declared: bool,
    pub analysis: Analysis,
    /// One for each of the analysis's files: the sources, then the libraries.
    pub documents: Vec<Document>,
    /// What a whole compilation has found, if one has been run on this version.
    pub compiled: RefCell<Option<Vec<Diagnostic>>>,
    /// The tests that have failed in this version.
    pub failures: RefCell<Vec<Diagnostic>>,
}

impl Game {
    pub fn new(sources: Vec<Source>, is_declared: bool) -> Self {
        let analysis = fuda_analysis::analyse(&sources);
        // Of a game that is too big, the analysis keeps no text.
        let libraries = analysis
            .files()
            .iter()
            .skip(sources.len())
            .map(|file| &file.text);
        let texts = sources.iter().map(|source| &source.text).chain(libraries);
        let documents = texts.cloned().map(Document::new).collect();
        Self {
            sources,
            is_declared,
            analysis,
            documents,
            compiled: RefCell::default(),
            failures: RefCell::default(),
        }
    }

    pub fn is_library(&self, file: u32) -> bool {
        file as usize >= self.sources.len()
    }

    /// The number of the file with this address, or of a library's with this name.
    pub fn file(&self, name: &str) -> Option<u32> {
        let libraries = self
            .analysis
            .files()
            .iter()
            .skip(self.sources.len())
            .map(|file| &file.name);
        let mut names = self
            .sources
            .iter()
            .map(|source| &source.name)
            .chain(libraries);
        names
            .position(|known| known == name)
            .map(|file| file as u32)
    }

    pub fn document(&self, file: u32) -> &Document {
        &self.documents[file as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        &self.document(span.file).text[bytes(span)]
    }

    pub fn range(&self, span: Span) -> Range {
        self.document(span.file).range(bytes(span))
    }
}

pub fn bytes(span: Span) -> ops::Range<usize> {
    span.start as usize..span.end as usize
}

/// A position in a game.
pub struct Cursor {
    pub game: Rc<Game>,
    pub file: u32,
    pub offset: u32,
}
