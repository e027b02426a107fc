//! Whether a pack can run on the handheld.

use core::fmt;

use fuda_core::{Label, Locale, Rules, Setup, TypeId, phrases};

use crate::{Cartridge, TooLong, glyphs};

/// The largest state that the handheld has room to run and to save, without the part that
/// [keeps track](Setup::tracking_words) of what each seat can follow.
pub const MAX_STATE_BYTES: usize = 20 * 1024;
/// The largest with that part, which takes little room in a save.
pub const MAX_TRACKED_BYTES: usize = 44 * 1024;
/// More types than this would not fit in a cartridge's pack.
const MAX_TYPES: u16 = 8192;

/// Something that a pack needs and the handheld lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Misfit<'a> {
    /// The pack or a title is too long for a cartridge.
    Flash(TooLong),
    /// With the most seats, the game's state takes this many bytes.
    Memory(usize),
    /// It takes this many with the part that keeps track of what each seat can follow.
    Tracking(usize),
    /// The text with this key has a character that the fonts lack.
    Glyph(&'a str, char),
    /// The pack wants its host to supply this rule card or function.
    Host(&'a str),
}

impl fmt::Display for Misfit<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Flash(too_long) => write!(out, "flash: {too_long}"),
            Self::Memory(bytes) => write!(
                out,
                "memory: the game's state takes {bytes} bytes, but the handheld has room for {MAX_STATE_BYTES}"
            ),
            Self::Tracking(bytes) => write!(
                out,
                "memory: with what each seat knows of the cards, the game's state takes {bytes} bytes, but the handheld has room for {MAX_TRACKED_BYTES}"
            ),
            Self::Glyph(key, character) => {
                write!(
                    out,
                    "glyphs: the text of `{}` has {character:?} (U+{:04X}), which the handheld cannot draw",
                    key.escape_debug(),
                    u32::from(character)
                )
            }
            Self::Host(name) => write!(
                out,
                "host functions: the handheld does not supply `{}`",
                name.escape_debug()
            ),
        }
    }
}

/// Reports everything that keeps a pack from running on the handheld; for each text, the first
/// character that is missing.
pub fn misfits<'a>(rules: &'a Rules<'a>, mut report: impl FnMut(Misfit<'a>)) {
    if let Err(too_long) = Cartridge::of(rules).header() {
        report(Misfit::Flash(too_long));
    }
    if let Ok(setup) = Setup::new(rules).set_seats(*rules.seats().end()) {
        let (bytes, tracking) = (4 * setup.least_memory_words(), 4 * setup.tracking_words());
        if bytes - tracking > MAX_STATE_BYTES {
            report(Misfit::Memory(bytes - tracking));
        } else if bytes > MAX_TRACKED_BYTES {
            report(Misfit::Tracking(bytes));
        }
    }
    for function in rules.functions().filter(|function| function.is_host) {
        report(Misfit::Host(function.label.key()));
    }
    let locales = phrases::LANGUAGES
        .iter()
        .map(|tag| Locale::choose(rules, tag));
    let shown = locales.map(Locale::language);
    let mut previous = "";
    for label in labels(rules) {
        let texts = shown
            .clone()
            .flat_map(|language| [label.text(language), label.help(language)]);
        // The faces of a family share one label.
        if core::mem::replace(&mut previous, label.key()) != label.key()
            && let Some(missing) = texts
                .flat_map(str::chars)
                .find(|&character| !glyphs::can_draw(character))
        {
            report(Misfit::Glyph(label.key(), missing));
        }
    }
}

/// Whether the handheld has a use for the engine's phrase with this key.
fn is_shown(key: &str) -> bool {
    ["handheld.", "refusal.", "value."]
        .iter()
        .any(|group| key.starts_with(group))
}

/// Every label that a screen might show.
fn labels<'a>(rules: &'a Rules<'a>) -> impl Iterator<Item = Label<'a>> {
    let if_labelled = rules
        .entries()
        .map(|entry| entry.label)
        .chain(rules.attributes().map(|attribute| attribute.label));
    [rules.name()]
        .into_iter()
        .chain(if_labelled.filter(|label| label.has_text()))
        .chain(rules.options().map(|option| option.label))
        .chain(rules.zones().map(|zone| zone.label))
        .chain(rules.messages().map(|message| message.label))
        .chain(rules.phrases().filter(|phrase| is_shown(phrase.key())))
        .chain(rules.modules().map(|module| module.label))
        .chain(rules.rule_sets().map(|set| set.label))
        .chain(rules.faces().map(|face| face.label))
        .chain((0..MAX_TYPES).flat_map(|index| rules.variants(TypeId::declared(index))))
}
