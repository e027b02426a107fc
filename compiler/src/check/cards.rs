//! Zones, kinds of card and their attributes.

use std::collections::HashMap;

use fuda_core::limits;
use fuda_core::pack::{Family, Layout, Op};

use super::{Checked, Checker, Meaning, Progress, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::{Attribute, CardKind, Mutability, Zone};
use crate::source::Span;
use crate::syntax::ast;
use crate::types::Type;

/// What the checker keeps about kinds of card until the program is whole.
#[derive(Default)]
pub struct Cards<'a> {
    declared: Vec<&'a ast::Card>,
    /// What a kind gives for the attribute of this name.
    values: HashMap<(usize, &'a str), &'a ast::Expr>,
    /// The kind that `♠3` is of.
    playing: Option<usize>,
    /// The built-in attribute `number`, once it is used.
    number: Option<usize>,
    are_all_listed: bool,
}

impl<'a> Checker<'a> {
    /// Gives every card its faces. What has a value for each face has to do this first.
    pub(super) fn list_all_faces(&mut self) {
        if !self.cards.are_all_listed {
            self.resolve_all(|item| matches!(item, ast::Item::Card(_)));
            self.cards.are_all_listed = true;
        }
    }

    pub(super) fn zone(&mut self, zone: &'a ast::Zone, key: String) -> Checked<Meaning> {
        let (span, per_seat) = (zone.name.span, zone.per_seat);
        let layout = match zone.layout {
            ast::Layout::Deck => Layout::Deck,
            ast::Layout::Hand => Layout::Hand,
            ast::Layout::Row => Layout::Row,
            ast::Layout::Grid => Layout::Grid,
            ast::Layout::Pile => Layout::Pile,
        };
        let capacity = zone.capacity.as_ref().map_or(Ok(0), |cards| {
            self.number(cards, 1..=limits::CARDS as i32, "a capacity")
        })?;
        let sorted_by = zone
            .sorted_by
            .as_ref()
            .map(|name| self.attribute_named(name))
            .transpose()?;
        if zone.owner_sees && !per_seat {
            return self.fail(
                Problem::error(span, "a shared zone has no owner to see it").help("add `per seat`"),
            );
        }
        let first_place = self.program.places;
        self.program.places += if per_seat {
            self.program.max_seats.into()
        } else {
            1
        };
        if self.program.places > limits::PLACES {
            let most = limits::PLACES;
            return self.error(
                span,
                format!("a game may have {most} zones at most, counting each seat's"),
            );
        }
        self.program.zones.push(Zone {
            key,
            first_place,
            layout,
            per_seat,
            face_up: zone
                .face_up
                .unwrap_or(!matches!(layout, Layout::Deck | Layout::Hand)),
            owner_sees: zone.owner_sees || per_seat && layout == Layout::Hand,
            takes_list: zone.takes_list,
            capacity: capacity as u16,
            sorted_by,
        });
        Ok(Meaning::Value(span.word(
            first_place as i32,
            if per_seat { Type::Zones } else { Type::Zone },
        )))
    }

    pub(super) fn card(&mut self, card: &'a ast::Card, key: String) -> Checked<Meaning> {
        let span = card.name.span;
        let family = match &card.family {
            None => Family::Single,
            Some(family) if family.as_name() == Some("playing") => Family::Playing,
            Some(range) => {
                let (low, high) = self.constant_range(range)?;
                match (
                    i16::try_from(low),
                    i16::try_from(high).map(|_| u16::try_from(high - low + 1)),
                ) {
                    (Ok(first), Ok(Ok(count))) => Family::Numbered { first, count },
                    _ => return self.error(range.span, "cards are numbered from -32767 to 32767"),
                }
            }
        };
        let color = card
            .color
            .as_ref()
            .map(|color| self.number(color, 0..=0xff_ffff, "a colour"))
            .transpose()?;
        let kind = CardKind {
            key,
            first_face: self.program.faces,
            family,
            color: color.map(|color| color as u32),
        };
        let meaning = match family {
            Family::Single => Meaning::Value(span.word(kind.first_face as i32, Type::Face)),
            _ => Meaning::Family(self.program.kinds.len()),
        };
        if self.program.faces + kind.numbers().len() > usize::from(u16::MAX) {
            return self.error(span, "a game may have 65535 faces at most");
        }
        let id = self.program.kinds.len();
        if family == Family::Playing {
            self.cards.playing.get_or_insert(id);
        }
        for (name, value) in &card.values {
            self.cards.values.entry((id, &name.text)).or_insert(value);
        }
        self.program.faces += kind.numbers().len();
        self.program.kinds.push(kind);
        self.cards.declared.push(card);
        Ok(meaning)
    }

    pub(super) fn attribute(
        &mut self,
        declaration: usize,
        field: &'a ast::Field,
    ) -> Checked<Meaning> {
        let ast::Name { text: key, span } = &field.name;
        self.list_all_faces();
        let face = self.bind("it", *span, Type::Face, Mutability::Fixed);
        let default = self.initial_value(field)?;
        self.context.names.clear();
        let ty = default.ty.clone();
        if !ty.is_scalar() {
            let problem = Problem::error(
                *span,
                format!("an attribute is one word, which a `{ty}` is not"),
            );
            return self.fail(
                problem.help("use a number, a Boolean, an enum, a set, a face or a function"),
            );
        }
        let is_kept = !self.in_library(*span) || self.program.labels.contains_key(key);
        let id = self.program.attributes.len();
        self.program.attributes.push(Attribute {
            key: key.clone(),
            ty: ty.clone(),
            values: Vec::new(),
            is_kept,
        });
        // A card's value may be a function that reads this attribute.
        self.declarations[declaration].meaning = Progress::Done(Ok(Meaning::Attribute(id)));
        let default = if default.mentions(face) {
            default
        } else {
            self.constant(default)?
        };
        let mut values = Vec::with_capacity(self.program.faces);
        for kind in 0..self.program.kinds.len() {
            let given = self.cards.values.get(&(kind, key)).copied();
            let own = given.and_then(|value| {
                let it = super::Binding::Value(self.program.read(face, value.span));
                self.context.names = vec![("it", it)];
                self.expect(value, &ty).ok()
            });
            for _ in self.program.kinds[kind].numbers() {
                let mut value = own.as_ref().unwrap_or(&default).clone();
                if !value.is_constant() {
                    let it = span.statement(
                        Kind::Let(face),
                        [span.word(values.len() as i32, Type::Face)],
                    );
                    value = self.constant(value.span.block([it], value))?;
                }
                values.push(value);
            }
            self.spend(self.program.kinds[kind].numbers().len(), *span)?;
        }
        self.program.attributes[id].values = values;
        Ok(Meaning::Attribute(id))
    }

    /// The attribute called `name`, if there is one.
    pub(super) fn find_attribute(&mut self, name: &str, span: Span) -> Checked<Option<usize>> {
        let declared = self.symbols.get(&format!(".{name}"));
        match declared
            .filter(|&&id| self.sees(span, name, self.in_library(self.declarations[id].span)))
        {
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
        let program = &mut self.program;
        *self.cards.number.get_or_insert_with(|| {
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

    fn attribute_named(&mut self, name: &ast::Name) -> Checked<usize> {
        self.find_attribute(&name.text, name.span)?.ok_or_else(|| {
            let problem =
                Problem::error(name.span, format!("there is no attribute `{}`", name.text))
                    .help(format!("declare it, as in `attribute {}: Int`", name.text))
                    .suggest(
                        &name.text,
                        self.symbols.keys().filter_map(|key| key.strip_prefix('.')),
                    );
            self.report(problem)
        })
    }

    /// Checks that what cards give values for are attributes.
    pub(super) fn card_values(&mut self) {
        for card in self.cards.declared.clone() {
            let _ = self.distinct(card.values.iter().map(|(name, _)| name));
            for (name, _) in &card.values {
                if !self.is_swamped() {
                    let _ = self.attribute_named(name);
                }
            }
        }
    }

    /// The range of a family's faces.
    pub(super) fn family(&self, kind: usize, span: Span) -> Expr {
        let kind = &self.program.kinds[kind];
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
            self.program.kinds[kind].first_face as i32,
            self.program.kinds[kind].numbers(),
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
                let index = span.op(Op::Sub, Type::Int, [number, span.int(numbers.start)]);
                let index = self.checked_index(index, span.int(numbers.len() as i32));
                Ok(span.op(Op::Add, Type::Face, [index, span.int(first_face)]))
            }
        }
    }

    pub(super) fn playing_card(&mut self, number: u8, span: Span) -> Checked {
        if self.cards.playing.is_none() {
            self.list_all_faces();
        }
        match self.cards.playing {
            Some(kind) => self.family_member(kind, span.int(number.into()), span),
            None => self.fail(
                Problem::error(span, "this game has no playing cards")
                    .help("add `use playing_cards`"),
            ),
        }
    }

    pub(super) fn quoted_card(&mut self, name: &str, hint: Option<&Type>, span: Span) -> Checked {
        if let Some(&declaration) = self.symbols.get(&format!("\"{name}")) {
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
                self.symbols.keys().filter_map(|key| key.strip_prefix('"')),
            )
        };
        self.fail(problem)
    }
}
