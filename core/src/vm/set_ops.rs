//! The instructions that walk a set of cards.

use super::frame::{Code, Frame};
use crate::FAVOUR_SPEED;
use crate::pack::isa::code as op;
use crate::pack::keep;
use crate::state::Block;
use crate::state::cards::FREE;
use crate::state::sets::{chunk, each_chunk, put};

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn take_any(mut frame: Frame<'_>, i: Code<'_>, set_words: usize) -> bool {
    let mut offset = 0;
    while offset < set_words {
        let cards = frame.chunk(i.b() + offset);
        if cards != 0 {
            frame.set_chunk(i.b() + offset, cards & (cards - 1));
            frame.set(i.a(), offset as i32 * 32 + cards.trailing_zeros() as i32);
            return true;
        }
        offset += 2;
    }
    false
}

#[inline(never)]
pub fn take_first(block: Block<'_>, mut frame: Frame<'_>, i: Code<'_>) -> bool {
    let set = frame.many(i.b(), block.layout.set_words);
    // The loop's body may have moved cards behind the cursor, so look there too, last.
    let from = frame.get(i.c()) as u32 as usize;
    let unmoved = |&from: &usize| {
        let before = from.checked_sub(1).and_then(|at| block.order().get(at));
        before.is_some_and(|&slot| i32::from(slot) == frame.get(i.a()))
    };
    let from = Some(from).filter(unmoved).unwrap_or(0);
    let Some((slot, cursor)) = block.next_of(set, from).or_else(|| block.next_of(set, 0)) else {
        return false;
    };
    put(frame.0, i.b(), slot, false);
    frame.set(i.c(), cursor as i32);
    frame.set(i.a(), slot as i32);
    true
}

#[inline(never)]
pub fn filter(block: Block<'_>, mut frame: Frame<'_>, i: Code<'_>) {
    let (operand, column) = (frame.get(i.c()), block.rules.column(i.j() as u16));
    let is_equality = i.op() == op::WhereAttribute && i.k() == usize::from(keep::EQUAL);
    if let Some((bytes, wanted)) = column
        .narrow(operand)
        .filter(|_| FAVOUR_SPEED && is_equality)
    {
        // The commonest test, such as that of a suit, needs no number made of each byte.
        let records = block.span(block.layout.cards, block.layout.capacity);
        return each_chunk(block.layout.set_words, |offset| {
            let live = chunk(block.words, block.layout.live + offset);
            let (mut rest, mut kept) = (frame.chunk(i.b() + offset) & live, 0);
            let records = records.get(offset * 32..).unwrap_or(&[]);
            while let Some(&record) = records
                .get(rest.trailing_zeros() as usize)
                .filter(|_| rest != 0)
            {
                let passes = bytes.get(usize::from(record as u16)) == Some(&wanted);
                kept |= rest & rest.wrapping_neg() & u64::from(passes).wrapping_neg();
                rest &= rest - 1;
            }
            frame.set_chunk(i.a() + offset, kept);
        });
    }
    each_chunk(block.layout.set_words, |offset| {
        let (mut rest, mut kept) = (frame.chunk(i.b() + offset), 0);
        while rest != 0 {
            let slot = offset * 32 + rest.trailing_zeros() as usize;
            let record = block.record(slot);
            let value = match i.op() {
                op::WhereAttribute => column.get(record.face()),
                _ => block.word(block.card_entries(slot) + i.j()),
            };
            let outcome = value.cmp(&operand) as i32 + 1;
            // Arithmetic, because no processor can predict a branch on a shuffled card.
            let passes = (i.k() >> outcome) & usize::from(record.0 != FREE);
            kept |= rest & rest.wrapping_neg() & (passes as u64).wrapping_neg();
            rest &= rest - 1;
        }
        frame.set_chunk(i.a() + offset, kept);
    });
}
