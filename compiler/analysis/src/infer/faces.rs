//! Faces and their attributes, as values.

use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use crate::names::Declared;
use crate::report::{Checked, Reported};
use crate::session::Meaning;
use crate::tree::{Attribute, Builtin, CardKind, Expr, Kind, Make, Type};

impl Typer<'_, '_> {
    /// Gives every card its faces. What has a value for each face has to do this first.
    pub fn list_all_faces(&mut self) {
        if !self.session.faces.are_all_listed {
            self.resolve_all(|item| matches!(item, Declared::Card(_)));
            self.session.faces.are_all_listed = true;
        }
    }

    /// The attribute called `name`, if there is one.
    pub fn find_attribute(&mut self, name: &str, span: Span) -> Checked<Option<usize>> {
        let declared = self.names.symbols.get(&format!(".{name}"));
        match declared.filter(|&&id| {
            self.names.sees(
                span,
                name,
                self.names.in_library(self.names.declarations[id].span),
            )
        }) {
            Some(&declaration) => match self.resolve(declaration, span)? {
                Meaning::Attribute(id) => Ok(Some(id)),
                _ => Err(Reported),
            },
            None if name == "number" => Ok(Some(self.number_attribute(span))),
            None => Ok(None),
        }
    }

    /// The built-in attribute that gives a face's number in its family.
    fn number_attribute(&mut self, span: Span) -> usize {
        self.list_all_faces();
        let program = &mut self.session.program;
        *self.session.faces.number.get_or_insert_with(|| {
            let numbers = program.kinds.iter().flat_map(CardKind::numbers);
            program.attributes.push(Attribute {
                key: "number".to_owned(),
                ty: Type::Int,
                values: numbers.map(|number| span.int(number)).collect(),
                is_kept: false,
            });
            program.attributes.len() - 1
        })
    }

    /// The range of a family's faces.
    pub(super) fn family(&self, kind: usize, span: Span) -> Expr {
        let kind = &self.session.program.kinds[kind];
        let ends = [kind.first_face, kind.first_face + kind.numbers().len() - 1];
        span.node(
            Kind::Group,
            Type::Face.range(),
            ends.map(|face| span.word(face as i32, Type::Face)),
        )
    }

    /// The face of a family that has `number`.
    pub(super) fn family_member(&mut self, kind: usize, number: Expr, span: Span) -> Checked {
        let (first_face, numbers) = (
            self.session.program.kinds[kind].first_face as i32,
            self.session.program.kinds[kind].numbers(),
        );
        match number.as_word() {
            Some(known) if numbers.contains(&known) => {
                Ok(span.word(first_face + known - numbers.start, Type::Face))
            }
            Some(_) => self.error(
                number.span,
                format!(
                    "these cards are numbered from {} to {}",
                    numbers.start,
                    numbers.end - 1
                ),
            ),
            None => {
                let index = span.op(Builtin::Sub, Type::Int, [number, span.int(numbers.start)]);
                let index = self.checked_index(index, span.int(numbers.len() as i32));
                Ok(span.op(Builtin::Add, Type::Face, [index, span.int(first_face)]))
            }
        }
    }

    pub(super) fn playing_card(&mut self, number: u8, span: Span) -> Checked {
        if self.session.faces.playing.is_none() {
            self.list_all_faces();
        }
        match self.session.faces.playing {
            Some(kind) => self.family_member(kind, span.int(number.into()), span),
            None => self.unknown("playing_cards", |_| {
                Problem::error(span, "this game has no playing cards")
                    .help("add `use playing_cards`")
            }),
        }
    }

    pub fn quoted_card(&mut self, name: &str, hint: Option<&Type>, span: Span) -> Checked {
        if let Some(&declaration) = self.names.symbols.get(&format!("\"{name}")) {
            return self.declared_value(declaration, span);
        }
        let problem = if hint.is_some_and(|ty| *ty.required() == Type::Text) {
            Problem::error(
                span,
                "text has to be a message, so that it can be translated",
            )
            .help(
                "give it a key in a block such as `text en { greeting \"Hello\" }`, \
                    and write that key here",
            )
        } else {
            Problem::error(span, format!("there is no card called \"{name}\"")).suggest(
                name,
                self.names
                    .symbols
                    .keys()
                    .filter_map(|key| key.strip_prefix('"')),
            )
        };
        self.unknown(name, |_| problem)
    }
}
