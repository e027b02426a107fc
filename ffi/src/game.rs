//! A game in progress.

use core::ffi::c_void;
use core::ops::Range;

use fuda_core::{Game, Seat, Step, limits};

use crate::FudaStatus::{self, *};
use crate::object::{Entered, Object, Opaque, Site, close, enter, site};
use crate::pointer::{input, list, out};
use crate::rules::Link;
use crate::status::{Checked, Done, Report, call, reporting};
use crate::view::seat_among;
use crate::{FUDA_MAX_SEATS, FUDA_NONE, FudaError, FudaRng, FudaSetup};

/// Memory to lend beyond a game's size, if it `keeps_history`, for some 20,000 more decisions.
pub const FUDA_LONG_HISTORY_BYTES: usize = 262144;

/// cbindgen:ignore
/// More than the largest block takes, with the longest history.
const MOST_GAME_WORDS: usize = 6 * limits::STATE_BYTES;

/// All that changes in one game. It holds pointers, so copy it with `fuda_game_copy`, never with
/// `memcpy`.
pub struct FudaGame(());

/// What a `FudaGame` leads to.
pub(crate) struct HeldGame {
    pub(crate) link: Link,
    game: Game<'static>,
    /// How many words the game may grow to.
    room: usize,
    /// Counts changes, so that a value read before one is found stale.
    pub(crate) revision: u32,
}

impl Opaque for FudaGame {
    type Body = HeldGame;
    const MARK: u64 = 0xe25b_90f4_1a6c_d837;

    #[inline]
    fn is_current(held: &HeldGame) -> bool {
        held.link.is_current()
    }
}

pub(crate) const fn game_bytes(words: usize) -> usize {
    (Object::<FudaGame>::SIZE + 4 * words).next_multiple_of(8)
}

pub(crate) fn too_short(words: usize, report: &Report) -> FudaStatus {
    let bytes = game_bytes(words);
    report.tell(
        FudaErrorShortBuffer,
        &format_args!("the game needs {bytes} bytes of memory"),
    )
}

impl HeldGame {
    /// Puts the game that `make` makes, of at least `words` words, in memory that `source` does not
    /// take.
    pub(crate) fn build(
        site: Site,
        (link, source): (Link, Range<usize>),
        words: usize,
        report: &Report,
        make: impl FnOnce(&'static mut [u32]) -> Checked<Game<'static>>,
    ) -> Checked<*mut FudaGame> {
        let site = site.at_least(game_bytes(words));
        site.map_err(|_| too_short(words, report))?
            .at_most(game_bytes(MOST_GAME_WORDS))
            .clear_of(&link.extents_and(source))?
            .build(0, |memory| {
                Ok(Self {
                    link,
                    room: memory.len(),
                    game: make(memory)?,
                    revision: 0,
                })
            })
    }

    #[inline]
    pub(crate) fn game(&self) -> &Game<'static> {
        &self.game
    }

    /// The game, for a call that changes it.
    #[inline]
    pub(crate) fn change(&mut self) -> &mut Game<'static> {
        self.revision = self.revision.wrapping_add(1);
        &mut self.game
    }

    /// As [`change`](Self::change), for a call that changes nothing if it fails.
    #[inline]
    pub(crate) fn try_change<E>(
        &mut self,
        attempt: impl FnOnce(&mut Game<'static>) -> Result<(), E>,
    ) -> Result<(), E> {
        attempt(&mut self.game).map(|()| _ = self.change())
    }

    #[inline]
    pub(crate) fn seat(&self, seat: i32) -> Checked<Seat> {
        seat_among(self.game.seats(), seat)
    }

    fn make_room(&self, words: usize, report: &Report) -> Done {
        (words <= self.room)
            .then_some(())
            .ok_or_else(|| too_short(words, report))
    }
}

impl Entered<FudaGame> {
    pub(crate) fn whole_extent(&self) -> Range<usize> {
        self.extent(4 * self.room)
    }
}

