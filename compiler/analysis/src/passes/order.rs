//! The order of evaluation. The language makes two promises:
//!
//! 1. Operands and arguments are worked out from left to right, as they are written.
//! 2. A collection that is passed to a function or looped over is a copy, so a change to the
//!    original meanwhile does not show in it.
//!
//! Keeping them literally would cost a temporary or a copy nearly everywhere, so the compiler pays
//! only where a program could tell the difference. It first makes every such copy, a *snapshot*.
//! Once all bodies are known, it drops each one whose original cannot change while it is in use,
//! and the original is read where it lies.

use std::collections::{HashMap, HashSet};

use fuda_core::limits;
use fuda_syntax::diagnostic::{MOST_DIAGNOSTICS, Problem};
use fuda_syntax::source::Span;

use super::footprint::{Callees, Footprint, Store};
use crate::stack::with_room;
use crate::tree::{Expr, Kind, Program};

/// An argument, and the position of its parameter.
pub type Argument = (usize, Footprint, Span);

/// What cannot be settled until it is known what each function does.
#[derive(Default)]
pub struct Unsettled {
    pub snapshots: HashSet<usize>,
    /// The calls whose named arguments are in another order than their parameters.
    pub reordered: Vec<Vec<Argument>>,
}

/// Refuses named arguments that are written out of the order of their parameters, in which they may
/// run, if one could affect another. Needs all bodies, and their purity.
pub fn check_arguments(
    program: &Program,
    calls: &[Vec<Argument>],
    callees: &Callees,
) -> Vec<Problem> {
    let swapped = |arguments: &Vec<Argument>| {
        let (earlier, later) = arguments.iter().enumerate().find_map(|(index, later)| {
            let earlier = arguments[..index].iter().find(|earlier| {
                earlier.0 > later.0 && callees.interfere(&earlier.1, &later.1, program)
            });
            earlier.map(|earlier| (earlier.2, later.2))
        })?;
        let message = "it may matter which of these arguments is worked out first";
        let help =
            "write them in the order of their parameters, or work one out earlier with `let`";
        Some(
            Problem::error(later, message)
                .note(earlier, "the other")
                .help(help),
        )
    };
    calls
        .iter()
        .filter_map(swapped)
        .take(MOST_DIAGNOSTICS)
        .collect()
}

/// Drops the `snapshots` that are needless, and refuses those that are needed and too big.
pub fn drop_snapshots(
    program: &mut Program,
    snapshots: &HashSet<usize>,
    callees: &Callees,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for id in 0..program.functions.len() {
        let mut body = std::mem::take(&mut program.functions[id].body);
        let mut dropper = Dropper {
            program,
            snapshots,
            callees,
            originals: HashMap::new(),
            problems: &mut problems,
        };
        dropper.visit(&mut body);
        program.functions[id].body = body;
    }
    problems
}

struct Dropper<'p> {
    program: &'p Program,
    snapshots: &'p HashSet<usize>,
    callees: &'p Callees,
    /// The place that stands in for each snapshot that is dropped.
    originals: HashMap<usize, Expr>,
    problems: &'p mut Vec<Problem>,
}

impl Dropper<'_> {
    fn visit(&mut self, code: &mut Expr) {
        if let Kind::Local(local) = code.kind
            && let Some(place) = self.originals.get(&local)
        {
            (code.kind, code.args) = (place.kind.clone(), place.args.clone());
            return;
        }
        if code.args.is_empty() {
            return;
        }
        let mut rest = std::mem::take(&mut code.args).into_iter();
        while let Some(mut arg) = rest.next() {
            with_room(|| self.visit(&mut arg));
            match arg.kind {
                Kind::Let(local)
                    if self.snapshots.contains(&local)
                        && !self.is_needed(&arg.args[0], rest.as_slice()) =>
                {
                    self.originals.insert(local, arg.args.remove(0));
                }
                _ => code.args.push(arg),
            }
        }
        if code.kind == Kind::Item && matches!(code.args[0].kind, Kind::Column(_)) {
            let (column, seat) = (code.args.remove(0), code.args.remove(0));
            *code = self
                .program
                .item(column, seat, code.span)
                .typed(code.ty.clone());
        }
    }

    /// Whether `scope` may change `place`.
    fn is_needed(&mut self, place: &Expr, scope: &[Expr]) -> bool {
        let (program, scope) = (self.program, Footprint::of(scope, self.program));
        let store = Store::of(place, program);
        let is_needed = store.is_some_and(|store| self.callees.may_change(&scope, store, program));
        if is_needed && program.widths().of(&place.ty) >= limits::FRAME_WORDS {
            let message = "this may change while it is in use here, and is too big to copy";
            let help = "go through it by position, as in `for i in 0..<items.count`";
            self.problems
                .push(Problem::error(place.span, message).help(help));
        }
        is_needed
    }
}
