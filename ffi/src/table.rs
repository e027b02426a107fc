//! What a body can do to a game's cards, stack and scores.

use core::ffi::c_char;

use fuda_core::{Face, Move};

use crate::FudaStatus::{self, *};
use crate::body::BodyContext;
use crate::object::enter;
use crate::pointer::{array, input, narrow, optional_out, out, string, unused};
use crate::status::{Checked, call};
use crate::view::{handle_of, place_of};
use crate::{FUDA_NONE, FudaHandle, FudaTable};

impl BodyContext {
    /// A set of the game's seats, a bit for each, unless it is `FUDA_NONE`.
    fn seats(&self, seats: i32) -> Checked<Option<u16>> {
        match seats {
            FUDA_NONE => Ok(None),
            _ if seats >> self.table().view().seats() == 0 => narrow(seats).map(Some),
            _ => Err(FudaErrorOutOfRange),
        }
    }
}

/// Makes a card on top of a zone. `card` gets its handle, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_add_card(
    table: *mut FudaTable,
    zone: i32,
    seat: i32,
    face: i32,
    card: *mut FudaHandle,
) -> FudaStatus {
    call(|| {
        let (mut context, card) = unsafe { (enter(table)?, optional_out(card)?) };
        let (place, face) = (place_of(zone, seat)?, Face(narrow(face)?));
        let handle = context.act(|table| table.add_card(place, face))?;
        card.map_or(Ok(()), |card| card.put(handle.0 as i32))
    })
}

/// Takes a card out of the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_destroy(table: *mut FudaTable, card: FudaHandle) -> FudaStatus {
    call(|| unsafe { enter(table)? }.act(|table| table.destroy(handle_of(card))))
}

/// The particulars of a move. Zeros put the card on top, facing as its zone says.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaMove {
    /// Whether it has a cause.
    pub has_cause: i32,
    /// If so, that cause: the position of one of the values of the game's `cause` enum.
    pub cause: i32,
    /// Whether it goes to the bottom.
    pub bottom: i32,
    /// Above 0, it arrives face up; below 0, face down.
    pub facing: i32,
    /// Zero.
    pub reserved: [i32; 4],
}

/// Moves a card to a zone. `how` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_move(
    table: *mut FudaTable,
    card: FudaHandle,
    zone: i32,
    seat: i32,
    how: *const FudaMove,
) -> FudaStatus {
    call(|| {
        let (mut context, place) = (unsafe { enter(table)? }, place_of(zone, seat)?);
        let mut particulars = Move::default();
        if !how.is_null() {
            let how = unsafe { input(how)? };
            unused(&how.reserved)?;
            particulars.cause = (how.has_cause != 0).then_some(how.cause);
            particulars.bottom = how.bottom != 0;
            particulars.face_up = (how.facing != 0).then_some(how.facing > 0);
        }
        context.act(|table| table.move_card(handle_of(card), place, particulars))
    })
}

/// Moves the top card of one zone to another. `card` gets its handle, or 0 if there was none, and
/// may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_draw(
    table: *mut FudaTable,
    from_zone: i32,
    from_seat: i32,
    to_zone: i32,
    to_seat: i32,
    card: *mut FudaHandle,
) -> FudaStatus {
    call(|| {
        let (mut context, card) = unsafe { (enter(table)?, optional_out(card)?) };
        let (from, to) = (place_of(from_zone, from_seat)?, place_of(to_zone, to_seat)?);
        let drawn = context.act(|table| table.draw(from, to))?;
        card.map_or(Ok(()), |card| card.put(drawn.map_or(0, |it| it.0 as i32)))
    })
}

/// Turns a card face up or face down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_turn(
    table: *mut FudaTable,
    card: FudaHandle,
    face_up: i32,
) -> FudaStatus {
    call(|| unsafe { enter(table)? }.act(|table| table.turn(handle_of(card), face_up != 0)))
}

/// Lets some seats see a card until it moves. `seats` has a bit for each, or is `FUDA_NONE` for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_show(
    table: *mut FudaTable,
    card: FudaHandle,
    seats: i32,
) -> FudaStatus {
    call(|| {
        let mut context = unsafe { enter(table)? };
        let seats = context.seats(seats)?.unwrap_or(u16::MAX);
        context.act(|table| table.show(handle_of(card), seats))
    })
}

/// Gives a card another face.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_set_face(
    table: *mut FudaTable,
    card: FudaHandle,
    face: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, face) = (unsafe { enter(table)? }, Face(narrow(face)?));
        context.act(|table| table.set_face(handle_of(card), face))
    })
}

/// Shuffles a zone, which gives its cards new all-seeing handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_shuffle(
    table: *mut FudaTable,
    zone: i32,
    seat: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, place) = (unsafe { enter(table)? }, place_of(zone, seat)?);
        context.act(|table| table.shuffle(place))
    })
}

/// A number from 0 to `bound - 1`, from the game's generator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_random(
    table: *mut FudaTable,
    bound: i32,
    number: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, number) = unsafe { (enter(table)?, out(number)?) };
        number.put(context.act(|table| table.random(bound))?)
    })
}

/// Says the message of this key, with its arguments as words. `seats` has a bit for each seat that
/// hears it, or is `FUDA_NONE` for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_say(
    table: *mut FudaTable,
    message: *const c_char,
    words: *const i32,
    count: usize,
    seats: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, key, words) =
            unsafe { (enter(table)?, string(message)?, array(words, count)?) };
        let (message, seats) = (context.message(key)?, context.seats(seats)?);
        context.act(|table| table.say(message, words, seats))
    })
}

/// Pushes the rule card of this key, with its arguments as words. It runs after the running one
/// ends; the last one pushed runs first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_push(
    table: *mut FudaTable,
    rule: *const c_char,
    words: *const i32,
    count: usize,
) -> FudaStatus {
    call(|| {
        let (mut context, key, words) =
            unsafe { (enter(table)?, string(rule)?, array(words, count)?) };
        let rule = context
            .rules()
            .find_function(key)
            .ok_or(FudaErrorNotFound)?;
        context.act(|table| table.push(rule, words))
    })
}

/// Sets a seat's score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_set_score(
    table: *mut FudaTable,
    seat: i32,
    score: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, seat) = (unsafe { enter(table)? }, narrow(seat)?);
        context.act(|table| table.set_score(seat, score))
    })
}

/// Ends the game. `winners` has a bit for each seat that wins, or is `FUDA_NONE` for those with
/// the highest score.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_finish(table: *mut FudaTable, winners: i32) -> FudaStatus {
    call(|| {
        let mut context = unsafe { enter(table)? };
        let winners = context.seats(winners)?;
        context.act(|table| table.finish(winners))
    })
}
