//! Runs typed code while compiling, for constants, tables and attributes.

use std::collections::HashMap;

use fuda_core::FaultKind;
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::stack::with_room;
use crate::tree::{Builtin, Expr, Kind, Make, NONE, Program, Type, Walk, Widths};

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
    /// It came to code with an error.
    Broken,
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

/// The constant that `code` gives. The error is `None` if it follows from another.
pub fn evaluate(
    program: &Program,
    code: &Expr,
    workspace: &mut Workspace,
) -> Result<Expr, Option<Problem>> {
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
    let error = |message: &str| Problem::error(code.span, message);
    let unknown = |span| {
        let problem = error("this has to be known before the game starts");
        explain(problem, span, "but this is not")
            .help("use constants here, or work it out in a rule card")
    };
    Err(Some(match evaluator.run(code) {
        Ok(value) => return Ok(constant(program, value, &code.ty, code.span)),
        Err(Stop::Broken) => return Err(None),
        // The game's `stack` has no bearing on a constant.
        Err(Stop::Fault(span, FaultKind::StackFull)) => explain(
            error("this cannot be worked out: its calls go too deep"),
            span,
            "here",
        ),
        Err(Stop::Fault(span, kind)) => explain(
            error(&format!("this cannot be worked out: {kind}")),
            span,
            "here",
        ),
        Err(Stop::OutOfSteps) => error(&format!(
            "a game's constants may take {STEPS} steps at most to work out"
        ))
        .help("look for a loop that never ends"),
        Err(Stop::NeedsGame(span)) => unknown(span),
        Err(Stop::Break(..) | Stop::Return(_)) => unknown(code.span),
    }))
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
        let result = with_room(|| self.node(code));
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
            Kind::Error => return Err(Stop::Broken),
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

    fn operate(&mut self, op: Builtin, code: &Expr) -> Result<Value, Stop> {
        if op == Builtin::HasValue {
            let is_none = match self.run(&code.args[0])? {
                Value::Group(parts) => parts.first() == Some(&Value::Word(NONE)),
                value => value == Value::Word(NONE),
            };
            return Ok(Value::Word((!is_none).into()));
        }
        if matches!(op, Builtin::Equal | Builtin::Unequal) {
            let is_equal = self.run(&code.args[0])? == self.run(&code.args[1])?;
            return Ok(Value::Word((is_equal != (op == Builtin::Unequal)).into()));
        }
        let words = code
            .args
            .iter()
            .map(|arg| self.word(arg))
            .collect::<Result<Vec<_>, _>>()?;
        if let (Builtin::FaceAttribute, &[face, attribute]) = (op, &words[..]) {
            let value = self.program.attributes[attribute as usize]
                .values
                .get(face as usize);
            return self.run(value.ok_or(Stop::Fault(code.span, FaultKind::NoSuchFace))?);
        }
        let result = compute(op, &words).ok_or(Stop::NeedsGame(code.span))?;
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

/// What an operation gives, if that follows from its operands.
fn compute(operation: Builtin, operands: &[i32]) -> Option<Result<i32, FaultKind>> {
    let number = |result: Option<i32>| result.filter(|&it| it != NONE).ok_or(FaultKind::Overflow);
    let shift = |bits: i32, by: i32| match by < 0 {
        true => (bits as u32).unbounded_shr(by.unsigned_abs()) as i32,
        false => (bits as u32).unbounded_shl(by.unsigned_abs()) as i32,
    };
    Some(match (operation, operands) {
        (Builtin::Add, &[a, b]) => number(a.checked_add(b)),
        (Builtin::Sub, &[a, b]) => number(a.checked_sub(b)),
        (Builtin::Mul, &[a, b]) => number(a.checked_mul(b)),
        (Builtin::Div | Builtin::Mod, &[_, 0]) => Err(FaultKind::DivisionByZero),
        (Builtin::Div, &[a, b]) => a.checked_div_euclid(b).ok_or(FaultKind::Overflow),
        (Builtin::Mod, &[a, b]) => a.checked_rem_euclid(b).ok_or(FaultKind::Overflow),
        (Builtin::Negate, &[a]) => number(a.checked_neg()),
        (Builtin::InRange, &[a]) => number(Some(a)),
        (Builtin::Min, &[a, b]) => Ok(a.min(b)),
        (Builtin::Max, &[a, b]) => Ok(a.max(b)),
        (Builtin::And, &[a, b]) => Ok(a & b),
        (Builtin::Or, &[a, b]) => Ok(a | b),
        (Builtin::Xor, &[a, b]) => Ok(a ^ b),
        (Builtin::ShiftUp, &[a, b]) => Ok(shift(a, b)),
        (Builtin::ShiftDown, &[a, b]) => number(b.checked_neg()).map(|by| shift(a, by)),
        (Builtin::CountBits, &[a]) => Ok(a.count_ones() as i32),
        (Builtin::CheckIndex, &[index, count]) if (0..count).contains(&index) => Ok(0),
        (Builtin::CheckIndex, _) => Err(FaultKind::OutOfRange),
        (Builtin::Not, &[a]) => Ok((a == 0).into()),
        (Builtin::Less, &[a, b]) => Ok((a < b).into()),
        (Builtin::AtMost, &[a, b]) => Ok((a <= b).into()),
        (Builtin::WithMember, &[set, member]) => Ok(set | shift(1, member)),
        (Builtin::Difference, &[set, others]) => Ok(set & !others),
        (Builtin::IsMember, &[member, set]) => Ok((shift(1, member) & set != 0).into()),
        _ => return None,
    })
}
