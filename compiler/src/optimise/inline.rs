//! Copies small functions into their callers.

use fuda_analysis::stack::with_room;
use fuda_analysis::tree::Origin;
use std::collections::HashMap;

use super::Optimiser;
use crate::ir::{Expr, Function, Kind, Make, Program};
use fuda_syntax::source::{Files, Span};

/// The most nodes that an inlined function has.
const SMALL: usize = 24;

/// The size up to which each function is inlined. Hooks and queries mostly find that they have
/// nothing to do, so a call would be most of their cost.
pub fn limits(program: &Program) -> Vec<usize> {
    let mut calls = vec![0; program.functions.len()];
    for function in &program.functions {
        function.body.visit(&mut |node| {
            if let Kind::Call(callee) = node.kind {
                calls[callee] += 1;
            }
        });
    }
    let limit = |(function, calls): (&Function, _)| match function.origin {
        Origin::Dispatch if calls == 1 => 50 * SMALL,
        Origin::Dispatch => 4 * SMALL,
        Origin::Handler => 0,
        Origin::Plain => SMALL,
    };
    program.functions.iter().zip(calls).map(limit).collect()
}

/// Has only the library's plain functions inlined.
pub fn keep_calls(program: &mut Program, files: &Files, limits: &mut [usize]) {
    /// Words for the frames that inlining would have saved.
    const MORE_STACK: u16 = 256;

    for (function, limit) in program.functions.iter().zip(limits) {
        if function.origin != Origin::Plain || !files.of(function.span).is_library {
            *limit = 0;
        }
    }
    program.stack = program.stack.map(|words| words.saturating_add(MORE_STACK));
}

/// Every function, after those that it calls, as far as recursion allows.
pub fn callees_first(program: &Program) -> Vec<usize> {
    let (mut order, mut is_seen) = (Vec::new(), vec![false; program.functions.len()]);
    let mut waiting: Vec<_> = (0..program.functions.len()).map(|id| (id, false)).collect();
    while let Some((id, is_ready)) = waiting.pop() {
        if is_ready {
            order.push(id);
        } else if !std::mem::replace(&mut is_seen[id], true) {
            waiting.push((id, true));
            program.functions[id].body.visit(&mut |node| {
                if let Kind::Call(callee) = node.kind {
                    waiting.push((callee, false));
                }
            });
        }
    }
    order
}

/// Gives one copy of a function locals and labels of its own.
struct Renamer<'p> {
    program: &'p mut Program,
    locals: HashMap<usize, usize>,
    labels: HashMap<usize, usize>,
    exit: usize,
    /// The call, whose line stands in for those of another file.
    call: Span,
}

impl Renamer<'_> {
    fn local(&mut self, old: usize) -> usize {
        *self.locals.entry(old).or_insert_with(|| {
            let local = self.program.locals[old].clone();
            self.program.local(local.ty, local.mutability)
        })
    }

    fn rename(&mut self, code: &mut Expr) {
        if code.span.file != self.call.file {
            code.span = self.call;
        }
        match &mut code.kind {
            Kind::Local(local) | Kind::Let(local) | Kind::For(local, _) => {
                *local = self.local(*local)
            }
            Kind::Label(label) | Kind::Break(label) => {
                *label = *self
                    .labels
                    .entry(*label)
                    .or_insert_with(|| self.program.label())
            }
            Kind::Return => code.kind = Kind::Break(self.exit),
            _ => {}
        }
        code.args
            .iter_mut()
            .for_each(|arg| with_room(|| self.rename(arg)));
    }
}

impl Optimiser<'_> {
    pub(super) fn call(&mut self, function: usize, call: Expr) -> Expr {
        if self.is_small.get(function) != Some(&true) {
            return call;
        }
        let callee = &self.program.functions[function];
        let Some(room) = self.room.checked_sub(callee.body.size()) else {
            return call;
        };
        self.room = room;
        let (parameters, mut body, result) = (
            callee.parameters.clone(),
            callee.body.clone(),
            callee.result.clone(),
        );
        let is_pure = callee.is_pure;
        let exit = self.program.label();
        let mut renamer = Renamer {
            program: self.program,
            locals: HashMap::new(),
            labels: HashMap::new(),
            exit,
            call: call.span,
        };
        renamer.rename(&mut body);
        let parameters: Vec<_> = parameters
            .into_iter()
            .map(|parameter| renamer.local(parameter))
            .collect();

        let (span, mut statements) = (call.span, Vec::new());
        for (index, (&parameter, argument)) in parameters.iter().zip(&call.args).enumerate() {
            let may_change = !is_pure && matches!(argument.root().kind, Kind::Entry(_));
            if !may_change && self.is_copy(argument, &call.args[index + 1..]) {
                self.copies.insert(parameter, argument.clone());
            }
        }
        for (parameter, argument) in parameters.into_iter().zip(call.args) {
            if !self.copies.contains_key(&parameter) {
                statements.push(span.statement(Kind::Let(parameter), [argument]));
            }
        }
        // Nothing is inlined into the copy, so a recursive function is copied only once.
        let is_small = std::mem::take(&mut self.is_small);
        statements.push(self.simplify(span.node(Kind::Label(exit), result.clone(), [body])));
        self.is_small = is_small;
        self.forward_single_uses(&mut statements);
        if statements.len() == 1 {
            statements.remove(0)
        } else {
            span.node(Kind::Block, result, statements)
        }
    }
}
