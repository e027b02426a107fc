//! Declarations.

use super::Parser;
use crate::ast::*;
use crate::diagnostic::{Problem, nearest};
use crate::source::Span;
use crate::tree::Kind;

/// The words that a declaration may start with.
pub const DECLARATIONS: &[&str] = &[
    "game",
    "use",
    "option",
    "const",
    "enum",
    "record",
    "var",
    "private",
    "secret",
    "computed",
    "zone",
    "attribute",
    "card",
    "rule",
    "first",
    "checkpoint",
    "fn",
    "inline",
    "host",
    "native",
    "intercept",
    "redeal",
    "text",
    "test",
    "module",
    "ruleset",
    "hook",
    "query",
    "on",
    "adjust",
    "allow",
    "forbid",
    "bot",
    "default",
    "chain",
    "style",
    "step",
];

fn is_named(item: &Item) -> bool {
    let name = match item {
        Item::Game(game) => &game.name,
        Item::Use(name) | Item::Enum(name, _) | Item::Record(name, _) => name,
        Item::Option(option) => &option.name,
        Item::Const(field) | Item::Attribute(field) | Item::Entry(Entry { field, .. }) => {
            &field.name
        }
        Item::Zone(zone) => &zone.name,
        Item::Card(card) => &card.name,
        Item::Function(function) => &function.name,
        Item::Text(block) => &block.language,
        Item::Test(test) => &test.name,
        Item::Module(module) => &module.name,
        Item::RuleSet(set) => &set.name,
        Item::Handler(handler) => &handler.target,
        Item::Bot(bot) => &bot.name,
        Item::Style(style) => &style.name,
        Item::Step(step) => &step.function.name,
        Item::Effect(effect) => &effect.style,
        Item::Chain(_) => return true,
    };
    !name.is_missing()
}

