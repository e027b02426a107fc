//! Packs of random bytecode. They have what no compiler writes: jumps into the middle of loops,
//! registers that are read before they are written, and calls that never end.

use fuda_core::pack::{AskDef, AskKind, Definition, EntryDef, FunctionDef, Instruction};
use fuda_core::pack::{MessageDef, Op, Operand};
use fuda_core::{Rng, TypeId};
use rand::Rng as _;
use rand::seq::IndexedRandom;

const FUNCTIONS: u16 = 24;
/// The functions from this one on are pure.
const FIRST_PURE: u16 = 18;
const FRAME: u8 = 8;
const LENGTH: usize = 36;

#[rustfmt::skip]
const OPS: &[Op] = &[
    Op::Const, Op::Const, Op::Move, Op::MoveMany, Op::Add, Op::AddConst, Op::AddConst, Op::Mul,
    Op::ModConst, Op::Xor, Op::Less, Op::Load, Op::Store, Op::Depth, Op::Say, Op::Say, Op::Ask,
    Op::Ask, Op::Jump, Op::JumpLess, Op::JumpEqual, Op::JumpBit, Op::JumpGreaterConst, Op::Loop,
    Op::Loop, Op::TakeBit, Op::Switch, Op::Call, Op::Call, Op::CallValue, Op::Push, Op::RunTop,
    Op::Return,
];

fn instruction(rng: &mut Rng, at: usize, is_pure: bool) -> Instruction {
    let ops = Vec::from_iter(OPS.iter().filter(|op| op.is_pure() || !is_pure));
    let op = **ops.choose(rng).unwrap();
    let [a, b, c, j, k] = op.operands().map(|operand| match operand {
        Operand::Reg => rng.random_range(0..FRAME).into(),
        Operand::Many | Operand::Args => rng.random_range(0..FRAME - 3).into(),
        Operand::Num | Operand::Int => rng.random_range(0..3),
        Operand::Long => rng.random_range(1..9),
        Operand::Jump => (rng.random_range(0..=LENGTH) as u16).wrapping_sub(at as u16 + 1),
        Operand::Cases => rng.random_range(0..(LENGTH - at).min(4)) as u16,
        Operand::Function if op == Op::Push => rng.random_range(1..FIRST_PURE),
        Operand::Function if is_pure => rng.random_range(FIRST_PURE..FUNCTIONS),
        Operand::Function => rng.random_range(1..FUNCTIONS),
        _ => 0,
    });
    let c = if op == Op::CallValue && is_pure { 1 } else { c };
    Instruction::new(op, a as u8, b as u8, c as u8).j(j).k(k)
}

fn function(rng: &mut Rng, is_pure: bool) -> Vec<Instruction> {
    let mut code = Vec::from_iter((0..LENGTH).map(|at| instruction(rng, at, is_pure)));
    for at in 3..LENGTH {
        // An ask needs a seat and a range, or it would nearly always fault.
        let Instruction { op, a, .. } = code[at];
        for (offset, word) in [0, 0, 30].into_iter().enumerate().filter(|_| op == Op::Ask) {
            code[at - 3 + offset] = Instruction::new(Op::Const, a + offset as u8, 0, 0).n(word);
        }
    }
    code.push(Instruction::new(Op::Return, 0, 0, 1));
    code
}

/// Its first rule card fills the registers at random, and pushes the one that the first names.
pub fn pack(seed: u64) -> Vec<u8> {
    let mut rng = fuda_invariants::rng(seed);
    let mut start = vec![Instruction::new(Op::Const, 7, 0, 0).n(FIRST_PURE.into())];
    start.extend((0..FRAME).map(|register| Instruction::new(Op::Random, register, 7, 0)));
    start.extend([Op::PushValue, Op::Return].map(|op| Instruction::new(op, 0, 0, 0)));
    let mut code = vec![start];
    code.extend((1..FUNCTIONS).map(|number| function(&mut rng, number >= FIRST_PURE)));

    let names = Vec::from_iter((0..FUNCTIONS).map(|number| format!("f{number}")));
    let lines = Vec::from_iter(1..=LENGTH as u16 + 1);
    let functions = Vec::from_iter((0..FUNCTIONS).map(|number| {
        let at = usize::from(number);
        let mut function = FunctionDef::new(&names[at], FRAME.into(), &code[at]);
        function.lines = &lines[..code[at].len()];
        (function.is_rule, function.is_pure) = (number < FIRST_PURE, number >= FIRST_PURE);
        function
    }));
    let (entries, asks) = (
        [EntryDef::new("word", TypeId::INT)],
        [AskDef::new(AskKind::Number, 1)],
    );
    let messages = [MessageDef::new("word", &["{0}"]).parameters(TypeId::INT)];
    let mut game = Definition::new("random")
        .entries(&entries)
        .messages(&messages);
    (game.functions, game.asks, game.step_limit) = (&functions, &asks, 600);
    game.stack_words = [40, 200, 2000][seed as usize % 3];
    game.write(&mut vec![0; 1 << 16]).unwrap().to_vec()
}
