//! Writing a checkpoint.

use super::node::{Writer, tag};
use super::{CHECKPOINT, CheckpointError};
use crate::pack::Scope;
use crate::pack::format::EntryRecord;
use crate::pack::preamble::PREAMBLE;
use crate::state::header;
use crate::vm::Cpu;
use crate::vm::driver::frames;
use crate::{Event, Face, Game, Handle, Items, Memory, Place, Value, View};

impl<M: Memory> Game<'_, M> {
    /// Writes the game's progress at the start of `buffer` and returns it, for
    /// [`import`](Self::import) to take up under this pack or a later one. Call it at an
    /// [`Event::Checkpoint`]; an empty buffer finds the size. A checkpoint is all-seeing.
    pub fn export<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], CheckpointError> {
        let (view, cpu) = (self.all_seeing_view(), Cpu::load(self.block(), 0));
        let rule = self.running_rules().next();
        let rule = rule
            .filter(|_| matches!(view.event(), Some(Event::Checkpoint)))
            .and_then(|rule| self.rules.function(rule))
            .ok_or(CheckpointError::NotReached)?;
        if cpu.pending != 0 || frames(self.rules, self.stack(), cpu).nth(1).is_some() {
            return Err(CheckpointError::StackNotEmpty);
        }
        let mut out = Writer {
            buffer,
            size: PREAMBLE,
        };
        Exporter(view).game(&mut out, rule.label.key());
        let file = out.buffer.get_mut(..out.size);
        let file = file.ok_or(CheckpointError::NoRoom(out.size))?;
        CHECKPOINT.seal(file);
        Ok(file)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Exporter<'a>(pub View<'a>);

impl<'a> Exporter<'a> {
    fn game(self, out: &mut Writer<'_>, rule: &str) {
        let (view, block, rules) = (self.0, self.0.block, self.0.rules());
        out.key(tag::KEY, &rules.name().key());
        out.key(tag::KEY, &rule);
        out.number(tag::INT, view.seats().into());
        for words in [
            block.span(header::DRAWN, super::import::GENERATOR_WORDS),
            view.scores(),
        ] {
            out.node(tag::LIST, &|out| {
                words.iter().for_each(|&word| out.number(tag::INT, word));
            });
        }
        out.node(tag::LIST, &|out| {
            for module in view.modules().filter_map(|id| rules.module(id)) {
                out.key(tag::KEY, &module.label.key());
            }
        });
        out.node(tag::LIST, &|out| {
            for option in rules.options() {
                out.node(tag::LIST, &|out| {
                    out.key(tag::KEY, &option.label.key());
                    self.value(out, view.option(option.id));
                });
            }
        });
        out.node(tag::LIST, &|out| {
            for &slot in block.order() {
                out.node(tag::LIST, &|out| self.card(out, slot.into()));
            }
        });
        out.node(tag::LIST, &|out| {
            for entry in rules.stored_entries() {
                out.node(tag::LIST, &|out| self.entry(out, entry));
            }
        });
        if block.has_chain() {
            out.node(tag::LIST, &|out| self.chain(out));
        }
    }

    fn card(self, out: &mut Writer<'_>, slot: usize) {
        let (record, rules) = (self.0.block.card_state(slot), self.0.rules());
        self.value(out, Value::Face(Face(record.face())));
        self.place(out, rules.place(record.place()));
        self.place(out, rules.place(record.home()));
        out.number(tag::BOOL, self.0.block.is_face_up(slot).into());
    }

    fn entry(self, out: &mut Writer<'_>, entry: EntryRecord<'_>) {
        let (block, rules) = (self.0.block, self.0.rules());
        out.key(tag::KEY, &rules.label(entry.name()).key());
        out.number(tag::INT, entry.scope().into());
        let write = |owner| {
            let words = block.span(block.address(entry, owner), rules.words(entry.ty()));
            self.value(out, Value::read(self.0, entry.ty(), words));
        };
        if entry.scope() == Scope::Card as u8 {
            block
                .order()
                .iter()
                .map(|&slot| slot.into())
                .for_each(write);
        } else {
            (0..block.owners(entry)).for_each(write);
        }
    }

    fn place(self, out: &mut Writer<'_>, place: Place) {
        let zone = self.0.rules().zone(place.zone);
        out.node(tag::PLACE, &|out| {
            out.key(tag::KEY, &zone.map_or("", |zone| zone.label.key()));
            if let Some(seat) = place.seat {
                out.number(tag::SEAT, seat.into());
            }
        });
    }

    fn position(self, out: &mut Writer<'_>, card: Handle) {
        let block = self.0.block;
        let is_it = |&slot: &u16| block.handle(slot.into()) == card;
        out.number(
            tag::CARD,
            block.order().iter().position(is_it).unwrap_or(0) as i32,
        );
    }

    fn fields(self, out: &mut Writer<'_>, fields: Items<'a>) {
        for (field, name) in fields.zip(fields.names().chain([""])) {
            out.key(tag::KEY, &name);
            self.value(out, field);
        }
    }

    pub fn value(self, out: &mut Writer<'_>, value: Value<'a>) {
        let rules = self.0.rules();
        let all = |items: Items<'a>| {
            move |out: &mut Writer<'_>| items.for_each(|item| self.value(out, item))
        };
        match value {
            Value::None => out.node(tag::NONE, &|_| {}),
            Value::Int(number) => out.number(tag::INT, number),
            Value::Bool(truth) => out.number(tag::BOOL, truth.into()),
            Value::Seat(seat) => out.number(tag::SEAT, seat.into()),
            Value::Seats(seats) => out.number(tag::SEATS, seats.into()),
            Value::Card(card) => self.position(out, card.handle),
            Value::Cards(cards) => out.node(tag::CARDS, &|out| {
                cards.for_each(|card| self.position(out, card.handle));
            }),
            Value::Face(face) => match rules.face(face) {
                Some(face) => out.node(tag::FACE, &|out| {
                    out.text(&face.key());
                    (0..rules.earlier_namesakes(face.id)).for_each(|_| out.bytes(&[0]));
                }),
                None => self.value(out, Value::None),
            },
            Value::Place(place) => self.place(out, place),
            Value::Rule(rule) => {
                let key = rules.function(rule).map_or("", |it| it.label.key());
                out.key(tag::RULE, &key);
            }
            Value::Enum(_, label) => out.key(tag::ENUM, &label.key()),
            Value::Record(fields) => out.node(tag::RECORD, &|out| self.fields(out, fields)),
            Value::List(items) => out.node(tag::LIST, &all(items)),
            Value::Map(items) => out.node(tag::MAP, &all(items)),
            Value::Text(text) => out.node(tag::TEXT, &|out| {
                out.key(tag::KEY, &text.key());
                self.fields(out, text.arguments());
            }),
        }
    }
}
