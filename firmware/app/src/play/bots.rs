//! The computer players: the pack's own bot if it has one, and otherwise the engine's search.

use fuda_core::bot::{Bot, BotError, Strategy};
use fuda_core::{Answer, Seat};

use super::{Flow, RULES_FAULT, Session, broken, faulted, memory};
use crate::Device;
use crate::board::Board;
use crate::input::Button;
use crate::tables::Table;

/// A search is told to answer after this long, which leaves it time to do so within half a second.
const THINK_MILLIS: u32 = 380;
/// How often the screen shows that a bot is thinking.
const TICK_MILLIS: u32 = 130;

/// The bot that plays all the computer's seats. In a game with a history it lasts from turn to turn,
/// and goes on from the games that it last imagined.
pub(super) type Opponent<'g> = Option<Bot<&'g mut [u32]>>;

impl<'g> Session<'g> {
    /// Gets a bot's answer, which seems to take at least `least_millis`.
    pub(super) fn ask_bot<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        table: &dyn Table<B>,
        opponent: &mut Opponent<'g>,
        seat: Seat,
        least_millis: u32,
    ) -> Flow<Answer> {
        if self.is_snapshot_due() {
            self.save_afresh(device, false)?;
        }
        let bot = opponent.get_or_insert_with(|| {
            let memory = match self.game.has_history() {
                true => memory::take_for_beliefs(&mut self.spare),
                false => core::mem::take(&mut self.spare),
            };
            let strategy = Strategy::default_for(self.game.rules());
            Bot::new(strategy, device.seed(), memory)
        });
        let answer = self.think(device, table, seat, least_millis, bot);
        if let Some(bot) = opponent.take_if(|_| self.spare.is_empty()) {
            self.spare = bot.into_memory();
        }
        answer
    }

    fn think<B: Board>(
        &self,
        device: &mut Device<'_, B>,
        table: &dyn Table<B>,
        seat: Seat,
        least_millis: u32,
        bot: &mut Bot<&mut [u32]>,
    ) -> Flow<Answer> {
        let mut scene = self.scene(device, table);
        let (mut taken, mut is_hurried) = (0, false);
        loop {
            let before = device.now();
            let thought = bot
                .think(&self.game, seat, 1)
                .map_err(|error| match error {
                    BotError::Fault(fault) => faulted(device, &fault),
                    other => broken(device, RULES_FAULT, format_args!("{other}")),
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
                if bot.take_unsearched() != 0 {
                    log!("bot {} did not search", seat);
                }
                let left = if is_hurried {
                    0
                } else {
                    least_millis.saturating_sub(taken)
                };
                return scene.pause(device, left).map(|_| answer);
            }
            is_hurried |= scene.pause(device, 0)? == Some(Button::A);
            if taken >= THINK_MILLIS {
                bot.hurry();
            }
        }
    }
}
