//! Rewrites typed code into less of it: inlines small functions, forwards copies and constants,
//! folds what is known, and turns filters into masks. No `Pure`, `Column` or `Filter` is left.

mod filter;
mod fold;
mod inline;

use fuda_analysis::stack::with_room;
use fuda_core::pack::Op;
use std::collections::{HashMap, HashSet};

use crate::Profile;
use crate::ir::{Expr, Kind, Make, Mutability, Program, Type};
use fuda_analysis::effect_of_kind;
use fuda_syntax::source::{Files, Span};

/// Blocks with more statements than this are spared the searches whose cost grows faster.
const SHORT_BLOCK: usize = 16;

struct Optimiser<'p> {
    program: &'p mut Program,
    /// Which functions are optimised and small enough to inline.
    is_small: Vec<bool>,
    /// What stands in for locals that need no register.
    copies: HashMap<usize, Expr>,
    /// The labels that something leaves.
    left: HashSet<usize>,
    /// How many more nodes inlining may copy.
    room: usize,
    has_prints: bool,
}

pub fn optimise(program: &mut Program, files: &Files, profile: Profile) {
    let (order, mut limits) = (inline::callees_first(program), inline::limits(program));
    if profile.keeps_calls {
        inline::keep_calls(program, files, &mut limits);
    }
    let mut optimiser = Optimiser {
        is_small: vec![false; program.functions.len()],
        program,
        copies: HashMap::new(),
        left: HashSet::new(),
        room: 1_000_000,
        has_prints: profile.has_prints,
    };
    for id in order {
        let function = &mut optimiser.program.functions[id];
        let mut body = std::mem::replace(&mut function.body, function.span.nothing());
        keep_to_file(&mut body, function.span);
        optimiser.copies.clear();
        let body = optimiser.simplify(body);
        let function = &mut optimiser.program.functions[id];
        optimiser.is_small[id] =
            !function.is_host && !function.is_rule && body.size() <= limits[id];
        function.body = body;
    }
}

/// Gives code from another file the span of the call that brought it, before that is simplified
/// away, because a fault can only name a line of its function's own file.
fn keep_to_file(code: &mut Expr, around: Span) {
    if code.span.file != around.file {
        code.span = around;
    }
    let span = code.span;
    code.args
        .iter_mut()
        .for_each(|arg| with_room(|| keep_to_file(arg, span)));
}

/// `code` in the place of a node of type `ty`.
fn standing_for(code: Expr, ty: Type) -> Expr {
    match (&code.ty, &ty) {
        (Type::Nothing | Type::Never, _) | (_, Type::Never) => code,
        (_, Type::Nothing) => code.span.statement(Kind::Block, [code]),
        _ => code.typed(ty),
    }
}

/// The node that runs first, as long as it runs exactly once.
fn first_to_run(mut code: &mut Expr) -> &mut Expr {
    loop {
        let is_operation = matches!(
            code.kind,
            Kind::Op(_) | Kind::Call(_) | Kind::Native(_) | Kind::Part(_) | Kind::Group
        );
        let is_control = matches!(
            code.kind,
            Kind::If | Kind::Switch(_) | Kind::Block | Kind::Let(_) | Kind::Return
        );
        if !(is_operation || is_control) || code.args.is_empty() {
            return code;
        }
        code = &mut code.args[0];
    }
}

