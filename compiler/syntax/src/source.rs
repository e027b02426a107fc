//! Source files, and positions in them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::ast::Name;
use crate::decode;
use crate::lexer;

/// The most bytes of source in one game.
pub const SOURCE_BYTES: usize = 16 << 20;
pub const SOURCE_TOO_BIG: &str = "the game's source is larger than the limit of 16 MiB";
/// How deep the folders in a game's folder may be nested.
pub const FOLDER_DEPTH: usize = 8;

/// One file of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// What diagnostics call it. Faults use the part after the last `/` or `\`.
    pub name: String,
    /// Its text.
    pub text: String,
    /// Whether it is added to a game that was written without it. What the files before it promise
    /// by `bot search { redeal }` then no longer holds.
    pub is_addition: bool,
}

impl Source {
    /// A file that is already in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Self {
            name: name.into(),
            text,
            is_addition: false,
        }
    }

    /// Files that are already in memory, each as its name and its text: those of a bundled game, say.
    pub fn from_files(files: &[(&str, &str)]) -> Vec<Self> {
        files
            .iter()
            .map(|&(name, text)| Self::new(name, text))
            .collect()
    }

    /// Reads a file, or every `.fuda` file in a folder and the folders within it, in the order of
    /// their names. Hidden files are left out. Each file's encoding is detected.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is too big, is not text, or is a link that
    /// leads out of the folder; or if the folder has no source.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Vec<Self>> {
        let mut room = SOURCE_BYTES;
        let files = files_in(path.as_ref())?;
        files.iter().map(|file| read(file, &mut room)).collect()
    }
}

/// The files that [`Source::load`] reads.
pub fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    walk(&path.canonicalize()?, path, 0, &mut files)?;
    if files.is_empty() {
        return Err(problem(
            path,
            ErrorKind::NotFound,
            "this folder has no .fuda file",
        ));
    }
    Ok(files)
}

fn problem(path: &Path, kind: ErrorKind, what: impl std::fmt::Display) -> io::Error {
    io::Error::new(kind, format!("{}: {what}", path.display()))
}

/// A link to a folder does not count as one, and so is not followed.
fn walk(root: &Path, folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let named = |error: io::Error| problem(folder, error.kind(), error);
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(named)?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type().map_err(named)?.is_dir() {
            if depth == FOLDER_DEPTH {
                return Err(problem(
                    &path,
                    ErrorKind::InvalidInput,
                    format!("folders may be nested {FOLDER_DEPTH} deep at most"),
                ));
            }
            walk(root, &path, depth + 1, files)?;
        } else if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("fuda"))
        {
            let real = path.canonicalize();
            if !real.is_ok_and(|real| real.starts_with(root) && real.is_file()) {
                return Err(problem(
                    &path,
                    ErrorKind::InvalidInput,
                    "this is not a file inside the game's folder",
                ));
            }
            files.push(path);
        }
    }
    Ok(())
}

fn read(path: &Path, room: &mut usize) -> io::Result<Source> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(*room as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| problem(path, error.kind(), error))?;
    *room = room
        .checked_sub(bytes.len())
        .ok_or_else(|| problem(path, ErrorKind::InvalidData, SOURCE_TOO_BIG))?;
    let text = decode(&bytes).map_err(|error| problem(path, error.kind(), error))?;
    Ok(Source::new(path.display().to_string(), text))
}

/// A stretch of bytes in one of the [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From its start to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end.max(self.end),
            ..self
        }
    }
}

pub struct SourceFile<'s> {
    pub name: String,
    pub text: &'s str,
    /// Whether it belongs to the standard library.
    pub is_library: bool,
    line_starts: Vec<u32>,
    /// How many characters come before each [`STRETCH`], so that a long line is not counted again.
    characters: Vec<usize>,
}

const STRETCH: usize = 1024;

fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

impl SourceFile<'_> {
    fn characters_before(&self, byte: usize) -> usize {
        let stretch = byte / STRETCH;
        self.characters[stretch] + count_characters(&self.text.as_bytes()[stretch * STRETCH..byte])
    }

    /// The name without its folders, so that a pack does not depend on where it was built. A
    /// library's is like `std/decks`, by which a fault knows to look for a line of the game's own.
    pub fn short_name(&self) -> String {
        let name = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        if self.is_library {
            format!("std/{}", name.trim_end_matches(".fuda"))
        } else {
            name.to_owned()
        }
    }
}

/// The files of one compilation: the game's, then the libraries that it uses.
#[derive(Default)]
pub struct Files<'s>(Vec<SourceFile<'s>>);

impl<'s> Files<'s> {
    /// Gives the number of the new file.
    pub fn add(&mut self, name: String, text: &'s str, is_library: bool) -> u32 {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let mut characters = vec![0];
        for stretch in text.as_bytes().chunks(STRETCH) {
            characters.push(characters[characters.len() - 1] + count_characters(stretch));
        }
        self.0.push(SourceFile {
            name,
            text,
            is_library,
            line_starts,
            characters,
        });
        self.0.len() as u32 - 1
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile<'s>> {
        self.0.iter()
    }

    pub fn of(&self, span: Span) -> &SourceFile<'s> {
        &self.0[span.file as usize]
    }

    pub fn text(&self, span: Span) -> &'s str {
        &self.of(span).text[span.start as usize..span.end as usize]
    }

    /// The parts of a path such as `red_tax.Band.high`, each with its own span.
    pub fn parts(&self, path: &Name) -> Vec<Name> {
        let text = self.text(path.span);
        let tokens = lexer::tokens(text, path.span.file, &mut text.len(), &mut Vec::new());
        let part = |token: lexer::Token| match token.kind {
            lexer::TokenKind::Word(text) => Some(Name {
                text,
                span: Span {
                    start: path.span.start + token.span.start,
                    end: path.span.start + token.span.end,
                    ..path.span
                },
            }),
            _ => None,
        };
        tokens.into_iter().filter_map(part).collect()
    }

    /// The line on which `span` starts, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.of(span)
            .line_starts
            .partition_point(|&start| start <= span.start)
    }

    /// The column in characters at which `span` starts, from 1.
    pub fn column(&self, span: Span) -> usize {
        let (file, (line_start, _)) = (self.of(span), self.line_text(span));
        file.characters_before(span.start as usize) - file.characters_before(line_start) + 1
    }

    /// The first line of `span`: where it starts, and its text.
    pub fn line_text(&self, span: Span) -> (usize, &'s str) {
        let (file, line) = (self.of(span), self.line(span));
        let start = file.line_starts[line - 1] as usize;
        let end = file
            .line_starts
            .get(line)
            .map_or(file.text.len(), |&next| next as usize);
        (start, file.text[start..end].trim_end_matches(['\n', '\r']))
    }
}
