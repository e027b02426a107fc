//! A rename changes every use and nothing else, or is refused.

use fuda_syntax::parse_tree;
use fuda_syntax::source::Source;
use fuda_syntax::tree::{Kind, Node};
use serde_json::json;

use crate::{Editor, RULES, WORDS, bets};

fn rename(editor: &mut Editor, name: &str, around: &str, new: &str) -> Result<(), String> {
    let edit = editor.ask("rename", name, around, json!({ "newName": new }))?;
    editor.apply_all(&edit);
    assert_eq!(editor.problems(), [""; 0]);
    Ok(())
}

#[test]
fn it_reaches_unsaved_text_other_files_labels_and_placeholders() {
    let mut editor = bets();
    editor.replace(RULES, "  say", "  pot += 1  # the pot grows\n  say");
    let (rules, words) = (editor.text(RULES), editor.text(WORDS));
    // The disk changes, and nobody says so.
    editor
        .disk
        .0
        .borrow_mut()
        .get_mut(WORDS)
        .unwrap()
        .insert_str(0, "# Words.\n");
    let range = editor.at("prepareRename", RULES, "+ po‸t");
    assert!(editor.marked(RULES, &range).contains("+ «pot» +"));
    rename(&mut editor, RULES, "+ po‸t", "賭け金").unwrap();
    rename(&mut editor, RULES, "say ‸takes", "wins").unwrap();
    rename(&mut editor, WORDS, "‸chips: Int", "n").unwrap();
    let rules = rules
        .replace("pot", "賭け金")
        .replace("the 賭け金", "the pot")
        .replace("takes", "wins");
    assert_eq!(editor.text(RULES), rules);
    let words = words
        .replace("pot", "賭け金")
        .replace("takes(", "wins(")
        .replace("{ takes", "{ wins");
    assert_eq!(
        editor.text(WORDS),
        format!(
            "# Words.\n{}",
            words.replace("{chips", "{n").replace("chips:", "n:")
        )
    );
}

#[test]
fn cards_members_and_modules_take_their_keys_along() {
    let game = r#"game g
enum Street { flop }
card "Imp"
zone pile: pile
module tax { option extra = 1 == 1; text en { module "Tax"; extra "Extra" } }
ruleset all = [tax(extra: false)]
first rule start { if tax.extra and Street.flop == flop { pile.add("Imp") } }
text en { "Imp" "An Imp"; Street.flop "Flop" }
test "t" { setup rules = [tax], tax.extra = false; expect pile.is_empty }
"#;
    for (around, old, new) in [
        ("add(\"‸Imp", "\"Imp\"", "\"Fire Imp\""),
        ("== ‸flop", "flop", "river"),
        ("enum ‸Street", "Street", "Round"),
        ("module ‸tax", "tax", "toll"),
        ("option ‸extra", "extra", "more"),
    ] {
        let mut editor = Editor::new(&[("g.fuda", game)]);
        rename(&mut editor, "g.fuda", around, new.trim_matches('"')).unwrap();
        assert_eq!(editor.text("g.fuda"), game.replace(old, new));
    }
}

#[test]
fn what_would_break_or_change_the_game_is_refused() {
    for (around, new, why) in [
        ("var ‸pot", "if", "cannot be a name"),
        ("var ‸pot", "a b", "cannot be a name"),
        ("var ‸pot", "a # b", "cannot be a name"),
        ("var ‸pot", "deck", "would cause an error"),
        (", ‸額", "pot", "would be confused"),
        ("card.‸rank", "value", "standard library"),
        ("‸use", "x", "no name here"),
    ] {
        let refusal = rename(&mut bets(), RULES, around, new).unwrap_err();
        assert!(refusal.contains(why), "{new}: {refusal}");
    }
    let mut editor = bets();
    editor.replace(RULES, "takes(0, pot)", "takes(0 pot)");
    assert!(
        rename(&mut editor, RULES, "var ‸pot", "bank")
            .unwrap_err()
            .contains("mend that first")
    );
}

/// A use that analysis overlooked would be left with the old name.
#[test]
fn each_name_in_the_bundled_games_is_known_to_stand_for_something() {
    let built_in = "Int Bool Seat Seats Card Cards Face Zone Zones Text Set List Map Range Each Effect Style \
        _ it this me event game module seats seed rules explain might_allow might_change is_on low high reversed random lock";
    let mut overlooked = Vec::new();
    for game in [
        "concentration",
        "hearts",
        "holdem",
        "daifugo",
        "duel",
        "dogma-blade",
    ] {
        let folder = format!("{}/../../games/{game}", env!("CARGO_MANIFEST_DIR"));
        let sources = Source::load(folder).unwrap();
        let analysis = fuda_analysis::analyse(&sources);
        for (file, source) in (0..).zip(&sources) {
            let names = parse_tree(&source.text)
                .0
                .descendants()
                .filter(|node| node.kind() == Kind::Name);
            // A language and a library are named by the word before them.
            let is_tag = |name: &Node| {
                name.prev_sibling().is_none()
                    && ["text ", "use "]
                        .iter()
                        .any(|word| name.parent().unwrap().to_string().starts_with(word))
            };
            let words = names
                .filter(|name| !is_tag(name))
                .flat_map(|name| name.children_with_tokens());
            for word in words.filter(|word| word.kind() == Kind::Word) {
                let is_built_in = built_in.split(' ').any(|name| name == word.to_string());
                if !is_built_in
                    && analysis
                        .definition(file, word.text_range().start().into())
                        .is_none()
                {
                    overlooked.push(format!(
                        "{word} in {}",
                        word.parent().unwrap().parent().unwrap()
                    ));
                }
            }
        }
    }
    assert!(overlooked.is_empty(), "{overlooked:#?}");
}
