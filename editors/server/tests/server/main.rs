//! Tests of the server, by the protocol.

mod editing;
mod games;
mod protocol;
mod renaming;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use fuda_lsp::{Disk, Server};
use serde_json::{Value, json};

const ROOT: &str = "file:///games/";

/// Files by their names under [`ROOT`].
#[derive(Clone, Default)]
struct Memory(Rc<RefCell<BTreeMap<String, String>>>);

impl Disk for Memory {
    fn files_in(&self, folder: &str) -> Vec<String> {
        let mut files = self.files_under(folder);
        files.retain(|file| !file[folder.len()..].contains('/'));
        files
    }

    fn files_under(&self, folder: &str) -> Vec<String> {
        let files = self.0.borrow();
        files
            .keys()
            .map(|name| format!("{ROOT}{name}"))
            .filter(|file| file.starts_with(folder))
            .collect()
    }

    fn read(&self, file: &str) -> Option<String> {
        self.0.borrow().get(file.strip_prefix(ROOT)?).cloned()
    }

    fn show_library(&mut self, name: &str, text: &str) -> Option<String> {
        self.0.borrow_mut().insert(name.to_owned(), text.to_owned());
        Some(format!("{ROOT}{name}"))
    }
}

/// A client, which counts positions in its own way.
struct Editor {
    server: Server,
    disk: Memory,
    buffers: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
    shown: Vec<String>,
}

fn document(name: &str) -> Value {
    json!({ "uri": format!("{ROOT}{name}") })
}

