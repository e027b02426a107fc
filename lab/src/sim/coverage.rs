//! Which of a pack's functions a designer expects to run.
//!
//! A pack does not say what a function was in the source, so this goes by the names that the
//! compiler gives: `module.hook` or `on hook` for a handler, and `Card/2 cost` for a part of an effect.

use std::collections::HashSet;

use fuda_core::pack::Op;
use fuda_core::{FunctionInfo, RuleId, Rules, Setup};
use serde::{Deserialize, Serialize};

/// The parts of an effect that do something, in the order in which they run.
const PARTS: [&str; 3] = ["cost", "target", "effect"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    /// What to report if it never runs: a rule card, an effect or a handler.
    pub stands_for: Option<String>,
}

fn callees(rules: &Rules<'_>, function: RuleId) -> impl Iterator<Item = RuleId> {
    let calls = rules.code(function).filter(|(it, _)| it.op == Op::Call);
    calls.map(|(call, _)| RuleId(call.j))
}

/// Whether only imagined games start here.
fn is_for_bots(function: &FunctionInfo<'_>) -> bool {
    let name = function.label.key();
    let is_bot = |start: &&str| name.starts_with(start) && !name.contains('/');
    name == "redeal" || ["bot ", "default bot ", "search "].iter().any(is_bot)
}

/// The functions that something calls, and those that a real game can come to.
fn called_and_reachable(rules: &Rules<'_>) -> [HashSet<u16>; 2] {
    let calls = rules.functions().flat_map(|it| callees(rules, it.id));
    let called: HashSet<u16> = calls.map(|callee| callee.0).collect();
    let is_start = |it: &FunctionInfo| it.is_rule || !called.contains(&it.id.0) && !is_for_bots(it);
    let mut waiting = Vec::from_iter(rules.functions().filter(is_start).map(|it| it.id));
    let mut reachable = HashSet::new();
    while let Some(function) = waiting.pop() {
        if reachable.insert(function.0) {
            waiting.extend(callees(rules, function));
        }
    }
    [called, reachable]
}

pub fn functions(setup: &Setup<'_>) -> Vec<Function> {
    let rules = setup.rules();
    let [called, reachable] = called_and_reachable(rules);
    let names: HashSet<&str> = rules.functions().map(|it| it.label.key()).collect();
    let describe = |function: FunctionInfo<'_>| {
        let name = function.label.key();
        let in_module = name.split_once('.').filter(|_| !name.contains('/'));
        let owner = in_module.map_or("", |(owner, _)| owner);
        let module = rules.find_module(owner);
        let is_off = module.is_some_and(|module| !setup.modules().any(|on| on == module));
        let part = name.rsplit_once(' ').and_then(|(effect, last)| {
            Some((effect, PARTS.iter().position(|&part| part == last)?))
        });
        let stands_for = match part {
            _ if is_off || !reachable.contains(&function.id.0) => None,
            _ if function.is_rule => Some(name),
            // An effect has run once its last part has.
            Some((effect, position)) => {
                let has = |part| names.contains(&*format!("{effect} {part}"));
                (!PARTS[position + 1..].iter().any(has)).then_some(effect)
            }
            None if function.is_pure => None,
            None if name.starts_with("on ") || module.is_some() => Some(name),
            // What is called by name is a helper; the rest are reached through cards' attributes.
            None => (!called.contains(&function.id.0)).then_some(name),
        };
        Function {
            name: name.to_owned(),
            stands_for: stands_for.map(String::from),
        }
    };
    rules.functions().map(describe).collect()
}
