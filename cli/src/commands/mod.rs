//! Each command is a module with an `Args` type and a `run` function. `run` writes results to the
//! writer it is given, never with `println!`, which panics on a closed pipe. A command that
//! judges something gives its verdict even if the writing failed: a reader that has left, as `head`
//! does, must not turn a failure into a success.

mod audit;
mod build;
mod check;
mod completions;
mod deck;
mod disassemble;
mod fmt;
mod info;
mod join;
mod list;
mod lsp;
mod new;
mod phrases;
mod play;
mod poker;
mod replay;
mod serve;
mod sim;
mod site;
mod test;

use std::io::Write;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Name the bundled games
    List(list::Args),
    /// Show a game's options, modules, bots and sizes
    Info(info::Args),
    /// Play a game in the terminal, or let a program play it
    Play(play::Args),
    /// Serve rooms, in which people play together from a link
    Serve(serve::Args),
    /// Take a seat in a room, from its link
    Join(join::Args),
    /// Play a record again and check it
    Replay(replay::Args),
    /// Start a game of your own from a template
    New(new::Args),
    /// Compile a game and report what is wrong with it
    Check(check::Args),
    /// Lay out source files in the standard style
    Fmt(fmt::Args),
    /// Run a game's tests
    Test(test::Args),
    /// Play many games among bots, and report how fair the game is
    Sim(Box<sim::Args>),
    /// List the lines through which a seat learns of what it cannot see
    Audit(audit::Args),
    /// Compile a game to a pack, a C header or a cartridge
    Build(build::Args),
    /// Make a static site on which games are played in a browser
    Site(site::Args),
    /// Show a game's bytecode
    Disassemble(disassemble::Args),
    /// Print the engine's own phrases as a `text` block, to translate or reword
    Phrases(phrases::Args),
    /// Read a deck list, deal from it, or work out its odds
    Deck(deck::Args),
    /// Rank poker hands, work out their chances, or replay hand histories
    Poker(poker::Args),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    Lsp(lsp::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::List(args) => list::run(args, out),
            Self::Info(args) => info::run(args, out),
            Self::Phrases(args) => phrases::run(args, out),
            Self::Play(args) => play::run(args, out),
            Self::Serve(args) => serve::run(args, out),
            Self::Join(args) => join::run(args, out),
            Self::Replay(args) => replay::run(args, out),
            Self::New(args) => new::run(args, out),
            Self::Check(args) => check::run(args, out),
            Self::Fmt(args) => fmt::run(args, out),
            Self::Test(args) => test::run(args, out),
            Self::Sim(args) => sim::run(*args, out),
            Self::Audit(args) => audit::run(args, out),
            Self::Build(args) => build::run(args, out),
            Self::Site(args) => site::run(args, out),
            Self::Disassemble(args) => disassemble::run(args, out),
            Self::Deck(args) => deck::run(args, out),
            Self::Poker(args) => poker::run(args, out),
            Self::Lsp(args) => lsp::run(args, out),
            Self::Completions(args) => completions::run(args, out),
        }
    }
}
