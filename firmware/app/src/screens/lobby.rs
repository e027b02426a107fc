//! A game's front page: continue, new game, options and help.

use fuda_core::Rules;

use super::{confirm, notice, options, read, report};
use crate::board::{Board, Off};
use crate::draw::{Align, Font, List, Row, Value, format, rect, theme};
use crate::input::Button;
use crate::play::{self, Choices, Flow, Stop};
use crate::storage::GameId;
use crate::tables::{self, Behaviour};
use crate::{Arena, Device, phrase};

/// Runs a game's front page until the player goes back to the menu.
pub fn open<B: Board>(
    device: &mut Device<'_, B>,
    arena: &mut Arena,
    id: GameId,
    title: &str,
    pack: &[u8],
) -> Result<(), Off> {
    let language = device.language();
    wait_screen(device, title);
    let rules = match Rules::load(pack) {
        Ok(rules) => rules,
        Err(error) => {
            return notice(
                device,
                title,
                &format::<200>(format_args!(
                    "{}\n{error}",
                    language.of(phrase::CANNOT_LOAD)
                )),
            );
        }
    };
    let mut choices = Choices::new(&rules);
    choices.decode(device.profile.choices(id));
    let mut list = List::default();
    loop {
        let items = &[
            phrase::RESUME,
            phrase::NEW_GAME,
            phrase::OPTIONS,
            phrase::HOW_TO_PLAY,
        ][usize::from(!device.storage.has_save(id))..];
        let canvas = &mut device.canvas;
        canvas.page(
            title,
            &[
                (Button::A, language.of(phrase::SELECT)),
                (Button::B, language.of(phrase::BACK)),
            ],
        );
        let height = items.len() as i32 * list.row_height();
        list.draw_with(
            canvas,
            rect(8, 214 - height, 224, height),
            items.len(),
            &mut |index, draw| {
                draw(Row(
                    language.of(items[index]),
                    if index + 2 < items.len() {
                        Value::None
                    } else {
                        Value::More
                    },
                ));
            },
        );
        canvas.excerpt(
            rect(10, 32, 220, 180 - height),
            rules.name().help(language.in_pack(&rules).language()),
            Font::Small.ink(theme::MUTED),
        );
        device.show();
        match (device.press()?, items[list.selected]) {
            (Button::B, _) => return Ok(()),
            (Button::A, phrase::RESUME) => return resume(device, arena, id, title),
            (Button::A, phrase::NEW_GAME) => {
                let lost = phrase::GAME_WILL_BE_LOST;
                if !options::check(device, &choices.setup)?
                    || device.storage.has_save(id)
                        && !confirm(
                            device,
                            title,
                            language.of(lost),
                            language.of(phrase::NEW_GAME),
                        )?
                {
                    continue;
                }
                wait_screen(device, title);
                let flow = play::start(device, arena, id, &mut choices);
                if !settle(device, id, flow)? {
                    return Ok(());
                }
                list = List::default();
            }
            (Button::A, phrase::HOW_TO_PLAY) => tables::with_table::<B, _>(id, &rules, |table| {
                help(device, &rules, table.behaviour())
            })?,
            (Button::A, _) => {
                options::edit(device, &mut choices)?;
                device.profile.set_choices(id, &choices.encode());
                let outcome = device.save_profile();
                report(device, outcome)?;
            }
            (button, _) => list.navigate(button, items.len()),
        }
    }
}

pub fn resume(
    device: &mut Device<'_, impl Board>,
    arena: &mut Arena,
    id: GameId,
    title: &str,
) -> Result<(), Off> {
    wait_screen(device, title);
    let flow = play::resume(device, arena, id);
    settle(device, id, flow).map(drop)
}

/// Tidies up after a game. Returns whether it was played to its end.
fn settle(device: &mut Device<'_, impl Board>, id: GameId, flow: Flow) -> Result<bool, Off> {
    let outcome = match flow {
        Err(Stop::Off) => return Err(Off),
        Err(Stop::Leave) => Ok(()),
        Ok(()) | Err(Stop::Ended | Stop::Broken) => device.storage.discard(id),
    };
    device.profile.playing = None;
    let outcome = outcome.and(device.save_profile());
    report(device, outcome).map(|()| matches!(flow, Ok(()) | Err(Stop::Ended)))
}

/// Something to show before work that takes longer than a press may.
pub fn wait_screen(device: &mut Device<'_, impl Board>, title: &str) {
    device.canvas.page(title, &[(Button::A, "")]);
    device.canvas.text(
        rect(0, 110, 240, 20),
        "…",
        Font::Body.ink(theme::MUTED).aligned(Align::Centre),
    );
    device.show();
}

/// The pack's own help, and what the buttons do.
pub fn help(
    device: &mut Device<'_, impl Board>,
    rules: &Rules<'_>,
    behaviour: &Behaviour,
) -> Result<(), Off> {
    let language = device.language();
    read(
        device,
        language.of(phrase::HOW_TO_PLAY),
        &[
            rules.name().help(language.in_pack(rules).language()),
            language.of(behaviour.controls),
        ],
        0,
    )
}
