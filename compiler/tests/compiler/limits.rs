//! Each limit of the manual's that the compiler keeps, at its edge and one past it.

use fuda_compiler::{Source, compile};

use crate::{assert_refused, game, numbered};

/// The game that `make` gives for `most` compiles, and the next is refused for this `cause`.
#[track_caller]
fn assert_edge(most: usize, cause: &str, make: impl Fn(usize) -> [Source; 1]) {
    compile(&make(most)).unwrap();
    assert_refused(&make(most + 1), cause);
}

/// The same, for so many copies of a declaration, where `#` is the number of the copy.
#[track_caller]
fn assert_edge_of_copies(most: usize, cause: &str, declaration: &str) {
    assert_edge(most, cause, |count| game(&copies(count, declaration)));
}

/// The same, for the number that stands for `#` in some declarations.
#[track_caller]
fn assert_edge_of_number(most: usize, cause: &str, declarations: &str) {
    assert_edge(most, cause, |n| {
        game(&declarations.replace('#', &n.to_string()))
    });
}

fn copies(count: usize, line: &str) -> String {
    numbered(count, |n| line.replace('#', &n.to_string()))
}

fn with_settings(settings: &str, rest: &str) -> [Source; 1] {
    let text = format!("game g {{ {settings} }}\nfirst rule start {{}}\n{rest}");
    [Source::new("g.fuda", text)]
}

#[test]
fn settings() {
    for (setting, most) in [
        ("seats", 16),
        ("cards", 512),
        ("stack", 65_535),
        ("steps", 200_000_000),
    ] {
        assert_edge(most, &format!("from 1 to {most}"), |n| {
            with_settings(&format!("{setting} {n}"), "")
        });
    }
}

#[test]
fn zones_options_and_languages() {
    assert_edge_of_copies(250, "250 zones", "zone z#: row");
    assert_edge(25, "250 zones", |n| {
        with_settings("seats 2..10", &copies(n, "zone z#: row, per seat"))
    });
    assert_edge_of_copies(128, "128 options", "option o# = true");
    assert_edge_of_copies(16, "16 languages", "text l# { game \"G\" }");
}

#[test]
fn faces() {
    assert_edge_of_number(
        65_535,
        "65535 faces",
        "card a: 1..30_000\ncard b: 1..30_000\ncard c: 1..# - 60_000",
    );
}

#[test]
fn rule_cards_and_functions() {
    assert_edge(65_535, "65535 rule cards and functions", |n| {
        game(&copies(n - 1, "rule r# {}"))
    });
}

#[test]
fn messages() {
    // A host's rule card may say any message, so the pack keeps them all.
    assert_edge(65_535, "65535 messages", |n| {
        game(&format!(
            "host rule h\ntext en {{ {} }}",
            copies(n, "m# \"\"")
        ))
    });
}

#[test]
fn words_of_messages_and_computed_entries() {
    let message = "text en { m(a: [Int; #]) \"\" }";
    assert_edge_of_number(
        32,
        "32 words",
        &format!("{message}\nrule r {{ say m([n; #]) }}"),
    );
    let refusal = "rule r { ask 0 number 1..2 else m([n; #]) }";
    assert_edge_of_number(24, "24 words", &format!("{message}\n{refusal}"));
    assert_edge_of_number(40, "40 words", "computed c: [Int; #] = [n; #]");
    let texts = "computed c: [Text; 2] = [m([n; #]); 2]";
    assert_edge_of_number(19, "40 words", &format!("{message}\n{texts}"));
}

#[test]
fn cards_in_an_order() {
    assert_edge_of_number(
        128,
        "from 1 to 128",
        "rule r { ask 0 order up to # of all_cards }",
    );
}

#[test]
fn the_pack_and_the_state() {
    // Each enum's member gets a copy of the label, which is a million bytes.
    let label = format!("text en {{ a \"{}\" }}", "x".repeat(1_000_000));
    assert_edge(16, "16 MiB", |n| {
        game(&format!(
            "{label}\n{}",
            copies(n, "enum E# { a }; var v#: E#")
        ))
    });
    // 64 cards with 4,096 words each would be the whole of it.
    assert_edge_of_number(40, "1 MiB", "var v: [Int; # * 100] per card");
}

#[test]
fn bytes_of_source() {
    let rest = game("")[0].text.len();
    assert_edge(16 << 20, "16 MiB", |bytes| game(&"#".repeat(bytes - rest)));
}

#[test]
fn words_and_signs_of_source() {
    const OF_THE_GAME: usize = 11;
    assert_edge(2_000_000, "2000000 words and signs", |n| {
        game(&";".repeat(n - OF_THE_GAME))
    });
}

#[test]
fn parts_of_code_and_data() {
    assert_edge_of_copies(49, "3000000 parts", "const T#: [Int; 60_000] = [0; 60_000]");
}

