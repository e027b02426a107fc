//! Driving the chain from a body.

use fuda_core::{EffectId, FaultKind, Negation, Table};

use crate::FudaStatus::{self, *};
use crate::body::BodyContext;
use crate::object::enter;
use crate::pointer::{array, narrow, optional_out, out};
use crate::status::{Checked, call};
use crate::view::handle_of;
use crate::{FUDA_NONE, FudaHandle, FudaNegation, FudaTable};

impl BodyContext {
    /// As `act`, where what is missing is a link or a trigger that the host has named.
    fn drive<T>(
        &mut self,
        action: impl FnOnce(&mut Table<'_>) -> Result<T, FaultKind>,
    ) -> Checked<T> {
        self.act(|table| {
            action(table).map_err(|kind| match kind {
                FaultKind::Missing => FaultKind::OutOfRange,
                other => other,
            })
        })
    }

    fn effect(&self, id: i32) -> Checked<EffectId> {
        let effect = self.rules().effect(EffectId(narrow(id)?));
        effect.map(|effect| effect.id).ok_or(FudaErrorOutOfRange)
    }
}

/// Writes something other than a move into the open moment; a move with a cause writes itself.
/// `card` may be 0 and `seat` may be `FUDA_NONE`. In a game with no chain, this and the functions
/// down to `fuda_table_end_lasting` give `FUDA_ERROR_OUT_OF_TURN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_note(
    table: *mut FudaTable,
    cause: i32,
    card: FudaHandle,
    seat: i32,
    amount: i32,
) -> FudaStatus {
    call(|| {
        let mut context = unsafe { enter(table)? };
        let seat = (seat != FUDA_NONE)
            .then(|| context.seat(seat))
            .transpose()?;
        let card = (card != 0).then(|| handle_of(card));
        context.drive(|table| table.note(cause, card, seat, amount))
    })
}

/// "Then": closes the open moment, so that what follows happens later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_next_moment(table: *mut FudaTable) -> FudaStatus {
    call(|| unsafe { enter(table)? }.drive(|table| table.next_moment()))
}

/// Closes the open moment, and judges which of the waiting triggers have missed the timing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_gather_triggers(table: *mut FudaTable) -> FudaStatus {
    call(|| unsafe { enter(table)? }.drive(|table| table.gather_triggers()))
}

/// Makes a link of a waiting trigger that has not missed the timing. Triggers and links go by their
/// positions in the lists of the table's view. `link` gets the new one's, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_take_trigger(
    table: *mut FudaTable,
    trigger: i32,
    link: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, link) = unsafe { (enter(table)?, optional_out(link)?) };
        let trigger = narrow(trigger)?;
        let position = context.drive(|table| table.take_trigger(trigger))?;
        link.map_or(Ok(()), |link| link.put(position as i32))
    })
}

/// Drops the triggers that still wait. Those that have missed the timing stay, to explain it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_drop_triggers(table: *mut FudaTable) -> FudaStatus {
    call(|| unsafe { enter(table)? }.drive(|table| table.drop_triggers()))
}

/// Starts a moment, in which to pay the cost, and adds a link, which every view sees. `link` gets
/// its position, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_add_link(
    table: *mut FudaTable,
    effect: i32,
    card: FudaHandle,
    seat: i32,
    link: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, link) = unsafe { (enter(table)?, optional_out(link)?) };
        let (effect, seat) = (context.effect(effect)?, context.seat(seat)?);
        let position = context.drive(|table| table.add_link(effect, handle_of(card), seat))?;
        link.map_or(Ok(()), |link| link.put(position as i32))
    })
}

/// Adds to a link's targets. One that leaves its zone stops being a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_add_targets(
    table: *mut FudaTable,
    link: i32,
    cards: *const FudaHandle,
    count: usize,
) -> FudaStatus {
    call(|| {
        let (mut context, cards) = unsafe { (enter(table)?, array(cards, count)?) };
        let (link, cards) = (narrow(link)?, context.set_of(cards)?);
        context.drive(|table| table.add_targets(link, &cards))
    })
}

/// Marks a link as negated. `negation` is a `FudaNegation` other than none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_negate(
    table: *mut FudaTable,
    link: i32,
    negation: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, link) = (unsafe { enter(table)? }, narrow(link)?);
        let negation = match negation {
            _ if negation == FudaNegation::Activation as i32 => Negation::Activation,
            _ if negation == FudaNegation::Effect as i32 => Negation::Effect,
            _ => return Err(FudaErrorOutOfRange),
        };
        context.drive(|table| table.negate(link, negation))
    })
}

/// Starts to resolve the last link, in a new moment. `goes_on` gets 0 if that shows an endless
/// mandatory loop, and the game has ended in a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_start_resolving(
    table: *mut FudaTable,
    goes_on: *mut i32,
) -> FudaStatus {
    call(|| {
        let (mut context, goes_on) = unsafe { (enter(table)?, out(goes_on)?) };
        goes_on.put(context.drive(|table| table.start_resolving())?.into())
    })
}

/// Takes a link off the chain, as when it has resolved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_remove_link(table: *mut FudaTable, link: i32) -> FudaStatus {
    call(|| {
        let (mut context, link) = (unsafe { enter(table)? }, narrow(link)?);
        context.drive(|table| table.remove_link(link))
    })
}

/// Puts an effect in force on `count` cards, which may be none. It ends when all of them have left
/// their zones, at `fuda_table_end_lasting` of `until`, or if that is `FUDA_NONE` when its source
/// leaves. While it lasts, an effect that is a trigger works wherever its source is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_add_lasting(
    table: *mut FudaTable,
    effect: i32,
    source: FudaHandle,
    cards: *const FudaHandle,
    count: usize,
    value: i32,
    until: i32,
) -> FudaStatus {
    call(|| {
        let (mut context, cards) = unsafe { (enter(table)?, array(cards, count)?) };
        let (effect, cards) = (context.effect(effect)?, context.set_of(cards)?);
        let until = (until != FUDA_NONE).then_some(until);
        context.drive(|table| table.add_lasting(effect, handle_of(source), &cards, value, until))
    })
}

/// Ends the lasting effects that last until `time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_table_end_lasting(table: *mut FudaTable, time: i32) -> FudaStatus {
    call(|| unsafe { enter(table)? }.drive(|table| table.end_lasting(time)))
}
