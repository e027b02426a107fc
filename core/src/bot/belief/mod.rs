//! What a seat may believe: whole games, or *worlds*, that have looked to it just like the real one.
//!
//! A redeal of the real game would keep whatever secrets its variables hold. So worlds are played
//! from the start, with their own shuffles, dice and answers of other seats, and only what the seat
//! was sent ever passes from the real game to them. This is a particle filter. It goes a *step* at a
//! time, from one ask to the next:
//!
//! 1. A replay of the history gives the step's [transcript](transcript), as the seat saw it.
//! 2. Each world makes [trials](pursuit) until it has the same one.
//! 3. Those that fail become copies of those that succeed. If all fail, it starts over.

mod pursuit;
mod transcript;
mod trial;

use core::task::Poll;

use rand_core::RngCore;

use self::pursuit::Pursuit;
use self::transcript::Transcript;
use super::Imagined;
use crate::pack::format::{copy, present, span, span_mut};
use crate::state::{Layout, header};
use crate::store::history::{History, kind};
use crate::util::digest::Digest;
use crate::util::rng;
use crate::vm::Trap;
use crate::vm::query::with_scratch;
use crate::{Answer, Game, Rng, limits};

const FEWEST_WORLDS: usize = 12;
const MOST_WORLDS: usize = 256;
/// The most words that one seat's worlds take, unless that is less than the fewest need.
const MOST_WORDS: usize = 1 << 17;
/// Fewer worlds than this are too few deals for a search, which then deals them again.
const ENOUGH_DEALS: usize = 64;
/// How often all worlds try a step before it starts over.
const PASSES: u32 = 4;
/// With no more words of inputs than this, it starts over after one pass, while it has trials to spare.
const SHORT_HISTORY: usize = 32;
/// The trials that a world may take for a step, on average.
const TRIALS: usize = 32;
/// Those that a belief has besides, so that a short game can start over many times.
const SPARE_TRIALS: usize = 1 << 16;

/// The word before a world.
mod mark {
    /// It has taken the present step.
    pub const AHEAD: u32 = 1;
    /// It began as a copy of another.
    pub const COPY: u32 = 2;
}

/// How many worlds a search of so many iterations should have.
fn wanted(layout: &Layout, iterations: u32) -> usize {
    let fitting = MOST_WORDS / (1 + layout.total).max(1);
    (iterations as usize / 4)
        .min(fitting)
        .clamp(FEWEST_WORLDS, MOST_WORLDS)
}

/// Words for a transcript, and for each seat a replay of the real game, its worlds and a parent.
pub fn words(layout: &Layout, iterations: u32) -> usize {
    transcript::WORDS + layout.seats * (2 + wanted(layout, iterations)) * (1 + layout.total)
}

/// How far a seat's worlds had come at its last decision, so that the next goes on from there.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    /// A digest of the history up to `cursor`, and of the seat.
    subject: u64,
    cursor: u32,
    worlds: u16,
}

pub type Bookmarks = [Bookmark; limits::SEATS];

/// The memory for one seat's belief.
pub struct Worlds<'m> {
    transcript: &'m mut [i32],
    /// The replay, the worlds and the parent, each after its mark. The parent is a world that has
    /// taken the present step, as it was before.
    games: &'m mut [u32],
    stride: usize,
    /// Which bookmark goes with it. In little memory, the seats share one.
    shelf: usize,
}

impl<'m> Worlds<'m> {
    pub fn new(memory: &'m mut [i32], layout: &Layout, iterations: u32, seat: usize) -> Self {
        let (stride, is_whole) = (1 + layout.total, memory.len() >= words(layout, iterations));
        let (transcript, rest) = memory
            .split_at_mut_checked(transcript::WORDS)
            .unwrap_or_default();
        let length = ((2 + wanted(layout, iterations)) * stride).min(rest.len());
        let shelf = if is_whole { seat % limits::SEATS } else { 0 };
        Self {
            transcript,
            games: bytemuck::must_cast_slice_mut(span_mut(rest, shelf * length, length)),
            stride,
            shelf,
        }
    }

    fn room(&self) -> usize {
        self.games
            .len()
            .checked_div(self.stride)
            .unwrap_or(0)
            .saturating_sub(2)
    }

