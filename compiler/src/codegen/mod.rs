//! From optimised code to instructions, one function at a time.
//!
//! Registers are handed out as a stack: locals as they are declared, and temporaries above them.
//! Each node is told its [`Target`], so that a value is made where it is needed and a condition
//! becomes jumps.

mod control;
pub mod holders;
mod jumps;
mod looped_pushes;
mod operations;
mod places;
pub mod stack;

use fuda_analysis::stack::with_room;
use std::collections::HashMap;
use std::ops::Range;

use fuda_core::pack::{Instruction, Op};
use fuda_core::{FaultKind, limits};

use crate::ir::{Expr, Function, Kind, Program, Type};
use crate::plan::Plan;
use fuda_syntax::diagnostic::{Problem, printable};
use fuda_syntax::source::{Files, Span};
use holders::{Held, Holder};
use jumps::{Label, Listing};
use stack::Callee;

type Register = usize;

#[derive(Clone, Copy)]
enum Target {
    Discard,
    /// Registers that nothing reads until the whole value is there.
    Registers(Register),
    /// Where to go if it is true, and if it is false.
    Branch(Label, Label),
    Return,
}

#[derive(Default)]
pub struct Compiled {
    pub code: Vec<Instruction>,
    pub lines: Vec<u16>,
    pub holders: Vec<(Range<usize>, Holder)>,
    pub frame: usize,
    pub parameter_words: usize,
    /// Each call, with the register at which it is made.
    pub calls: Vec<(Register, Callee)>,
    /// The stack that its pushes take, if each runs once.
    pub pushed_words: usize,
}

/// The pack's file names and notes of faults.
#[derive(Default)]
pub struct Notes {
    pub texts: Vec<String>,
    numbers: HashMap<String, u16>,
}

impl Notes {
    pub fn add(&mut self, text: &str) -> u16 {
        *self.numbers.entry(text.to_owned()).or_insert_with(|| {
            self.texts.push(printable(text));
            (self.texts.len() - 1) as u16
        })
    }
}

struct Generator<'g> {
    program: &'g Program,
    plan: &'g Plan,
    files: &'g Files<'g>,
    notes: &'g mut Notes,
    function: &'g Function,
    listing: Listing,
    compiled: Compiled,
    /// The first free register.
    top: Register,
    locals: HashMap<usize, Register>,
    held: Held,
    /// For each label that is open, its end and where its value goes.
    exits: HashMap<usize, (Label, Target)>,
    /// The innermost node from the function's own file.
    span: Span,
    /// Where the frame first grew too big.
    overflow: Option<Span>,
}

pub fn generate(
    program: &Program,
    plan: &Plan,
    files: &Files,
    notes: &mut Notes,
    function: &Function,
) -> Result<Compiled, Problem> {
    let mut generator = Generator {
        program,
        plan,
        files,
        notes,
        function,
        listing: Listing::default(),
        compiled: Compiled {
            frame: 1,
            ..Compiled::default()
        },
        top: 0,
        locals: HashMap::new(),
        held: Held::default(),
        exits: HashMap::new(),
        span: function.span,
        overflow: None,
    };
    for &parameter in &function.parameters {
        let register = generator.allocate(plan.widths.of(&program.locals[parameter].ty));
        generator.bind(parameter, register);
    }
    generator.compiled.parameter_words = generator.top;
    if !function.is_host {
        generator.leave(&function.body);
        generator.emit(Op::Fail, [0, 0, FaultKind::NotAllowed as usize]);
    }
    if let Some(span) = generator.overflow {
        let problem = Problem::error(
            span,
            format!(
                "`{}` needs more than {} words for its values",
                function.name,
                limits::FRAME_WORDS - 1
            ),
        );
        return Err(problem.help(
            "keep big lists in entries, pass them as `var` parameters, or split the function",
        ));
    }
    let too_long = || {
        let (name, most) = (&function.name, i16::MAX);
        let message = format!(
            "`{name}` is too long: a branch or a loop may have {most} instructions at most"
        );
        Problem::error(function.span, message).help("move a part of it into a function")
    };
    let (code, lines, held) = generator.listing.finish().ok_or_else(too_long)?;
    Ok(Compiled {
        // No card is destroyed while a pure function runs.
        holders: match function.is_pure && !function.is_rule {
            true => Vec::new(),
            false => holders::spans(&code, &held),
        },
        code,
        lines,
        ..generator.compiled
    })
}