impl Parser<'_> {
    /// A declaration, unless it is broken before the end of its name.
    pub(super) fn item(&mut self) -> Option<Item> {
        self.declaration().filter(is_named)
    }

    fn declaration(&mut self) -> Option<Item> {
        if self.eat_keyword("internal") {
            return self.nested(Self::internal);
        }
        let Some(&word) = DECLARATIONS.iter().find(|word| self.is(word)) else {
            let help = match self.spelling(0) {
                "let" => "outside a rule card, write `var` for an entry or `const` for a constant",
                "function" | "def" | "func" => "a function starts with `fn`",
                "}" => "this closes nothing",
                _ => "statements belong in a `rule` or an `fn`",
            };
            let problem = self.expected("a declaration").help(help);
            self.fail(problem.suggest(self.spelling(0), DECLARATIONS.iter().copied()));
            return None;
        };
        if matches!(word, "var" | "private" | "secret" | "computed") {
            return self.entry().map(Item::Entry);
        }
        let keyword = Name {
            text: word.to_owned(),
            span: self.span(),
        };
        self.advance();
        Some(match word {
            "game" => Item::Game(Box::new(self.game())),
            "use" => Item::Use(self.name()),
            "option" => Item::Option(self.option()),
            "const" => Item::Const(self.field()),
            "enum" => {
                let (name, mut members) = (self.name(), self.lines(Kind::Members, Self::name));
                members.retain(|member| !member.is_missing());
                Item::Enum(name, members)
            }
            "record" => {
                let (name, mut fields) = (self.name(), self.lines(Kind::Fields, Self::field));
                fields.retain(|field| !field.name.is_missing());
                Item::Record(name, fields)
            }
            "zone" => Item::Zone(self.zone()),
            "attribute" => Item::Attribute(self.field()),
            "card" => Item::Card(self.card()),
            "checkpoint" => Item::Function(self.checkpoint()),
            "text" => Item::Text(self.text_block()),
            "test" => Item::Test(self.test()),
            "module" => Item::Module(self.module()),
            "ruleset" => Item::RuleSet(self.rule_set(false)),
            "default" if self.eat("bot") => Item::Bot(self.bot(true)),
            "default" => {
                self.expect("ruleset");
                Item::RuleSet(self.rule_set(true))
            }
            "hook" | "query" => Item::Function(self.hook(word == "query")),
            "on" | "adjust" | "allow" | "forbid" => Item::Handler(self.handler(word)),
            "bot" => Item::Bot(self.bot(false)),
            "chain" => Item::Chain(self.chain()),
            "style" => Item::Style(self.style()),
            "step" => Item::Step(self.step_declaration(keyword)),
            _ => Item::Function(self.function(keyword)),
        })
    }

    /// What follows `internal`.
    fn internal(&mut self) -> Option<Item> {
        let (word, mut item) = (self.previous(), self.item()?);
        match &mut item {
            Item::Function(function) | Item::Step(crate::effects::Step { function, .. }) => {
                function.is_internal = true
            }
            _ => self.report(Problem::error(
                word,
                "only a function or a step can be `internal`",
            )),
        }
        Some(item)
    }

    pub(super) fn field(&mut self) -> Field {
        Field {
            name: self.name(),
            ty: self.after(":", Self::ty),
            value: self.after("=", Self::expression),
        }
    }

    fn game(&mut self) -> Game {
        let name = self.name();
        let mut game = Game {
            name,
            edition: None,
            seats: None,
            cards: None,
            stack: None,
            steps: None,
            cause: None,
            items: Vec::new(),
        };
        if !self.has_braces() {
            return game;
        }
        self.braces(Kind::Block, |parser| {
            let words = [
                "edition", "seats", "cards", "stack", "steps", "cause", "option", "text",
            ];
            let Some(word) = parser.one_of("a setting", &words.map(|word| (word, word))) else {
                return;
            };
            match word {
                "edition" => game.edition = parser.edition(),
                "seats" => {
                    game.seats = Some((parser.expression(), parser.after("=", Self::expression)))
                }
                "cards" => game.cards = Some(parser.expression()),
                "stack" => game.stack = Some(parser.expression()),
                "steps" => game.steps = Some(parser.expression()),
                "cause" => game.cause = Some(parser.ty()),
                "option" => game
                    .items
                    .extend(Some(Item::Option(parser.option())).filter(is_named)),
                _ => game
                    .items
                    .extend(Some(Item::Text(parser.text_block())).filter(is_named)),
            }
        });
        game
    }

    /// A plain number, as it has to be known before any name is.
    fn edition(&mut self) -> Option<(i32, Span)> {
        let super::TokenKind::Number(edition @ 1..) = self.token().kind else {
            self.fail(
                self.expected("the number of an edition")
                    .help("the first is 1"),
            );
            return None;
        };
        self.advance();
        Some((edition, self.previous()))
    }

    fn option(&mut self) -> GameOption {
        let (name, values) = (self.name(), self.after(":", Self::expression));
        if !self.eat("=") {
            self.fail(
                Problem::error(name.span, "this option has no default")
                    .help("write it as `option rounds: 1..9 = 3`"),
            );
        }
        GameOption {
            name,
            values,
            default: self.expression(),
        }
    }

    fn entry(&mut self) -> Option<Entry> {
        let visibility = if self.eat("private") {
            Visibility::Private
        } else if self.eat("secret") {
            Visibility::Secret
        } else {
            Visibility::Public
        };
        let is_computed = self.one_of("`var`", &[("var", false), ("computed", true)])?;
        let (name, ty) = (self.name(), self.after(":", Self::ty));
        let per = |parser: &mut Self| {
            parser.one_of(
                "`seat` or `card`",
                &[("seat", Scope::Seat), ("card", Scope::Card)],
            )
        };
        let early = self.after("per", per);
        let value = self.after("=", Self::expression);
        let scope = early
            .or(self.after("per", per))
            .flatten()
            .unwrap_or(Scope::Global);
        Some(Entry {
            field: Field { name, ty, value },
            scope,
            visibility,
            is_computed,
        })
    }

    fn zone(&mut self) -> Zone {
        let name = self.name();
        self.expect(":");
        let layouts = [
            ("deck", Layout::Deck),
            ("hand", Layout::Hand),
            ("row", Layout::Row),
            ("grid", Layout::Grid),
            ("pile", Layout::Pile),
        ];
        let mut zone = Zone {
            name,
            layout: self.one_of("a layout", &layouts).unwrap_or(Layout::Row),
            per_seat: false,
            face_up: None,
            owner_sees: false,
            takes_list: false,
            capacity: None,
            sorted_by: None,
        };
        while self.eat_on_line(",") || !self.at_line_end() {
            let phrases = [
                "per seat",
                "face up",
                "face down",
                "owner sees",
                "takes list",
                "sorted by",
                "capacity",
            ];
            let typed = format!("{} {}", self.spelling(0), self.spelling(1));
            if self.eat("capacity") {
                zone.capacity = Some(self.expression());
                continue;
            }
            if !phrases.contains(&typed.as_str()) {
                let mut problem = self.expected_one_of("something about the zone", &phrases);
                if nearest(&typed, phrases).is_some() {
                    problem.span = problem.span.to(self.ahead(1).span);
                }
                self.fail(problem.suggest(&typed, phrases));
                break;
            }
            self.at += 2;
            match typed.as_str() {
                "per seat" => zone.per_seat = true,
                "owner sees" => zone.owner_sees = true,
                "takes list" => zone.takes_list = true,
                "sorted by" => zone.sorted_by = Some(self.name()).filter(|name| !name.is_missing()),
                facing => zone.face_up = Some(facing == "face up"),
            }
        }
        zone
    }

    fn card(&mut self) -> Card {
        let mut name = if self.is_text() {
            self.text()
        } else {
            self.name()
        };
        if let Err(problem) = crate::lexer::check_length(&name.text, name.span) {
            self.report(problem);
            name = self.missing_name();
        }
        let family = self.after(":", Self::expression);
        let mut card = Card {
            name,
            family,
            color: None,
            values: Vec::new(),
            items: Vec::new(),
        };
        if self.has_braces() {
            self.braces(Kind::Block, |parser| parser.card_line(&mut card));
        }
        card
    }

    fn card_line(&mut self, card: &mut Card) {
        if self.is_name(0) && matches!(self.spelling(1), "=" | ":") {
            let name = self.name();
            self.advance();
            card.values.push((name, self.expression()));
        } else if self.eat("color") {
            card.color = Some(self.expression());
        } else if self.eat("effect") {
            card.items
                .extend(Some(Item::Effect(self.effect())).filter(is_named));
        } else if self.is("fn") {
            card.items.extend(self.item());
        } else if self.eat("text") {
            card.items
                .extend(Some(Item::Text(self.text_block())).filter(is_named));
        } else {
            self.fail(self.expected("`attribute = value`, `color`, `text`, `effect` or `fn`"));
        }
    }
}
