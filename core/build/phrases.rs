//! Turns `phrases/*.txt` into the items of `fuda_core::phrases`, and fails the build if a language
//! lacks a phrase or one of its arguments. `phrases/en.txt` describes the files.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// English comes first: it declares the phrases, and the others fall back on it.
const LANGUAGES: [&str; 3] = ["en", "ja", "fr"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Parameter {
    name: String,
    is_number: bool,
}

struct Entry {
    parameters: Vec<Parameter>,
    text: String,
}

/// Reads `@group.name(seat, count: Int) "text"`.
fn entry(line: &str) -> Option<(String, Entry)> {
    let (head, text) = line.strip_prefix('@')?.split_once('"')?;
    let (key, parameters) = head.trim().split_once('(').unwrap_or((head.trim(), ")"));
    let parameters = parameters.strip_suffix(')')?.split_terminator(',');
    let parameters = parameters.map(|written| Parameter {
        name: written.trim().trim_end_matches(": Int").to_owned(),
        is_number: written.ends_with(": Int"),
    });
    let text = text.strip_suffix('"')?;
    let entry = Entry {
        parameters: parameters.collect(),
        text: text.replace("\\n", "\n").replace("\\\"", "\""),
    };
    key.contains('.').then(|| (key.to_owned(), entry))
}

fn read(language: &str) -> Result<BTreeMap<String, Entry>> {
    let path = format!("phrases/{language}.txt");
    let mut entries = BTreeMap::new();
    for (number, line) in (1..).zip(fs::read_to_string(&path)?.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let (key, entry) =
            entry(line).ok_or(format!("{path}:{number}: expected `@group.name \"text\"`"))?;
        if entries.insert(key, entry).is_some() {
            return Err(format!("{path}:{number}: this phrase is given twice").into());
        }
    }
    Ok(entries)
}

/// `text` with its arguments by number.
fn template(text: &str, parameters: &[Parameter]) -> Result<String> {
    let mut pieces = text.split('{');
    let mut template = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(['|', '}']).ok_or("a brace is not closed")?);
        let fits = |it: &Parameter| it.name == name && (it.is_number || rest.starts_with('}'));
        let index = parameters.iter().position(fits);
        let index = index.ok_or(format!("`{name}` is no argument, or no number"))?;
        write!(template, "{{{index}{rest}")?;
    }
    let is_missing = |it: &&Parameter| !text.contains(&format!("{{{}}}", it.name));
    match parameters.iter().find(is_missing) {
        Some(missing) => Err(format!("`{{{}}}` is missing", missing.name).into()),
        None if text.is_empty() => Err("it is empty".into()),
        None => Ok(template),
    }
}

/// A constant for a phrase, and a function that fills it in if it has parameters.
fn items(name: &str, stored: &str, english: &Entry, most_arguments: usize) -> String {
    let (constant, doc) = (
        name.to_uppercase(),
        format!("```text\n{}\n```", english.text),
    );
    // Before a digit, `\0` looks like an octal escape.
    let literal = format!("{stored:?}").replace("\\0", "\\x00");
    let value = format!("const {constant}: Phrase = Phrase({literal});\n");
    if english.parameters.is_empty() {
        return format!("#[doc = {doc:?}]\npub {value}");
    }
    let (mut signature, mut arguments) = (Vec::new(), Vec::new());
    for Parameter { name, is_number } in &english.parameters {
        let (ty, make) = match is_number {
            true => ("impl TryInto<i64>", "number"),
            false => ("&'a dyn Display", "Text"),
        };
        signature.push(format!("{name}: {ty}"));
        arguments.push(format!("Argument::{make}({name})"));
    }
    arguments.resize(most_arguments, "Argument::Absent".to_owned());
    let (signature, arguments) = (signature.join(", "), arguments.join(", "));
    format!(
        "pub(super) {value}#[doc = {doc:?}]\n#[inline]\npub fn {name}<'a>({signature}) -> Filled<'a> {{\n\
         Filled {{ phrase: {constant}, arguments: [{arguments}] }}\n}}\n"
    )
}

/// A phrase as a pack stores a label: a count, then the key and each template with a zero after it.
fn stored(
    key: &str,
    parameters: &[Parameter],
    files: &[BTreeMap<String, Entry>],
) -> Result<String> {
    let mut stored = format!("{}{key}\0", char::from(b'1' + LANGUAGES.len() as u8));
    for (language, entries) in LANGUAGES.iter().zip(files) {
        let entry = entries.get(key).ok_or("it is missing".into());
        stored += &entry
            .and_then(|entry| template(&entry.text, parameters))
            .map_err(|error| format!("phrases/{language}.txt: @{key}: {error}"))?;
        stored.push('\0');
    }
    Ok(stored)
}

pub fn write() -> Result<()> {
    let files: Vec<_> = LANGUAGES.into_iter().map(read).collect::<Result<_>>()?;
    let english = &files[0];
    for (language, entries) in LANGUAGES.iter().zip(&files) {
        if let Some(key) = entries.keys().find(|key| !english.contains_key(*key)) {
            return Err(format!("phrases/{language}.txt: @{key} is not in en.txt").into());
        }
    }
    let most = english.values().map(|entry| entry.parameters.len()).max();
    let most = most.unwrap_or(0);

    let mut groups = BTreeMap::<&str, String>::new();
    let [mut all, mut for_clients, mut parameters] = [const { String::new() }; 3];
    for (key, entry) in english {
        let (group, name) = key.split_once('.').unwrap_or_default();
        let stored = stored(key, &entry.parameters, &files)?;
        *groups.entry(group).or_default() += &items(name, &stored, entry, most);
        writeln!(all, "{group}::{},", name.to_uppercase())?;
        if !matches!(group, "handheld" | "room") {
            writeln!(for_clients, "{group}::{},", name.to_uppercase())?;
        }
        let list = entry
            .parameters
            .iter()
            .map(|Parameter { name, is_number }| {
                format!("Parameter {{ name: {name:?}, is_number: {is_number} }}")
            });
        writeln!(parameters, "&[{}],", Vec::from_iter(list).join(", "))?;
    }
    let mut code = format!(
        "/// The tags of the catalogue's languages.\npub const LANGUAGES: &[&str] = &{LANGUAGES:?};\n\
         /// Every phrase, in the order of the keys.\npub static ALL: &[Phrase] = &[\n{all}];\n\
         /// All but the handheld's own, and those about a room.\npub static FOR_CLIENTS: &[Phrase] = &[\n{for_clients}];\n\
         static PARAMETERS: &[&[Parameter]] = &[\n{parameters}];\n\
         const MOST_ARGUMENTS: usize = {most};\n"
    );
    for (group, items) in groups {
        writeln!(code, "/// The phrases whose keys start with `{group}.`.")?;
        writeln!(code, "pub mod {group} {{\nuse super::*;\n{items}}}")?;
    }
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("phrases.rs"),
        code,
    )?)
}
