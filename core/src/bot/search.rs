//! Information-set Monte Carlo tree search.
//!
//! Each iteration deals the unknown afresh, gives one of the seat's answers and plays on. The
//! answers take turns on the same deals, so that luck cancels out, and the worse half is dropped
//! at even steps of the budget (sequential halving). Below them grows one tree for all deals.
//! Below that, a `bot` block plays, or chance, or a [policy](super::policy) that it learns meanwhile.

use rand_core::RngCore;

use super::belief::Worlds;
use super::judge::Judge;
use super::playout::{Playout, RIPE, Shared, consult};
use super::policy::{FEATURE_WORDS, Features, Policy};
use super::tree::{NO_NODE, NODE_WORDS, Node, ONE, Tree};
use super::{Position, Strategy, Thinker, Workspace, moves};
use crate::game::answer;
use crate::pack::format::{copy, copy_long, span, span_mut};
use crate::state::sets::bits;
use crate::util::rng;
use crate::vm::Trap;
use crate::vm::asks::Ask;
use crate::{Fault, FaultKind, Rng};

/// The most answers that are compared: a bit for each in a word.
const CANDIDATES: usize = 32;
/// The most nodes that a search asks memory for.
const NODES: usize = 1 << 18;
/// The most features that it does.
const FEATURES: usize = 1 << 12;
/// By how much another answer must beat that of the `bot` block, over √visits.
const TRUST: i64 = ONE / 4;

/// How many answers a budget is enough to compare.
fn breadth(iterations: u32) -> usize {
    (iterations as usize / 4).clamp(2, CANDIDATES)
}

/// Words for the features of a search that learns.
fn feature_words(iterations: u32, learns: bool) -> usize {
    usize::from(learns) * (2 * iterations as usize).min(FEATURES) * FEATURE_WORDS
}

/// Words for the candidates, the tree and the features.
pub fn words(answer_words: usize, iterations: u32, learns: bool) -> usize {
    let below = (iterations.saturating_sub(RIPE) as usize).min(NODES);
    breadth(iterations) * (2 + answer_words + NODE_WORDS)
        + below * NODE_WORDS
        + feature_words(iterations, learns)
}

/// A thought in progress. The first nodes of the tree are its candidates.
#[derive(Clone)]
pub struct Search {
    key: [u32; 8],
    /// The candidates that are still in the running, a bit for each.
    alive: u32,
    /// Those of them that have yet to play the present deal.
    due: u32,
    deal: u32,
    /// Where its generator stood after dealing, if the workspace has kept the deal.
    kept_at: Option<u64>,
    /// The one that the `bot` block chose.
    favourite: Option<u32>,
    nodes: u32,
    iterations_left: u32,
    /// The next halving comes when no more than this many are left.
    halve_at: u32,
    judge: Judge,
    policy: Option<Policy>,
    playout: Option<Playout>,
}

/// Each candidate's position among the choices, its feature, and then its words.
struct Candidates<'a> {
    words: &'a mut [i32],
    width: usize,
}

impl Candidates<'_> {
    fn get(&self, candidate: u32) -> (u32, &[i32]) {
        match span(self.words, candidate as usize * self.width, self.width) {
            [index, _, answer @ ..] => (*index as u32, answer),
            _ => (0, &[]),
        }
    }

    fn feature(&self, candidate: u32) -> i32 {
        let word = self.words.get(candidate as usize * self.width + 1);
        word.copied().unwrap_or(0)
    }

    fn set(&mut self, candidate: u32, index: u32, feature: i32, answer: &[i32]) {
        if let [first, second, rest @ ..] =
            span_mut(self.words, candidate as usize * self.width, self.width)
        {
            (*first, *second) = (index as i32, feature);
            copy(rest, answer);
        }
    }
}

/// The memory of a search.
pub struct SearchMemory<'m> {
    candidates: Candidates<'m>,
    tree: Tree<'m>,
    features: Features<'m>,
    breadth: usize,
}

impl<'m> SearchMemory<'m> {
    pub fn new(memory: &'m mut [i32], ask: Ask<'_>, strategy: &Strategy) -> Self {
        let Strategy {
            iterations, learns, ..
        } = *strategy;
        let width = 2 + usize::from(ask.record.answer_words());
        let usable = words(ask.block.rules.sizes.ask_words, iterations, learns).min(memory.len());
        let fitting = usable.checked_div(width + NODE_WORDS).unwrap_or(0);
        let breadth = breadth(iterations).min(fitting);
        let (words, rest) = span_mut(memory, 0, usable)
            .split_at_mut_checked(breadth * width)
            .unwrap_or_default();
        // If memory is short, the tree does without before the features do.
        let spare = rest.len().saturating_sub(breadth * NODE_WORDS);
        let (features, nodes) = rest
            .split_at_mut_checked(feature_words(iterations, learns).min(spare - spare / 4))
            .unwrap_or_default();
        Self {
            candidates: Candidates { words, width },
            features: Features(features.as_chunks_mut().0),
            tree: Tree(nodes.as_chunks_mut().0),
            breadth,
        }
    }
}

