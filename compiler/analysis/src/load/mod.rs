//! Parses a game's files, and those of the libraries that it uses as its edition has them.

use fuda_std::{Library, PRELUDE};

use fuda_syntax::diagnostic::{MOST_DIAGNOSTICS, Problem};
use fuda_syntax::source::{Files, SOURCE_BYTES, SOURCE_TOO_BIG, Source, Span};
use fuda_syntax::{
    self as syntax,
    ast::{Item, Name},
};

use crate::report::Report;

/// The edition of a game that names none.
const FIRST_EDITION: i32 = 1;

struct Loader<'f, 's> {
    files: &'f mut Files<'s>,
    items: Vec<Item>,
    problems: Vec<Problem>,
    /// How many more tokens the game may have.
    room: usize,
}

/// The declarations of a game, then those of its libraries. Their files are added to `files`.
pub fn load<'s>(
    sources: &'s [Source],
    libraries: &[Library],
    files: &mut Files<'s>,
    report: &mut Report,
) -> Vec<Item> {
    if let Some(problem) = check_size(sources, files) {
        report.add(problem);
        report.close();
        return Vec::new();
    }
    let mut loader = Loader {
        files,
        items: Vec::new(),
        problems: Vec::new(),
        room: syntax::TOKENS,
    };
    for source in sources {
        if source.is_addition {
            loader.withdraw_redeal();
        }
        loader.parse(source.name.clone(), &source.text, false);
    }
    let edition = loader.edition(libraries).unwrap_or_else(|problem| {
        report.add(problem);
        report.close();
        FIRST_EDITION
    });
    let syntax_errors = loader.problems.len();
    let in_edition = libraries.iter().filter(|part| part.edition <= edition);
    loader.add_libraries(&in_edition.copied().collect::<Vec<_>>());
    let mut lacks_a_library = loader.problems.len() > syntax_errors;
    for problem in loader.problems {
        report.add_syntax_error(problem, loader.files);
    }
    let is_used = |name| {
        loader
            .items
            .iter()
            .any(|it| matches!(it, Item::Use(used) if used.text == name))
    };
    let mut unused = libraries
        .iter()
        .filter(|it| it.name != PRELUDE && !is_used(it.name));
    lacks_a_library |= syntax_errors > 0
        && unused.any(|library| report.is_broken_line_of(library.name, loader.files));
    if lacks_a_library || syntax_errors >= MOST_DIAGNOSTICS || loader.room == 0 {
        report.close();
    }
    loader.items
}

fn check_size(sources: &[Source], files: &mut Files) -> Option<Problem> {
    let bytes: usize = sources.iter().map(|source| source.text.len()).sum();
    let (name, message) = match sources.iter().max_by_key(|source| source.text.len()) {
        None => ("", "a game needs at least one file"),
        Some(biggest) if bytes > SOURCE_BYTES => (biggest.name.as_str(), SOURCE_TOO_BIG),
        Some(_) => return None,
    };
    files.add(name.to_owned(), "", false);
    Some(Problem::error(Span::default(), message))
}

impl<'s> Loader<'_, 's> {
    fn parse(&mut self, name: String, text: &'s str, is_library: bool) {
        let (file, mut problems) = (self.files.add(name, text, is_library), Vec::new());
        let mut no_limit = usize::MAX;
        let room = if is_library {
            &mut no_limit
        } else {
            &mut self.room
        };
        self.items
            .extend(syntax::parse(text, file, room, &mut problems));
        self.problems.append(&mut problems);
        self.problems.truncate(MOST_DIAGNOSTICS);
    }

    /// Drops the line `redeal` from `bot search`: a game cannot vouch for code that it has not
    /// seen.
    fn withdraw_redeal(&mut self) {
        for item in &mut self.items {
            if let Item::Bot(bot) = item
                && let syntax::ast::BotBody::Search(lines) = &mut bot.body
            {
                lines.retain(|line| line.word != "redeal");
            }
        }
    }

    /// If the game is of an edition that is not known, that is all that is said of it.
    fn edition(&self, libraries: &[Library]) -> Result<i32, Problem> {
        let newest = libraries
            .iter()
            .map(|part| part.edition)
            .fold(FIRST_EDITION, i32::max);
        let declared = self.items.iter().find_map(|item| match item {
            Item::Game(game) => game.edition,
            _ => None,
        });
        match declared {
            Some((edition, span)) if edition > newest => {
                let message =
                    format!("edition {edition} of the language needs a newer version of fuda");
                Err(Problem::error(span, message)
                    .help(format!("this one reads up to edition {newest}")))
            }
            Some((edition, _)) => Ok(edition),
            None => Ok(FIRST_EDITION),
        }
    }

    /// Adds the prelude, then each library that the game or another library uses.
    fn add_libraries(&mut self, libraries: &[Library]) {
        let mut known: Vec<_> = libraries.iter().map(|part| part.name).collect();
        known.retain(|&name| name != PRELUDE);
        known.dedup();
        self.add_library(PRELUDE, libraries);
        let (mut added, mut next) = (Vec::new(), 0);
        while let Some(item) = self.items.get(next) {
            next += 1;
            let Item::Use(wanted) = item else { continue };
            match known.iter().find(|&&name| name == wanted.text) {
                Some(&name) if !added.contains(&name) => {
                    added.push(name);
                    self.add_library(name, libraries);
                }
                None if self.problems.len() < MOST_DIAGNOSTICS => {
                    self.problems.push(unknown_library(wanted, &known));
                }
                _ => {}
            }
        }
    }

    fn add_library(&mut self, name: &str, libraries: &[Library]) {
        let parts = libraries.iter().filter(|part| part.name == name);
        for (file, text) in parts.flat_map(|part| part.files) {
            self.parse(format!("std/{file}"), text, true);
        }
    }
}

fn unknown_library(name: &Name, known: &[&str]) -> Problem {
    Problem::error(name.span, format!("there is no library `{}`", name.text))
        .help(format!(
            "there are `{}`; a game's own files need no `use`",
            known.join("`, `")
        ))
        .suggest(&name.text, known.iter().copied())
}

#[cfg(test)]
mod tests;
