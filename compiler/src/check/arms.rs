//! The arms of a choice: the offer that each makes, and the body that runs if it is taken.

use super::messages::ARMS;
use super::{Binding, Checked, Checker};
use crate::ir::{Expr, Kind, Make};
use crate::source::Span;
use crate::syntax::ast::{self};
use crate::types::Type;
use fuda_core::FaultKind;
use fuda_core::pack::NONE;

/// An arm whose offer is checked, and whose body is not yet.
pub struct Arm<'a> {
    syntax: &'a ast::Arm,
    tag: u16,
    pub arguments: Type,
    /// The names in sight, and which of the message's arguments each is, if any.
    names: Vec<(&'a str, Option<usize>)>,
}

impl<'a> Checker<'a> {
    /// The offer that an arm makes.
    pub(super) fn arm(&mut self, syntax: &'a ast::Arm, span: Span) -> Checked {
        let Some(position) = self.context.arms.as_ref().map(Vec::len) else {
            return self.error(span, "an arm belongs in the block of `choose` or `play`");
        };
        if position == usize::from(ARMS) {
            return self.error(span, format!("a choice may have {ARMS} arms at most"));
        }
        let (arm, offer) = if syntax.is_offered {
            (self.offered_arm(syntax)?, span.nothing())
        } else {
            self.scoped(|checker| checker.offering_arm(syntax, position as u16, span))?
        };
        self.context.arms.get_or_insert_default().push(arm);
        Ok(offer)
    }

    fn offering_arm(
        &mut self,
        syntax: &'a ast::Arm,
        tag: u16,
        span: Span,
    ) -> Checked<(Arm<'a>, Expr)> {
        let mut declarations = Vec::new();
        let guard = self.guard(syntax.guard.as_ref(), &mut declarations, span)?;
        let (message, values) = self.text(&syntax.message)?;
        let names = self.context.names.iter().map(|(name, binding)| {
            let is_it = |value: &Expr| match binding {
                Binding::Value(bound) => bound.same(value) && bound.ty == value.ty,
                _ => false,
            };
            (*name, values.iter().position(is_it))
        });
        let arguments = Type::tuple(values.iter().map(|value| value.ty.clone()));
        let arm = Arm {
            syntax,
            tag,
            arguments,
            names: names.collect(),
        };
        let offer = self.make_offer(message, tag, values, syntax.range.as_ref(), span)?;
        Ok((arm, span.block(declarations, span.when(guard, offer))))
    }

    fn offered_arm(&mut self, syntax: &'a ast::Arm) -> Checked<Arm<'a>> {
        let (message, arguments) = self.message_pattern(&syntax.message)?;
        let tag = self.offer_tag(message, syntax.message.span)?;
        if self
            .context
            .arms
            .iter()
            .flatten()
            .any(|earlier| earlier.tag == tag)
        {
            return self.error(
                syntax.message.span,
                "an earlier arm receives this message already",
            );
        }
        let mut names: Vec<_> = self
            .context
            .names
            .iter()
            .map(|(name, _)| (*name, None))
            .collect();
        for (index, argument) in arguments.iter().enumerate() {
            match argument.value.as_name() {
                Some(name) => names.push((name, Some(index))),
                None => {
                    return self.error(
                        argument.value.span,
                        "an `offered` arm gives names to the message's arguments",
                    );
                }
            }
        }
        let arguments = self.program.messages[message].arguments();
        Ok(Arm {
            syntax,
            tag,
            arguments,
            names,
        })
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
        let answer = self.program.pin(answer, &mut statements);
        let bodies: Vec<_> = arms
            .iter()
            .enumerate()
            .map(|(index, arm)| {
                self.scoped(|checker| checker.arm_body(arm, index, &answer, known, hint))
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
        for &(name, argument) in &arm.names[known..] {
            let value = argument.map(|argument| answer.clone().part(2).part(index).part(argument));
            self.context
                .names
                .push((name, value.map_or(Binding::OutOfReach, Binding::Value)));
        }
        if let Some(name) = &arm.syntax.number {
            self.context
                .names
                .push((&name.text, Binding::Value(answer.clone().part(1))));
        }
        self.tail(&arm.syntax.body, hint)
    }
}