impl Generator<'_> {
    fn width(&self, code: &Expr) -> usize {
        self.plan.widths.of(&code.ty)
    }

    fn allocate(&mut self, words: usize) -> Register {
        let first = self.top;
        self.top += words;
        self.reach(self.top);
        first
    }

    fn bind(&mut self, local: usize, register: Register) {
        self.locals.insert(local, register);
        self.hold(register, &self.program.locals[local].ty);
    }

    /// Makes the frame hold the registers below `end`.
    fn reach(&mut self, end: Register) {
        self.compiled.frame = self.compiled.frame.max(end);
        if end >= limits::FRAME_WORDS {
            self.overflow.get_or_insert(self.span);
        }
    }

    /// Adds an instruction with these fields, from `a` on.
    fn emit<const N: usize>(&mut self, op: Op, fields: [usize; N]) {
        self.emit_jump(op, fields, None);
    }

    fn emit_jump<const N: usize>(&mut self, op: Op, fields: [usize; N], target: Option<Label>) {
        let field = |index: usize| fields.get(index).copied().unwrap_or(0);
        let instruction = Instruction::new(op, field(0) as u8, field(1) as u8, field(2) as u8)
            .j(field(3) as u16)
            .k(field(4) as u16);
        self.listing.push(
            instruction,
            self.files.line(self.span).try_into().unwrap_or(0),
            self.held.clone(),
            target,
        );
    }

    fn emit_long(&mut self, op: Op, a: Register, b: Register, n: i32) {
        self.emit(
            op,
            [
                a,
                b,
                0,
                usize::from(n as u16),
                usize::from((n >> 16) as u16),
            ],
        );
    }

    fn jump(&mut self, target: Label) {
        self.emit_jump(Op::Jump, [], Some(target));
    }

    fn copy(&mut self, to: Register, from: Register, words: usize) {
        match words {
            _ if to == from || words == 0 => {}
            1 => self.emit(Op::Move, [to, from]),
            _ => self.emit(Op::MoveMany, [to, from, words]),
        }
    }

    /// Returns the value of `code` from the function.
    fn leave(&mut self, code: &Expr) {
        if self.plan.widths.of(&self.function.result) > 0 {
            return self.generate(code, Target::Return);
        }
        self.generate(code, Target::Discard);
        self.emit(Op::Return, []);
    }

    /// Runs `generate` for `code`'s line, and frees the registers that it takes.
    fn at(&mut self, code: &Expr, generate: impl FnOnce(&mut Self)) {
        let outer = (self.span, self.top, self.held.clone());
        if code.span.file == self.function.span.file {
            self.span = code.span;
        }
        with_room(|| generate(self));
        (self.span, self.top, self.held) = outer;
    }

    fn generate(&mut self, code: &Expr, target: Target) {
        let target = if matches!(code.ty, Type::Nothing | Type::Never) {
            Target::Discard
        } else {
            target
        };
        self.at(code, |generator| {
            if generator.control(code, target) {
                return;
            }
            match target {
                Target::Registers(to) => generator.value(code, to),
                Target::Branch(yes, no) => generator.condition(code, yes, no),
                Target::Return => {
                    let from = generator.operand(code);
                    generator.emit(Op::Return, [from, 0, generator.width(code)]);
                }
                Target::Discard
                    if code.is_constant()
                        || matches!(code.kind, Kind::Local(_) | Kind::Undefined) => {}
                Target::Discard => {
                    let to = generator.allocate(generator.width(code));
                    generator.value(code, to);
                }
            }
        });
        if let Target::Registers(to) = target {
            self.hold(to, &code.ty);
        }
    }

    /// Works `code` out in new registers.
    fn fresh(&mut self, code: &Expr) -> Register {
        let to = self.allocate(self.width(code));
        self.generate(code, Target::Registers(to));
        to
    }

    /// Registers that hold `code`'s value: a local's own, if it is one.
    fn operand(&mut self, code: &Expr) -> Register {
        self.operand_before(code, &[])
    }

    /// As `operand`, for a value that has to stay as it is while `later` runs.
    fn operand_before(&mut self, code: &Expr, later: &[Expr]) -> Register {
        match (&code.kind, &code.args[..], &code.root().kind) {
            (Kind::Group, [only], _) if self.width(only) == self.width(code) => {
                self.operand_before(only, later)
            }
            (.., &Kind::Local(local)) if later.iter().any(|code| code.assigns(local)) => {
                self.fresh(code)
            }
            _ => self.register_of(code).unwrap_or_else(|| {
                self.reach(self.top + 1);
                self.fresh(code)
            }),
        }
    }

    /// Lets a value's own registers be used to work it out, if they are the topmost.
    fn release(&mut self, to: Register, code: &Expr) {
        if to + self.width(code) == self.top
            && (self.width(code) == 1 || !leaves_with_value(code))
            && self.vacate(to)
        {
            self.top = to;
        }
    }

    /// Works out `arguments` in consecutive new registers.
    fn arguments(&mut self, arguments: &[Expr]) -> Register {
        let first = self.top;
        for argument in arguments {
            self.fresh(argument);
        }
        first
    }

    /// Puts in `to` the value of a node that is not one of control.
    fn value(&mut self, code: &Expr, to: Register) {
        match code.kind {
            Kind::Word(word) => self.emit_long(Op::Const, to, 0, word),
            Kind::Function(function) => {
                self.emit_long(Op::Const, to, 0, self.plan.functions.of(function).into())
            }
            Kind::Group => self.group(code, to, to),
            Kind::Message(message) => {
                self.emit_long(Op::Const, to, 0, self.plan.messages.of(message).into());
                self.group(code, to, to + 1);
            }
            Kind::Undefined => {}
            Kind::Local(_)
            | Kind::Option(_)
            | Kind::Entry(_)
            | Kind::Table(_)
            | Kind::Part(_)
            | Kind::Item => self.read(code, to),
            Kind::Op(op) => self.operation(op, code, to, true),
            _ => self.call(code, to),
        }
    }

    fn group(&mut self, code: &Expr, start: Register, mut next: Register) {
        let end = start + self.width(code);
        let is_zero =
            |part: &Expr| !part.any(&mut |node| !matches!(node.kind, Kind::Word(0) | Kind::Group));
        let used = code
            .args
            .iter()
            .rposition(|part| !is_zero(part))
            .map_or(0, |last| last + 1);
        let is_topmost = end == self.top && !leaves_with_value(code) && self.vacate(start);
        for part in &code.args[..used] {
            if is_topmost {
                self.top = next + self.width(part);
            }
            self.generate(part, Target::Registers(next));
            next += self.width(part);
        }
        match end.saturating_sub(next) {
            0 => {}
            1 => self.emit(Op::Const, [next]),
            words => self.emit(Op::Zero, [next, 0, words]),
        }
    }
}

/// Whether a `break` in `code` may put another value where that of `code` is being built.
fn leaves_with_value(code: &Expr) -> bool {
    code.any(&mut |node| matches!(node.kind, Kind::Break(_)) && node.args[0].ty != Type::Nothing)
}