    /// A world's mark and words.
    pub fn get(&self, world: usize) -> (u32, &[u32]) {
        match span(self.games, (1 + world) * self.stride, self.stride) {
            [mark, words @ ..] => (*mark, words),
            [] => (0, &[]),
        }
    }

    fn set(&mut self, world: usize, mark: u32, words: &[u32]) {
        if let [own, room @ ..] = span_mut(self.games, (1 + world) * self.stride, self.stride) {
            *own = mark;
            copy(room, words);
        }
    }

    /// Copies a world's words, and gives the copy.
    fn duplicate(&mut self, from: usize, to: usize) -> &mut [u32] {
        let words = |world: usize| (1 + world) * self.stride + 1..(2 + world) * self.stride;
        let Ok([from, to]) = self.games.get_disjoint_mut([words(from), words(to)]) else {
            return &mut [];
        };
        copy(to, from);
        to
    }

    /// Makes `game` the world for one of a search's deals, of `count` worlds.
    pub fn deal(
        &self,
        game: &mut Imagined<'_, '_>,
        [deal, count, seat]: [usize; 3],
        rng: &mut Rng,
    ) -> Result<(), Trap> {
        let (mark, words) = self.get(deal.checked_rem(count).unwrap_or(0));
        copy(game.memory, words);
        let is_helped = present(game.rules.tables.header.redeal()).is_some();
        if is_helped || mark & mark::COPY != 0 || deal >= count && count < ENOUGH_DEALS {
            return game.quiet_machine().redeal(seat, is_helped, rng);
        }
        game.block_mut()
            .seed(core::array::from_fn(|_| rng.next_u32()));
        Ok(())
    }
}

/// What has come of some work on a belief.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Going,
    /// So many worlds have reached the present.
    Found(usize),
    Failed,
}

/// Worlds on their way to the present.
#[derive(Clone)]
pub struct Belief {
    rng: Rng,
    seat: usize,
    iterations: usize,
    count: usize,
    /// How far the replay has read the history's inputs; `None` before the worlds are made.
    cursor: Option<usize>,
    trials_left: usize,
    /// Whether the budget is for the whole game, and not just for the way from a bookmark.
    is_from_start: bool,
    step: Option<Step>,
}

/// A step that the worlds are taking.
#[derive(Clone)]
struct Step {
    turn: Turn,
    next_world: usize,
    pursuit: Pursuit,
    passes: u32,
    ahead: usize,
    trials: usize,
    has_parent: bool,
    /// Whether the worlds that have failed are now taking it from the parent.
    is_refilling: bool,
}

/// What starts a step.
#[derive(Clone)]
#[allow(clippy::large_enum_variant)] // There is no heap to box it on.
enum Turn {
    /// The game begins.
    Opening,
    /// The believing seat gives this answer.
    Own(Answer),
    /// This seat gives an answer, which has to be guessed.
    Other(usize),
}

fn subject(history: History<'_>, cursor: usize, seat: usize) -> u64 {
    let mut digest = Digest::new();
    let words = history.start.iter().chain(span(history.inputs, 0, cursor));
    words.for_each(|&word| digest.word(word));
    digest.word(seat as u32);
    digest.finish()
}

impl Belief {
    /// `None` if the memory holds no world.
    pub fn new(
        history: History<'_>,
        worlds: &Worlds<'_>,
        bookmarks: &mut Bookmarks,
        (seat, iterations): (usize, u32),
        key: [u32; 8],
    ) -> Option<Self> {
        // The worlds are about to change, and match no bookmark until they have caught up.
        let bookmark = core::mem::take(bookmarks.get_mut(worlds.shelf)?);
        let cursor = Some(bookmark.cursor as usize).filter(|&cursor| {
            cursor <= history.inputs.len() && bookmark.subject == subject(history, cursor, seat)
        });
        let mut belief = Self {
            rng: Rng::resume(key, 0),
            seat,
            iterations: iterations as usize,
            count: bookmark.worlds.into(),
            cursor,
            trials_left: 0,
            is_from_start: false,
            step: None,
        };
        belief.plan(history, worlds);
        (belief.count > 0).then_some(belief)
    }

