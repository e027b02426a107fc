//! The chain in a checkpoint: its counters, then the rows of its four lists, word by word.

use super::Loss;
use super::export::Exporter;
use super::node::{Node, Nodes, Writer, tag};
use super::values::{Reader, Slots, face_key};
use crate::chain::rows::{HAPPENINGS, LASTING, field, flag, head};
use crate::pack::NONE;
use crate::pack::format::span_mut;
use crate::state::BlockMut;
use crate::state::sets::AnySet;
use crate::{Cards, EffectId, Rules, TypeId, Value};

/// The type of a row's word. An effect goes by its key instead.
fn type_of(rules: &Rules<'_>, word: usize) -> u16 {
    match word {
        field::CAUSE => rules.tables.header.cause(),
        field::CARD | field::BY | field::SOURCE => TypeId::CARD.0,
        field::FACE | field::SOURCE_FACE => TypeId::FACE.0,
        field::FROM | field::TO => TypeId::PLACE.0,
        field::SEAT | field::OWNER => TypeId::SEAT.0,
        _ => TypeId::INT.0,
    }
}

impl Exporter<'_> {
    pub(super) fn chain(self, out: &mut Writer<'_>) {
        let block = self.0.block;
        out.node(tag::LIST, &|out| {
            (head::OPEN..head::DIGEST).for_each(|word| out.number(tag::INT, block.head(word)));
        });
        for list in HAPPENINGS..=LASTING {
            out.node(tag::LIST, &|out| {
                for index in 0..block.row_count(list) {
                    out.node(tag::LIST, &|out| self.row(out, block.row(list, index)));
                }
            });
        }
    }

    fn row(self, out: &mut Writer<'_>, row: &[i32]) {
        let rules = self.0.rules();
        for (at, &word) in row.iter().enumerate().take(field::TARGETS) {
            let effect = || rules.effect(EffectId(word.try_into().ok()?));
            match (at == field::EFFECT).then(effect) {
                Some(Some(effect)) => out.key(tag::KEY, &effect.label.key()),
                Some(None) => self.value(out, Value::None),
                None => self.value(out, Value::of_word(self.0, type_of(rules, at), word)),
            }
        }
        if let Some(targets) = row.get(field::TARGETS..) {
            self.value(out, Value::Cards(Cards::new(self.0, targets)));
        }
    }
}

/// Fills a new game's chain. A happening that no longer fits is only history, and is left out;
/// `lost` hears of any other row.
pub fn fill(
    block: &mut BlockMut<'_>,
    mut chain: Nodes<'_>,
    slots: &Slots,
    lost: &mut dyn FnMut(Loss<'_>),
) {
    let counters = chain.next().map_or(Nodes(&[]), Node::children);
    if block.read().has_chain() {
        for (word, number) in (head::OPEN..head::DIGEST).zip(counters) {
            block.set_head(word, number.number().unwrap_or(0));
        }
    }
    if let Some(happenings) = chain.next() {
        fill_happenings(block, happenings.children(), slots);
    }
    for (list, rows) in (HAPPENINGS + 1..=LASTING).zip(chain) {
        for row in rows.children().map(Node::children) {
            if !add_effect(block, list, row, slots) {
                let key = |at| { row }.nth(at)?.key().filter(|key| !key.is_empty());
                let key = key(field::EFFECT).or_else(|| key(field::SOURCE_FACE));
                lost(Loss::Effect(face_key(key.unwrap_or(""))));
            }
        }
    }
}

fn fill_happenings(block: &mut BlockMut<'_>, rows: Nodes<'_>, slots: &Slots) {
    if !block.read().has_chain() {
        return;
    }
    let matched = block.read().head(head::MATCHED) as usize;
    block.set_head(head::MATCHED, 0);
    for (index, row) in rows.enumerate() {
        let words = read_row(block, row.children(), slots);
        if words[field::CAUSE] == NONE {
            continue;
        }
        // As in play, the oldest makes room.
        if !(block.read()).has_rows(HAPPENINGS, block.read().row_count(HAPPENINGS) + 1) {
            block.remove_rows(HAPPENINGS, 0, 1);
        }
        if let (Ok(at), true) = (block.add_row(HAPPENINGS, &words), index < matched) {
            block.set_head(head::MATCHED, at as i32 + 1);
        }
    }
}

/// A row's words up to its targets. Whatever has gone is none.
fn read_row(block: &BlockMut<'_>, row: Nodes<'_>, slots: &Slots) -> [i32; field::TARGETS] {
    let (rules, mut words) = (block.rules, [NONE; field::TARGETS]);
    let reader = Reader::new(rules, block.layout.seats, slots);
    for ((at, word), node) in words.iter_mut().enumerate().zip(row) {
        let is_it = |&id: &i32| {
            let effect = rules.effect(EffectId(id as u16));
            node.tag == tag::KEY && effect.map(|it| it.label.key()) == node.key()
        };
        let found = match at {
            field::EFFECT => (0..rules.tables.effects.len() as i32).find(is_it),
            _ => reader.word(type_of(rules, at), node),
        };
        *word = found.unwrap_or(NONE);
    }
    words
}

/// Adds a link, a trigger or a lasting effect as far as it can, and tells whether it is whole. One
/// that has lost only some of its targets stays for the others.
fn add_effect(block: &mut BlockMut<'_>, list: usize, row: Nodes<'_>, slots: &Slots) -> bool {
    let words = read_row(block, row, slots);
    let has_gone = |at: usize| {
        words.get(at) == Some(&NONE) && { row }.nth(at).is_none_or(|it| it.tag != tag::NONE)
    };
    let needs_source = words[field::FLAGS] & flag::LOST == 0;
    let (Some(stored), false) = (
        { row }.nth(field::TARGETS),
        has_gone(field::EFFECT) || needs_source && has_gone(field::SOURCE),
    ) else {
        return false;
    };
    let mut room = AnySet::default();
    let targets = span_mut(&mut room, 0, block.layout.set_words);
    Reader::new(block.rules, block.layout.seats, slots).keep(TypeId::CARDS.0, stored, targets);
    let had = stored.children().count();
    let has = targets.iter().map(|word| word.count_ones() as usize).sum();
    if list == LASTING && had > 0 && has == 0 || !block.read().has_chain() {
        return false;
    }
    let Ok(index) = block.add_row(list, &words) else {
        return false;
    };
    block.write(
        block.read().row_start(list, index) + field::TARGETS,
        targets,
    );
    had == has
}
