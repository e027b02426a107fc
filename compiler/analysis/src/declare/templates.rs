//! The placeholders in a text, such as `{seat}` and `{n|card|cards}`.

use fuda_core::Plurals;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;
use fuda_syntax::{ast, plain};

use crate::infer::Typer;
use crate::report::Checked;
use crate::tree::Type;

pub(super) fn span_of(line: &ast::TextLine) -> Span {
    line.key.as_ref().unwrap_or(&line.text).span
}

/// `text` with each `{name}` as the engine has it: by number. The parameters of a phrase are
/// the engine's, and only its numbers can choose a form.
pub fn number_placeholders(
    typer: &mut Typer,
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
        let Some((inside, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        else {
            return typer.fail(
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
            return typer.fail(
                Problem::error(text.span, message)
                    .help(help)
                    .suggest(&name, names),
            );
        };
        if is_phrase && !forms.is_empty() && parameters[index].1 != Type::Int {
            let message = format!("`{name}` is not a number, so it cannot choose a word");
            return typer.error(text.span, message);
        }
        let (count, most) = (forms.matches('|').count(), Plurals::of(language).forms());
        if count == 1 || count > 2 && count != most || forms.contains('{') {
            let message = format!("write a choice of words as `{{{name}|one|many}}`");
            let problem = Problem::error(text.span, message);
            return typer.fail(match most {
                3.. => problem.help(format!("or give all {most} plural forms of `{language}`")),
                _ => problem,
            });
        }
        numbered += &format!("{{{index}{forms}}}");
        rest = after;
    }
    Ok(numbered + rest)
}
