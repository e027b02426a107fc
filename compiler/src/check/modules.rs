//! Modules, and what they need of one another.

use std::collections::HashMap;
use std::rc::Rc;

use fuda_core::limits;
use fuda_core::pack::Op;

use super::hooks::Attached;
use super::texts::Texts;
use super::{Checked, Checker, Declaration, Meaning, Progress, qualified};
use crate::diagnostic::Problem;
use crate::ir::Make;
use crate::program::{Choices, Module};
use crate::source::Span;
use crate::syntax::ast::{self, Item};
use crate::syntax::modules as syntax;
use crate::types::Type;

/// What the checker keeps about modules until the program is whole.
#[derive(Default)]
pub struct Modules<'a> {
    declared: Vec<&'a syntax::Module>,
    pub rule_sets: Vec<(&'a syntax::RuleSet, Progress<Choices>)>,
    pub unattached: Vec<Attached<'a>>,
    /// By the routine of their hook or query.
    pub handlers: HashMap<usize, Vec<Attached<'a>>>,
    /// The position of each of the program's lists of handlers.
    pub lists: HashMap<Vec<Option<usize>>, usize>,
    /// The message that a module's `forbid`s give if they have no reason.
    pub reasons: HashMap<String, usize>,
    /// The functions that are made from a query on request, by its routine and their name.
    pub companions: HashMap<(usize, &'a str), usize>,
}

impl<'a> Checker<'a> {
    /// Modules and rule sets share their names, as a setup takes either.
    pub(super) fn check_rules_name(&mut self, name: &ast::Name) -> Checked<()> {
        let earlier = self.rules_names().find(|earlier| earlier.text == name.text);
        earlier.map_or(Ok(()), |earlier| {
            Err(self.declared_twice(&name.text, name.span, earlier.span))
        })
    }

    fn rules_names(&self) -> impl Iterator<Item = &'a ast::Name> + use<'a, '_> {
        let modules = self.modules.declared.iter().map(|module| &module.name);
        modules.chain(self.modules.rule_sets.iter().map(|(set, _)| &set.name))
    }

    pub(super) fn declare_module(
        &mut self,
        item: &'a Item,
        module: &'a syntax::Module,
        texts: &mut Texts<'a>,
    ) -> Checked<()> {
        let (id, key, span) = (
            self.program.modules.len(),
            module.name.text.as_str(),
            module.name.span,
        );
        self.check_rules_name(&module.name)?;
        if id == limits::MODULES {
            return self.error(
                span,
                format!("a game may have {} modules at most", limits::MODULES),
            );
        }
        self.modules.declared.push(module);
        self.program.modules.push(Module {
            key: key.to_owned(),
            needs: Vec::new(),
            excludes: Vec::new(),
        });
        let is_on = Progress::Done(Ok(Meaning::Value(span.op(
            Op::ModuleOn,
            Type::Bool,
            [span.int(id as i32)],
        ))));
        let namespace: Rc<str> = Rc::from(key);
        self.add_symbol(
            &module.name,
            Declaration {
                key: qualified(key, "is_on"),
                span,
                item,
                namespace: namespace.clone(),
                meaning: is_on,
            },
        );
        self.declare(&module.items, &namespace, key, texts);
        Ok(())
    }

    /// The module of this name, which is also the namespace of what it declares.
    pub(super) fn find_module(&self, name: &str) -> Option<usize> {
        self.program
            .modules
            .iter()
            .position(|module| module.key == name)
    }

    pub(super) fn module_named(&mut self, name: &str, span: Span) -> Checked<usize> {
        match self.find_module(name) {
            Some(module) => Ok(module),
            None => self.fail(
                Problem::error(span, format!("there is no module `{name}`"))
                    .suggest(name, self.rules_names().map(|name| name.text.as_str())),
            ),
        }
    }

    /// The error for `module.name`, where the module declares no such thing.
    pub(super) fn unknown_in_module(&self, module: &str, name: &ast::Name) -> Problem {
        let keys = self
            .symbols
            .keys()
            .chain(self.overloads.keys())
            .chain(self.messages.keys());
        let own = keys.filter_map(|key| key.strip_prefix(module)?.strip_prefix('.'));
        Problem::error(
            name.span,
            format!("the module `{module}` has no `{}`", name.text),
        )
        .suggest(&name.text, own)
    }

    /// Resolves what each module needs and excludes.
    pub(super) fn module_relations(&mut self) {
        for (id, module) in self.modules.declared.clone().into_iter().enumerate() {
            let mut named = |names: &[ast::Name]| -> Vec<_> {
                names
                    .iter()
                    .filter_map(|name| self.module_named(&name.text, name.span).ok())
                    .collect()
            };
            let (needs, excludes) = (named(&module.needs), named(&module.excludes));
            if let Some(&other) = excludes
                .iter()
                .find(|&&other| other == id || needs.contains(&other))
            {
                let message = format!(
                    "`{}` can never be on, as it both needs and excludes `{}`",
                    module.name.text, self.program.modules[other].key
                );
                self.report(Problem::error(module.name.span, message));
            }
            (
                self.program.modules[id].needs,
                self.program.modules[id].excludes,
            ) = (needs, excludes);
        }
    }

    pub(super) fn module_tests(&mut self) {
        for module in self.modules.declared.clone() {
            for item in &module.items {
                if let Item::Test(test) = item {
                    self.test(test, &Rc::from(module.name.text.as_str()));
                }
            }
        }
    }
}