/// Where the games that a search imagines come from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The game whose answers it weighs. Without worlds, it deals this one again.
    pub position: Position<'a>,
    /// Some worlds and their number, of which the position is the first.
    pub worlds: Option<(&'a Worlds<'a>, usize)>,
}

impl Thinker {
    /// Draws up to `breadth` different answers in a random order, and makes sure of the `bot`
    /// block's.
    pub(super) fn begin_search(
        &mut self,
        position: Position<'_>,
        workspace: &mut Workspace<'_, '_>,
        search_memory: &mut SearchMemory<'_>,
    ) -> Result<Search, Trap> {
        let (ask, breadth) = (position.ask, search_memory.breadth as u32);
        let SearchMemory {
            candidates,
            tree,
            features,
            ..
        } = search_memory;
        let policy = (!features.0.is_empty()).then(|| Policy::new(features));
        let favourite = self.strategy.script.map(|_| 0);
        if favourite.is_some() {
            let (index, _) = self.follow_script(position, workspace)?;
            candidates.set(0, index, 0, workspace.answer);
        }
        let kept = u32::from(favourite.is_some());
        let (mut count, mut met) = (kept, 0);
        let mut consider = |candidate: moves::Move<'_>, rng: &mut Rng| {
            let key = moves::key(ask, candidate);
            if favourite.is_some_and(|first| candidates.get(first).1 == candidate.words)
                || (kept..count).any(|other| tree.get(other).key == key)
            {
                return;
            }
            met += 1;
            let place = if count < breadth {
                count
            } else {
                kept + rng::below(rng, met)
            };
            if place < breadth {
                count = count.max(place + 1);
                let feature = features.of(ask, candidate, 0);
                candidates.set(place, candidate.index, feature, candidate.words);
                tree.set(place, Node::new(key, ask.seat, NO_NODE, NO_NODE));
            }
        };
        copy(workspace.game.memory, position.words);
        let blurred = &mut workspace.game.quiet_machine().block;
        blurred.blur_hands(ask.seat, &mut self.rng);
        moves::each(
            ask.in_order_of(blurred.read()),
            2 * CANDIDATES,
            &mut self.rng,
            workspace.answer,
            &mut consider,
        )?;
        if let Some(first) = favourite {
            tree.set(first, Node::new(0, ask.seat, NO_NODE, NO_NODE));
        }
        let mut search = Search {
            key: core::array::from_fn(|_| self.rng.next_u32()),
            alive: u32::MAX
                .checked_shr(32 - count)
                .ok_or(FaultKind::NoAnswer)?,
            due: 0,
            deal: 0,
            kept_at: None,
            favourite,
            nodes: count,
            iterations_left: self.iterations_left,
            halve_at: 0,
            judge: Judge::new(ask.block, &self.strategy),
            policy,
            playout: None,
        };
        search.plan_halving();
        Ok(search)
    }
}

impl Search {
    pub fn hurry(&mut self) {
        (self.iterations_left, self.playout) = (0, None);
    }

    /// Leaves it no more than so many iterations.
    pub fn limit(&mut self, iterations: u32) {
        self.iterations_left = self.iterations_left.min(iterations);
    }

    pub fn is_done(&self) -> bool {
        self.alive.count_ones() <= 1 || self.iterations_left == 0 && self.playout.is_none()
    }

