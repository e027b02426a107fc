//! Queries: how `adjust`, `allow` and `forbid` make one value.

use std::collections::{HashMap, HashSet};

use fuda_core::pack::Op;

use super::hooks::{Attached, FLAGS, set_flags};
use super::{Binding, Checked, Checker, Reported};
use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make};
use crate::program::Mutability;
use crate::syntax::ast::{self, Body};
use crate::syntax::modules::Verb;
use crate::types::Type;

/// The flag of a `forbid` that nothing overrides.
const FINAL: i32 = 1;

/// A query's handlers, after all have had their say.
pub struct Verdict<'a> {
    pub handlers: Vec<Attached<'a>>,
    /// For each handler that is a `forbid`, its flag.
    pub flags: Vec<i32>,
    pub statements: Vec<Expr>,
    /// What the query gives if nothing forbids it.
    pub value: Expr,
    /// The flags of each `forbid` that holds, and of each that is overridden.
    pub forbidden: Expr,
    pub overridden: Expr,
}

/// The kinds and modules that an `allow` overrides.
fn overrides<'a>(allow: &Attached<'a>) -> &'a [ast::Name] {
    match &allow.syntax.verb {
        Verb::Allow { overriding } => overriding,
        _ => &[],
    }
}

/// The names by which a `forbid` can be overridden: its kind and its module.
fn kinds<'h>(forbid: &'h Attached) -> Vec<&'h str> {
    let Verb::Forbid { kind, .. } = &forbid.syntax.verb else {
        return Vec::new();
    };
    kind.iter()
        .map(|kind| kind.text.as_str())
        .chain(forbid.module.map(|_| &*forbid.namespace))
        .collect()
}

impl<'a> Checker<'a> {
    /// The body of a hook or query, whose parameters are bound already.
    pub(super) fn handled_body(&mut self, routine: usize, function: usize) -> Checked {
        let (syntax, span) = (
            self.routines[routine].syntax,
            self.program.functions[function].span,
        );
        let arguments: Vec<_> = self.program.functions[function]
            .parameters
            .iter()
            .map(|&local| self.program.read(local, span))
            .collect();
        self.context.name = self.routines[routine].key.as_str().into();
        self.program.inlining.insert(function, true);
        if matches!(syntax.body, Body::Handlers { default: None }) {
            return self.hook_body(routine, &arguments);
        }
        let label = self.program.label();
        let Verdict {
            flags,
            statements,
            mut value,
            forbidden,
            overridden,
            ..
        } = self.verdict(routine, &arguments, Some(label))?;
        if flags.iter().any(|&flag| flag != FINAL) {
            let lifted = span.op(Op::And, Type::Int, [forbidden.clone(), overridden]);
            value = span.and(span.op(Op::Equal, Type::Bool, [lifted, forbidden]), value);
        }
        Ok(span
            .node(
                Kind::Label(label),
                value.ty.clone(),
                [span.block(statements, value)],
            )
            .pure("a query"))
    }

