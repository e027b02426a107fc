//! Starting a game from a checkpoint.

use super::node::{Node, Nodes};
use super::values::{Reader, Slots, face_key, find_face, place_key};
use super::{Checkpoint, CheckpointError, Loss};
use crate::pack::format::{ABSENT, span_mut};
use crate::pack::{Native, Op, Scope};
use crate::state::cards::CardState;
use crate::state::{BlockMut, header};
use crate::{Game, Memory, OptionId, RuleId, Rules, Setup, SetupError, limits};

/// The generator's position and its key, which lie together in the block.
pub(super) const GENERATOR_WORDS: usize = header::KEY + 8 - header::DRAWN;

/// The option of this key, and what its value is in these rules.
fn option(rules: &Rules<'_>, key: &str, mut value: Nodes<'_>) -> Option<(OptionId, i32)> {
    let (id, mut word) = (rules.find_option(key)?, [0]);
    let mut reader = Reader::new(rules, limits::SEATS, &[]);
    reader.read(rules.tables.option(id.0).ty(), value.next()?, &mut word)?;
    Some((id, word[0]))
}

impl Checkpoint<'_> {
    /// The seats, modules and options that the game had, as far as these rules still offer them.
    pub fn setup<'r>(&self, rules: &'r Rules<'r>) -> Result<Setup<'r>, CheckpointError> {
        self.first_rule(rules)?;
        let mut setup = Setup::new(rules);
        let seated = setup.clear_rules().set_seats(self.seats);
        seated.map_err(CheckpointError::Setup)?;
        for module in self.modules.filter_map(|key| rules.find_module(key.key()?)) {
            setup.switch_module(module, true);
        }
        for (key, value) in self.options.keyed() {
            // One that is refused keeps its default, and the import reports it.
            let _ = option(rules, key, value).map(|(_, value)| setup.set_option(key, value));
        }
        Ok(setup)
    }

    fn first_rule(&self, rules: &Rules<'_>) -> Result<RuleId, CheckpointError> {
        if self.game != rules.name().key() {
            return Err(CheckpointError::OtherGame);
        }
        let is_checkpoint = |rule| {
            let mut code = rules.code(rule).map(|(instruction, _)| instruction);
            code.any(|it| it.op == Op::Native && it.j == Native::Checkpoint as u16)
        };
        rules
            .functions()
            .filter(|rule| rule.is_rule && rule.parameter_words == 0)
            .find(|rule| rule.label.key() == self.rule && is_checkpoint(rule.id))
            .map(|rule| rule.id)
            .ok_or_else(|| CheckpointError::Gone(self.rule.into()))
    }

    fn report_setup(&self, setup: &Setup<'_>, lost: &mut dyn FnMut(Loss<'_>)) {
        let rules = setup.rules();
        for key in self.modules.filter_map(Node::key) {
            if !setup.modules().any(|id| Some(id) == rules.find_module(key)) {
                lost(Loss::Module(key));
            }
        }
        for (key, value) in self.options.keyed() {
            if option(rules, key, value).is_none_or(|(id, value)| setup.option(id) != value) {
                lost(Loss::Option(key));
            }
        }
    }

    fn fill(&self, block: &mut BlockMut<'_>, lost: &mut dyn FnMut(Loss<'_>)) {
        let layout = block.layout;
        for (start, count, numbers) in [
            (header::DRAWN, GENERATOR_WORDS, self.generator),
            (layout.scores, layout.seats, self.scores),
        ] {
            for (word, number) in block.span_mut(start, count).iter_mut().zip(numbers) {
                *word = number.number().unwrap_or(0);
            }
        }
        let mut slots = [None; limits::CARDS];
        for ((face, rest), slot) in self.cards.keyed().zip(&mut slots) {
            *slot = add_card(block, face, rest);
            if slot.is_none() {
                let (zone, seat) = { rest }.next().and_then(place_key).unwrap_or_default();
                let face = face_key(face);
                lost(Loss::Card { face, zone, seat });
            }
        }
        (0..block.rules.tables.places.len()).for_each(|place| block.mix_pools(place));
        for (key, rest) in self.entries.keyed() {
            match fill_entry(block, key, rest, &slots) {
                None => lost(Loss::Entry(key)),
                Some(false) => lost(Loss::Value(key)),
                Some(true) => {}
            }
        }
        super::chain::fill(block, self.chain, &slots, lost);
        block.veil_face_down();
    }
}

fn add_card(block: &mut BlockMut<'_>, face: &str, mut rest: Nodes<'_>) -> Option<u16> {
    let reader = Reader::new(block.rules, block.layout.seats, &[]);
    let (face, place) = (find_face(block.rules, face)?.0, reader.place(rest.next()?)?);
    let home = reader.place(rest.next()?).unwrap_or(place);
    let face_up = rest.next()?.number()? != 0;
    let slot = block.outlined().add_cards(place, face, 1).ok()?;
    block.set(
        block.layout.cards + slot,
        CardState::new(face, place, home).0,
    );
    block.set_pool(slot, 1, home as u8);
    block.turn(slot, face_up).ok()?;
    // A zone that lays its cards face up has just shown this one, perhaps wrongly.
    block.forget_unless_visible(slot);
    Some(slot as u16)
}

/// Whether all of the entry's values were kept; `None` if the rules have no such entry.
fn fill_entry(
    block: &mut BlockMut<'_>,
    key: &str,
    mut rest: Nodes<'_>,
    slots: &Slots,
) -> Option<bool> {
    let rules = block.rules;
    let entry = rules.tables.entry(rules.find_entry(key)?.0);
    if entry.computed() != ABSENT {
        return None;
    } else if rest.next()?.number()? != i32::from(entry.scope()) {
        return Some(false);
    }
    let mut reader = Reader::new(rules, block.layout.seats, slots);
    for (index, value) in rest.enumerate() {
        let owner = if entry.scope() == Scope::Card as u8 {
            slots.get(index).copied().flatten().map(usize::from)
        } else {
            Some(index).filter(|&owner| owner < block.read().owners(entry))
        };
        if let Some(address) = owner.map(|owner| block.read().address(entry, owner)) {
            let words = span_mut(block.words_mut(), address, rules.words(entry.ty()));
            reader.keep(entry.ty(), value, words);
        }
    }
    Some(reader.is_whole)
}

impl<'r, M: Memory> Game<'r, M> {
    /// Starts a game from a checkpoint, with the checkpoint's rule card in place of the first. The
    /// setup is usually [the checkpoint's own](Checkpoint::setup); its seed is not used.
    ///
    /// Entries, zones and faces are matched by their keys. What is new starts as in a new game,
    /// and `lost` hears of all that has no place any more.
    pub fn import(
        setup: &Setup<'r>,
        checkpoint: &Checkpoint<'_>,
        memory: M,
        lost: &mut dyn FnMut(Loss<'_>),
    ) -> Result<Self, CheckpointError> {
        let (rule, seats) = (checkpoint.first_rule(setup.rules())?, checkpoint.seats);
        if setup.seats() != seats {
            return Err(CheckpointError::Setup(SetupError::Seats(seats, seats)));
        }
        let mut game = Self::with_any_seed(setup, memory).map_err(CheckpointError::Setup)?;
        game.clear_stack();
        let pushed = game.edit(|table| table.push(rule, &[]));
        pushed.map_err(|_| CheckpointError::Setup(SetupError::StackFull))?;
        checkpoint.report_setup(setup, lost);
        checkpoint.fill(&mut game.block_mut(), lost);
        game.begin_history();
        Ok(game)
    }
}
