//! Turns a function's jumps into nested loops, as Rust has no `goto`.
//!
//! A *block* is a run of instructions that is entered only at its first, by whose position it is
//! known. The blocks are sorted so that every jump goes forward, and each cycle among them becomes
//! a loop, whose blocks are sorted in the same way once the jumps to its head are set aside. So a
//! jump is either a `continue` or a `break` out of a labelled block.

use std::collections::{BTreeMap, BTreeSet};

use fuda_core::pack::{Flow, Instruction, Op};

/// Loops that nest deeper are left to the interpreter, to spare this stack and the Rust compiler's.
const DEEPEST_LOOP: usize = 32;

pub enum Item {
    Block(usize),
    /// The first is its head.
    Loop(Vec<Item>),
}

impl Item {
    /// The block that it starts with.
    pub fn first(&self) -> usize {
        match self {
            Self::Block(block) => *block,
            Self::Loop(items) => items[0].first(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: usize,
    /// Whether it is a jump, which burns fuel.
    pub is_jump: bool,
}

pub struct Block {
    /// The position after its last instruction.
    pub end: usize,
    /// A jump's target comes first and the next instruction last; a switch has one for each case.
    pub edges: Vec<Edge>,
}

pub struct Shape {
    pub blocks: BTreeMap<usize, Block>,
    pub items: Vec<Item>,
    /// For each block that can be reached, its index among `items`, then among those of each loop
    /// that it is in.
    pub paths: BTreeMap<usize, Vec<usize>>,
}

impl Shape {
    /// The shape of verified code, in which each of `entries` starts a block.
    pub fn of(code: &[Instruction], entries: &[usize]) -> Option<Self> {
        let mut starts = BTreeSet::from_iter(entries.iter().copied().chain([0, code.len()]));
        for at in 0..code.len() {
            if let Some(edges) = edges(code, at) {
                starts.extend(edges.iter().map(|edge| edge.to).chain([at + 1]));
            }
        }
        let block = |(&start, &end): (&usize, &usize)| {
            let edges = edges(code, end - 1).unwrap_or_else(|| vec![step(end)]);
            (start, Block { end, edges })
        };
        let blocks = starts.iter().zip(starts.iter().skip(1)).map(block);
        let mut shape = Self {
            blocks: blocks.collect(),
            items: Vec::new(),
            paths: BTreeMap::new(),
        };
        shape.items = shape.sort(0, &starts, &[])?;
        Some(shape)
    }

    pub fn reaches(&self, block: usize) -> bool {
        self.paths.contains_key(&block)
    }

    /// Sorts those of `members` that `head` leads to. They are a loop, unless `path` is empty.
    fn sort(
        &mut self,
        head: usize,
        members: &BTreeSet<usize>,
        path: &[usize],
    ) -> Option<Vec<Item>> {
        if path.len() > DEEPEST_LOOP {
            return None;
        }
        let is_inside = |to: &usize| members.contains(to) && (*to != head || path.is_empty());
        let next = |block: usize| {
            let edges = self.blocks[&block].edges.iter();
            Vec::from_iter(edges.map(|edge| edge.to).filter(is_inside))
        };
        let components = components(head, next);
        let item = |(index, (first, cycle)): (usize, (usize, BTreeSet<usize>))| {
            let path = [path, &[index]].concat();
            if cycle.is_empty() {
                self.paths.insert(first, path);
                return Some(Item::Block(first));
            }
            self.sort(first, &cycle, &path).map(Item::Loop)
        };
        components.into_iter().enumerate().map(item).collect()
    }
}

fn step(to: usize) -> Edge {
    Edge { to, is_jump: false }
}

/// Where an instruction leads, unless that is just to the next.
fn edges(code: &[Instruction], at: usize) -> Option<Vec<Edge>> {
    let jump = |at: usize| Edge {
        to: (at + 1).wrapping_add_signed((code[at].k as i16).into()),
        is_jump: true,
    };
    // A case is nearly always a jump, which needs no block of its own.
    let case = |at: usize| match code[at].op {
        Op::Jump => jump(at),
        _ => step(at),
    };
    let op = code[at].op;
    Some(match op.flow() {
        _ if op == Op::Jump => vec![jump(at)],
        _ if matches!(op, Op::Return | Op::Fail | Op::Refuse) => vec![],
        Flow::Branch => vec![jump(at), step(at + 1)],
        Flow::Cases => (at + 1..=at + 1 + usize::from(code[at].j))
            .map(case)
            .collect(),
        _ => return None,
    })
}

/// The strongly connected components that `start` leads to, each before those that it leads to,
/// by Kosaraju's method. Each is its first block, and all its blocks if they form a cycle.
fn components(start: usize, next: impl Fn(usize) -> Vec<usize>) -> Vec<(usize, BTreeSet<usize>)> {
    let (mut finished, mut sources) = (Vec::new(), BTreeMap::from([(start, Vec::new())]));
    let mut trail = vec![(start, next(start).into_iter())];
    while let Some((block, rest)) = trail.last_mut() {
        let block = *block;
        let Some(to) = rest.next() else {
            finished.push(block);
            trail.pop();
            continue;
        };
        if !sources.contains_key(&to) {
            trail.push((to, next(to).into_iter()));
        }
        sources.entry(to).or_default().push(block);
    }

    let mut components = Vec::new();
    for first in finished.into_iter().rev() {
        let Some(mut waiting) = sources.remove(&first) else {
            continue;
        };
        let mut cycle = BTreeSet::new();
        while let Some(block) = waiting.pop() {
            if let Some(earlier) = sources.remove(&block) {
                waiting.extend(earlier);
                cycle.insert(block);
            } else if block == first {
                cycle.insert(block);
            }
        }
        if !cycle.is_empty() {
            cycle.insert(first);
        }
        components.push((first, cycle));
    }
    components
}
