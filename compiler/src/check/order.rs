//! The order of evaluation. The language makes two promises:
//!
//! 1. Operands and arguments are worked out from left to right, as they are written.
//! 2. A collection that is passed to a function or looped over is a copy, so a change to the
//!    original meanwhile does not show in it.
//!
//! Keeping them literally would cost a temporary or a copy nearly everywhere, so the compiler pays
//! only where a program could tell the difference. It first makes every such copy, a *snapshot*. Once
//! all bodies are known, it drops each one whose original cannot change while it is in use, and the
//! original is read where it lies.

use std::collections::{HashMap, HashSet};

use fuda_core::limits;

use super::Checker;
use super::footprint::{Callees, Footprint, Store};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::Mutability;
use crate::source::Span;

/// An argument, and the position of its parameter.
type Argument = (usize, Footprint, Span);

/// What cannot be settled until it is known what each function does.
#[derive(Default)]
pub struct Unsettled {
    snapshots: HashSet<usize>,
    /// The calls whose named arguments are in another order than their parameters.
    reordered: Vec<Vec<Argument>>,
}

impl Checker<'_> {
    /// Whether it may matter that `earlier` runs before `later`, whatever their calls do.
    pub(super) fn order_matters<'e>(
        &self,
        earlier: impl IntoIterator<Item = &'e Expr>,
        later: &Expr,
    ) -> bool {
        let (program, callees) = (&self.program, Callees::default());
        let both = [
            Footprint::of(earlier, program),
            Footprint::of([later], program),
        ];
        // A fault in one decides whether the other gets to act, or to fault.
        let shows = |print: &Footprint| print.may_stop() || callees.may_act(print, program);
        both.iter().all(shows) || callees.interfere(&both[0], &both[1], program)
    }

    /// Whether any of `code` may act, jump or fault, so that it would show if it were left out.
    pub(super) fn must_run<'e>(&self, code: impl IntoIterator<Item = &'e Expr>) -> bool {
        let print = Footprint::of(code, &self.program);
        print.may_stop() || Callees::default().may_act(&print, &self.program)
    }

    /// An ask works out its question last, and again after a redeal, so it cannot be moved ahead.
    pub(super) fn check_question_order(&mut self, question: &[Expr], form: &[Expr]) {
        let [earlier, later] = [question, form].map(|code| Footprint::of(code, &self.program));
        if let ([first, ..], [second, ..]) = (question, form)
            && earlier.races(&later)
        {
            let message = "it may matter which of these parts of the ask is worked out first";
            let problem = Problem::error(second.span, message).note(first.span, "the other");
            self.report(problem.help("work one out earlier with `let`"));
        }
    }

    /// `value` as it is now, for the rest of the block that `statements` start.
    pub(super) fn snapshot(&mut self, value: Expr, statements: &mut Vec<Expr>) -> Expr {
        let place = self.program.pin(value, statements);
        if self.must_run([&place]) && !matches!(place.kind, Kind::Column(_)) {
            // A wrong index is a fault here, not when the value is first used.
            let mut start = place.clone();
            while start.ty.parts() > 0 {
                start = start.part(0);
            }
            statements.push(place.span.statement(Kind::Block, [start]));
        }
        let may_change = match place.root().kind {
            Kind::Local(local) => self.program.locals[local].mutability == Mutability::Variable,
            Kind::Entry(_) | Kind::Column(_) => true,
            _ => false,
        };
        if !may_change {
            return place;
        }
        self.unsettled.snapshots.insert(self.program.locals.len());
        self.program.keep(place, Mutability::Fixed, statements)
    }

    /// Takes a call's arguments as they are written, each with the position of its parameter.
    pub(super) fn note_argument_order(&mut self, arguments: &[(usize, &Expr)]) {
        if !arguments.is_sorted_by_key(|(slot, _)| slot) {
            let noted = arguments
                .iter()
                .map(|&(slot, value)| (slot, Footprint::of([value], &self.program), value.span));
            self.unsettled.reordered.push(noted.collect());
        }
    }

    /// Has arguments that may act or fault worked out in `statements`, in the order in which they
    /// are `written`, if that is not the order of their parameters.
    pub(super) fn keep_written_order(
        &mut self,
        mut written: Vec<(usize, &mut Expr)>,
        statements: &mut Vec<Expr>,
    ) {
        if written.is_sorted_by_key(|(slot, _)| slot) {
            return;
        }
        written.retain(|(_, value)| self.must_run([&**value]));
        if written.is_sorted_by_key(|(slot, _)| slot) {
            return;
        }
        for (_, value) in written {
            *value = match value.ty.is_scalar() {
                true => self.program.hold(value.clone(), statements),
                false => self.snapshot(value.clone(), statements),
            };
        }
    }

    pub(super) fn settle_order(&mut self) {
        let callees = Callees::of(&self.program);
        for arguments in std::mem::take(&mut self.unsettled.reordered) {
            self.check_argument_order(&arguments, &callees);
        }
        for id in 0..self.program.functions.len() {
            let function = &mut self.program.functions[id];
            let mut body = std::mem::replace(&mut function.body, function.span.nothing());
            self.drop_snapshots(&mut body, &callees, &mut HashMap::new());
            self.program.functions[id].body = body;
        }
    }

    /// Arguments may run in the order of their parameters, so none may be written out of it that
    /// could affect another.
    fn check_argument_order(&mut self, arguments: &[Argument], callees: &Callees) {
        let swapped = arguments.iter().enumerate().find_map(|(index, later)| {
            let earlier = arguments[..index].iter().find(|earlier| {
                earlier.0 > later.0 && callees.interfere(&earlier.1, &later.1, &self.program)
            });
            earlier.map(|earlier| (earlier.2, later.2))
        });
        if let Some((earlier, later)) = swapped.filter(|_| !self.is_swamped()) {
            let message = "it may matter which of these arguments is worked out first";
            let problem = Problem::error(later, message).note(earlier, "the other");
            self.report(problem.help(
                "write them in the order of their parameters, or work one out earlier with `let`",
            ));
        }
    }

    /// `originals` has the place that stands in for each snapshot that is dropped.
    fn drop_snapshots(
        &mut self,
        code: &mut Expr,
        callees: &Callees,
        originals: &mut HashMap<usize, Expr>,
    ) {
        if let Kind::Local(local) = code.kind
            && let Some(place) = originals.get(&local)
        {
            (code.kind, code.args) = (place.kind.clone(), place.args.clone());
            return;
        }
        let mut rest = std::mem::take(&mut code.args).into_iter();
        while let Some(mut arg) = rest.next() {
            self.drop_snapshots(&mut arg, callees, originals);
            if let Kind::Let(local) = arg.kind
                && self.unsettled.snapshots.contains(&local)
            {
                let (program, place) = (&self.program, &arg.args[0]);
                let scope = Footprint::of(rest.as_slice(), program);
                let store = Store::of(place, program);
                if !store.is_some_and(|store| callees.may_change(&scope, store, program)) {
                    originals.insert(local, arg.args.remove(0));
                    continue;
                }
                self.check_size_of_snapshot(place);
            }
            code.args.push(arg);
        }
        if code.kind == Kind::Item && matches!(code.args[0].kind, Kind::Column(_)) {
            let (column, seat) = (code.args.remove(0), code.args.remove(0));
            *code = self
                .program
                .item(column, seat, code.span)
                .typed(code.ty.clone());
        }
    }

    fn check_size_of_snapshot(&mut self, place: &Expr) {
        if self.widths().of(&place.ty) >= limits::FRAME_WORDS && !self.is_swamped() {
            let message = "this may change while it is in use here, and is too big to copy";
            self.report(
                Problem::error(place.span, message)
                    .help("go through it by position, as in `for i in 0..<items.count`"),
            );
        }
    }
}
