//! Random play in one call, for simulations and searches.

use rand_core::RngCore;

use crate::state::header;
use crate::store::history::kind;
use crate::vm::{Caller, Chance, Listener};
use crate::{Fault, Game, Memory};

impl<M: Memory> Game<'_, M> {
    /// Plays on with no events until the game ends or `limit` answers have been given, and
    /// returns how many were. The game goes just as with [`advance`](Self::advance) and
    /// [`answer_randomly`](Self::answer_randomly), but most asks are answered without stopping.
    pub fn play_randomly(&mut self, rng: &mut impl RngCore, limit: u64) -> Result<u64, Fault> {
        let mut answers = limit;
        loop {
            let (mut machine, mut log) = self.machine_and_log();
            machine.block.write(header::EVENTS, &[0, 0]);
            machine.block.set(header::STEPS, 0);
            if machine.block.read().is_running() {
                let is_logged = log.is_kept();
                let listener: Listener<'_> = &mut |seat, answer| {
                    log.add(kind::ANSWER, seat, bytemuck::must_cast_slice(answer));
                };
                let chance = Chance {
                    rng,
                    answers: &mut answers,
                    listener: if is_logged { Some(listener) } else { None },
                };
                machine.play_with(u32::MAX, Caller::Chance(chance));
            }
            let (block, waiting) = (self.block(), self.block().waiting());
            if block.has_faulted() {
                return Err(self.describe(block.trap()));
            } else if self.outcome().is_some() || waiting != 0 && answers == 0 {
                return Ok(limit - answers);
            } else if waiting != 0 {
                self.answer_randomly(waiting.trailing_zeros() as u8, rng)?;
                answers -= 1;
            }
        }
    }
}
