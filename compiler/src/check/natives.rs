//! The library's `native` functions: the engine's primitives and instructions, and their misuse.

use super::calls::Passed;
use super::{Checked, Checker};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::source::Span;
use crate::syntax::ast::{self, Body};
use crate::types::Type;
use fuda_core::pack::{Native, Op};

impl Checker<'_> {
    pub(super) fn native(
        &mut self,
        syntax: &ast::Function,
        arguments: Vec<Expr>,
        result: Type,
        span: Span,
    ) -> Checked {
        let ast::Name {
            text: name,
            span: declared,
        } = &syntax.name;
        if let Body::Native(Some(instruction)) = &syntax.body {
            return self.instruction(instruction, arguments, result, span);
        }
        let name = name.trim_start_matches('_');
        let Some(&native) = Native::ALL.iter().find(|native| native.name() == name) else {
            let problem =
                Problem::error(*declared, format!("the engine has no primitive `{name}`"));
            return self
                .fail(problem.suggest(name, Native::ALL.iter().map(|native| native.name())));
        };
        let widths = self.widths();
        let taken = widths.sum(arguments.iter().map(|argument| &argument.ty));
        if (taken, widths.of(&result))
            != (
                native.arguments().registers(widths.cards),
                native.results().registers(widths.cards),
            )
        {
            return self.error(
                *declared,
                format!("the engine's `{name}` has other parameters or another result"),
            );
        }
        Ok(span.node(Kind::Native(native), result, arguments))
    }

    /// The library's `native fn … = Name`: an instruction, or `Move` for a change of type alone.
    fn instruction(
        &mut self,
        name: &ast::Name,
        mut arguments: Vec<Expr>,
        result: Type,
        span: Span,
    ) -> Checked {
        if name.text == "FastestFaceDown" {
            return self.fastest_face_down(&arguments, span);
        }
        match Op::ALL.iter().find(|op| op.name() == name.text) {
            Some(Op::Move) => Ok(arguments.remove(0).typed(result)),
            Some(Op::Fail) => Ok(span.fail(fuda_core::FaultKind::Full, None)),
            Some(&op) => Ok(span.op(op, result, arguments)),
            None => self.error(name.span, "the engine has no such instruction"),
        }
    }

    /// Looks for the usual mistakes in a game's call of the library.
    pub(super) fn check_library_call(
        &mut self,
        name: &str,
        arguments: &[Passed],
        span: Span,
    ) -> Checked<()> {
        match (name, arguments) {
            ("add", [zone, card])
                if (&zone.value.ty, &card.value.ty) == (&Type::Zone, &Type::Card) =>
            {
                let problem = Problem::warning(span, "this makes a new card with the same face");
                let [zone, card] = [zone, card].map(|passed| self.files.text(passed.value.span));
                self.report(problem.help(format!(
                    "to move the card, write `{card}.move_to({zone})`; for a new one, `{card}.face`"
                )));
                Ok(())
            }
            ("where" | "_as_set", [range, ..])
                if range.value.kind == Kind::Group && range.value.ty == Type::Int.range() =>
            {
                self.check_members(&range.value.args, range.value.span)
            }
            _ => Ok(()),
        }
    }
}
