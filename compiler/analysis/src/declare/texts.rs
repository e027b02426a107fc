//! `text` blocks: labels, and the declarations of messages.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_core::limits;
use fuda_syntax::ast;
use fuda_syntax::diagnostic::{Fix, Problem};
use fuda_syntax::source::{Files, Span};

use super::templates::span_of;
use super::{phrases, templates};
use crate::infer::Typer;
use crate::names::{Declared, Texts, qualified};
use crate::report::Checked;
use crate::tree::{Label, Message, Type};

/// One key's line in each language.
struct Translations<'a> {
    key: String,
    namespace: Rc<str>,
    lines: Vec<(&'a str, &'a ast::TextLine)>,
    /// Whether the library has the key, even if the game has replaced its lines.
    in_library: bool,
}

/// Where the source of a `text` names a parameter.
fn placeholders(files: &Files, text: Span) -> Vec<Span> {
    let (source, mut found) = (files.text(text), Vec::new());
    let mut braces = source.match_indices('{').map(|(at, _)| at + 1).peekable();
    while let Some(after) = braces.next() {
        if braces.next_if_eq(&(after + 1)).is_some() {
            continue;
        }
        let inside = source[after..].split(['|', '}']).next().unwrap_or_default();
        let start = text.start + (after + inside.len() - inside.trim_start().len()) as u32;
        found.push(Span {
            start,
            end: start + inside.trim().len() as u32,
            ..text
        });
    }
    found
}

pub fn all_texts(typer: &mut Typer) {
    let texts = &typer.names.texts;
    languages(typer, texts);
    let (mut keys, mut positions) = (Vec::<Translations>::new(), HashMap::new());
    for Texts {
        block,
        namespace,
        owner,
    } in texts
    {
        let ast::Name {
            text: language,
            span,
        } = &block.language;
        if !typer.names.in_library(*span) && !typer.session.program.languages.contains(language) {
            continue;
        }
        for line in &block.lines {
            let key = match &line.key {
                None => owner.clone(),
                Some(key) if key.text == "module" && typer.names.find_module(owner).is_some() => {
                    owner.clone()
                }
                Some(key) if typer.names.is_quoted(key) => format!("\"{}", key.text),
                Some(key) if key.text.starts_with('@') => key.text.clone(),
                Some(key) => qualified(namespace, &key.text),
            };
            let position = *positions.entry(key.clone()).or_insert(keys.len());
            if position == keys.len() {
                keys.push(Translations {
                    key,
                    namespace: namespace.clone(),
                    lines: Vec::new(),
                    in_library: false,
                });
            }
            keys[position].in_library |= typer.names.in_library(span_of(line));
            let Translations { key, lines, .. } = &mut keys[position];

            match lines.iter().find(|(earlier, _)| *earlier == language) {
                // The game's own words replace the library's.
                Some((_, own))
                    if typer.names.in_library(span_of(line))
                        && !typer.names.in_library(span_of(own)) => {}
                Some((_, earlier)) => drop(typer.declared_twice(
                    key.trim_start_matches('"'),
                    span_of(line),
                    span_of(earlier),
                )),
                None => lines.push((language, line)),
            }
        }
    }
    for translations in &keys {
        if typer.session.report.is_swamped() {
            break;
        } else if let Some(key) = translations.key.strip_prefix('@') {
            let _ = phrases::check_phrase(typer, key, &translations.lines);
        } else {
            warn_of_missing_fallback(typer, translations, &keys);
            if translate(&mut typer.top(&translations.namespace), translations).is_err() {
                typer.session.report.doubt(&translations.key);
            }
        }
    }
}

fn languages<'a>(typer: &mut Typer<'_, 'a>, texts: &[Texts<'a>]) {
    let mut blocks: Vec<_> = texts
        .iter()
        .map(|texts| texts.block)
        .filter(|block| !typer.names.in_library(block.language.span))
        .collect();
    // One line in a card or an effect does not choose the fallback.
    // Nor do the engine's phrases.
    let is_inline =
        |line: &ast::TextLine| line.key.as_ref().is_none_or(|key| key.text.contains('@'));
    blocks.sort_by_key(|block| {
        let is_elsewhere = block.language.span.file != typer.session.program.span.file;
        (block.lines.iter().all(is_inline), is_elsewhere)
    });
    for tag in blocks.into_iter().map(|block| &block.language) {
        if typer.session.program.languages.contains(&tag.text) {
            continue;
        }
        if typer.session.program.languages.len() == limits::LANGUAGES {
            typer.report(Problem::error(
                tag.span,
                format!("a game may have {} languages at most", limits::LANGUAGES),
            ));
            break;
        }
        typer.session.program.languages.push(tag.text.clone());
    }
    if typer.session.program.languages.is_empty() {
        typer.session.program.languages.push("en".to_owned());
    }
}

