//! Errors and warnings, as data and as drawn text.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::source::{Files, Span};

/// After this many, more would only bury the first.
pub const MOST_DIAGNOSTICS: usize = 50;
/// How much of a very long line is kept on each side of a position.
const CONTEXT_BYTES: usize = 400;

/// Whether a [`Diagnostic`] stops a game from compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// Something wrong with a game's source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// An error or a warning.
    pub severity: Severity,
    /// What is wrong, in words that may change in any release.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The name of the file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The bytes of the file's text that it is about.
    pub range: Range<usize>,
    excerpts: Vec<Excerpt>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    file: String,
    line: usize,
    text: String,
    marked: Range<usize>,
    label: Option<String>,
}

impl Excerpt {
    fn new(files: &Files, span: Span, label: Option<String>) -> Self {
        let (line_start, text) = files.line_text(span);
        let start = (span.start as usize - line_start).min(text.len());
        let boundary = |at: usize| {
            (0..=at.min(text.len()))
                .rev()
                .find(|&at| text.is_char_boundary(at))
                .unwrap_or(0)
        };
        let (from, to) = (
            boundary(start.saturating_sub(CONTEXT_BYTES)),
            boundary(start + CONTEXT_BYTES),
        );
        Self {
            file: files.of(span).name.clone(),
            line: files.line(span),
            text: text[from..to].to_owned(),
            marked: start - from..(span.end as usize - line_start).min(to) - from,
            label,
        }
    }
}

impl Diagnostic {
    /// Draws it with its source, with terminal colours if `color` is set.
    pub fn render(&self, color: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let snippets = self.excerpts.iter().enumerate().map(|(index, excerpt)| {
            let kind = if index == 0 {
                AnnotationKind::Primary
            } else {
                AnnotationKind::Context
            };
            Snippet::source(&excerpt.text)
                .path(&excerpt.file)
                .line_start(excerpt.line)
                .annotation(
                    kind.span(excerpt.marked.clone())
                        .label(excerpt.label.as_deref()),
                )
        });
        let help = self
            .help
            .iter()
            .map(|help| Level::HELP.message(printable(help)));
        let report = [level
            .primary_title(&self.message)
            .elements(snippets)
            .elements(help)];
        if color {
            Renderer::styled()
        } else {
            Renderer::plain()
        }
        .render(&report)
    }
}

/// Keeps a game's text from steering the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

/// All that is wrong with a game, in the order of its source.
///
/// It serves as a slice of them. `Debug` draws them too, so `unwrap` and `?` in a `build.rs` read well.
#[derive(Clone, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    #[doc(hidden)]
    pub fn new(files: &Files, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| {
            (
                problem.severity == Severity::Warning,
                problem.span.file,
                problem.span.start,
            )
        });
        problems.dedup_by(|a, b| a.span == b.span && a.message == b.message);
        problems.truncate(MOST_DIAGNOSTICS);
        Self(
            problems
                .into_iter()
                .map(|problem| problem.locate(files))
                .collect(),
        )
    }

    /// Draws them all, each followed by an empty line.
    pub fn render(&self, color: bool) -> String {
        self.iter()
            .map(|diagnostic| diagnostic.render(color) + "\n\n")
            .collect()
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.render(false).trim_end())
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl<'d> IntoIterator for &'d Diagnostics {
    type Item = &'d Diagnostic;
    type IntoIter = std::slice::Iter<'d, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl std::error::Error for Diagnostics {}

/// A [`Diagnostic`] in the making.
#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: Option<String>,
    pub notes: Vec<(Span, String)>,
    pub fix: Option<Box<Fix>>,
}

/// A change that an editor can offer for a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fix {
    /// Writes `meant` for `typed`, which is in the problem's span.
    Replace { typed: String, meant: String },
    /// Adds a line to a `text` block: of `language`, or else of the game's first.
    AddText {
        language: Option<String>,
        /// With any parameters, as in `takes(seat: Seat)`.
        key: String,
    },
}

impl Problem {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            span,
            message: with_articles(message.into()),
            help: None,
            notes: Vec::new(),
            fix: None,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(span, message)
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(with_articles(help.into())),
            ..self
        }
    }

    pub fn note(mut self, span: Span, label: impl Into<String>) -> Self {
        self.notes.push((span, label.into()));
        self
    }

    pub fn fix(self, fix: Fix) -> Self {
        Self {
            fix: Some(Box::new(fix)),
            ..self
        }
    }

    /// Offers the [`nearest`] candidate, in place of any other help.
    pub fn suggest<'n>(self, typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Self {
        match nearest(typed, candidates) {
            Some(name) => self
                .help(format!("did you mean `{name}`?"))
                .fix(Fix::Replace {
                    typed: typed.to_owned(),
                    meant: name.to_owned(),
                }),
            None => self,
        }
    }

    pub fn locate(self, files: &Files) -> Diagnostic {
        let notes = self
            .notes
            .into_iter()
            .map(|(span, label)| Excerpt::new(files, span, Some(label)));
        Diagnostic {
            severity: self.severity,
            message: self.message,
            help: self.help,
            file: files.of(self.span).name.clone(),
            line: files.line(self.span),
            column: files.column(self.span),
            range: self.span.start as usize..self.span.end as usize,
            excerpts: std::iter::once(Excerpt::new(files, self.span, None))
                .chain(notes)
                .collect(),
        }
    }
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'n>(typed: &str, candidates: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let lower = typed.to_lowercase();
    let length = lower.chars().count();
    let allowed = length.div_ceil(3).min(length.saturating_sub(1)).min(4);
    let letters = ascii_letters(&lower);
    candidates
        .into_iter()
        .filter(|name| {
            length <= 100 && *name != typed && name.chars().count().abs_diff(length) <= allowed
        })
        // Each letter that a name lacks costs an edit, and this is far quicker to find.
        .filter(|name| (letters & !ascii_letters(name)).count_ones() as usize <= allowed)
        .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, name)| {
            (
                edits,
                name.chars().filter(|&c| !typed.contains(c)).count(),
                name,
            )
        })
        .map(|(_, name)| name)
}

/// A bit for each ASCII character of `text`, in lower case.
fn ascii_letters(text: &str) -> u128 {
    let letters = text.bytes().filter(u8::is_ascii);
    letters.fold(0, |all, letter| all | 1 << letter.to_ascii_lowercase())
}

/// "1 seat", "2 seats".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Turns "a `Int`" into "an `Int`".
fn with_articles(text: String) -> String {
    "AEIO".chars().fold(text, |text, vowel| {
        let an = text.replace(&format!(" a `{vowel}"), &format!(" an `{vowel}"));
        match an.strip_prefix(&format!("a `{vowel}")) {
            Some(rest) => format!("an `{vowel}{rest}"),
            None => an,
        }
    })
}
