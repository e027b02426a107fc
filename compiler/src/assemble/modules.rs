//! The part of a pack that lists modules, rule sets and handlers.

use fuda_core::pack::{HandlerDef, ModuleDef, Name, RuleSetDef};
use fuda_core::{ModuleId, OptionId};

use crate::ir::Program;

/// The lists that the definitions borrow.
pub struct ModuleLists {
    /// What each module needs, and what it excludes.
    relations: Vec<[Vec<ModuleId>; 2]>,
    members: Vec<Vec<ModuleId>>,
    options: Vec<Vec<(OptionId, i32)>>,
}

fn ids(modules: &[usize]) -> Vec<ModuleId> {
    modules.iter().map(|&id| ModuleId(id as u16)).collect()
}

impl ModuleLists {
    pub fn new(program: &Program) -> Self {
        let (modules, sets) = (program.modules.iter(), program.rule_sets.iter());
        let option = |&(id, value): &(usize, i32)| (OptionId(id as _), value);
        Self {
            relations: modules
                .map(|module| [ids(&module.needs), ids(&module.excludes)])
                .collect(),
            members: sets.clone().map(|set| ids(&set.choices.modules)).collect(),
            options: sets
                .map(|set| set.choices.options.iter().map(option).collect())
                .collect(),
        }
    }

    pub fn modules<'l>(
        &'l self,
        program: &'l Program,
        name: impl Fn(&'l str) -> Name<'l>,
    ) -> Vec<ModuleDef<'l>> {
        let definitions =
            program
                .modules
                .iter()
                .zip(&self.relations)
                .map(|(module, [needs, excludes])| {
                    let mut definition = ModuleDef::new("");
                    (definition.name, definition.needs, definition.excludes) =
                        (name(&module.key), needs, excludes);
                    definition
                });
        definitions.collect()
    }

    pub fn rule_sets<'l>(
        &'l self,
        program: &'l Program,
        name: impl Fn(&'l str) -> Name<'l>,
    ) -> Vec<RuleSetDef<'l>> {
        let definitions = program.rule_sets.iter().enumerate().map(|(index, set)| {
            let mut definition = RuleSetDef::new("", &self.members[index]);
            (definition.name, definition.options, definition.seats) =
                (name(&set.key), &self.options[index], set.choices.seats);
            definition
        });
        definitions.collect()
    }
}

pub fn handlers(program: &Program) -> Vec<HandlerDef> {
    let lists = program
        .handlers
        .iter()
        .zip(0..)
        .flat_map(|(modules, hook)| {
            let cases = modules.iter().zip(0..);
            cases.map(move |(module, case)| {
                HandlerDef::new(hook, module.map(|id| ModuleId(id as u16)), case)
            })
        });
    lists.collect()
}
