//! Lists the declarations, and refuses those whose names are taken.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_core::limits;
use fuda_syntax::ast::{self, Body, Item, Role};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::effects::{Effect, Line, Step};
use fuda_syntax::modules::Module;
use fuda_syntax::source::Files;

use super::sight::qualified;
use super::table::*;
use super::{effects, handlers};
use crate::report::Report;
use crate::tree::Enum;

struct Collector<'r, 'a> {
    names: Names<'a>,
    handlers: Vec<Attached<'a>>,
    report: &'r mut Report,
}

/// The names that `items` declare.
pub fn collect<'a>(files: &'a Files<'a>, items: &'a [Item], report: &mut Report) -> Names<'a> {
    let names = Names {
        files,
        items,
        declarations: Vec::new(),
        symbols: HashMap::new(),
        routines: Vec::new(),
        overloads: HashMap::new(),
        members: HashMap::new(),
        fields: HashMap::new(),
        texts: Vec::new(),
        modules: Modules::default(),
        chain: effects::chain(items, report),
    };
    let mut collector = Collector {
        names,
        handlers: Vec::new(),
        report,
    };
    collector.items(items, &Rc::from(""), "game");
    for (name, members) in effects::enums(&collector.names) {
        collector.enumeration(&name, &members, &Rc::from(""));
    }
    let Collector {
        mut names,
        handlers,
        report,
    } = collector;
    handlers::attach(&mut names, handlers, report);
    names
}

