//! The `--lang` option.

use std::env;

use anyhow::{Context, Result};
use fuda_core::{Locale, Rules};

#[derive(clap::Args, Clone)]
pub struct LanguageArgs {
    /// The language, such as en, fr or ja [default: the locale's]
    #[arg(long, value_name = "TAG")]
    pub lang: Option<String>,
}

impl LanguageArgs {
    /// For a game that is elsewhere, and may have any languages.
    pub fn tag(&self) -> String {
        self.lang.clone().or_else(locale).unwrap_or_default()
    }

    pub fn choose<'a>(&self, rules: &'a Rules<'a>) -> Result<Locale<'a>> {
        let Some(tag) = &self.lang else {
            return Ok(Locale::choose(rules, &locale().unwrap_or_default()));
        };
        Locale::requested(rules, tag).with_context(|| {
            let known = Vec::from_iter(rules.languages()).join(", ");
            format!("the game has no language `{tag}`; it has {known}")
        })
    }
}

fn locale() -> Option<String> {
    let names = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter();
    names
        .filter_map(|name| env::var(name).ok())
        .find(|value| !value.is_empty())
}
