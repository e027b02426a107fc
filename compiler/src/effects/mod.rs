//! Turns steps, effects and cards' own functions into ordinary functions, before any checking.
//!
//! A step becomes itself and a test of what it needs. An effect becomes up to five functions of
//! `this`, `me` and `event`; its tests are made of its `needs`, its targets, and the tests of the
//! steps that it calls, which is why a card that could do nothing is never offered.

mod make;

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{MOST_DIAGNOSTICS, Problem};
use crate::source::{Files, Span};
use crate::syntax::ast::*;
use crate::syntax::effects::{
    Chain, EXPLAINING, Effect, Expanded, IF_A_STEP, Line, Need, Step, Style, THEN, callee, test_of,
    testing, testing_as,
};

use make::{At, name};

const LIBRARY: &str = "chains";
/// How much source all of a game's effects may copy from their styles.
const INHERITED_BYTES: usize = 4 << 20;

struct Expander<'f> {
    files: &'f Files<'f>,
    /// The names of the steps that the game's code can call, and of those that the library's can.
    steps: [HashSet<String>; 2],
    styles: HashMap<String, Style>,
    chain: Chain,
    uses_chains: bool,
    inherited_bytes: usize,
    items: Vec<Item>,
    problems: Vec<Problem>,
}

pub fn expand(items: Vec<Item>, files: &Files) -> Result<Vec<Item>, Vec<Problem>> {
    let (mut steps, mut styles, mut style_names) =
        ([HashSet::new(), HashSet::new()], HashMap::new(), Vec::new());
    let (mut chains, mut used) = (Vec::new(), None);
    for item in &items {
        match item {
            Item::Step(Step { function, .. }) => {
                let ([of_game, of_library], Name { text, span }) = (&mut steps, &function.name);
                of_game.extend((!function.is_internal).then(|| text.clone()));
                of_library.extend(files.of(*span).is_library.then(|| text.clone()));
            }
            Item::Style(style) => {
                style_names.push(style.name.clone());
                styles.insert(style.name.text.clone(), style.clone());
            }
            Item::Chain(chain) => chains.push(chain.clone()),
            Item::Use(name) if name.text == LIBRARY => used = used.or(Some(name.span)),
            _ => {}
        }
    }
    // The game's files come first, so its own `chain` replaces a library's.
    let chain = chains.into_iter().next().unwrap_or(Chain {
        span: used.unwrap_or_default(),
        ..Chain::default()
    });
    let mut expander = Expander {
        files,
        steps,
        styles,
        chain,
        uses_chains: used.is_some(),
        inherited_bytes: 0,
        items: Vec::new(),
        problems: Vec::new(),
    };
    items.into_iter().for_each(|item| expander.item(item));
    let Expander {
        chain,
        mut items,
        problems,
        ..
    } = expander;
    if let Some(span) = used {
        let effects = chain
            .effects
            .iter()
            .map(|effect| name(&effect.key, effect.style.span));
        for (enumeration, mut members) in [
            ("Effect", effects.collect::<Vec<_>>()),
            ("Style", style_names),
        ] {
            members.extend(members.is_empty().then(|| name("no member", span)));
            items.push(Item::Enum(name(enumeration, span), members));
        }
        items.push(Item::Chain(chain));
    }
    if problems.is_empty() {
        Ok(items)
    } else {
        Err(problems)
    }
}

