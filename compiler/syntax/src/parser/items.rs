//! Declarations.

use super::{Parsed, Parser};
use crate::ast::*;
use crate::diagnostic::Problem;
use crate::source::Span;

const DECLARATIONS: &[&str] = &[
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

impl Parser<'_> {
    pub(super) fn item(&mut self) -> Parsed<Item> {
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
            return Err(self
                .expected("a declaration")
                .help(help)
                .suggest(self.spelling(0), DECLARATIONS.iter().copied()));
        };
        if matches!(word, "var" | "private" | "secret" | "computed") {
            return self.entry().map(Item::Entry);
        }
        let keyword = Name {
            text: word.to_owned(),
            span: self.span(),
        };
        self.advance();
        Ok(match word {
            "game" => Item::Game(Box::new(self.game()?)),
            "use" => Item::Use(self.name()?),
            "option" => Item::Option(self.option()?),
            "const" => Item::Const(self.field()?),
            "enum" => Item::Enum(self.name()?, self.lines(Self::name)?),
            "record" => Item::Record(self.name()?, self.lines(Self::field)?),
            "zone" => Item::Zone(self.zone()?),
            "attribute" => Item::Attribute(self.field()?),
            "card" => Item::Card(self.card()?),
            "checkpoint" => Item::Function(self.checkpoint(keyword.span)?),
            "text" => Item::Text(self.text_block()?),
            "test" => Item::Test(self.test()?),
            "module" => Item::Module(self.module()?),
            "ruleset" => Item::RuleSet(self.rule_set(false)?),
            "default" if self.eat("bot") => Item::Bot(self.bot(true)?),
            "default" => {
                self.expect("ruleset")?;
                Item::RuleSet(self.rule_set(true)?)
            }
            "hook" | "query" => Item::Function(self.hook(word == "query")?),
            "on" | "adjust" | "allow" | "forbid" => Item::Handler(self.handler(word)?),
            "bot" => Item::Bot(self.bot(false)?),
            "chain" => Item::Chain(self.chain()?),
            "style" => Item::Style(self.style()?),
            "step" => Item::Step(self.step_declaration(keyword)?),
            _ => Item::Function(self.function(keyword)?),
        })
    }

    /// What follows `internal`.
    fn internal(&mut self) -> Parsed<Item> {
        let (word, mut item) = (self.previous(), self.item()?);
        match &mut item {
            Item::Function(function) | Item::Step(crate::effects::Step { function, .. }) => {
                function.is_internal = true
            }
            _ => {
                return Err(Problem::error(
                    word,
                    "only a function or a step can be `internal`",
                ));
            }
        }
        Ok(item)
    }

    pub(super) fn field(&mut self) -> Parsed<Field> {
        Ok(Field {
            name: self.name()?,
            ty: self.after(":", Self::ty)?,
            value: self.after("=", Self::expression)?,
        })
    }

    fn game(&mut self) -> Parsed<Game> {
        let name = self.name()?;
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
        if !self.is("{") {
            return Ok(game);
        }
        self.braces(|parser| {
            let words = [
                "edition", "seats", "cards", "stack", "steps", "cause", "option", "text",
            ];
            match parser.one_of("a setting", &words.map(|word| (word, word)))? {
                "edition" => game.edition = Some(parser.edition()?),
                "seats" => {
                    game.seats = Some((parser.expression()?, parser.after("=", Self::expression)?))
                }
                "cards" => game.cards = Some(parser.expression()?),
                "stack" => game.stack = Some(parser.expression()?),
                "steps" => game.steps = Some(parser.expression()?),
                "cause" => game.cause = Some(parser.ty()?),
                "option" => game.items.push(Item::Option(parser.option()?)),
                _ => game.items.push(Item::Text(parser.text_block()?)),
            }
            Ok(())
        })?;
        Ok(game)
    }

    /// A plain number, as it has to be known before any name is.
    fn edition(&mut self) -> Parsed<(i32, Span)> {
        let super::TokenKind::Number(edition @ 1..) = self.token().kind else {
            return Err(self
                .expected("the number of an edition")
                .help("the first is 1"));
        };
        self.advance();
        Ok((edition, self.previous()))
    }

    fn option(&mut self) -> Parsed<GameOption> {
        let (name, values) = (self.name()?, self.after(":", Self::expression)?);
        if !self.eat("=") {
            return Err(Problem::error(name.span, "this option has no default")
                .help("write it as `option rounds: 1..9 = 3`"));
        }
        Ok(GameOption {
            name,
            values,
            default: self.expression()?,
        })
    }

    fn entry(&mut self) -> Parsed<Entry> {
        let visibility = if self.eat("private") {
            Visibility::Private
        } else if self.eat("secret") {
            Visibility::Secret
        } else {
            Visibility::Public
        };
        let is_computed = self.one_of("`var`", &[("var", false), ("computed", true)])?;
        let (name, ty) = (self.name()?, self.after(":", Self::ty)?);
        let per = |parser: &mut Self| {
            parser.one_of(
                "`seat` or `card`",
                &[("seat", Scope::Seat), ("card", Scope::Card)],
            )
        };
        let early = self.after("per", per)?;
        let value = self.after("=", Self::expression)?;
        let scope = early.or(self.after("per", per)?).unwrap_or(Scope::Global);
        Ok(Entry {
            field: Field { name, ty, value },
            scope,
            visibility,
            is_computed,
        })
    }

    fn zone(&mut self) -> Parsed<Zone> {
        let name = self.name()?;
        self.expect(":")?;
        let layouts = [
            ("deck", Layout::Deck),
            ("hand", Layout::Hand),
            ("row", Layout::Row),
            ("grid", Layout::Grid),
            ("pile", Layout::Pile),
        ];
        let mut zone = Zone {
            name,
            layout: self.one_of("a layout", &layouts)?,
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
                zone.capacity = Some(self.expression()?);
                continue;
            }
            if !phrases.contains(&typed.as_str()) {
                return Err(self
                    .expected_one_of("something about the zone", &phrases)
                    .suggest(&typed, phrases));
            }
            self.at += 2;
            match typed.as_str() {
                "per seat" => zone.per_seat = true,
                "owner sees" => zone.owner_sees = true,
                "takes list" => zone.takes_list = true,
                "sorted by" => zone.sorted_by = Some(self.name()?),
                facing => zone.face_up = Some(facing == "face up"),
            }
        }
        Ok(zone)
    }

    fn card(&mut self) -> Parsed<Card> {
        let name = if self.is_text() {
            self.text()?
        } else {
            self.name()?
        };
        crate::lexer::check_length(&name.text, name.span)?;
        let family = self.after(":", Self::expression)?;
        let mut card = Card {
            name,
            family,
            color: None,
            values: Vec::new(),
            items: Vec::new(),
        };
        if self.is("{") {
            self.braces(|parser| parser.card_line(&mut card))?;
        }
        Ok(card)
    }

    fn card_line(&mut self, card: &mut Card) -> Parsed<()> {
        if matches!(self.spelling(1), "=" | ":") {
            let name = self.name()?;
            self.advance();
            card.values.push((name, self.expression()?));
        } else if self.eat("color") {
            card.color = Some(self.expression()?);
        } else if self.eat("effect") {
            card.items.push(Item::Effect(self.effect()?));
        } else if self.is("fn") {
            card.items.push(self.item()?);
        } else if self.eat("text") {
            card.items.push(Item::Text(self.text_block()?));
        } else {
            return Err(self.expected("`attribute = value`, `color`, `text`, `effect` or `fn`"));
        }
        Ok(())
    }
}
