//! A bot's thought, from the ask to the answer, in as many slices as the host likes.
//!
//! A thought never starts from a secret. If the pack says that a redeal hides them all, it starts
//! from redeals of the real game. If not, it first finds [worlds](super::belief) of its own, and
//! thinks about those instead.

use core::time::Duration;

use rand_core::{RngCore, SeedableRng};

use super::belief::{Belief, Bookmarks, Progress, Worlds};
use super::script::Script;
use super::search::{self, Search, SearchMemory, Source};
use super::strategy::Kind;
use super::{BotError, Position, Strategy, Workspace};
use crate::pack::format::copy;
use crate::state::{Block, flag};
use crate::store::history::History;
use crate::util::digest::Digest;
use crate::util::rng;
use crate::vm::Trap;
use crate::vm::query::with_scratch;
use crate::{Answer, Fault, FaultKind, Prompt, PromptKind, Rng, View};

/// All of a bot that does not depend on the type of its memory.
#[derive(Clone)]
pub(super) struct Thinker {
    pub strategy: Strategy,
    pub rng: Rng,
    thought: Option<Thought>,
    /// How many iterations the thought in progress has time for.
    pub iterations_left: u32,
    bookmarks: Bookmarks,
    pub fault: Option<Fault>,
    pub random_answers: u32,
    pub unsearched: u32,
}

#[derive(Clone)]
struct Thought {
    /// Tells whether it is still about the same game.
    subject: u64,
    seat: usize,
    /// The other seats that have come for an answer since this one has been ready.
    passed_over: u16,
    /// How many worlds it has found, if it thinks about worlds.
    worlds: Option<usize>,
    stage: Stage,
}

#[derive(Clone)]
#[allow(clippy::large_enum_variant)] // There is no heap to box it on.
enum Stage {
    Believing(Belief),
    /// It has a fair game to think about.
    Ready,
    /// It has none.
    Lost,
    Searching(Search),
    Done(Answer),
}

/// Whether a redeal could leave a seat with faces that it has no way to know are in the game.
fn has_secret_faces(position: Position<'_>) -> bool {
    let (block, seat) = (position.ask.block, position.ask.seat);
    block.rules.sizes.needs_history && block.has_flag(flag::SECRET_FACES << (seat % 16))
}

impl Thinker {
    pub fn new(strategy: Strategy, seed: [u8; 32]) -> Self {
        Self {
            strategy,
            rng: Rng::from_seed(seed),
            thought: None,
            iterations_left: 0,
            bookmarks: Bookmarks::default(),
            fault: None,
            random_answers: 0,
            unsearched: 0,
        }
    }

    pub fn reseed(&mut self, seed: [u8; 32]) {
        (self.rng, self.thought) = (Rng::from_seed(seed), None);
        self.bookmarks = Bookmarks::default();
    }

    pub fn hurry(&mut self) {
        match self.thought.as_mut().map(|thought| &mut thought.stage) {
            Some(Stage::Searching(search)) => search.hurry(),
            Some(stage @ Stage::Believing(_)) => *stage = Stage::Lost,
            _ => {}
        }
    }

    pub fn set_time_taken(&mut self, taken: Duration) {
        self.iterations_left = self.strategy.iterations_after(taken);
        match self.thought.as_mut().map(|thought| &mut thought.stage) {
            _ if self.iterations_left == 0 => self.hurry(),
            Some(Stage::Searching(search)) => search.limit(self.iterations_left),
            _ => {}
        }
    }

