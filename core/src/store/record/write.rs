//! Keeping a record.

use core::fmt::{self, Write};
use core::ops::ControlFlow;

use super::{FIRST_WORDS, Record, VERSION, notation};
use crate::pack::AskKind;
use crate::util::digest::Digest;
use crate::{Answer, Face, Game, Memory, Prompt, Rules, Setup, Text, TypeId};

impl Record<'_> {
    /// The line that shows that an undo went back past something that a seat may have learnt.
    pub const UNDO_MARK: &'static str = "undo\n";

    /// Writes a record's first lines. One that holds its pack still plays after the game's rules
    /// have changed.
    pub fn begin(out: &mut dyn Write, setup: &Setup<'_>, with_pack: bool) -> fmt::Result {
        let rules = setup.rules();
        write_title(out, rules)?;
        out.write_str("seed ")?;
        notation::hex(out, &setup.seed())?;
        writeln!(out, "\nseats {}", setup.seats())?;
        if setup.has_fixed_order {
            out.write_str("fixed order\n")?;
        }
        for module in setup.modules().filter_map(|id| rules.module(id)) {
            writeln!(out, "module {}", module.label.key())?;
        }
        for option in rules.options() {
            let value = setup.option(option.id);
            write!(out, "set {} ", option.label.key())?;
            match rules.variants(option.ty).nth(value as usize) {
                Some(label) if notation::is_plain(label.key()) => writeln!(out, "{}", label.key())?,
                None if option.ty == TypeId::BOOL && (0..=1).contains(&value) => {
                    writeln!(out, "{}", value != 0)?
                }
                _ => writeln!(out, "{value}")?,
            }
        }
        for card in &setup.cards {
            out.write_str(if card.stacked { "stack " } else { "card " })?;
            notation::place(out, rules, rules.place(card.place.into()))?;
            out.write_str(" ")?;
            notation::setup_face(out, rules, Face(card.face))?;
            out.write_str("\n")?;
        }
        match with_pack {
            true => Self::add_pack(out, rules),
            false => Ok(()),
        }
    }

    /// Writes the first lines of a record that starts from a [save](Game::save), with no pack.
    pub fn begin_from_save(out: &mut dyn Write, rules: &Rules<'_>, save: &[u8]) -> fmt::Result {
        write_title(out, rules)?;
        write_bytes(out, "save", save)
    }

    /// Writes the pack, after first lines that do not hold it.
    pub fn add_pack(out: &mut dyn Write, rules: &Rules<'_>) -> fmt::Result {
        write_bytes(out, "pack", rules.bytes())
    }

    /// Writes the line for an answer that is about to be given. It fails, having written
    /// nothing, if [`Prompt::check`] refuses the answer.
    pub fn answer(out: &mut dyn Write, prompt: &Prompt<'_>, answer: &Answer) -> fmt::Result {
        let (index, number) = prompt.meaning(answer).map_err(|_| fmt::Error)?;
        let block = prompt.view.block;
        write!(out, "{} ", prompt.seat())?;
        match prompt.ask.kind {
            AskKind::Number => write!(out, "number {number}")?,
            AskKind::Choice | AskKind::Combination => {
                write_choice(out, &prompt.unveiled(), index, number)?
            }
            _ => {
                out.write_str("pick")?;
                for (position, &handle) in answer.handles().iter().enumerate() {
                    out.write_str(if position == 0 { " " } else { ", " })?;
                    notation::card(out, block, prompt.ask.card_named(handle).unwrap_or(0))?;
                }
            }
        }
        out.write_str("\n")
    }

    /// Writes this record's answers and remarks again, without its hashes or a
    /// [torn line](Self::torn_line). After a new [`begin`](Self::begin), they make a record that can
    /// be added to, also under changed rules.
    pub fn copy_answers(&self, out: &mut dyn Write) -> fmt::Result {
        self.lines().try_for_each(|line| match line.seat() {
            Some(seat) => writeln!(out, "{seat} {}", line.rest),
            None if line.first_word == "undo" => out.write_str(Self::UNDO_MARK),
            None if line.is_remark() => writeln!(out, "{} {}", line.first_word, line.rest),
            None => Ok(()),
        })
    }

    /// Writes the game's hash, which a replay checks. More answers may follow. It writes nothing
    /// unless the game asks or is over, as a replay stops nowhere else.
    pub fn end(out: &mut dyn Write, game: &Game<'_, impl Memory>) -> fmt::Result {
        if game.outcome().is_none() && game.spectator_view().waiting() == 0 {
            return Ok(());
        }
        writeln!(out, "hash {:016x}", game.hash())
    }
}

fn write_title(out: &mut dyn Write, rules: &Rules<'_>) -> fmt::Result {
    let (key, hash) = (rules.name().key(), rules.hash());
    writeln!(out, "{FIRST_WORDS}{VERSION}\ngame {key} {hash:016x}")
}

fn write_bytes(out: &mut dyn Write, word: &str, bytes: &[u8]) -> fmt::Result {
    bytes.chunks(64).try_for_each(|bytes| {
        write!(out, "{word} ")?;
        notation::hex(out, bytes)?;
        out.write_str("\n")
    })
}

/// A hash of a choice's notation, to find its twins.
fn fingerprint(prompt: &Prompt<'_>, text: Text<'_>) -> u64 {
    struct Hashing(Digest);
    impl Write for Hashing {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().for_each(|byte| self.0.word(byte.into()));
            Ok(())
        }
    }
    let mut hashing = Hashing(Digest::new());
    notation::message(&mut hashing, prompt.view.block, text).map_or(0, |()| hashing.0.finish())
}

/// `choose raise = 120`. The second of two choices that read alike has ` #2` before any number.
fn write_choice(out: &mut dyn Write, prompt: &Prompt<'_>, index: u32, number: i32) -> fmt::Result {
    let mut chosen = Err(fmt::Error);
    let visited = prompt.choices(|choice| {
        if choice.index < index {
            return ControlFlow::Continue(());
        }
        chosen = out
            .write_str("choose ")
            .and_then(|()| notation::message(out, prompt.view.block, choice.text))
            .map(|()| {
                (
                    choice.text.id(),
                    fingerprint(prompt, choice.text),
                    choice.numbers.is_some(),
                )
            });
        ControlFlow::Break(())
    });
    let (message, print, has_number) = visited.map_err(|_| fmt::Error).and(chosen)?;
    let mut alike = 0;
    let counted = prompt.choices(|choice| {
        alike +=
            u32::from(choice.text.id() == message && fingerprint(prompt, choice.text) == print);
        if choice.index < index {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    counted.map_err(|_| fmt::Error)?;
    if alike > 1 {
        write!(out, " #{alike}")?;
    }
    if has_number {
        write!(out, " = {number}")
    } else {
        Ok(())
    }
}