fn name_of(uri: &Value) -> String {
    uri.as_str().unwrap().strip_prefix(ROOT).unwrap().to_owned()
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

fn offset(text: &str, wanted: &Value) -> usize {
    (0..=text.len())
        .find(|&at| text.is_char_boundary(at) && position(text, at) == *wanted)
        .unwrap()
}

impl Editor {
    /// With these files on the disk, and the first one open.
    fn new(files: &[(&str, &str)]) -> Self {
        let disk = Memory::default();
        disk.0.borrow_mut().extend(
            files
                .iter()
                .map(|&(name, text)| (name.to_owned(), text.to_owned())),
        );
        let mut editor = Self {
            server: Server::new(disk.clone()),
            disk,
            buffers: BTreeMap::new(),
            diagnostics: BTreeMap::new(),
            shown: Vec::new(),
        };
        editor
            .request("initialize", json!({ "capabilities": {} }))
            .unwrap();
        editor.open(files[0].0);
        editor
    }

    /// Gives the response, if there is one.
    fn send(&mut self, message: Value) -> Value {
        let mut response = Value::Null;
        for reply in self.server.exchange(&message.to_string()) {
            let reply: Value = serde_json::from_str(&reply).unwrap();
            let params = &reply["params"];
            match reply["method"].as_str() {
                Some("textDocument/publishDiagnostics") => {
                    let list = params["diagnostics"].as_array().unwrap();
                    self.diagnostics
                        .insert(name_of(&params["uri"]), list.clone());
                }
                Some("window/showMessage") => self
                    .shown
                    .push(params["message"].as_str().unwrap().to_owned()),
                Some(_) => panic!("{reply}"),
                None => response = reply,
            }
        }
        response
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        let response = self.send(json!({ "id": 1, "method": method, "params": params }));
        response
            .get("result")
            .cloned()
            .ok_or_else(|| response["error"]["message"].as_str().unwrap().to_owned())
    }

    fn text(&self, name: &str) -> String {
        self.buffers
            .get(name)
            .cloned()
            .unwrap_or_else(|| self.disk.0.borrow()[name].clone())
    }

    fn open(&mut self, name: &str) {
        let text = self.text(name);
        let item = json!({ "uri": document(name)["uri"], "languageId": "fuda", "version": 1, "text": text });
        self.buffers.insert(name.to_owned(), text);
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    fn change(&mut self, name: &str, range: &Value, new: &str) {
        if !self.buffers.contains_key(name) {
            self.open(name);
        }
        let text = self.buffers.get_mut(name).unwrap();
        text.replace_range(
            offset(text, &range["start"])..offset(text, &range["end"]),
            new,
        );
        let versioned = json!({ "uri": document(name)["uri"], "version": 2 });
        let changes = json!([{ "range": range, "text": new }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": versioned, "contentChanges": changes }),
        );
    }

    /// Types `new` in place of the first `old`.
    fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        let start = text.find(old).unwrap();
        self.change(
            name,
            &json!({ "start": position(&text, start), "end": position(&text, start + old.len()) }),
            new,
        );
    }

    fn apply(&mut self, name: &str, edits: &Value) {
        for edit in edits.as_array().unwrap().iter().rev() {
            self.change(name, &edit["range"], edit["newText"].as_str().unwrap());
        }
    }

    fn apply_all(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            self.apply(&name_of(&json!(uri)), edits);
        }
    }

    /// Asks at the first place that looks like `around`, in which `‸` is the cursor.
    fn ask(
        &mut self,
        method: &str,
        name: &str,
        around: &str,
        mut params: Value,
    ) -> Result<Value, String> {
        let text = self.text(name);
        let start = text.find(&around.replace('‸', "")).unwrap();
        let at = position(&text, start + around.find('‸').unwrap());
        params["textDocument"] = document(name);
        params["range"] = json!({ "start": at, "end": at });
        params["position"] = at;
        self.request(&format!("textDocument/{method}"), params)
    }

    fn at(&mut self, method: &str, name: &str, around: &str) -> Value {
        self.ask(
            method,
            name,
            around,
            json!({ "context": { "includeDeclaration": true, "diagnostics": [] } }),
        )
        .unwrap()
    }

    /// The line of a range, with the range in `«»`.
    fn marked(&self, name: &str, range: &Value) -> String {
        let text = self.text(name);
        let (start, end) = (offset(&text, &range["start"]), offset(&text, &range["end"]));
        let (before, after) = (
            text[..start].rsplit('\n').next().unwrap(),
            text[end..].lines().next(),
        );
        format!("{before}«{}»{}", &text[start..end], after.unwrap_or(""))
            .trim()
            .to_owned()
    }

    fn located(&self, location: &Value) -> String {
        let name = name_of(&location["uri"]);
        format!("{name}: {}", self.marked(&name, &location["range"]))
    }

    /// Each diagnostic's place.
    fn problems(&self) -> Vec<String> {
        let files = self.diagnostics.iter();
        let all = files.flat_map(|(name, list)| list.iter().map(move |it| (name, &it["range"])));
        all.map(|(name, range)| format!("{name}: {}", self.marked(name, range)))
            .collect()
    }
}

/// The values of one key in a list of objects.
fn each<'v>(list: &'v Value, key: &str) -> Vec<&'v str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap())
        .collect()
}

const RULES: &str = "bets/rules.fuda";
const WORDS: &str = "bets/text/words.fuda";

/// A game in two files. `𠮷` takes two UTF-16 units, and a kanji one.
fn bets() -> Editor {
    let rules = r#"game bets { seats 2 }
use decks

zone deck: deck
# What has been bet <so far>, in `chips`.
var pot: Int
var 𠮷点: Int per seat

fn owed(seat: Seat, 額: Int = 1) -> Int = 𠮷点[seat] + pot + 額

first rule start {
  deck.add_playing_cards()
  let card = deck.top!
  𠮷点[0] = owed(0, card.rank)
  say takes(0, pot)
}

test "the pot is empty" { expect pot == 0 }
test "it is not" {
  expect pot == 1
}
"#;
    let words = r#"text en {
  pot "Pot"
  takes(seat: Seat, chips: Int) "{seat} takes {chips} {chips|chip|chips}."
}

text ja { takes "𠮷{seat}が{chips}枚取りました。"; pot "ポット" }
"#;
    Editor::new(&[(RULES, rules), (WORDS, words)])
}