    /// The best answer so far, and its position if it is a choice.
    pub fn verdict<'b>(mut self, search_memory: &'b SearchMemory<'_>) -> (u32, &'b [i32]) {
        while self.alive.count_ones() > 1 {
            self.drop_worst(search_memory);
        }
        search_memory.candidates.get(self.alive.trailing_zeros())
    }

    /// Shares the rest of the budget evenly among the halvings to come.
    fn plan_halving(&mut self) {
        let halvings = 32 - self.alive.count_ones().saturating_sub(1).leading_zeros();
        self.halve_at =
            self.iterations_left - self.iterations_left.checked_div(halvings).unwrap_or(0);
    }

    fn drop_worst(&mut self, memory: &SearchMemory<'_>) {
        let worth = |candidate: u32| {
            let node = memory.tree.get(candidate);
            // What speaks for it beside its own playouts counts for less as they add up.
            let bonus = match &self.policy {
                // This is progressive history.
                Some(policy) => {
                    let feature = memory.candidates.feature(candidate);
                    let prior = policy.prior(&memory.features, feature, node.seat as usize);
                    prior.checked_div(i64::from(node.visits) + 4).unwrap_or(0)
                }
                None if self.favourite == Some(candidate) => {
                    TRUST.checked_div(node.visits.isqrt().into()).unwrap_or(ONE)
                }
                None => 0,
            };
            let value = node.value(&self.judge.scale) + bonus;
            // Chance breaks ties: always taking the first answer could go round in circles.
            (value, node.key.wrapping_mul(self.key[0] | 1))
        };
        let worst = bits(self.alive).min_by_key(|&candidate| worth(candidate as u32));
        self.alive &= !(1 << worst.unwrap_or(0));
    }

    /// Starts an imagined game, or plays on in it: one decision, and more while there is `fuel`.
    pub fn step(
        &mut self,
        source: Source<'_>,
        workspace: &mut Workspace<'_, '_>,
        memory: &mut SearchMemory<'_>,
        strategy: &Strategy,
        report: &mut dyn FnMut(Trap),
        fuel: &mut u32,
    ) -> Result<(), Fault> {
        let Some(playout) = &mut self.playout else {
            if let (Some(policy), 0) = (&mut self.policy, self.due) {
                policy.review_if_due(&mut memory.features);
            }
            if self.due == 0 && self.deal > 0 && self.iterations_left <= self.halve_at {
                for _ in 0..self.alive.count_ones() / 2 {
                    self.drop_worst(memory);
                }
                self.plan_halving();
            }
            return self.imagine(source, workspace, &memory.candidates, strategy.until);
        };
        let mut shared = Shared {
            strategy,
            tree: &mut memory.tree,
            policy: self.policy.as_mut().map(|it| (it, &mut memory.features)),
            nodes: &mut self.nodes,
            judge: &mut self.judge,
            report,
        };
        let ended = playout.step(workspace, &mut shared, fuel);
        if !matches!(ended, Ok(false)) {
            playout.back_up(workspace.game.block(), &mut shared);
            // One that has gone past the horizon counts as several.
            let more = playout
                .decisions
                .saturating_sub(1)
                .checked_div(strategy.horizon);
            self.iterations_left = self.iterations_left.saturating_sub(more.unwrap_or(0));
            self.playout = None;
        }
        // A world has been put together from what its seat saw, and need not be one that the rules
        // could reach. Its faults are not theirs.
        ended
            .map(drop)
            .or_else(|fault| source.worlds.map(drop).ok_or(fault))
    }

    /// Puts the present deal in the workspace, and gives the generator for a playout of it.
    fn deal(
        &mut self,
        Source { position, worlds }: Source<'_>,
        workspace: &mut Workspace<'_, '_>,
    ) -> Result<Rng, Trap> {
        if let Some(kept_at) = self.kept_at {
            copy_long(workspace.game.memory, workspace.dealt);
            return Ok(Rng::resume(self.key, kept_at));
        }
        let mut rng = Rng::resume(self.key, u64::from(self.deal) << 32);
        let (number, seat) = (self.deal as usize - 1, position.ask.seat);
        match worlds {
            Some((worlds, count)) => {
                worlds.deal(&mut workspace.game, [number, count, seat], &mut rng)?
            }
            None => {
                copy_long(workspace.game.memory, position.words);
                workspace
                    .game
                    .quiet_machine()
                    .redeal(seat, true, &mut rng)?;
            }
        }
        copy_long(workspace.dealt, workspace.game.memory);
        self.kept_at = (!workspace.dealt.is_empty()).then(|| rng.position());
        Ok(rng)
    }

    /// Deals a game for the next candidate, and gives its answer there.
    fn imagine(
        &mut self,
        source @ Source { position, worlds }: Source<'_>,
        workspace: &mut Workspace<'_, '_>,
        candidates: &Candidates<'_>,
        until: Option<u16>,
    ) -> Result<(), Fault> {
        if self.due == 0 {
            (self.due, self.deal, self.kept_at) = (self.alive, self.deal + 1, None);
        }
        let (candidate, seat) = (self.due.trailing_zeros(), position.ask.seat);
        self.due &= self.due.wrapping_sub(1);
        self.iterations_left = self.iterations_left.saturating_sub(1);
        let dealt = self.deal(source, workspace);
        let rng = dealt.map_err(|trap| workspace.game.describe(trap))?;
        let block = workspace.game.block();
        // Whether a seat is asked at all can hang on cards that have just been dealt again.
        if block
            .open_ask(seat)
            .is_none_or(|ask| ask.record.0 != position.ask.record.0)
        {
            return Ok(());
        }
        let stage = until.map_or(Ok(0), |until| consult(block, until, 0));
        let stage = stage.map_err(|trap| position.describe(trap))?;
        let ((index, words), block) = (candidates.get(candidate), &mut workspace.game.block_mut());
        if worlds.is_none() {
            block.commit(seat, words);
        } else if answer::give(block, seat, &position.ask.decode_blindly(words, index)).is_err() {
            // Worlds share their handles, but not their slots.
            return Ok(());
        }
        self.playout = Some(Playout {
            rng,
            node: candidate,
            in_tree: true,
            decisions: 0,
            formalities: 0,
            stage,
        });
        Ok(())
    }
}
