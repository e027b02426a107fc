//! What the server does for someone who is writing a game.

use serde_json::{Value, json};

use crate::{Editor, RULES, WORDS, bets, document, each};

#[test]
fn errors_come_and_go_as_one_types_and_a_syntax_error_hides_no_other() {
    let mut editor = bets();
    assert_eq!(editor.problems(), [""; 0]);
    editor.replace(RULES, "+ pot", "+ pto");
    editor.replace(RULES, "cards()", "cards(");
    let expected = [
        "bets/rules.fuda: fn owed(seat: Seat, 額: Int = 1) -> Int = 𠮷点[seat] + «pto» + 額",
        "bets/rules.fuda: deck.add_playing_cards«(»",
    ];
    assert_eq!(editor.problems(), expected);
    editor.replace(RULES, "cards(", "cards()");
    assert_eq!(editor.problems(), expected[..1]);
    editor.replace(RULES, "pto", "pot");
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn what_is_too_big_for_the_engine_shows_on_saving() {
    let mut editor = bets();
    editor.replace(
        RULES,
        "  say",
        "  var big: [Int; 300]\n  big[pot] = 1\n  pot = big[𠮷点[0]]\n  say",
    );
    editor.notify(
        "textDocument/didSave",
        json!({ "textDocument": document(RULES) }),
    );
    let messages = json!(editor.diagnostics[RULES]);
    assert!(
        matches!(each(&messages, "message")[..], [only] if only.contains("255 words")),
        "{messages}"
    );
}

/// Applies the one action at a place, after which nothing may be wrong.
#[track_caller]
fn fix(editor: &mut Editor, name: &str, around: &str, title: &str) {
    let actions = editor.at("codeAction", name, around);
    assert_eq!(each(&actions, "title"), [title]);
    editor.apply_all(&actions[0]["edit"]);
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn a_near_name_is_fixed() {
    for (right, wrong, meant) in [
        ("+ pot", "+ ｐｔｏ", "pot"),
        ("card.rank", "card.rnak", "rank"),
        ("first rule", "frist rule", "first"),
    ] {
        let mut editor = bets();
        let before = editor.text(RULES);
        editor.replace(RULES, right, wrong);
        fix(
            &mut editor,
            RULES,
            &format!("‸{wrong}"),
            &format!("Change to `{meant}`"),
        );
        assert_eq!(editor.text(RULES), before);
    }
}

#[test]
fn a_missing_text_is_added_in_the_first_language() {
    let mut editor = bets();
    editor.replace(RULES, "takes(0, pot)", "went_all_in(pot)");
    fix(
        &mut editor,
        RULES,
        "say ‸went",
        "Add a text for `went_all_in(pot: Int)`",
    );
    assert!(
        editor
            .text(WORDS)
            .contains(".\"\n  went_all_in(pot: Int) \"went all in {pot}\"\n}\n")
    );

    let game = "game g\r\nmodule m {\r\n  rule r { say inner }\r\n}\r\nfirst rule start {}\r\n";
    let mut editor = Editor::new(&[("g.fuda", game)]);
    fix(&mut editor, "g.fuda", "‸inner", "Add a text for `inner`");
    editor.replace("g.fuda", "say inner", "say inner; say farewell");
    fix(
        &mut editor,
        "g.fuda",
        "‸farewell",
        "Add a text for `farewell`",
    );
    editor.replace("g.fuda", "start {}", "start { say outer }");
    fix(&mut editor, "g.fuda", "‸outer", "Add a text for `outer`");
    let expected = r#"game g
module m {
  rule r { say inner; say farewell }
  text en { inner "inner"; farewell "farewell" }
}
first rule start { say outer }

text en {
  outer "outer"
}
"#;
    assert_eq!(editor.text("g.fuda"), expected.replace('\n', "\r\n"));
}

#[test]
fn hover_shows_types_and_comments() {
    let mut editor = bets();
    let mut hover = |around| {
        editor.at("hover", RULES, around)["contents"]["value"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        hover("+ p‸ot"),
        "```fuda\nvar pot: Int\n```\n\nWhat has been bet \\<so far\\>, in `chips`."
    );
    assert_eq!(hover("‸card.rank"), "```fuda\nlet card: Card\n```");
    let library = hover("add_‸playing_cards");
    let (signature, comment) = library.split_once("\n```\n\n").unwrap();
    assert!(signature.contains("fn add_playing_cards("), "{library}");
    let source = include_str!("../../../../games/std/decks.fuda");
    assert!(
        source.contains(&comment.lines().next().unwrap().replace('\\', "")),
        "{library}"
    );
    assert_eq!(editor.at("hover", RULES, "}\n‸use"), Value::Null);
}

#[test]
fn completion_knows_what_fits() {
    let mut editor = bets();
    editor.replace(RULES, "  𠮷点[0] =", "  card.\n  𠮷点[0] =");
    editor.replace(RULES, "  say", "  for n in 1..3 { deck. }\n  \n  say");
    for (around, offered, withheld) in [
        (
            "card.‸\n",
            &["rank", "move_to", "face_up"][..],
            &["pot", "owed", "if"][..],
        ),
        (
            "  ‸\n  say",
            &["card", "pot", "𠮷点", "owed", "takes", "if", "push"],
            &["額", "rank", "expect"],
        ),
        ("deck.‸ }", &["shuffle", "top"], &["rank", "pot"]),
        ("1..‸3", &[], &["pot"]),
        ("+ ‸pot", &["seat", "額"], &["card"]),
        ("{ ‸expect", &["expect", "given"], &["push"]),
        ("decks\n‸\n", &["rule", "zone"], &["pot"]),
        ("# What ‸has", &[], &["pot", "if"]),
        ("\"the ‸pot", &[], &["pot", "if"]),
    ] {
        let items = editor.at("completion", RULES, around);
        let labels = each(&items, "label");
        assert!(
            offered.iter().all(|name| labels.contains(name)),
            "{around}: {labels:?}"
        );
        assert!(
            !withheld.iter().any(|name| labels.contains(name)),
            "{around}: {labels:?}"
        );
    }
}

#[test]
fn signature_help_marks_the_parameter_of_an_unfinished_call() {
    let mut editor = bets();
    editor.replace(RULES, "card.rank)", "");
    for (around, parameter) in [("= owed(‸0", "seat: Seat"), ("owed(0, ‸\n", "額: Int = 1")] {
        let help = editor.at("signatureHelp", RULES, around);
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let signature = &help["signatures"][number(&help["activeSignature"])];
        let label = Vec::from_iter(signature["label"].as_str().unwrap().encode_utf16());
        let ends = &signature["parameters"][number(&help["activeParameter"])]["label"];
        assert_eq!(
            String::from_utf16_lossy(&label[number(&ends[0])..number(&ends[1])]),
            parameter
        );
    }
}

#[test]
fn definitions_and_references_cross_files() {
    let mut editor = bets();
    let takes = editor.at("definition", RULES, "say t‸akes");
    assert!(
        editor
            .located(&takes)
            .starts_with("bets/text/words.fuda: «takes»(seat")
    );
    let uses = editor.at("references", RULES, "var ‸pot");
    let places = Vec::from_iter(
        uses.as_array()
            .unwrap()
            .iter()
            .map(|place| editor.located(place)),
    );
    assert_eq!(places.len(), 7, "{places:#?}");
    assert!(places.iter().all(|place| place.contains("«pot»")));
    assert!(places[6].ends_with("取りました。\"; «pot» \"ポット\" }"));
    assert_eq!(
        editor
            .at("documentHighlight", RULES, "var ‸pot")
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn the_library_can_be_read_and_followed() {
    let mut editor = bets();
    let found = editor.at("definition", RULES, "deck.‸add_playing");
    assert!(editor.located(&found).contains("fn «add_playing_cards»("));
    editor.open("std/decks.fuda");
    assert_eq!(editor.problems(), [""; 0]);
    let found = editor.at("definition", "std/decks.fuda", "J‸OKER");
    assert!(
        editor
            .located(&found)
            .starts_with("std/playing_cards.fuda: const «JOKER»")
    );
}

#[test]
fn symbols_are_listed_and_searched() {
    let mut editor = bets();
    editor.replace(RULES, "zone", "enum Street { flop, river }\nzone");
    let outline = editor.at("documentSymbol", RULES, "‸game");
    let names = [
        "bets",
        "Street",
        "deck",
        "pot",
        "𠮷点",
        "owed",
        "start",
        "the pot is empty",
        "it is not",
    ];
    assert_eq!(each(&outline, "name"), names);
    assert_eq!(each(&outline[1]["children"], "name"), ["flop", "river"]);
    let found = editor
        .request("workspace/symbol", json!({ "query": "TKS" }))
        .unwrap();
    assert_eq!(each(&found, "name"), ["takes"]);
}

#[test]
fn formatting_keeps_line_ends_and_leaves_broken_code() {
    let mut editor = Editor::new(&[("g.fuda", "game  g\r\nfirst rule 𠮷{}")]);
    let format = |editor: &mut Editor| {
        editor
            .ask(
                "formatting",
                "g.fuda",
                "‸game",
                json!({ "options": { "tabSize": 8, "insertSpaces": false } }),
            )
            .unwrap()
    };
    let edits = format(&mut editor);
    editor.apply("g.fuda", &edits);
    assert_eq!(editor.text("g.fuda"), "game g\r\nfirst rule 𠮷 {}\r\n");
    assert_eq!(format(&mut editor), json!([]));
    editor.replace("g.fuda", "}", "");
    assert_eq!(format(&mut editor), Value::Null);
}

#[test]
fn a_test_runs_from_its_line() {
    let mut editor = bets();
    let module = "module m { test \"it is not\" { expect pot != 1 } }\ntest \"the pot";
    editor.replace(RULES, "test \"the pot", module);
    let lenses = editor.at("codeLens", RULES, "‸game");
    let passed = lenses.as_array().unwrap().iter().map(|lens| {
        editor
            .request("workspace/executeCommand", lens["command"].clone())
            .unwrap()["passed"]
            .clone()
    });
    assert_eq!(Vec::from_iter(passed), [true, true, false]);
    assert_eq!(editor.shown[1], "The test \"the pot is empty\" passed");
    assert!(editor.shown[2].starts_with("The test \"it is not\" failed at line 21: "));
    assert!(matches!(&editor.problems()[..], [only] if only.contains("pot == 1")));

    editor.replace(RULES, "pot == 1", "pot < 1");
    assert_eq!(editor.problems(), [""; 0]);
    let actions = editor.at("codeAction", RULES, "pot ‸< 1");
    let result = editor.request("workspace/executeCommand", actions[0]["command"].clone());
    assert_eq!(result.unwrap()["passed"], true);
}
