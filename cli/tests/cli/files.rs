//! Which files are read as a game's source, and what becomes of stored files of other versions.

use std::fs;

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

use crate::{Run, fuda, scratch};

const GAME: &str = "game g { seats 1 }\nfirst rule start {}\n";

/// A new folder that holds `GAME`.
fn game_folder(name: &str) -> String {
    let folder = scratch(name);
    fs::create_dir_all(format!("{folder}/game/parts")).unwrap();
    fs::write(format!("{folder}/game/g.fuda"), GAME).unwrap();
    format!("{folder}/game")
}

fn info(game: &str) -> Run {
    fuda(&["info", game, "--json"], "")
}

#[test]
fn a_source_gives_the_same_pack_however_it_was_saved() {
    let folder = game_folder("encodings");
    let file = format!("{folder}/parts/text.FUDA");
    // The second bytes of 表 and ソ in Shift_JIS are backslashes.
    for (title, encoding) in [("大富豪の表とソ", SHIFT_JIS), ("Café", WINDOWS_1252)] {
        let text = format!("text ja {{ game \"{title}\" }}\n");
        fs::write(&file, &text).unwrap();
        let clean = info(&folder).json();
        assert_eq!(clean["title"], title);
        let text = text.replace('\n', "\r\n");
        let wide = Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        );
        for bytes in [&*encoding.encode(&text).0, &wide] {
            fs::write(&file, bytes).unwrap();
            assert_eq!(info(&folder).json(), clean);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_source_reaches_nothing_outside_its_folder() {
    use std::os::unix::fs::symlink;
    let folder = game_folder("outside");
    let (link, part) = (format!("{folder}/link.fuda"), format!("{folder}/part.fuda"));
    fs::write(format!("{folder}/../secret.fuda"), "hush").unwrap();
    let refuses = |message| {
        let run = info(&folder);
        run.assert_fails(1, message);
        assert!(!run.err.contains("hush"), "{}", run.err);
    };
    for target in [
        "../secret.fuda",
        "parts/../../secret.fuda",
        "..",
        "/dev/zero",
        "link.fuda",
    ] {
        symlink(target, &link).unwrap();
        refuses("link.fuda: this is not a file inside the game's folder");
        fs::remove_file(&link).unwrap();
    }
    for name in ["secret", "../secret", "\"../secret.fuda\""] {
        fs::write(&part, format!("use {name}")).unwrap();
        refuses("part.fuda:1");
    }
    fs::remove_file(&part).unwrap();
    symlink("../..", format!("{folder}/parts/up")).unwrap();
    fs::write(format!("{folder}/parts/inside.txt"), "module inside {}").unwrap();
    symlink("parts/inside.txt", &link).unwrap();
    assert_eq!(info(&folder).json()["modules"][0], "inside");
}

#[cfg(unix)]
#[test]
fn a_source_is_not_replaced_under_another_name() {
    let folder = game_folder("kept");
    let (source, link) = (format!("{folder}/Mine.FUDA"), format!("{folder}/out.pack"));
    fs::write(&source, "# mine").unwrap();
    std::os::unix::fs::symlink(&source, &link).unwrap();
    for path in [&source, &link] {
        fuda(&["build", "kuhn", "-o", path], "").assert_fails(1, "is a game's source");
    }
    assert_eq!(fs::read_to_string(source).unwrap(), "# mine");
}

#[test]
fn every_stored_file_from_a_newer_version_says_so() {
    let (file, root) = (scratch("newer"), concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let fixture = |kind| format!("{root}/tests/fixtures/0.1/kuhn.{kind}");
    let with_pack = scratch("with-pack.record");
    fuda(&["play", "kuhn", "--record", &with_pack], "");
    let hex = |text: &str| String::from_iter(text.bytes().map(|byte| format!("{byte:02x}")));
    let cases: [(String, [&str; 2], &[&str]); 6] = [
        (fixture("pack"), ["fudapack\x01", "fudapack\x63"], &["play"]),
        (
            fixture("save"),
            ["fudasave\x01", "fudasave\x63"],
            &["play", "--resume"],
        ),
        (
            fixture("record"),
            ["record 1", "record 99"],
            &["play", "--resume"],
        ),
        (fixture("record"), ["record 1", "record 99"], &["replay"]),
        (with_pack, [&hex("pack\x02"), &hex("pack\x63")], &["replay"]),
        (
            format!("{root}/cli/tests/shards/0.1/1.json"),
            ["\"format\":1,\"runs\"", "\"format\":99,\"laps\""],
            &["sim", "--merge"],
        ),
    ];
    for (original, [old, new], call) in cases {
        let mut bytes = fs::read(original).unwrap();
        let mut windows = bytes.windows(old.len());
        let at = windows.position(|it| it == old.as_bytes()).unwrap();
        bytes.splice(at..at + old.len(), new.bytes());
        fs::write(&file, bytes).unwrap();
        fuda(&[call, &[&file]].concat(), "").assert_fails(1, "from a newer version of fuda");
    }
}
