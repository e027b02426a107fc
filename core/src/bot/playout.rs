//! One imagined game: down the tree while it has anything to say, then on by the playout policy.

use super::judge::{Judge, is_scoreless};
use super::moves;
use super::policy::{Features, Policy};
use super::script::Script;
use super::tree::{NO_NODE, Node, Tree};
use super::{Strategy, Workspace, blank};
use crate::pack::AskKind;
use crate::pack::format::{ask_flags, copy, span};
use crate::state::sets::is_empty;
use crate::state::{Block, header};
use crate::util::rng;
use crate::vm::asks::Ask;
use crate::vm::query::with_scratch;
use crate::vm::{Caller, Trap};
use crate::{Fault, Rng, limits};

/// How often a node is visited before it grows children.
pub const RIPE: u32 = 8;
/// The same with a `bot` block, whose answers are better than a young node's.
const RIPE_WITH_SCRIPT: u32 = 64;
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
    pub judge: &'a mut Judge,
    /// If the search learns.
    pub policy: Option<(&'a mut Policy, &'a mut Features<'m>)>,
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
        let is_worth_finishing = || self.decisions < strategy.far_horizon && is_scoreless(block);
        if self.decisions >= strategy.horizon && !is_worth_finishing()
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
            && !(strategy.learns && shared.judge.is_flat(block))
            && self.descend(ask, answer, shared)?;
        if self.in_tree {
            return Ok(true);
        }
        if let Some((policy, features)) = &mut shared.policy {
            policy.answer(features, (ask, self.decisions), &mut self.rng, answer)?;
        } else if strategy.script.is_none() {
            ask.sample(&mut self.rng, blank(ask, answer))?;
        } else {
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
                let promise = node.promise(&shared.judge.scale);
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
            listed = moves::each(ask, moves::SAMPLES, &mut self.rng, room, &mut visit);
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

    /// Credits each node that it passed, and the policy, with how their seats stand now.
    pub fn back_up(&self, block: Block<'_>, shared: &mut Shared<'_, '_>) {
        let (judge, strategy) = (&mut *shared.judge, shared.strategy);
        let delay = (self.decisions << 4).checked_div(strategy.horizon);
        let (delay, mut scores) = (delay.unwrap_or(0).min(16), [None; limits::SEATS]);
        judge.observe(block, strategy);
        let mut credit = |judge: &mut Judge, node: &mut Node| {
            let seat = node.seat as usize % limits::SEATS;
            let score = || judge.score(block, seat, strategy, shared.report);
            node.scores += *scores[seat].get_or_insert_with(score);
            node.results += judge.result(block, seat, delay);
            node.visits += 1;
        };
        let mut index = self.node;
        while index != NO_NODE {
            let mut node = shared.tree.get(index);
            credit(judge, &mut node);
            shared.tree.set(index, node);
            index = node.parent;
        }
        if let Some((policy, features)) = &mut shared.policy {
            let mut rewards = [0; limits::SEATS];
            for (seat, reward) in rewards.iter_mut().enumerate().take(block.layout.seats) {
                let mut node = Node::new(0, seat, NO_NODE, NO_NODE);
                credit(judge, &mut node);
                *reward = node.value(&judge.scale) as i32;
            }
            let stamina = judge.stamina(block, self.decisions, strategy.horizon);
            policy.learn(features, span(&rewards, 0, block.layout.seats), stamina);
        }
    }
}
