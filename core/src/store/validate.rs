//! Checks that a block from outside holds a possible game.
//!
//! Registers and entries have no types to check: the machine checks a value when it uses it.

use crate::pack::Op;
use crate::pack::format::{function_flags, span};
use crate::state::cards::FREE;
use crate::state::sets::{bits, count, holds};
use crate::state::{Block, header, phase};
use crate::vm::driver::{frames, pushed};
use crate::vm::{Cpu, NOWHERE};

pub fn is_sound(block: Block<'_>, stack: &[i32]) -> bool {
    let (events, read) = (block.word(header::EVENTS), block.word(header::EVENTS_READ));
    (phase::RUNNING..=phase::FAULTED).contains(&block.word(header::PHASE))
        && (0..=events).contains(&read)
        && events as usize <= block.layout.event_room
        && cards_agree(block)
        && setup_agrees(block)
        && block.chain_is_sound()
        && (block.word(header::PHASE) >= phase::OVER
            || stack_agrees(block, stack) && asks_agree(block))
}

fn cards_agree(block: Block<'_>) -> bool {
    let (layout, places) = (block.layout, block.rules.tables.places.len());
    let set = |start| block.span(start, layout.set_words);
    let (live, total) = (set(layout.live), block.half(layout.bounds, places));
    let handles = block.span(layout.handles, layout.capacity);
    let place_agrees = |place: usize| {
        let (bounds, cards) = (block.bounds(place), block.cards_in(place));
        bounds.start <= bounds.end
            && count(set(block.mask(place))) == bounds.len()
            && (cards.is_empty() || block.place(place as i32).is_ok())
            && cards.iter().enumerate().all(|(position, &slot)| {
                let (slot, record) = (usize::from(slot), block.card_state(slot.into()));
                block.card(slot as i32).is_ok()
                    && record.place() == place
                    && record.home() < places
                    && block.face(record.face().into()).is_ok()
                    && block.position(slot) == position
                    && holds(live, 0, slot)
                    && holds(block.words, block.mask(place), slot)
            })
    };
    let handle_agrees = |(slot, &handle): (usize, &i32)| match holds(live, 0, slot) {
        true => {
            (1..=block.word(header::LAST_HANDLE)).contains(&handle)
                && !span(handles, 0, slot).contains(&handle)
        }
        false => handle == 0 && block.card_state(slot).0 == FREE,
    };
    block.half(layout.bounds, 0) == 0
        && total <= layout.capacity
        && count(live) == total
        && block.word(header::LAST_HANDLE) >= 0
        && (0..places).all(place_agrees)
        && handles.iter().enumerate().all(handle_agrees)
}

fn setup_agrees(block: Block<'_>) -> bool {
    let (tables, layout) = (&block.rules.tables, block.layout);
    let listed = if block.rules.sizes.hooks == 0 {
        0
    } else {
        block.half(layout.hooks, block.rules.sizes.hooks)
    };
    let is_handler =
        |&case: &u16| (0..tables.handlers.len()).any(|index| tables.handler(index).case() == case);
    (0..tables.options.len()).all(|index| {
        (tables.option(index).min()..=tables.option(index).max())
            .contains(&block.word(layout.globals + index))
    }) && listed <= tables.handlers.len()
        && (0..block.rules.sizes.hooks)
            .all(|hook| block.half(layout.hooks, hook) <= block.half(layout.hooks, hook + 1))
        && block.halves(layout.handlers, listed).iter().all(is_handler)
}

fn op_at(block: Block<'_>, pc: usize) -> Option<Op> {
    Op::ALL
        .get(usize::from(block.rules.tables.code.get(pc)?[0]))
        .copied()
}

fn stack_agrees(block: Block<'_>, stack: &[i32]) -> bool {
    let (rules, cpu) = (block.rules, Cpu::load(block, 0));
    let frame_fits = |(depth, (pc, base)): (usize, (usize, usize))| {
        let frame = usize::from(rules.tables.function(rules.function_at(pc)).frame());
        base.saturating_add(frame) <= cpu.reach
            && (depth == 0
                || matches!(
                    op_at(block, pc),
                    Some(Op::Call | Op::CallValue | Op::RunTop)
                ))
    };
    let card_fits = |(rule, room): (usize, usize)| {
        let record = rules.tables.function(rule);
        record.flags() & function_flags::RULE != 0 && usize::from(record.parameter_words()) < room
    };
    let outermost = frames(rules, stack, cpu)
        .last()
        .map(|(_, base)| (base, stack.first()));
    cpu.reach.saturating_add(cpu.pending) <= stack.len()
        && (cpu.pc == NOWHERE || outermost == Some((1, Some(&(NOWHERE as i32)))))
        && frames(rules, stack, cpu).enumerate().all(frame_fits)
        && pushed(rules, stack, cpu.pending).all(card_fits)
}

fn asks_agree(block: Block<'_>) -> bool {
    let (waiting, asked) = (block.word(header::WAITING), block.word(header::ASKED));
    let room = block.rules.sizes.ask_words;
    let ask_agrees = |seat| {
        block.slot_ask(seat).is_some_and(|ask| {
            let kept = ask.kind.head_words(block.layout.set_words)
                + usize::from(ask.record.capture_words());
            block.rules.valid_ask(ask.record)
                && kept <= room
                && usize::from(ask.record.answer_words()) <= room
        })
    };
    let waits = matches!(
        op_at(block, Cpu::load(block, 0).pc),
        Some(Op::Ask | Op::Await | Op::Host)
    );
    asked & !i32::from(block.everyone()) == 0
        && waiting & !asked == 0
        && bits(asked as u32).all(ask_agrees)
        && match block.word(header::PHASE) {
            phase::ASKING => waits && waiting != 0,
            phase::ANSWERED => waits && waiting == 0 && asked != 0,
            _ => true,
        }
}
