//! Which modules are on, and in what order.

use super::{Setup, SetupError};
use crate::pack::format::RuleSetRecord;
use crate::state::sets::holds;
use crate::{Key, ModuleId};

impl<'r> Setup<'r> {
    /// Switches every module off, and undoes what rule sets have set.
    pub fn clear_rules(&mut self) -> &mut Self {
        for (index, value) in self
            .values
            .iter_mut()
            .enumerate()
            .take(self.rules.tables.options.len())
        {
            if !holds(&self.chosen, 0, index) {
                *value = self.rules.tables.option(index).default();
            }
        }
        self.modules.clear();
        (self.rule_set_seats, self.has_default_rules) = (None, false);
        self
    }

    /// Adds a rule set or a module, after those already added; the first call replaces the
    /// pack's default rule set. A module that is already on keeps its place.
    pub fn add_rules(&mut self, key: &str) -> Result<&mut Self, SetupError> {
        let rules = self.rules;
        let set = rules
            .tables
            .rule_sets
            .iter()
            .map(RuleSetRecord)
            .find(|set| rules.label(set.name()).key() == key);
        let module = rules.find_module(key);
        if set.is_none() && module.is_none() {
            return Err(SetupError::UnknownRules(key.into()));
        }
        if self.has_default_rules {
            self.clear_rules();
        }
        match (set, module) {
            (Some(set), _) => self.add_rule_set(set),
            (_, Some(module)) => _ = self.switch_module(module, true),
            _ => {}
        }
        Ok(self)
    }

    /// Switches one module on, last in order, or off. The others stay as they are.
    pub fn switch_module(&mut self, module: ModuleId, on: bool) -> &mut Self {
        let number = module.0 as u8;
        if usize::from(module.0) < self.rules.tables.modules.len() {
            if !on {
                let all = core::mem::take(&mut self.modules);
                for &other in all.iter().filter(|&&other| other != number) {
                    let _ = self.modules.push(other);
                }
            } else if !self.modules.contains(&number) {
                // There is room for every module once.
                let _ = self.modules.push(number);
            }
        }
        self
    }

    pub(super) fn add_rule_set(&mut self, set: RuleSetRecord<'r>) {
        let rules = self.rules;
        for module in rules.pooled(set.pool(), set.modules().into()) {
            self.switch_module(ModuleId(module as u16), true);
        }
        for (index, value) in rules.rule_set_options(set) {
            if let Some(slot) = self
                .values
                .get_mut(index)
                .filter(|_| !holds(&self.chosen, 0, index))
            {
                *slot = value;
            }
        }
        self.rule_set_seats = Some(set.seats())
            .filter(|&seats| seats != 0)
            .or(self.rule_set_seats);
    }

    pub(super) fn module_numbers(&self) -> &[u8] {
        if cfg!(feature = "modules") {
            &self.modules
        } else {
            &[]
        }
    }

    /// The modules that are on, in order of priority.
    pub fn modules(&self) -> impl Iterator<Item = ModuleId> + Clone {
        self.modules.iter().map(|&number| ModuleId(number.into()))
    }

    /// Checks what each module that is on needs and excludes.
    pub(super) fn check_modules(&self) -> Result<(), SetupError> {
        let rules = self.rules;
        let key = |module: u8| Key::from(rules.label(rules.tables.module(module).name()).key());
        for &module in self.module_numbers() {
            let record = rules.tables.module(module);
            let needs = usize::from(record.needs());
            for (index, other) in rules
                .pooled(record.pool(), needs + usize::from(record.excludes()))
                .enumerate()
            {
                match (index < needs, self.modules.contains(&(other as u8))) {
                    (true, false) => return Err(SetupError::Needs(key(module), key(other as u8))),
                    (false, true) => {
                        return Err(SetupError::Excludes(key(module), key(other as u8)));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