    pub fn think(
        &mut self,
        asked: Position<'_>,
        history: Option<History<'_>>,
        memory: &mut [u32],
        fuel: u32,
    ) -> Result<Option<Answer>, BotError> {
        let (block, seat) = (asked.ask.block, asked.ask.seat);
        let failed = |trap| BotError::Fault(asked.describe(trap));
        if self.strategy.kind == Kind::Random {
            return self.any_answer(asked).map(Some).map_err(failed);
        }
        if let Some(answer) = asked.ask.only_answer().map_err(failed)? {
            return Ok(Some(answer));
        }
        let least = self.strategy.words(block, 0);
        let uncounted = block.rules.with_counters(&[]);
        let (mut workspace, rest) = Some(memory)
            .filter(|memory| memory.len() >= least)
            .and_then(|memory| Workspace::new(&uncounted, block, self.strategy, memory))
            .ok_or(BotError::Memory(least as u32))?;

        let is_search = self.strategy.kind == Kind::Search;
        let mut subject = Digest::new();
        if is_search {
            asked.words.iter().for_each(|&word| subject.word(word));
        }
        let subject = subject.finish();
        // A seat that does not come back for its answer must not hold up the others.
        let is_due = |it: &Thought| it.subject == subject && it.passed_over >> (seat % 16) & 1 == 0;
        let kept = self.thought.take().filter(is_due);
        let ask = kept.as_ref().and_then(|kept| block.open_ask(kept.seat));
        let position = ask.map_or(asked, |ask| Position { ask, ..asked });

        let (own, for_worlds) = self.share(rest, block);
        let (iterations, thinker) = (self.strategy.belief_budget(), position.ask.seat);
        let mut worlds = Worlds::new(for_worlds, block.layout, iterations, thinker);
        if kept.is_none() {
            self.iterations_left = self.strategy.iterations;
        }
        let mut thought = kept.unwrap_or_else(|| Thought {
            subject,
            seat,
            passed_over: 0,
            worlds: None,
            stage: self.first_stage(position, history, &worlds),
        });
        let mut fuel = if is_search { fuel.max(1) } else { u32::MAX };
        while let (Stage::Believing(belief), Some(history), 1..) =
            (&mut thought.stage, history, fuel)
        {
            fuel -= 1;
            match belief.work(
                history,
                &mut worlds,
                &mut self.bookmarks,
                &mut workspace.game,
            ) {
                Progress::Going => {}
                Progress::Found(count) => {
                    (thought.worlds, thought.stage) = (Some(count), Stage::Ready)
                }
                Progress::Failed => thought.stage = Stage::Lost,
            }
        }
        let mut search_memory = SearchMemory::new(own, position.ask, &self.strategy);
        let (stage, found) = (&mut thought.stage, thought.worlds.map(|it| (&worlds, it)));
        self.decide(
            stage,
            (position, found),
            &mut workspace,
            &mut search_memory,
            fuel,
        )
        .map_err(failed)?;
        match thought.stage {
            Stage::Done(answer) if thought.seat == seat => return Ok(Some(answer)),
            Stage::Done(_) => thought.passed_over |= 1 << (seat % 16),
            _ => {}
        }
        self.thought = Some(thought);
        Ok(None)
    }

