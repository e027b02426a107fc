//! Finds labels whose keys are misspelt, and so are messages that nothing says.

use std::collections::HashSet;

use super::Plan;
use crate::ir::Program;
use fuda_syntax::diagnostic::{MOST_DIAGNOSTICS, Problem, nearest};

impl Plan {
    pub fn warn_of_stray_labels(&self, program: &Program) -> Vec<Problem> {
        let unlabelled = || {
            (program.entries.iter().map(|entry| &entry.key))
                .chain(program.zones.iter().map(|zone| &zone.key))
                .chain(program.options.iter().map(|option| &option.key))
                .filter(|key| !program.labels.contains_key(*key))
                .map(String::as_str)
        };
        // A bot's function has its name after a word such as `bot`.
        let functions = program.functions.iter();
        let named: HashSet<&str> = (functions.filter_map(|it| it.name.rsplit(' ').next()))
            .chain(program.modules.iter().map(|module| module.key.as_str()))
            .chain(program.rule_sets.iter().map(|set| set.key.as_str()))
            .chain(["game", &program.name])
            .collect();
        let plain = program.plain_messages.iter();
        let plain = plain.filter(|(id, _)| !named.contains(program.messages[*id].key.as_str()));
        let unsaid = plain.filter(|(id, _)| !self.messages.numbers.contains_key(id));
        let warn = |&(id, span): &(usize, _)| {
            let key = &program.messages[id].key;
            let meant = nearest(key, unlabelled())?;
            let problem =
                Problem::warning(span, format!("`{key}` labels nothing, and is never said"));
            Some(problem.help(format!("did you mean `{meant}`?")))
        };
        unsaid.take(MOST_DIAGNOSTICS).filter_map(warn).collect()
    }
}
