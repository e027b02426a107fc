//! Reads the deck lists that arguments name.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use fuda_core::{Seat, Setup};
use fuda_lab::deck_list::{self, DeckList, Section};
use fuda_session::Copies;

use crate::{input, terminal};

const MOST_BYTES: usize = 1 << 20;
const MOST_NAME_TABLE_BYTES: usize = 16 << 20;

/// Reads a file, standard input (`-`) or a `ydke://` link, and prints the list's warnings.
/// `names` is a file for [`DeckList::with_names`].
pub fn read(source: &Path, names: Option<&Path>) -> Result<DeckList> {
    let (label, text) = match source
        .to_str()
        .filter(|it| it.starts_with(deck_list::LINK_SCHEME))
    {
        Some(link) => ("the link".to_owned(), link.to_owned()),
        None => (input::name(source), input::read_text(source, MOST_BYTES)?),
    };
    let mut list = deck_list::parse(&text).context(label.clone())?;
    if let Some(names) = names {
        let table = input::read_text(names, MOST_NAME_TABLE_BYTES)?;
        list = list.with_names(&table).context(input::name(names))?;
    }
    for warning in list.warnings() {
        terminal::message("warning", &format!("{label}: {warning}"));
    }
    Ok(list)
}

/// Applies each `[SEAT=]FILE`, and gives the cards that it has added.
pub fn add(setup: &mut Setup<'_>, decks: &[String], names: Option<&Path>) -> Result<Vec<Copies>> {
    let mut cards = Vec::new();
    let mut served: Vec<Seat> = Vec::new();
    for deck in decks {
        let numbered = deck.split_once('=');
        let (seat, file) = numbered
            .and_then(|(seat, file)| Some((seat.parse().ok()?, file)))
            .unwrap_or((served.last().map_or(0, |seat| seat + 1), deck));
        let last = setup.seats() - 1;
        ensure!(
            seat <= last,
            "there is no seat {seat} for {file}; the seats are 0 to {last}"
        );
        ensure!(!served.contains(&seat), "seat {seat} has two deck lists");
        served.push(seat);
        let list = read(Path::new(file), names)?;
        let warn = |section: Section| {
            let heading = section.heading();
            terminal::message("warning", &format!("the game has no use for \"{heading}\""));
        };
        list.add_to(setup, seat, warn)
            .with_context(|| file.to_owned())?;
        let placed = list.placed(setup.rules(), seat, |_| {})?.into_iter();
        cards.extend(
            placed
                .filter_map(|(place, face, it)| Copies::new(setup.rules(), place, face, it.count)),
        );
    }
    Ok(cards)
}
