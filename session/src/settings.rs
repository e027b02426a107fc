//! What players may choose before a game, and what they have chosen.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fuda_core::bot::Strategy;
use fuda_core::{Language, Locale, Place, Record, Rules, Seat, Setup, TypeId};

use crate::protocol::Label;
use crate::{Error, Seating};

/// How a game is set up. What is left out is as the game has it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The seed, as 64 hexadecimal digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// How many seats there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<u8>,
    /// A rule set in place of the game's default, or "" for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_set: Option<String>,
    /// The modules that are on, in order of priority, in place of that rule set's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modules: Option<Vec<String>>,
    /// Options by their keys. A Boolean is 0 or 1, and an enum's value its position.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, i32>,
    /// The cards of deck lists.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Copies>,
}

/// Some copies of a card, and where they start.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Copies {
    /// The zone's key.
    pub zone: String,
    /// Whose it is; null for a shared zone.
    pub seat: Option<Seat>,
    /// The face's key.
    pub face: String,
    /// How many.
    pub count: usize,
}

/// What can be chosen for a game, and what some settings come to.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Description {
    game: Label,
    seats: u8,
    min_seats: u8,
    max_seats: u8,
    /// Who sits where unless the players say.
    players: Vec<String>,
    bots: Vec<Label>,
    rule_sets: Vec<Switch>,
    /// In the game's own order.
    modules: Vec<Switch>,
    /// The keys of those that are on, in order of priority.
    priority: Vec<String>,
    options: Vec<Dial>,
    /// Whether a seat can bring a deck list.
    takes_deck: bool,
    /// Why the game cannot start with these settings, if it cannot.
    problem: Option<String>,
}

/// A rule set or a module.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Switch {
    #[serde(flatten)]
    label: Label,
    on: bool,
}

/// An option. A module's has the key `module.option`.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Dial {
    #[serde(flatten)]
    label: Label,
    value: i32,
    min: i32,
    max: i32,
    is_boolean: bool,
    /// The names of an enum's values.
    variants: Vec<String>,
}

fn lacks(kind: &str, key: &str) -> Error {
    Error::Settings(format!("the game has no {kind} `{key}`"))
}

fn module_keys(setup: &Setup<'_>) -> Vec<String> {
    let modules = setup.modules().filter_map(|id| setup.rules().module(id));
    modules.map(|module| module.label.key().into()).collect()
}

impl Copies {
    /// So many of a face in a place, if the game has both.
    pub fn new(
        rules: &Rules<'_>,
        place: Place,
        face: fuda_core::Face,
        count: usize,
    ) -> Option<Self> {
        Some(Self {
            zone: rules.zone(place.zone)?.label.key().into(),
            seat: place.seat,
            face: rules.face(face)?.key().to_string(),
            count,
        })
    }
}

impl Settings {
    /// The setup that they give, which may yet fail its check.
    pub fn apply<'r>(&self, rules: &'r Rules<'r>) -> Result<Setup<'r>, Error> {
        let mut setup = Setup::new(rules);
        if let Some(seed) = &self.seed {
            let wrong = || Error::Settings("a seed is 64 hexadecimal digits".into());
            setup.set_seed(Record::read_seed(seed).ok_or_else(wrong)?);
        }
        match self.rule_set.as_deref() {
            Some("") => _ = setup.clear_rules(),
            Some(key) => _ = setup.add_rules(key)?,
            None => {}
        }
        if let Some(keys) = &self.modules {
            for module in rules.modules() {
                setup.switch_module(module.id, false);
            }
            for key in keys {
                let module = rules.find_module(key);
                setup.switch_module(module.ok_or_else(|| lacks("module", key))?, true);
            }
        }
        for (key, &value) in &self.options {
            setup.set_option(key, value)?;
        }
        if let Some(seats) = self.seats {
            setup.set_seats(seats)?;
        }
        for copies in &self.cards {
            let found = rules
                .find_zone(&copies.zone)
                .zip(rules.find_face(&copies.face));
            let (zone, face) = found.ok_or_else(|| lacks("card", &copies.face))?;
            let seat = copies.seat;
            setup.add_cards(Place { zone, seat }, face, copies.count)?;
        }
        Ok(setup)
    }

    /// The fewest settings that give this setup, unless it has deck lists.
    pub fn of(setup: &Setup<'_>) -> Option<Self> {
        let (rules, usual) = (setup.rules(), Setup::new(setup.rules()));
        let changed = rules
            .options()
            .filter(|it| setup.option(it.id) != usual.option(it.id));
        let mut settings = Self {
            seed: Some(setup.seed().map(|byte| format!("{byte:02x}")).concat()),
            seats: Some(setup.seats()).filter(|&seats| seats != usual.seats()),
            modules: Some(module_keys(setup)).filter(|keys| *keys != module_keys(&usual)),
            ..Self::default()
        };
        // To collect a map would link a sort into the browser's engine.
        (settings.options).extend(changed.map(|it| (it.label.key().into(), setup.option(it.id))));
        let head = |setup: &Setup<'_>| {
            let mut head = String::new();
            Record::begin(&mut head, setup, false).map(|()| head)
        };
        (head(&settings.apply(rules).ok()?) == head(setup)).then_some(settings)
    }

    /// What can be chosen, in words for a reader of `language`.
    pub fn describe(&self, rules: &Rules<'_>, language: &str) -> Result<Description, Error> {
        let (setup, language) = (
            self.apply(rules)?,
            Locale::choose(rules, language).language(),
        );
        let label = |label| Label::new(label, language);
        let rule_set = |set: fuda_core::RuleSetInfo<'_>| Switch {
            label: Label::new(set.label, language),
            on: (self.rule_set.as_ref()).map_or(set.is_default, |key| key == set.label.key()),
        };
        let module = |module: fuda_core::ModuleInfo<'_>| Switch {
            label: Label::new(module.label, language),
            on: setup.modules().any(|on| on == module.id),
        };
        let bot = |bot: fuda_core::bot::BotInfo<'_>| {
            let mut named = label(rules.name());
            (named.key, named.name) = (bot.name.into(), bot.text(language).into());
            named.help.clear();
            named
        };
        Ok(Description {
            game: label(rules.name()),
            seats: setup.seats(),
            min_seats: *rules.seats().start(),
            max_seats: *rules.seats().end(),
            players: Seating::usual(rules, setup.seats()),
            bots: Strategy::all(rules).map(bot).collect(),
            rule_sets: rules.rule_sets().map(rule_set).collect(),
            modules: rules.modules().map(module).collect(),
            priority: module_keys(&setup),
            options: rules
                .options()
                .map(|it| dial(&setup, it, language))
                .collect(),
            takes_deck: rules.zones().any(|zone| zone.takes_list),
            problem: setup
                .clone()
                .set_seed([0; 32])
                .check()
                .err()
                .map(|it| it.to_string()),
        })
    }
}

fn dial(setup: &Setup<'_>, option: fuda_core::OptionInfo<'_>, language: Language) -> Dial {
    let variants = setup.rules().variants(option.ty);
    Dial {
        label: Label::new(option.label, language),
        value: setup.option(option.id),
        min: option.min,
        max: option.max,
        is_boolean: option.ty == TypeId::BOOL,
        variants: variants.map(|it| it.text(language).into()).collect(),
    }
}
