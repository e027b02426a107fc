//! The engine's limits that can be checked only once it is known what a pack holds.

use fuda_core::limits;

use super::Planner;
use crate::ir::Type;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

impl Planner<'_> {
    pub(super) fn check_limits(&mut self) {
        let (program, plan) = (self.program, &self.plan);
        let mut check_width = |ty: &Type, most: usize, span: Span, what: &str, key: &str| {
            if plan.widths.of(ty) > most {
                let problem = Problem::error(
                    span,
                    format!("{what} `{key}` may take {most} words at most"),
                );
                let text = plan.widths.text;
                self.problems.push(if ty.holds(|part| *part == Type::Text) {
                    problem.help(format!(
                        "in this game a `Text` takes {text}, to hold any message \
                    that is kept as one"
                    ))
                } else {
                    problem
                });
            }
        };
        for &id in &plan.messages.order {
            let message = &program.messages[id];
            let (most, span, what) = match self.refusals.get(&id) {
                Some(&span) => (
                    limits::REFUSAL_WORDS,
                    span,
                    "as a refusal, the arguments of",
                ),
                None => (limits::MESSAGE_WORDS, program.span, "the arguments of"),
            };
            check_width(&message.arguments(), most, span, what, &message.key);
        }
        for entry in program
            .entries
            .iter()
            .filter(|entry| entry.computed.is_some())
        {
            check_width(
                &entry.ty,
                limits::COMPUTED_WORDS,
                entry.span,
                "the computed entry",
                &entry.key,
            );
        }
        let counts = [
            (plan.functions.order.len(), "rule cards and functions"),
            (plan.messages.order.len(), "messages"),
            (plan.asks.order.len(), "asks"),
            (plan.attributes.order.len(), "attributes"),
            (program.entries.len(), "entries"),
            (program.handlers.iter().map(Vec::len).sum(), "handlers"),
        ];
        for (count, what) in counts {
            if count > usize::from(u16::MAX) {
                let message = format!("a game may have 65535 {what} at most");
                self.problems.push(Problem::error(program.span, message));
            }
        }
    }
}
