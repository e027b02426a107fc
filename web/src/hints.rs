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
        /// Rows of shared zones, from the top.
        centre: Vec<Vec<String>>,
        /// Rows of each seat's zones, from the centre outwards.
        seat: Vec<Vec<String>>,
        zones: BTreeMap<String, ZoneHints>,
        entries: BTreeMap<String, EntryHints>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct ZoneHints {
        style: Option<ZoneStyle>,
        /// How many cards lie side by side in a grid.
        columns: Option<u8>,
        /// Empty places are drawn for this many cards.
        slots: Option<u8>,
    }

    enum ZoneStyle {
        Fan,
        Row,
        Column,
        Stack,
        Grid,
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
        Hidden,
    }
}

impl Hints {
    /// Reads the file, and checks that the game has what it names.
    pub fn parse(text: &str, rules: &Rules<'_>) -> Result<Self, Error> {
        let hints: Self = toml::from_str(text)?;
        let is_colour = |text: &String| {
            let digits = text.strip_prefix('#').unwrap_or("");
            digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit())
        };
        if !hints.felt.iter().all(is_colour) {
            return Err("`felt` is a colour such as \"#1f6b45\"".into());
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
        match hints
            .entries
            .keys()
            .find(|key| rules.find_entry(key).is_none())
        {
            Some(key) => Err(format!("the game has no entry `{key}`").into()),
            None => Ok(hints),
        }
    }
}
