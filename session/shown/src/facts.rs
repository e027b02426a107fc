//! Which entries and attributes are shown: those with a label and something to tell.

use fuda_core::pack::Scope;
use fuda_core::{AttributeInfo, EntryInfo, Face, Owner, Reading, Value, View};

use crate::is_in_play;

/// Whether a value is more than none, false, empty or a piece of code.
pub fn has_something_to_tell(value: Value<'_>) -> bool {
    match value {
        Value::None | Value::Bool(false) | Value::Seats(0) | Value::Rule(_) => false,
        Value::Cards(cards) => cards.len() > 0,
        Value::List(items) | Value::Map(items) => items.len() > 0,
        _ => true,
    }
}

fn is_for_players(view: View<'_>, entry: &EntryInfo<'_>) -> bool {
    entry.label.has_text() && is_in_play(view, entry.label)
}

/// Whether an entry is shown while it has this value.
pub fn is_entry_shown(view: View<'_>, entry: &EntryInfo<'_>, value: Value<'_>) -> bool {
    // Every card has every card entry, so a count of 0 would be on nearly all of them.
    let is_unmarked = entry.scope == Scope::Card && matches!(value, Value::Int(0));
    has_something_to_tell(value) && !is_unmarked && is_for_players(view, entry)
}

/// The entries of `owner` that are shown, in the order of their declarations.
pub fn entries(view: View<'_>, owner: Owner) -> impl Iterator<Item = (EntryInfo<'_>, Reading<'_>)> {
    // To read a computed entry runs code, so the others are ruled out first.
    let entries = view.rules().entries();
    entries
        .filter(move |entry| entry.scope == owner.scope() && is_for_players(view, entry))
        .filter_map(move |entry| Some((entry, view.entry(entry.id, owner)?)))
        .filter(move |(entry, reading)| is_entry_shown(view, entry, reading.value()))
}

/// The attributes of a face that are shown, in the order of their declarations.
pub fn attributes(
    view: View<'_>,
    face: Face,
) -> impl Iterator<Item = (AttributeInfo<'_>, Value<'_>)> + Clone {
    let attributes = view.rules().attributes();
    attributes
        .filter(move |it| it.label.has_text() && is_in_play(view, it.label))
        .map(move |attribute| (attribute, view.attribute(face, attribute.id)))
        .filter(|&(_, value)| has_something_to_tell(value))
}
