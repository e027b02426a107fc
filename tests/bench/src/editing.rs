//! How long the language server takes to answer an edit.

use anyhow::{Result, ensure};
use fuda_compiler::compile;
use fuda_lsp::{NoDisk, Server};
use serde_json::{Value, json};

use crate::games::sources;
use crate::measure::{best_of, timed};
use crate::table::{Table, time};

const SCRATCH: &str = "file:///game/scratch.fuda";

fn notify(server: &mut Server, method: &str, params: Value) -> Vec<String> {
    server.exchange(&json!({ "method": method, "params": params }).to_string())
}

fn open(server: &mut Server, uri: &str, text: &str) {
    let item = json!({ "uri": uri, "languageId": "fuda", "version": 0, "text": text });
    notify(
        server,
        "textDocument/didOpen",
        json!({ "textDocument": item }),
    );
}

/// Changes a rule, so that the whole game is analysed again, and gives the diagnostics.
fn edit(server: &mut Server, version: &mut u32, code: &str) -> Vec<String> {
    *version += 1;
    let document = json!({ "uri": SCRATCH, "version": version });
    let changes = json!([{ "text": format!("rule scratch_{version} {{\n{code}\n}}") }]);
    notify(
        server,
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": changes }),
    )
}

pub fn table() -> Result<Table> {
    let mut table = Table::new(&[
        "",
        "An edit, to its errors",
        "A dot, to its completions",
        "Compiling",
    ]);
    for (title, game) in [
        ("Hold'em", "holdem"),
        ("Daifugo", "daifugo"),
        ("The duel", "duel"),
    ] {
        let sources = sources(game)?;
        let [mut slips, mut dots] = [(); 2].map(|()| {
            let mut server = Server::new(NoDisk);
            server.exchange(r#"{"id": 0, "method": "initialize", "params": {}}"#);
            for (number, source) in sources.iter().enumerate() {
                open(
                    &mut server,
                    &format!("file:///game/{number:03}.fuda"),
                    &source.text,
                );
            }
            open(&mut server, SCRATCH, "");
            (server, 0)
        });
        let mut slip = timed(|| {
            let replies = edit(&mut slips.0, &mut slips.1, "all_cards.turn_pu()");
            ensure!(replies.concat().contains("turn_up"), "{replies:?}");
            Ok(1)
        });
        let mut dot = timed(|| {
            edit(&mut dots.0, &mut dots.1, "all_cards.");
            let at = json!({ "textDocument": { "uri": SCRATCH }, "position": { "line": 1, "character": 10 } });
            let request = json!({ "id": 1, "method": "textDocument/completion", "params": at });
            let replies = dots.0.exchange(&request.to_string());
            ensure!(replies[0].contains("turn_up"), "{replies:?}");
            Ok(1)
        });
        let mut whole = timed(|| Ok(compile(&sources).map(|_| 1)?));
        table.row(
            title,
            best_of(9, [&mut slip, &mut dot, &mut whole])?.map(time),
        );
    }
    Ok(table)
}
