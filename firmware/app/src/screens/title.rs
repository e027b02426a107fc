//! The title screen and its menu.

use core::convert::Infallible;

use fuda_cartridge::Cartridge;

use super::cartridges::{self, Labels};
use super::{lobby, settings};
use crate::board::{Board, Off};
use crate::draw::{
    Align, Canvas, CardArt, CardBack, CardSize, Font, List, Row, SCREEN_SIZE, Value, point, rect,
    theme,
};
use crate::games::BUILT_IN;
use crate::input::Button;
use crate::storage::{GameId, Slot};
use crate::{Arena, Device, phrase};

const BANNER_HEIGHT: i32 = 84;

#[derive(Clone, Copy)]
enum Item {
    BuiltIn(GameId, &'static Cartridge<'static>),
    Cartridge(Slot),
    Cartridges,
    Settings,
}

pub fn menu(device: &mut Device<'_, impl Board>, arena: &mut Arena) -> Result<Infallible, Off> {
    let hand = deal(device.seed());
    let mut list = List::default();
    let mut labels = cartridges::labels(device);
    loop {
        let language = device.language();
        match pick(device, &labels, hand, &mut list)? {
            Item::BuiltIn(id, game) => lobby::open(
                device,
                arena,
                id,
                cartridges::title(game, language),
                game.pack,
            )?,
            Item::Cartridge(slot) => {
                let label = &labels[slot.index()];
                lobby::wait_screen(device, label.row(language).0);
                match device.storage.cartridge_pack(slot) {
                    Some(pack) => {
                        lobby::open(device, arena, slot.game(), label.row(language).0, &pack)?
                    }
                    None => cartridges::manage(device, &mut labels, slot)?,
                }
            }
            Item::Cartridges => cartridges::list(device, &mut labels)?,
            Item::Settings => settings::edit(device)?,
        }
    }
}

fn pick(
    device: &mut Device<'_, impl Board>,
    labels: &Labels,
    hand: [u8; 3],
    list: &mut List,
) -> Result<Item, Off> {
    let language = device.language();
    let mut lines = heapless::Vec::<(Item, Row<'_>), 12>::new();
    let in_play = |id| {
        if device.storage.has_save(id) {
            Value::Note(language.of(phrase::IN_PLAY))
        } else {
            Value::None
        }
    };
    for (number, game) in BUILT_IN.iter().enumerate() {
        let id = GameId::built_in(number).unwrap_or_default();
        lines
            .push((
                Item::BuiltIn(id, game),
                Row(cartridges::title(game, language), in_play(id)),
            ))
            .ok();
    }
    for (slot, label) in Slot::ALL
        .into_iter()
        .zip(labels)
        .filter(|(_, label)| label.is_installed())
    {
        let Row(title, value) = label.row(language);
        lines
            .push((
                Item::Cartridge(slot),
                Row(
                    title,
                    if value == Value::None {
                        in_play(slot.game())
                    } else {
                        value
                    },
                ),
            ))
            .ok();
    }
    for (item, title) in [
        (Item::Cartridges, phrase::CARTRIDGES),
        (Item::Settings, phrase::SETTINGS),
    ] {
        lines
            .push((item, Row(language.of(title), Value::More)))
            .ok();
    }
    log!("menu");
    loop {
        let tagline = language.of(phrase::TAGLINE);
        banner(&mut device.canvas, tagline, hand, device.profile.card_back);
        let area = rect(8, BANNER_HEIGHT + 7, SCREEN_SIZE - 16, 145);
        list.draw_with(&mut device.canvas, area, lines.len(), &mut |index, draw| {
            draw(lines[index].1)
        });
        device.show();
        match device.press()? {
            Button::A => return Ok(lines[list.selected].0),
            button => list.navigate(button, lines.len()),
        }
    }
}

/// Three different cards, as numbers in a sorted deck.
fn deal(seed: [u8; 32]) -> [u8; 3] {
    let first = seed[0] % 52;
    let second = first + 1 + seed[1] % 25;
    [first, second % 52, (second + 1 + seed[2] % 25) % 52]
}

/// Starts a picture with the name of the handheld and a few cards.
pub fn banner(canvas: &mut Canvas<'_>, tagline: &str, hand: [u8; 3], back: CardBack) {
    canvas.fill(rect(0, 0, SCREEN_SIZE, BANNER_HEIGHT - 1), theme::SHADE);
    canvas.fill(rect(0, BANNER_HEIGHT - 1, SCREEN_SIZE, 1), theme::GOLD);
    canvas.fill(
        rect(0, BANNER_HEIGHT, SCREEN_SIZE, SCREEN_SIZE),
        theme::FELT,
    );
    canvas.wordmark(point(22, 45), theme::GOLD);
    canvas.text(
        rect(8, 50, 100, 16),
        tagline,
        Font::Small.ink(theme::MUTED).aligned(Align::Centre),
    );
    let faces = [CardArt::Back(back)]
        .into_iter()
        .chain(hand.map(CardArt::of_deck));
    for (face, (x, y)) in faces.zip([(118, 17), (141, 12), (164, 10), (187, 14)]) {
        canvas.card(point(x, y), CardSize::Large, face);
    }
}