    /// A `forbid` that nothing overrides leaves `exit` with false, if there is one.
    pub(super) fn verdict(
        &mut self,
        routine: usize,
        arguments: &[Expr],
        exit: Option<usize>,
    ) -> Checked<Verdict<'a>> {
        let (syntax, handlers, mut statements) = (
            self.routines[routine].syntax,
            self.handlers_of(routine),
            Vec::new(),
        );
        let (
            Body::Handlers {
                default: Some(default),
            },
            Some(result),
        ) = (&syntax.body, &syntax.result)
        else {
            return Err(Reported);
        };
        let (span, result) = (syntax.name.span, self.ty(result)?);
        let default = self.scoped(|checker| {
            let names = syntax.parameters.iter().zip(arguments);
            checker
                .context
                .names
                .extend(names.map(|(parameter, value)| {
                    (
                        parameter.field.name.text.as_str(),
                        Binding::Value(value.clone()),
                    )
                }));
            checker.expect(default, &result)
        })?;
        let flags = self.forbid_flags(&handlers)?;
        let is_changed = handlers
            .iter()
            .any(|handler| !matches!(handler.syntax.verb, Verb::Forbid { .. }));
        let has_flags = flags.iter().any(|&flag| flag != FINAL);
        let starts = [
            (default, is_changed),
            (span.int(0), has_flags),
            (span.int(0), has_flags),
        ];
        let [value, forbidden, overridden] = starts.map(|(start, is_assigned)| {
            let mutability = if is_assigned {
                Mutability::Scratch
            } else {
                Mutability::Fixed
            };
            self.program.keep(start, mutability, &mut statements)
        });
        let mut masks = HashMap::<&str, i32>::new();
        for (forbid, flag) in handlers.iter().zip(&flags) {
            for kind in kinds(forbid) {
                *masks.entry(kind).or_default() |= flag;
            }
        }
        let mut cases = Vec::new();
        for (handler, &flag) in handlers.iter().zip(&flags) {
            let span = handler.syntax.target.span;
            let code = self.guarded(handler, arguments, |checker| match &handler.syntax.verb {
                Verb::Adjust(adjusted) => {
                    checker
                        .context
                        .names
                        .push(("it", Binding::Value(value.clone())));
                    Ok(span.assign(value.clone(), checker.expect(adjusted, &result)?))
                }
                _ if result != Type::Bool => {
                    let problem = Problem::error(
                        span,
                        format!(
                            "`{}` gives a `{result}`, so it cannot be allowed or forbidden",
                            syntax.name.text
                        ),
                    );
                    checker.fail(
                        problem.help(format!("change it with `adjust {} => …`", syntax.name.text)),
                    )
                }
                Verb::Forbid { reason, .. } => {
                    reason
                        .iter()
                        .try_for_each(|reason| checker.expect(reason, &Type::Text).map(drop))?;
                    Ok(match (flag, exit) {
                        (FINAL, Some(exit)) => {
                            span.node(Kind::Break(exit), Type::Never, [span.bool(false)])
                        }
                        (FINAL, None) => span.nothing(),
                        _ => set_flags(&forbidden, span.int(flag)),
                    })
                }
                _ => {
                    let mask = overrides(handler)
                        .iter()
                        .fold(0, |mask, kind| mask | masks[kind.text.as_str()]);
                    let lift = (mask != 0).then(|| set_flags(&overridden, span.int(mask)));
                    Ok(span.block(
                        Vec::from_iter(lift),
                        span.assign(value.clone(), span.bool(true)),
                    ))
                }
            });
            cases.push((handler.module, code));
        }
        statements.push(self.dispatch(cases, span)?);
        Ok(Verdict {
            handlers,
            flags,
            statements,
            value,
            forbidden,
            overridden,
        })
    }

    fn forbid_flags(&mut self, handlers: &[Attached]) -> Checked<Vec<i32>> {
        let (overriding, known): (Vec<_>, HashSet<_>) = (
            handlers.iter().flat_map(overrides).collect(),
            handlers.iter().flat_map(kinds).collect(),
        );
        if let Some(ast::Name { text, span }) = overriding
            .iter()
            .find(|kind| !known.contains(kind.text.as_str()))
        {
            let problem = Problem::error(
                *span,
                format!("this query has no `forbid` of the kind or module `{text}`"),
            );
            return self.fail(
                problem
                    .help(format!("a `forbid … as {text}` would be one"))
                    .suggest(text, known),
            );
        }
        let overridden: HashSet<_> = overriding.iter().map(|kind| kind.text.as_str()).collect();
        let mut used = 0;
        let flags = handlers.iter().map(|handler| {
            if !kinds(handler).iter().any(|kind| overridden.contains(kind)) {
                return Ok(FINAL);
            }
            used += 1;
            if used >= FLAGS {
                return self.error(
                    handler.syntax.target.span,
                    format!(
                        "at most {} of a query's `forbid`s can be overridden",
                        FLAGS - 1
                    ),
                );
            }
            Ok(1 << used)
        });
        flags.collect()
    }
}
