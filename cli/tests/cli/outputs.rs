//! What the command writes never costs the user another file.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command};

use crate::{Run, fuda, scratch, spawn};

const GAME: &str =
    "game g { seats 1 }\nuse playing_cards\nzone deck: deck, takes list\nfirst rule start {}\n";

struct Folder(String);

impl Folder {
    fn new(name: &str) -> Self {
        let folder = scratch(name);
        fs::create_dir(&folder).unwrap();
        Self(folder + "/")
    }

    fn path(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Each file's name and contents.
    fn files(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let names = fs::read_dir(&self.0)
            .unwrap()
            .map(|it| it.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names
            .map(|name| (name.clone(), fs::read(self.path(&name)).unwrap()))
            .collect()
    }

    /// `@` stands for the folder.
    fn run(&self, call: &str, typed: &str) -> Run {
        let words = Vec::from_iter(call.split(' ').map(|word| word.replace('@', &self.0)));
        let words = Vec::from_iter(words.iter().map(String::as_str));
        fuda(&words, typed.replace('@', &self.0))
    }
}

/// A game of concentration that stays open, in a folder.
struct Player(Child, BufReader<ChildStdout>);

impl Player {
    fn start(folder: &Folder, flags: &str) -> Self {
        let call = format!("play concentration {flags}");
        let mut child = spawn(&Vec::from_iter(call.split(' ')), &folder.0);
        let out = BufReader::new(child.stdout.take().unwrap());
        Self(child, out)
    }

    fn send(&mut self, lines: &str) {
        let stdin = self.0.stdin.as_mut().unwrap();
        stdin.write_all(lines.as_bytes()).unwrap();
    }

    /// Types these lines, and waits until a line of the output has `word`.
    fn until(&mut self, lines: &str, word: &str) {
        self.send(lines);
        assert!((&mut self.1).lines().any(|it| it.unwrap().contains(word)));
    }

    /// Ends its input, and gives its messages.
    fn finish(self) -> String {
        let output = self.0.wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }
}

/// Each record's name, seed and number of answers.
fn games(folder: &Folder) -> Vec<(String, u8, usize)> {
    let game = |(name, bytes)| {
        let text = String::from_utf8(bytes).unwrap();
        assert_eq!(folder.run(&format!("replay @{name}"), "").status, 0);
        let seed = u8::from_str_radix(&text.split_once("\nseed ").unwrap().1[..2], 16);
        (name, seed.unwrap(), text.matches(" pick ").count())
    };
    folder.files().into_iter().map(game).collect()
}

#[test]
fn a_game_saved_there_in_the_meantime_is_kept() {
    let folder = Folder::new("meantime");
    let mut first = Player::start(&folder, "--seed 1");
    first.until("save a\n", "Saved");
    folder.run("play concentration --seed 2", "1\nsave @a\n");
    first.send("1\n2\nsave a\n3\nsave a\n");
    assert_eq!(
        first.finish(),
        "note: the game that was in a is kept as a.2\n"
    );
    let expected = [("a", 1, 3), ("a.1", 1, 0), ("a.2", 2, 1)];
    assert_eq!(games(&folder), expected.map(|it| (it.0.into(), it.1, it.2)));

    // Two that go on from one file are two games.
    let mut first = Player::start(&folder, "--resume a.2");
    first.until("2\n", "Turned up");
    folder.run("play --resume @a.2", "3\n4\nsave @a.2\n");
    first.send("save a.2\n");
    first.finish();
    let expected = [("a.2", 2, 2), ("a.2.1", 2, 3)];
    assert_eq!(
        games(&folder)[2..],
        expected.map(|it| (it.0.into(), it.1, it.2))
    );
}

#[test]
fn a_record_moves_aside_if_its_file_is_taken() {
    for typed in ["", "2\n3\n"] {
        let folder = Folder::new("taken");
        let mut first = Player::start(&folder, "--seed 1 --record a");
        first.until("1\n", "Turn up another");
        folder.run("play concentration --seed 2 --record @a", "1\n");
        first.send(typed);
        assert!(
            first
                .finish()
                .ends_with("this game is now recorded in a.2\n")
        );
        let expected = [("a", 2, 1), ("a.1", 1, 1), ("a.2", 1, 1 + typed.len() / 2)];
        assert_eq!(games(&folder), expected.map(|it| (it.0.into(), it.1, it.2)));
    }
}

#[test]
fn games_saved_at_the_same_moment_are_all_kept() {
    let folder = Folder::new("same-moment");
    let mut players =
        Vec::from_iter((0..8).map(|n| Player::start(&folder, &format!("--seed {n}"))));
    players
        .iter_mut()
        .for_each(|it| it.until("", "Turn up a card"));
    players.iter_mut().for_each(|it| it.send("save a\n"));
    players.into_iter().for_each(|it| _ = it.finish());
    let mut seeds = Vec::from_iter(games(&folder).iter().map(|game| game.1));
    seeds.sort();
    assert_eq!(seeds, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn no_other_output_replaces_a_saved_game() {
    let folder = Folder::new("spared");
    folder.run("play kuhn --record @record", "");
    folder.run("replay @record --save @save", "");
    let record = fs::read_to_string(folder.path("record")).unwrap();
    folder.write("edited", &format!("\u{feff}# mine\r\n{record}"));
    folder.write("torn", &record[..100]);
    folder.write("newer", "fuda record 99\n");
    folder.write("checkpoint", "fudakept\x01\0");
    let before = folder.files();
    for name in before.keys() {
        for call in ["build kuhn -o", "sim kuhn --games 1000000000000 --csv"] {
            let run = folder.run(&format!("{call} @{name}"), "");
            run.assert_fails(1, "holds a saved game; choose another name");
        }
    }
    assert!(before.len() == 6 && folder.files() == before);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new("inputs");
    folder.write("game.txt", GAME);
    folder.write("more.txt", "module more {}");
    folder.write("deck.txt", "2 As");
    folder.write("names.txt", "123456 As");
    folder.write(
        "shard",
        &folder
            .run("sim kuhn --games 1 --seed 1 --shard 1/1", "")
            .out,
    );
    folder.run("build kuhn -o @k.pack", "");
    folder.run("play kuhn --record @b.rec", "");
    let mut calls = vec![
        "build @game.txt -o @game.txt",
        "build @game.txt -o @./game.txt",
        "build @game.txt --with @more.txt -o @more.txt",
        "replay @b.rec --save @b.rec",
        "play @k.pack --record @k.pack",
        "sim @k.pack --games 1000000000000 --csv @k.pack",
        "sim @game.txt --deck @deck.txt --csv @deck.txt",
        "sim @game.txt --deck @deck.txt --names @names.txt --csv @names.txt",
        "sim --merge @shard --csv @shard",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("game.txt", folder.path("soft")).unwrap();
        fs::hard_link(folder.path("game.txt"), folder.path("hard")).unwrap();
        calls.extend(["build @game.txt -o @soft", "build @soft -o @hard"]);
    }
    let before = folder.files();
    for call in calls {
        let run = folder.run(call, "");
        let is_refused = run.status == 1 && run.err.contains("is an input of this command");
        assert!(
            is_refused && folder.files() == before,
            "{call}: {}",
            run.err
        );
    }
}

#[test]
fn a_saved_game_replaces_no_other_kind_of_file() {
    let folder = Folder::new("not-a-game");
    folder.write("deck.txt", "3 Ash");
    folder.run("play kuhn --record @a.rec", "");
    let (before, message) = (
        folder.files(),
        "deck.txt holds something other than a saved game",
    );
    for call in [
        "play kuhn --record @deck.txt",
        "replay @a.rec --save @deck.txt",
    ] {
        folder.run(call, "").assert_fails(1, message);
    }
    let wrapped = folder.run("play kuhn", "save @deck.txt\n").out;
    assert!(
        wrapped
            .replace('\n', " ")
            .contains("other than a saved game"),
        "{wrapped}"
    );
    assert!(folder.files() == before);
}

#[test]
fn another_saved_game_is_kept_beside_the_new_one() {
    let folder = Folder::new("numbered");
    let call = "play concentration --seed 1";
    folder.write("a", "");
    assert_eq!(
        folder
            .run(&format!("{call} --record @a"), "1\nsave @a\n")
            .err,
        ""
    );
    let first = folder.files()["a"].clone();
    let run = folder.run(&format!("{call} --record @a"), "");
    assert!(
        run.status == 0 && run.err.ends_with("/a.1\n"),
        "{}",
        run.err
    );
    let second = folder.files()["a"].clone();
    folder.run(call, "save @a\n1\nsave @a\n");
    let run = folder.run("play --resume @a --record @./a", "undo\n2\nsave @a\n3\n");
    assert_eq!((run.status, &*run.err), (0, ""));
    assert_eq!(folder.run("replay @a --json", "").json()["decisions"], 2);
    let files = folder.files();
    assert!(files.len() == 3 && files["a.1"] == first && files["a.2"] == second);
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let folder = Folder::new("streams");
    let sim = "sim kuhn --games 1 --csv";
    for (call, parts) in [
        (
            format!("{sim} /dev/stdout >>log"),
            ["win_rate_low", "kuhn, seed"],
        ),
        (format!("{sim} log >>log"), ["win_rate_low", "kuhn, seed"]),
        (
            format!("{sim} /dev/stderr 2>>log"),
            ["win_rate_low", ",bot,"],
        ),
        (format!("{sim} /dev/fd/3 3>>log"), ["win_rate_low", ",bot,"]),
        (
            "play kuhn --record /dev/stdout >>log".into(),
            ["fuda record", "Goodbye"],
        ),
    ] {
        folder.write("log", "precious\n");
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {call}"), env!("CARGO_BIN_EXE_fuda")]);
        let run = shell.current_dir(&folder.0).env_clear().output().unwrap();
        let log = fs::read_to_string(folder.path("log")).unwrap();
        assert!(
            run.status.success() && log.starts_with("precious\n"),
            "{call}"
        );
        assert_eq!(
            parts.map(|part| log.matches(part).count()),
            [1, 1],
            "{call}"
        );
    }
}

#[test]
fn endings_count_in_any_case() {
    let folder = Folder::new("endings");
    for call in ["build kuhn -o @K.H", "build kuhn -o @K.UF2", "new @G.FUDA"] {
        folder.run(call, "");
    }
    let files = folder.files();
    assert!(files["K.H"].starts_with(b"/* A fuda pack") && files["K.UF2"].starts_with(b"UF2\n"));
    assert!(files.contains_key("G.FUDA"));
}
