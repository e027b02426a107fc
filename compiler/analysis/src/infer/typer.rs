//! The context in which one body, or one declaration, is checked.

use std::rc::Rc;

use fuda_syntax::ast;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use super::scope::{Binding, BodyScope, Bound};
use crate::names::Names;
use crate::report::{Checked, Reported};
use crate::session::{Companion, Meaning, Parameters, Session};
use crate::stack::with_room;
use crate::tree::{Mutability, Type};

/// How deep checking may go, through expressions, expansions and declarations that need others.
const DEPTH: usize = 800;

pub struct Typer<'s, 'a> {
    pub names: &'a Names<'a>,
    pub session: &'s mut Session<'a>,
    pub scope: BodyScope<'a>,
    pub(super) providers: &'static Providers,
    depth: usize,
}

/// How to work out a declaration that an expression needs. Declarations hold expressions in turn,
/// so `declare` is built on this module, and hands it these.
pub struct Providers {
    pub meaning: fn(&mut Typer, usize) -> Checked<Meaning>,
    pub parameters: fn(&mut Typer, usize) -> Checked<Parameters>,
    /// Adds a routine's function to the program.
    pub function: fn(&mut Typer, usize) -> Checked<usize>,
    /// Checks a function's body, if that is pending.
    pub body: fn(&mut Typer, usize),
    pub companion: fn(&mut Typer, usize, Companion) -> Checked<usize>,
}

impl<'s, 'a> Typer<'s, 'a> {
    pub fn new(
        names: &'a Names<'a>,
        session: &'s mut Session<'a>,
        providers: &'static Providers,
    ) -> Self {
        Self {
            names,
            session,
            scope: BodyScope::default(),
            providers,
            depth: 0,
        }
    }

    /// A context for a declaration in `namespace`, which sees nothing of what is being checked now.
    pub fn top(&mut self, namespace: &Rc<str>) -> Typer<'_, 'a> {
        Typer {
            names: self.names,
            session: self.session,
            scope: BodyScope::new(namespace),
            providers: self.providers,
            depth: self.depth,
        }
    }

    /// A context for code in `namespace` that becomes a part of this body, but sees none of its
    /// names.
    pub fn inner(&mut self, namespace: &Rc<str>) -> Typer<'_, 'a> {
        let outer = (self.scope.name.clone(), self.scope.expansions.clone());
        let mut inner = self.top(namespace);
        (inner.scope.name, inner.scope.expansions) = outer;
        inner
    }

    /// A problem in the library's code is shown at the game's call of it.
    pub fn report(&mut self, mut problem: Problem) -> Reported {
        let mut calls = self.scope.expansions.iter().map(|&(call, _)| call);
        let Some(call) = calls.rfind(|&call| !self.names.in_library(call)) else {
            return self.session.report.add(problem);
        };
        if self.names.in_library(problem.span) {
            (problem.span, problem.fix) = (call, None);
        } else {
            problem = problem.note(call, "in this call");
        }
        self.session.report.add_from_expansion(problem)
    }

    pub fn fail<T>(&mut self, problem: Problem) -> Checked<T> {
        Err(self.report(problem))
    }

    pub fn error<T>(&mut self, span: Span, message: impl Into<String>) -> Checked<T> {
        self.fail(Problem::error(span, message))
    }

    /// Reports that there is nothing called `name`, unless another error may be why.
    pub fn unknown<T>(&mut self, name: &str, problem: impl FnOnce(&Self) -> Problem) -> Checked<T> {
        if self.session.report.is_in_doubt(name) {
            return Err(Reported);
        }
        self.fail(problem(self))
    }

    pub fn declared_twice(&mut self, name: &str, span: Span, earlier: Span) -> Reported {
        self.report(self.names.twice(name, span, earlier))
    }

    pub fn distinct<'n>(&mut self, names: impl IntoIterator<Item = &'n ast::Name>) -> Checked<()> {
        self.names
            .repeated(names)
            .map_or(Ok(()), |problem| self.fail(problem))
    }

    /// Checks something that need not make sense, and says nothing if it does not.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let mark = self.session.report.mark();
        let result = check(self);
        let had_errors = self.session.report.forget_since(mark);
        result.ok().filter(|_| !had_errors)
    }

    /// Counts `nodes` towards the size of the game.
    pub fn spend(&mut self, nodes: usize, span: Span) -> Checked<()> {
        let spent = self.session.report.spend(nodes, span);
        spent.map_err(|problem| problem.map_or(Reported, |problem| self.report(problem)))
    }

    /// Every recursion of checking goes through here.
    pub fn deeper<T>(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.spend(1, span)?;
        if self.depth == DEPTH {
            let message = "this is nested too deeply, counting the declarations that it needs";
            let refused = self.error(span, message);
            self.session.report.give_up();
            return refused;
        }
        self.depth += 1;
        let result = with_room(|| check(self));
        self.depth -= 1;
        result
    }

    /// Forgets afterwards the names that `check` binds.
    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.scope.bound.len();
        let result = check(self);
        self.scope.bound.truncate(known);
        result
    }

    /// Binds `name`, which the source declares at `span`.
    pub fn define(&mut self, name: &'a str, span: Span, binding: Binding) {
        let variable = self.note_variable(name, span, &binding);
        self.scope.bound.push(Bound {
            name,
            binding,
            variable,
        });
    }

    /// Binds `name` to a new local.
    pub fn bind(&mut self, name: &'a str, span: Span, ty: Type, mutability: Mutability) -> usize {
        let program = &mut self.session.program;
        let local = program.local(ty, mutability);
        program.locals[local].named = Some(span);
        let value = program.read(local, span);
        self.define(name, span, Binding::Value(value));
        local
    }

    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.scope.find(name).map(|bound| &bound.binding)
    }

    /// The declaration called `name`.
    pub fn symbol(&self, name: &str, used_at: Span) -> Option<usize> {
        self.names.symbol(&self.scope.namespace, name, used_at)
    }

    /// The functions called `name`, those of this namespace first.
    pub fn functions(&self, name: &str, used_at: Span) -> Vec<usize> {
        self.names.functions(&self.scope.namespace, name, used_at)
    }

    /// The message called `name`, whether or not it is in sight.
    pub fn any_message(&self, name: &str) -> Option<usize> {
        Names::look_up(&self.session.messages.by_key, &self.scope.namespace, name).copied()
    }

    pub fn message_named(&self, name: &str, used_at: Span) -> Option<usize> {
        let id = self.any_message(name)?;
        let of_library = self.session.messages.of_library.contains(&id);
        self.names.sees(used_at, name, of_library).then_some(id)
    }
}
