//! Builds of a game for its author, who is looking for a bug.

use fuda_analysis::tree::tests::Step;
use fuda_core::{Game, Memory, Rules};

use crate::{Built, Diagnostics, Profile, Source, build, testing};

/// What diagnostics call an expression that is typed at a prompt.
const PROMPT: &str = "prompt";

/// A game that is compiled to be looked into: its `print`s work, and each of its own functions has
/// a line in a [backtrace](fuda_core::Backtrace).
pub struct Debugger<'s> {
    sources: &'s [Source],
    built: Built<'s>,
}

impl<'s> Debugger<'s> {
    /// Compiles a game, and its tests too if play is to go on [after one](Self::after_test).
    ///
    /// # Errors
    ///
    /// As for [`compile`](crate::compile).
    pub fn new(sources: &'s [Source], with_tests: bool) -> Result<Self, Diagnostics> {
        let profile = Profile {
            has_tests: with_tests,
            ..Profile::DEBUG
        };
        let built = build(sources, profile)?;
        Ok(Self { sources, built })
    }

    /// The pack, from which the rules and the games below have to come.
    pub fn pack(&self) -> &[u8] {
        &self.built.pack
    }

    /// What may be wrong with the game.
    pub fn warnings(&self) -> &Diagnostics {
        &self.built.warnings
    }

    /// The names of the tests that it was compiled with.
    pub fn tests(&self) -> impl Iterator<Item = &str> {
        let tests = self.built.program.tests.iter();
        let tests = tests.filter(|_| self.built.profile.has_tests);
        tests.map(|test| test.name.as_str())
    }

    /// The game as one of the [`tests`](Self::tests) leaves it: at its end, or at the step that fails,
    /// which is then given too. There is none if it cannot be set up, or there is no such test.
    pub fn after_test<'r>(
        &self,
        index: usize,
        rules: &'r Rules<'r>,
    ) -> (Option<Game<'r, Vec<u32>>>, Option<crate::Diagnostic>) {
        let test = self.built.program.tests.get(index);
        let Some(test) = test.filter(|_| self.built.profile.has_tests) else {
            return (None, None);
        };
        let (game, result) = testing::run_one(&self.built, rules, test);
        (game, result.failure)
    }

    /// Works out expressions, separated by commas, on a copy of `game`, and gives a line for each.
    ///
    /// # Errors
    ///
    /// The compiler's errors or the fault, in words.
    pub fn evaluate(
        &self,
        game: &Game<'_, impl Memory>,
        text: &str,
    ) -> Result<Vec<String>, String> {
        // The game is compiled again with one more test, whose code comes last in the pack.
        let mut sources = self.sources.to_vec();
        sources.push(Source::new(
            PROMPT,
            format!("test \"\" {{\nprint {text}\n}}"),
        ));
        let profile = Profile {
            prompt: Some(self.sources.len() as u32),
            ..self.built.profile
        };
        let built = build(&sources, profile).map_err(|errors| {
            let errors = errors.iter().filter(|it| it.file == PROMPT);
            let lines = errors.flat_map(|it| [Some(&it.message), it.help.as_ref()]);
            Vec::from_iter(lines.flatten().cloned()).join("\n")
        })?;
        let rules = Rules::load(&built.pack).map_err(|error| error.to_string())?;
        let game = (built.plan.extends(&self.built.plan))
            .then(|| game.table_under(&rules, |words| vec![0; words]))
            .flatten()
            .ok_or("that needs more room than this game has")?;
        let mut tests = built.program.tests.iter();
        let test = tests.find(|test| Some(test.span.file) == profile.prompt);
        match test.map(|test| &test.steps[..]) {
            Some([(Step::Print(values), _)]) => testing::print(&built, game, values),
            _ => Err("that is more than a list of expressions".to_owned()),
        }
    }
}
