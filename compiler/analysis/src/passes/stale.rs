//! Finds the variables that a test's `given` leaves out of date. It changes the table while a rule
//! card waits at an ask, and only the ask itself is worked out again.

use fuda_syntax::source::Span;

use super::footprint::{Callees, Footprint};
use crate::stack::with_room;
use crate::tree::{Expr, Kind, Program};

/// A variable that holds what it read before an ask, and is used in that ask or after it.
pub struct Stale {
    /// Where it is declared.
    pub name: Span,
    /// The statement that asks.
    pub ask: Span,
}

/// The variables whose values the function `given` may outdate.
pub fn stale_variables(program: &Program, given: usize) -> Vec<Stale> {
    let mut finder = Finder {
        program,
        callees: Callees::of(program),
        given: Footprint::of([&program.functions[given].body], program),
        found: Vec::new(),
    };
    for function in program.functions.iter().filter(|it| !it.is_pure) {
        finder.search(&function.body);
    }
    finder.found
}

struct Finder<'p> {
    program: &'p Program,
    callees: Callees,
    given: Footprint,
    found: Vec<Stale>,
}

impl Finder<'_> {
    fn search(&mut self, code: &Expr) {
        for (index, statement) in code.args.iter().enumerate() {
            if let Kind::Let(local) = statement.kind
                && let Some(name) = self.program.locals[local].named
                && self.is_outdated(&statement.args[0])
            {
                let rest = &code.args[index + 1..];
                let last_use = rest.iter().rposition(|it| it.mentions(local));
                let while_used = rest.iter().take(last_use.map_or(0, |last| last + 1));
                let mut asks = |node: &Expr| matches!(node.kind, Kind::Ask(_) | Kind::Sealed);
                let asking = while_used.filter(|it| it.any(&mut asks));
                self.found
                    .extend(asking.map(|it| Stale { name, ask: it.span }));
            }
            with_room(|| self.search(statement));
        }
    }

    fn is_outdated(&self, value: &Expr) -> bool {
        let (value, program) = (Footprint::of([value], self.program), self.program);
        !self.callees.may_act(&value, program)
            && self.callees.interfere(&self.given, &value, program)
    }
}
