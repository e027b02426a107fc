//! Matches a list to a game's cards, and fills the zones that take one.

use std::collections::HashMap;

use fuda_core::{
    Event, Face, FaultKind, Game, Language, Place, Rules, Seat, Setup, Step, ZoneInfo, limits,
};

use super::list::{DeckList, Entry, Section, shortened};
use crate::error::{Context, Result, bail, ensure};
use crate::{card_text, suggest};

/// More unknown cards than this are counted, not named.
const MAX_NAMED: usize = 60;
/// The bytes kept of what a game says as it refuses a list.
const MAX_SAID: usize = 10_000;

impl DeckList {
    /// Gives a seat these cards, as [`placed`](Self::placed) finds them.
    pub fn add_to(
        &self,
        setup: &mut Setup<'_>,
        seat: Seat,
        unused: impl FnMut(Section),
    ) -> Result<()> {
        for (place, face, entry) in self.placed(setup.rules(), seat, unused)? {
            let (Entry { name, count }, limit) = (entry, limits::CARDS);
            setup.add_cards(place, face, *count).with_context(|| {
                format!(
                    "cannot add {count} of \"{name}\" (no game takes more than {limit} cards in all)"
                )
            })?;
        }
        Ok(())
    }

    /// Where a seat's cards go, and their faces, found by key, by name in any language or by their
    /// `code` attribute. `unused` is told of each section that the game has no zone for. The error
    /// names the cards that the game lacks.
    pub fn placed(
        &self,
        rules: &Rules<'_>,
        seat: Seat,
        mut unused: impl FnMut(Section),
    ) -> Result<Vec<(Place, Face, &Entry)>> {
        let zones: Vec<ZoneInfo> = rules.zones().filter(|zone| zone.takes_list).collect();
        ensure!(!zones.is_empty(), "the game takes no deck list");
        let catalog = Catalog::new(rules);
        let (mut placed, mut unknown) = (Vec::new(), Vec::new());
        for section in Section::ALL.into_iter().filter(|&it| self.size(it) > 0) {
            let Some(zone) = zone_for(section, &zones) else {
                unused(section);
                continue;
            };
            let place = Place {
                zone: zone.id,
                seat: zone.per_seat.then_some(seat),
            };
            for entry in self.cards(section) {
                match catalog.find(&entry.name) {
                    Some(face) => placed.push((place, face, entry)),
                    None => unknown.push(entry.name.as_str()),
                }
            }
        }
        if !unknown.is_empty() {
            bail!("the game does not have\n  {}", catalog.describe(&unknown));
        }
        Ok(placed)
    }
}

/// Whether the game accepts the lists in `setup`. It refuses them by failing before its first ask,
/// and what it said by then is in the error.
pub fn check(setup: &Setup<'_>) -> Result<()> {
    let mut game = Game::new(setup, vec![0; setup.memory_words()])?;
    let mut said = String::new();
    loop {
        match game.advance(u32::MAX) {
            Ok(Step::Event | Step::Paused) => {
                if let Some(Event::Said(text)) = game.spectator_view().event()
                    && said.len() < MAX_SAID
                {
                    said += &format!("\n  {}", text.display(Language(0)));
                }
            }
            Err(fault) if fault.kind() == FaultKind::Failed => bail!("{}{said}", fault.note()),
            _ => return Ok(()),
        }
    }
}

/// The main deck goes to the first zone that takes a list, another section to a zone named after
/// it, and the extra deck otherwise to the second.
fn zone_for<'a>(section: Section, zones: &[ZoneInfo<'a>]) -> Option<ZoneInfo<'a>> {
    let word = format!("{section:?}").to_lowercase();
    let named = zones
        .iter()
        .find(|zone| zone.label.key().starts_with(&word));
    let by_position = match section {
        Section::Main => zones.first(),
        Section::Extra => zones.get(1),
        _ => None,
    };
    named.or(by_position).copied()
}

/// The game's cards by key, by name in each language, and by their `code` attribute.
struct Catalog<'r> {
    rules: &'r Rules<'r>,
    names: Vec<String>,
    faces: HashMap<String, Face>,
}

impl<'r> Catalog<'r> {
    fn new(rules: &'r Rules<'r>) -> Self {
        let (mut names, mut faces) = (Vec::new(), HashMap::new());
        let code = rules.find_attribute("code");
        for face in rules.faces() {
            let languages = (0..rules.languages().len() as u8).map(Language);
            let spoken = languages.map(|language| face.name(language).to_string());
            for name in spoken.chain([face.key().to_string()]) {
                faces.entry(suggest::fold(&name)).or_insert(face.id);
                names.push(name);
            }
            if let Some(code) = code.and_then(|code| rules.face_attribute(face.id, code)) {
                faces.entry(code.to_string()).or_insert(face.id);
            }
        }
        Self {
            rules,
            names,
            faces,
        }
    }

    fn find(&self, name: &str) -> Option<Face> {
        let playing_card = || match card_text::parse(name).ok()?[..] {
            [Some(card)] => self.rules.faces().find(|it| it.playing_card == Some(card)),
            _ => None,
        };
        let named = self.faces.get(&suggest::fold(name)).copied();
        named.or_else(|| Some(playing_card()?.id))
    }

    /// A line for each unknown name, with the name that may have been meant.
    fn describe(&self, unknown: &[&str]) -> String {
        let line = |name: &&str| {
            let hint = suggest::hint(name, self.names.iter().map(String::as_str));
            format!("\"{name}\"{hint}")
        };
        shortened(unknown.iter().map(line), MAX_NAMED).join("\n  ")
    }
}
