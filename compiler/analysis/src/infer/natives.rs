//! The library's `native` functions, and the usual mistakes in calling the library.

use fuda_core::FaultKind;
use fuda_core::pack::Timing;
use fuda_syntax::ast::{self, Body};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::Typer;
use super::arguments::Passed;
use crate::report::Checked;
use crate::tree::{Builtin, Expr, Kind, Make, Native, Type};

impl Typer<'_, '_> {
    pub fn native(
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
        if let Body::Native(Some(operation)) = &syntax.body {
            return self.operation(operation, arguments, result, span);
        }
        let name = name.trim_start_matches('_');
        let Some(&native) = Native::ALL.iter().find(|native| native.name() == name) else {
            let problem =
                Problem::error(*declared, format!("the engine has no primitive `{name}`"));
            return self
                .fail(problem.suggest(name, Native::ALL.iter().map(|native| native.name())));
        };
        Ok(span.node(Kind::Native(native), result, arguments))
    }

    /// The library's `native fn … = Name`: a [`Builtin`], or one of the three names here.
    fn operation(
        &mut self,
        name: &ast::Name,
        mut arguments: Vec<Expr>,
        result: Type,
        span: Span,
    ) -> Checked {
        match name.text.as_str() {
            "Retype" => Ok(arguments.remove(0).typed(result)),
            "Full" => Ok(span.fail(FaultKind::Full, None)),
            "FastestFaceDown" => self.fastest_face_down(&arguments, span),
            text => match Builtin::ALL.iter().find(|op| op.name() == text) {
                Some(&op) => Ok(span.op(op, result, arguments)),
                None => self.error(name.span, "the language has no such operation"),
            },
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
                let [zone, card] =
                    [zone, card].map(|passed| self.names.files.text(passed.value.span));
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

    /// The highest speed, or -1, among the effects that a seat may choose to use from a face-down
    /// card. The constant `arguments` are the zone, the first style that counts, and whether it is
    /// triggers that do.
    fn fastest_face_down(&mut self, arguments: &[Expr], span: Span) -> Checked {
        let words: Option<Vec<_>> = arguments.iter().map(Expr::as_word).collect();
        let (Some(&[place, first_style, are_triggers]), Some(chain)) =
            (words.as_deref(), &self.session.program.chain)
        else {
            // An effect has been refused, or is itself being checked, and the highest is safe.
            return Ok(span.int(u8::MAX.into()));
        };
        let mut zones = self.session.program.zones.iter().take(32);
        let zone = zones.position(|zone| zone.first_place as i32 == place);
        let effects = chain.effects.iter().filter(|effect| {
            zone.is_some_and(|zone| effect.zones[0] >> zone & 1 != 0)
                && effect.style as i32 >= first_style
                && effect.timing != Timing::Mandatory
                && (effect.timing != Timing::Activated) == (are_triggers != 0)
        });
        Ok(span.int(
            effects
                .map(|effect| effect.speed.into())
                .max()
                .unwrap_or(-1),
        ))
    }
}
