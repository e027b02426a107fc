//! A game's seats, options, rule sets and modules, all read from its pack.

mod change;
mod rows;

use fuda_core::{ModuleId, OptionId, OptionInfo, Rules, Seat, Setup, SetupError};
use heapless::Vec;

use super::{notice, read};
use crate::board::{Board, Off};
use crate::draw::{List, format};
use crate::input::Button;
use crate::play::Choices;
use crate::{Device, Language, phrase};

/// Owners of options, besides the modules: the game, and none for one that has no label in a pack
/// whose others do.
const GAME: u8 = u8::MAX;
const HIDDEN: u8 = u8::MAX - 1;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Seats,
    Seat(Seat),
    RuleSet,
    Modules,
    Module(u8),
    Option(u8),
}

struct Page<'c, 'r> {
    choices: &'c mut Choices<'r>,
    rules: &'r Rules<'r>,
    language: Language,
    words: fuda_core::Language,
    /// The rule set whose modules are on, in its order.
    rule_set: Option<usize>,
}

pub fn edit(device: &mut Device<'_, impl Board>, choices: &mut Choices<'_>) -> Result<(), Off> {
    let (rules, language) = (choices.setup.rules(), device.language());
    Page {
        choices,
        rules,
        language,
        words: language.in_pack(rules).language(),
        rule_set: None,
    }
    .run(device, false)
}

/// Says why the choices make no game, if they do not.
pub fn check(device: &mut Device<'_, impl Board>, setup: &Setup<'_>) -> Result<bool, Off> {
    let (rules, language) = (setup.rules(), device.language());
    let name = |key: &str| {
        rules
            .find_module(key)
            .and_then(|id| rules.module(id))
            .map_or("", |module| {
                module.label.text(language.in_pack(rules).language())
            })
    };
    let error = setup.check();
    let (one, other) = match &error {
        Err(SetupError::Needs(one, other) | SetupError::Excludes(one, other)) => {
            (name(one), name(other))
        }
        _ => return Ok(true),
    };
    let why = match error {
        Err(SetupError::Needs(..)) => phrase::module_needs(&one, &other),
        _ => phrase::module_excludes(&one, &other),
    };
    let why = format::<240>(format_args!("{}", language.in_pack(rules).display(why)));
    notice(device, language.of(phrase::MODULES), &why).map(|()| false)
}

impl<'r> Page<'_, 'r> {
    fn run(&mut self, device: &mut Device<'_, impl Board>, of_modules: bool) -> Result<(), Off> {
        let mut list = List::default();
        let mut items = Vec::new();
        self.list(&mut items, of_modules);
        loop {
            let Some(&item) = items.get(list.selected) else {
                return Ok(());
            };
            self.draw(device, &items, &mut list, of_modules);
            match (device.press()?, item) {
                (Button::B, _) if of_modules => {
                    return check(device, &self.choices.setup).map(drop);
                }
                (Button::B, _) => return Ok(()),
                (Button::X, _) if !self.help(item).is_empty() => {
                    read(device, self.label(item), &[self.help(item)], 0)?
                }
                (Button::A | Button::Right, Item::Modules) => {
                    self.run(device, true)?;
                    self.list(&mut items, of_modules);
                }
                (button @ (Button::A | Button::Left | Button::Right | Button::Y), _) => {
                    self.change(item, button);
                    self.list(&mut items, of_modules);
                    list.selected = items.iter().position(|&other| other == item).unwrap_or(0);
                }
                (button, _) => list.navigate(button, items.len()),
            }
        }
    }

    /// On the modules' page, those that are on come first, in order, each with its options.
    fn list(&mut self, items: &mut Vec<Item, 288>, of_modules: bool) {
        let (rules, on) = (self.rules, self.choices.modules());
        items.clear();
        let mut add = |item| _ = items.push(item);
        // The module of each option, found once, as this runs at every change.
        let mut owners: Vec<u8, { fuda_core::limits::OPTIONS }> = Vec::new();
        let has_labels = rules.options().any(|option| option.label.has_text());
        for option in rules.options() {
            let key = option.label.key();
            let module = key
                .bytes()
                .position(|byte| byte == b'.')
                .and_then(|dot| rules.find_module(key.get(..dot)?));
            let is_for_experts = has_labels && !option.label.has_text();
            owners
                .push(if is_for_experts {
                    HIDDEN
                } else {
                    module.map_or(GAME, |module| module.0 as u8)
                })
                .ok();
        }
        let options_of = |module: u8| {
            (0..)
                .zip(&owners)
                .filter(move |(_, owner)| **owner == module)
                .map(|(option, _)| Item::Option(option))
        };
        if of_modules {
            for &module in &on {
                add(Item::Module(module));
                options_of(module).for_each(&mut add);
            }
            return rules
                .modules()
                .map(|module| module.id.0 as u8)
                .filter(|module| !on.contains(module))
                .map(Item::Module)
                .for_each(add);
        }
        self.rule_set = rules.rule_sets().position(|set| {
            Setup::new(rules)
                .add_rules(set.label.key())
                .is_ok_and(|setup| setup.modules().eq(self.choices.setup.modules()))
        });
        if rules.rule_sets().next().is_some() {
            add(Item::RuleSet);
        }
        if rules.modules().next().is_some() {
            add(Item::Modules);
        }
        if rules.seats().len() > 1 {
            add(Item::Seats);
        }
        options_of(GAME).for_each(&mut add);
        (0..self.choices.setup.seats())
            .map(Item::Seat)
            .for_each(add);
    }

    fn option(&self, number: u8) -> Option<OptionInfo<'r>> {
        self.rules.option(OptionId(number.into()))
    }

    fn pack_label(&self, item: Item) -> Option<fuda_core::Label<'r>> {
        match item {
            Item::RuleSet => self
                .rules
                .rule_sets()
                .nth(self.rule_set?)
                .map(|set| set.label),
            Item::Module(module) => self
                .rules
                .module(ModuleId(module.into()))
                .map(|module| module.label),
            Item::Option(number) => self.option(number).map(|option| option.label),
            _ => None,
        }
    }

    fn label(&self, item: Item) -> &'r str {
        self.pack_label(item)
            .map_or(self.language.of(phrase::CUSTOM), |label| {
                label.text(self.words)
            })
    }

    fn help(&self, item: Item) -> &'r str {
        self.pack_label(item)
            .map_or("", |label| label.help(self.words))
    }
}
