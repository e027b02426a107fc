//! Hooks, and what they share with queries. Each is one function that holds the guards of all its
//! handlers. The engine lists the handlers that are on, and the function picks their code by
//! number, so a module that is off is never looked at.

use std::rc::Rc;

use fuda_core::pack::Op;

use super::{Binding, Checked, Checker, Context, Reported, qualified};
use crate::diagnostic::{Problem, counted};
use crate::ir::{Expr, Kind, Make, Walk};
use crate::program::Mutability;
use crate::source::Span;
use crate::syntax::ast::{self, Body};
use crate::syntax::modules::{Handler, Verb};
use crate::types::Type;

/// How many flags are kept in a word. The sign bit is left alone, as it makes "none".
pub const FLAGS: usize = 31;

/// How many handlers a hook may have. Their flags have to fit in its frame.
const HANDLERS: usize = 4096;
/// How many hooks a help text lists at most.
const LISTED: usize = 30;

/// Each handler's module and code.
type Cases = Vec<(Option<usize>, Checked)>;

/// A handler, and where it stands.
#[derive(Clone)]
pub struct Attached<'a> {
    pub syntax: &'a Handler,
    pub namespace: Rc<str>,
    pub module: Option<usize>,
}

impl Attached<'_> {
    /// What faults and `fuda sim` call its functions. The hook's own has the bare name.
    fn key(&self) -> String {
        match (&*self.namespace, &self.syntax.target.text) {
            ("", target) => format!("on {target}"),
            (namespace, target) => qualified(namespace, target),
        }
    }
}

fn is_apt_to_fault(node: &Expr) -> bool {
    matches!(
        node.kind,
        Kind::Fail(..) | Kind::Item | Kind::Op(Op::Div | Op::Mod | Op::CheckIndex)
    )
}

fn any_of(tests: impl Iterator<Item = Expr>, span: Span) -> Option<Expr> {
    tests.reduce(|any, more| span.or(any, more))
}

/// Whether `flags` has any bit of `mask`.
pub fn has_flag(flags: &Expr, mask: Expr) -> Expr {
    let span = mask.span;
    span.op(
        Op::Unequal,
        Type::Bool,
        [
            span.op(Op::And, Type::Int, [mask, flags.clone()]),
            span.int(0),
        ],
    )
}

pub fn set_flags(flags: &Expr, mask: Expr) -> Expr {
    let span = mask.span;
    span.assign(
        flags.clone(),
        span.op(Op::Or, Type::Int, [flags.clone(), mask]),
    )
}

impl<'a> Checker<'a> {
    pub(super) fn declare_handler(&mut self, syntax: &'a Handler, namespace: &Rc<str>) {
        let module = self.find_module(namespace);
        self.modules.unattached.push(Attached {
            syntax,
            namespace: namespace.clone(),
            module,
        });
    }

    /// The hook or query of this name, and whether it is a query.
    pub(super) fn find_hook(&self, name: &str) -> Option<(usize, bool)> {
        let routines = self
            .look_up(&self.overloads, name)
            .into_iter()
            .chain(self.overloads.get(name))
            .flatten();
        routines
            .copied()
            .find_map(|routine| match &self.routines[routine].syntax.body {
                Body::Handlers { default } => Some((routine, default.is_some())),
                _ => None,
            })
    }

    pub(super) fn attach_handlers(&mut self) {
        for handler in std::mem::take(&mut self.modules.unattached) {
            if !self.is_swamped()
                && let Ok(routine) = self.at_top(&handler.namespace, |checker| {
                    checker.target_of(handler.syntax)
                })
            {
                self.modules
                    .handlers
                    .entry(routine)
                    .or_default()
                    .push(handler);
            }
        }
    }

    fn target_of(&mut self, handler: &Handler) -> Checked<usize> {
        let ast::Name { text: name, span } = &handler.target;
        let wants_query = !matches!(handler.verb, Verb::On(_));
        let Some((routine, is_query)) = self.find_hook(name) else {
            let is_wanted = |key: &&str| {
                self.find_hook(key)
                    .is_some_and(|(_, is_query)| is_query == wants_query)
            };
            let known: Vec<_> = self
                .routines
                .iter()
                .map(|routine| routine.key.as_str())
                .filter(is_wanted)
                .collect();
            let what = if wants_query { "query" } else { "hook" };
            let mut problem = Problem::error(*span, format!("there is no {what} `{name}`"));
            if (1..=LISTED).contains(&known.len()) {
                problem = problem.help(format!("there is `{}`", known.join("`, `")));
            }
            return self.fail(problem.suggest(name, known));
        };
        let declared = self.routines[routine].syntax;
        let problem = match (is_query, wants_query) {
            (true, false) => Problem::error(*span, format!("`{name}` is a query"))
                .help("attach to it with `allow`, `forbid` or `adjust`"),
            (false, true) => Problem::error(*span, format!("`{name}` is a hook"))
                .help(format!("attach to it with `on {name} {{ … }}`")),
            _ => match handler.parameters.get(declared.parameters.len()) {
                Some(extra) => Problem::error(
                    extra.span,
                    format!(
                        "`{name}` has {}",
                        counted(declared.parameters.len(), "parameter")
                    ),
                ),
                None => return self.distinct(&handler.parameters).map(|()| routine),
            },
        };
        self.fail(problem.note(declared.name.span, "declared here"))
    }