    /// Sets the budget for the way from the cursor to the present, and from the start also the
    /// number of worlds. A long game is followed with fewer, so as to catch up in time.
    fn plan(&mut self, history: History<'_>, worlds: &Worlds<'_>) {
        let steps = 1 + (history.inputs.len() - self.cursor.unwrap_or(0)) / 2;
        self.is_from_start = self.cursor.is_none();
        if self.is_from_start {
            let affordable = (16 * self.iterations).checked_div(steps).unwrap_or(0);
            self.count = affordable.max(FEWEST_WORLDS).min(worlds.room());
        }
        self.trials_left = (self.count * steps)
            .saturating_mul(TRIALS)
            .saturating_add(SPARE_TRIALS);
    }

    /// Replays one step of the real game, or has one world try it. `game` is for scratch.
    pub fn work(
        &mut self,
        history: History<'_>,
        worlds: &mut Worlds<'_>,
        bookmarks: &mut Bookmarks,
        game: &mut Imagined<'_, '_>,
    ) -> Progress {
        let turn = match (&self.step, self.cursor) {
            _ if self.trials_left == 0 => None,
            (Some(_), _) => return self.move_a_world(worlds, game),
            (None, None) => self.open(history, worlds, game),
            (None, Some(cursor)) => match self.replay(history, cursor, worlds, game) {
                Ok(Some(turn)) => Some(turn),
                Ok(None) => return self.arrive(history, worlds, bookmarks),
                Err(_) => None,
            },
        };
        self.step = turn.map(|turn| Step {
            turn,
            next_world: 0,
            pursuit: Pursuit::default(),
            passes: 0,
            ahead: 0,
            trials: 0,
            has_parent: false,
            is_refilling: false,
        });
        self.step
            .as_ref()
            .map_or(Progress::Failed, |_| Progress::Going)
    }

    fn arrive(
        &self,
        history: History<'_>,
        worlds: &Worlds<'_>,
        bookmarks: &mut Bookmarks,
    ) -> Progress {
        let cursor = history.inputs.len();
        if let Some(bookmark) = bookmarks.get_mut(worlds.shelf) {
            *bookmark = Bookmark {
                subject: subject(history, cursor, self.seat),
                cursor: cursor as u32,
                worlds: self.count as u16,
            };
        }
        Progress::Found(self.count)
    }

    /// Makes the worlds from the game's start, less what the seat could not see of that.
    fn open(
        &mut self,
        history: History<'_>,
        worlds: &mut Worlds<'_>,
        game: &mut Imagined<'_, '_>,
    ) -> Option<Turn> {
        if !self.is_from_start {
            self.plan(history, worlds);
        }
        for world in 0..self.count {
            copy(game.memory, history.start);
            let block = &mut game.block_mut();
            block.reset_hidden_entries(self.seat);
            block.deal_afresh(self.seat, &mut self.rng);
            worlds.set(world, 0, game.memory);
        }
        self.cursor = Some(0);
        let mut real = replay_in(worlds.games, game);
        copy(real.memory, history.start);
        Transcript::write(worlds.transcript, &mut real, self.seat).ok()?;
        Some(Turn::Opening)
    }

    /// Plays the real game's next answer, and writes the transcript. `None` at the present.
    fn replay(
        &mut self,
        history: History<'_>,
        mut cursor: usize,
        worlds: &mut Worlds<'_>,
        game: &Imagined<'_, '_>,
    ) -> Result<Option<Turn>, Trap> {
        let mut real = replay_in(worlds.games, game);
        let answer = loop {
            let Some(input) = history.next(&mut cursor) else {
                return Ok(None);
            };
            match input.kind {
                kind::ANSWER => break input,
                kind::REDEAL => {
                    let mut rng = Rng::resume(input.key(), 0);
                    real.quiet_machine().redeal(input.seat, true, &mut rng)?;
                }
                _ => real.block_mut().seed(input.key()),
            }
        };
        let mut turn = Err(crate::FaultKind::NotAllowed.into());
        with_scratch(real.rules.sizes.ask_words, &mut |words| {
            copy(words, bytemuck::must_cast_slice(answer.words));
            if let Some(ask) = real.block().open_ask(answer.seat) {
                let words = span(words, 0, ask.record.answer_words().into());
                turn = match answer.seat == self.seat {
                    true => ask
                        .index_of(words)
                        // The seat knows which choice it named, and not where the lot then fell.
                        .and_then(|it| ask.drawn_choice(it, true))
                        .map(|it| Turn::Own(ask.decode_blindly(words, it))),
                    false => Ok(Turn::Other(answer.seat)),
                };
                real.block_mut().commit(answer.seat, words);
            }
        });
        let mut after = cursor;
        while let Some(input) = history
            .next(&mut after)
            .filter(|it| it.kind == kind::EARLY_RESEED)
        {
            real.block_mut().seed(input.key());
            cursor = after;
        }
        self.cursor = Some(cursor);
        Transcript::write(worlds.transcript, &mut real, self.seat)?;
        turn.map(Some)
    }

