//! The computer players: the pack's own bot if it has one, and otherwise the engine's search.

use fuda_core::bot::{Bot, BotError, Strategy};
use fuda_core::{Answer, Seat};
use heapless::{Vec, VecView};

use super::{Flow, Session, broken, faulted, memory};
use crate::Device;
use crate::board::Board;
use crate::input::Button;
use crate::phrase;
use crate::tables::TableScreen;

/// A search is told to answer after this long, which leaves it time to do so within half a second.
const THINK_MILLIS: u32 = 380;
/// How often the screen shows that a bot is thinking.
const TICK_MILLIS: u32 = 130;
/// One that has fallen behind the game has this long, once, to imagine it again from the start.
const CATCH_UP_MILLIS: u32 = 8000;
/// Each takes room on the stack. Any more of the computer's seats share these.
const MOST_OPPONENTS: usize = 3;

pub(super) struct Opponent<'g> {
    bot: Bot<&'g mut [u32]>,
    pace: Pace,
}

/// Whether a bot's imagined games keep up with the real one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Level,
    /// Its last answer was not searched, as after a restart.
    Behind,
    /// Nor was one that it had time to catch up for.
    Lost,
}

impl<'g> Session<'g> {
    /// Plays a game that has a history. Its bots last from turn to turn, each with the games that it
    /// has imagined for its seat. Other games need the stack that those take.
    #[inline(never)]
    pub(super) fn play_with_lasting_bots<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &mut dyn TableScreen<B>,
    ) -> Flow {
        let strategy = Strategy::default_for(self.game.rules());
        let memory = memory::take_for_beliefs(&mut self.spare);
        let least = memory::believer_words(strategy, &self.game);
        let seats =
            usize::from(self.game.seats()).saturating_sub(self.people.count_ones() as usize);
        let count = seats.min(memory.len() / least).clamp(1, MOST_OPPONENTS);
        // With more, a bot would imagine more games than it has time to follow.
        let share = (memory.len() / count).min(2 * least);
        let mut opponents = Vec::<_, MOST_OPPONENTS>::new();
        for memory in memory.chunks_exact_mut(share).take(count) {
            self.add_opponent(device, memory, &mut opponents);
        }
        self.take_steps(device, table, &mut opponents)
    }

    #[inline(never)]
    fn add_opponent(
        &self,
        device: &mut Device<'_, impl Board>,
        memory: &'g mut [u32],
        opponents: &mut VecView<Opponent<'g>>,
    ) {
        let strategy = Strategy::default_for(self.game.rules());
        let (bot, pace) = (Bot::new(strategy, device.seed(), memory), Pace::Level);
        opponents.push(Opponent { bot, pace }).ok();
    }

    /// Gets a bot's answer, which seems to take at least `least_millis`. With no `lasting` bots,
    /// it makes one for this thought.
    pub(super) fn ask_bot<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &dyn TableScreen<B>,
        lasting: &mut [Opponent<'g>],
        seat: Seat,
        least_millis: u32,
    ) -> Flow<Answer> {
        if self.is_snapshot_due() {
            self.save_afresh(device, false)?;
        }
        let earlier_bots = (!self.people & ((1 << seat) - 1)).count_ones() as usize;
        if let Some(turn) = earlier_bots.checked_rem(lasting.len()) {
            let Opponent { bot, pace } = &mut lasting[turn];
            return self.think(device, table, seat, least_millis, bot, pace);
        }
        let mut bot = Bot::new(
            Strategy::default_for(self.game.rules()),
            device.seed(),
            core::mem::take(&mut self.spare),
        );
        let answer = self.think(
            device,
            table,
            seat,
            least_millis,
            &mut bot,
            &mut Pace::Level,
        );
        self.spare = bot.into_memory();
        answer
    }

    fn think<B: Board>(
        &self,
        device: &mut Device<'_, B>,
        table: &dyn TableScreen<B>,
        seat: Seat,
        least_millis: u32,
        bot: &mut Bot<&mut [u32]>,
        pace: &mut Pace,
    ) -> Flow<Answer> {
        let most_millis = match pace {
            Pace::Behind => CATCH_UP_MILLIS,
            _ => THINK_MILLIS,
        };
        let mut scene = self.scene(device, table);
        let (mut taken, mut is_hurried) = (0, false);
        loop {
            let before = device.now();
            let thought = bot
                .think(&self.game, seat, 1)
                .map_err(|error| match error {
                    BotError::Fault(fault) => faulted(device, &fault),
                    other => broken(device, phrase::RULES_FAULT, format_args!("{other}")),
                })?;
            if thought.is_none() && taken / TICK_MILLIS > scene.tick.into() {
                scene.tick += 1;
                table.draw(&mut device.canvas, &scene);
                device.show();
            }
            // Time spent on another page, which a press may open, is not time spent thinking.
            taken += (device.now() - before) as u32;
            if let Some(answer) = thought {
                log!("bot {} took {} ms", seat, taken);
                let has_searched = bot.take_unsearched() == 0;
                if !has_searched {
                    log!("bot {} did not search", seat);
                }
                *pace = match (*pace, has_searched) {
                    (Pace::Lost, _) | (Pace::Behind, false) => Pace::Lost,
                    (Pace::Level, false) => Pace::Behind,
                    (_, true) => Pace::Level,
                };
                let left = if is_hurried {
                    0
                } else {
                    least_millis.saturating_sub(taken)
                };
                return scene.pause(device, left).map(|_| answer);
            }
            is_hurried |= scene.pause(device, 0)? == Some(Button::A);
            if taken >= most_millis {
                bot.hurry();
            }
        }
    }
}
