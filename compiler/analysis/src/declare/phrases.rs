//! The engine's own phrases, as a game rewords them: `@value.seat "Knight {number}"`.

use fuda_core::Locale;
use fuda_core::phrases::Phrase;
use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;

use super::templates;
use super::templates::span_of;
use crate::infer::Typer;
use crate::report::Checked;
use crate::tree::{Label, Type};

/// Checks the line that each language gives for the phrase `key`.
pub fn check_phrase(typer: &mut Typer, key: &str, lines: &[(&str, &ast::TextLine)]) -> Checked<()> {
    let Some(phrase) = Phrase::find(key) else {
        let known = Vec::from_iter(
            fuda_core::phrases::ALL
                .iter()
                .map(|it| format!("@{}", it.key())),
        );
        let message = format!("the engine has no phrase `@{key}`");
        let problem = Problem::error(span_of(lines[0].1), message)
            .help("`fuda phrases` lists them")
            .suggest(&format!("@{key}"), known.iter().map(String::as_str));
        return typer.fail(problem);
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
    for language in typer.session.program.languages.clone() {
        let line = lines.iter().find(|(tag, _)| *tag == language);
        label.text.push(match line {
            Some((_, line)) => rewording(typer, line, &language, &parameters)?,
            None => String::new(),
        });
    }
    typer.session.program.phrases.insert(phrase.key(), label);
    Ok(())
}

fn rewording(
    typer: &mut Typer,
    line: &ast::TextLine,
    language: &str,
    parameters: &[(String, Type)],
) -> Checked<String> {
    let text = &line.text;
    if line.parameters.is_some() {
        let problem = Problem::error(span_of(line), "the engine declares a phrase's parameters");
        return typer.fail(problem.help("leave out the brackets"));
    } else if let Some(help) = &line.help {
        return typer.error(help.span, "a phrase has no help text");
    } else if text.text.is_empty() {
        return typer.error(text.span, "a phrase cannot be empty");
    }
    let template = templates::number_placeholders(typer, text, language, parameters, true)?;
    // Hosts show such a phrase just as it is stored.
    if parameters.is_empty() && template.contains(['{', '}']) {
        return typer.error(text.span, "a phrase with no parameters cannot show a brace");
    }
    Ok(template)
}

/// Translates the names of zones such as `hand` and `deck`, where the game has not.
pub fn label_usual_zones(typer: &mut Typer) {
    let program = &mut typer.session.program;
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
