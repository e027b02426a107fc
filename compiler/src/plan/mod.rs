//! Decides what goes into a pack, under which numbers, and where each value lies.

mod labels;
mod limits;

use std::collections::{BTreeMap, HashMap};

use fuda_core::pack::{Operand, Scope, set_words};

use crate::Profile;
use crate::ir::{Expr, Kind, Make, Program, Type, Widths};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

/// The things of one kind that a pack holds, numbered as they were found.
#[derive(Default)]
pub struct Numbering {
    pub order: Vec<usize>,
    numbers: HashMap<usize, u16>,
}

impl Numbering {
    /// Says whether it is new.
    fn add(&mut self, id: usize) -> bool {
        let is_new = !self.numbers.contains_key(&id);
        if is_new {
            self.numbers.insert(id, self.order.len() as u16);
            self.order.push(id);
        }
        is_new
    }

    pub fn of(&self, id: usize) -> u16 {
        self.numbers[&id]
    }
}

pub struct Plan {
    pub for_tests: bool,
    pub widths: Widths,
    pub functions: Numbering,
    pub messages: Numbering,
    pub attributes: Numbering,
    pub asks: Numbering,
    /// The functions and rule cards that are used as values.
    pub values: Numbering,
    /// Each entry's first word in its scope.
    pub entry_words: Vec<usize>,
    /// Each table's first word among the constants.
    pub table_words: HashMap<usize, usize>,
    pub constants: Vec<i32>,
}

struct Planner<'p> {
    program: &'p Program,
    plan: Plan,
    tables: Numbering,
    waiting: Vec<&'p Expr>,
    /// Where each message is first refused with.
    refusals: BTreeMap<usize, Span>,
    problems: Vec<Problem>,
}

impl Plan {
    pub fn new(program: &Program, profile: Profile) -> Result<Self, Vec<Problem>> {
        let plan = Self {
            for_tests: profile.has_tests,
            widths: Widths {
                cards: set_words(program.cards),
                ..Widths::LEAST
            },
            functions: Numbering::default(),
            messages: Numbering::default(),
            attributes: Numbering::default(),
            asks: Numbering::default(),
            values: Numbering::default(),
            entry_words: Vec::new(),
            table_words: HashMap::new(),
            constants: Vec::new(),
        };
        // Effects hold their functions as values.
        let effects = program.chain.iter().flat_map(|chain| &chain.effects);
        let value = |id| program.span.node(Kind::Function(id), Type::Int, []);
        let effect_functions =
            Vec::from_iter(effects.flat_map(|it| it.functions).flatten().map(value));
        let mut planner = Planner {
            program,
            plan,
            tables: Numbering::default(),
            waiting: Vec::new(),
            refusals: BTreeMap::new(),
            problems: Vec::new(),
        };
        let is_typed = |&id: &usize| Some(program.functions[id].span.file) == profile.prompt;
        let (typed, of_tests): (Vec<_>, Vec<_>) =
            program.test_functions.iter().copied().partition(is_typed);
        planner.add_roots(&effect_functions, &of_tests);
        planner.follow_all();
        // What was typed at a prompt comes last, so that all else keeps its number.
        typed.into_iter().for_each(|id| planner.add_function(id));
        planner.follow_all();
        planner.lay_out();
        planner.check_limits();
        if planner.problems.is_empty() {
            Ok(planner.plan)
        } else {
            Err(planner.problems)
        }
    }

    /// Whether it keeps all that a game under `earlier` holds in the same words.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.widths.text == earlier.widths.text && self.entry_words == earlier.entry_words
    }

    /// Appends the words of a constant.
    pub fn flatten(&self, constant: &Expr, words: &mut Vec<i32>) {
        let end = words.len() + self.widths.of(&constant.ty);
        match constant.kind {
            Kind::Word(word) => words.push(word),
            Kind::Function(function) => words.push(self.functions.of(function).into()),
            Kind::Message(message) => words.push(self.messages.of(message).into()),
            _ => {}
        }
        constant
            .args
            .iter()
            .for_each(|part| self.flatten(part, words));
        words.resize(end, 0);
    }
}

impl<'p> Planner<'p> {
    /// Adds what the engine or a host can reach without going through other code.
    fn add_roots(&mut self, effect_functions: &'p [Expr], of_tests: &[usize]) {
        let program = self.program;
        let rule_cards = (0..program.functions.len()).filter(|&id| program.functions[id].is_rule);
        for function in program
            .first_rule
            .into_iter()
            .chain(rule_cards)
            .chain(program.host_reasons())
            .chain(program.redeal)
            .chain(program.intercept)
            .chain(program.scripts.iter().chain(&program.tunings).copied())
        {
            self.add_function(function);
        }
        if let Some(chain) = &program.chain {
            chain
                .queries()
                .for_each(|function| self.add_function(function));
            self.waiting.extend(effect_functions);
        }
        for entry in &program.entries {
            self.waiting.push(&entry.initial);
            entry
                .computed
                .into_iter()
                .for_each(|function| self.add_function(function));
        }
        let kept = (0..program.attributes.len()).filter(|&id| program.attributes[id].is_kept);
        kept.chain(program.zones.iter().filter_map(|zone| zone.sorted_by))
            .for_each(|id| self.add_attribute(id));
        if self.plan.for_tests {
            of_tests
                .iter()
                .for_each(|&function| self.add_function(function));
        }
        if self.plan.for_tests
            || program
                .functions
                .iter()
                .any(|function| function.is_host && function.is_rule)
        {
            for message in
                (0..program.messages.len()).filter(|&id| !program.messages[id].is_printed())
            {
                self.plan.messages.add(message);
            }
        }
    }

