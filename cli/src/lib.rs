//! The `fuda` command. **This crate has no Rust API.**
//!
//! Its items are hidden, and may change in any release. To play, compile or study games from Rust,
//! use `fuda-core`, `fuda-compiler` and `fuda-lab`.

mod commands;
mod deck_file;
mod input;
mod json;
mod language;
mod output;
mod seed;
mod setup;
mod shell;
mod source;
mod terminal;
mod web;

mod play;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use fuda_lab::{bots, card_text, suggest};

/// Play, test and build card games.
#[derive(Parser)]
#[command(name = "fuda", version, max_term_width = 100)]
#[command(
    after_help = "To begin, try `fuda list`, `fuda play concentration` or `fuda new my_game`."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// A command line that is wrong whatever the game or the file, in a way that the argument parser
/// cannot see. As an error, it makes the exit status 2.
#[derive(Debug)]
struct Usage(String);

impl std::fmt::Display for Usage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|it| it.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The parser's complaints quote the arguments, which may be the names of a stranger's files.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let is_safe = |text: &str| terminal::safe(text) == text;
        if std::env::args_os().all(|argument| is_safe(&argument.to_string_lossy())) {
            error.exit();
        }
        let arguments = std::env::args_os().map(|it| terminal::safe(&it.to_string_lossy()));
        match Cli::try_parse_from(arguments) {
            Err(error) => error.exit(),
            Ok(_) => clap::Error::new(error.kind()).exit(),
        }
    })
}

fn report(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(diagnostics) => source::report(diagnostics),
        None => terminal::message("error", &format!("{error:#}")),
    }
}

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let mut out = io::stdout();
    let result = parse_arguments().command.run(&mut out);
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all it wanted, as with `fuda … | head`.
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(&error);
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}
