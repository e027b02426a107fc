//! Modules, rule sets and the setups of tests: which modules are on, and what the options are.

use std::rc::Rc;

use fuda_syntax::ast::{self, ExprKind};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

use crate::infer::Typer;
use crate::names::qualified;
use crate::report::{Checked, Reported};
use crate::session::{Meaning, Progress};
use crate::stack::with_room;
use crate::tree::{Choices, Expr, Kind, Module, RuleSet, Type};

impl Choices {
    fn switch_on(&mut self, module: usize) {
        if !self.modules.contains(&module) {
            self.modules.push(module);
        }
    }

    fn set(&mut self, option: usize, value: i32) {
        self.options.retain(|(earlier, _)| *earlier != option);
        self.options.push((option, value));
    }

    fn include(&mut self, other: &Self) {
        other
            .modules
            .iter()
            .for_each(|&module| self.switch_on(module));
        other
            .options
            .iter()
            .for_each(|&(option, value)| self.set(option, value));
        self.seats = other.seats.or(self.seats);
    }
}

/// What each rule set chooses, as far as that is known.
pub type RuleSets = Vec<Progress<Choices>>;

/// Adds the rule sets to the program, and gives what each chooses.
pub fn all_rule_sets(typer: &mut Typer) -> RuleSets {
    let mut sets = vec![Progress::Waiting; typer.names.modules.rule_sets.len()];
    for (id, set) in typer.names.modules.rule_sets.iter().enumerate() {
        let Ok(choices) = rule_set(typer, &mut sets, id, set.name.span) else {
            continue;
        };
        let _ = check_choices(typer, &choices, set.name.span);
        if set.is_default
            && let Some(earlier) = typer
                .session
                .program
                .default_rule_set
                .replace(typer.session.program.rule_sets.len())
        {
            let message = format!(
                "`{}` is the default rule set already",
                typer.session.program.rule_sets[earlier].key
            );
            typer.report(Problem::error(set.name.span, message));
        }
        typer.session.program.rule_sets.push(RuleSet {
            key: set.name.text.clone(),
            choices,
        });
    }
    sets
}

fn rule_set(typer: &mut Typer, sets: &mut RuleSets, id: usize, used_at: Span) -> Checked<Choices> {
    let (set, progress) = (typer.names.modules.rule_sets[id], &mut sets[id]);
    typer.refer(used_at, &set.name.text, set.name.span);
    match progress {
        Progress::Done(choices) => return choices.clone(),
        Progress::Started => {
            return typer.error(
                used_at,
                format!("the rule set `{}` includes itself", set.name.text),
            );
        }
        Progress::Waiting => *progress = Progress::Started,
    }
    let (typer, mut choices) = (&mut typer.top(&Rc::from("")), Choices::default());
    let mut checked = with_room(|| add_rules(typer, sets, &mut choices, &set.rules));
    for (name, value) in &set.settings {
        checked = checked.and(choose(typer, &mut choices, &name.text, name.span, value));
    }
    let choices = checked.map(|()| choices);
    sets[id] = Progress::Done(choices.clone());
    choices
}

/// Adds a list such as `[house, stairs(overlap: false)]`.
pub fn add_rules<'a>(
    typer: &mut Typer<'_, 'a>,
    sets: &mut RuleSets,
    choices: &mut Choices,
    rules: &'a ast::Expr,
) -> Checked<()> {
    let listed = match &rules.kind {
        ExprKind::List(items) => items,
        _ => std::slice::from_ref(rules),
    };
    let added: Vec<_> = listed
        .iter()
        .map(|rule| add_rule(typer, sets, choices, rule))
        .collect();
    added.into_iter().collect()
}

fn add_rule<'a>(
    typer: &mut Typer<'_, 'a>,
    sets: &mut RuleSets,
    choices: &mut Choices,
    rule: &'a ast::Expr,
) -> Checked<()> {
    let (callee, options) = rule.as_call();
    let Some(name) = callee.as_name() else {
        if matches!(callee.kind, ExprKind::Error) {
            return Err(Reported);
        }
        return typer.error(callee.span, "expected the name of a module or a rule set");
    };
    match typer
        .names
        .modules
        .rule_sets
        .iter()
        .position(|set| set.name.text == name)
    {
        Some(set) if options.is_empty() => {
            choices.include(&rule_set(typer, sets, set, callee.span)?)
        }
        Some(_) => return typer.error(rule.span, "a rule set has no options of its own"),
        None => choices.switch_on(module_named(typer, name, callee.span)?),
    }
    for ast::Argument {
        name: option,
        value,
    } in options
    {
        let Some(option) = option else {
            return typer.fail(
                Problem::error(value.span, "this value is for no option")
                    .help(format!("name one, as in `{name}(option: value)`")),
            );
        };
        choose(
            typer,
            choices,
            &qualified(name, &option.text),
            option.span,
            value,
        )?;
    }
    Ok(())
}