#[test]
fn names() {
    assert_edge(200, "200 characters", |n| {
        game(&format!("var {}: Int", "札".repeat(n)))
    });
    assert_edge(200, "200 characters", |n| {
        game(&format!("card \"{}\"", "札".repeat(n)))
    });
}

#[test]
fn nesting() {
    let rule = |open: &str, close: &str, n| {
        game(&format!(
            "rule r {{ n = {}n{} }}",
            open.repeat(n),
            close.repeat(n)
        ))
    };
    assert_edge(84, "nested too deeply", |n| rule("(", ")", n));
    assert_edge(84, "nested too deeply", |n| rule("{", "}", n));
    assert_edge(252, "nested too deeply", |n| rule("n + ", "", n));
    assert_edge(7, "7 deep", |n| {
        game(&format!(
            "var v: {}Int{}",
            "[".repeat(n - 1),
            "; 2]".repeat(n - 1)
        ))
    });
    assert_edge(40, "40 deep", |n| {
        let chain = numbered(n - 1, |n| format!("fn f{}<T>(x: T) = f{n}(x)", n + 1));
        game(&format!(
            "inline fn f0(x: Int) = x\n{chain}\nrule r {{ n = f{}(n) }}",
            n - 1
        ))
    });
}

#[test]
fn what_one_function_holds() {
    let rule = |lines: String| game(&format!("rule r {{\n{lines}\n}}"));
    assert_edge(255, "255 words", |n| rule(copies(n, "var v# = n")));
    assert_edge(2_000, "2000 variables", |n| rule(copies(n, "let c# = #")));
    assert_edge(255, "255 fields", |n| {
        game(&format!(
            "record R {{ {} }}\nvar v: R",
            copies(n, "f#: Int")
        ))
    });
    assert_edge(255, "255 fields or parameters", |n| {
        game(&format!("fn f({}) {{}}", copies(n, "p#: Int,")))
    });
}

#[test]
fn entries_and_tables() {
    let entries = |n: usize| format!("var a: [Int; 30_000]\nvar b: [Int; {}]", n - 30_000);
    assert_edge(65_535, "65535 words", |n| with_settings("", &entries(n)));
    let tables = "const A = [1; 30_000]\nconst B = [1; # - 30_000]\nrule r { n = A[n] + B[n] }";
    assert_edge_of_number(65_535, "65535 words", tables);
    assert_edge_of_number(
        255,
        "65535 words",
        "const C: [[Int; 257]; #] = [[0; 257]; #]",
    );
}

#[test]
fn members_of_a_set() {
    assert_edge(31, "31 members", |n| {
        game(&format!("enum E {{ {} }}\nvar v: Set<E>", copies(n, "e#")))
    });
}

#[test]
fn steps_of_constants() {
    // Each turn of the loop copies a million words.
    let table = "const T = [1; 50_000]";
    let work = format!("for _ in 1..# {{ {} }}", "let copy = t; ".repeat(20));
    let constant = format!("fn f(t: [Int; 50_000]) -> Int {{ {work}; 0 }}\nconst C = f(T)");
    assert_edge_of_number(19, "20000000 steps", &format!("{table}\n{constant}"));
}

#[test]
fn modules_and_rule_sets() {
    assert_edge_of_copies(128, "128 modules", "module m# {}");
    assert_edge_of_copies(128, "128 rule sets", "ruleset s# = []");
    assert_edge_of_copies(
        64,
        "128 options",
        "module m# { option a = true; option b = true }",
    );
}

#[test]
fn handlers() {
    let query = "query q -> Bool = true\nallow q overriding ban if n > 0";
    assert_edge(30, "at most 30", |n| {
        game(&format!(
            "{query}\n{}",
            copies(n, "forbid q as ban if n == #")
        ))
    });
    let hook = "hook h\nrule r { h() }";
    assert_edge(4_096, "4096 handlers", |n| {
        game(&format!("{hook}\n{}", copies(n, "on h {}")))
    });
}

#[test]
fn arms_and_offers() {
    let choice = |lines: String, texts: String| {
        game(&format!(
            "rule r {{ ask 0 choose {{\n{lines}\n}} }}\ntext en {{ {texts} }}"
        ))
    };
    assert_edge(16_384, "16384 arms", |n| {
        choice(copies(n, "m => {}"), "m \"\"".into())
    });
    assert_edge(16_384, "16384 different messages", |n| {
        let (offers, texts) = (copies(n, "offer m#"), copies(n, "m# \"\""));
        choice(offers + "\noffered m0 => {}", texts)
    });
}

#[test]
fn functions_of_one_name() {
    let overload = "enum E# { e# }; fn f(x: E#) {}";
    assert_edge_of_copies(64, "at most 64 functions may share a name", overload);
}

#[test]
fn the_body_of_a_branch() {
    // Each copy of the line is two instructions.
    assert_edge(16_383, "32767 instructions", |n| {
        let body = copies(n, "n = 5");
        game(&format!("rule r {{ if n > 0 {{\n{body}\n}}; n = 1 }}"))
    });
}
