//! Taking answers back, and judging whether a seat may have learnt something from them.

use super::read::Line;
use super::{Record, RecordError, Undone};
use crate::pack::Visibility;
use crate::pack::format::EntryRecord;
use crate::state::{Block, header};
use crate::{Game, Memory, Step};

impl Record<'_> {
    /// Takes `game` back to just before the last answer by any of `seats`, a bit for each.
    /// `None`, with the game as it was, if they have not answered.
    ///
    /// It [replays](Self::replay) the record that far, so a failure leaves the game where a
    /// replay would. If the record may be damaged, undo a copy.
    pub fn undo(
        &self,
        game: &mut Game<'_, impl Memory>,
        seats: u16,
    ) -> Result<Option<Undone>, RecordError> {
        self.undo_after(&|game| self.restart(game), true, game, seats)
    }

    /// As [`undo`](Self::undo), for a record whose first answer was given in `start`.
    pub fn undo_from<'r>(
        &self,
        start: &Game<'r, impl Memory>,
        game: &mut Game<'r, impl Memory>,
        seats: u16,
    ) -> Result<Option<Undone>, RecordError> {
        let no_room = |error| RecordError::Setup(1, error);
        let restart = |game: &mut Game<'r, _>| game.copy_from(start).map_err(no_room);
        self.undo_after(&restart, start.is_at_start(), game, seats)
    }

    /// `is_whole` says that nobody answered before the moment that `restart` goes to.
    fn undo_after<'r, M: Memory>(
        &self,
        restart: &dyn Fn(&mut Game<'r, M>) -> Result<(), RecordError>,
        is_whole: bool,
        game: &mut Game<'r, M>,
        seats: u16,
    ) -> Result<Option<Undone>, RecordError> {
        let is_theirs = |line: &Line<'_>| {
            line.seat()
                .is_some_and(|seat| seats.checked_shr(seat.into()).unwrap_or(0) & 1 != 0)
        };
        let Some(kept) = self.lines().filter(is_theirs).last() else {
            return Ok(None);
        };
        let (kept, reveals) = (kept.offset, game.block().word(header::REVEALS));
        let rewind = |game: &mut Game<'r, M>| {
            restart(game)?;
            self.play_to(game, kept)
        };
        rewind(game)?;
        let mut revealed = reveals != game.block().word(header::REVEALS);
        if !revealed {
            let listening = (game.events, game.trace);
            (game.events, game.trace) = (true, false);
            let mut cut = self.lines().filter(|line| line.offset >= kept);
            let first = self.lines().find_map(|line| line.seat());
            let second = self
                .lines()
                .find(|line| line.seat().is_some_and(|it| Some(it) != first));
            // Once two seats have answered, a variable may hold what one of them has not been told.
            let secrets_from = match second {
                _ if !game.rules.sizes.needs_history => usize::MAX,
                _ if !is_whole => 0,
                second => second.map_or(usize::MAX, |line| line.offset),
            };
            revealed = cut.any(|line| may_reveal(game, line, line.offset >= secrets_from));
            (game.events, game.trace) = listening;
            rewind(game)?;
        }
        Ok(Some(Undone { kept, revealed }))
    }
}

/// Plays a line, and tells whether a seat may learn something by it. One that cannot be played may.
fn may_reveal(game: &mut Game<'_, impl Memory>, line: Line<'_>, is_secretive: bool) -> bool {
    let Some(seat) = line.seat() else {
        return line.first_word == "undo";
    };
    let (block, hash) = (game.block(), game.hash());
    let (reveals, had_secrets) = (
        block.word(header::REVEALS),
        is_secretive || has_secrets(block),
    );
    let is_sealed = block.word(header::ASKED).count_ones() > 1;
    if line.answer(game, seat).is_err() {
        return true;
    }
    if is_sealed {
        return game.block().waiting() == 0;
    }
    // Rules can read any secret. To look at what they did with it would tell it by the verdict.
    if had_secrets {
        return true;
    }
    let mut had_events = false;
    loop {
        match game.advance(u32::MAX) {
            Ok(Step::Ask(_) | Step::Over) => break,
            Ok(Step::Paused) => {}
            Ok(Step::Event) if game.spectator_view().event().is_some() => had_events = true,
            Ok(Step::Event) | Err(_) => return true,
        }
    }
    reveals != game.block().word(header::REVEALS)
        || has_secrets(game.block()) && (had_events || hash != game.hash())
}

/// Whether the rules may know what some seat does not. A random number or a sealed answer can
/// live on in a variable.
fn has_secrets(block: Block<'_>) -> bool {
    let mut entries = block.rules.tables.entries.iter().map(EntryRecord);
    let is_unknown = |&slot: &u16| (0..block.layout.seats).any(|it| !block.knows(it, slot.into()));
    block.rules.sizes.simultaneous
        || block.span(header::DRAWN, 2) != [0, 0]
        || entries.any(|entry| entry.visibility() != Visibility::Public as u8)
        || block.order().iter().any(is_unknown)
}
