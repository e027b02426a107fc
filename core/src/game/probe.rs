//! Instruments for `fuda audit`. They are all-seeing, and no part of the stable interface.

use crate::fault::is_library;
use crate::pack::format::{function_flags, present};
use crate::pack::isa::code as op;
use crate::state::{header, phase};
use crate::vm::Cpu;
use crate::vm::driver::frames;
use crate::vm::frame::{Code, Fields};
use crate::{Card, EntryId, Game, Handle, Memory, Place, Prompt, Rules, View};

/// A source file, and a line in it.
type Line<'r> = (&'r str, u32);

impl<'r> Rules<'r> {
    pub(super) fn line_at(&self, pc: usize) -> Line<'r> {
        let function = self.tables.function(self.function_at(pc));
        let line = self.tables.line(pc).line();
        (self.note(function.file()), line.into())
    }

    /// Where a computed entry is worked out.
    #[doc(hidden)]
    pub fn line_of_computed(&self, entry: EntryId) -> Option<Line<'r>> {
        let function = present(self.tables.entry(entry.0).computed())?;
        Some(self.line_at(self.tables.function(function).start() as usize))
    }
}

impl<'r, M: Memory> Game<'r, M> {
    /// The line that has just acted, asked or ended the game. As for a fault, it is the
    /// library's only if the running rule card is in none of the game's own code.
    #[doc(hidden)]
    pub fn line(&self) -> Option<Line<'r>> {
        let (rules, mut cpu) = (self.rules, Cpu::load(self.block(), 0));
        let next = Code(rules.tables.code.get(cpu.pc)?).op();
        let block = self.block();
        // These two stay where they are until they have dealt with their last card.
        let repeats =
            matches!(next, op::MoveCards | op::AddCards) && block.current_event().is_some();
        cpu.pc = cpu
            .pc
            .saturating_sub((block.is_running() && !repeats).into());
        for (pc, _) in frames(rules, self.stack(), cpu) {
            if !is_library(rules.line_at(pc).0) {
                return Some(rules.line_at(pc));
            }
            if rules.tables.function(rules.function_at(pc)).flags() & function_flags::RULE != 0 {
                break;
            }
        }
        Some(rules.line_at(cpu.pc))
    }

    /// Does only the first few instructions of what a fuel of 1 would do, and says whether there
    /// are more.
    #[doc(hidden)]
    pub fn advance_by(&mut self, instructions: usize) -> bool {
        // The machine faults where the code ends, so it needs no test of its own for this.
        let mut rules = *self.rules;
        let mut machine = self.quiet_machine();
        let end = machine.cpu.pc.saturating_add(instructions);
        let Some(code) = rules.tables.code.get(..end) else {
            return false;
        };
        (rules.tables.code, rules.native, rules.routines) = (code, None, None);
        machine.block.rules = &rules;
        let result = [header::RESULT, header::TAG].map(|at| machine.block.word(at));
        machine.play(1);
        let has_stopped = machine.block.read().has_faulted() && machine.cpu.pc == end;
        if has_stopped {
            machine.block.set(header::PHASE, phase::RUNNING);
            machine.block.write(header::RESULT, &result);
        }
        has_stopped
    }

    /// In a game that a fuel of 1 would bring to a shuffle, has each of these slots come out of it
    /// where the next one would have. Says whether it could.
    #[doc(hidden)]
    pub fn rig_shuffle(&mut self, slots: &[usize]) -> bool {
        let pc = Cpu::load(self.block(), 0).pc;
        let mut ahead = self.rules.tables.code.iter().skip(pc);
        let distance = ahead.position(|code| Code(code).op() == op::Shuffle);
        let is_there = distance.is_some_and(|distance| self.advance_by(distance));
        if is_there {
            self.rig_order(slots);
        }
        is_there
    }

    /// Has each of these slots, which are of one place, lie where the next one did.
    #[doc(hidden)]
    pub fn rig_order(&mut self, slots: &[usize]) {
        let (order, count) = (self.layout.order, self.block().order().len());
        for card in self.block_mut().halves_mut(order, count) {
            if let Some(at) = slots.iter().position(|&slot| slot == usize::from(*card)) {
                let before = slots.get(at.wrapping_sub(1)).or(slots.last());
                *card = before.map_or(*card, |&slot| slot as u16);
            }
        }
    }

    /// The generator's position and key.
    #[doc(hidden)]
    pub fn generator(&self) -> [i32; 10] {
        core::array::from_fn(|index| self.block().word(header::DRAWN + index))
    }

    /// Goes on with another game's [`generator`](Self::generator).
    #[doc(hidden)]
    pub fn set_generator(&mut self, words: [i32; 10]) {
        self.block_mut().write(header::DRAWN, &words);
    }
}

impl<'a> View<'a> {
    /// The slot of the card that has this handle in this view, unless it is a back.
    #[doc(hidden)]
    pub fn slot(&self, handle: Handle) -> Option<usize> {
        self.find(handle)
    }

    /// A place's slots and cards as they truly lie, from the bottom up.
    #[doc(hidden)]
    pub fn slots(&self, place: Place) -> impl Iterator<Item = (usize, Card)> + use<'a> {
        let (view, number) = (*self, self.block.rules.place_number(place));
        let slots = number.map_or(&[][..], |number| view.block.cards_in(number));
        (slots.iter()).map(move |&slot| (slot.into(), view.card_in(slot.into())))
    }
}

impl Prompt<'_> {
    /// The slot of the card that an answer means by this handle, be it a back.
    #[doc(hidden)]
    pub fn slot(&self, handle: Handle) -> Option<usize> {
        self.ask.card_named(handle)
    }
}
