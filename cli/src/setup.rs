//! The SETUP arguments: seed, seats, options, modules and deck lists.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use fuda_core::{OptionInfo, Rules, Setup, SetupError, TypeId};
use fuda_session::{Copies, Settings};

use crate::seed::{self, Seed};
use crate::{deck_file, shell, suggest, terminal};

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Setup")]
pub struct SetupArgs {
    /// A number or 64 hexadecimal digits; the same seed deals the same cards
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// How many seats there are
    #[arg(long, value_name = "N")]
    pub seats: Option<u8>,
    /// Set an option of the game, or one of a module as MODULE.OPTION=VALUE
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub options: Vec<(String, String)>,
    /// Modules and rule sets in order of priority, or none; -NAME takes a module off, and a list
    /// that starts with +NAME or -NAME changes the game's default
    #[arg(
        long,
        value_name = "A,B,…",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    pub rules: Vec<String>,
    /// Give a seat, counted from 0, a deck list; without SEAT=, the seats get them in turn
    #[arg(long = "deck", value_name = "[SEAT=]FILE")]
    pub decks: Vec<String>,
    /// A table of card codes and their names, for deck lists that have only codes
    #[arg(long, value_name = "FILE")]
    pub names: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let text = suggest::plain(text);
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

impl SetupArgs {
    /// The checked setup. With no `--seed`, its seed comes from the operating system.
    pub fn apply<'r>(&self, rules: &'r Rules<'r>) -> Result<Setup<'r>> {
        let mut setup = self.without_decks(rules)?;
        self.add_decks(&mut setup)?;
        Ok(setup)
    }

    /// The same, and it as a room is told it: with a seed only if `--seed` gave one.
    pub fn settings<'r>(&self, rules: &'r Rules<'r>) -> Result<(Setup<'r>, Settings)> {
        let mut setup = self.without_decks(rules)?;
        let mut settings = Settings::of(&setup).context("a room cannot be set up like that")?;
        settings.seed = settings.seed.filter(|_| self.seed.is_some());
        settings.cards = self.add_decks(&mut setup)?;
        Ok((setup, settings))
    }

    fn without_decks<'r>(&self, rules: &'r Rules<'r>) -> Result<Setup<'r>> {
        let mut setup = Setup::new(rules);
        setup.set_seed(seed::or_random(self.seed)?.0);
        choose_rules(&mut setup, &self.rules)?;
        for (key, value) in &self.options {
            set_option(&mut setup, key, value)?;
        }
        if let Some(seats) = self.seats {
            setup.set_seats(seats)?;
        }
        Ok(setup)
    }

    fn add_decks(&self, setup: &mut Setup<'_>) -> Result<Vec<Copies>> {
        let cards = deck_file::add(setup, &self.decks, self.names.as_deref())?;
        setup.check()?;
        if !self.decks.is_empty() {
            fuda_lab::deck_list::check(setup)?;
        }
        Ok(cards)
    }

    /// `usual`, which these arguments gave, with another value of an option, `seats`, `rules` or
    /// the first `deck`.
    pub fn varied<'r>(&self, usual: &Setup<'r>, key: &str, value: &str) -> Result<Setup<'r>> {
        let (rules, mut varied) = (usual.rules(), self.clone());
        let is_option = rules.options().any(|option| option.label.key() == key);
        match key {
            "seats" if !is_option => {
                let seats = value.parse().ok();
                varied.seats =
                    Some(seats.with_context(|| format!("`{value}` is no number of seats"))?);
            }
            "rules" if !is_option => varied.rules.push(value.to_owned()),
            "deck" if !is_option => varied.decks.insert(0, value.to_owned()),
            _ => {
                let mut setup = usual.clone();
                return set_option(&mut setup, key, value).map(|()| setup);
            }
        }
        varied.seed = Some(Seed(usual.seed()));
        varied.apply(rules)
    }

    /// The flags that give it, each with its value, as they are typed in a shell.
    pub fn flags(&self) -> Vec<String> {
        let Self {
            seed,
            seats,
            options,
            rules,
            decks,
            names,
        } = self;
        let flag = |name: &str, value: &str| format!("--{name} {}", shell::word(value));
        let file = |name: &str, path: &Path| format!("--{name} {}", shell::path(path));
        let mut flags = Vec::new();
        flags.extend(seed.map(|seed| flag("seed", &seed.to_string())));
        flags.extend(seats.map(|seats| flag("seats", &seats.to_string())));
        flags.extend(
            options
                .iter()
                .map(|(key, value)| flag("set", &format!("{key}={value}"))),
        );
        flags.extend((!rules.is_empty()).then(|| flag("rules", &rules.join(","))));
        flags.extend(decks.iter().map(|deck| file("deck", deck.as_ref())));
        flags.extend(names.iter().map(|names| file("names", names)));
        flags
    }
}

