//! Tells a test's author when a `given` came too late for one of the rule's variables.

use fuda_analysis::{Game, stale_variables};
use fuda_syntax::diagnostic::Problem;
use fuda_syntax::source::Span;

/// A `given` that changed the table while a rule card waited at an ask.
pub struct LateGiven {
    pub function: usize,
    /// The file and the line of that ask.
    pub ask: (String, usize),
}

/// Adds to a failure each variable that one of the `givens` may have left out of date.
pub fn explain(mut failure: Problem, givens: &[LateGiven], checked: &Game) -> Problem {
    let (files, mut names) = (&checked.files, Vec::new());
    let Some(program) = &checked.program else {
        return failure;
    };
    for given in givens {
        let (file, line) = &given.ask;
        let was_waiting = |ask: Span| {
            let (first, lines) = (files.line(ask), files.text(ask).lines().count());
            files.of(ask).short_name() == *file && (first..first + lines).contains(line)
        };
        for stale in stale_variables(program, given.function) {
            if was_waiting(stale.ask) && !names.contains(&stale.name) {
                names.push(stale.name);
            }
        }
    }
    for name in names {
        let label = format!(
            "`{}` was worked out before the `given`, and has kept its old value",
            files.text(name)
        );
        failure = failure.note(name, label).help(
            "a `given` changes the table while the rule card waits; \
             follow it with `start`, to run a rule card from its first line",
        );
    }
    failure
}
