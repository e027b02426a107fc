//! What the playground asks of the compiler, the language server and the simulator.
//!
//! `client/playground/tools.js` makes these calls, and describes their replies.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use fuda_compiler::{Diagnostic, Diagnostics, Severity, Source};
use fuda_core::Rules;
use fuda_lab::sim;
use fuda_lsp::{Message, NoDisk, Server};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::hints::Hints;
use crate::{Failure, Settings, decode};

/// The one file of a game that is not source.
const HINTS: &str = "table.toml";

/// A simulated game is given up after this many decisions, so that an endless one is soon told of.
const MOST_DECISIONS: u32 = 20_000;

/// Each of a game's files: its name and its text.
type Files = Vec<(String, String)>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    /// Gives the language server's messages in return. It analyses once, after the last of these.
    Serve { messages: Vec<Message> },
    /// Gives the game's problems, and its pack and hints unless one is an error.
    Compile { files: Files },
    /// Gives its problems, and each test's result unless one is an error.
    Test { files: Files },
    /// Gives the report of `fuda sim --json`, on random players.
    Simulate {
        pack: String,
        settings: Settings,
        games: u64,
    },
}

/// The tools of one Worker.
pub struct Playground {
    server: Server,
}

impl Default for Playground {
    fn default() -> Self {
        let server = Server::new(NoDisk);
        Self { server }
    }
}

impl Playground {
    /// Replies to a call in JSON: with `{"ok": …}`, or with `{"error": "…"}`.
    pub fn call(&mut self, call: &[u8]) -> String {
        crate::reply(call, |call| match call {
            Call::Serve { messages } => Ok(self.serve(messages)),
            Call::Compile { files } => compile(&files),
            Call::Test { files } => Ok(test(&files)),
            Call::Simulate {
                pack,
                settings,
                games,
            } => simulate(&decode(&pack)?, &settings, games),
        })
    }

    fn serve(&mut self, messages: Vec<Message>) -> Value {
        let mut replies = Vec::new();
        for message in messages {
            replies.extend(self.server.handle(message));
        }
        replies.extend(self.server.diagnostics());
        json!(replies)
    }
}

fn sources(files: &Files) -> Vec<Source> {
    let sources = files.iter().filter(|(name, _)| name != HINTS);
    Vec::from_iter(sources.map(|(name, text)| Source::new(name, text)))
}

fn problem(found: &Diagnostic) -> Value {
    json!({
        "is_error": found.severity == Severity::Error,
        "message": found.message,
        "help": found.help,
        "file": found.file,
        "line": found.line,
        "column": found.column,
    })
}

fn problems(found: &Diagnostics) -> Vec<Value> {
    found.iter().map(problem).collect()
}

fn compile(files: &Files) -> Result<Value, Failure> {
    let compiled = match fuda_compiler::compile(&sources(files)) {
        Ok(compiled) => compiled,
        Err(errors) => return Ok(json!({ "problems": problems(&errors) })),
    };
    let (rules, mut problems) = (Rules::load(&compiled.pack)?, problems(&compiled.warnings));
    let hints = files.iter().find(|(name, _)| name == HINTS);
    // The game can be played without them.
    let hints = Hints::parse(hints.map_or("", |(_, text)| text), &rules).unwrap_or_else(|error| {
        problems.push(json!({ "is_error": false, "message": error.to_string(), "file": HINTS }));
        Hints::default()
    });
    let pack = BASE64_STANDARD.encode(&compiled.pack);
    Ok(json!({ "problems": problems, "pack": pack, "hints": hints }))
}

fn test(files: &Files) -> Value {
    match fuda_compiler::run_tests(&sources(files)) {
        Ok(report) => {
            let results = report.results.iter().map(|result| {
                let failure = result.failure.as_ref().map(problem);
                json!({ "name": result.name, "failure": failure, "printed": result.printed })
            });
            json!({ "problems": problems(&report.warnings), "results": Value::from_iter(results) })
        }
        Err(errors) => json!({ "problems": problems(&errors) }),
    }
}

fn simulate(pack: &[u8], settings: &Settings, games: u64) -> Result<Value, Failure> {
    let rules = Rules::load(pack)?;
    let plan = sim::Settings {
        max_decisions: MOST_DECISIONS,
        ..sim::Settings::new(games, &["random"])
    };
    let job = sim::Job::new(settings.apply(&rules)?, plan, None)?;
    Ok(sim::json(&[job.play_here()]))
}
