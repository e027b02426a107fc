//! Keeps the order of evaluation while a body is checked. [`passes::order`](crate::passes::order)
//! tells what is promised, and settles later what cannot be known here.

use fuda_syntax::diagnostic::Problem;

use super::Typer;
use crate::passes::footprint::{Callees, Footprint};
use crate::tree::{Expr, Kind, Make, Mutability};

impl Typer<'_, '_> {
    /// Whether it may matter that `earlier` runs before `later`, whatever their calls do.
    pub(super) fn order_matters<'e>(
        &self,
        earlier: impl IntoIterator<Item = &'e Expr>,
        later: &Expr,
    ) -> bool {
        let (program, callees) = (&self.session.program, Callees::default());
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
        let print = Footprint::of(code, &self.session.program);
        print.may_stop() || Callees::default().may_act(&print, &self.session.program)
    }

    /// An ask works out its question last, and again after a redeal, so it cannot be moved ahead.
    pub(super) fn check_question_order(&mut self, question: &[Expr], form: &[Expr]) {
        let [earlier, later] =
            [question, form].map(|code| Footprint::of(code, &self.session.program));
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
        let place = self.session.program.pin(value, statements);
        if self.must_run([&place]) && !matches!(place.kind, Kind::Column(_)) {
            // A wrong index is a fault here, not when the value is first used.
            let mut start = place.clone();
            while start.ty.parts() > 0 {
                start = start.part(0);
            }
            statements.push(place.span.statement(Kind::Block, [start]));
        }
        let may_change = match place.root().kind {
            Kind::Local(local) => {
                self.session.program.locals[local].mutability == Mutability::Variable
            }
            Kind::Entry(_) | Kind::Column(_) => true,
            _ => false,
        };
        if !may_change {
            return place;
        }
        self.session
            .obligations
            .order
            .snapshots
            .insert(self.session.program.locals.len());
        self.session
            .program
            .keep(place, Mutability::Fixed, statements)
    }

    /// Takes a call's arguments as they are written, each with the position of its parameter.
    pub(super) fn note_argument_order(&mut self, arguments: &[(usize, &Expr)]) {
        if !arguments.is_sorted_by_key(|(slot, _)| slot) {
            let noted = arguments.iter().map(|&(slot, value)| {
                (
                    slot,
                    Footprint::of([value], &self.session.program),
                    value.span,
                )
            });
            self.session
                .obligations
                .order
                .reordered
                .push(noted.collect());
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
                true => self.session.program.hold(value.clone(), statements),
                false => self.snapshot(value.clone(), statements),
            };
        }
    }
}