    fn add_function(&mut self, id: usize) {
        if self.plan.functions.add(id) {
            self.waiting.push(&self.program.functions[id].body);
        }
    }

    fn add_attribute(&mut self, id: usize) {
        if self.plan.attributes.add(id) {
            self.waiting.extend(&self.program.attributes[id].values);
        }
    }

    fn follow_all(&mut self) {
        while let Some(code) = self.waiting.pop() {
            self.follow(code);
        }
    }

    fn follow(&mut self, code: &'p Expr) {
        let mut args = &code.args[..];
        match code.kind {
            Kind::Call(function) => self.add_function(function),
            Kind::Function(function) => {
                self.add_function(function);
                self.plan.values.add(function);
            }
            Kind::Push if matches!(args[0].kind, Kind::Function(_)) => {
                if let Kind::Function(function) = args[0].kind {
                    self.add_function(function);
                }
                args = &args[1..];
            }
            Kind::Table(table) if self.tables.add(table) => {
                self.waiting.push(&self.program.tables[table])
            }
            Kind::Message(message) if code.ty == Type::Int => _ = self.plan.messages.add(message),
            Kind::Message(message) => self.add_text(message, code.span),
            Kind::Refuse(message) => {
                self.plan.messages.add(message);
                self.refusals.entry(message).or_insert(code.span);
            }
            Kind::Say(message) | Kind::Offer { message, .. } => {
                self.plan.messages.add(message);
            }
            Kind::Ask(id) | Kind::Open(id) if self.plan.asks.add(id) => {
                let ask = &self.program.asks[id];
                ask.generator
                    .into_iter()
                    .chain(ask.reason)
                    .for_each(|function| self.add_function(function));
                for message in ask.question.into_iter().chain(ask.refusal) {
                    self.plan.messages.add(message);
                }
            }
            Kind::Op(op) => {
                // Every instruction that names an attribute has a result, and its other fields in use.
                let fields = op
                    .operands()
                    .into_iter()
                    .skip(1)
                    .filter(|&field| field != Operand::No);
                for (_, column) in fields
                    .zip(args)
                    .filter(|(field, _)| *field == Operand::Column)
                {
                    self.add_attribute(column.as_word().unwrap_or(0) as usize);
                }
            }
            _ => {}
        }
        self.waiting.extend(args.iter().rev());
    }

    /// A `Text` has room for the arguments of any message that is used as one.
    fn add_text(&mut self, id: usize, span: Span) {
        let message = &self.program.messages[id];
        self.plan.messages.add(id);
        if message
            .parameters
            .iter()
            .any(|(_, ty)| ty.holds(|part| *part == Type::Text))
        {
            let problem = Problem::error(
                span,
                format!(
                    "`{}` has a `Text` in it, so it cannot be kept as a `Text` itself",
                    message.key
                ),
            );
            self.problems
                .push(problem.help("say it, or offer it, where it is made"));
        } else {
            let widths = &mut self.plan.widths;
            widths.text = widths
                .text
                .max(1 + widths.sum(message.parameters.iter().map(|(_, ty)| ty)));
        }
    }

    fn lay_out(&mut self) {
        let (program, plan) = (self.program, &mut self.plan);
        let (mut global, mut seat, mut card) = (program.options.len(), 0, 0);
        for entry in &program.entries {
            let used = match entry.scope {
                Scope::Global => &mut global,
                Scope::Seat => &mut seat,
                _ => &mut card,
            };
            plan.entry_words.push(*used);
            if entry.computed.is_none() && (plan.for_tests || !entry.is_for_tests) {
                *used += plan.widths.of(&entry.ty);
            }
            if *used > usize::from(u16::MAX) {
                return self.problems.push(Problem::error(
                    entry.span,
                    "the entries take too much room: 65535 words is the most",
                ));
            }
        }
        let mut constants = Vec::new();
        for &table in &self.tables.order {
            plan.table_words.insert(table, constants.len());
            plan.flatten(&program.tables[table], &mut constants);
            if constants.len() > usize::from(u16::MAX) {
                return self.problems.push(Problem::error(
                    program.tables[table].span,
                    "the tables take too much room: 65535 words is the most",
                ));
            }
        }
        plan.constants = constants;
    }
}
