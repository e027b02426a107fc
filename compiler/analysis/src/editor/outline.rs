//! Makes a symbol of each declaration.

use std::collections::HashMap;

use fuda_syntax::ast::{self, Body, BotBody, Item, Passing, Role};
use fuda_syntax::effects::Line;
use fuda_syntax::modules::Verb;
use fuda_syntax::source::{Files, Span};

use super::symbol::{Symbol, SymbolKind as Kind};
use crate::names::qualified;
use crate::tree::Type;

/// How much of a value a signature shows.
const SHOWN_CHARACTERS: usize = 60;

/// The symbols that `items` declare. `types` has what analysis found for some of them.
pub fn outline(files: &Files, items: &[Item], types: &HashMap<Span, Type>) -> Vec<Symbol> {
    let mut outline = Outline {
        files,
        types,
        symbols: Vec::new(),
        open: Vec::new(),
    };
    outline.items(items, "");
    outline.symbols
}

struct Outline<'o> {
    files: &'o Files<'o>,
    types: &'o HashMap<Span, Type>,
    symbols: Vec<Symbol>,
    /// The symbols that hold the next one, outermost first.
    open: Vec<usize>,
}

impl Outline<'_> {
    /// Source on one line, and cut short if it is long.
    fn shown(&self, span: Span) -> String {
        let mut shown = String::new();
        for word in self.files.text(span).split_whitespace() {
            if word.starts_with('#') || shown.chars().count() + word.len() > SHOWN_CHARACTERS {
                return shown + "…";
            }
            shown.extend([word, " "]);
        }
        shown.trim_end().to_owned()
    }

    /// The comment lines above the line of `name`. A part of a declaration has them only if it
    /// starts its line, and may have its comment at the end of that line.
    fn comment(&self, name: Span, is_part: bool) -> String {
        let (start, line) = self.files.line_text(name);
        let (before, after) = line.split_at((name.start as usize - start).min(line.len()));
        if is_part && !before.trim_end().is_empty() {
            return String::new();
        }
        let strip = |comment: &str| {
            comment
                .strip_prefix(' ')
                .unwrap_or(comment)
                .trim_end()
                .to_owned()
        };
        if is_part && let Some((_, beside)) = after.split_once('#') {
            return strip(beside);
        }
        if before.len() > SHOWN_CHARACTERS {
            return String::new();
        }
        let above = self.files.of(name).text[..start].lines().rev();
        let mut lines =
            Vec::from_iter(above.map_while(|line| line.trim_start().strip_prefix('#').map(strip)));
        lines.reverse();
        lines.join("\n")
    }

    /// Adds a symbol, and then those that `parts` adds inside it. Gives its position.
    fn add(
        &mut self,
        name: &ast::Name,
        kind: Kind,
        signature: String,
        namespace: Option<&str>,
        parts: impl FnOnce(&mut Self),
    ) -> usize {
        let is_part = matches!(
            kind,
            Kind::Member | Kind::Field | Kind::Parameter | Kind::TypeParameter
        );
        let position = self.symbols.len();
        self.symbols.push(Symbol {
            name: name.text.clone(),
            kind,
            span: name.span,
            extent: name.span,
            signature,
            parameters: Vec::new(),
            doc: self.comment(name.span, is_part),
            parent: self.open.last().map(|&parent| self.symbols[parent].span),
            namespace: namespace
                .filter(|_| !name.text.starts_with('_'))
                .map(str::to_owned),
        });
        self.open.push(position);
        self.reach([name.span]);
        parts(self);
        self.open.pop();
        position
    }

    /// Makes the open symbols reach to the end of `parts`.
    fn reach(&mut self, parts: impl IntoIterator<Item = Span>) {
        for part in parts {
            for &open in &self.open {
                self.symbols[open].extent = self.symbols[open].extent.to(part);
            }
        }
    }

    /// Ends a symbol's signature with `(parameters)` and `result`.
    fn callable(&mut self, symbol: usize, parameters: Vec<String>, result: &str) {
        let symbol = &mut self.symbols[symbol];
        for (position, parameter) in parameters.iter().enumerate() {
            symbol.signature += if position == 0 { "(" } else { ", " };
            let start = symbol.signature.len();
            symbol.signature += parameter;
            symbol.parameters.push(start..symbol.signature.len());
        }
        symbol
            .signature
            .extend([if parameters.is_empty() { "" } else { ")" }, result]);
    }

    /// `name: Type`, with the type as it is written or else as it was found.
    fn typed(&self, field: &ast::Field) -> String {
        let found = || self.types.get(&field.name.span).map(Type::to_string);
        match field
            .ty
            .as_ref()
            .map(|ty| self.shown(ty.span))
            .or_else(found)
        {
            Some(ty) => format!("{}: {}", field.name.text, ty.trim_start_matches('_')),
            None => field.name.text.clone(),
        }
    }

    fn with_value(&self, field: &ast::Field) -> String {
        let value = field
            .value
            .as_ref()
            .map(|value| format!(" = {}", self.shown(value.span)));
        self.typed(field) + &value.unwrap_or_default()
    }

    fn field(
        &mut self,
        field: &ast::Field,
        kind: Kind,
        signature: String,
        namespace: Option<&str>,
    ) -> String {
        let parts = field
            .ty
            .iter()
            .map(|ty| ty.span)
            .chain(field.value.iter().map(|it| it.span));
        self.add(&field.name, kind, signature.clone(), namespace, |outline| {
            outline.reach(parts)
        });
        signature
    }

    fn fields(&mut self, fields: &[ast::Field], kind: Kind) -> Vec<String> {
        let add = |field| self.field(field, kind, self.with_value(field), None);
        fields.iter().map(add).collect()
    }

    fn items(&mut self, items: &[Item], namespace: &str) {
        for item in items {
            self.item(item, namespace);
        }
    }

    fn item(&mut self, item: &Item, namespace: &str) {
        let (files, here) = (self.files, Some(namespace));
        let heading = |word: &str, name: &ast::Name| format!("{word} {}", files.text(name.span));
        match item {
            Item::Game(game) => {
                self.add(
                    &game.name,
                    Kind::Game,
                    heading("game", &game.name),
                    None,
                    |it| it.items(&game.items, namespace),
                );
            }
            Item::Module(module) => {
                let name = &module.name;
                self.add(name, Kind::Module, heading("module", name), here, |it| {
                    it.items(&module.items, &name.text)
                });
            }
            Item::RuleSet(set) => {
                let signature =
                    format!("ruleset {} = {}", set.name.text, self.shown(set.rules.span));
                self.add(&set.name, Kind::RuleSet, signature, here, |it| {
                    it.reach([set.rules.span])
                });
            }
            Item::Option(ast::GameOption { name, default, .. }) => {
                let signature = format!("option {}", self.shown(name.span.to(default.span)));
                self.add(name, Kind::Option, signature, here, |it| {
                    it.reach([default.span])
                });
            }
            Item::Const(field) => {
                _ = self.field(
                    field,
                    Kind::Constant,
                    format!("const {}", self.with_value(field)),
                    here,
                )
            }
            Item::Attribute(field) => {
                _ = self.field(
                    field,
                    Kind::Attribute,
                    format!("attribute {}", self.typed(field)),
                    None,
                )
            }
            Item::Entry(entry) => {
                _ = self.field(&entry.field, Kind::Entry, self.entry(entry), here)
            }
            Item::Zone(zone) => {
                let (layout, scope) = (
                    format!("{:?}", zone.layout),
                    if zone.per_seat { ", per seat" } else { "" },
                );
                let signature =
                    format!("zone {}: {}{scope}", zone.name.text, layout.to_lowercase());
                self.add(&zone.name, Kind::Zone, signature, here, |_| {});
            }
            Item::Enum(name, members) => {
                self.add(name, Kind::Enum, heading("enum", name), here, |outline| {
                    for member in members {
                        let signature = format!("{}.{}", name.text, member.text);
                        outline.add(member, Kind::Member, signature, here, |_| {});
                    }
                });
            }
            Item::Record(name, fields) => {
                let mut parameters = Vec::new();
                let record = self.add(name, Kind::Record, heading("record", name), here, |it| {
                    parameters = it.fields(fields, Kind::Field)
                });
                self.callable(record, parameters, "");
            }
            Item::Card(card) => {
                self.add(
                    &card.name,
                    Kind::Card,
                    heading("card", &card.name),
                    here,
                    |outline| {
                        outline.reach(card.values.iter().map(|(_, value)| value.span));
                        outline.items(&card.items, &qualified(namespace, &card.name.text));
                    },
                );
            }
            Item::Style(style) => {
                let signature = format!("style {}", self.shown(style.span));
                self.add(&style.name, Kind::Style, signature, here, |it| {
                    it.reach([style.span])
                });
            }
            Item::Function(function) => self.function(function, false, namespace),
            Item::Step(step) => self.function(&step.function, true, namespace),
            Item::Text(block) => self.texts(block, namespace),
            Item::Test(test) => {
                let steps = test.steps.iter().map(|(_, span)| *span);
                self.add(
                    &test.name,
                    Kind::Test,
                    heading("test", &test.name),
                    None,
                    |it| it.reach(steps),
                );
            }
            Item::Bot(bot) => {
                self.add(
                    &bot.name,
                    Kind::Bot,
                    heading("bot", &bot.name),
                    None,
                    |it| match &bot.body {
                        BotBody::Script(body) => it.reach([body.span]),
                        BotBody::Search(lines) => it.reach(lines.iter().map(|line| line.span)),
                    },
                );
            }
            Item::Handler(handler) => self.reach([match &handler.verb {
                Verb::On(body) | Verb::Adjust(body) => body.span,
                _ => handler.target.span,
            }]),
            Item::Effect(effect) => {
                for line in &effect.lines {
                    match line {
                        Line::Text(block) => self.texts(block, ""),
                        Line::Do(statement) => self.reach([statement.span]),
                        _ => {}
                    }
                }
            }
            Item::Use(_) | Item::Chain(_) => {}
        }
    }

    fn entry(&self, entry: &ast::Entry) -> String {
        let visibility = match entry.visibility {
            ast::Visibility::Public => "",
            ast::Visibility::Private => "private ",
            ast::Visibility::Secret => "secret ",
        };
        let scope = match entry.scope {
            ast::Scope::Global => "",
            ast::Scope::Seat => " per seat",
            ast::Scope::Card => " per card",
        };
        let word = if entry.is_computed { "computed" } else { "var" };
        format!("{visibility}{word} {}{scope}", self.typed(&entry.field))
    }

    fn function(&mut self, function: &ast::Function, is_step: bool, namespace: &str) {
        let ast::Function {
            name,
            generics,
            body,
            ..
        } = function;
        let (kind, word) = match (function.role, body) {
            _ if is_step => (Kind::Step, "step "),
            (_, Body::Handlers { default: None }) => (Kind::Hook, "hook "),
            (_, Body::Handlers { .. }) => (Kind::Query, "query "),
            (Role::Rule | Role::FirstRule, _) => (Kind::Rule, "rule "),
            (Role::Function | Role::Inline, _) => (Kind::Function, "fn "),
            (Role::Intercept | Role::Redeal, _) => (Kind::Function, ""),
        };
        let mut heading = format!("{word}{}", name.text);
        if let [first, .., last] | [first @ last] = &generics[..] {
            heading += &format!("<{}>", self.shown(first.span.to(last.span)));
        }
        let is_named = !word.is_empty() && !function.is_internal;
        let mut parameters = Vec::new();
        let symbol = self.add(
            name,
            kind,
            heading,
            is_named.then_some(namespace),
            |outline| {
                for name in generics {
                    outline.add(name, Kind::TypeParameter, name.text.clone(), None, |_| {});
                }
                for parameter in &function.parameters {
                    let signature = outline.parameter(parameter);
                    parameters.push(outline.field(
                        &parameter.field,
                        Kind::Parameter,
                        signature,
                        None,
                    ));
                }
                outline.items(&function.items, &qualified(namespace, &name.text));
                if let Body::Block(body)
                | Body::Short(body)
                | Body::Handlers {
                    default: Some(body),
                } = body
                {
                    outline.reach([body.span]);
                }
            },
        );
        let found = self
            .types
            .get(&name.span)
            .filter(|ty| kind == Kind::Function && **ty != Type::Nothing);
        let written = function.result.as_ref().filter(|_| kind != Kind::Hook);
        let result = written
            .map(|ty| self.shown(ty.span))
            .or(found.map(Type::to_string));
        self.callable(
            symbol,
            parameters,
            &result.map(|ty| format!(" -> {ty}")).unwrap_or_default(),
        );
    }

    fn parameter(&self, ast::Parameter { field, passing }: &ast::Parameter) -> String {
        match passing {
            Passing::Value => self.with_value(field),
            Passing::Variable => format!("var {}", self.typed(field)),
            Passing::Lazy(item) => {
                let result = field
                    .ty
                    .as_ref()
                    .map(|ty| format!(" -> {}", self.shown(ty.span)));
                format!(
                    "{}(it: {}){}",
                    field.name.text,
                    self.shown(item.span),
                    result.unwrap_or_default()
                )
            }
        }
    }

    /// Every line is a message here. Those that turn out to translate or to label another go later.
    fn texts(&mut self, block: &ast::TextBlock, namespace: &str) {
        for line in &block.lines {
            self.reach([line.text.span]);
            let is_word = |key: &&ast::Name| !self.files.text(key.span).contains(['@', '.', '"']);
            let key = line.key.as_ref().filter(is_word);
            let Some(key) = key.filter(|key| key.text != "game" && key.text != "module") else {
                continue;
            };
            let mut parameters = Vec::new();
            let message = self.add(
                key,
                Kind::Message,
                key.text.clone(),
                Some(namespace),
                |outline| {
                    parameters = outline.fields(
                        line.parameters.as_deref().unwrap_or_default(),
                        Kind::Parameter,
                    );
                    outline.reach([line.text.span]);
                },
            );
            self.callable(message, parameters, "");
            self.symbols[message].doc = line.text.text.clone();
        }
    }
}
