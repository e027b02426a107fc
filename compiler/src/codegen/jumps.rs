//! A function's instructions with their labels, and the tidying of its jumps.
//!
//! The generator ends every test with a jump each way and every branch with a jump to its end,
//! and leaves it to this pass to drop those that are not needed.

use fuda_core::pack::{Instruction, Op};

use super::holders::Held;

#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Clone, Copy)]
struct Line {
    instruction: Instruction,
    source: u16,
    /// Its position in the listing's `held`.
    held: usize,
    /// A label's number at first, and then a position.
    target: Option<usize>,
    /// Whether it is in the table of a `Switch`, which counts on its position.
    is_case: bool,
}

#[derive(Default)]
pub struct Listing {
    lines: Vec<Line>,
    held: Vec<Held>,
    labels: Vec<usize>,
    cases_to_come: usize,
}

/// The jump that is taken exactly when `jump` is not.
fn opposite(jump: Instruction) -> Option<Instruction> {
    let Instruction { a, b, j, .. } = jump;
    let (op, a, b, j) = match jump.op {
        Op::JumpEqual => (Op::JumpUnequal, a, b, j),
        Op::JumpUnequal => (Op::JumpEqual, a, b, j),
        Op::JumpLess => (Op::JumpAtMost, b, a, j),
        Op::JumpAtMost => (Op::JumpLess, b, a, j),
        Op::JumpEqualConst => (Op::JumpUnequalConst, a, b, j),
        Op::JumpUnequalConst => (Op::JumpEqualConst, a, b, j),
        Op::JumpLessConst => (Op::JumpGreaterConst, a, b, j.wrapping_sub(1)),
        Op::JumpGreaterConst => (Op::JumpLessConst, a, b, j.wrapping_add(1)),
        Op::JumpNone => (Op::JumpSome, a, b, j),
        Op::JumpSome => (Op::JumpNone, a, b, j),
        Op::JumpBit => (Op::JumpNoBit, a, b, j),
        Op::JumpNoBit => (Op::JumpBit, a, b, j),
        Op::JumpEmpty => (Op::JumpAny, a, b, j),
        Op::JumpAny => (Op::JumpEmpty, a, b, j),
        _ => return None,
    };
    Some(Instruction::new(op, a, b, 0).j(j))
}

impl Listing {
    pub fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| {
            self.labels.push(0);
            Label(self.labels.len() - 1)
        })
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0] = self.lines.len();
    }

    pub fn push(
        &mut self,
        instruction: Instruction,
        source: u16,
        held: Held,
        target: Option<Label>,
    ) {
        self.held.push(held);
        self.lines.push(Line {
            instruction,
            source,
            held: self.held.len() - 1,
            target: target.map(|label| label.0),
            is_case: self.cases_to_come > 0,
        });
        self.cases_to_come = if instruction.op == Op::Switch {
            usize::from(instruction.j) + 1
        } else {
            self.cases_to_come.saturating_sub(1)
        };
    }

    /// The instructions with their source lines and holders, unless a jump is too far.
    pub fn finish(mut self) -> Option<(Vec<Instruction>, Vec<u16>, Vec<Held>)> {
        for line in &mut self.lines {
            line.target = line.target.map(|label| self.labels[label]);
        }
        for _ in 0..8 {
            let before = self.lines.len();
            self.shorten();
            self.keep(&self.reachable());
            self.drop_needless_jumps();
            if self.lines.len() == before {
                break;
            }
        }
        let encode = |(position, line): (usize, &Line)| match line.target {
            Some(target) => i16::try_from(target as isize - position as isize - 1)
                .ok()
                .map(|distance| line.instruction.k(distance as u16)),
            None => Some(line.instruction),
        };
        Some((
            self.lines
                .iter()
                .enumerate()
                .map(encode)
                .collect::<Option<_>>()?,
            self.lines.iter().map(|line| line.source).collect(),
            self.lines
                .iter()
                .map(|line| self.held[line.held].clone())
                .collect(),
        ))
    }

    /// Sends each jump straight to where it ends up.
    fn shorten(&mut self) {
        for position in (0..self.lines.len()).rev() {
            let Line {
                instruction,
                target: Some(mut target),
                is_case,
                ..
            } = self.lines[position]
            else {
                continue;
            };
            for _ in 0..16 {
                match self.lines[target] {
                    Line {
                        instruction: Instruction { op: Op::Jump, .. },
                        target: Some(next),
                        ..
                    } => target = next,
                    _ => break,
                }
            }
            self.lines[position].target = Some(target);
            let follows_test =
                position > 0 && opposite(self.lines[position - 1].instruction).is_some();
            let is_worth_copying = !is_case && !follows_test && target != position + 1;
            if instruction.op == Op::Jump
                && is_worth_copying
                && self.lines[target].instruction.op == Op::Return
            {
                self.lines[position] = self.lines[target];
            }
        }
    }

    fn reachable(&self) -> Vec<bool> {
        let (mut is_reached, mut waiting) = (vec![false; self.lines.len()], vec![0]);
        while let Some(position) = waiting.pop() {
            if position >= self.lines.len() || std::mem::replace(&mut is_reached[position], true) {
                continue;
            }
            let Line {
                instruction,
                target,
                ..
            } = self.lines[position];
            waiting.extend(target);
            match instruction.op {
                Op::Jump | Op::Return | Op::Fail | Op::Refuse => {}
                Op::Switch => {
                    waiting.extend(position + 1..=position + 1 + usize::from(instruction.j))
                }
                _ => waiting.push(position + 1),
            }
        }
        is_reached
    }

    fn drop_needless_jumps(&mut self) {
        let mut is_target = vec![false; self.lines.len()];
        self.lines
            .iter()
            .filter_map(|line| line.target)
            .for_each(|target| is_target[target] = true);
        let mut is_kept = vec![true; self.lines.len()];
        for position in 0..self.lines.len().saturating_sub(1) {
            let (line, next) = (self.lines[position], self.lines[position + 1]);
            let opposite = opposite(line.instruction);
            if line.is_case || !is_kept[position] {
                continue;
            }
            let repeats_return =
                line.instruction.op == Op::Return && line.instruction == next.instruction;
            if repeats_return
                || line.target == Some(position + 1)
                    && (line.instruction.op == Op::Jump || opposite.is_some())
            {
                is_kept[position] = false;
            } else if let Some(instruction) = opposite
                && line.target == Some(position + 2)
                && next.instruction.op == Op::Jump
                && !is_target[position + 1]
            {
                self.lines[position] = Line {
                    instruction,
                    target: next.target,
                    ..line
                };
                is_kept[position + 1] = false;
            }
        }
        self.keep(&is_kept);
    }

    /// Drops the other lines. A jump to one of those goes to the next that is kept.
    fn keep(&mut self, is_kept: &[bool]) {
        let positions: Vec<_> = is_kept
            .iter()
            .scan(0, |kept, &is_kept| {
                Some(std::mem::replace(kept, *kept + usize::from(is_kept)))
            })
            .collect();
        let kept = self
            .lines
            .iter()
            .zip(is_kept)
            .filter(|(_, is_kept)| **is_kept);
        self.lines = kept
            .map(|(line, _)| Line {
                target: line.target.map(|target| positions[target]),
                ..*line
            })
            .collect();
    }
}