/// Starts a game in `memory`, whose size `fuda_setup_game_size` gives. Events are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_new(
    setup: *const FudaSetup,
    memory: *mut c_void,
    memory_size: usize,
    game: *mut *mut FudaGame,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (draft, site, out) = unsafe { (enter(setup)?, site(memory, memory_size)?, out(game)?) };
        report.on(draft.setup.check())?;
        let (source, words) = (
            (draft.link, draft.extent(0)),
            draft.setup.least_memory_words(),
        );
        out.put(HeldGame::build(site, source, words, report, |memory| {
            report.on(Game::new(&draft.setup, memory))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Starts another game in the same memory. Events stay on or off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_restart(
    game: *mut FudaGame,
    setup: *const FudaSetup,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, draft) = unsafe { (enter(game)?, enter(setup)?) };
        let restarted = held.change().restart(&draft.setup);
        if core::ptr::eq(held.game.rules(), draft.link.rules) {
            held.link = draft.link;
        }
        if restarted.is_err() {
            held.make_room(draft.setup.least_memory_words(), report)?;
        }
        report.on(restarted)
    };
    unsafe { reporting(error, work) }
}

/// Makes the game stale, and with it its views and values, until another game is made in its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_close(game: *mut FudaGame) -> FudaStatus {
    call(|| unsafe { close(game) })
}

/// Why `fuda_game_advance` returned.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FudaStepKind {
    /// Something happened: see `fuda_view_event`.
    Event = 0,
    /// The game waits for an answer: see `fuda_view_prompt`.
    Ask = 1,
    /// The fuel ran out. Go on next frame.
    Paused = 2,
    /// The game has ended: see `fuda_game_outcome`.
    Over = 3,
}

/// Where a game has stopped.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaStep {
    /// Why.
    pub kind: FudaStepKind,
    /// For an ask, the lowest of the seats that it waits for. Else `FUDA_NONE`.
    pub seat: i32,
    /// Zero.
    pub reserved: [i32; 2],
}

/// Plays on, for at most about `fuel` jumps, calls and actions. After a fault, every call gives
/// that fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_advance(
    game: *mut FudaGame,
    fuel: u32,
    step: *mut FudaStep,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, step) = unsafe { (enter(game)?, out(step)?) };
        let (kind, seat) = match report.on(held.change().advance(fuel))? {
            Step::Event => (FudaStepKind::Event, FUDA_NONE),
            Step::Ask(seat) => (FudaStepKind::Ask, seat.into()),
            Step::Paused => (FudaStepKind::Paused, FUDA_NONE),
            Step::Over => (FudaStepKind::Over, FUDA_NONE),
        };
        step.put(FudaStep {
            kind,
            seat,
            reserved: [0; 2],
        })
    };
    unsafe { reporting(error, work) }
}

/// How a game ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FudaOutcome {
    /// The seats that won, a bit for each. It may be empty.
    pub winners: i32,
    /// The number of seats.
    pub seats: i32,
    /// Each seat's score.
    pub scores: [i32; 16],
    /// Zero.
    pub reserved: [i32; 4],
}

pub(crate) fn padded_scores(scores: &[i32]) -> [i32; FUDA_MAX_SEATS] {
    core::array::from_fn(|seat| scores.get(seat).copied().unwrap_or(0))
}

/// How the game ended. Until it has, this is `FUDA_ERROR_OUT_OF_TURN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_outcome(
    game: *const FudaGame,
    outcome: *mut FudaOutcome,
) -> FudaStatus {
    call(|| {
        let (held, out) = unsafe { (enter(game)?, out(outcome)?) };
        let outcome = held.game.outcome().ok_or(FudaErrorOutOfTurn)?;
        out.put(FudaOutcome {
            winners: outcome.winners.into(),
            seats: held.game.seats().into(),
            scores: padded_scores(outcome.scores),
            reserved: [0; 4],
        })
    })
}