impl Optimiser<'_> {
    fn simplify(&mut self, code: Expr) -> Expr {
        with_room(|| self.simplify_node(code))
    }

    fn simplify_node(&mut self, mut code: Expr) -> Expr {
        match code.kind {
            Kind::Local(local) => {
                return match self.copies.get(&local) {
                    Some(copy) => Expr {
                        ty: code.ty,
                        span: code.span,
                        ..copy.clone()
                    },
                    None => code,
                };
            }
            Kind::Say(message)
                if !self.has_prints && self.program.messages[message].is_printed() =>
            {
                return code.span.nothing();
            }
            Kind::Block => return self.block(code),
            Kind::Column(entry) => return self.column(entry, code),
            Kind::If | Kind::Switch(_) => return self.branch(code),
            Kind::Label(label) => drop(self.left.remove(&label)),
            Kind::Break(label) => drop(self.left.insert(label)),
            _ => {}
        }
        code.args = std::mem::take(&mut code.args)
            .into_iter()
            .map(|arg| self.simplify(arg))
            .collect();
        let ty = code.ty.clone();
        let simpler = match code.kind {
            Kind::Pure(_) => code.args.remove(0),
            Kind::Label(label) if !self.left.contains(&label) => code.args.remove(0),
            Kind::Call(function) => self.call(function, code),
            Kind::CallValue { .. } => match code.args[0].kind {
                Kind::Function(function) => {
                    code.args.remove(0);
                    self.call(
                        function,
                        Expr {
                            kind: Kind::Call(function),
                            ..code
                        },
                    )
                }
                _ => code,
            },
            Kind::Filter { local, one_will_do } => self.filter(local, one_will_do, code),
            _ => self.fold(code),
        };
        standing_for(simpler, ty)
    }

    fn branch(&mut self, mut code: Expr) -> Expr {
        let mut branches = code.args.split_off(1);
        let subject = self.simplify(code.args.remove(0));
        if let Some(word) = subject.as_word() {
            let taken = match &code.kind {
                Kind::Switch(cases) => cases
                    .iter()
                    .position(|case| case.contains(&word))
                    .unwrap_or(cases.len()),
                _ => usize::from(word == 0),
            };
            return standing_for(self.simplify(branches.swap_remove(taken)), code.ty);
        }
        code.args = [subject]
            .into_iter()
            .chain(branches.into_iter().map(|branch| self.simplify(branch)))
            .collect();
        match (&code.kind, &code.args[..]) {
            (Kind::If, [_, then, otherwise])
                if (then.as_word(), otherwise.as_word()) == (Some(1), Some(0)) =>
            {
                standing_for(code.args.remove(0), code.ty)
            }
            _ => code,
        }
    }

    /// Whether reading `value` costs nothing, and gives the same all through `scope`.
    fn is_copy(&self, value: &Expr, scope: &[Expr]) -> bool {
        match value.kind {
            Kind::Word(_) | Kind::Function(_) => true,
            Kind::Part(_) => value.is_place() && self.is_copy(&value.args[0], scope),
            Kind::Local(local) => {
                self.program.locals[local].mutability == Mutability::Fixed
                    || scope.len() <= SHORT_BLOCK
                        && !scope.iter().any(|statement| statement.assigns(local))
            }
            // Reading a field where it is needed is cheaper than copying the whole record.
            Kind::Entry(_) if value.args.is_empty() && matches!(value.ty, Type::Record(_)) => {
                let mut acts = |node: &Expr| match node.kind {
                    Kind::Op(op) => !op.is_pure(),
                    _ => effect_of_kind(node, self.program).is_some(),
                };
                scope.len() <= SHORT_BLOCK
                    && !scope.iter().any(|statement| statement.any(&mut acts))
            }
            Kind::Group if matches!(value.ty, Type::Range(_) | Type::Optional(_)) => {
                value.args.iter().all(|part| {
                    !matches!(part.root().kind, Kind::Group | Kind::Entry(_))
                        && self.is_copy(part, scope)
                })
            }
            _ => false,
        }
    }

    fn block(&mut self, mut code: Expr) -> Expr {
        let mut rest = std::mem::take(&mut code.args).into_iter();
        let mut copied = Vec::new();
        while let Some(statement) = rest.next() {
            let statement = self.simplify(statement);
            if let Kind::Let(local) = statement.kind
                && self.program.locals[local].mutability == Mutability::Fixed
                && self.is_copy(&statement.args[0], rest.as_slice())
            {
                let [value] = statement.into_args();
                self.copies.insert(local, value);
                copied.push(local);
                continue;
            }
            let is_last = statement.ty == Type::Never
                || matches!(
                    statement.kind,
                    Kind::Break(_) | Kind::Return | Kind::Fail(..)
                );
            if statement.kind != Kind::Block || !statement.args.is_empty() {
                code.args.push(statement);
            }
            if is_last {
                break;
            }
        }
        for local in copied {
            self.copies.remove(&local);
        }
        if code.args.len() <= SHORT_BLOCK {
            self.forward_single_uses(&mut code.args);
        }
        match &code.args[..] {
            [only] if !matches!(only.kind, Kind::Let(_)) => {
                standing_for(code.args.remove(0), code.ty)
            }
            _ => code,
        }
    }

    /// Moves a `let` into the next statement, if that starts with its only use.
    fn forward_single_uses(&mut self, statements: &mut Vec<Expr>) {
        for index in (1..statements.len()).rev() {
            let Kind::Let(local) = statements[index - 1].kind else {
                continue;
            };
            if first_to_run(&mut statements[index]).kind != Kind::Local(local)
                || self.program.locals[local].mutability != Mutability::Fixed
            {
                continue;
            }
            let mut uses = 0;
            statements[index..].iter().for_each(|later| {
                later.visit(&mut |node| uses += usize::from(node.kind == Kind::Local(local)))
            });
            if uses == 1 {
                let [value] = statements.remove(index - 1).into_args();
                let only_use = first_to_run(&mut statements[index - 1]);
                *only_use = standing_for(value, only_use.ty.clone());
                self.refold(&mut statements[index - 1]);
            }
        }
    }

    /// Folds again the nodes above the one that runs first.
    fn refold(&mut self, code: &mut Expr) {
        if let Some(first) = code.args.first_mut() {
            with_room(|| self.refold(first));
            let (ty, old) = (
                code.ty.clone(),
                std::mem::replace(code, code.span.nothing()),
            );
            *code = standing_for(self.fold(old), ty);
        }
    }

    fn column(&mut self, entry: usize, code: Expr) -> Expr {
        let (span, mut statements) = (code.span, Vec::new());
        let array = self
            .program
            .keep(span.blank(code.ty), Mutability::Scratch, &mut statements);
        let seats = span.op(Op::Seats, Type::Int, []);
        let last = span.op(Op::Sub, Type::Seat, [seats, span.int(1)]);
        statements.push(self.program.each_seat(last, span, |program, seat| {
            span.assign(
                program.item(array.clone(), seat.clone(), span),
                program.entry(entry, vec![seat], span),
            )
        }));
        span.block(statements, array)
    }
}
