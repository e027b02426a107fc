//! Works out which bodies each function of a pack needs, and where they can be started.

use fuda_core::Rules;
use fuda_core::pack::{Instruction, Native, Op};

use super::flow::Shape;

/// What a body may do to the game's block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Reading,
    Acting,
}

impl Access {
    /// The name of a function's body.
    pub fn name(self, function: usize) -> String {
        match self {
            Self::Reading => format!("read{function}"),
            Self::Acting => format!("act{function}"),
        }
    }
}

pub struct Function<'r> {
    pub key: &'r str,
    /// The position of its first instruction in the pack. All others here count from that one.
    pub start: usize,
    pub frame: usize,
    pub code: Vec<Instruction>,
    pub is_pure: bool,
    /// In order, without the first instruction.
    pub entries: Vec<usize>,
    /// None if it is left to the interpreter.
    pub shape: Option<Shape>,
    /// Whether only a `bot` block can run it.
    is_only_for_bots: bool,
    /// Whether one may.
    is_for_bots: bool,
}

impl Function<'_> {
    /// A `bot` block runs on a block that it may only read, although it is not pure.
    pub fn has_body(&self, access: Access) -> bool {
        self.shape.is_some()
            && match access {
                Access::Reading => self.is_pure || self.is_for_bots,
                Access::Acting => !self.is_pure && !self.is_only_for_bots,
            }
    }

    pub fn is_entry(&self, at: usize) -> bool {
        let is_resumed = self.shape.as_ref().is_some_and(|shape| shape.reaches(at));
        at == 0 || is_resumed && self.entries.binary_search(&at).is_ok()
    }
}

pub fn read<'r>(rules: &Rules<'r>) -> Vec<Function<'r>> {
    let code = Vec::from_iter(rules.functions().map(|function| {
        Vec::from_iter(rules.code(function.id).map(|(instruction, _)| instruction))
    }));
    let (mut callers, mut callees) = (vec![Vec::new(); code.len()], vec![Vec::new(); code.len()]);
    for (caller, code) in code.iter().enumerate() {
        for call in code.iter().filter(|it| it.op == Op::Call) {
            callers[usize::from(call.j)].push(caller);
            callees[caller].push(usize::from(call.j));
        }
    }
    let holding = |test: fn(&Instruction) -> bool| code.iter().map(move |it| it.iter().any(test));
    let may_wait = spread(holding(waits).collect(), &callers);
    let only_for_bots = spread(holding(is_for_bots).collect(), &callers);
    let for_bots = spread(only_for_bots.clone(), &callees);

    let mut start = 0;
    let functions = rules.functions().zip(code).enumerate();
    Vec::from_iter(functions.map(|(number, (function, code))| {
        let entries = entries(&code, &may_wait);
        start += code.len();
        Function {
            key: function.label.key(),
            start: start - code.len(),
            frame: function.frame,
            is_pure: function.is_pure,
            shape: Shape::of(&code, &entries),
            code,
            entries,
            is_only_for_bots: only_for_bots[number],
            is_for_bots: for_bots[number],
        }
    }))
}

/// Marks all that `links` lead to from the functions that are marked.
fn spread(mut marks: Vec<bool>, links: &[Vec<usize>]) -> Vec<bool> {
    let mut waiting = Vec::from_iter((0..marks.len()).filter(|&function| marks[function]));
    while let Some(function) = waiting.pop() {
        let unmarked = |other: &&usize| !std::mem::replace(&mut marks[**other], true);
        waiting.extend(links[function].iter().filter(unmarked));
    }
    marks
}

fn is_for_bots(instruction: &Instruction) -> bool {
    instruction.op == Op::Native && Native::ALL[usize::from(instruction.j)].is_for_bots()
}

/// Whether a game often stops at an instruction. This is only a matter of speed, as the
/// interpreter can go on from anywhere.
fn waits(instruction: &Instruction) -> bool {
    match instruction.op {
        Op::Ask | Op::Await | Op::Host | Op::RunTop | Op::Destroy => true,
        // These make events.
        Op::AddCard | Op::AddCards | Op::MoveCard | Op::MoveCards | Op::Say => true,
        Op::Turn | Op::Show | Op::SetFace | Op::Shuffle => true,
        Op::Native => matches!(
            Native::ALL[usize::from(instruction.j)],
            Native::Draw | Native::NextOffer
        ),
        Op::CallValue => instruction.c != 1,
        _ => false,
    }
}

fn entries(code: &[Instruction], may_wait: &[bool]) -> Vec<usize> {
    let is_after_wait = |at: usize| {
        let before = &code[at - 1];
        waits(before) || before.op == Op::Call && may_wait[usize::from(before.j)]
    };
    // These two stay where they are until they have dealt with their last card.
    let repeats = |at: usize| matches!(code[at].op, Op::MoveCards | Op::AddCards);
    Vec::from_iter((1..code.len()).filter(|&at| is_after_wait(at) || repeats(at)))
}