impl<'a> Collector<'_, 'a> {
    fn report(&mut self, problem: Option<Problem>) {
        if let Some(problem) = problem {
            self.report.add(problem);
        }
    }

    /// Lists `items` under `namespace`. A `text` with no key among them labels `owner`.
    fn items(&mut self, items: &'a [Item], namespace: &Rc<str>, owner: &str) {
        for item in items {
            self.item(item, namespace, owner);
        }
    }

    fn item(&mut self, item: &'a Item, namespace: &Rc<str>, owner: &str) {
        let mut declare = |name, declared| self.declare(name, declared, namespace);
        match item {
            Item::Option(option) => declare(&option.name, Declared::Option(option)),
            Item::Const(field) => declare(&field.name, Declared::Const(field)),
            Item::Record(name, fields) => {
                declare(name, Declared::Record(fields));
                for ast::Field { name, .. } in fields {
                    self.names
                        .fields
                        .entry(&name.text)
                        .or_default()
                        .push(name.span);
                }
            }
            Item::Entry(entry) => declare(&entry.field.name, Declared::Entry(entry)),
            Item::Zone(zone) => declare(&zone.name, Declared::Zone(zone)),
            Item::Attribute(field) => declare(&field.name, Declared::Attribute(field)),
            Item::Enum(name, members) => self.enumeration(name, members, namespace),
            Item::Card(card) => self.card(card, namespace),
            Item::Function(function) => self.function(function, namespace, Purpose::Plain),
            Item::Step(step) => self.step(step, namespace),
            Item::Game(game) => self.items(&game.items, namespace, "game"),
            Item::Text(block) => self.texts(block, namespace, owner.to_owned()),
            Item::Module(module) => self.module(module),
            Item::RuleSet(set) => {
                let count = self.names.modules.rule_sets.len();
                if self.admits_rules(&set.name, count, "rule sets") {
                    self.names.modules.rule_sets.push(set);
                }
            }
            Item::Handler(syntax) => self.handlers.push(Attached {
                syntax,
                namespace: namespace.clone(),
                module: self.names.find_module(namespace),
            }),
            Item::Effect(effect) => {
                let message = "a card with effects cannot be inside a module";
                let problem = Problem::error(effect.style.span, message);
                self.report
                    .add(problem.help("move it out to the top of the file"));
            }
            Item::Use(_) | Item::Test(_) | Item::Bot(_) | Item::Chain(_) | Item::Style(_) => {}
        }
    }

    fn key(&self, name: &ast::Name, namespace: &str) -> String {
        match self.names.is_quoted(name) {
            true => format!("\"{}", name.text),
            false => qualified(namespace, &name.text),
        }
    }

    fn declare(&mut self, name: &ast::Name, item: Declared<'a>, namespace: &Rc<str>) {
        let key = match item {
            Declared::Attribute(_) => format!(".{}", name.text),
            Declared::Module(_) => qualified(namespace, "is_on"),
            _ => self.key(name, namespace),
        };
        self.report(self.names.reserved(name));
        let (names, span) = (&mut self.names, name.span);
        if let Some(&earlier) = names.symbols.get(&key) {
            self.report
                .add(names.twice(&name.text, span, names.declarations[earlier].span));
        } else if BUILT_IN.contains(&key.as_str()) {
            let problem = Problem::error(span, format!("`{key}` is a built-in type"));
            self.report.add(problem.help("choose another name"));
        } else {
            names.symbols.insert(key.clone(), names.declarations.len());
            let namespace = namespace.clone();
            names.declarations.push(Declaration {
                key,
                span,
                item,
                namespace,
            });
        }
    }

    fn texts(&mut self, block: &'a ast::TextBlock, namespace: &Rc<str>, owner: String) {
        let namespace = namespace.clone();
        self.names.texts.push(Texts {
            block,
            namespace,
            owner,
        });
    }

    fn enumeration(&mut self, name: &ast::Name, members: &[ast::Name], namespace: &Rc<str>) {
        self.report(self.names.repeated(members));
        if members.is_empty() || members.len() > usize::from(u16::MAX) {
            if !self.report.is_in_doubt(&name.text) {
                self.report.add(Problem::error(
                    name.span,
                    "an enum has from 1 to 65535 members",
                ));
            }
            return self.declare(name, Declared::Enum(None), namespace);
        }
        let texts = members.iter().map(|member| member.text.clone()).collect();
        let declared = Rc::new(Enum::new(self.key(name, namespace), texts));
        for member in members {
            // An effect is named after its card, which may be called anything.
            if !member.text.contains('/') {
                self.report(self.names.reserved(member));
            }
            let enums = self.names.members.entry(member.text.clone()).or_default();
            if enums.last().is_none_or(|(last, _)| *last != declared) {
                enums.push((declared.clone(), member.span));
            }
        }
        self.declare(name, Declared::Enum(Some(declared)), namespace);
    }

    fn routine(
        &mut self,
        syntax: &'a ast::Function,
        key: String,
        namespace: &Rc<str>,
        purpose: Purpose<'a>,
    ) -> usize {
        let namespace = namespace.clone();
        self.names.routines.push(Routine {
            syntax,
            key,
            namespace,
            purpose,
        });
        self.names.routines.len() - 1
    }

    fn function(&mut self, syntax: &'a ast::Function, namespace: &Rc<str>, purpose: Purpose<'a>) {
        if let Some(problem) = self.modifier_of_library(syntax) {
            self.report.add(problem);
            return self.report.doubt(&syntax.name.text);
        }
        let key = qualified(namespace, &syntax.name.text);
        let routine = self.routine(syntax, key.clone(), namespace, purpose);
        match syntax.role {
            Role::Function | Role::Inline => {
                self.report(self.names.reserved(&syntax.name));
                self.names.overloads.entry(key).or_default().push(routine);
            }
            Role::Rule | Role::FirstRule => {
                self.items(&syntax.items, &Rc::from(key.as_str()), &key);
                self.declare(&syntax.name, Declared::Rule(routine), namespace);
            }
            Role::Intercept | Role::Redeal => {}
        }
    }

    /// The error for a function that only the library may declare.
    fn modifier_of_library(&self, function: &ast::Function) -> Option<Problem> {
        let (word, help) = match function.body {
            _ if self.names.in_library(function.name.span) => return None,
            Body::Native(_) => ("native", "for one that the host supplies, write `host fn`"),
            _ if function.is_internal => ("internal", "leave the word out"),
            _ => return None,
        };
        let message = format!("only the standard library has `{word}` functions");
        Some(Problem::error(function.name.span, message).help(help))
    }

    fn step(&mut self, Step { function, needs }: &'a Step, namespace: &Rc<str>) {
        let test = self.names.routines.len() + 1;
        self.function(function, namespace, Purpose::Step(test));
        let key = format!("can {}", function.name.text);
        self.routine(function, key, namespace, Purpose::Test(needs));
    }

    fn card(&mut self, syntax: &'a ast::Card, namespace: &Rc<str>) {
        let (key, mut effects) = (self.key(&syntax.name, namespace), 0);
        let own = syntax.values.iter();
        let values = own
            .map(|(name, value)| (name, CardValue::Written(value)))
            .collect();
        let mut card = CardDeclaration { syntax, values };
        let (behaviour, others): (Vec<_>, Vec<_>) = syntax.items.iter().partition(|item| {
            namespace.is_empty() && matches!(item, Item::Effect(_) | Item::Function(_))
        });
        for item in others {
            self.item(item, &Rc::from(key.as_str()), &key);
        }
        for item in behaviour {
            match item {
                Item::Effect(effect) => {
                    effects += 1;
                    self.effect(effect, effects, &mut card, &key);
                }
                Item::Function(function) => {
                    self.report(self.modifier_of_library(function));
                    let key = format!("{}/{}", syntax.name.text, function.name.text);
                    let routine = self.routine(function, key, namespace, Purpose::OfCard);
                    card.values
                        .push((&function.name, CardValue::Function(routine)));
                }
                _ => {}
            }
        }
        self.declare(&syntax.name, Declared::Card(card), namespace);
    }

    fn effect(
        &mut self,
        syntax: &'a Effect,
        number: usize,
        card: &mut CardDeclaration<'a>,
        card_key: &str,
    ) {
        if card.syntax.family.is_some() {
            let problem =
                Problem::error(syntax.style.span, "a family of cards cannot have effects");
            self.report
                .add(problem.help("declare each card by its name"));
            return;
        }
        let style = effects::style_of(syntax, &self.names.chain, self.report);
        for (name, value) in style.iter().flat_map(|style| &style.values) {
            if card.values.iter().all(|(given, _)| given.text != name.text) {
                card.values.push((name, CardValue::Written(value)));
            }
        }
        let key = format!("{}/{number}", card.syntax.name.text);
        for line in &syntax.lines {
            if let Line::Text(block) = line {
                self.texts(block, &Rc::from(""), format!("Effect.{key}"));
            }
        }
        let card = card_key.to_owned();
        self.names.chain.effects.push(CardEffect {
            key,
            card,
            syntax,
            style,
        });
    }

    /// Whether there is room for one more module or rule set, of which there are `count`.
    fn admits_rules(&mut self, name: &ast::Name, count: usize, what: &str) -> bool {
        let most = limits::MODULES;
        let problem = match self.names.rules_names().find(|it| it.text == name.text) {
            Some(earlier) => self.names.twice(&name.text, name.span, earlier.span),
            None if count < most => return true,
            None => Problem::error(name.span, format!("a game may have {most} {what} at most")),
        };
        self.report.add(problem);
        false
    }

    fn module(&mut self, module: &'a Module) {
        let (id, key) = (self.names.modules.declared.len(), module.name.text.as_str());
        if self.admits_rules(&module.name, id, "modules") {
            self.names.modules.declared.push(module);
            let namespace = Rc::from(key);
            self.declare(&module.name, Declared::Module(id), &namespace);
            self.items(&module.items, &namespace, key);
        }
    }
}
