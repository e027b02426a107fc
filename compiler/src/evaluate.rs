//! Runs typed code while compiling, for constants, tables and attributes.

use std::collections::HashMap;

use fuda_core::FaultKind;
use fuda_core::pack::{Op, fold};

use crate::diagnostic::Problem;
use crate::ir::{Expr, Kind, Make, Walk};
use crate::program::Program;
use crate::source::Span;
use crate::types::{Type, Widths};

/// How deep the code that is running may be, its calls included.
const DEPTH: usize = 1000;
/// How many steps all of a game's constants may take. A value costs a step for each word.
const STEPS: usize = 20_000_000;
/// How many cases of a `match` are passed over in one step.
const CASES_IN_A_STEP: usize = 16;

#[derive(Clone, PartialEq)]
enum Value {
    Word(i32),
    Function(usize),
    Message(usize, Vec<Value>),
    Group(Vec<Value>),
}

const NOTHING: Value = Value::Group(Vec::new());

enum Stop {
    Break(usize, Value),
    Return(Value),
    Fault(Span, FaultKind),
    NeedsGame(Span),
    OutOfSteps,
}

/// What lasts from one constant to the next.
#[derive(Default)]
pub struct Workspace {
    steps: usize,
    /// The tables that have been indexed.
    tables: HashMap<usize, Value>,
}

struct Evaluator<'p> {
    program: &'p Program,
    locals: HashMap<usize, Value>,
    workspace: &'p mut Workspace,
    depth: usize,
}

/// The constant that `code` gives.
pub fn evaluate(
    program: &Program,
    code: &Expr,
    workspace: &mut Workspace,
) -> Result<Expr, Problem> {
    let explain = |problem: Problem, cause: Span, label: &str| {
        if cause == code.span {
            problem
        } else {
            problem.note(cause, label)
        }
    };
    let mut evaluator = Evaluator {
        program,
        locals: HashMap::new(),
        workspace,
        depth: 0,
    };
    match evaluator.run(code) {
        Ok(value) => Ok(constant(program, value, &code.ty, code.span)),
        // The game's `stack` has no bearing on a constant.
        Err(Stop::Fault(span, FaultKind::StackFull)) => Err(explain(
            Problem::error(
                code.span,
                "this cannot be worked out: its calls go too deep",
            ),
            span,
            "here",
        )),
        Err(Stop::Fault(span, kind)) => Err(explain(
            Problem::error(code.span, format!("this cannot be worked out: {kind}")),
            span,
            "here",
        )),
        Err(Stop::OutOfSteps) => Err(Problem::error(
            code.span,
            format!("a game's constants may take {STEPS} steps at most to work out"),
        )
        .help("look for a loop that never ends")),
        Err(stop) => {
            let span = if let Stop::NeedsGame(span) = stop {
                span
            } else {
                code.span
            };
            let problem = Problem::error(code.span, "this has to be known before the game starts");
            Err(explain(problem, span, "but this is not")
                .help("use constants here, or work it out in a rule card"))
        }
    }
}

fn constant(program: &Program, value: Value, ty: &Type, span: Span) -> Expr {
    let (kind, parts): (_, Vec<_>) = match value {
        Value::Word(word) => (Kind::Word(word), Vec::new()),
        Value::Function(id) => (Kind::Function(id), Vec::new()),
        Value::Message(id, arguments) => {
            let typed = arguments.into_iter().zip(&program.messages[id].parameters);
            (
                Kind::Message(id),
                typed
                    .map(|(value, (_, ty))| constant(program, value, ty, span))
                    .collect(),
            )
        }
        Value::Group(parts) => {
            let typed = parts.into_iter().enumerate();
            (
                Kind::Group,
                typed
                    .map(|(index, part)| constant(program, part, &ty.part(index), span))
                    .collect(),
            )
        }
    };
    span.node(kind, ty.clone(), parts)
}

fn padded(mut parts: Vec<Value>, ty: &Type) -> Value {
    if ty.is_scalar() {
        return Value::Word(0);
    }
    parts.extend((parts.len()..ty.parts()).map(|index| padded(Vec::new(), &ty.part(index))));
    Value::Group(parts)
}

