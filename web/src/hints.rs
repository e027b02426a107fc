//! How a game would like its table drawn: its `table.toml`. Hints change no rule and no hash.

use std::collections::BTreeMap;

use fuda_core::Rules;

use crate::Error;

/// Declares the parts of the file, in which a misspelt key is an error.
macro_rules! hints {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        $item
    )*};
}

hints! {
    /// All of a game's hints. A zone that they leave out is still drawn.
    #[derive(Default)]
    #[serde(default)]
    pub struct Hints {
        /// The colour of the cloth, as `#rrggbb`.
        felt: Option<String>,
        shape: Option<Shape>,
        /// Rows of shared zones, from the top.
        centre: Vec<Vec<String>>,
        /// Rows of each seat's zones, from the centre outwards.
        seat: Vec<Vec<String>>,
        zones: BTreeMap<String, ZoneHints>,
        entries: BTreeMap<String, EntryHints>,
        attributes: BTreeMap<String, AttributeHints>,
    }

    /// The table's outline, if its cloth is not to fill the screen.
    enum Shape {
        Oval,
    }

    #[derive(Default)]
    #[serde(default)]
    struct ZoneHints {
        style: Option<ZoneStyle>,
        /// How many cards lie side by side in a grid.
        columns: Option<u8>,
        /// Empty places are drawn for this many cards.
        slots: Option<u8>,
        /// Whether its cards are drawn small, as they matter little.
        small: bool,
        /// Whether it takes no room while it has no cards.
        hide_empty: bool,
    }

    enum ZoneStyle {
        Fan,
        Row,
        Column,
        Stack,
        Grid,
        Trick,
    }

    #[derive(Default)]
    #[serde(default)]
    struct EntryHints {
        style: Option<EntryStyle>,
    }

    enum EntryStyle {
        Chips,
        Badge,
        Big,
        Turned,
        Hidden,
    }

    #[derive(Default)]
    #[serde(default)]
    struct AttributeHints {
        style: Option<AttributeStyle>,
        /// For each of its values, the colour of the faces that have it and none of their own.
        colors: BTreeMap<String, String>,
    }

    enum AttributeStyle {
        Big,
        Hidden,
    }
}

impl Hints {
    /// Reads the file, and checks that the game has what it names.
    pub fn parse(text: &str, rules: &Rules<'_>) -> Result<Self, Error> {
        let hints: Self = toml::from_str(text)?;
        let tints = hints.attributes.values().flat_map(|it| it.colors.values());
        if let Some(text) = hints.felt.iter().chain(tints).find(|it| !is_color(it)) {
            return Err(format!("{text:?} is not a colour such as \"#1f6b45\"").into());
        }
        let zone = |key: &String| {
            let zone = rules.find_zone(key).and_then(|id| rules.zone(id));
            zone.ok_or(format!("the game has no zone `{key}`"))
        };
        for (rows, per_seat, other) in [
            (&hints.centre, false, "seat"),
            (&hints.seat, true, "centre"),
        ] {
            for key in rows.iter().flatten() {
                if zone(key)?.per_seat != per_seat {
                    return Err(format!("the zone `{key}` belongs in `{other}`").into());
                }
            }
        }
        hints.zones.keys().try_for_each(|key| zone(key).map(drop))?;
        let mut entries = hints.entries.keys();
        if let Some(key) = entries.find(|key| rules.find_entry(key).is_none()) {
            return Err(format!("the game has no entry `{key}`").into());
        }
        let is_attribute = |key: &str| rules.attributes().any(|it| it.label.key() == key);
        match hints.attributes.keys().find(|key| !is_attribute(key)) {
            Some(key) => Err(format!("the game has no attribute `{key}`").into()),
            None => Ok(hints),
        }
    }
}

fn is_color(text: &str) -> bool {
    let digits = text.strip_prefix('#').unwrap_or("");
    digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit())
}
