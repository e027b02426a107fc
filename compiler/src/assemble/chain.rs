//! The part of a pack that describes the chain and the effects.

use crate::plan::Plan;
use fuda_analysis::tree::{Chain, Effect};
use fuda_core::pack::{ChainDef, EffectDef, NONE, Name};
use fuda_core::{Face, RuleId};

/// Each effect's own words: its style, then its five functions, as the library's `chains` reads them.
pub fn data(chain: &Chain, plan: &Plan) -> Vec<Vec<i32>> {
    let words = |effect: &Effect| {
        let functions = effect
            .functions
            .map(|it| it.map_or(NONE, |id| plan.functions.of(id).into()));
        [effect.style as i32].into_iter().chain(functions).collect()
    };
    chain.effects.iter().map(words).collect()
}

pub fn effects<'d>(
    chain: &'d Chain,
    plan: &Plan,
    data: &'d [Vec<i32>],
    labelled: impl Fn(&'d str) -> Name<'d>,
) -> Vec<EffectDef<'d>> {
    let definitions = chain.effects.iter().zip(data).map(|(effect, data)| {
        let mut definition = EffectDef::new("", Face(effect.face))
            .speed(effect.speed)
            .watch(effect.watch);
        definition.name = labelled(&effect.label);
        definition.name.key = &effect.key;
        [definition.face_down_in, definition.face_up_in] = effect.zones;
        (definition.timing, definition.causes, definition.data) =
            (effect.timing, effect.causes, data);
        definition.condition = effect
            .condition
            .map(|function| RuleId(plan.functions.of(function)));
        definition
    });
    definitions.collect()
}

pub fn definition<'d>(chain: &Chain, plan: &Plan, effects: &'d [EffectDef<'d>]) -> ChainDef<'d> {
    let mut written = ChainDef::new(effects);
    [
        written.happenings,
        written.links,
        written.triggers,
        written.lasting,
    ] = chain.capacities;
    written.handles_loops = chain.handles_loops;
    written.why = chain
        .why
        .map(|function| RuleId(plan.functions.of(function)));
    written
}