    fn move_a_world(&mut self, worlds: &mut Worlds<'_>, game: &mut Imagined<'_, '_>) -> Progress {
        let Some(step) = &mut self.step else {
            return Progress::Failed;
        };
        // Starting over is exact, where changing old secrets is not.
        let is_short = self.cursor.is_some_and(|cursor| cursor <= SHORT_HISTORY);
        let may_start_over = is_short && self.trials_left > SPARE_TRIALS / 4 * 3;
        let (world, parent, mark) = (step.next_world, self.count, worlds.get(step.next_world).0);
        if mark & mark::AHEAD == 0 {
            let goal = pursuit::Goal {
                transcript: Transcript::read(worlds.transcript),
                turn: &step.turn,
                seat: self.seat,
                others: (step.passes > 0 && !step.is_refilling).then_some((worlds, self.count)),
            };
            let (_, words) = worlds.get(if step.is_refilling { parent } else { world });
            let Poll::Ready(plan) = goal.pursue(&mut step.pursuit, words, game, &mut self.rng)
            else {
                return Progress::Going;
            };
            let trials = core::mem::take(&mut step.pursuit).trials;
            self.trials_left = self.trials_left.saturating_sub(trials);
            step.trials += trials;
            if let Some(plan) = plan {
                if !step.is_refilling
                    && step.ahead < FEWEST_WORLDS
                    && game.block().word(header::DRAWN) != 0
                {
                    step.has_parent = true;
                    plan.mend(worlds.duplicate(world, parent));
                }
                let origin = if step.is_refilling { mark::COPY } else { mark };
                worlds.set(world, origin | mark::AHEAD, game.memory);
                step.ahead += 1;
            }
        }
        step.next_world += 1;
        let is_dear = step.ahead >= FEWEST_WORLDS && step.trials > TRIALS * self.count / 2;
        if step.next_world < self.count && !is_dear {
            return Progress::Going;
        }
        (step.next_world, step.passes) = (0, step.passes + 1);
        match step.ahead {
            0 if step.passes < PASSES && !may_start_over => return Progress::Going,
            0 => self.cursor = None,
            // Mere copies of so few would all share what the step has drawn.
            1..FEWEST_WORLDS if step.has_parent && !step.is_refilling => {
                (step.is_refilling, step.trials) = (true, 0);
                return Progress::Going;
            }
            _ => self.replace_stragglers(worlds),
        }
        self.step = None;
        Progress::Going
    }

    fn replace_stragglers(&mut self, worlds: &mut Worlds<'_>) {
        let is_ahead = |worlds: &Worlds<'_>, world| worlds.get(world).0 & mark::AHEAD != 0;
        // Taking the others in turn keeps the most variety.
        let mut source = rng::below(&mut self.rng, self.count as u32) as usize;
        for world in 0..self.count {
            if !is_ahead(worlds, world) {
                let mut others = (source + 1..self.count).chain(0..=source);
                source = others.find(|&other| is_ahead(worlds, other)).unwrap_or(0);
                worlds.duplicate(source, world);
                worlds.set(world, mark::COPY, &[]);
            }
        }
        for world in 0..self.count {
            worlds.set(world, worlds.get(world).0 & !mark::AHEAD, &[]);
        }
    }
}

/// The replay of the real game, which comes before the worlds.
fn replay_in<'r, 'm>(games: &'m mut [u32], like: &Imagined<'r, '_>) -> Imagined<'r, 'm> {
    Game {
        rules: like.rules,
        layout: like.layout,
        memory: span_mut(games, 1, like.layout.total),
        events: false,
        trace: false,
    }
}
