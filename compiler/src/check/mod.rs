//! From syntax trees to a typed [`Program`]. Each file of this module adds methods to the one
//! [`Checker`].
//!
//! Declarations are first only listed by name. Each gets its [`Meaning`] when something first
//! needs it, so their order does not matter and what a game leaves unused of the library costs
//! nothing. `sight` says which of them a name can reach.
//!
//! To add a kind of declaration: add an [`Item`], list it in `declare`, and make its functions
//! with `in_function`.

mod arguments;
mod arms;
mod asks;
mod bodies;
mod bot_sight;
mod bot_steps;
mod bots;
mod branches;
mod calls;
mod cards;
mod chain;
mod clashes;
mod companions;
mod constants;
mod convert;
mod declare;
mod entries;
mod equality;
mod fields;
mod footprint;
mod functions;
mod generics;
mod hand_order;
mod hooks;
mod loops;
mod members;
mod messages;
mod modules;
mod names;
mod natives;
mod operators;
mod order;
mod phrases;
mod purity;
mod queries;
mod rule_sets;
mod settings;
mod sight;
mod statements;
mod steps;
mod tests;
mod texts;
mod types;
mod values;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::diagnostic::{MOST_DIAGNOSTICS, Problem, Severity};
use crate::evaluate::Workspace;
use crate::ir::Expr;
use crate::program::{Mutability, Program};
use crate::source::{Files, Span};
use crate::syntax::ast::{self, Item};
use crate::types::{Enum, Type};
pub use messages::CARRIER;
pub use purity::first_effect;
#[cfg(test)]
pub use types::BUILT_IN;

/// How deep checking may go, through expressions, expansions and declarations that need others.
const DEPTH: usize = 800;
/// How many nodes a game may have once its generic functions are expanded.
const NODES: usize = 3_000_000;

/// An error that has been reported already.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Checked<T = Expr> = Result<T, Reported>;

/// What a declared name stands for.
#[derive(Clone)]
enum Meaning {
    Type(Type),
    Value(Expr),
    Entry(usize),
    Attribute(usize),
    /// A family of faces, by its kind.
    Family(usize),
}

enum Progress<T> {
    Waiting,
    Started,
    Done(Checked<T>),
}

struct Declaration<'a> {
    key: String,
    span: Span,
    item: &'a Item,
    namespace: Rc<str>,
    meaning: Progress<Meaning>,
}

/// What a name stands for inside a function.
#[derive(Clone)]
enum Binding {
    Value(Expr),
    /// An `it` argument: its local, and the code that reads it.
    Lazy(usize, Expr),
    /// A type parameter.
    Type(Type),
    /// A variable of a choice's block, in the body of an arm that does not pass it on.
    OutOfReach,
    /// Its declaration had an error.
    Failed,
}

/// Where checking is.
#[derive(Default)]
struct Context<'a> {
    /// What the function is called in the pack.
    name: Rc<str>,
    /// Names declared as `namespace.name` need no prefix here.
    namespace: Rc<str>,
    names: Vec<(&'a str, Binding)>,
    /// What `return` gives, and the label that it leaves if the function is being expanded.
    exit: Option<(Type, Option<usize>)>,
    /// The labels for `break` and `continue`.
    innermost_loop: Option<(usize, usize)>,
    /// The arms found so far, in the block of a choice.
    arms: Option<Vec<arms::Arm<'a>>>,
    in_test: bool,
    /// Whether a message is for an ask, which takes it apart, so no statement may come before it.
    wants_bare_message: bool,
}

struct Checker<'a> {
    files: &'a Files<'a>,
    program: Program,
    problems: Vec<Problem>,
    declarations: Vec<Declaration<'a>>,
    /// By key. An attribute's starts with `.` and a quoted card's with `"`.
    symbols: HashMap<String, usize>,
    routines: Vec<functions::Routine<'a>>,
    overloads: HashMap<String, Vec<usize>>,
    /// Routines whose functions exist but have no bodies yet, by function.
    unchecked: HashMap<usize, usize>,
    /// The enums that have a member of each name, and where they declare it.
    members: HashMap<&'a str, Vec<(Rc<Enum>, Span)>>,
    record_defaults: HashMap<String, (&'a [ast::Field], Rc<str>)>,
    messages: HashMap<String, usize>,
    /// Those to which the library gives a text.
    library_messages: HashSet<usize>,
    /// The tag of each message that an `offer` statement offers.
    offer_tags: HashMap<usize, u16>,
    cards: cards::Cards<'a>,
    /// Functions that are used as pure values.
    must_be_pure: Vec<(usize, Span)>,
    unsettled: order::Unsettled,
    modules: modules::Modules<'a>,
    context: Context<'a>,
    /// The calls that are being expanded, outermost first, each with its routine.
    expansions: Vec<(Span, usize)>,
    depth: usize,
    nodes: usize,
    workspace: Workspace,
    /// Functions whose bodies are checked, with those of all that they call.
    runnable: HashSet<usize>,
}

