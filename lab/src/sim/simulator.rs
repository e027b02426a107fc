//! Plays the games of a simulation, one at a time.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use fuda_core::bot::{Bot, BotError, Strategy};
use fuda_core::{Answer, Fault, Record, Rules, Seat, Step};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::tally::{BOT_FAULT, Tally, Trouble};
use super::{Game, Job};
use crate::error::Result;

/// How many decisions are played or imagined between two looks at `stop`.
const SLICE: u32 = 10_000;
/// How many a bot with a time budget imagines between two looks at the clock.
const TIMED_SLICE: u32 = 200;

/// Follows a game. The plain one does nothing but play it as fast as it goes.
pub trait Observer {
    #[inline]
    fn advance(&mut self, game: &mut Game<'_>) -> Result<Step, Fault> {
        game.advance(u32::MAX)
    }

    #[inline]
    fn answer_randomly(
        &mut self,
        game: &mut Game<'_>,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), Fault> {
        game.answer_randomly(seat, rng)
    }

    /// Sees a bot's answer before it is given.
    fn answering(&mut self, _game: &Game<'_>, _seat: Seat, _answer: &Answer) {}
}

pub struct Plain;

impl Observer for Plain {}

/// The lines of a record.
struct Recorder(String);

impl Observer for Recorder {
    fn answer_randomly(
        &mut self,
        game: &mut Game<'_>,
        seat: Seat,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), Fault> {
        if let Some(Ok(answer)) = game.prompt(seat).map(|it| it.sample(&mut rng.clone())) {
            self.answering(game, seat, &answer);
        }
        game.answer_randomly(seat, rng)
    }

    fn answering(&mut self, game: &Game<'_>, seat: Seat, answer: &Answer) {
        if let Some(prompt) = game.prompt(seat) {
            // An answer that is refused ends the game, and its record just before.
            let _ = Record::answer(&mut self.0, &prompt, answer);
        }
    }
}

/// How a game ended.
pub enum Ending {
    Over,
    Fault(String),
    Unfinished,
    Interrupted,
}

pub struct Simulator<'a> {
    job: &'a Job<'a>,
    template: Game<'a>,
    pub game: Game<'a>,
    /// One for each of the job's strategies, but none for `random`.
    bots: Vec<Option<Bot<Vec<u32>>>>,
    stop: &'a AtomicBool,
    decisions: u32,
}

impl<'a> Simulator<'a> {
    /// `rules` are the job's, perhaps with counters.
    pub fn new(job: &'a Job<'a>, rules: &'a Rules<'a>, stop: &'a AtomicBool) -> Self {
        let template = job.template.clone().counted_by(rules);
        let bot = |&strategy: &Strategy| {
            let memory = vec![0; strategy.memory_words(&template)];
            (strategy != Strategy::RANDOM).then(|| Bot::new(strategy, [0; 32], memory))
        };
        Self {
            job,
            game: template.clone(),
            bots: job.strategies.iter().map(bot).collect(),
            template,
            stop,
            decisions: 0,
        }
    }

    /// Plays a game as fast as it goes.
    pub fn play(&mut self, number: u64) -> Ending {
        let fast = matches!(self.bots[..], [None]).then(|| self.play_randomly(number));
        // That way does not tell how many decisions came before a fault.
        fast.and_then(Result::ok)
            .unwrap_or_else(|| self.play_observed(number, &mut Plain))
    }

    /// Sets a game up, and gives the generator for its random answers.
    fn start(&mut self, number: u64) -> Result<ChaCha8Rng> {
        let [game_seed, mut seed] = self.job.seeds(number);
        self.game.copy_from(&self.template)?;
        self.game.reseed(game_seed);
        self.decisions = 0;
        let rng = ChaCha8Rng::from_seed(seed);
        for bot in self.bots.iter_mut().flatten() {
            seed[0] = seed[0].wrapping_add(1);
            bot.reseed(seed);
            bot.take_random_answers();
            bot.take_unsearched();
        }
        Ok(rng)
    }

    /// Plays a game in which every answer is random.
    fn play_randomly(&mut self, number: u64) -> Result<Ending> {
        let (mut rng, limit) = (self.start(number)?, self.job.plan.settings.max_decisions);
        while !self.stop.load(Ordering::Relaxed) {
            let slice = (limit - self.decisions).min(SLICE);
            self.decisions += self.game.play_randomly(&mut rng, slice.into())? as u32;
            if self.game.outcome().is_some() {
                return Ok(Ending::Over);
            } else if self.decisions == limit {
                return Ok(Ending::Unfinished);
            }
        }
        Ok(Ending::Interrupted)
    }

    /// Plays the same game as [`play`](Self::play), one decision at a time.
    pub fn play_observed(&mut self, number: u64, observer: &mut impl Observer) -> Ending {
        self.try_observed(number, observer)
            .unwrap_or_else(|error| Ending::Fault(error.to_string()))
    }

