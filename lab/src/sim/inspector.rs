//! Follows a game step by step, which is too slow to do to all of them.

use std::ops::ControlFlow;
use std::time::Instant;

use fuda_core::{Answer, Fault, Gauge, Prompt, PromptKind, RuleId, Seat, Step};
use rand_chacha::ChaCha8Rng;

use super::plan::Capacity;
use super::simulator::Observer;
use super::tally::{Cost, Tally};
use super::{Game, Job};

pub struct Inspector<'a> {
    /// Each with the position of its capacity in the plan.
    gauges: Vec<(Gauge<'a>, usize)>,
    /// If steps are timed: the nanoseconds that timing one and stopping after it take.
    overhead: Option<u64>,
    pub tally: Tally,
}

/// A choice with a range of numbers counts once, or bets would drown all else.
fn count_choices(prompt: Prompt<'_>) -> Result<u64, Fault> {
    if !matches!(prompt.kind(), PromptKind::Choice | PromptKind::Combination) {
        return prompt.count();
    }
    let mut count = 0;
    prompt.choices(|_| {
        count += 1;
        ControlFlow::Continue(())
    })?;
    Ok(count)
}

/// The median time of a step that has nothing to do.
fn overhead(template: &Game<'_>) -> u64 {
    let mut game = template.clone();
    while game.advance(u32::MAX) == Ok(Step::Paused) {}
    let mut times = [0; 255].map(|_| {
        let start = Instant::now();
        let _ = std::hint::black_box(game.advance(1));
        start.elapsed().as_nanos() as u64
    });
    times.sort_unstable();
    times[times.len() / 2]
}

impl<'a> Inspector<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        let (plan, mut gauges) = (&job.plan, Vec::new());
        job.template.gauges(&mut |gauge| {
            let capacity = Capacity::of(&gauge);
            let position = plan.capacities.iter().position(|known| *known == capacity);
            gauges.extend(position.map(|position| (gauge, position)));
        });
        Self {
            gauges,
            overhead: plan.settings.profile.then(|| overhead(&job.template)),
            tally: Tally::new(plan),
        }
    }

    /// Does one step, and charges its time to the code that was running.
    fn timed<'r, T>(&mut self, game: &mut Game<'r>, step: impl FnOnce(&mut Game<'r>) -> T) -> T {
        let Some(overhead) = self.overhead else {
            return step(game);
        };
        let rule = game.running_rules().next().or(game.pushed_rules().next());
        let function = game.running_function().or(rule);
        let start = Instant::now();
        let result = step(game);
        let cost = Cost {
            steps: 1,
            // A step that lost the processor would outweigh thousands of others.
            nanoseconds: (start.elapsed().as_nanos().min(200_000) as u64).saturating_sub(overhead),
        };
        let charge = |costs: &mut [Cost], to: Option<RuleId>| {
            to.inspect(|to| costs[usize::from(to.0)].merge(&cost));
        };
        charge(&mut self.tally.rule_costs, rule);
        charge(&mut self.tally.function_costs, function);
        result
    }

    fn look_at_prompt(&mut self, game: &Game<'_>, seat: Seat) {
        if let Some(Ok(count)) = game.prompt(seat).map(count_choices) {
            self.tally.choices.add(count.try_into().unwrap_or(u32::MAX));
        }
    }
}

impl Observer for Inspector<'_> {
    fn advance(&mut self, game: &mut Game<'_>) -> Result<Step, Fault> {
        let step = self.timed(game, |game| game.advance(1));
        for (gauge, capacity) in &self.gauges {
            let fullest = &mut self.tally.fullest[*capacity];
            *fullest = game.level(gauge).max(*fullest);
        }
        step
    }

    fn answer_randomly(
        &mut self,
        game: &mut Game<'_>,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), Fault> {
        self.look_at_prompt(game, seat);
        self.timed(game, |game| game.answer_randomly(seat, rng))
    }

    fn answering(&mut self, game: &Game<'_>, seat: Seat, _: &Answer) {
        self.look_at_prompt(game, seat);
    }
}