    pub(super) fn handlers_of(&self, routine: usize) -> Vec<Attached<'a>> {
        self.modules
            .handlers
            .get(&routine)
            .cloned()
            .unwrap_or_default()
    }

    /// Checks part of a handler, with its names for `arguments`.
    pub(super) fn in_handler<T>(
        &mut self,
        handler: &Attached<'a>,
        arguments: &[Expr],
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let names = handler.syntax.parameters.iter().zip(arguments);
        let names = names
            .map(|(name, value)| (name.text.as_str(), Binding::Value(value.clone())))
            .collect();
        let (name, namespace) = (self.context.name.clone(), handler.namespace.clone());
        self.within(
            Context {
                name,
                namespace,
                names,
                ..Context::default()
            },
            check,
        )
    }

    /// Code that does `then` if the handler's guard holds. `then` sees what the guard binds.
    pub(super) fn guarded(
        &mut self,
        handler: &Attached<'a>,
        arguments: &[Expr],
        then: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let (span, mut declarations) = (handler.syntax.target.span, Vec::new());
        self.in_handler(handler, arguments, |checker| {
            let Some(guard) = &handler.syntax.guard else {
                return then(checker);
            };
            let (holds, then) = (checker.condition(guard, &mut declarations), then(checker));
            let mut holds = holds?.pure("a guard");
            if declarations.is_empty() && holds.any(&mut is_apt_to_fault) {
                holds = checker.set_apart(handler, arguments, holds);
            }
            Ok(span.block(declarations, span.when(holds, then?)))
        })
    }

    /// A call of a new function that is `guard`, so that a fault there names the module's file.
    fn set_apart(&mut self, handler: &Attached, arguments: &[Expr], guard: Expr) -> Expr {
        let local = |argument: &Expr| match argument.kind {
            Kind::Local(local) => Some(local),
            _ => None,
        };
        let (key, span) = (handler.key(), guard.span);
        let function =
            self.program
                .function(key, arguments.iter().filter_map(local).collect(), guard);
        self.program.inlining.insert(function, false);
        span.node(Kind::Call(function), Type::Bool, arguments)
    }

    /// Code that runs the cases of the game itself, then those of the modules that are on, in order.
    pub(super) fn dispatch(&mut self, cases: Cases, span: Span) -> Checked {
        let case = self.program.local(Type::Int, Mutability::Fixed);
        self.dispatch_where(&[], case, cases, span)
    }

    /// The same, for the cases that pass their test, if there are `tests`: one for each [`FLAGS`]
    /// cases. All the code may read the local `case`.
    fn dispatch_where(&mut self, tests: &[Expr], case: usize, cases: Cases, span: Span) -> Checked {
        let (modules, code): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
        let mut code = code.into_iter().collect::<Checked<Vec<_>>>()?;
        if modules.iter().all(|module| *module == modules[0]) {
            let each = code.into_iter().zip(0..).map(|(code, number)| {
                let test = tests.get(number as usize / FLAGS).cloned();
                span.statement(
                    Kind::Block,
                    [
                        span.statement(Kind::Let(case), [span.int(number)]),
                        span.when(test.unwrap_or_else(|| span.bool(true)), code),
                    ],
                )
            });
            let all = span.statement(Kind::Block, each.collect::<Vec<_>>());
            return Ok(match modules.first() {
                Some(&Some(module)) => span.when(
                    span.op(Op::ModuleOn, Type::Bool, [span.int(module as i32)]),
                    all,
                ),
                _ => all,
            });
        }
        let lists = &mut self.program.handlers;
        let list = *self
            .modules
            .lists
            .entry(modules)
            .or_insert_with_key(|modules| {
                lists.push(modules.clone());
                lists.len() - 1
            });
        let numbers = (0..code.len() as i32).map(|number| vec![number]).collect();
        code.insert(0, self.program.read(case, span));
        code.push(span.nothing());
        let test = any_of(tests.iter().cloned(), span).unwrap_or_else(|| span.bool(true));
        let body = span.when(test, span.statement(Kind::Switch(numbers), code));
        Ok(span.statement(Kind::For(case, Walk::Handlers(list as u16)), [body]))
    }

    /// The body of a hook. It judges every guard, then runs the handlers whose guards held, and
    /// gives whether there was any.
    pub(super) fn hook_body(&mut self, routine: usize, arguments: &[Expr]) -> Checked {
        let (handlers, span, mut statements) = (
            self.handlers_of(routine),
            self.routines[routine].syntax.name.span,
            Vec::new(),
        );
        if let Some(extra) = handlers.get(HANDLERS) {
            return self.error(
                extra.syntax.target.span,
                format!("a hook may have {HANDLERS} handlers at most"),
            );
        }
        if let [only] = &handlers[..] {
            let (label, call) = (self.program.label(), self.handler_call(only, arguments));
            let fire = self.guarded(only, arguments, |_| {
                Ok(span.block(
                    [call?],
                    span.node(Kind::Break(label), Type::Never, [span.bool(true)]),
                ))
            });
            let body = span.block(
                [self.dispatch(vec![(only.module, fire)], span)?],
                span.bool(false),
            );
            return Ok(span.node(Kind::Label(label), Type::Bool, [body]));
        }
        let flags: Vec<_> = handlers
            .chunks(FLAGS)
            .map(|_| {
                self.program
                    .keep(span.int(0), Mutability::Scratch, &mut statements)
            })
            .collect();
        let case = self.program.local(Type::Int, Mutability::Fixed);
        let number = self.program.read(case, span);
        let flag_in = |word: usize| {
            let bit = match word {
                0 => number.clone(),
                _ => span.op(
                    Op::Sub,
                    Type::Int,
                    [number.clone(), span.int((word * FLAGS) as i32)],
                ),
            };
            span.op(Op::Shift, Type::Int, [span.int(1), bit])
        };
        let (mut guards, mut bodies) = (Vec::new(), Vec::new());
        for (index, handler) in handlers.iter().enumerate() {
            let mark = set_flags(&flags[index / FLAGS], flag_in(index / FLAGS));
            guards.push((
                handler.module,
                self.guarded(handler, arguments, |_| Ok(mark)),
            ));
            bodies.push((handler.module, self.handler_call(handler, arguments)));
        }
        let marked = flags
            .iter()
            .enumerate()
            .map(|(word, flags)| has_flag(flags, flag_in(word)));
        let bodies = self.dispatch_where(&marked.collect::<Vec<_>>(), case, bodies, span);
        statements.push(self.dispatch_where(&[], case, guards, span)?);
        let is_set = |flags: Expr| span.op(Op::Unequal, Type::Bool, [flags, span.int(0)]);
        let any = any_of(flags.into_iter().map(is_set), span).unwrap_or_else(|| span.bool(false));
        Ok(span.block(
            statements,
            span.branch(
                any,
                span.block([bodies?], span.bool(true)),
                span.bool(false),
            ),
        ))
    }

    /// A call of a new function that is the handler's body.
    fn handler_call(&mut self, handler: &Attached<'a>, arguments: &[Expr]) -> Checked {
        let Handler {
            target,
            parameters: names,
            verb: Verb::On(body),
            ..
        } = handler.syntax
        else {
            return Err(Reported);
        };
        let key = handler.key();
        let (function, arguments): (_, Vec<_>) = self.at_top(&handler.namespace, |checker| {
            let bind = |(name, value): (&'a ast::Name, &Expr)| {
                (
                    checker.bind(&name.text, name.span, value.ty.clone(), Mutability::Fixed),
                    value.clone(),
                )
            };
            let bound: Vec<_> = names.iter().zip(arguments).map(bind).collect();
            let body = checker.in_function(&key, &Type::Nothing, body)?;
            // Often only the guard needs them.
            let (parameters, arguments) = bound
                .into_iter()
                .filter(|(local, _)| body.mentions(*local))
                .unzip();
            Ok((
                checker
                    .program
                    .function(key, parameters, body.typed(Type::Nothing)),
                arguments,
            ))
        })?;
        // As a function of its own, it gives a fault the module's name and line.
        self.program.inlining.insert(function, false);
        Ok(target.span.statement(Kind::Call(function), arguments))
    }
}
