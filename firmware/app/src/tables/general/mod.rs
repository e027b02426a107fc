//! The table for any pack, drawn from its zones, entries and prompts alone.

mod cards;
mod choices;
mod look;
mod number;
mod overview;
mod plays;
mod strip;

use fuda_core::{Answer, Prompt, PromptKind};

use super::{Behaviour, TableScreen};
use crate::board::Board;
use crate::draw::Canvas;
use crate::input::Button;
use crate::play::{Flow, Line, Scene};
use crate::{Device, Phrase, phrase};
pub use look::look;

pub struct General;

impl<B: Board> TableScreen<B> for General {
    fn behaviour(&self) -> &'static Behaviour {
        &Behaviour {
            has_secrets: true,
            is_general: true,
            bot_millis: crate::play::BEAT_MILLIS,
            controls: phrase::GENERAL_CONTROLS,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        canvas.page(
            scene.title(),
            &[
                (Button::B, scene.say(phrase::PAUSE)),
                (Button::Y, scene.say(phrase::TABLE)),
            ],
        );
        overview::with_hand(canvas, scene, overview::BOTTOM, &|_| strip::Mark::Plain);
    }

    fn ask(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
    ) -> Flow<Answer> {
        match prompt.kind() {
            PromptKind::Number { min, max, .. } => loop {
                let title = question(scene, prompt, phrase::CHOOSE_A_NUMBER);
                match number::ask(device, scene, &title, min, max)? {
                    Some(number) => return Ok(Answer::Number(number)),
                    None => _ = scene.handle(device, Button::B)?,
                }
            },
            PromptKind::Cards { .. } | PromptKind::Order(_) | PromptKind::Combination => {
                cards::ask(device, scene, prompt)
            }
            _ => choices::insist(device, scene, prompt),
        }
    }
}

/// The prompt's own words, or else `plain`.
fn question(scene: &Scene<'_>, prompt: &Prompt<'_>, plain: Phrase) -> Line {
    prompt.question().map_or_else(
        || Line::try_from(scene.say(plain)).unwrap_or_default(),
        |text| scene.text(text),
    )
}
