//! Solo hold'em: two cards, the board, and the best hand that they make.

use fuda_core::{Answer, EntryId, Outcome, Owner, Prompt, Rules, poker};

use super::actions::Actions;
use super::{Zones, draw_cards};
use crate::board::Board;
use crate::draw::{Align, Canvas, CardSize, Font, point, rect, theme};
use crate::input::Button;
use crate::play::{Flow, Scene};
use crate::tables::{Behaviour, TableScreen};
use crate::{Device, phrase};

pub struct Solo {
    zones: Zones,
    street: EntryId,
    best_hand: EntryId,
}

impl Solo {
    pub fn new(rules: &Rules<'_>) -> Option<Self> {
        Some(Self {
            zones: Zones::find(rules)?,
            street: rules.find_entry("street")?,
            best_hand: rules.find_entry("best_hand")?,
        })
    }

    fn paint(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        canvas.page(&scene.entry_text(self.street, Owner::Global), &[]);
        let best = poker::best_five(&self.zones.cards(scene, 0).unwrap_or_default());
        draw_cards(
            canvas,
            scene,
            self.zones.board.shared(),
            (point(7, 38), CardSize::Large, 5),
            &best,
        );
        draw_cards(
            canvas,
            scene,
            self.zones.hole.of(0),
            (point(76, 150), CardSize::Large, 2),
            &best,
        );
        canvas.text(
            rect(0, 103, 240, 22),
            self.zones.hand_name(scene, 0),
            Font::Body.ink(theme::GOLD).aligned(Align::Centre),
        );
        canvas.text(
            rect(0, 125, 240, 16),
            &scene.entry_text(self.best_hand, Owner::Global),
            Font::Small.ink(theme::MUTED).aligned(Align::Centre),
        );
    }
}

impl<B: Board> TableScreen<B> for Solo {
    fn behaviour(&self) -> &'static Behaviour {
        &Behaviour {
            has_secrets: false,
            is_general: false,
            bot_millis: 900,
            controls: phrase::SOLO_CONTROLS,
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>) {
        self.paint(canvas, scene);
    }

    fn ask(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
    ) -> Flow<Answer> {
        Ok(Actions::of(device, scene, prompt)?
            .pick(device, scene, &|canvas| self.paint(canvas, scene))?
            .answer(0))
    }

    fn finish(
        &mut self,
        device: &mut Device<'_, B>,
        scene: &Scene<'_>,
        outcome: Outcome<'_>,
    ) -> Flow {
        // After a fold there is nothing more to see.
        if outcome.winners != 0 {
            self.paint(&mut device.canvas, scene);
            device.canvas.hints(&[(Button::A, scene.say(phrase::OK))]);
            device.show();
            while !matches!(device.press()?, Button::A | Button::B) {}
        }
        Ok(())
    }
}
