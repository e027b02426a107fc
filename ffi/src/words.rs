//! How a body reads and writes the dictionary, as words.

use core::ffi::c_char;

use fuda_core::{EntryId, Owner};

use crate::FudaStatus::{self, *};
use crate::body::BodyContext;
use crate::object::enter;
use crate::pointer::{array, list, out, string};
use crate::status::{Checked, call};
use crate::view::{handle_of, owner_of, place_of};
use crate::{FudaHandle, FudaTable};

impl BodyContext {
    fn entry(&self, key: &str, owner: i32) -> Checked<(EntryId, Owner)> {
        let entry = self.rules().find_entry(key).ok_or(FudaErrorNotFound)?;
        Ok((entry, owner_of(self.table().view(), entry, owner)?))
    }
}

/// Reads a stored entry of one word. `key` and `owner` are as for `fuda_view_entry`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_get(
    table: *const FudaTable,
    key: *const c_char,
    owner: i32,
    number: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, key, number) = unsafe { (enter(table)?, string(key)?, out(number)?) };
        let (entry, owner) = context.entry(key, owner)?;
        number.put(context.act(|table| table.get(entry, owner))?)
    })
}

/// Sets a stored entry of one word. In a pure body, this and all that changes the game is
/// `FUDA_ERROR_OUT_OF_TURN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_set(
    table: *mut FudaTable,
    key: *const c_char,
    owner: i32,
    number: i32,
) -> FudaStatus {
    unsafe { fuda_table_set_words(table, key, owner, &number, 1) }
}

/// Lists the words of a stored entry of any type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_words(
    table: *const FudaTable,
    key: *const c_char,
    owner: i32,
    words: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (mut context, key) = unsafe { (enter(table)?, string(key)?) };
        let (list, (entry, owner)) = (
            unsafe { list(words, capacity, count)? },
            context.entry(key, owner)?,
        );
        context.act(|table| Ok(list.fill(table.words(entry, owner)?.iter().copied())))?
    })
}

/// Sets all the words of a stored entry of any type.
///
/// A number, a Boolean, a seat, a set of seats, a face and an enum are each one word, and none is
/// `INT32_MIN`. Cards, sets and places come from the next three functions. A record or an array is
/// its items in turn, and a list or a map is its length and then room for all its items. An
/// optional record or array, like any optional value that is wider than a word, comes after a word
/// that is 0, or none. Here and in arguments and results, words that are no value of their type are
/// `FUDA_ERROR_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_set_words(
    table: *mut FudaTable,
    key: *const c_char,
    owner: i32,
    words: *const i32,
    count: usize,
) -> FudaStatus {
    call(|| {
        let (mut context, key, words) =
            unsafe { (enter(table)?, string(key)?, array(words, count)?) };
        let (entry, owner) = context.entry(key, owner)?;
        context.act(|table| table.set_words(entry, owner, words))
    })
}

/// The word that stands for a card. It stays good when a shuffle changes the card's handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_card_word(
    table: *const FudaTable,
    card: FudaHandle,
    word: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, word) = unsafe { (enter(table)?, out(word)?) };
        word.put(context.act(|table| table.card_word(handle_of(card)))?)
    })
}

/// Lists the words, 16 at most, that stand for the set of these cards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_cards_words(
    table: *const FudaTable,
    cards: *const FudaHandle,
    card_count: usize,
    words: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (mut context, cards) = unsafe { (enter(table)?, array(cards, card_count)?) };
        let list = unsafe { list(words, capacity, count)? };
        let set = context.set_of(cards)?;
        list.fill(context.table().cards_words(&set).iter().copied())
    })
}

/// The word that stands for a place: a shared zone, or one seat's part of a zone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_place_word(
    table: *const FudaTable,
    zone: i32,
    seat: i32,
    word: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, word) = unsafe { (enter(table)?, out(word)?) };
        let place = place_of(zone, seat)?;
        word.put(context.act(|table| table.place_word(place))?)
    })
}
