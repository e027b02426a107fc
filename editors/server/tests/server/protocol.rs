//! The life cycle, bad messages, and a host with no disk.

use fuda_lsp::{NoDisk, Server};
use serde_json::{Value, json};

fn exchange(server: &mut Server, message: Value) -> Value {
    let replies = server.exchange(&message.to_string());
    replies
        .iter()
        .map(|reply| serde_json::from_str::<Value>(reply).unwrap())
        .collect()
}

fn request(server: &mut Server, method: &str, params: Value) -> Value {
    let reply = exchange(
        server,
        json!({ "id": "a", "method": method, "params": params }),
    )[0]
    .take();
    assert_eq!(
        (&reply["jsonrpc"], &reply["id"]),
        (&json!("2.0"), &json!("a"))
    );
    reply
}

#[test]
fn a_message_that_is_wrong_or_out_of_turn_gets_the_protocols_error() {
    let mut server = Server::new(NoDisk);
    let mut code = |method| request(&mut server, method, json!({}))["error"]["code"].as_i64();
    assert_eq!(code("textDocument/hover"), Some(-32002));
    assert_eq!(code("initialize"), None);
    assert_eq!(code("textDocument/hover"), Some(-32602));
    assert_eq!(code("textDocument/moniker"), Some(-32601));
    assert_eq!(code("shutdown"), None);
    assert_eq!(code("textDocument/hover"), Some(-32600));
    assert!(server.exchange("{")[0].contains("-32700"));
    assert_eq!(server.exit(), None);
    exchange(&mut server, json!({ "method": "exit" }));
    assert_eq!(server.exit(), Some(true));
}

#[test]
fn open_documents_alone_make_a_game_and_keep_the_clients_spelling() {
    let mut server = Server::new(NoDisk);
    request(&mut server, "initialize", json!({}));
    let (main, part) = (
        "file:///C%3A/%E6%9C%AD/main.fuda",
        "file:///c:/札/my part.fuda",
    );
    for (uri, text) in [
        (main, "game g\nfirst rule start {}\rvar pot: Int"),
        (part, "rule r { pot += 1 }"),
    ] {
        let item = json!({ "uri": uri, "languageId": "fuda", "version": 1, "text": text });
        let replies = exchange(
            &mut server,
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": item } }),
        );
        assert_eq!(
            replies[0]["params"],
            json!({ "uri": uri, "version": 1, "diagnostics": [] })
        );
    }
    let mut definition = |line, character| {
        let at = json!({ "textDocument": { "uri": part }, "position": { "line": line, "character": character } });
        request(&mut server, "textDocument/definition", at)["result"].take()
    };
    let found = definition(0, 10);
    assert_eq!(
        (&found["uri"], &found["range"]["start"]),
        (&json!(main), &json!({ "line": 2, "character": 4 }))
    );
    assert_eq!(
        [definition(0, 999), definition(999, 0)],
        [Value::Null, Value::Null]
    );
}
