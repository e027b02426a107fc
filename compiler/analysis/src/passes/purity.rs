//! Works out which functions are pure, and checks the code that has to be.

use std::collections::HashSet;

use fuda_syntax::diagnostic::{MOST_DIAGNOSTICS, Problem};
use fuda_syntax::source::{Files, Span};

use crate::stack::with_room;
use crate::tree::{Builtin, Expr, Kind, Mutability, Program};

/// Pure code that runs for the cards of a set in any order, or for only some of them.
pub const TEST_OF_CARDS: &str = "a test of cards";

pub const FOR_EACH_CARD: &str = "what is worked out for each card";

/// What this one node does that pure code may not.
pub fn effect(node: &Expr, program: &Program) -> Option<&'static str> {
    match node.kind {
        Kind::Op(Builtin::Random) => Some("draws a random number"),
        Kind::Op(op) => (!op.conduct().is_pure()).then_some("changes the game"),
        _ => effect_of_kind(node, program),
    }
}

/// The same, leaving operations aside.
pub fn effect_of_kind<O: Copy + PartialEq>(
    node: &Expr<O>,
    program: &Program<O>,
) -> Option<&'static str> {
    Some(match &node.kind {
        Kind::Native(native) if !native.conduct().is_pure() => "changes the game",
        Kind::Assign if matches!(node.args[0].root().kind, Kind::Entry(_) | Kind::Column(_)) => {
            "changes an entry"
        }
        Kind::Call(function) if !program.functions[*function].is_pure => {
            "calls a function that is not pure"
        }
        Kind::CallValue { is_pure: false } => "calls an `action`",
        Kind::Push => "pushes a rule card",
        Kind::Say(message) if program.messages[*message].is_printed() => "prints",
        Kind::Say(_) => "says something",
        Kind::Ask(_) | Kind::Open(_) | Kind::Sealed => "asks",
        _ => return None,
    })
}

pub fn first_effect<'e>(code: &'e Expr, program: &Program) -> Option<(&'e Expr, &'static str)> {
    let within = || with_room(|| code.args.iter().find_map(|arg| first_effect(arg, program)));
    effect(code, program)
        .map(|what| (code, what))
        .or_else(within)
}

/// Sets each function's `is_pure`. Needs all bodies.
pub fn infer(program: &mut Program) {
    let mut callers = vec![Vec::new(); program.functions.len()];
    let mut impure = Vec::new();
    for (id, function) in program.functions.iter().enumerate() {
        function.body.visit(&mut |node| {
            if let Kind::Call(callee) = node.kind {
                callers[callee].push(id);
            }
        });
        if first_effect(&function.body, program).is_some() {
            impure.push(id);
        }
    }
    while let Some(id) = impure.pop() {
        if std::mem::replace(&mut program.functions[id].is_pure, false) {
            impure.append(&mut callers[id]);
        }
    }
}

/// Finds the code that has to be pure and is not, and the same among the functions that are used
/// as pure `values`.
pub fn check(program: &Program, files: &Files, values: &[(usize, Span)]) -> Vec<Problem> {
    let (judge, mut problems) = (Judge { program, files }, Vec::new());
    for function in &program.functions {
        judge.check_pure_parts(&function.body, &mut problems);
        judge.check_escapes(&function.body, &mut problems);
    }
    let impure = values
        .iter()
        .filter(|(function, _)| !program.functions[*function].is_pure);
    for &(function, span) in impure.take(MOST_DIAGNOSTICS) {
        let problem = Problem::error(span, "an `fn(…)` has to be pure, and this function is not")
            .help("the type for any function is `action(…)`");
        problems.push(judge.with_cause(problem, function));
    }
    problems
}

struct Judge<'p> {
    program: &'p Program,
    files: &'p Files<'p>,
}

impl Judge<'_> {
    fn in_library(&self, span: Span) -> bool {
        self.files.of(span).is_library
    }

    fn check_pure_parts(&self, code: &Expr, problems: &mut Vec<Problem>) {
        let Kind::Pure(part) = code.kind else {
            return code
                .args
                .iter()
                .for_each(|arg| with_room(|| self.check_pure_parts(arg, problems)));
        };
        if problems.len() < MOST_DIAGNOSTICS
            && let Some((node, what)) = first_effect(code, self.program)
        {
            let node = self.own_code_around(node, code);
            let problem =
                Problem::error(node.span, format!("{part} has to be pure, but this {what}"))
                    .help("do it earlier, and keep the result with `let`");
            problems.push(if let Kind::Call(function) = node.kind {
                self.with_cause(problem, function)
            } else {
                problem
            });
        }
    }

    /// Refuses pure code that affects the function around it.
    fn check_escapes(&self, code: &Expr, problems: &mut Vec<Problem>) {
        if problems.len() >= MOST_DIAGNOSTICS {
            return;
        }
        if let Kind::Pure(part) = code.kind
            && let Some((node, what)) = self.escape(code, part)
        {
            let message = format!("{part} has to be pure, but this {what}");
            let span = self.own_code_around(node, code).span;
            return problems
                .push(Problem::error(span, message).help("do it outside, as in a `for`"));
        }
        for arg in &code.args {
            with_room(|| self.check_escapes(arg, problems));
        }
    }

    fn escape<'e>(&self, code: &'e Expr, part: &str) -> Option<(&'e Expr, &'static str)> {
        let may_leave = ![TEST_OF_CARDS, FOR_EACH_CARD].contains(&part);
        let (mut locals, mut labels, mut escape) = (HashSet::new(), HashSet::new(), None);
        // The library's own totals come out the same in any order.
        let is_the_games = |local: usize| {
            let local = &self.program.locals[local];
            local.mutability == Mutability::Variable
                && local.named.is_some_and(|span| !self.in_library(span))
        };
        code.visit(&mut |node| {
            locals.extend(node.binds());
            if let Kind::Label(label) = node.kind {
                labels.insert(label);
            }
            let what = match node.kind {
                Kind::Break(label) if labels.contains(&label) => return,
                Kind::Break(_) | Kind::Return if !may_leave => "jumps out of it",
                Kind::Assign => match node.args[0].root().kind {
                    Kind::Local(local) if !locals.contains(&local) && is_the_games(local) => {
                        "changes a variable outside it"
                    }
                    _ => return,
                },
                _ => return,
            };
            escape.get_or_insert((node, what));
        });
        escape
    }

    /// `node`; or if it is the library's, the game's code in `code` that leads to it.
    fn own_code_around<'e>(&self, mut node: &'e Expr, code: &'e Expr) -> &'e Expr {
        code.visit(&mut |outer| {
            if self.in_library(node.span)
                && !self.in_library(outer.span)
                && outer.any(&mut |inner| std::ptr::eq(inner, node))
            {
                node = outer;
            }
        });
        node
    }

    /// Points at what makes `function` impure.
    fn with_cause(&self, problem: Problem, function: usize) -> Problem {
        match first_effect(&self.program.functions[function].body, self.program) {
            Some((node, what)) if !self.in_library(node.span) => {
                problem.note(node.span, format!("it {what} here"))
            }
            _ => problem,
        }
    }
}