impl Evaluator<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.workspace.steps += steps;
        if self.workspace.steps > STEPS {
            Err(Stop::OutOfSteps)
        } else {
            Ok(())
        }
    }

    fn run(&mut self, code: &Expr) -> Result<Value, Stop> {
        self.spend(Widths::LEAST.of(&code.ty).max(1))?;
        if self.depth == DEPTH {
            return Err(Stop::Fault(code.span, FaultKind::StackFull));
        }
        self.depth += 1;
        let result = self.node(code);
        self.depth -= 1;
        result
    }

    fn word(&mut self, code: &Expr) -> Result<i32, Stop> {
        match self.run(code)? {
            Value::Word(word) => Ok(word),
            _ => Err(Stop::NeedsGame(code.span)),
        }
    }

    fn all(&mut self, code: &[Expr]) -> Result<Vec<Value>, Stop> {
        code.iter().map(|part| self.run(part)).collect()
    }

    fn node(&mut self, code: &Expr) -> Result<Value, Stop> {
        let (args, program) = (&code.args[..], self.program);
        Ok(match &code.kind {
            Kind::Word(word) => Value::Word(*word),
            Kind::Function(id) => Value::Function(*id),
            Kind::Group | Kind::Undefined => padded(self.all(args)?, &code.ty),
            Kind::Message(id) => Value::Message(*id, self.all(args)?),
            Kind::Table(id) => self.run(&program.tables[*id])?,
            Kind::Local(_) | Kind::Part(_) | Kind::Item => self.at(code, |value| value.clone())?,
            Kind::Assign => {
                let new = self.run(&args[1])?;
                self.at(&args[0], |value| *value = new).map(|()| NOTHING)?
            }
            Kind::Op(op) => self.operate(*op, code)?,
            Kind::Call(id) => self.call(*id, args)?,
            Kind::CallValue { .. } => match self.run(&args[0])? {
                Value::Function(id) => self.call(id, &args[1..])?,
                _ => return Err(Stop::Fault(code.span, FaultKind::NoSuchRule)),
            },
            Kind::Block | Kind::Pure(_) => self.all(args)?.pop().unwrap_or(NOTHING),
            Kind::Let(local) => {
                let value = self.run(&args[0])?;
                self.locals.insert(*local, value);
                NOTHING
            }
            Kind::If => {
                let taken = if self.word(&args[0])? != 0 { 1 } else { 2 };
                self.run(&args[taken])?
            }
            Kind::Switch(cases) => {
                let word = self.word(&args[0])?;
                let taken = cases
                    .iter()
                    .position(|case| case.contains(&word))
                    .unwrap_or(cases.len());
                self.spend(taken / CASES_IN_A_STEP)?;
                self.run(&args[1 + taken])?
            }
            Kind::Label(label) => match self.run(&args[0]) {
                Err(Stop::Break(left, value)) if left == *label => value,
                result => result?,
            },
            Kind::Break(label) => return Err(Stop::Break(*label, self.run(&args[0])?)),
            Kind::Return => return Err(Stop::Return(self.run(&args[0])?)),
            Kind::While => {
                while self.word(&args[0])? != 0 {
                    self.run(&args[1])?;
                }
                NOTHING
            }
            Kind::For(local, Walk::Range) => {
                let range = self.word(&args[0])?..=self.word(&args[1])?;
                self.repeat(*local, range, &args[2])?
            }
            Kind::For(local, Walk::Bits) => {
                let bits = self.word(&args[0])?;
                self.repeat(*local, (0..32).filter(|bit| bits >> bit & 1 != 0), &args[1])?
            }
            Kind::Fail(kind, _) => return Err(Stop::Fault(code.span, *kind)),
            _ => return Err(Stop::NeedsGame(code.span)),
        })
    }

    fn repeat(
        &mut self,
        local: usize,
        words: impl Iterator<Item = i32>,
        body: &Expr,
    ) -> Result<Value, Stop> {
        for word in words {
            self.locals.insert(local, Value::Word(word));
            self.run(body)?;
        }
        Ok(NOTHING)
    }

    fn operate(&mut self, op: Op, code: &Expr) -> Result<Value, Stop> {
        if matches!(op, Op::Equal | Op::Unequal | Op::EqualMany) {
            let is_equal = self.run(&code.args[0])? == self.run(&code.args[1])?;
            return Ok(Value::Word((is_equal != (op == Op::Unequal)).into()));
        }
        let words = code
            .args
            .iter()
            .map(|arg| self.word(arg))
            .collect::<Result<Vec<_>, _>>()?;
        if let (Op::FaceAttribute, &[face, attribute]) = (op, &words[..]) {
            let value = self.program.attributes[attribute as usize]
                .values
                .get(face as usize);
            return self.run(value.ok_or(Stop::Fault(code.span, FaultKind::NoSuchFace))?);
        }
        let result = fold(op, &words).ok_or(Stop::NeedsGame(code.span))?;
        result
            .map(Value::Word)
            .map_err(|kind| Stop::Fault(code.span, kind))
    }

    fn call(&mut self, id: usize, arguments: &[Expr]) -> Result<Value, Stop> {
        let function = &self.program.functions[id];
        if function.body.kind == Kind::Undefined {
            return Err(Stop::NeedsGame(function.span));
        }
        let frame = function
            .parameters
            .iter()
            .copied()
            .zip(self.all(arguments)?)
            .collect();
        let outer = std::mem::replace(&mut self.locals, frame);
        let result = self.run(&function.body);
        self.locals = outer;
        if let Err(Stop::Return(value)) = result {
            Ok(value)
        } else {
            result
        }
    }

    /// Uses the value that `place` names, where it lies.
    fn at<T>(&mut self, place: &Expr, using: impl FnOnce(&mut Value) -> T) -> Result<T, Stop> {
        let (mut steps, mut node) = (Vec::new(), place);
        while matches!(node.kind, Kind::Part(_) | Kind::Item) {
            steps.push(node);
            node = &node.args[0];
        }
        let mut temporary = match node.kind {
            Kind::Local(_) | Kind::Table(_) => Value::Word(0),
            _ => self.run(node)?,
        };
        let mut path = Vec::new();
        for step in steps.into_iter().rev() {
            path.push(match step.kind {
                Kind::Part(index) => (index, false),
                _ => (
                    self.word(&step.args[1])? as usize,
                    matches!(step.args[0].ty, Type::List(..)),
                ),
            });
        }
        let mut value = match node.kind {
            Kind::Local(local) => self
                .locals
                .get_mut(&local)
                .ok_or(Stop::NeedsGame(place.span))?,
            Kind::Table(id) => {
                let table = match self.workspace.tables.remove(&id) {
                    Some(table) => table,
                    None => self.run(node)?,
                };
                self.workspace.tables.entry(id).or_insert(table)
            }
            _ => &mut temporary,
        };
        for (index, is_list) in path {
            let Value::Group(parts) = value else {
                return Err(Stop::NeedsGame(place.span));
            };
            let part = match (is_list, &mut parts[..]) {
                (true, [Value::Word(count), Value::Group(items)]) => {
                    items.get_mut(index).filter(|_| index < *count as usize)
                }
                (_, parts) => parts.get_mut(index),
            };
            value = part.ok_or(Stop::Fault(place.span, FaultKind::OutOfRange))?;
        }
        Ok(using(value))
    }
}