/// Checks a game. The program is whole only if none of the problems is an error.
pub fn check<'a>(files: &'a Files<'a>, items: &'a [Item]) -> (Program, Vec<Problem>) {
    let mut checker = Checker {
        files,
        program: Program::default(),
        problems: Vec::new(),
        declarations: Vec::new(),
        symbols: HashMap::new(),
        routines: Vec::new(),
        overloads: HashMap::new(),
        unchecked: HashMap::new(),
        members: HashMap::new(),
        record_defaults: HashMap::new(),
        messages: HashMap::new(),
        library_messages: HashSet::new(),
        cards: cards::Cards::default(),
        must_be_pure: Vec::new(),
        unsettled: order::Unsettled::default(),
        modules: modules::Modules::default(),
        context: Context::default(),
        expansions: Vec::new(),
        depth: 0,
        nodes: 0,
        workspace: Workspace::default(),
        runnable: HashSet::new(),
        offer_tags: HashMap::new(),
    };
    checker.game(items);
    (checker.program, checker.problems)
}

impl<'a> Checker<'a> {
    fn game(&mut self, items: &'a [Item]) {
        let mut texts = Vec::new();
        self.declare(items, &Rc::from(""), "game", &mut texts);
        if self.settings(items).is_err() || self.chain_cause(items).is_err() {
            return;
        }
        self.attach_handlers();
        self.list_all_faces();
        self.texts(&texts);
        self.resolve_all(|item| matches!(item, Item::Zone(_) | Item::Option(_)));
        self.resolve_all(|_| true);
        self.label_usual_zones();
        self.card_values();
        self.module_relations();
        self.rule_sets();
        self.routines();
        self.check_clashes();
        let _ = self.chain(items);
        for item in items {
            if let Item::Test(test) = item {
                self.test(test, &Rc::from(""));
            }
        }
        self.module_tests();
        self.bots(items);
        self.bodies();
        self.infer_purity();
        self.settle_order();
        self.check_bots();
        self.order_hands();
    }

    fn report(&mut self, mut problem: Problem) -> Reported {
        let own_call = self
            .expansions
            .iter()
            .rev()
            .find(|(call, _)| !self.in_library(*call));
        if let Some(&(call, _)) = own_call {
            if self.in_library(problem.span) {
                problem.span = call;
            } else {
                problem = problem.note(call, "in this call");
            }
        }
        // Warnings alone must never swamp the checker, or it would leave a game half checked.
        if problem.severity == Severity::Error || self.problems.len() < MOST_DIAGNOSTICS {
            self.problems.push(problem);
        }
        Reported
    }

    fn fail<T>(&mut self, problem: Problem) -> Checked<T> {
        Err(self.report(problem))
    }

    fn error<T>(&mut self, span: Span, message: impl Into<String>) -> Checked<T> {
        self.fail(Problem::error(span, message))
    }

    /// Checks something that need not make sense, and says nothing if it does not.
    fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let reported = self.problems.len();
        let result = check(self);
        if self.nodes <= NODES {
            self.problems.truncate(reported);
        }
        result.ok()
    }

    /// Whether so much is wrong that looking for more is a waste.
    fn is_swamped(&self) -> bool {
        self.problems.len() >= 2 * MOST_DIAGNOSTICS || self.nodes > NODES
    }

    fn spend(&mut self, nodes: usize, span: Span) -> Checked<()> {
        if self.is_swamped() {
            return Err(Reported);
        }
        self.nodes += nodes;
        if self.nodes > NODES {
            let problem = Problem::error(
                span,
                format!("a game may have {NODES} parts of code and data at most"),
            );
            self.fail(problem.help(
                "each call of an expanded function counts in full, as does each card's attribute",
            ))
        } else {
            Ok(())
        }
    }

    fn deeper<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.spend(1, span)?;
        if self.depth == DEPTH {
            return self.error(
                span,
                "this is nested too deeply, counting the declarations that it needs",
            );
        }
        self.depth += 1;
        let result = check(self);
        self.depth -= 1;
        result
    }

    fn within<T>(&mut self, context: Context<'a>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = check(self);
        self.context = outer;
        result
    }

    /// Checks a declaration, which sees nothing of what is being checked now.
    fn at_top<T>(&mut self, namespace: &Rc<str>, check: impl FnOnce(&mut Self) -> T) -> T {
        let expansions = std::mem::take(&mut self.expansions);
        let result = self.within(
            Context {
                namespace: namespace.clone(),
                ..Context::default()
            },
            check,
        );
        self.expansions = expansions;
        result
    }

    /// Forgets afterwards the names that `check` binds.
    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.context.names.len();
        let result = check(self);
        self.context.names.truncate(known);
        result
    }

    /// Makes a local that the source calls `name`.
    fn bind(&mut self, name: &'a str, span: Span, ty: Type, mutability: Mutability) -> usize {
        let local = self.program.local(ty, mutability);
        self.program.locals[local].named = Some(span);
        self.context
            .names
            .push((name, Binding::Value(self.program.read(local, span))));
        local
    }
}

/// `name` as it is declared in `namespace`.
fn qualified(namespace: &str, name: &str) -> String {
    if namespace.is_empty() {
        name.to_owned()
    } else {
        format!("{namespace}.{name}")
    }
}