    fn try_observed(&mut self, number: u64, observer: &mut impl Observer) -> Result<Ending> {
        let (mut rng, plan) = (self.start(number)?, &self.job.plan);
        let (game, limit) = (&mut self.game, plan.settings.max_decisions);
        while !self.stop.load(Ordering::Relaxed) {
            let seat = match observer.advance(game)? {
                Step::Ask(_) if self.decisions == limit => return Ok(Ending::Unfinished),
                Step::Ask(seat) => seat,
                Step::Over => return Ok(Ending::Over),
                Step::Event | Step::Paused => continue,
            };
            let seated = plan.bot_at(seat.into(), number);
            match &mut self.bots[seated] {
                None => observer.answer_randomly(game, seat, &mut rng)?,
                Some(bot) => {
                    let start = self.job.strategies[seated].time().map(|_| Instant::now());
                    let Some(answer) = think(bot, game, seat, start, self.stop)? else {
                        break;
                    };
                    observer.answering(game, seat, &answer);
                    game.answer(seat, &answer)?;
                }
            }
            self.decisions += 1;
        }
        Ok(Ending::Interrupted)
    }

    /// Counts the game that it has just played.
    pub fn count(&mut self, number: u64, ending: Ending, tally: &mut Tally) {
        let plan = &self.job.plan;
        let bots = self.bots.iter_mut().flatten();
        let mut troubles: BTreeSet<String> = bots
            .filter_map(Bot::take_fault)
            .map(|fault| format!("{BOT_FAULT}: {fault}"))
            .collect();
        match ending {
            Ending::Interrupted => return,
            Ending::Over => self.count_outcome(number, tally),
            Ending::Fault(message) => {
                tally.faults += 1;
                troubles.insert(message);
            }
            Ending::Unfinished => {
                tally.unfinished += 1;
                troubles.insert(format!("not over after {} decisions", self.decisions));
            }
        }
        for (count, bot) in tally.random_answers.iter_mut().zip(&mut self.bots) {
            *count += u64::from(bot.as_mut().map_or(0, Bot::take_random_answers));
        }
        for (count, bot) in tally.unsearched.iter_mut().zip(&mut self.bots) {
            *count += u64::from(bot.as_mut().map_or(0, Bot::take_unsearched));
        }
        tally.games += 1;
        tally.decisions += u64::from(self.decisions);
        tally.add_hash(number, self.game.hash());
        for message in troubles {
            let trouble = Trouble {
                games: 1,
                first: [number].into(),
            };
            tally.add_trouble(&message, &trouble, plan.settings.max_records);
        }
    }

    fn count_outcome(&self, number: u64, tally: &mut Tally) {
        let Some(outcome) = self.game.outcome() else {
            return;
        };
        tally.lengths.add(self.decisions);
        tally.no_winner += u64::from(outcome.winners == 0);
        tally.shared_wins += u64::from(outcome.winners.count_ones() > 1);
        let mut by_bot = [(0, 0); fuda_core::limits::SEATS];
        for (seat, &score) in outcome.scores.iter().enumerate() {
            let won = u64::from(outcome.winners >> seat & 1);
            tally.seats[seat].add_game(won, score.into());
            let (wins, scores) = &mut by_bot[self.job.plan.bot_at(seat, number)];
            (*wins, *scores) = (*wins + won, *scores + i64::from(score));
        }
        for (results, (wins, scores)) in tally.bots.iter_mut().zip(by_bot) {
            results.add_game(wins, scores);
        }
    }
}

/// The bot's answer, unless `stop` is set first. One with a time budget has a `start`.
fn think(
    bot: &mut Bot<Vec<u32>>,
    game: &Game<'_>,
    seat: Seat,
    start: Option<Instant>,
    stop: &AtomicBool,
) -> Result<Option<Answer>, BotError> {
    loop {
        let answer = bot.think(game, seat, start.map_or(SLICE, |_| TIMED_SLICE))?;
        if answer.is_some() || stop.load(Ordering::Relaxed) {
            return Ok(answer);
        }
        if let Some(start) = start {
            bot.set_time_taken(start.elapsed());
        }
    }
}

impl Job<'_> {
    /// Plays one of its games again, and gives its record.
    pub fn record(&self, number: u64) -> Result<String> {
        let (mut setup, mut recorder) = (self.setup.clone(), Recorder(String::new()));
        Record::begin(&mut recorder.0, setup.set_seed(self.seeds(number)[0]), true)?;
        let never = AtomicBool::new(false);
        let mut simulator = Simulator::new(self, setup.rules(), &never);
        if let Ending::Over | Ending::Unfinished = simulator.play_observed(number, &mut recorder) {
            Record::end(&mut recorder.0, &simulator.game)?;
        }
        Ok(recorder.0)
    }
}
