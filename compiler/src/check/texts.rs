//! `text` blocks: labels, and the declarations of messages.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_core::{Plurals, limits};

use super::{Checked, Checker, qualified};
use crate::diagnostic::{MOST_DIAGNOSTICS, Problem};
use crate::program::{Label, Message};
use crate::source::Span;
use crate::syntax::{ast, plain};
use crate::types::Type;

/// Each block, with its namespace and the key of the declaration that holds it.
pub type Texts<'a> = Vec<(&'a ast::TextBlock, Rc<str>, String)>;

/// One key's line in each language.
struct Translations<'a> {
    key: String,
    namespace: Rc<str>,
    lines: Vec<(&'a str, &'a ast::TextLine)>,
    /// Whether the library has the key, even if the game has replaced its lines.
    in_library: bool,
}

pub(super) fn span_of(line: &ast::TextLine) -> Span {
    line.key.as_ref().unwrap_or(&line.text).span
}

impl<'a> Checker<'a> {
    pub(super) fn texts(&mut self, texts: &Texts<'a>) {
        self.languages(texts);
        let (mut keys, mut positions) = (Vec::<Translations>::new(), HashMap::new());
        for (block, namespace, owner) in texts {
            let ast::Name {
                text: language,
                span,
            } = &block.language;
            if !self.in_library(*span) && !self.program.languages.contains(language) {
                continue;
            }
            for line in &block.lines {
                let key = match &line.key {
                    None => owner.clone(),
                    Some(key) if key.text == "module" && self.find_module(owner).is_some() => {
                        owner.clone()
                    }
                    Some(key) if self.is_quoted(key) => format!("\"{}", key.text),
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
                keys[position].in_library |= self.in_library(span_of(line));
                let Translations { key, lines, .. } = &mut keys[position];

                match lines.iter().find(|(earlier, _)| *earlier == language) {
                    // The game's own words replace the library's.
                    Some((_, own))
                        if self.in_library(span_of(line)) && !self.in_library(span_of(own)) => {}
                    Some((_, earlier)) => drop(self.declared_twice(
                        key.trim_start_matches('"'),
                        span_of(line),
                        span_of(earlier),
                    )),
                    None => lines.push((language, line)),
                }
            }
        }
        for translations in &keys {
            if self.is_swamped() {
                break;
            } else if let Some(key) = translations.key.strip_prefix('@') {
                let _ = self.phrase(key, &translations.lines);
            } else {
                self.warn_of_missing_fallback(translations, &keys);
                let _ = self.at_top(&translations.namespace, |checker| {
                    checker.translations(translations)
                });
            }
        }
    }

    fn languages(&mut self, texts: &Texts<'a>) {
        let mut blocks: Vec<_> = texts
            .iter()
            .map(|(block, ..)| block)
            .filter(|block| !self.in_library(block.language.span))
            .collect();
        // One line in a card or an effect, whose key has a `/`, does not choose the fallback.
        // Nor do the engine's phrases.
        let is_inline = |line: &ast::TextLine| {
            line.key
                .as_ref()
                .is_none_or(|key| key.text.contains(['/', '@']))
        };
        blocks.sort_by_key(|block| {
            let is_elsewhere = block.language.span.file != self.program.span.file;
            (block.lines.iter().all(is_inline), is_elsewhere)
        });
        for tag in blocks.into_iter().map(|block| &block.language) {
            if self.program.languages.contains(&tag.text) {
                continue;
            }
            if self.program.languages.len() == limits::LANGUAGES {
                self.report(Problem::error(
                    tag.span,
                    format!("a game may have {} languages at most", limits::LANGUAGES),
                ));
                break;
            }
            self.program.languages.push(tag.text.clone());
        }
        if self.program.languages.is_empty() {
            self.program.languages.push("en".to_owned());
        }
    }

    fn warn_of_missing_fallback(&mut self, translations: &Translations, all: &[Translations]) {
        let fallback = &self.program.languages[0];
        let has_fallback = |translations: &&Translations| {
            translations
                .lines
                .iter()
                .any(|(language, _)| language == fallback)
        };
        let (key, line) = (&translations.key, translations.lines[0].1);
        let is_named_by_key = key.starts_with('"') || line.key.is_none();
        let is_heard = self.problems.len() < MOST_DIAGNOSTICS;
        if is_heard
            && !has_fallback(&translations)
            && !is_named_by_key
            && !self.in_library(span_of(line))
        {
            let problem = Problem::warning(
                span_of(line),
                format!("`{key}` has no text in `{fallback}`, the game's first language"),
            );
            let others = all
                .iter()
                .filter(has_fallback)
                .map(|other| other.key.as_str());
            self.report(problem.suggest(key, others));
        }
    }

    fn translations(
        &mut self,
        Translations {
            key,
            lines,
            in_library,
            ..
        }: &Translations<'a>,
    ) -> Checked<()> {
        let first = lines[0].1;
        if let Some(written) = &first.key {
            self.check_new_name(written);
            self.check_labelled(key, written)?;
        }
        let label = self.label(lines, key, |_, text, _| Ok(text.text.clone()))?;
        let declared: Vec<_> = lines
            .iter()
            .filter_map(|(_, line)| Some((line.parameters.as_ref()?, span_of(line))))
            .collect();
        if declared.is_empty() {
            self.program.labels.insert(key.clone(), label);
        }
        if first.key.is_none() || key.starts_with('"') {
            return Ok(());
        }
        let parameters = declared
            .first()
            .map_or(Ok(Vec::new()), |(fields, _)| self.typed_fields(fields))?;
        for &(fields, span) in declared.iter().skip(1) {
            if self.typed_fields(fields)? != parameters {
                let problem = Problem::error(
                    span,
                    format!("`{key}` has other parameters in another language"),
                );
                return self.fail(problem.note(declared[0].1, "here").help("give them once"));
            }
        }
        if self.widths().sum(parameters.iter().map(|(_, ty)| ty)) > limits::MESSAGE_WORDS {
            return self.error(
                span_of(first),
                format!(
                    "a message's arguments may take {} words at most",
                    limits::MESSAGE_WORDS
                ),
            );
        }
        let label = self
            .label(lines, key, |checker, text, language| {
                checker.numbered(text, language, &parameters, false)
            })
            .unwrap_or_default();
        let id = self.program.messages.len();
        self.messages.insert(key.clone(), id);
        self.library_messages.extend(in_library.then_some(id));
        let member = key.rsplit('.').next().unwrap_or(key);
        let is_label = self.symbols.contains_key(key) || self.members.contains_key(member);
        if declared.is_empty() && !in_library && !is_label {
            self.program.plain_messages.push((id, span_of(first)));
        }
        self.program.messages.push(Message {
            key: key.clone(),
            parameters,
            label,
        });
        Ok(())
    }

    /// A key in quotes or with a dot can only be a label, so what it labels must exist.
    fn check_labelled(&mut self, key: &str, written: &ast::Name) -> Checked<()> {
        if key.starts_with('"') {
            return self
                .quoted_card(&written.text, None, written.span)
                .map(drop);
        }
        // An effect has its card's name, in which there may be more dots.
        let parts = match written.text.contains('/') {
            true => written.text.split_once('.'),
            false => written.text.rsplit_once('.'),
        };
        let Some((owner, member)) = parts.filter(|_| !self.symbols.contains_key(key)) else {
            return Ok(());
        };
        match self.find_type(owner, written.span)? {
            Some(Type::Enum(declared)) => self.member_of(&declared, member, written.span).map(drop),
            _ => self.error(
                written.span,
                format!("there is no `{}` to label", written.text),
            ),
        }
    }

    fn label(
        &mut self,
        lines: &[(&str, &ast::TextLine)],
        key: &str,
        mut convert: impl FnMut(&mut Self, &ast::Name, &str) -> Checked<String>,
    ) -> Checked<Label> {
        let mut label = Label::default();
        for language in 0..self.program.languages.len() {
            let own = lines
                .iter()
                .find(|(tag, _)| *tag == self.program.languages[language]);
            let (text, help) = match (own, key.strip_prefix('"')) {
                (None, _) if language > 0 => Default::default(),
                (None, Some(name)) => (name.to_owned(), String::new()),
                (own, _) => {
                    let (tag, line) = own.unwrap_or(&lines[0]);
                    (
                        convert(self, &line.text, tag)?,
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

    /// `text` with each `{name}` as the engine has it: by number. The parameters of a phrase are
    /// the engine's, and only its numbers can choose a form.
    pub(super) fn numbered(
        &mut self,
        text: &ast::Name,
        language: &str,
        parameters: &[(String, Type)],
        is_phrase: bool,
    ) -> Checked<String> {
        let (mut numbered, mut rest) = (String::new(), text.text.as_str());
        while let Some(at) = rest.find(['{', '}']) {
            numbered += &rest[..at];
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                numbered += &rest[..2];
                rest = &rest[2..];
                continue;
            }
            let Some((inside, after)) =
                rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
            else {
                return self.fail(
                    Problem::error(text.span, "a brace in this text has no partner")
                        .help("to show one, write it twice"),
                );
            };
            let (name, forms) = inside.split_at(inside.find('|').unwrap_or(inside.len()));
            let name: String = name.trim().chars().map(plain).collect();
            let Some(index) = parameters
                .iter()
                .position(|(parameter, _)| *parameter == name)
            else {
                let names = parameters.iter().map(|(name, _)| name.as_str());
                let (what, help) = match Vec::from_iter(names.clone()).join("`, `") {
                    _ if !is_phrase => (
                        "message",
                        format!("declare it after the key, as in `key({name}: Int)`"),
                    ),
                    known if known.is_empty() => ("phrase", "it has none".to_owned()),
                    known => ("phrase", format!("it has `{known}`")),
                };
                let message = format!("this {what} has no parameter `{name}`");
                return self.fail(
                    Problem::error(text.span, message)
                        .help(help)
                        .suggest(&name, names),
                );
            };
            if is_phrase && !forms.is_empty() && parameters[index].1 != Type::Int {
                let message = format!("`{name}` is not a number, so it cannot choose a word");
                return self.error(text.span, message);
            }
            let (count, most) = (forms.matches('|').count(), Plurals::of(language).forms());
            if count == 1 || count > 2 && count != most || forms.contains('{') {
                let message = format!("write a choice of words as `{{{name}|one|many}}`");
                let problem = Problem::error(text.span, message);
                return self.fail(match most {
                    3.. => problem.help(format!("or give all {most} plural forms of `{language}`")),
                    _ => problem,
                });
            }
            numbered += &format!("{{{index}{forms}}}");
            rest = after;
        }
        Ok(numbered + rest)
    }
}
