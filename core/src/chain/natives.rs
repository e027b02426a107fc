//! The chain's primitives, on which the standard library's `chains` is built.

use super::rows::{HAPPENINGS, LASTING, LINKS, field, name};
use crate::FaultKind;
use crate::fault::Trap;
use crate::library::functions::{Function, arguments};
use crate::pack::format::copy;
use crate::pack::{NONE, Native};
use crate::state::{Block, BlockMut};

/// How many of an effect's facts come before the game's own words.
const FACTS: usize = 3;

/// The body of one. Those that rules call all the time stand alone, for native code to inline.
pub const fn body(native: Native) -> Function {
    match native {
        Native::ChainRead => chain_read,
        Native::ChainTargets => chain_targets,
        Native::EffectNumbers => effect_numbers,
        Native::EffectRead => effect_read,
        _ => other,
    }
}

impl Block<'_> {
    #[inline]
    fn with_chain(self) -> Result<Self, FaultKind> {
        (self.has_chain().then_some(self)).ok_or(FaultKind::NotAllowed)
    }

    /// Where a word of a row lies.
    #[inline]
    fn word_at(self, row: i32, field: i32) -> Result<usize, FaultKind> {
        let (words, field) = (self.named_row(row)?, field as u32 as usize);
        match field < words.end - words.start {
            true => Ok(words.start + field),
            false => Err(FaultKind::OutOfRange),
        }
    }

    #[inline]
    fn targets_at(self, row: i32) -> Result<usize, FaultKind> {
        self.word_at(row, field::TARGETS as i32)
    }
}

#[inline]
fn chain_read(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, [row, field]) = (block.read().with_chain()?, arguments(registers));
    copy(registers, &[block.word(block.word_at(row, field)?)]);
    Ok(())
}

#[inline]
fn chain_targets(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, [row]) = (block.read().with_chain()?, arguments(registers));
    let targets = block.span(block.targets_at(row)?, block.layout.set_words);
    copy(registers, targets);
    Ok(())
}

#[inline]
fn effect_numbers(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, [face]) = (block.read().with_chain()?, arguments(registers));
    let effects = block.rules.effects_of(block.face(face)?);
    copy(registers, &[effects.start as i32, effects.end as i32 - 1]);
    Ok(())
}

#[inline]
fn effect_read(block: &mut BlockMut<'_>, _: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (rules, [effect, index]) = (block.read().with_chain()?.rules, arguments(registers));
    let (effect, index) = (rules.effect_record(effect)?, index as u32 as usize);
    let facts: [i32; FACTS] = [
        effect.timing().into(),
        effect.speed().into(),
        effect.causes() as i32,
    ];
    let mut data = rules.pooled(effect.pool(), effect.data().into());
    let own = || data.nth(index.wrapping_sub(FACTS));
    let word = facts.get(index).copied().or_else(own);
    copy(registers, &[word.ok_or(FaultKind::OutOfRange)?]);
    Ok(())
}

fn other(game: &mut BlockMut<'_>, native: Native, registers: &mut [i32]) -> Result<(), Trap> {
    let (block, set_words) = (game.read().with_chain()?, game.layout.set_words);
    let word = |at: usize| registers.get(at).copied().unwrap_or(0);
    let (first, second) = (word(0), word(1));
    let result = match native {
        Native::EffectWorks => block
            .works(block.rules.effect_record(first)?, block.card(second)?)
            .into(),
        Native::Occasion => block
            .occasion(block.rules.effect_record(first)?, block.card(second)?)?
            .map_or(NONE, |index| name(HAPPENINGS, index)),
        Native::Usable => {
            let speed = word(set_words);
            return block.keep_usable(registers.get_mut(..set_words).unwrap_or(&mut []), speed);
        }
        Native::ChainAdd => {
            let parts = [second, word(2), word(3)];
            let event = Some(word(4)).filter(|&row| row >= 0);
            match first as usize {
                LINKS => name(LINKS, game.add_link(parts, event)?),
                _ => name(LASTING, game.add_long_row(LASTING, parts, event)?),
            }
        }
        Native::StartResolving => game.start_resolving()?.into(),
        _ => {
            match native {
                // The counts of rows are the engine's alone.
                Native::ChainWrite if block.word_at(first, second)? >= game.layout.chain + 4 => {
                    game.set(block.word_at(first, second)?, word(2))
                }
                Native::ChainAim => {
                    let row = block.targets_at(word(set_words))? - field::TARGETS;
                    game.aim(row, registers)
                }
                Native::ChainRemove => game.remove_rows(
                    (first >> 8) as usize % 4,
                    usize::from(first as u8),
                    usize::from(second as u8),
                ),
                Native::Note => game.note([first, second, word(2), word(3)])?,
                Native::NextMoment => game.next_moment()?,
                Native::GatherTriggers => game.gather_triggers()?,
                Native::DropTriggers => game.drop_triggers(),
                Native::EndLasting => game.end_lasting(first),
                _ => return Err(FaultKind::NotAllowed.into()),
            }
            return Ok(());
        }
    };
    copy(registers, &[result]);
    Ok(())
}