fn choose_rules(setup: &mut Setup<'_>, names: &[String]) -> Result<()> {
    let rules = setup.rules();
    let names: Vec<String> = names.iter().map(|name| suggest::plain(name)).collect();
    let Some(first) = names.first() else {
        return Ok(());
    };
    setup.clear_rules();
    if let Some(default) = rules.rule_sets().find(|set| set.is_default)
        && first.starts_with(['+', '-'])
    {
        setup.add_rules(default.label.key())?;
    }
    for name in names.iter().filter(|name| !name.is_empty()) {
        if let Some(key) = name.strip_prefix('-') {
            let modules = rules.modules().map(|module| module.label.key());
            let module = rules.find_module(key);
            setup.switch_module(
                module.ok_or_else(|| unknown("module", key, modules))?,
                false,
            );
        } else if name == "none" {
            setup.clear_rules();
        } else {
            let key = name.trim_start_matches('+');
            let sets = rules.rule_sets().map(|set| set.label.key());
            let known = sets.chain(rules.modules().map(|module| module.label.key()));
            setup
                .add_rules(key)
                .map_err(|_| unknown("module or rule set", key, known))?;
        }
    }
    Ok(())
}

/// Sets an option from text, with an error that says what would do.
fn set_option(setup: &mut Setup<'_>, key: &str, value: &str) -> Result<()> {
    let rules = setup.rules();
    let Some(option) = rules.options().find(|option| option.label.key() == key) else {
        let known = rules.options().map(|option| option.label.key());
        return Err(unknown("option", key, known));
    };
    match setup.parse_option(key, value) {
        Err(SetupError::BadValue(_)) => bail!(
            "the option `{key}` cannot be `{value}`; it takes {}",
            option_values(rules, option)
        ),
        other => other?,
    };
    if let Some((owner, _)) = key.split_once('.')
        && is_module_off(setup, owner)
    {
        let warning = format!("`{key}` does nothing while `{owner}` is off; see --rules");
        terminal::message("warning", &warning);
    }
    Ok(())
}

/// Whether `key` names a module that is not switched on.
pub fn is_module_off(setup: &Setup<'_>, key: &str) -> bool {
    let module = setup.rules().find_module(key);
    module.is_some_and(|module| !setup.modules().any(|on| on == module))
}

/// The values that an option takes, such as `2 to 13`.
pub fn option_values(rules: &Rules<'_>, option: OptionInfo<'_>) -> String {
    let names: Vec<&str> = rules.variants(option.ty).map(|name| name.key()).collect();
    match option.ty {
        TypeId::BOOL => "true, false".to_owned(),
        _ if names.is_empty() => format!("{} to {}", option.min, option.max),
        _ => names.join(", "),
    }
}

fn unknown<'a>(what: &str, key: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let known: Vec<&str> = known.collect();
    let advice = match suggest::hint(key, known.iter().copied()) {
        hint if !hint.is_empty() => hint,
        _ if known.is_empty() => "; it has none".to_owned(),
        _ if known.len() <= 8 => format!("; it has {}", known.join(", ")),
        _ => "; `fuda info` lists them".to_owned(),
    };
    anyhow!("the game has no {what} `{key}`{advice}")
}
