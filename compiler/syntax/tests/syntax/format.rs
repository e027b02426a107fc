//! The formatter keeps meaning and comments, is stable, and has the style of `style.txt`.

use fuda_syntax::source::Source;
use fuda_syntax::{decode, encode_like, parse_tree};
use unicode_width::UnicodeWidthStr;

use crate::generator::Generator;
use crate::{Random, formatted, meaning, parse, samples};

/// Formats `text`, and checks that it means the same and that a second run changes nothing.
#[track_caller]
fn checked(text: &str) -> String {
    let once = formatted(text);
    assert!(meaning(text) == meaning(&once), "\n{text}\nbecame\n{once}");
    let twice = formatted(&once);
    assert!(once == twice, "\n{once}\nbecame\n{twice}");
    assert!(once.lines().all(|line| line == line.trim_end()), "{once}");
    once
}

#[test]
fn the_style_is_as_in_the_examples() {
    let examples = include_str!("style.txt").replace('\r', "");
    for example in examples.split("=== ").skip(1) {
        let (title, example) = example.split_once('\n').unwrap();
        let (before, after) = example.split_once("---\n").unwrap_or((example, example));
        let found = checked(before);
        assert!(found == after, "{title}:\n{found}");
    }
}

#[test]
fn generated_programs_keep_their_meaning_and_comments() {
    let (mut programs, mut comments) = (0, 0);
    for seed in 0..400 {
        let program = Generator::program(seed);
        // The grammar is looser than the language: a bare `return` may come before a word, say.
        if !parse(&program.text).1.is_empty() {
            continue;
        }
        let result = checked(&program.text);
        let notes = result
            .lines()
            .filter_map(|line| Some(&line[line.find("# note")?..]));
        assert!(notes.eq(&program.comments), "{result}");
        programs += 1;
        comments += program.comments.len();
    }
    assert!(programs > 320 && comments > 320, "{programs}, {comments}");
}

#[test]
fn a_comment_may_stand_between_any_two_tokens() {
    let (mut random, mut parsed) = (Random::new(2), 0);
    for seed in (0..3000).step_by(5) {
        let text = Generator::program(seed + 1).text;
        let leaves = parse_tree(&text)
            .0
            .descendants_with_tokens()
            .filter(|part| part.as_token().is_some());
        let starts = Vec::from_iter(leaves.map(|leaf| usize::from(leaf.text_range().start())));
        let (before, after) = text.split_at(random.pick(&starts));
        let text = format!("{before} # here\n{after}");
        if parse(&text).1.is_empty() {
            assert!(checked(&text).contains("# here\n"), "{text}");
            parsed += 1;
        }
    }
    assert!(parsed > 200, "{parsed}");
}

#[test]
fn real_files_keep_their_meaning() {
    for source in samples() {
        checked(&source.text);
    }
}

#[test]
fn a_line_holds_100_columns_and_a_kanji_takes_two() {
    for (letter, fitting) in [("a", 84), ("札", 42)] {
        let lines = |count| {
            let text = checked(&format!("const LIMIT = [{}]", letter.repeat(count)));
            assert!(text.lines().all(|line| line.width() <= 100));
            text.lines().count()
        };
        assert_eq!((lines(fitting), lines(fitting + 1)), (1, 3));
    }
}

#[test]
fn a_file_that_does_not_parse_or_would_change_is_refused() {
    for (text, message) in [
        ("rule r { f( }", "this `(` is never closed"),
        ("rule r {\n  say\n  then x\n}", "formatting would change"),
    ] {
        let errors = fuda_syntax::format(&Source::new("r.fuda", text)).unwrap_err();
        assert!(errors[0].message.contains(message), "{errors}");
    }
}

#[test]
fn text_is_written_back_as_it_was_read() {
    let (old, new) = (
        "# 神経衰弱のルールです\r\nuse  decks",
        "# 神経衰弱のルールです\r\nuse decks\r\n",
    );
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\r', "").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| encoding_rs::SHIFT_JIS.encode(text).0.into(),
    ];
    for encode in encodings {
        let text = formatted(&decode(&encode(old)).unwrap());
        assert_eq!(encode_like(&encode(old), &text).unwrap(), encode(new));
    }
}

#[test]
fn the_deepest_code_fits_a_stack_of_two_megabytes() {
    let shapes = [
        ("(", ")", 83),
        ("f(", ")", 83),
        ("{", "}", 83),
        ("- ", "", 250),
        ("a + ", "", 250),
        ("a then ", "", 250),
    ];
    let work = move || {
        for (open, close, count) in shapes {
            formatted(&format!(
                "rule r {{ {}a{} }}",
                open.repeat(count),
                close.repeat(count)
            ));
        }
        formatted(&format!("rule r {{ {}{{}} }}", "if a {} else ".repeat(250)));
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}