fn warn_of_missing_fallback(typer: &mut Typer, translations: &Translations, all: &[Translations]) {
    let fallback = &typer.session.program.languages[0];
    let has_fallback = |translations: &&Translations| {
        translations
            .lines
            .iter()
            .any(|(language, _)| language == fallback)
    };
    let (key, line) = (&translations.key, translations.lines[0].1);
    let is_named_by_key = key.starts_with('"') || line.key.is_none();
    if typer.session.report.has_room()
        && !has_fallback(&translations)
        && !is_named_by_key
        && !typer.names.in_library(span_of(line))
    {
        let problem = Problem::warning(
            span_of(line),
            format!("`{key}` has no text in `{fallback}`, the game's first language"),
        );
        let others = all
            .iter()
            .filter(has_fallback)
            .map(|other| other.key.as_str());
        let written = line.key.as_ref().map_or(key, |key| &key.text).clone();
        let problem = problem.fix(Fix::AddText {
            language: Some(fallback.clone()),
            key: written,
        });
        typer.report(problem.suggest(key, others));
    }
}

fn translate<'a>(typer: &mut Typer<'_, 'a>, translations: &Translations<'a>) -> Checked<()> {
    let Translations {
        key,
        lines,
        in_library,
        ..
    } = translations;
    let first = lines[0].1;
    if let Some(written) = &first.key {
        if let Some(problem) = typer.names.reserved(written) {
            typer.report(problem);
        }
        check_labelled(typer, key, written)?;
    }
    let plain = label(typer, lines, key, |_, text, _| Ok(text.text.clone()))?;
    let declared: Vec<_> = lines
        .iter()
        .filter_map(|(_, line)| Some((line.parameters.as_ref()?, span_of(line))))
        .collect();
    if declared.is_empty() {
        typer.session.program.labels.insert(key.clone(), plain);
    }
    let definition = note_translations(typer, translations);
    if first.key.is_none() || key.starts_with('"') {
        return Ok(());
    }
    let parameters = declared
        .first()
        .map_or(Ok(Vec::new()), |(fields, _)| typer.typed_fields(fields))?;
    for &(fields, span) in declared.iter().skip(1) {
        if typer.typed_fields(fields)? != parameters {
            let problem = Problem::error(
                span,
                format!("`{key}` has other parameters in another language"),
            );
            return typer.fail(problem.note(declared[0].1, "here").help("give them once"));
        }
    }
    if typer
        .session
        .program
        .widths()
        .sum(parameters.iter().map(|(_, ty)| ty))
        > limits::MESSAGE_WORDS
    {
        return typer.error(
            span_of(first),
            format!(
                "a message's arguments may take {} words at most",
                limits::MESSAGE_WORDS
            ),
        );
    }
    let label = label(typer, lines, key, |typer, text, language| {
        templates::number_placeholders(typer, text, language, &parameters, false)
    })
    .unwrap_or_default();
    let id = typer.session.program.messages.len();
    typer.session.messages.by_key.insert(key.clone(), id);
    let fields = declared.first().map_or(&[][..], |(fields, _)| fields);
    typer
        .session
        .messages
        .written
        .insert(id, (definition, fields));
    typer
        .session
        .messages
        .of_library
        .extend(in_library.then_some(id));
    let member = key.rsplit('.').next().unwrap_or(key);
    let is_label =
        typer.names.symbols.contains_key(key) || typer.names.members.contains_key(member);
    if declared.is_empty() && !in_library && !is_label {
        typer
            .session
            .program
            .plain_messages
            .push((id, span_of(first)));
    }
    typer.session.program.messages.push(Message {
        key: key.clone(),
        parameters,
        label,
    });
    Ok(())
}

