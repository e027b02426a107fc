//! A hash of what a game *is*, whatever the compiler and the layout made of it.
//!
//! Things are named by their keys, and cards by where they lie. Each option, entry and place is
//! hashed alone and the results are summed, so the order of declarations does not count.

use crate::pack::format::{OptionRecord, family, span};
use crate::pack::{NONE, Scope};
use crate::state::{Block, header, phase};
use crate::util::digest::Digest;
use crate::{Game, Happening, Items, Link, Memory, Place, TypeId, Value, View};

#[derive(Clone, Copy)]
struct Hasher<'a> {
    block: Block<'a>,
    digest: Digest,
}

impl<'a> Hasher<'a> {
    fn named(block: Block<'a>, name: u32) -> Self {
        let mut hasher = Self {
            block,
            digest: Digest::new(),
        };
        hasher.name(name);
        hasher
    }

    fn name(&mut self, name: u32) {
        self.digest.bytes(self.block.rules.key_bytes(name));
    }

    fn words(&mut self, words: &[i32]) {
        words.iter().for_each(|&word| self.digest.word(word as u32));
    }

    #[inline]
    fn face(&mut self, face: u16) {
        let kind = self.block.rules.kind_of(face);
        if kind.family() != family::PLAYING {
            self.name(kind.name());
        }
        self.words(&[
            i32::from(face.wrapping_sub(kind.first_face())) + i32::from(kind.first_number())
        ]);
    }

    fn place(&mut self, place: Place) {
        self.name(self.block.rules.tables.zone(place.zone.0).name());
        self.words(&[place.seat.map_or(-1, i32::from)]);
    }

    fn card(&mut self, slot: usize) {
        self.place(self.block.rules.place(self.block.card_state(slot).place()));
        self.words(&[self.block.position(slot) as i32]);
    }

    fn maybe(&mut self, value: Option<Value<'_>>) {
        self.value(value.unwrap_or(Value::None));
    }

    fn happening(&mut self, happening: Happening<'_>) {
        self.value(happening.cause);
        self.maybe(happening.card.map(Value::Card));
        self.maybe(happening.face.map(Value::Face));
        self.maybe(happening.from.map(Value::Place));
        let seat = happening.seat.map_or(-1, i32::from);
        self.words(&[happening.moments_ago as i32, seat, happening.amount]);
    }

    /// Each row of the chain. The triggers are summed, as their order is no part of the game.
    fn chain(&mut self) {
        if !self.block.has_chain() {
            return;
        }
        let chain = View::all_seeing(self.block).chain();
        let mut triggers = 0u64;
        chain.happenings().for_each(|one| self.happening(one));
        chain.links().for_each(|link| self.link(link, link.speed));
        for lasting in chain.lasting() {
            self.link(lasting, lasting.until.unwrap_or(NONE));
        }
        for trigger in chain.triggers() {
            let mut hasher = Self {
                block: self.block,
                digest: Digest::new(),
            };
            hasher.link(trigger, trigger.speed);
            triggers = triggers.wrapping_add(hasher.digest.finish());
        }
        if triggers != 0 {
            self.digest.long(triggers);
        }
    }

    fn link(&mut self, link: Link<'_>, timing: i32) {
        let key = link.effect.map_or("", |effect| effect.label.key());
        self.digest.bytes(key.as_bytes());
        self.maybe(link.card.map(Value::Card));
        self.value(Value::Cards(link.targets));
        let negated = link.negated.map_or(-1, |negation| negation as i32);
        let flags = [link.has_left, link.has_missed, link.is_resolving].map(i32::from);
        self.words(&[link.seat.into(), timing, link.value, link.kind, negated]);
        self.words(&flags);
    }

    fn items(&mut self, items: Items<'_>) {
        self.words(&[items.len() as i32]);
        items.for_each(|item| self.value(item));
    }

    /// The value that `words` hold. Most are numbers, which are taken in just as `value` would.
    #[inline]
    fn stored(&mut self, ty: u16, words: &'a [i32]) {
        match (TypeId(ty), words) {
            (TypeId::INT, &[word]) if word != NONE => self.words(&[1, word]),
            (TypeId::BOOL, &[word @ (0 | 1)]) => self.words(&[1, word]),
            _ => self.value(Value::read(View::all_seeing(self.block), ty, words)),
        }
    }

