//! One imagined game: down the tree while it has anything to say, then on by the playout policy.

use super::moves;
use super::script::Script;
use super::tree::{NO_NODE, Node, Scale, Tree};
use super::{Strategy, Workspace, blank};
use crate::pack::AskKind;
use crate::pack::format::{ask_flags, copy};
use crate::state::sets::{bits, is_empty};
use crate::state::{Block, header, phase};
use crate::util::rng;
use crate::vm::asks::Ask;
use crate::vm::query::with_scratch;
use crate::vm::{Caller, Trap};
use crate::{Fault, Rng, limits};

/// How often a node is visited before it grows children, with random playouts.
pub const RIPE: u32 = 8;
/// The same with a `bot` block, whose answers are better than a young node's.
const RIPE_WITH_SCRIPT: u32 = 64;
/// How many subsets or orders are drawn at a node that has too many to list.
const SAMPLES: usize = 4;
/// So many formalities with no decision between them are taken for an endless loop.
const FORMALITIES_IN_A_ROW: u32 = 1000;
/// The engine's fuel for one step of a playout.
const FUEL: u32 = 4096;

#[derive(Clone)]
pub struct Playout {
    pub rng: Rng,
    /// The last node that it has passed.
    pub node: u32,
    pub in_tree: bool,
    pub decisions: u32,
    /// How many have come since the last decision.
    pub formalities: u32,
    /// What the game's `until` gave at the start.
    pub stage: i32,
}

/// What the playouts of one search share.
pub struct Shared<'a, 'm> {
    pub strategy: &'a Strategy,
    pub tree: &'a mut Tree<'m>,
    pub nodes: &'a mut u32,
    pub scale: &'a mut Scale,
    pub rivals: &'a mut Rivals,
    pub report: &'a mut dyn FnMut(Trap),
}

/// The one word that a function of the game's `bot search` block gives.
#[inline]
pub fn consult(block: Block<'_>, function: u16, seat: usize) -> Result<i32, Trap> {
    let mut word = [0];
    block.evaluate(function, &[seat as i32], &mut word)?;
    Ok(word[0])
}

impl Ask<'_> {
    /// Whether it is worth answering. A choice that must offer something is taken on trust, to spare
    /// its generator a run: answering one that does not is the same fault as opening it.
    #[inline]
    fn may_have_answer(self) -> Result<bool, Trap> {
        let is_optional = self.record.flags() & ask_flags::OPTIONAL != 0;
        match self.kind {
            AskKind::Card => Ok(!is_empty(self.set())),
            AskKind::Choice | AskKind::Combination if !is_optional => Ok(true),
            _ => self.has_answer(),
        }
    }
}

