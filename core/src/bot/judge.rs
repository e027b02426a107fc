//! How well each seat has done in a playout: by its result, and by its score.

use super::Strategy;
use super::playout::consult;
use super::tree::{ONE, Scale};
use crate::limits;
use crate::state::sets::bits;
use crate::state::{Block, header, phase};
use crate::vm::Trap;

/// The result of a draw, or of a game that is not over. A loss is about 0, and a win about 255.
const UNDECIDED: u32 = 128;

/// What the playouts of one search have shown of how the game is won.
#[derive(Clone)]
pub struct Judge {
    pub scale: Scale,
    /// For each seat, those that have had another score than it. The rest share its score.
    rivals: [u16; limits::SEATS],
    /// The first seat's score as the search began.
    start: i32,
    /// Whether two seats have ever differed, in score or in winning. Until then, all are a team.
    is_contest: bool,
    /// Whether a game has ended with no winner. Until then, a win for all may be a mere ending.
    can_all_lose: bool,
    /// Whether a seat has lost with a higher score than a winner's.
    are_scores_misleading: bool,
}

fn scores(block: Block<'_>) -> &[i32] {
    block.span(block.layout.scores, block.layout.seats)
}

/// The winners, once the game is over.
fn winners(block: Block<'_>) -> Option<u16> {
    (block.word(header::PHASE) == phase::OVER).then(|| block.word(header::RESULT) as u16)
}

/// Whether the game has set no score, as one that counts only at its end has not.
pub fn is_scoreless(block: Block<'_>) -> bool {
    scores(block).iter().all(|&score| score == 0)
}

impl Judge {
    pub fn new(block: Block<'_>, strategy: &Strategy) -> Self {
        let mut judge = Self {
            scale: Scale {
                seen: core::ops::Range { start: 1, end: 0 },
                eighths: strategy.score.map_or(1, |_| 4),
            },
            rivals: [0; limits::SEATS],
            start: block.word(block.layout.scores),
            is_contest: false,
            can_all_lose: false,
            are_scores_misleading: false,
        };
        (0..block.layout.seats).for_each(|seat| _ = judge.standing(block, seat));
        judge.observe(block, strategy);
        judge
    }

    /// Looks at how a playout has ended.
    pub fn observe(&mut self, block: Block<'_>, strategy: &Strategy) {
        let (scores, winners) = (scores(block), winners(block));
        self.can_all_lose |= winners == Some(0);
        self.is_contest = self.is_contest
            || winners.is_some_and(|it| it != 0 && it != block.everyone())
            || scores.iter().any(|score| Some(score) != scores.first());
        if strategy.learns && strategy.score.is_none() {
            let of = |seats: u16| bits(seats.into()).filter_map(|seat| scores.get(seat));
            self.are_scores_misleading |= winners.is_some_and(|winners| {
                let lowest = of(winners).min();
                lowest.is_some() && of(!winners).max() > lowest
            });
            // A lead tells of a good answer long before a win does.
            let is_telling = !self.are_scores_misleading && !self.scale.seen.is_empty();
            self.scale.eighths = if is_telling { 6 } else { 1 };
        }
    }

    /// The game's own score for a seat, or else how it stands against its rivals.
    pub fn score(
        &mut self,
        block: Block<'_>,
        seat: usize,
        strategy: &Strategy,
        report: &mut dyn FnMut(Trap),
    ) -> i64 {
        let score = i64::from(match strategy.score {
            Some(function) => consult(block, function, seat).map_err(report).unwrap_or(0),
            None => self.standing(block, seat),
        });
        let seen = &mut self.scale.seen;
        *seen = match seen.start > seen.end {
            true => score..score,
            false => seen.start.min(score)..seen.end.max(score),
        };
        score
    }

    /// A seat's lead over the best of its rivals; or if it has none, what it has gained.
    fn standing(&mut self, block: Block<'_>, seat: usize) -> i32 {
        let of = |seat| block.word(block.layout.scores + seat);
        let rivals = &mut self.rivals[seat % limits::SEATS];
        for other in (0..block.layout.seats).filter(|&other| of(other) != of(seat)) {
            *rivals |= 1 << (other % limits::SEATS);
        }
        let best = bits((*rivals).into()).map(of).max();
        of(seat).saturating_sub(best.unwrap_or(self.start))
    }

    /// From 0 for a loss to 255 for a win. `delay`, up to 16, blunts both, so that a winner gets
    /// on with it.
    pub fn result(&self, block: Block<'_>, seat: usize, delay: u32) -> u32 {
        let Some(winners) = winners(block) else {
            return if block.has_faulted() { 0 } else { UNDECIDED };
        };
        let is_shared = block.layout.seats > 1 && (winners == 0 || winners == block.everyone());
        match winners >> seat & 1 != 0 {
            _ if is_shared && (self.is_contest || !self.can_all_lose) => UNDECIDED,
            true => 255 - delay,
            false if block.layout.seats > 1 => delay,
            false => 0,
        }
    }

    /// Whether all of a team's playouts have come to the same. A tree then has nothing to go by.
    pub fn is_flat(&self, block: Block<'_>) -> bool {
        let has_varied = self.is_contest || self.can_all_lose || !self.scale.seen.is_empty();
        block.layout.seats > 1 && !has_varied
    }

    /// How long a team has lasted without winning, from 0 to [`ONE`]. Where one slip ends the game,
    /// playouts have to learn to last before they can learn to score.
    pub fn stamina(&self, block: Block<'_>, decisions: u32, horizon: u32) -> i32 {
        let part = (i64::from(decisions) * ONE).checked_div(horizon.into());
        let is_lasting = !self.is_contest && self.result(block, 0, 0) <= UNDECIDED;
        part.filter(|_| is_lasting).map_or(ONE, |it| it.min(ONE)) as i32
    }
}