impl Expander<'_> {
    fn item(&mut self, item: Item) {
        match item {
            Item::Style(Style {
                name: Name { span, .. },
                ..
            })
            | Item::Chain(Chain { span, .. }) => self.require_library(span),
            Item::Step(step) => self.step(step),
            Item::Card(card) => self.card(card),
            item => self.items.push(item),
        }
    }

    fn require_library(&mut self, span: Span) {
        if !std::mem::replace(&mut self.uses_chains, true) {
            self.problems.push(
                Problem::error(span, "this game has no chain").help(format!("add `use {LIBRARY}`")),
            );
        }
    }

    fn step(&mut self, Step { function, needs }: Step) {
        let at = At(function.name.span);
        self.require_library(at.0);
        let mut test = at.into_test(
            function.clone(),
            needs.into_iter().map(|need| self.need(need)).collect(),
        );
        test.name.text = test_of(&function.name.text);
        self.items
            .extend([Item::Function(function), Item::Function(test)]);
    }

    /// The test of the step that `call` calls, if it calls one.
    fn step_test(&self, call: &Expr, label: &str) -> Option<Expr> {
        let steps = &self.steps[usize::from(self.files.of(call.span).is_library)];
        callee(call).filter(|name| steps.contains(*name))?;
        testing_as(call, label, ExprKind::Name(EXPLAINING.to_owned()))
    }

    fn need(
        &self,
        Need {
            condition,
            guard,
            reason,
        }: Need,
    ) -> Expr {
        let at = At(condition.span);
        let check = match (self.step_test(&condition, EXPLAINING), reason) {
            (Some(test), None) => at.require(test, None),
            (Some(_), reason) => at.require(
                testing(&condition, ExprKind::Bool(false)).unwrap_or(condition),
                reason,
            ),
            (None, reason) => at.require(condition, reason.or(Some(at.word("condition_not_met")))),
        };
        match guard {
            Some(guard) => at.when(guard, vec![check]),
            None => check,
        }
    }

    /// Adds what the steps of a statement need: those that it calls alone, or joins by `and` and `then`.
    fn derive(&self, statement: &Expr, checks: &mut Vec<Expr>) {
        match &statement.kind {
            ExprKind::Binary(Operator::And, first, second) => [first, second]
                .into_iter()
                .for_each(|part| self.derive(part, checks)),
            ExprKind::If(first, rest, None) => {
                if let ExprKind::Block(rest) = &rest.kind
                    && let [then, second] = &rest[..]
                    && then.as_name() == Some(THEN)
                {
                    [first, second]
                        .into_iter()
                        .for_each(|part| self.derive(part, checks));
                }
            }
            _ => checks.extend(
                self.step_test(statement, IF_A_STEP)
                    .map(|test| At(statement.span).require(test, None)),
            ),
        }
    }

    fn card(&mut self, mut card: Card) {
        let (own, mut effects) = (std::mem::take(&mut card.items), 0);
        let position = self.items.len();
        for item in own {
            match item {
                Item::Effect(effect) => {
                    effects += 1;
                    self.effect(&mut card, effect, effects);
                }
                Item::Function(mut function) => {
                    let (attribute, at) = (function.name.clone(), At(function.name.span));
                    function.name.text = format!("{}/{}", card.name.text, attribute.text);
                    function.parameters.insert(0, at.parameter("this", "Card"));
                    card.values.push((attribute, at.word(&function.name.text)));
                    self.items.push(Item::Function(function));
                }
                item => card.items.push(item),
            }
        }
        self.items.insert(position, Item::Card(card));
    }

    fn effect(
        &mut self,
        card: &mut Card,
        Effect {
            style,
            mut head,
            lines,
        }: Effect,
        number: usize,
    ) {
        self.require_library(style.span);
        if card.family.is_some() {
            return self.problems.push(
                Problem::error(style.span, "a family of cards cannot have effects")
                    .help("declare each card by its name"),
            );
        }
        let Some(usual) = self.styles.get(&style.text) else {
            if self.problems.len() >= MOST_DIAGNOSTICS {
                return;
            }
            let problem = Problem::error(style.span, format!("there is no style `{}`", style.text))
                .help(format!(
                    "declare it, as in `style {} from hand`",
                    style.text
                ))
                .suggest(&style.text, self.styles.keys().map(String::as_str));
            return self.problems.push(problem);
        };
        self.inherited_bytes += self.files.text(usual.span).len();
        if self.inherited_bytes > INHERITED_BYTES {
            let problem = Problem::error(
                usual.span,
                "effects may take 4 MiB of source from their styles at most",
            );
            return self
                .problems
                .push(problem.help("move what is long into a function or a constant"));
        }
        head.speed = head.speed.or_else(|| usual.head.speed.clone());
        head.zones = head.zones.or_else(|| usual.head.zones.clone());
        head.event = head.event.or_else(|| usual.head.event.clone());
        let is_new = |(attribute, _): &&(Name, Expr)| {
            card.values
                .iter()
                .all(|(given, _)| given.text != attribute.text)
        };
        let inherited: Vec<_> = usual.values.iter().filter(is_new).cloned().collect();
        card.values.extend(inherited);

        let (key, at) = (format!("{}/{number}", card.name.text), At(style.span));
        let condition = head
            .condition
            .take()
            .or_else(|| usual.head.condition.clone())
            .map(|condition| {
                if head.event.is_none() {
                    self.problems.push(
                        Problem::error(
                            condition.span,
                            "`where` judges an event, and this effect answers none",
                        )
                        .help("use `needs`"),
                    );
                }
                self.add(Function {
                    result: Some(at.ty("Bool")),
                    ..at.effect_function(format!("{key} where"), vec![condition])
                })
            });
        let mut bodies = self.bodies(lines, &key);
        if matches!(
            head.event,
            Some((fuda_syntax::effects::Timing::Mandatory, ..))
        ) {
            bodies[..2].iter_mut().for_each(Vec::clear);
        }
        let mut labels = ["needs", "affords", "cost", "target", "effect"]
            .into_iter()
            .enumerate();
        let parts = bodies.map(|statements| {
            let (index, label) = labels.next().filter(|_| !statements.is_empty())?;
            let function = |statements| at.effect_function(format!("{key} {label}"), statements);
            Some(self.add(if index < 2 {
                at.into_test(function(Vec::new()), statements)
            } else {
                function(statements)
            }))
        });
        self.chain.effects.push(Expanded {
            key,
            card: card.name.clone(),
            style,
            head,
            condition,
            parts,
        });
    }

    fn add(&mut self, function: Function) -> Name {
        let name = function.name.clone();
        self.items.push(Item::Function(function));
        name
    }

    /// The statements of an effect's five functions.
    fn bodies(&mut self, lines: Vec<Line>, key: &str) -> [Vec<Expr>; 5] {
        let [mut needs, mut affords, mut cost, mut target, mut effect] = [const { Vec::new() }; 5];
        // What follows a variable may depend on it, so it cannot be tested beforehand.
        let mut has_variables = false;
        for line in lines {
            match line {
                Line::Need(need) => needs.push(self.need(need)),
                Line::Cost(statements) => {
                    statements
                        .iter()
                        .for_each(|statement| self.derive(statement, &mut affords));
                    cost.extend(statements);
                }
                Line::Target {
                    name,
                    least,
                    most,
                    cards,
                } => {
                    let at = At(name.span);
                    let binary = |operator, left, right| {
                        at.expr(ExprKind::Binary(operator, Box::new(left), Box::new(right)))
                    };
                    let [least, most] = [least, most].map(|count| at.expr(ExprKind::Int(count)));
                    let enough = binary(
                        Operator::AtLeast,
                        at.call("count", [at.word(&name.text)]),
                        least.clone(),
                    );
                    needs.extend([
                        at.bind(&name, cards.clone()),
                        at.require(enough, Some(at.word("no_target"))),
                    ]);
                    target.push(at.call(
                        "pick_targets",
                        [at.word("this"), at.word("me"), least, most, cards.clone()],
                    ));
                    let left = at.call("targets", [at.call("last_link", [])]);
                    effect.push(at.bind(&name, binary(Operator::BitAnd, left, cards)));
                }
                Line::Text(mut block) => {
                    for line in block.lines.iter_mut().filter(|line| line.key.is_none()) {
                        line.key = Some(name(&format!("Effect.{key}"), block.language.span));
                    }
                    self.items.push(Item::Text(block));
                }
                Line::Do(statement) => {
                    has_variables |= matches!(statement.kind, ExprKind::Let { .. });
                    if !has_variables {
                        self.derive(&statement, &mut needs);
                    }
                    effect.push(statement);
                }
            }
        }
        [needs, affords, cost, target, effect]
    }
}
