//! Hold'em against others: its pace, and the player's turn.

mod paint;

use fuda_core::{Answer, EntryId, Event, Owner, Prompt, Rules, Seat, Text, Value, limits};

use super::actions::Actions;
use super::raise::{self, Stakes};
use super::{Zones, showdown};
use crate::board::Board;
use crate::draw::Canvas;
use crate::input::Button;
use crate::play::{Flow, Scene, Stop};
use crate::tables::{Behaviour, TableScreen};
use crate::{Device, phrase};

const MESSAGE_MILLIS: u32 = 550;
/// For a hand that is shown or won.
const RESULT_MILLIS: u32 = 1400;

pub struct Holdem {
    zones: Zones,
    button: EntryId,
    pot: EntryId,
    stack: EntryId,
    wager: EntryId,
    last_action: EntryId,
    least_bet: EntryId,
    /// What each seat has won of this hand's pots.
    won: [i32; limits::SEATS],
}

impl Holdem {
    pub fn new(rules: &Rules<'_>) -> Option<Self> {
        let entry = |key| rules.find_entry(key);
        Some(Self {
            zones: Zones::find(rules)?,
            button: entry("button")?,
            pot: entry("pot")?,
            stack: entry("stack")?,
            wager: entry("wager")?,
            last_action: entry("last_action")?,
            least_bet: entry("small_bet")?,
            won: [0; limits::SEATS],
        })
    }

    fn stakes(&self, scene: &Scene<'_>, me: Seat) -> Stakes {
        let wager = |seat| scene.number(self.wager, Owner::Seat(seat));
        let level = (0..scene.view.seats()).map(wager).max().unwrap_or(0);
        let pot = scene
            .number(self.pot, Owner::Global)
            .saturating_add(level - wager(me));
        Stakes {
            step: scene.number(self.least_bet, Owner::Global),
            level,
            pot,
        }
    }

    fn react<B: Board>(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        text: Text<'_>,
    ) -> Flow {
        let mut numbers = text.arguments().filter_map(Value::as_number);
        let (seat, amount) = (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0));
        let millis = match text.key() {
            "posts_ante" | "posts_blind" => return Ok(()),
            "new_hand" => {
                self.won.fill(0);
                MESSAGE_MILLIS
            }
            "wins" | "wins_side_pot" => {
                self.won[seat as usize % limits::SEATS] += amount;
                let is_shown = |seat| {
                    scene
                        .view
                        .cards(self.zones.hole.of(seat))
                        .any(|card| card.face_up)
                };
                if (0..scene.view.seats()).any(is_shown) {
                    let is_last = scene.number(self.pot, Owner::Global) == 0;
                    return if is_last {
                        showdown::show(device, scene, self.zones, &self.won)
                    } else {
                        Ok(())
                    };
                }
                RESULT_MILLIS
            }
            "is_out"
                if scene.people != 0
                    && scene
                        .people()
                        .all(|seat| scene.number(self.stack, Owner::Seat(seat)) == 0) =>
            {
                let left = (0..scene.view.seats())
                    .filter(|&seat| scene.number(self.stack, Owner::Seat(seat)) > 0)
                    .count();
                let place = scene.fill::<32>(phrase::finished(left + 1));
                // Nobody is left to watch the bots play on.
                scene.plaque(
                    device,
                    &[scene.say(phrase::OUT_OF_CHIPS), &place, ""],
                    &|canvas| TableScreen::<B>::draw(self, canvas, scene),
                )?;
                return Err(Stop::Ended);
            }
            "shows" | "turns_up" | "is_out" => RESULT_MILLIS,
            _ => MESSAGE_MILLIS,
        };
        TableScreen::<B>::draw(self, &mut device.canvas, scene);
        device.show();
        scene.pause(device, millis).map(drop)
    }
}

impl<B: Board> TableScreen<B> for Holdem {
    fn behaviour(&self) -> &'static Behaviour {
        &Behaviour {
            has_secrets: true,
            is_general: false,
            bot_millis: 250,
            controls: phrase::HOLDEM_CONTROLS,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        self.paint(canvas, scene);
        canvas.hints(&[
            (Button::A, scene.say(phrase::HURRY)),
            (Button::B, scene.say(phrase::PAUSE)),
            (Button::Y, scene.say(phrase::HISTORY)),
        ]);
    }

    fn animate(&mut self, device: &mut Device<'_, B>, scene: &Scene<'_>, event: Event<'_>) -> Flow {
        if let Event::Said(text) = event {
            self.react(device, scene, text)
        } else {
            Ok(())
        }
    }

    fn ask(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
    ) -> Flow<Answer> {
        let mut actions = Actions::of(device, scene, prompt)?;
        let table = |canvas: &mut Canvas<'_>| self.paint(canvas, scene);
        loop {
            let action = actions.pick(device, scene, &table)?;
            let amount = match action.amounts {
                (least, most) if least < most => raise::pick(
                    device,
                    scene,
                    action,
                    &self.stakes(scene, prompt.seat()),
                    &table,
                )?,
                (only, _) => Some(only),
            };
            if let Some(amount) = amount {
                return Ok(action.answer(amount));
            }
        }
    }
}
