//! The screens. Each is a function that returns when the player leaves it.

mod cartridges;
mod dialogs;
mod lobby;
mod newer_data;
mod options;
mod settings;
mod title;

use crate::board::{Board, Off, Parts};
use crate::{Device, Memory};
pub use dialogs::{choose, confirm, notice, read, report};
pub use lobby::help;

/// Runs the handheld until it is switched [`Off`].
pub fn run(
    parts: Parts<impl Board>,
    memory: &mut Memory,
) -> Result<core::convert::Infallible, Off> {
    let device = &mut Device::new(parts, &mut memory.frame);
    newer_data::guard(device)?;
    if device.profile.language.is_none() {
        settings::ask_language(device)?;
    }
    let has_arrived = cartridges::receive(device)?;
    if let Some(game) = device.profile.playing.take() {
        let outcome = device.save_profile();
        report(device, outcome)?;
        if !has_arrived && device.storage.has_save(game) {
            lobby::resume(device, &mut memory.arena, game, "fuda")?;
        }
    }
    title::menu(device, &mut memory.arena)
}
