//! Computer players.

use core::ffi::{c_char, c_void};

use fuda_core::bot::{Bot, BotError, Strategy};

use crate::FudaStatus::{self, *};
use crate::game::HeldGame;
use crate::object::{Object, Opaque, enter, site};
use crate::pointer::{optional_out, out, string};
use crate::rng::seed_of;
use crate::status::{Cause, Checked, Report, call, reporting};
use crate::{FudaAnswer, FudaError, FudaGame};

/// A computer player, which knows only what its seat has seen. What it keeps between decisions
/// it can work out again, so it can play any seat of any game of one setup.
pub struct FudaBot(());

pub(crate) struct Player {
    bot: Bot<&'static mut [u32]>,
    /// The hash of the pack that its strategy belongs to.
    pack: u64,
}

impl Opaque for FudaBot {
    type Body = Player;
    const MARK: u64 = 0x5a09_c37e_e6b1_487d;
}

impl Cause for BotError {
    fn status(&self) -> FudaStatus {
        match self {
            Self::NotAsked => FudaErrorOutOfTurn,
            Self::Memory(_) => FudaErrorShortBuffer,
            _ => FudaErrorFault,
        }
    }

    fn fault(&self) -> Option<&fuda_core::Fault> {
        match self {
            Self::Fault(fault) => Some(fault),
            _ => None,
        }
    }
}

/// A strategy, with the fewest bytes that it can work in and the most that it can use.
fn measured(held: &HeldGame, name: &str) -> Option<(Strategy, usize, usize)> {
    let bytes = |words: usize| (Object::<FudaBot>::SIZE + 4 * words).next_multiple_of(8);
    let (game, strategy) = (held.game(), Strategy::named(held.link.rules, name)?);
    // Only a session is told the time.
    strategy.time().is_none().then_some(())?;
    let (least, most) = (
        strategy.least_memory_words(game),
        strategy.memory_words(game),
    );
    Some((strategy, bytes(least), bytes(most)))
}

/// How many bytes of memory a bot needs in this game. `name` is `default`, `random`, `search`,
/// `search:N` for a budget of N imagined games, or the key of another `FUDA_KIND_BOT`. A bot makes
/// do with as few as `least`, which may be null, and then plays differently: see
/// `fuda_bot_take_unsearched`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_size(
    game: *const FudaGame,
    name: *const c_char,
    size: *mut usize,
    least: *mut usize,
) -> FudaStatus {
    call(|| {
        let (held, name) = unsafe { (enter(game)?, string(name)?) };
        let (size, least) = unsafe { (out(size)?, optional_out(least)?) };
        let (_, fewest, most) = measured(&held, name).ok_or(FudaErrorNotFound)?;
        least.map_or(Ok(()), |least| least.put(fewest))?;
        size.put(most)
    })
}

/// Makes a bot for this game and others of its setup. `name` and `memory` are as `fuda_bot_size`
/// says. Do not seed it with the game's own seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_new(
    game: *const FudaGame,
    name: *const c_char,
    seed: u64,
    memory: *mut c_void,
    memory_size: usize,
    bot: *mut *mut FudaBot,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (held, name) = unsafe { (enter(game)?, string(name)?) };
        let (site, out) = unsafe { (site(memory, memory_size)?, out(bot)?) };
        let found = measured(&held, name);
        let (strategy, least, most) = found.ok_or_else(|| report.missing("bot", name))?;
        let make = |memory| -> Checked<Player> {
            Ok(Player {
                bot: Bot::new(strategy, seed_of(seed), memory),
                pack: held.link.rules.hash(),
            })
        };
        let site = site.at_least(least).map_err(|status| {
            report.tell(
                status,
                &format_args!("the bot needs {least} bytes of memory"),
            )
        })?;
        let others = held.link.extents_and(held.whole_extent());
        out.put(site.at_most(most).clear_of(&others)?.build(0, make)?)
    };
    unsafe { reporting(error, work) }
}

/// Thinks about a seat's prompt for at most `fuel` imagined decisions, or to the end if that is
/// `UINT32_MAX`. Until it has finished, the answer's kind is `FUDA_ANSWER_NONE`: call it again next
/// frame. The answer does not depend on how the work was cut up, and is yours to give, or to show
/// as a hint. To think on another thread, give it a copy of the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_think(
    bot: *mut FudaBot,
    game: *const FudaGame,
    seat: i32,
    fuel: u32,
    answer: *mut FudaAnswer,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let (mut player, held, answer) = unsafe { (enter(bot)?, enter(game)?, out(answer)?) };
        let (game, seat) = (held.game(), held.seat(seat)?);
        if player.pack != game.rules().hash() {
            return Err(report.tell(FudaErrorStale, &"the bot was made for another pack"));
        }
        let thought = report.on(match fuel {
            u32::MAX => player.bot.decide(game, seat).map(Some),
            _ => player.bot.think(game, seat, fuel),
        })?;
        answer.put(thought.as_ref().map_or(FudaAnswer::NONE, FudaAnswer::from))
    };
    unsafe { reporting(error, work) }
}

/// Has the next `fuda_bot_think` end the thought in progress with its best answer so far. With no
/// thought in progress it does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_hurry(bot: *mut FudaBot) -> FudaStatus {
    call(|| unsafe { enter(bot) }.map(|mut player| player.bot.hurry()))
}

/// Gives `FUDA_ERROR_FAULT`, once, if a `bot` block or an imagined game has faulted since the last
/// call. The bot has answered legally all the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_take_fault(
    bot: *mut FudaBot,
    error: *mut FudaError,
) -> FudaStatus {
    let work = |report: &Report| {
        let fault = unsafe { enter(bot)? }.bot.take_fault();
        report.on(fault.map_or(Ok(()), Err))
    };
    unsafe { reporting(error, work) }
}

/// How often since the last call a search has answered without searching, as it found no game to
/// imagine: the game had no history, or the bot had too little memory or time. It then answered by
/// the bot that plays its playouts, or at random.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fuda_bot_take_unsearched(
    bot: *mut FudaBot,
    times: *mut u32,
) -> FudaStatus {
    call(|| {
        let (mut player, times) = unsafe { (enter(bot)?, out(times)?) };
        times.put(player.bot.take_unsearched())
    })
}
