//! `print`, which shows values to a game's author. Each is a message that is said to no seat.

use fuda_core::{PRINTED, limits};
use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::source::Span;

use super::Typer;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Kind, Label, Make, Message, Type};

impl<'a> Typer<'_, 'a> {
    pub(super) fn print(&mut self, values: &'a [ast::Expr], span: Span) -> Checked {
        let statements = Vec::from_iter(values.iter().map(|value| self.print_one(value)));
        let statements = statements.into_iter().collect::<Checked<Vec<_>>>()?;
        Ok(span.block(statements, span.nothing()))
    }

    fn print_one(&mut self, syntax: &'a ast::Expr) -> Checked {
        let ((lead, value), span) = (self.printed(syntax)?, syntax.span);
        let program = &mut self.session.program;
        let parameters = Vec::from_iter(value.iter().map(|it| ("value".to_owned(), it.ty.clone())));
        if program.widths().sum(parameters.iter().map(|(_, ty)| ty)) > limits::MESSAGE_WORDS {
            return self.error(span, "this is too large to print at once; print its parts");
        }
        let files = self.names.files;
        let line = format!(
            "{}:{}: {lead}",
            files.of(span).short_name(),
            files.line(span)
        );
        let line = line.replace('{', "{{").replace('}', "}}");
        let message = program.messages.len();
        program.messages.push(Message {
            key: format!("{PRINTED}{message}"),
            parameters,
            label: Label {
                text: vec![line + if value.is_some() { "{0}" } else { "" }],
                help: Vec::new(),
            },
        });
        let arguments = span.tuple(Vec::from_iter(value));
        Ok(span.statement(Kind::Say(message), [arguments, span.word(0, Type::seats())]))
    }

    /// The words that start a printed line, and the value that ends it. Text in quotes is just words.
    pub fn printed(&mut self, syntax: &'a ast::Expr) -> Checked<(String, Option<Expr>)> {
        if let ExprKind::Quoted(words) = &syntax.kind {
            return Ok((words.clone(), None));
        }
        let written = self.names.files.text(syntax.span).split_whitespace();
        let lead = format!("{} = ", Vec::from_iter(written).join(" "));
        // A pack for players leaves it out, so working it out may change nothing.
        Ok((lead, Some(self.shown(syntax)?.pure("what is printed"))))
    }

    /// A value as an author wants to see it: a zone as its cards, unless it is where a card lies.
    pub fn shown(&mut self, syntax: &'a ast::Expr) -> Checked {
        let value = self.value(syntax, None)?;
        match value.ty {
            Type::Zone | Type::Zones if value.kind != Kind::Op(Builtin::PlaceOf) => {
                self.coerce(value, &Type::Cards, syntax.span)
            }
            _ => Ok(value),
        }
    }
}
