//! The settings, and the screen test.

use super::{report, title};
use crate::board::{Board, Off};
use crate::draw::{
    BODY, CardArt, CardBack, CardSize, List, Row, Value, grid_position, point, rect, theme,
};
use crate::input::Button;
use crate::storage::Profile;
use crate::{Device, Language, phrase};

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Language,
    Brightness,
    CardBack,
    ScreenTest,
}

const SETTINGS: [Setting; 4] = [
    Setting::Language,
    Setting::Brightness,
    Setting::CardBack,
    Setting::ScreenTest,
];

/// The first screen of a new device, which has to speak every language.
pub fn ask_language(device: &mut Device<'_, impl Board>) -> Result<(), Off> {
    const ACES: [u8; 3] = [2, 1, 0];
    let rows = Language::ALL.map(|language| Row(language.name(), Value::None));
    let mut list = List::default();
    loop {
        let language = Language::ALL[list.selected];
        title::banner(
            &mut device.canvas,
            language.of(phrase::WELCOME),
            ACES,
            device.profile.card_back,
        );
        list.draw(&mut device.canvas, rect(48, 109, 144, 87), &rows);
        device
            .canvas
            .hints(&[(Button::A, language.of(phrase::SELECT))]);
        device.show();
        match device.press()? {
            Button::A => {
                device.profile.language = Some(language);
                return save(device);
            }
            button => list.navigate(button, rows.len()),
        }
    }
}

pub fn edit(device: &mut Device<'_, impl Board>) -> Result<(), Off> {
    let mut list = List::default();
    loop {
        draw(device, &mut list);
        match (device.press()?, SETTINGS[list.selected]) {
            (Button::B, _) => return Ok(()),
            (Button::A | Button::Right, Setting::ScreenTest) => screen_test(device)?,
            (button @ (Button::A | Button::Left | Button::Right), setting) => {
                change(&mut device.profile, setting, button);
                save(device)?;
            }
            (button, _) => list.navigate(button, SETTINGS.len()),
        }
    }
}

fn save(device: &mut Device<'_, impl Board>) -> Result<(), Off> {
    let outcome = device.save_profile();
    report(device, outcome)
}

fn change(profile: &mut Profile, setting: Setting, button: Button) {
    let turn = |index: usize, count: usize| {
        (index + if button == Button::Left { count - 1 } else { 1 }) % count
    };
    match setting {
        Setting::Language => {
            profile.language = Some(
                Language::ALL[turn(
                    profile.language.unwrap_or_default() as usize,
                    Language::ALL.len(),
                )],
            );
        }
        Setting::CardBack => {
            profile.card_back = CardBack::ALL[turn(profile.card_back as usize, CardBack::ALL.len())]
        }
        Setting::Brightness => {
            profile.brightness = match button {
                Button::Left => profile.brightness.saturating_sub(1).max(1),
                Button::Right => profile.brightness.saturating_add(1).min(Profile::BRIGHTEST),
                _ => profile.brightness % Profile::BRIGHTEST + 1,
            };
        }
        Setting::ScreenTest => {}
    }
}

fn draw(device: &mut Device<'_, impl Board>, list: &mut List) {
    let language = device.language();
    let Profile {
        brightness,
        card_back,
        ..
    } = device.profile;
    let back_name = match card_back {
        CardBack::Blue => phrase::BLUE,
        CardBack::Red => phrase::RED,
        CardBack::Purple => phrase::PURPLE,
    };
    let rows = SETTINGS.map(|setting| {
        let (label, value) = match setting {
            Setting::Language => (phrase::LANGUAGE, Value::Choice(language.name())),
            Setting::Brightness => (
                phrase::BRIGHTNESS,
                Value::Level(brightness, Profile::BRIGHTEST),
            ),
            Setting::CardBack => (phrase::CARD_BACK, Value::Choice(language.of(back_name))),
            Setting::ScreenTest => (phrase::SCREEN_TEST, Value::More),
        };
        Row(language.of(label), value)
    });
    let action = if SETTINGS[list.selected] == Setting::ScreenTest {
        phrase::SELECT
    } else {
        phrase::CHANGE
    };
    device.canvas.page(
        language.of(phrase::SETTINGS),
        &[
            (Button::A, language.of(action)),
            (Button::B, language.of(phrase::BACK)),
        ],
    );
    list.draw(&mut device.canvas, BODY, &rows);
    let back = CardArt::Back(card_back);
    for (place, face) in (0..).zip([back, back, CardArt::of_deck(49), CardArt::of_deck(0)]) {
        device
            .canvas
            .card(point(30 + 46 * place, 155), CardSize::Large, face);
    }
    device.show();
}

/// A whole deck with a cursor: it shows whether a board's colours, rotation and buttons are right.
fn screen_test(device: &mut Device<'_, impl Board>) -> Result<(), Off> {
    const CARDS: usize = 54;
    let language = device.language();
    let (mut cursor, mut face_down) = (0, 0u64);
    loop {
        device.canvas.page(language.of(phrase::SCREEN_TEST), &[]);
        device.canvas.status(language.of(phrase::B_GOES_BACK));
        for index in (0..CARDS).filter(|&index| index != cursor).chain([cursor]) {
            let face = match index {
                _ if face_down >> index & 1 == 1 => CardArt::Back(device.profile.card_back),
                _ => CardArt::of_deck(index as u8),
            };
            if index == cursor {
                device
                    .canvas
                    .card_halo(grid_position(index), CardSize::Small, theme::GOLD);
            }
            device
                .canvas
                .card(grid_position(index), CardSize::Small, face);
        }
        device.show();
        match device.press()? {
            Button::Up => cursor = (cursor + CARDS - 9) % CARDS,
            Button::Down => cursor = (cursor + 9) % CARDS,
            Button::Left => cursor = (cursor + CARDS - 1) % CARDS,
            Button::Right => cursor = (cursor + 1) % CARDS,
            Button::A => face_down ^= 1 << cursor,
            Button::X => face_down = u64::MAX,
            Button::Y => face_down = 0,
            Button::B => return Ok(()),
        }
    }
}
