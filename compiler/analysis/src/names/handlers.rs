//! Finds the hook or query of each handler.

use fuda_syntax::ast::Name;
use fuda_syntax::diagnostic::{Problem, counted};
use fuda_syntax::modules::Verb;

use super::table::{Attached, Names};
use crate::report::Report;

/// How many hooks a help text lists at most.
const LISTED: usize = 30;

pub fn attach<'a>(names: &mut Names<'a>, handlers: Vec<Attached<'a>>, report: &mut Report) {
    for handler in handlers {
        if report.is_swamped() {
            return;
        }
        match target_of(names, &handler) {
            Ok(routine) => names
                .modules
                .handlers
                .entry(routine)
                .or_default()
                .push(handler),
            Err(problem) => {
                if !report.is_in_doubt(&handler.syntax.target.text) {
                    report.add(problem);
                }
                names.modules.strays.push(handler);
            }
        }
    }
}

fn target_of(names: &Names, handler: &Attached) -> Result<usize, Problem> {
    let (syntax, namespace) = (handler.syntax, &*handler.namespace);
    let Name { text: name, span } = &syntax.target;
    let wants_query = !matches!(syntax.verb, Verb::On(_));
    let Some((routine, is_query)) = names.find_hook(namespace, name) else {
        let is_wanted = |key: &&str| {
            let hook = names.find_hook(namespace, key);
            hook.is_some_and(|(_, is_query)| is_query == wants_query)
        };
        let keys = names.routines.iter().map(|routine| routine.key.as_str());
        let known = Vec::from_iter(keys.filter(is_wanted));
        let what = if wants_query { "query" } else { "hook" };
        let mut problem = Problem::error(*span, format!("there is no {what} `{name}`"));
        if (1..=LISTED).contains(&known.len()) {
            problem = problem.help(format!("there is `{}`", known.join("`, `")));
        }
        return Err(problem.suggest(name, known));
    };
    let declared = names.routines[routine].syntax;
    let count = declared.parameters.len();
    let problem = match (is_query, wants_query, syntax.parameters.get(count)) {
        (true, false, _) => Problem::error(*span, format!("`{name}` is a query"))
            .help("attach to it with `allow`, `forbid` or `adjust`"),
        (false, true, _) => Problem::error(*span, format!("`{name}` is a hook"))
            .help(format!("attach to it with `on {name} {{ … }}`")),
        (.., Some(extra)) => Problem::error(
            extra.span,
            format!("`{name}` has {}", counted(count, "parameter")),
        ),
        (.., None) => return names.repeated(&syntax.parameters).map_or(Ok(routine), Err),
    };
    Err(problem.note(declared.name.span, "declared here"))
}