/// Sets an option, or the number of seats.
pub fn choose<'a>(
    typer: &mut Typer<'_, 'a>,
    choices: &mut Choices,
    key: &str,
    span: Span,
    value: &'a ast::Expr,
) -> Checked<()> {
    if key == "seats" {
        let seats = typer.session.program.min_seats.into()..=typer.session.program.max_seats.into();
        choices.seats = Some(typer.number(value, seats, "the number of seats")? as u8);
        return Ok(());
    }
    let meaning = typer
        .symbol(key, span)
        .map(|id| typer.resolve(id, span))
        .transpose()?;
    let Some(Meaning::Value(Expr {
        kind: Kind::Option(id),
        ty,
        ..
    })) = meaning
    else {
        let known = typer
            .session
            .program
            .options
            .iter()
            .map(|option| option.key.as_str())
            .chain(["seats", "seed", "rules"]);
        let problem = Problem::error(span, format!("there is no option `{key}`"));
        let problem = if typer.scope.in_test {
            problem.help("set an entry with `given`")
        } else {
            problem
        };
        let problem = problem.suggest(key, known);
        return typer.unknown(key, |_| problem);
    };
    let word = match ty {
        Type::Int => typer.number(
            value,
            typer.session.program.options[id].min..=typer.session.program.options[id].max,
            "this option",
        )?,
        _ => typer.constant_of(value, &ty)?.as_word().ok_or(Reported)?,
    };
    choices.set(id, word);
    Ok(())
}

/// Switches on the module that a test is in, and what all of its modules need.
pub fn complete_choices(typer: &mut Typer, choices: &mut Choices, span: Span) -> Checked<()> {
    if let Some(own) = typer.names.find_module(&typer.scope.namespace) {
        choices.switch_on(own);
    }
    let mut next = 0;
    while let Some(&module) = choices.modules.get(next) {
        typer.session.program.modules[module]
            .needs
            .iter()
            .for_each(|&needed| choices.switch_on(needed));
        next += 1;
    }
    check_choices(typer, choices, span)
}

fn check_choices(typer: &mut Typer, choices: &Choices, span: Span) -> Checked<()> {
    let modules = &typer.session.program.modules;
    let fault = choices.modules.iter().map(|&id| &modules[id]).find_map(
        |Module {
             key,
             needs,
             excludes,
         }| {
            let missing = needs.iter().find(|other| !choices.modules.contains(other));
            let clashing = excludes
                .iter()
                .find(|other| choices.modules.contains(other));
            let missing = missing.map(|&other| {
                format!(
                    "`{key}` needs `{}`, which is not among these rules",
                    modules[other].key
                )
            });
            missing.or(clashing
                .map(|&other| format!("`{key}` cannot be used with `{}`", modules[other].key)))
        },
    );
    fault.map_or(Ok(()), |message| typer.error(span, message))
}

fn module_named(typer: &mut Typer, name: &str, span: Span) -> Checked<usize> {
    match typer.names.find_module(name) {
        Some(module) => {
            typer.refer(span, name, typer.names.modules.declared[module].name.span);
            Ok(module)
        }
        None => typer.unknown(name, |typer| {
            Problem::error(span, format!("there is no module `{name}`")).suggest(
                name,
                typer.names.rules_names().map(|name| name.text.as_str()),
            )
        }),
    }
}

/// Adds the modules to the program, with what each needs and excludes.
pub fn module_relations(typer: &mut Typer) {
    for (id, module) in typer.names.modules.declared.iter().enumerate() {
        let mut named = |names: &[ast::Name]| -> Vec<_> {
            names
                .iter()
                .filter_map(|name| module_named(typer, &name.text, name.span).ok())
                .collect()
        };
        let (needs, excludes) = (named(&module.needs), named(&module.excludes));
        if let Some(&other) = excludes
            .iter()
            .find(|&&other| other == id || needs.contains(&other))
        {
            let message = format!(
                "`{}` can never be on, as it both needs and excludes `{}`",
                module.name.text, typer.names.modules.declared[other].name.text
            );
            typer.report(Problem::error(module.name.span, message));
        }
        let key = module.name.text.clone();
        typer.session.program.modules.push(Module {
            key,
            needs,
            excludes,
        });
    }
}
