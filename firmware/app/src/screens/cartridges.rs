//! Installing, listing and deleting cartridges.

use fuda_cartridge::{Cartridge, Damage};
use heapless::String;

use super::{choose, confirm, notice, report};
use crate::board::{Board, Off};
use crate::draw::{List, Row, Value, format};
use crate::storage::{self, Arrival, Slot};
use crate::{Device, Language, Phrase, phrase};

/// What menus say of a slot. It is a copy, so that the flash is checked once and not borrowed.
pub enum Label {
    Empty,
    Sound {
        /// A cartridge's header has an English title and a Japanese one.
        titles: [String<80>; 2],
        size: String<8>,
    },
    Damaged(Damage),
}

pub type Labels = [Label; Slot::ALL.len()];

impl Label {
    fn of(device: &Device<'_, impl Board>, slot: Slot) -> Self {
        match device.storage.cartridge(slot) {
            None => Self::Empty,
            Some(Err(damage)) => Self::Damaged(damage),
            Some(Ok(cartridge)) => Self::Sound {
                titles: [Language::English, Language::Japanese]
                    .map(|language| format(format_args!("{}", title(&cartridge, language)))),
                size: format(format_args!("{} KB", cartridge.pack.len().div_ceil(1024))),
            },
        }
    }

    pub fn is_installed(&self) -> bool {
        !matches!(self, Self::Empty)
    }

    pub fn row(&self, language: Language) -> Row<'_> {
        match self {
            Self::Empty => Row("–", Value::Note(language.of(phrase::EMPTY))),
            Self::Sound { titles, .. } => Row(
                &titles[usize::from(language == Language::Japanese)],
                Value::None,
            ),
            Self::Damaged(damage) => {
                let remark = match damage {
                    Damage::Corrupt => phrase::DAMAGED,
                    Damage::Newer(_) => phrase::TOO_NEW,
                };
                Row(
                    language.of(phrase::CARTRIDGE),
                    Value::Warning(language.of(remark)),
                )
            }
        }
    }
}

pub fn labels(device: &Device<'_, impl Board>) -> Labels {
    Slot::ALL.map(|slot| Label::of(device, slot))
}

pub fn title<'a>(cartridge: &Cartridge<'a>, language: Language) -> &'a str {
    let preferred = match language {
        Language::Japanese => cartridge.japanese,
        _ => cartridge.english,
    };
    [preferred, cartridge.english]
        .into_iter()
        .find(|title| !title.is_empty())
        .unwrap_or(cartridge.name)
}

fn explain(damage: Damage) -> Phrase {
    match damage {
        Damage::Corrupt => phrase::CARTRIDGE_DAMAGED,
        Damage::Newer(_) => phrase::CARTRIDGE_TOO_NEW,
    }
}

/// Deals with a cartridge that has been dropped on the device, if there is one. Tells whether
/// the player's attention is now on that, and not on the game that was being played.
pub fn receive(device: &mut Device<'_, impl Board>) -> Result<bool, Off> {
    let Some(arrival) = device.storage.arrival() else {
        return Ok(false);
    };
    log!("cartridge arrived: {}", arrival);
    let language = device.language();
    let slot = match arrival {
        Arrival::For(slot) => Some(slot),
        Arrival::Interrupts(slot) if may_interrupt(device, slot)? => Some(slot),
        // It stays in the inbox until the next start.
        Arrival::Interrupts(_) => return Ok(false),
        Arrival::NoRoom => make_room(device)?,
        Arrival::Damaged(damage) => {
            notice(
                device,
                language.of(phrase::NOT_INSTALLED),
                language.of(explain(damage)),
            )?;
            None
        }
    };
    let Some(slot) = slot else {
        let outcome = device.storage.dismiss_arrival();
        return report(device, outcome).map(|()| true);
    };
    super::lobby::wait_screen(device, language.of(phrase::CARTRIDGES));
    let outcome = device.storage.install(slot);
    settle(device, outcome)?;
    if let (label @ Label::Sound { .. }, Ok(())) = (Label::of(device, slot), outcome) {
        let heading = language.of(phrase::INSTALLED);
        notice(device, heading, label.row(language).0)?;
    }
    Ok(true)
}