    /// Divides the memory between a search's tree and the worlds. If it is short, so are both.
    fn share<'m>(&self, memory: &'m mut [i32], block: Block<'_>) -> (&'m mut [i32], &'m mut [i32]) {
        let (strategy, answer) = (self.strategy, block.rules.sizes.ask_words);
        let [least, most] = [0, strategy.iterations].map(|iterations| match strategy.kind {
            Kind::Search => search::words(answer, iterations, strategy.learns),
            _ => 0,
        });
        let beside_worlds = memory.len().saturating_sub(strategy.belief_words(block));
        let own = beside_worlds.max(memory.len() / 4).min(most).max(least);
        memory.split_at_mut_checked(own).unwrap_or_default()
    }

    fn first_stage(
        &mut self,
        position: Position<'_>,
        history: Option<History<'_>>,
        worlds: &Worlds<'_>,
    ) -> Stage {
        let (ask, is_search) = (position.ask, self.strategy.kind == Kind::Search);
        if !(is_search && ask.block.rules.sizes.needs_history || has_secret_faces(position)) {
            return Stage::Ready;
        }
        let view = View::of_seat(ask.block, ask.seat as u8);
        if (Prompt { view, ask }).count() == Ok(1) {
            return self.any_answer(position).map_or(Stage::Lost, Stage::Done);
        }
        let key = core::array::from_fn(|_| self.rng.next_u32());
        let task = (ask.seat, self.strategy.belief_budget());
        let belief = history.and_then(|it| Belief::new(it, worlds, &mut self.bookmarks, task, key));
        belief.map_or(Stage::Lost, Stage::Believing)
    }

    /// Takes a thought that needs no more worlds as far as the fuel goes.
    fn decide(
        &mut self,
        stage: &mut Stage,
        (real, worlds): (Position<'_>, Option<(&Worlds<'_>, usize)>),
        workspace: &mut Workspace<'_, '_>,
        search_memory: &mut SearchMemory<'_>,
        mut fuel: u32,
    ) -> Result<(), Trap> {
        let first = worlds.and_then(|(worlds, _)| real.in_world(worlds.get(0).1));
        if worlds.is_some() && first.is_none() {
            *stage = Stage::Lost;
        }
        let (position, strategy) = (first.unwrap_or(real), self.strategy);
        let is_search = strategy.kind == Kind::Search;
        if matches!(stage, Stage::Ready) && is_search {
            *stage = Stage::Searching(self.begin_search(position, workspace, search_memory)?);
        }
        let answer = match stage {
            Stage::Believing(_) | Stage::Done(_) => return Ok(()),
            Stage::Searching(search) => {
                while fuel > 0 && !search.is_done() {
                    fuel -= 1;
                    let fault = &mut self.fault;
                    let report = &mut |trap| _ = fault.get_or_insert_with(|| real.describe(trap));
                    let source = Source { position, worlds };
                    let stepped = search.step(
                        source,
                        workspace,
                        search_memory,
                        &strategy,
                        report,
                        &mut fuel,
                    );
                    if let Err(fault) = stepped {
                        self.fault.get_or_insert(fault);
                    }
                }
                if !search.is_done() {
                    return Ok(());
                }
                let (index, words) = search.clone().verdict(search_memory);
                Some(position.ask.decode_blindly(words, index))
            }
            Stage::Lost if strategy.script.is_none() || has_secret_faces(real) => None,
            Stage::Ready | Stage::Lost => {
                let (index, is_own) = self.follow_script(position, workspace)?;
                self.random_answers = self
                    .random_answers
                    .saturating_add((!is_search && !is_own).into());
                Some(position.ask.decode_blindly(workspace.answer, index))
            }
        };
        // A host whose rule cards go another way each time can lead a world astray.
        let view = View::of_seat(real.ask.block, real.ask.seat as u8);
        let prompt = Prompt {
            view,
            ask: real.ask,
        };
        let answer = answer.filter(|answer| worlds.is_none() || prompt.check(answer).is_ok());
        let is_lost = answer.is_none() || matches!(stage, Stage::Lost);
        let count = if is_search {
            &mut self.unsearched
        } else {
            &mut self.random_answers
        };
        *count = count.saturating_add(is_lost.into());
        *stage = Stage::Done(answer.map_or_else(|| self.any_answer(real), Ok)?);
        Ok(())
    }

    fn any_answer(&mut self, Position { ask, .. }: Position<'_>) -> Result<Answer, Trap> {
        let view = View::of_seat(ask.block, ask.seat as u8);
        let prompt = Prompt { view, ask };
        // A sample goes by zone order, and so by where a card that shows lies among the backs.
        if let PromptKind::Cards { mut from, .. } | PromptKind::Order(mut from) = prompt.kind()
            && from.any(|card| card.face.is_some() && view.is_hidden_hand(card.place))
        {
            let count = prompt.count().unwrap_or(0).min(u32::MAX.into());
            let drawn = prompt.nth(rng::below(&mut self.rng, count as u32).into());
            return drawn.ok().flatten().ok_or(FaultKind::NoAnswer.into());
        }
        let mut answer = Ok(Answer::Number(0));
        with_scratch(ask.record.answer_words().into(), &mut |words| {
            let index = ask.sample(&mut self.rng, words);
            answer = index.map(|index| ask.decode_blindly(words, index));
        });
        answer
    }

    /// Has the `bot` block [answer](Script::answer) on a copy that hides the unseen.
    pub fn follow_script(
        &mut self,
        position: Position<'_>,
        workspace: &mut Workspace<'_, '_>,
    ) -> Result<(u32, bool), Trap> {
        let ask = position.ask;
        copy(workspace.game.memory, position.words);
        let blurred = &mut workspace.game.quiet_machine().block;
        blurred.reset_hidden_entries(ask.seat);
        blurred.wipe_marks(ask.seat);
        blurred.deal_unknown_faces(ask.seat, &mut self.rng);
        blurred.redeal_chain(ask.seat)?;
        let script = Script {
            function: self.strategy.script,
            table: blurred.read(),
            ask: ask.in_order_of(blurred.read()),
        };
        script.answer(
            workspace.stack,
            workspace.answer,
            &mut self.rng,
            &mut |trap| {
                self.fault.get_or_insert_with(|| position.describe(trap));
            },
        )
    }
}

impl<'a> Position<'a> {
    /// The same seat's ask in another game of the same setup.
    fn in_world(self, words: &'a [u32]) -> Option<Self> {
        let block = Block {
            words: bytemuck::must_cast_slice(words.get(..self.ask.block.layout.stack)?),
            ..self.ask.block
        };
        let ask = block.open_ask(self.ask.seat)?;
        Some(Self { ask, words })
    }
}
