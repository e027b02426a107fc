//! Works out from the calls how much stack a game needs.

use super::Compiled;
use super::looped_pushes::looped_words;
use crate::ir::Program;
use crate::plan::Plan;

/// Room for calls that go round in a circle, whose depth cannot be known.
const RECURSION_WORDS: usize = 256;
/// The least room for rule cards that are pushed in loops, or again before they have run.
const SPARE_WORDS: usize = 12;
/// The most room for those that are pushed in loops.
const LOOPED_WORDS: usize = 4096;
/// Beyond this, a game's pushes are taken never to be on the stack together.
const PUSHED_WORDS: usize = 96;
/// The frame that the engine gives a host's body, besides its arguments.
const HOST_WORDS: usize = 64;

#[derive(Clone, Copy)]
pub enum Callee {
    /// By its number in the pack.
    Function(usize),
    PureValue,
    Value,
    /// The rule card on top of the stack.
    Pushed,
}

pub struct StackSizes {
    pub stack: usize,
    pub query: usize,
}

#[derive(Clone, Copy, Default)]
struct Need {
    words: usize,
    is_circular: bool,
}

impl Need {
    fn total(self) -> usize {
        self.words + if self.is_circular { RECURSION_WORDS } else { 0 }
    }
}

pub fn measure(program: &Program, plan: &Plan, compiled: &[Compiled]) -> StackSizes {
    let function = |number: usize| &program.functions[plan.functions.order[number]];
    let values = || {
        plan.values
            .order
            .iter()
            .map(|&id| usize::from(plan.functions.of(id)))
            .filter(|&number| !function(number).is_rule)
    };
    // After the functions come three nodes that stand for "any of these".
    let count = compiled.len();
    let node = |callee: Callee| match callee {
        Callee::Function(number) => number,
        Callee::PureValue => count,
        Callee::Value => count + 1,
        Callee::Pushed => count + 2,
    };
    let mut calls: Vec<Vec<_>> = compiled
        .iter()
        .map(|code| {
            code.calls
                .iter()
                .map(|&(at, callee)| (at + 1, node(callee)))
                .collect()
        })
        .collect();
    calls.push(
        values()
            .filter(|&number| function(number).is_pure)
            .map(|number| (0, number))
            .collect(),
    );
    calls.push(values().map(|number| (0, number)).collect());
    // The first card runs others, and is seldom run by one.
    calls.push(
        (1..count)
            .filter(|&number| function(number).is_rule)
            .map(|number| (0, number))
            .collect(),
    );
    let frame = |number: usize| {
        compiled.get(number).map_or(0, |code| {
            1 + code.frame
                + if function(number).is_host {
                    HOST_WORDS
                } else {
                    0
                }
        })
    };
    let needs = deepest(&calls, frame);

    let most = |ids: &mut dyn Iterator<Item = usize>| {
        ids.map(|id| needs[usize::from(plan.functions.of(id))].total())
            .max()
            .unwrap_or(0)
    };
    let asks = plan
        .asks
        .order
        .iter()
        .flat_map(|&id| [program.asks[id].generator, program.asks[id].reason]);
    let query = most(
        &mut asks
            .chain(program.entries.iter().map(|entry| entry.computed))
            .chain([program.intercept])
            .flatten()
            .chain(program.host_reasons())
            .chain(
                program
                    .tunings
                    .iter()
                    .copied()
                    .filter(|&id| program.functions[id].is_pure),
            )
            .chain(program.chain.iter().flat_map(|chain| chain.queries())),
    );
    let rules = needs[0].total().max(needs[node(Callee::Pushed)].total());
    let pushed = compiled
        .iter()
        .map(|code| code.pushed_words)
        .sum::<usize>()
        .min(PUSHED_WORDS);
    let looped = (0..count)
        .map(|number| looped_words(&function(number).body, program, plan))
        .fold(0, usize::saturating_add)
        .clamp(SPARE_WORDS, LOOPED_WORDS);
    // A redeal runs above a rule card that is waiting.
    let stack = rules + most(&mut program.redeal.into_iter()) + pushed + looped;
    StackSizes {
        stack: program.stack.map_or(stack, usize::from),
        query,
    }
}

/// For each node, the longest chain of calls that visits no node twice.
fn deepest(calls: &[Vec<(usize, usize)>], frame: impl Fn(usize) -> usize) -> Vec<Need> {
    let (mut needs, mut is_entered) = (vec![None; calls.len()], vec![false; calls.len()]);
    let mut waiting: Vec<_> = (0..calls.len()).rev().map(|node| (node, false)).collect();
    while let Some((node, is_ready)) = waiting.pop() {
        if is_ready {
            let mut need = Need {
                words: frame(node),
                is_circular: false,
            };
            for &(at, callee) in &calls[node] {
                let inner = needs[callee].unwrap_or(Need {
                    words: frame(callee),
                    is_circular: true,
                });
                need = Need {
                    words: need.words.max(at + inner.words),
                    is_circular: need.is_circular || inner.is_circular,
                };
            }
            needs[node] = Some(need);
        } else if !std::mem::replace(&mut is_entered[node], true) {
            waiting.push((node, true));
            waiting.extend(calls[node].iter().map(|&(_, callee)| (callee, false)));
        }
    }
    needs.into_iter().map(Option::unwrap_or_default).collect()
}