/// Asks whether a new version may end the game in progress.
fn may_interrupt(device: &mut Device<'_, impl Board>, slot: Slot) -> Result<bool, Off> {
    let (language, label) = (device.language(), Label::of(device, slot));
    let heading = label.row(language).0;
    let why = phrase::NEW_VERSION;
    notice(device, heading, language.of(why))?;
    // Keeping comes first, so that tapping A through the screens ends nothing.
    let update = language.of(phrase::UPDATE);
    let rows = [
        Row(language.of(phrase::KEEP_MY_GAME), Value::None),
        Row(update, Value::More),
    ];
    let question = phrase::CONFIRM_UPDATE;
    Ok(
        choose(device, heading, &rows, &mut List::default())? == Some(1)
            && confirm(device, heading, language.of(question), update)?,
    )
}

fn make_room(device: &mut Device<'_, impl Board>) -> Result<Option<Slot>, Off> {
    let (language, labels) = (device.language(), labels(device));
    let mut list = List::default();
    while let Some(slot) = pick(device, &labels, phrase::REPLACE_WHICH, &mut list)? {
        let question = phrase::CONFIRM_REPLACE;
        if confirm(
            device,
            labels[slot.index()].row(language).0,
            language.of(question),
            language.of(phrase::REPLACE),
        )? {
            return Ok(Some(slot));
        }
    }
    Ok(None)
}

pub fn list(device: &mut Device<'_, impl Board>, labels: &mut Labels) -> Result<(), Off> {
    let mut list = List::default();
    while let Some(slot) = pick(device, labels, phrase::CARTRIDGES, &mut list)? {
        manage(device, labels, slot)?;
    }
    Ok(())
}

fn pick(
    device: &mut Device<'_, impl Board>,
    labels: &Labels,
    heading: Phrase,
    list: &mut List,
) -> Result<Option<Slot>, Off> {
    let language = device.language();
    let rows = labels.each_ref().map(|label| match label {
        Label::Sound { size, .. } => Row(label.row(language).0, Value::Note(size)),
        _ => label.row(language),
    });
    Ok(choose(device, language.of(heading), &rows, list)?.map(|index| Slot::ALL[index]))
}

/// Says what is in a slot, and offers to delete it.
pub fn manage(
    device: &mut Device<'_, impl Board>,
    labels: &mut Labels,
    slot: Slot,
) -> Result<(), Off> {
    let language = device.language();
    let label = &labels[slot.index()];
    let heading = label.row(language).0;
    match *label {
        Label::Empty => {
            return notice(
                device,
                language.of(phrase::EMPTY_SLOT),
                language.of(phrase::HOW_TO_ADD),
            );
        }
        Label::Damaged(damage) => notice(device, heading, language.of(explain(damage)))?,
        Label::Sound { .. } => {}
    }
    // Keeping comes first, so that tapping A through the screens deletes nothing.
    let delete = language.of(phrase::DELETE);
    let rows = [
        Row(language.of(phrase::KEEP), Value::None),
        Row(delete, Value::More),
    ];
    let question = phrase::CONFIRM_DELETE;
    if choose(device, heading, &rows, &mut List::default())? == Some(1)
        && confirm(device, heading, language.of(question), delete)?
    {
        super::lobby::wait_screen(device, heading);
        let outcome = device.storage.delete_cartridge(slot);
        labels[slot.index()] = Label::of(device, slot);
        settle(device, outcome)?;
    }
    Ok(())
}

/// Follows a change of cartridges, which may have removed scores.
fn settle(
    device: &mut Device<'_, impl Board>,
    outcome: Result<(), storage::Error>,
) -> Result<(), Off> {
    device.profile = device.storage.profile();
    report(device, outcome)
}
