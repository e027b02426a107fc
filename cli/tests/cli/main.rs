//! Tests of the `fuda` command.

mod answers;
mod audit;
mod cartridge;
mod census;
mod chain;
mod deck;
mod files;
mod fmt;
mod keys;
mod languages;
mod outputs;
mod play;
mod poker;
mod poker_replay;
mod screen;
mod sim;
mod tools;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// What one run of the command did.
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!((self.status, &*self.out), (status, ""), "{}", self.err);
        assert!(self.err.contains(message), "{}", self.err);
    }
}

/// Starts the command in a folder, with a pipe for each standard stream.
fn spawn(arguments: &[&str], folder: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_fuda"))
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Runs the command in the repository's root, with `input` on its standard input.
fn fuda(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = spawn(arguments, concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may end without reading it all.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A path at which no file is, for one test alone to use.
fn scratch(name: &str) -> String {
    let path = format!("{}/cli-{name}", env!("CARGO_TARGET_TMPDIR"));
    let _ = std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path));
    path
}

/// Runs each `$ fuda …` line in the `console` blocks of `page`, and compares what follows it.
/// Lines that start with `> ` are typed.
fn check_examples(page: &str) {
    let blocks = page.split("```console\n").skip(1);
    let blocks = blocks.map(|block| block.split("```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|it| it.split("$ fuda ").skip(1)).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (call, expected) = example.split_once('\n').unwrap();
        let words = call
            .split('\'')
            .enumerate()
            .flat_map(|(index, part)| match index % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
        let typed = expected
            .split_inclusive('\n')
            .filter_map(|line| line.strip_prefix("> "));
        let run = fuda(&words.collect::<Vec<_>>(), String::from_iter(typed));
        assert_eq!(run.err + &run.out, expected, "fuda {call}");
    }
}