/// Turns events on or off. The game goes the same way, and faster without them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_set_events(game: *mut FudaGame, on: i32) -> FudaStatus {
    call(|| unsafe { enter(game) }.map(|mut held| held.game.set_events(on != 0)))
}

/// Asks for a `FUDA_EVENT_STARTED` as each rule card starts, while events are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_set_trace(game: *mut FudaGame, on: i32) -> FudaStatus {
    call(|| unsafe { enter(game) }.map(|mut held| held.game.set_trace(on != 0)))
}

/// The hash of the game's whole state, which is the same on every target and in every release.
/// Take it when the game asks or is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_hash(game: *const FudaGame, hash: *mut u64) -> FudaStatus {
    call(|| {
        let (held, hash) = unsafe { (enter(game)?, out(hash)?) };
        hash.put(held.game.hash())
    })
}

/// Whether the game has all its history, without which `search` cannot imagine it. That ends when
/// its memory is full, or at a `fuda_game_edit` once it has begun. Rules without `keeps_history`
/// need none, and their games have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_has_history(
    game: *const FudaGame,
    has_history: *mut i32,
) -> FudaStatus {
    call(|| {
        let (held, out) = unsafe { (enter(game)?, out(has_history)?) };
        out.put(held.game.has_history().into())
    })
}

/// How many bytes of memory a copy should have, for its history so far and room for more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_size(game: *const FudaGame, size: *mut usize) -> FudaStatus {
    call(|| {
        let (held, size) = unsafe { (enter(game)?, out(size)?) };
        size.put(game_bytes(held.game.memory_words()))
    })
}

/// Makes a copy in other memory, whose size `fuda_game_size` gives. With room for the game but not
/// for its history, the copy has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_copy(
    game: *const FudaGame,
    memory: *mut c_void,
    memory_size: usize,
    copy: *mut *mut FudaGame,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (held, site, out) = unsafe { (enter(game)?, site(memory, memory_size)?, out(copy)?) };
        let source = (held.link, held.whole_extent());
        let words = held.game.least_memory_words();
        out.put(HeldGame::build(site, source, words, report, |memory| {
            report.on(held.game.copy_to(memory))
        })?)
    };
    unsafe { reporting(error, work) }
}

/// Replaces the game's generator with one made from 32 bytes. A copy of a new game with another
/// seed is that seed's game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_reseed(game: *mut FudaGame, seed: *const u8) -> FudaStatus {
    call(|| {
        let (mut held, seed) = unsafe { (enter(game)?, input(seed.cast())?) };
        held.change().reseed(*seed);
        Ok(())
    })
}

/// Replaces all that `seat` does not know with a guess, so that a bot of your own can look ahead
/// without cheating. Do it to a copy, while that waits for an answer: at any other point this is
/// `FUDA_ERROR_FAULT`, except that a finished game is left as it is. The copy may have moved on to
/// another ask, if the guessed cards leave the asked seat nothing to decide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_redeal(
    game: *mut FudaGame,
    seat: i32,
    rng: *mut FudaRng,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut held, mut rng) = unsafe { (enter(game)?, enter(rng)?) };
        let seat = held.seat(seat)?;
        report.on(held.change().redeal(seat, &mut *rng))
    };
    unsafe { reporting(error, work) }
}

/// Lists the IDs of the rule cards that are running, innermost first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_running_rules(
    game: *const FudaGame,
    functions: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, list) = unsafe { (enter(game)?, list(functions, capacity, count)?) };
        list.fill(held.game.running_rules().map(|id| id.0.into()))
    })
}

/// Lists the IDs of the rule cards that wait on the stack, top first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_game_pushed_rules(
    game: *const FudaGame,
    functions: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, list) = unsafe { (enter(game)?, list(functions, capacity, count)?) };
        list.fill(held.game.pushed_rules().map(|id| id.0.into()))
    })
}
