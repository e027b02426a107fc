//! Which files make a game.

use serde_json::json;

use crate::{Editor, RULES, WORDS, bets, document};

const ONE: &str = "game one\nvar pot: Int\nfirst rule start {}";
const PART: &str = "rule part { pot += 1 }";

#[test]
fn a_file_belongs_to_the_nearest_folder_of_one_game() {
    let mut editor = Editor::new(&[
        ("one/deep/er/part.fuda", PART),
        ("one/one.fuda", ONE),
        ("many/one.fuda", ONE),
        ("many/two.fuda", ONE),
        ("many/part.fuda", PART),
    ]);
    editor.open("many/one.fuda");
    editor.open("many/two.fuda");
    assert_eq!(editor.problems(), [""; 0]);
    editor.open("many/part.fuda");
    assert_eq!(
        editor.problems(),
        ["many/part.fuda: «»rule part { pot += 1 }"]
    );
    assert_eq!(editor.diagnostics["many/part.fuda"][0]["severity"], 3);
    editor.replace("many/part.fuda", "rule", "game three\nfirst rule");
    assert_eq!(
        editor.problems(),
        ["many/part.fuda: first rule part { «pot» += 1 }"]
    );
}

#[test]
fn an_open_document_counts_in_place_of_its_file_until_it_is_closed() {
    let mut editor = bets();
    editor.replace(WORDS, "chips: Int", "chips: Bool");
    assert_eq!(editor.problems(), ["bets/rules.fuda: say takes(0, «pot»)"]);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": document(WORDS) }),
    );
    assert_eq!(editor.problems(), [""; 0]);

    editor
        .disk
        .0
        .borrow_mut()
        .insert("bets/new.fuda".to_owned(), "const A = nope".to_owned());
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(editor.problems(), ["bets/new.fuda: const A = «nope»"]);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": document(RULES) }),
    );
    assert_eq!(editor.problems(), [""; 0]);
}

#[test]
fn no_question_fails_while_a_game_is_typed() {
    let mut editor = bets();
    let whole = editor.text(RULES);
    for (end, _) in whole.char_indices().step_by(23).skip(1) {
        editor.replace(RULES, &editor.text(RULES), &whole[..end]);
        for method in [
            "hover",
            "completion",
            "signatureHelp",
            "definition",
            "documentSymbol",
            "codeAction",
        ] {
            editor.at(method, RULES, &format!("{}‸", &whole[..end]));
        }
        // Each range is one that the text has.
        editor.problems();
    }
}
