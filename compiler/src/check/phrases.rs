//! The engine's own phrases, as a game rewords them: `@value.seat "Knight {number}"`.

use fuda_core::Locale;
use fuda_core::phrases::{self, Phrase};

use super::texts::span_of;
use super::{Checked, Checker};
use crate::diagnostic::Problem;
use crate::program::Label;
use crate::syntax::ast;
use crate::types::Type;

impl Checker<'_> {
    /// Checks the line that each language gives for the phrase `key`.
    pub(super) fn phrase(&mut self, key: &str, lines: &[(&str, &ast::TextLine)]) -> Checked<()> {
        let Some(phrase) = Phrase::find(key) else {
            let known = Vec::from_iter(phrases::ALL.iter().map(|it| format!("@{}", it.key())));
            let message = format!("the engine has no phrase `@{key}`");
            let problem = Problem::error(span_of(lines[0].1), message)
                .help("`fuda phrases` lists them")
                .suggest(&format!("@{key}"), known.iter().map(String::as_str));
            return self.fail(problem);
        };
        // All that matters of an argument's type is whether it is a number.
        let parameters = Vec::from_iter(phrase.parameters().iter().map(|parameter| {
            let ty = if parameter.is_number {
                Type::Int
            } else {
                Type::Bool
            };
            (parameter.name.to_owned(), ty)
        }));
        let mut label = Label::default();
        for language in self.program.languages.clone() {
            let line = lines.iter().find(|(tag, _)| *tag == language);
            label.text.push(match line {
                Some((_, line)) => self.rewording(line, &language, &parameters)?,
                None => String::new(),
            });
        }
        self.program.phrases.insert(phrase.key(), label);
        Ok(())
    }

    fn rewording(
        &mut self,
        line: &ast::TextLine,
        language: &str,
        parameters: &[(String, Type)],
    ) -> Checked<String> {
        let text = &line.text;
        if line.parameters.is_some() {
            let problem =
                Problem::error(span_of(line), "the engine declares a phrase's parameters");
            return self.fail(problem.help("leave out the brackets"));
        } else if let Some(help) = &line.help {
            return self.error(help.span, "a phrase has no help text");
        } else if text.text.is_empty() {
            return self.error(text.span, "a phrase cannot be empty");
        }
        let template = self.numbered(text, language, parameters, true)?;
        // Hosts show such a phrase just as it is stored.
        if parameters.is_empty() && template.contains(['{', '}']) {
            return self.error(text.span, "a phrase with no parameters cannot show a brace");
        }
        Ok(template)
    }

    /// Translates the names of zones such as `hand` and `deck`, where the game has not.
    pub(super) fn label_usual_zones(&mut self) {
        let program = &mut self.program;
        for zone in &program.zones {
            let Some(phrase) = Phrase::find(&format!("zone.{}", zone.key)) else {
                continue;
            };
            let own = program.phrases.get(phrase.key());
            let texts = program.languages.iter().enumerate().map(|(index, tag)| {
                let own = own.map(|own| own.text[index].as_str());
                let usual = Locale::built_in(tag).unwrap_or_default().text(phrase);
                own.filter(|own| !own.is_empty())
                    .unwrap_or(usual)
                    .to_owned()
            });
            let text = Vec::from_iter(texts);
            if text.iter().any(|text| *text != zone.key) {
                let label = Label {
                    text,
                    help: Vec::new(),
                };
                program.labels.entry(zone.key.clone()).or_insert(label);
            }
        }
    }
}
