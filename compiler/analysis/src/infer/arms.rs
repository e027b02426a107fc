//! The arms of a choice: the offer that each makes, and the body that runs if it is taken.

use fuda_core::FaultKind;
use fuda_syntax::ast;
use fuda_syntax::source::Span;

use super::Typer;
use super::messages::ARMS;
use super::scope::{Arm, Binding, Bound};
use crate::report::Checked;
use crate::tree::{Expr, Kind, Make, NONE, Type};

impl<'a> Typer<'_, 'a> {
    /// The offer that an arm makes.
    pub(super) fn arm(&mut self, syntax: &'a ast::Arm, span: Span) -> Checked {
        let Some(position) = self.scope.arms.as_ref().map(Vec::len) else {
            return self.error(span, "an arm belongs in the block of `choose` or `play`");
        };
        if position == usize::from(ARMS) {
            return self.error(span, format!("a choice may have {ARMS} arms at most"));
        }
        let (arm, offer) = if syntax.is_offered {
            (
                self.scoped(|typer| typer.offered_arm(syntax)),
                span.nothing(),
            )
        } else {
            self.scoped(|typer| typer.offering_arm(syntax, position as u16, span))?
        };
        self.scope.arms.get_or_insert_default().push(arm);
        Ok(offer)
    }

    fn offering_arm(
        &mut self,
        syntax: &'a ast::Arm,
        tag: u16,
        span: Span,
    ) -> Checked<(Arm<'a>, Expr)> {
        let mut declarations = Vec::new();
        let guard = self.guard(syntax.guard.as_ref(), &mut declarations, span);
        let (message, values) = self.text(&syntax.message)?;
        let names = self.scope.bound.iter().map(
            |Bound {
                 name,
                 binding,
                 variable,
             }| {
                let is_it = |value: &Expr| match binding {
                    Binding::Value(bound) => bound.same(value) && bound.ty == value.ty,
                    _ => false,
                };
                (*name, *variable, values.iter().position(is_it))
            },
        );
        let arguments = match values.iter().any(Expr::has_error) {
            true => Type::Unknown,
            false => Type::tuple(values.iter().map(|value| value.ty.clone())),
        };
        let arm = Arm {
            syntax,
            tag,
            arguments,
            names: names.collect(),
        };
        let offer = self.make_offer(message, tag, values, syntax.range.as_ref(), span);
        let offer = offer.unwrap_or_else(|_| span.statement(Kind::Error, []));
        Ok((arm, span.block(declarations, span.when(guard?, offer))))
    }

    fn offered_arm(&mut self, syntax: &'a ast::Arm) -> Arm<'a> {
        let known = self.scope.bound.len();
        let (tag, arguments) = self.received(&syntax.message).unwrap_or_else(|_| {
            self.define_unknown_pattern(&syntax.message);
            (0, Type::Unknown)
        });
        let names = self.scope.bound.iter().enumerate();
        let names = names
            .map(|(position, bound)| (bound.name, bound.variable, position.checked_sub(known)));
        Arm {
            syntax,
            tag,
            arguments,
            names: names.collect(),
        }
    }

    /// The answer itself, or for a choice, what its arm makes of it. The first `known` names are
    /// those from around the ask.
    pub(super) fn receive(
        &mut self,
        syntax: &ast::Ask,
        answer: Expr,
        arms: &[Arm<'a>],
        known: usize,
        hint: Option<&Type>,
    ) -> Checked {
        if arms.is_empty() {
            return Ok(answer);
        }
        let (span, mut statements) = (answer.span, Vec::new());
        let answer = self.session.program.pin(answer, &mut statements);
        let bodies: Vec<_> = arms
            .iter()
            .enumerate()
            .map(|(index, arm)| {
                self.scoped(|typer| typer.arm_body(arm, index, &answer, known, hint))
            })
            .collect();
        let mut bodies = bodies.into_iter().collect::<Checked<Vec<_>>>()?;
        let mut tags: Vec<_> = arms.iter().map(|arm| vec![i32::from(arm.tag)]).collect();
        if syntax.is_optional {
            tags.push(vec![NONE]);
            let has_value =
                hint != Some(&Type::Nothing) && bodies.iter().all(|body| body.ty != Type::Nothing);
            bodies.push(if has_value {
                span.word(NONE, Type::None)
            } else {
                span.nothing()
            });
        }
        bodies.push(span.fail(FaultKind::NotAllowed, Some("no arm receives this offer")));
        let ty = self.join(&mut bodies, hint)?;
        bodies.insert(0, answer.part(0));
        Ok(span.block(statements, span.node(Kind::Switch(tags.into()), ty, bodies)))
    }

    fn arm_body(
        &mut self,
        arm: &Arm<'a>,
        index: usize,
        answer: &Expr,
        known: usize,
        hint: Option<&Type>,
    ) -> Checked {
        for &(name, variable, argument) in &arm.names[known..] {
            let binding = match argument {
                _ if arm.arguments == Type::Unknown => Binding::Unknown,
                Some(argument) => Binding::Value(answer.clone().part(2).part(index).part(argument)),
                None => Binding::OutOfReach,
            };
            self.scope.bound.push(Bound {
                name,
                binding,
                variable,
            });
        }
        if let Some(name) = &arm.syntax.number {
            self.define(
                &name.text,
                name.span,
                Binding::Value(answer.clone().part(1)),
            );
        }
        self.tail(&arm.syntax.body, hint)
    }

    /// The tag and the arguments of what an `offered` arm receives. Binds its names for those.
    fn received(&mut self, pattern: &'a ast::Expr) -> Checked<(u16, Type)> {
        let (message, names) = self.message_pattern(pattern)?;
        let tag = self.offer_tag(message, pattern.span)?;
        if self
            .scope
            .arms
            .iter()
            .flatten()
            .any(|earlier| earlier.tag == tag)
        {
            return self.error(pattern.span, "an earlier arm receives this message already");
        }
        let arguments = self.session.program.messages[message].arguments();
        for (index, ast::Argument { value, .. }) in names.iter().enumerate() {
            let Some(name) = value.as_name() else {
                return self.error(
                    value.span,
                    "an `offered` arm gives names to the message's arguments",
                );
            };
            let argument = value.span.node(Kind::Undefined, arguments.part(index), []);
            self.define(name, value.span, Binding::Value(argument));
        }
        Ok((tag, arguments))
    }
}
