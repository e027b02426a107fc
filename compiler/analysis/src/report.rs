//! What is wrong with a game so far, and how much work analysis may still do.
//!
//! Whatever fails says why here, once, and gives [`Reported`]. What needed it then fails in
//! silence, so one mistake makes one error.

use std::collections::HashSet;

use fuda_syntax::diagnostic::{Fix, MOST_DIAGNOSTICS, Problem, Severity};
use fuda_syntax::plain;
use fuda_syntax::source::{Files, Span};

/// How many nodes a game may have once its generic functions are expanded.
const NODES: usize = 3_000_000;

/// How many errors may be met, counting each time that the same one is met again.
const ERRORS: usize = 2_000;

/// A failure of which nothing more is to be said.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T = crate::tree::Expr> = Result<T, Reported>;

#[derive(Default)]
pub struct Report {
    /// Each problem, and whether it was found in the copy of a function that a call made.
    problems: Vec<(Problem, bool)>,
    /// How many errors there have been, counting those that were not kept.
    errors: usize,
    /// Words that a declaration with an error may have been meant to declare.
    doubted: HashSet<String>,
    /// The lines with syntax errors, whose trees may not be what was meant.
    broken: Vec<Span>,
    /// For each syntax error, where the token before it ends.
    cuts: Vec<(u32, u32)>,
    is_closed: bool,
    nodes: usize,
}

/// How far a [`Report`] had got.
#[derive(Clone, Copy)]
pub struct Mark {
    problems: usize,
    errors: usize,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && plain(letter) != '_');
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| word.chars().map(plain).collect())
}

impl Report {
    pub fn add(&mut self, problem: Problem) -> Reported {
        self.keep(problem, false)
    }

    /// Adds a problem that the parser found. Nothing more is said of its line.
    pub fn add_syntax_error(&mut self, problem: Problem, files: &Files) {
        let (start, text) = files.line_text(problem.span);
        let line = Span {
            start: start as u32,
            end: (start + text.len()) as u32,
            ..problem.span
        };
        let problem_start = problem.span.start;
        let is_new = !self.broken.contains(&line);
        let before = files.of(line).text[..problem.span.start as usize].trim_end();
        self.cuts.push((line.file, before.len() as u32));
        self.errors += 1;
        if !self.is_closed {
            self.problems.push((problem, false));
        }
        if is_new {
            self.doubt(text);
            // The parser passes over the block of a declaration whose kind or language it cannot
            // read.
            if problem_start == line.start || text.starts_with("text") {
                let block = files.of(line).text[line.end as usize..].lines().skip(1);
                let block = block
                    .take_while(|line| line.is_empty() || line.starts_with(char::is_whitespace));
                self.doubted
                    .extend(block.filter_map(|line| words(line).next()));
            }
            self.broken.push(line);
        }
    }

    /// Adds a problem from an expanded function. Other calls may meet it again, in other words
    /// if their types differ, so one is kept for each place.
    pub fn add_from_expansion(&mut self, problem: Problem) -> Reported {
        self.keep(problem, true)
    }

    fn keep(&mut self, problem: Problem, is_from_expansion: bool) -> Reported {
        let is_error = problem.severity == Severity::Error;
        self.errors += usize::from(is_error);
        let repeats = |(earlier, was_from_expansion): &(Problem, bool)| {
            let is_echo = is_from_expansion && *was_from_expansion;
            earlier.span == problem.span
                && (earlier.message == problem.message
                    || is_echo && earlier.severity == problem.severity)
        };
        // Warnings alone must never swamp the report, or a game would be left half checked.
        let room = if is_error { 2 } else { 1 } * MOST_DIAGNOSTICS;

        if !self.is_closed
            && self.problems.len() < room
            && !self.is_on_broken_line(problem.span)
            && !self.problems.iter().any(repeats)
        {
            self.problems.push((problem, is_from_expansion));
        }
        Reported
    }

