//! Checks the words that a host hands in against their type.

use crate::pack::NONE;
use crate::pack::format::{MemberRecord, span, type_kind};
use crate::state::sets::holds;
use crate::state::{Block, header};
use crate::{FaultKind, TypeId, limits};

/// Refuses `words` unless they are a value of `ty`.
pub fn check(block: Block<'_>, ty: u16, words: &[i32]) -> Result<(), FaultKind> {
    (words.len() == block.rules.words(ty) && fits(block, ty, words, 0))
        .then_some(())
        .ok_or(FaultKind::OutOfRange)
}

/// Whether `words` start with a value of `ty`. Room that the value leaves unused may hold anything.
fn fits(block: Block<'_>, ty: u16, words: &[i32], messages: usize) -> bool {
    let rules = block.rules;
    let words = span(words, 0, rules.words(ty));
    let Some((&first, rest)) = words.split_first() else {
        return true;
    };
    let is_below = |bound: usize| usize::try_from(first).is_ok_and(|number| number < bound);
    let Some(declared) = rules.declared(ty) else {
        return match TypeId(ty) {
            TypeId::BOOL => is_below(2),
            TypeId::SEAT => is_below(block.layout.seats),
            TypeId::SEATS => is_below(1 << block.layout.seats),
            // A value may outlive its card, so a free slot or a tombstone will do.
            TypeId::CARD if first < 0 && rules.version() > 1 => {
                first != NONE && -first <= block.word(header::LAST_HANDLE)
            }
            TypeId::CARD => is_below(block.layout.capacity),
            TypeId::CARDS => {
                (block.layout.capacity..32 * words.len()).all(|slot| !holds(words, 0, slot))
            }
            TypeId::FACE => block.face(first).is_ok(),
            TypeId::PLACE => block.place(first).is_ok(),
            TypeId::RULE => is_below(rules.tables.functions.len()),
            _ => first != NONE,
        };
    };
    let all_fit = |types: &mut dyn Iterator<Item = u16>, mut words: &[i32]| {
        for ty in types {
            if !fits(block, ty, words, messages) {
                return false;
            }
            words = words.get(rules.words(ty)..).unwrap_or(&[]);
        }
        true
    };
    let (item, room) = (declared.first(), usize::from(declared.count()));
    let items = |count| core::iter::repeat_n(item, count);
    match declared.kind() {
        type_kind::ENUM => is_below(room),
        type_kind::SET => {
            let members = rules.members(item, type_kind::ENUM).len();
            (first as u32).checked_shr(members as u32).unwrap_or(0) == 0
        }
        type_kind::RECORD => {
            let fields = rules.members(ty, type_kind::RECORD).iter();
            all_fit(&mut fields.map(|field| MemberRecord(field).ty()), words)
        }
        type_kind::OPTIONAL if first == NONE => true,
        type_kind::OPTIONAL if rest.is_empty() => all_fit(&mut items(1), words),
        type_kind::OPTIONAL => first == 0 && all_fit(&mut items(1), rest),
        type_kind::ARRAY => all_fit(&mut items(room), words),
        type_kind::LIST => is_below(room + 1) && all_fit(&mut items(first as usize), rest),
        type_kind::MAP if is_below(room + 1) => {
            let pairs = items(first as usize).flat_map(|key| [key, declared.second()]);
            all_fit(&mut { pairs }, rest)
        }
        type_kind::TEXT if is_below(rules.tables.messages.len()) => {
            let parameters = rules.tables.message(first as u16).parameters();
            // Types nest only so deep, but a message's arguments may be messages again.
            messages < limits::TYPE_DEPTH
                && rules.words(parameters) <= rest.len()
                && fits(block, parameters, rest, messages + 1)
        }
        _ => false,
    }
}
