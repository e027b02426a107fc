//! `fuda info`.

use std::io::Write;

use anyhow::Result;
use fuda_core::{Label, Language, OptionInfo, Rules, Setup, TypeId};
use serde_json::{Value, json};

use crate::language::LanguageArgs;
use crate::setup::{SetupArgs, option_values};
use crate::source::GameArgs;
use crate::terminal::{self, safe};
use crate::{bots, json};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    language: LanguageArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: SetupArgs,
}

pub fn run(args: Args, out: &mut dyn Write) -> Result<()> {
    let pack = args.game.pack()?;
    let rules = Rules::load(&pack)?;
    let setup = args.setup.apply(&rules)?;
    let language = args.language.choose(&rules)?.language();
    if args.json {
        return Ok(json::write(&report(&setup, language), out)?);
    }
    summary(&setup, language, out)?;
    for (heading, rows) in tables(&setup, language) {
        if !rows.is_empty() {
            writeln!(out, "\n{heading}")?;
            terminal::table(&rows, out)?;
        }
    }
    Ok(())
}

fn rule_cards<'r>(rules: &Rules<'r>) -> Vec<&'r str> {
    let cards = rules.functions().filter(|function| function.is_rule);
    cards.map(|card| card.label.key()).collect()
}

fn active_modules<'r>(setup: &Setup<'r>) -> Vec<&'r str> {
    let modules = setup.modules().filter_map(|id| setup.rules().module(id));
    modules.map(|module| module.label.key()).collect()
}

fn value(setup: &Setup<'_>, option: OptionInfo<'_>) -> Value {
    let number = setup.option(option.id);
    match setup.rules().variants(option.ty).nth(number as usize) {
        Some(name) => json!(name.key()),
        None if option.ty == TypeId::BOOL => json!(number != 0),
        None => json!(number),
    }
}

fn report(setup: &Setup<'_>, language: Language) -> Value {
    let rules = setup.rules();
    let option = |option: OptionInfo| {
        let variants: Vec<&str> = rules.variants(option.ty).map(Label::key).collect();
        json!({
            "key": option.label.key(),
            "title": option.label.text(language),
            "help": option.label.help(language),
            "value": value(setup, option),
            "min": option.min,
            "max": option.max,
            "variants": variants,
        })
    };
    json!({
        "game": rules.name().key(),
        "title": rules.name().text(language),
        "help": rules.name().help(language),
        "languages": rules.languages().collect::<Value>(),
        "seats": setup.seats(),
        "min_seats": rules.seats().start(),
        "max_seats": rules.seats().end(),
        "pack_hash": json::hash(rules.hash()),
        "pack_bytes": rules.bytes().len(),
        "state_bytes": 4 * setup.least_memory_words(),
        "rule_cards": rule_cards(rules),
        "options": rules.options().map(option).collect::<Value>(),
        "modules": rules.modules().map(|it| it.label.key()).collect::<Value>(),
        "bots": bots::names(rules),
        "active_modules": active_modules(setup),
        "rule_sets": rules.rule_sets().map(|it| it.label.key()).collect::<Value>(),
    })
}

fn summary(setup: &Setup<'_>, language: Language, out: &mut dyn Write) -> Result<()> {
    let (rules, seats) = (setup.rules(), setup.rules().seats());
    writeln!(out, "{}", safe(rules.name().text(language)))?;
    for line in rules.name().help(language).lines() {
        writeln!(out, "{}", safe(line))?;
    }
    let range = match seats.len() {
        1 => String::new(),
        _ => format!(" ({} to {})", seats.start(), seats.end()),
    };
    let rows = [
        ("Seats", format!("{}{range}", setup.seats())),
        ("Languages", Vec::from_iter(rules.languages()).join(", ")),
        ("Rule cards", rule_cards(rules).join(", ")),
        ("Bots", bots::names(rules).join(", ")),
        ("Pack", format!("{} bytes", rules.bytes().len())),
        ("State", format!("{} bytes", 4 * setup.least_memory_words())),
    ];
    writeln!(out)?;
    let rows = rows.map(|(name, value)| vec![name.to_owned(), safe(&value)]);
    Ok(terminal::table(&rows, out)?)
}

fn tables(setup: &Setup<'_>, language: Language) -> [(&'static str, Vec<Vec<String>>); 3] {
    let rules = setup.rules();
    let row = |first: String, middle: String, label: Label| {
        let texts = [label.text(language), label.help(language)];
        let texts = texts.iter().filter(|it| !it.is_empty() && label.has_text());
        let about = Vec::from_iter(texts.copied()).join(": ");
        [format!("  {first}"), middle, about]
            .map(|it| safe(&it))
            .to_vec()
    };
    let options = rules.options().map(|option| {
        let value = value(setup, option).to_string().replace('"', "");
        let setting = format!("{}={value}", option.label.key());
        row(setting, option_values(rules, option), option.label)
    });
    let sets = rules.rule_sets().map(|set| {
        let mark = if set.is_default { "default" } else { "" };
        row(set.label.key().to_owned(), mark.to_owned(), set.label)
    });
    let modules = rules.modules().map(|module| {
        let rank = setup.modules().position(|on| on == module.id);
        let state = rank.map_or(String::new(), |rank| format!("on ({})", rank + 1));
        row(module.label.key().to_owned(), state, module.label)
    });
    [
        ("Options (--set)", options.collect()),
        ("Rule sets (--rules)", sets.collect()),
        ("Modules (--rules)", modules.collect()),
    ]
}