    pub fn is_on_broken_line(&self, Span { file, start, .. }: Span) -> bool {
        let holds_it = |line: &Span| line.file == file && (line.start..=line.end).contains(&start);
        self.broken.iter().any(holds_it)
    }

    /// Whether some line with a syntax error may have been meant as `use library`.
    pub fn is_broken_line_of(&self, library: &str, files: &Files) -> bool {
        self.broken.iter().any(|&line| {
            let words = Vec::from_iter(words(files.text(line)).take(3));
            matches!(&words[..], [last] | [_, last] if last == library)
        })
    }

    /// Whether a syntax error is in `span` or just after it, so that it may not be what was meant.
    pub fn is_cut_short(&self, span: Span) -> bool {
        self.cuts
            .iter()
            .any(|&(file, at)| file == span.file && (span.start + 1..=span.end).contains(&at))
    }

    /// Notes that the names in `text` may be missing because of an error that has been reported.
    pub fn doubt(&mut self, text: &str) {
        self.doubted.extend(words(text));
    }

    pub fn is_in_doubt(&self, name: &str) -> bool {
        let last = name.rsplit('.').next().unwrap_or(name);
        self.errors > 0 && words(last).all(|word| self.doubted.contains(&word))
    }

    /// Keeps no more problems, after one from which many would follow.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Whether so much is wrong that looking for more is a waste.
    pub fn is_swamped(&self) -> bool {
        self.problems.len() >= 2 * MOST_DIAGNOSTICS || self.errors >= ERRORS || self.nodes > NODES
    }

    /// Whether a warning would still be kept, and so is worth working out.
    pub fn has_room(&self) -> bool {
        !self.is_closed && self.problems.len() < MOST_DIAGNOSTICS
    }

    /// Counts `nodes` towards the size of the game. The error is `None` if it is not news.
    pub fn spend(&mut self, nodes: usize, span: Span) -> Result<(), Option<Problem>> {
        if self.is_swamped() {
            return Err(None);
        }
        self.nodes += nodes;
        if self.nodes <= NODES {
            return Ok(());
        }
        let message = format!("a game may have {NODES} parts of code and data at most");
        let help =
            "each call of an expanded function counts in full, as does each card's attribute";
        Err(Some(Problem::error(span, message).help(help)))
    }

    /// Stops all further work.
    pub fn give_up(&mut self) {
        self.nodes += NODES + 1;
    }

    pub fn mark(&self) -> Mark {
        Mark {
            problems: self.problems.len(),
            errors: self.errors,
        }
    }

    /// Forgets the problems since `mark`, unless they ended the work. Says whether any was an
    /// error.
    pub fn forget_since(&mut self, mark: Mark) -> bool {
        let had_errors = self.errors > mark.errors;
        if self.nodes <= NODES {
            self.problems.truncate(mark.problems);
            self.errors = mark.errors;
        }
        had_errors
    }

    /// Makes warnings of the problems since `mark`.
    pub fn soften_since(&mut self, mark: Mark) {
        for (problem, _) in &mut self.problems[mark.problems..] {
            problem.severity = Severity::Warning;
        }
    }

    /// Errors before warnings, each in the order of the source.
    pub fn finish(self) -> Vec<Problem> {
        let mut problems = Vec::from_iter(self.problems.into_iter().map(|(problem, _)| problem));
        problems.sort_by_key(|it| (it.severity != Severity::Error, it.span.file, it.span.start));
        problems
    }
}

/// `problem` with advice that is better than a near name.
pub fn advise(mut problem: Problem, help: impl Into<String>) -> Problem {
    problem.fix = None;
    problem.help(help)
}

/// `problem` with the name that is known to be `meant`, however unlike the one that was typed.
pub fn correct(problem: Problem, typed: &str, meant: &str) -> Problem {
    let help = format!("did you mean `{meant}`?");
    problem.help(help).fix(Fix::Replace {
        typed: typed.to_owned(),
        meant: meant.to_owned(),
    })
}