impl Playout {
    /// Plays one decision, and as many more as `fuel` allows without stopping the machine. Returns
    /// whether the playout has ended.
    pub fn step(
        &mut self,
        Workspace {
            game,
            stack,
            answer,
            ..
        }: &mut Workspace<'_, '_>,
        shared: &mut Shared<'_, '_>,
        fuel: &mut u32,
    ) -> Result<bool, Fault> {
        let mut machine = game.quiet_machine();
        if machine.block.read().is_running() {
            let mut in_passing = |ask: Ask<'_>, answer: &mut [i32]| {
                let is_due = *fuel > 0 && self.formalities + 1 < FORMALITIES_IN_A_ROW;
                let is_answered =
                    is_due && ask.may_have_answer()? && self.answer(ask, stack, answer, shared)?;
                *fuel -= u32::from(is_answered);
                Ok(is_answered)
            };
            machine.play_with(FUEL, Caller::Player(&mut in_passing));
        }
        let block = machine.block.read();
        let Some(ask) = block.open_ask(block.waiting().trailing_zeros() as usize) else {
            return match (block.has_faulted(), block.is_running(), block.trap()) {
                (true, _, trap) => Err(game.describe(trap)),
                (_, is_running, _) => Ok(!is_running),
            };
        };
        let (seat, answer) = (ask.seat, blank(ask, answer));
        match self.answer(ask, stack, answer, shared) {
            Ok(true) => machine.block.commit(seat, answer),
            Ok(false) => return Ok(true),
            Err(trap) => {
                // As the machine would have, had it not stopped.
                machine.fail(trap);
                return Err(game.describe(trap));
            }
        }
        Ok(self.formalities >= FORMALITIES_IN_A_ROW)
    }

    /// Writes the next answer, or returns false if the playout has gone far enough.
    #[cfg_attr(not(any(target_os = "none", target_family = "wasm")), inline(always))]
    fn answer(
        &mut self,
        ask: Ask<'_>,
        stack: &mut [i32],
        answer: &mut [i32],
        shared: &mut Shared<'_, '_>,
    ) -> Result<bool, Trap> {
        let (block, strategy) = (ask.block, shared.strategy);
        let stage = strategy.until.map(|until| consult(block, until, 0));
        if self.decisions >= strategy.horizon
            || stage.transpose()?.is_some_and(|stage| stage != self.stage)
        {
            return Ok(false);
        }
        // A formality is no decision: it has no node, and brings the horizon no nearer.
        if ask.is_discreet() && ask.formality(answer)? {
            self.formalities += 1;
            return Ok(true);
        }
        (self.decisions, self.formalities) = (self.decisions + 1, 0);
        let ripe = strategy.script.map_or(RIPE, |_| RIPE_WITH_SCRIPT);
        // A node under a sealed answer would let the next seat see that answer.
        self.in_tree = self.in_tree
            && block.word(header::ASKED) & !(1 << ask.seat) == 0
            && shared.tree.get(self.node).visits >= ripe
            && self.descend(ask, answer, shared)?;
        if !self.in_tree && strategy.script.is_none() {
            ask.sample(&mut self.rng, blank(ask, answer))?;
        } else if !self.in_tree {
            let script = Script {
                function: strategy.script,
                table: block,
                ask,
            };
            script.answer(stack, answer, &mut self.rng, shared.report)?;
        }
        Ok(true)
    }

    /// Writes an answer that has no node yet, or else the most promising, and goes to its node.
    /// Returns false if there is none, and no room for one.
    #[inline(never)]
    fn descend(
        &mut self,
        ask: Ask<'_>,
        answer: &mut [i32],
        shared: &mut Shared<'_, '_>,
    ) -> Result<bool, Trap> {
        let (tree, parent) = (&mut *shared.tree, self.node);
        let has_room = (*shared.nodes as usize) < tree.0.len();
        let (mut untried, mut new_key, mut best) = (0, 0, None);
        let mut visit = |candidate: moves::Move<'_>, rng: &mut Rng| {
            let key = moves::key(ask, candidate);
            if let Some(index) = tree.child(parent, key) {
                let mut node = tree.get(index);
                node.chances = node.chances.saturating_add(1);
                tree.set(index, node);
                let promise = node.promise(shared.scale);
                if untried == 0 && best.is_none_or(|(highest, _)| promise > highest) {
                    best = Some((promise, index));
                    copy(answer, candidate.words);
                }
            } else if has_room {
                untried += 1;
                if rng::below(rng, untried) == 0 {
                    new_key = key;
                    copy(answer, candidate.words);
                }
            }
        };
        let mut listed = Ok(());
        with_scratch(ask.record.answer_words().into(), &mut |room| {
            listed = moves::each(ask, SAMPLES, &mut self.rng, room, &mut visit);
        });
        listed?;
        if untried > 0 {
            let mut above = tree.get(parent);
            self.node = *shared.nodes;
            *shared.nodes += 1;
            tree.set(self.node, Node::new(new_key, ask.seat, parent, above.child));
            above.child = self.node;
            tree.set(parent, above);
        } else if let Some((_, index)) = best {
            self.node = index;
        }
        Ok(self.node != parent)
    }

    /// Credits each node that it passed with how that node's seat stands now.
    pub fn back_up(&self, block: Block<'_>, shared: &mut Shared<'_, '_>) {
        let mut scores = [None; limits::SEATS];
        let mut index = self.node;
        while index != NO_NODE {
            let mut node = shared.tree.get(index);
            let seat = node.seat as usize % limits::SEATS;
            let score = i64::from(*scores[seat].get_or_insert_with(|| score(block, seat, shared)));
            let seen = &mut shared.scale.seen;
            *seen = match seen.start > seen.end {
                true => score..score,
                false => seen.start.min(score)..seen.end.max(score),
            };
            node.visits += 1;
            node.results += self.result(block, seat, shared.strategy.horizon);
            node.scores += score;
            shared.tree.set(index, node);
            index = node.parent;
        }
    }

    /// From 0 for a loss to 255 for a win. Time blunts both, so that a winner gets on with it.
    fn result(&self, block: Block<'_>, seat: usize, horizon: u32) -> u32 {
        let delay = (self.decisions << 4).checked_div(horizon).unwrap_or(0);
        let winners = block.word(header::RESULT) as u16;
        let is_draw = block.layout.seats > 1 && (winners == 0 || winners == block.everyone());
        match block.word(header::PHASE) {
            phase::OVER if is_draw => 128,
            phase::OVER if winners >> seat & 1 != 0 => 255 - delay.min(16),
            phase::OVER if block.layout.seats > 1 => delay.min(16),
            phase::OVER | phase::FAULTED => 0,
            _ => 128,
        }
    }
}

/// The game's own score for a seat, or else how it stands against its rivals.
fn score(block: Block<'_>, seat: usize, shared: &mut Shared<'_, '_>) -> i32 {
    if let Some(function) = shared.strategy.score {
        return consult(block, function, seat).unwrap_or_else(|trap| {
            (shared.report)(trap);
            0
        });
    }
    shared.rivals.standing(block, seat)
}

/// Who plays against whom. Seats whose scores have never differed share one score.
#[derive(Clone)]
pub struct Rivals {
    /// For each seat, those that have had another score than it in some playout.
    of: [u16; limits::SEATS],
    /// The first seat's score as the search began.
    start: i32,
}

impl Rivals {
    pub fn new(block: Block<'_>) -> Self {
        let mut rivals = Self {
            of: [0; limits::SEATS],
            start: block.word(block.layout.scores),
        };
        (0..block.layout.seats).for_each(|seat| _ = rivals.standing(block, seat));
        rivals
    }

    /// A seat's lead over the best of its rivals; or if it has none, what it has gained.
    fn standing(&mut self, block: Block<'_>, seat: usize) -> i32 {
        let of = |seat| block.word(block.layout.scores + seat);
        let rivals = &mut self.of[seat % limits::SEATS];
        for other in (0..block.layout.seats).filter(|&other| of(other) != of(seat)) {
            *rivals |= 1 << (other % limits::SEATS);
        }
        let best = bits((*rivals).into()).map(of).max();
        of(seat).saturating_sub(best.unwrap_or(self.start))
    }
}
