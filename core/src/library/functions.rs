//! The table of library functions: the body of each [primitive](Native) that rules can call.

use crate::FaultKind;
use crate::chain::natives;
use crate::fault::Trap;
use crate::pack::Native;
use crate::pack::format::{copy, span, span_mut};
use crate::state::BlockMut;
use crate::state::events::kind;
use crate::state::sets::{each_chunk, set_chunk};

/// It finds its arguments at the start of the registers, and leaves its results there.
pub type Function = fn(&mut BlockMut<'_>, Native, &mut [i32]) -> Result<(), Trap>;

const fn body(native: Native) -> Function {
    match native {
        Native::AllCards => all_cards,
        Native::VisibleTo => visible_to,
        Native::KnownTo => known_to,
        Native::SwapFaces => swap_faces,
        Native::Tuck if cfg!(feature = "hands") => tuck,
        Native::Draw => draw,
        Native::Checkpoint => |block, _, _| Ok(block.event(&[kind::CHECKPOINT], &[])?),
        Native::PokerValue if cfg!(feature = "poker") => poker_value,
        Native::NextMeld if cfg!(feature = "melds") => next_meld,
        _ if cfg!(feature = "chains") && !native.is_for_bots() => natives::body(native),
        // Only the runner of a `bot` block has bodies for the bots' own.
        _ => |_, _, _| Err(FaultKind::NotAllowed.into()),
    }
}

/// Each primitive and its body, by its number.
pub const TABLE: &[(Native, Function)] = &{
    let mut table = [(Native::AllCards, all_cards as Function); Native::ALL.len()];
    let mut number = 0;
    while number < table.len() {
        table[number] = (Native::ALL[number], body(Native::ALL[number]));
        number += 1;
    }
    table
};

#[inline]
pub fn arguments<const N: usize>(registers: &[i32]) -> [i32; N] {
    registers.first_chunk().copied().unwrap_or([0; N])
}

#[inline]
fn all_cards(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let layout = block.layout;
    let live = block.read().span(layout.live, layout.set_words);
    copy(span_mut(registers, 0, layout.set_words), live);
    Ok(())
}

fn visible_to(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, [seat]) = (block.read(), arguments(registers));
    let seat = block.seat(seat)?;
    each_chunk(block.layout.set_words, |offset| {
        set_chunk(registers, offset, block.visible_chunk(seat, offset));
    });
    Ok(())
}

fn known_to(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, [seat]) = (block.read(), arguments(registers));
    let seat = block.seat(seat)?;
    each_chunk(block.layout.set_words, |offset| {
        set_chunk(registers, offset, block.traced_chunk(seat, offset));
    });
    Ok(())
}

fn swap_faces(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let [one, other] = arguments(registers);
    let (one, other) = (block.read().card(one)?, block.read().card(other)?);
    block.swap_faces(one, other);
    block.forget_swapped(one);
    block.forget_swapped(other);
    Ok(())
}

fn tuck(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let [card, depth, seats] = arguments(registers);
    Ok(block.tuck(block.read().card(card)?, depth, seats)?)
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn draw(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    block.draw_some(registers)
}

#[inline]
fn poker_value(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let cards = span(registers, 0, block.layout.set_words);
    let value = block.read().outlined().poker_value(cards);
    copy(registers, &[value.into()]);
    Ok(())
}

#[inline]
fn next_meld(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    block.read().outlined().next_meld(registers);
    Ok(())
}