/// A key in quotes or with a dot can only be a label, so what it labels must exist.
fn check_labelled(typer: &mut Typer, key: &str, written: &ast::Name) -> Checked<()> {
    if key.starts_with('"') {
        return typer
            .quoted_card(&written.text, None, written.span)
            .map(drop);
    }
    let parts = written.text.rsplit_once('.');
    let Some((owner, member)) = parts.filter(|_| !typer.names.symbols.contains_key(key)) else {
        return Ok(());
    };
    match typer.find_type(owner, written.span)? {
        Some(Type::Enum(declared)) => typer.member_of(&declared, member, written.span).map(drop),
        _ => typer.unknown(owner, |_| {
            Problem::error(
                written.span,
                format!("there is no `{}` to label", written.text),
            )
        }),
    }
}

fn label(
    typer: &mut Typer,
    lines: &[(&str, &ast::TextLine)],
    key: &str,
    mut convert: impl FnMut(&mut Typer, &ast::Name, &str) -> Checked<String>,
) -> Checked<Label> {
    let mut label = Label::default();
    for language in 0..typer.session.program.languages.len() {
        let own = lines
            .iter()
            .find(|(tag, _)| *tag == typer.session.program.languages[language]);
        let (text, help) = match (own, key.strip_prefix('"')) {
            (None, _) if language > 0 => Default::default(),
            (None, Some(name)) => (name.to_owned(), String::new()),
            (own, _) => {
                let (tag, line) = own.unwrap_or(&lines[0]);
                (
                    convert(typer, &line.text, tag)?,
                    line.help
                        .as_ref()
                        .map(|help| help.text.clone())
                        .unwrap_or_default(),
                )
            }
        };
        label.text.push(text);
        label.help.push(help);
    }
    Ok(label)
}

/// What `key` labels, if anything.
fn labelled(typer: &Typer, key: &str) -> Option<Span> {
    let names = typer.names;
    let declared = names
        .symbols
        .get(key)
        .or(names.symbols.get(&format!(".{key}")));
    let declared = declared.map(|&id| &names.declarations[id]);
    let shown = declared.filter(|it| {
        !matches!(
            it.item,
            Declared::Rule(_) | Declared::Const(_) | Declared::Enum(_) | Declared::Record(_)
        )
    });
    let bots = names.items.iter().filter_map(|item| match item {
        ast::Item::Bot(bot) => Some(&bot.name),
        _ => None,
    });
    let named = || {
        names
            .rules_names()
            .chain(bots)
            .find(|name| name.text == key)
            .map(|name| name.span)
    };
    let member = || match (
        key.rsplit_once('.'),
        &names.members.get(key.rsplit('.').next()?)?[..],
    ) {
        (Some((owner, _)), enums) => enums.iter().find(|(it, _)| it.name == owner).map(|it| it.1),
        (None, [(_, only)]) => Some(*only),
        _ => None,
    };
    shown.map(|it| it.span).or_else(member).or_else(named)
}

/// Notes for an editor what the lines of one key refer to, and gives what declares that key: the
/// thing that it labels, or else the line with its parameters, or else the first.
fn note_translations<'a>(
    typer: &mut Typer<'_, 'a>,
    Translations { key, lines, .. }: &Translations<'a>,
) -> Span {
    let declaring = lines.iter().find(|(_, line)| line.parameters.is_some());
    let (first, fields) = (
        declaring.unwrap_or(&lines[0]).1,
        declaring.and_then(|it| it.1.parameters.as_deref()),
    );
    if typer.session.index.is_none() {
        return span_of(first);
    }
    let labelled = fields.map_or_else(|| labelled(typer, key), |_| None);
    let definition = labelled.unwrap_or(span_of(first));
    for (_, line) in lines {
        if let Some(written) = &line.key {
            typer.refer(written.span, key, definition);
        }
        let repeated = line
            .parameters
            .iter()
            .flatten()
            .map(|field| field.name.span);
        for at in repeated.chain(placeholders(typer.names.files, line.text.span)) {
            let name = typer.names.files.text(at);
            if let Some(field) = fields
                .into_iter()
                .flatten()
                .find(|field| field.name.text == name)
            {
                typer.refer(at, name, field.name.span);
            }
        }
    }
    definition
}