    fn value(&mut self, value: Value<'_>) {
        let block = self.block;
        self.words(&[i32::from(!matches!(value, Value::None))]);
        match value {
            Value::Card(card) => self.card(block.find(card.handle).unwrap_or(0)),
            Value::Cards(cards) => {
                let alone = |slot| {
                    let mut hasher = Self {
                        block,
                        digest: Digest::new(),
                    };
                    hasher.card(slot);
                    hasher.digest.finish()
                };
                self.digest
                    .long(cards.slots().map(alone).fold(0, u64::wrapping_add));
            }
            Value::Face(face) => self.face(face.0),
            Value::Place(place) => self.place(place),
            Value::Rule(rule) => self.name(block.rules.tables.function(rule.0).name()),
            Value::Enum(_, label) => self.digest.bytes(label.key().as_bytes()),
            Value::Record(items) | Value::List(items) | Value::Map(items) => self.items(items),
            Value::Text(text) => {
                self.digest.bytes(text.key().as_bytes());
                self.items(text.arguments());
            }
            other => self.words(other.as_number().as_slice()),
        }
    }
}

/// The sum of the hashes of the options, the entries and the places.
fn contents(block: Block<'_>) -> u64 {
    let (rules, mut sum) = (block.rules, 0u64);
    let mut add = |hasher: Hasher<'_>| sum = sum.wrapping_add(hasher.digest.finish());
    for (index, option) in rules.tables.options.iter().map(OptionRecord).enumerate() {
        let mut hasher = Hasher::named(block, option.name());
        hasher.stored(option.ty(), block.span(block.layout.globals + index, 1));
        add(hasher);
    }
    for entry in rules.stored_entries() {
        let (named, width) = (Hasher::named(block, entry.name()), rules.words(entry.ty()));
        for owner in 0..block.owners(entry) {
            let mut hasher = named;
            match entry.scope() == Scope::Card as u8 {
                true if block.card(owner as i32).is_err() => continue,
                true => hasher.card(owner),
                false => hasher.words(&[owner as i32]),
            }
            hasher.stored(entry.ty(), block.span(block.address(entry, owner), width));
            add(hasher);
        }
    }
    for place in (0..rules.tables.places.len()).filter(|&it| !block.cards_in(it).is_empty()) {
        let mut hasher = Hasher {
            block,
            digest: Digest::new(),
        };
        hasher.place(rules.place(place));
        for slot in block.cards_in(place).iter().map(|&slot| usize::from(slot)) {
            hasher.face(block.card_state(slot).face());
            hasher.words(&[block.is_face_up(slot).into()]);
        }
        add(hasher);
    }
    sum
}

fn summary(block: Block<'_>, pushed: &mut dyn Iterator<Item = crate::RuleId>) -> u64 {
    let rules = block.rules;
    let mut hasher = Hasher::named(block, rules.tables.header.name());
    let winners = if block.word(header::PHASE) == phase::OVER {
        block.word(header::RESULT)
    } else {
        -1
    };
    hasher.words(&[block.layout.seats as i32, block.waiting().into(), winners]);
    hasher.words(block.span(block.layout.scores, block.layout.seats));
    hasher.words(span(
        block.words,
        header::DRAWN,
        header::WORDS - header::DRAWN,
    ));
    View::all_seeing(block)
        .modules()
        .for_each(|module| hasher.name(rules.tables.module(module.0).name()));
    hasher.digest.long(contents(block));
    hasher.chain();
    pushed.for_each(|rule| hasher.name(rules.tables.function(rule.0).name()));
    hasher.digest.finish()
}

impl<M: Memory> Game<'_, M> {
    /// A hash of the game's logical state: the same on every target, with any fuel, with events
    /// on or off, and from one compiler to the next. Compare it when the game asks or is over.
    /// It is all-seeing.
    pub fn hash(&self) -> u64 {
        summary(self.block(), &mut self.pushed_rules())
    }
}
