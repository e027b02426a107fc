//! How a value is found again. C cannot hold a borrow, so a `FudaValue` holds a *trail*: a root, such
//! as an entry or the current event, and the position of the item to take at each depth below it.
//! Each call follows the trail afresh and checks every step, so a trail that is stale or has been
//! written over leads to an error and never anywhere unsafe.
//!
//! ```text
//! | revision | root: 4 words | depth | path: 10 words | the arguments of a `Root::Message` |
//! ```

use fuda_core::{AttributeId, EntryId, Event, Face, MessageId, OptionId, Reason, Value, limits};

use crate::FudaStatus::*;
use crate::answer::{reason_from, reason_numbers};
use crate::chain::cause_of;
use crate::status::Checked;
use crate::view::{OpenView, Source, owner_of};

/// Where a trail starts.
#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Event,
    Question,
    Entry(EntryId, i32),
    Attribute(Face, AttributeId),
    Option(OptionId),
    Argument(u16),
    /// A message that the game does not keep, with its arguments.
    Message(MessageId, &'a [i32]),
    /// The engine's own words for a refusal.
    Refusal(Reason),
    /// The cause of a row in one of the chain's lists.
    Cause(i32, u16),
}

/// cbindgen:ignore
mod at {
    /// The game's count of changes when the trail was made. At any other count it is stale.
    pub const REVISION: usize = 0;
    /// Four words. The first numbers the variant of `Root`, from 1, and the others hold its fields
    /// in order, or 0: an entry and its owner, say, or a refusal's reason, minimum and maximum.
    pub const ROOT: usize = 1;
    /// How many positions the path has.
    pub const DEPTH: usize = 5;
    /// Ten words: the position of the item at each depth, in 16 bits.
    pub const PATH: usize = 6;
    pub const WORDS: usize = 16;
}

/// A root, and the items to take from there.
#[derive(Clone, Copy)]
pub(super) struct Trail([i32; 64]);

const _: () = assert!(4 * (at::WORDS + limits::MESSAGE_WORDS) <= size_of::<Trail>());

impl From<[i32; 64]> for Trail {
    fn from(words: [i32; 64]) -> Self {
        Self(words)
    }
}

impl From<Trail> for [i32; 64] {
    fn from(trail: Trail) -> Self {
        trail.0
    }
}

impl Trail {
    pub(super) fn new(revision: u32, root: Root<'_>) -> Self {
        let mut words = [0; 64];
        let head = match root {
            Root::Event => [1, 0, 0, 0],
            Root::Question => [2, 0, 0, 0],
            Root::Entry(entry, owner) => [3, entry.0.into(), owner, 0],
            Root::Attribute(face, attribute) => [4, face.0.into(), attribute.0.into(), 0],
            Root::Option(option) => [5, option.0.into(), 0, 0],
            Root::Argument(index) => [6, index.into(), 0, 0],
            Root::Message(message, arguments) => {
                for (word, &argument) in words[at::WORDS..].iter_mut().zip(arguments) {
                    *word = argument;
                }
                [7, message.0.into(), 0, 0]
            }
            Root::Refusal(reason) => {
                let (kind, min, max) = reason_numbers(reason);
                [8, kind as i32, min, max]
            }
            Root::Cause(part, index) => [9, part, index.into(), 0],
        };
        words[at::REVISION] = revision as i32;
        words[at::ROOT..at::DEPTH].copy_from_slice(&head);
        Self(words)
    }

    pub(super) fn revision(&self) -> u32 {
        self.0[at::REVISION] as u32
    }

    pub(super) fn root(&self) -> Checked<Root<'_>> {
        let [kind, first, second, third] = core::array::from_fn(|index| self.0[at::ROOT + index]);
        Ok(match kind {
            1 => Root::Event,
            2 => Root::Question,
            3 => Root::Entry(EntryId(first as u16), second),
            4 => Root::Attribute(Face(first as u16), AttributeId(second as u16)),
            5 => Root::Option(OptionId(first as u16)),
            6 => Root::Argument(first as u16),
            7 => Root::Message(MessageId(first as u16), &self.0[at::WORDS..]),
            8 => Root::Refusal(reason_from(first, second, third).ok_or(FudaErrorStale)?),
            9 => Root::Cause(first, second as u16),
            _ => return Err(FudaErrorStale),
        })
    }

    /// The trail to one of the value's items.
    pub(super) fn then(mut self, index: u16) -> Checked<Self> {
        let depth = self.0[at::DEPTH];
        let path: &mut [u16] = bytemuck::must_cast_slice_mut(&mut self.0[at::PATH..at::WORDS]);
        *path.get_mut(depth as usize).ok_or(FudaErrorOutOfRange)? = index;
        self.0[at::DEPTH] = depth + 1;
        Ok(self)
    }

    fn path(&self) -> impl Iterator<Item = usize> {
        let path: &[u16] = bytemuck::must_cast_slice(&self.0[at::PATH..at::WORDS]);
        let taken = path.iter().take(self.0[at::DEPTH] as usize);
        taken.map(|&index| index.into())
    }
}

/// An item, with its name if it is a field. A pack need not keep the names of arguments.
fn item_of(value: Value<'_>, index: usize) -> Option<(Value<'_>, &str)> {
    let (mut items, field) = match value {
        Value::Cards(mut cards) => return Some((Value::Card(cards.nth(index)?), "")),
        Value::Record(items) => (items, items.names().nth(index)?),
        Value::List(items) | Value::Map(items) => (items, ""),
        Value::Text(text) => (text.arguments(), ""),
        _ => return None,
    };
    Some((items.nth(index)?, field))
}

impl OpenView {
    /// Visits the value at the end of a trail, with its name as a field.
    pub(super) fn follow<T>(
        &self,
        trail: &Trail,
        visit: impl FnOnce(Value<'_>, &str) -> Checked<T>,
    ) -> Checked<T> {
        let mut reading = None;
        let (value, field) = self.reach(trail, &mut reading)?;
        visit(value, field)
    }

    fn reach<'a>(
        &'a self,
        trail: &'a Trail,
        reading: &'a mut Option<fuda_core::Reading<'a>>,
    ) -> Checked<(Value<'a>, &'a str)> {
        let view = self.view();
        let text = |text: Option<_>| text.map_or(Value::None, Value::Text);
        let root = match (trail.root()?, &self.source) {
            (Root::Event, _) => match view.event() {
                Some(Event::Moved { cause, .. }) => cause,
                Some(Event::Said(text)) => Value::Text(text),
                Some(Event::Started(rule)) => Value::Rule(rule),
                _ => Value::None,
            },
            (Root::Question, _) => text(view.prompt().and_then(|prompt| prompt.question())),
            (Root::Entry(entry, owner), _) => {
                let owner = owner_of(view, entry, owner)?;
                let found = view.entry(entry, owner);
                let found = found.ok_or_else(|| self.why_unread(entry, owner))?;
                reading.insert(found).value()
            }
            (Root::Attribute(face, attribute), _) => view.attribute(face, attribute),
            (Root::Option(option), _) => view.option(option),
            (Root::Argument(index), Source::Table(context)) => {
                let found = context.table().arguments().nth(index.into());
                found.ok_or(FudaErrorOutOfRange)?
            }
            (Root::Cause(part, index), _) => cause_of(view, part, index.into())?,
            (Root::Message(message, words), _) => text(view.text(message, words)),
            _ => Value::None,
        };
        trail
            .path()
            .try_fold((root, ""), |(value, _), index| item_of(value, index))
            .ok_or(FudaErrorOutOfRange)
    }
}
