//! The functions that come with each query: `explain`, `might_allow` and `might_change`.

use super::hooks::has_flag;
use super::queries::Verdict;
use super::{Checked, Checker};
use crate::ir::{Expr, Kind, Make};
use crate::program::{Label, Message, Mutability};
use crate::source::Span;
use crate::syntax::ast::{self, ExprKind, Operator};
use crate::syntax::modules::Verb;
use crate::types::Type;

/// The parts of `a and b and c`.
fn conjuncts<'a>(condition: &'a ast::Expr, parts: &mut Vec<&'a ast::Expr>) {
    match &condition.kind {
        ExprKind::Binary(Operator::And, left, right) => [left, right]
            .into_iter()
            .for_each(|side| conjuncts(side, parts)),
        _ => parts.push(condition),
    }
}

impl<'a> Checker<'a> {
    /// `query.name(arguments)`, if `base` is a query and has a function of this name.
    pub(super) fn call_companion(
        &mut self,
        base: &str,
        name: &'a ast::Name,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Checked<Option<Expr>> {
        let left_out = match name.text.as_str() {
            "explain" => Some(0),
            "might_allow" | "might_change" => Some(1),
            _ => None,
        };
        let (Some((routine, true)), Some(left_out)) = (self.find_hook(base), left_out) else {
            return Ok(None);
        };
        let query = self.function_of(routine, span)?;
        let (syntax, types) = (
            self.routines[routine].syntax,
            self.parameter_types(routine)?,
        );
        if self.program.functions[query].result != Type::Bool {
            return self.error(
                name.span,
                format!("only a query that gives a `Bool` has `{}`", name.text),
            );
        }
        let fields = syntax
            .parameters
            .iter()
            .map(|parameter| parameter.field.name.text.clone())
            .zip(types.iter().flatten().cloned());
        let fields: Vec<_> = fields.collect();
        let key = format!("{}.{}", self.routines[routine].key, name.text);
        let values = self.fill(
            &key,
            fields.get(left_out..).unwrap_or_default(),
            &[],
            arguments,
            None,
            span,
        )?;
        let result = if left_out == 0 {
            Type::Nothing
        } else {
            Type::Bool
        };
        let function =
            match self.modules.companions.get(&(routine, &name.text)) {
                Some(&function) => function,
                None => {
                    let span = syntax.name.span;
                    let locals: Vec<_> = fields
                        .into_iter()
                        .map(|(_, ty)| self.program.local(ty, Mutability::Fixed))
                        .collect();
                    let arguments: Vec<_> = locals
                        .iter()
                        .map(|&local| self.program.read(local, span))
                        .collect();
                    let function = self.program.function(
                        key,
                        locals.into_iter().skip(left_out).collect(),
                        span.node(Kind::Undefined, result.clone(), []),
                    );
                    self.modules
                        .companions
                        .insert((routine, &name.text), function);
                    self.program.inlining.insert(function, left_out > 0);
                    let body = self.at_top(&self.routines[routine].namespace.clone(), |checker| {
                        match left_out {
                            0 => checker.explanation(routine, &arguments, span),
                            _ => checker.might_apply(
                                routine,
                                &arguments,
                                name.text == "might_change",
                                span,
                            ),
                        }
                    });
                    self.program.functions[function].body = body?.pure("a query");
                    function
                }
            };
        Ok(Some(span.node(
            Kind::Call(function),
            result,
            values.into_iter().flatten().collect::<Vec<_>>(),
        )))
    }

    /// Refuses with the reason of the first `forbid` that keeps the query from being true.
    fn explanation(&mut self, routine: usize, arguments: &[Expr], span: Span) -> Checked {
        let Verdict {
            handlers,
            flags,
            statements,
            value,
            overridden,
            ..
        } = self.verdict(routine, arguments, None)?;
        let mut cases = Vec::new();
        for (handler, flag) in handlers.iter().zip(flags) {
            let Verb::Forbid { reason, .. } = &handler.syntax.verb else {
                continue;
            };
            let span = handler.syntax.target.span;
            let refusal = self.guarded(handler, arguments, |checker| {
                match (reason, handler.module) {
                    (Some(reason), _) => checker.refuse(reason),
                    (None, Some(_)) => {
                        let message = checker.module_as_reason(&handler.namespace);
                        Ok(checker.refusal(span.node(Kind::Message(message), Type::Text, [])))
                    }
                    (None, None) => Ok(span.nothing()),
                }
            });
            cases.push((
                handler.module,
                refusal.map(|refusal| {
                    span.when(span.not(has_flag(&overridden, span.int(flag))), refusal)
                }),
            ));
        }
        Ok(span.block(statements, span.when(value, self.dispatch(cases, span)?)))
    }

    /// A message that gives a module's name and help text, for a `forbid` with no reason.
    fn module_as_reason(&mut self, module: &str) -> usize {
        if let Some(&known) = self.modules.reasons.get(module) {
            return known;
        }
        let (key, id) = (format!("{module}.forbids"), self.program.messages.len());
        self.modules.reasons.insert(module.to_owned(), id);
        let named = Label {
            text: vec![module.to_owned()],
            help: vec![String::new()],
        };
        let Label { text, help } = self.program.labels.get(module).unwrap_or(&named);
        let join = |(text, help): (&String, &String)| {
            if help.is_empty() {
                text.clone()
            } else {
                format!("{text}: {help}")
            }
        };
        let text = text
            .iter()
            .zip(help)
            .map(|parts| join(parts).replace('{', "{{").replace('}', "}}"))
            .collect();
        self.messages.entry(key.clone()).or_insert(id);
        self.program.messages.push(Message {
            key,
            parameters: Vec::new(),
            label: Label {
                text,
                help: Vec::new(),
            },
        });
        id
    }

    /// Whether a handler could apply, whatever the first argument is. Of each guard, it judges the
    /// conditions before the first that needs that argument.
    fn might_apply(
        &mut self,
        routine: usize,
        arguments: &[Expr],
        with_forbids: bool,
        span: Span,
    ) -> Checked {
        let needs_first = |code: &Expr| {
            arguments
                .first()
                .is_some_and(|first| code.any(&mut |node| node.kind == first.kind))
        };
        let (label, mut cases) = (self.program.label(), Vec::new());
        for handler in self
            .handlers_of(routine)
            .iter()
            .filter(|handler| with_forbids || !matches!(handler.syntax.verb, Verb::Forbid { .. }))
        {
            let (mut parts, mut declarations, mut holds) =
                (Vec::new(), Vec::new(), span.bool(true));
            handler
                .syntax
                .guard
                .iter()
                .for_each(|guard| conjuncts(guard, &mut parts));
            let code = self.in_handler(handler, arguments, |checker| {
                for part in parts {
                    let part = checker.condition(part, &mut declarations)?;
                    if needs_first(&part) {
                        break;
                    }
                    holds = span.and(holds, part);
                }
                Ok(span.block(
                    declarations,
                    span.when(
                        holds,
                        span.node(Kind::Break(label), Type::Never, [span.bool(true)]),
                    ),
                ))
            });
            cases.push((handler.module, code));
        }
        Ok(span.node(
            Kind::Label(label),
            Type::Bool,
            [span.block([self.dispatch(cases, span)?], span.bool(false))],
        ))
    }
}
