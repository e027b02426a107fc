//! Plays one game, and its twins in step with it.

use std::collections::HashMap;

use fuda_core::bot::{BotInfo, Strategy};
use fuda_core::pack::Scope;
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Answer, Fault, FaultKind, Record, Rng, Seat, Setup, SetupError, Step};
use rand::Rng as _;

use super::answers::{Likeness, corresponding};
use super::report::note;
use super::run::Run;
use super::sight::{Sight, channels};
use super::twins::{self, Draw, Origin, Twin};
use super::{Dealer, Example, Game, Leak, Line, Report, Secret, blame, words};

/// A game that goes on for longer is left there.
const MOST_DECISIONS: u32 = 2000;
/// How many twins a game has at a time.
const MOST_TWINS: usize = 10;
/// How many more it has with other orders in the hands. They seldom end, and would crowd out the rest.
const MOST_REORDERED: usize = 2;
/// Enough for a search to find the best of a few answers, if it can see which that is.
const SEARCH_ITERATIONS: u32 = 24;
/// The [work](Report::work) that a search is counted as.
const SEARCH_WORK: u64 = 10_000;
/// Bots are slow, so after this many answers they are asked half as often, and so on.
const EAGER_ANSWERS: u64 = 200;

struct Trial<'a, 'r> {
    setup: Setup<'r>,
    run: Run<'r>,
    /// The game as it was after the last comparison.
    before: Run<'r>,
    twins: Vec<Twin<'r>>,
    /// The lines of the game's record that are answers.
    answers: String,
    /// It gives the game's answers and nothing else, so that a copy of it can look ahead.
    players: Rng,
    rng: Rng,
    /// How often each line has given rise to twins: reordered ones, and others.
    forks: HashMap<(Option<Line<'r>>, bool), u32>,
    dealer: &'a dyn Dealer,
    report: &'a mut Report<'r>,
}

/// Plays a game that `seat` watches, and adds what it finds to the report.
pub fn play<'r>(
    setup: &Setup<'r>,
    seat: Seat,
    mut rng: Rng,
    dealer: &dyn Dealer,
    report: &mut Report<'r>,
) -> Result<(), SetupError> {
    let mut setup = setup.clone();
    setup.set_seed(rng.random());
    let run = Run::new(Game::new(&setup, vec![0; setup.memory_words()])?, seat);
    let mut trial = Trial {
        setup,
        before: run.clone(),
        run,
        twins: Vec::new(),
        answers: String::new(),
        players: Rng::from_rng(&mut rng),
        rng,
        forks: HashMap::new(),
        dealer,
        report,
    };
    if trial.play().is_err() {
        report.faults += 1;
    }
    Ok(())
}

impl<'r> Trial<'_, 'r> {
    fn play(&mut self) -> Result<(), Fault> {
        let mut decisions = 0;
        let twin = twins::reseeded(&self.run, &mut self.rng);
        self.adopt(twin);
        while decisions < MOST_DECISIONS {
            self.before.clone_from(&self.run);
            let step = self.run.next()?;
            if self.run.game.generator() != self.before.game.generator() {
                // The same die picks another card out of a hand that lies otherwise.
                self.twins.retain(|twin| twin.secret != Secret::Order);
                self.fork_by_chance();
            } else if self.is_due(self.run.line(), true) {
                let twin = twins::reordered(&self.before, &mut self.rng);
                self.adopt(twin);
            }
            self.compare();
            self.twins.retain(|twin| {
                twin.secret != Secret::Order || !twins::has_crossed_copies(&twin.run, &self.run)
            });
            match step {
                Step::Ask(seat) => {
                    self.answer(seat)?;
                    decisions += 1;
                }
                Step::Over => break,
                Step::Event | Step::Paused => {}
            }
        }
        Ok(())
    }

    /// Whether to make twins at a line: ever more seldom, so that rare lines get their share.
    fn is_due(&mut self, line: Option<Line<'r>>, is_of_order: bool) -> bool {
        let forks = self.forks.entry((line, is_of_order)).or_default();
        let is_due = self.rng.random_ratio(1, 1 + *forks);
        *forks += u32::from(is_due);
        is_due
    }

    fn adopt(&mut self, twins: impl IntoIterator<Item = Twin<'r>>) {
        for twin in twins {
            let is_reordered = |twin: &Twin<'_>| twin.secret == Secret::Order;
            let most = if is_reordered(&twin) {
                MOST_REORDERED
            } else {
                MOST_TWINS
            };
            let alike = (0..self.twins.len())
                .filter(|&at| is_reordered(&self.twins[at]) == is_reordered(&twin));
            let alike = Vec::from_iter(alike);
            if alike.len() == most {
                self.twins
                    .swap_remove(alike[self.rng.random_range(0..most)]);
            }
            self.twins.push(twin);
            self.report.pairs += 1;
        }
    }

    fn fork_by_chance(&mut self) {
        for draw in Draw::all_from(&self.before) {
            if self.is_due(draw.line(), false) {
                let twins = draw.twins(&self.players, &mut self.rng);
                self.adopt(twins);
            }
        }
    }

    fn sight(&mut self, twin: Option<&Run<'r>>) -> Sight {
        let (run, rules) = (twin.unwrap_or(&self.run), self.setup.rules());
        let of_cards = rules.entries().filter(|it| it.scope == Scope::Card).count();
        self.report.work += ((1 + of_cards) * rules.card_capacity()) as u64;
        Sight::of(run, self.dealer)
    }

    /// Brings each twin to where the game is, and keeps those that look the same.
    fn compare(&mut self) {
        if self.twins.is_empty() {
            return;
        }
        let sight = self.sight(None);
        for mut twin in std::mem::take(&mut self.twins) {
            if twin.run.step == Step::Paused && twin.run.next().is_err() {
                continue;
            }
            let other = self.sight(Some(&twin.run));
            twin.is_told_apart |= other.seen != sight.seen;
            if other.sent == sight.sent {
                if twin.run.step == Step::Event {
                    twin.run.step = Step::Paused;
                }
                twin.before.clone_from(&twin.run);
                self.twins.push(twin);
            } else {
                self.judge(&twin, &sight, &other);
            }
        }
    }

    fn judge(&mut self, twin: &Twin<'r>, sight: &Sight, other: &Sight) {
        let channels = channels(self.setup.rules());
        let sent = (0..channels.len()).filter(|&at| sight.sent[at] != other.sent[at]);
        let (runs, dealer) = ([&self.run, &twin.run], self.dealer);
        let (pair, length) = ((self.run.seat(), twin.secret), self.answers.len());
        let example = |channel, in_full, rank| {
            let words = words::difference(runs, channel, dealer, in_full);
            example(&self.setup, &self.answers, &self.run, words, rank)
        };
        let [own, others] = [[&self.before, &self.run], [&twin.before, &twin.run]];
        let mut lessons = Vec::new();
        if twin.is_told_apart {
            let told = sent.filter(|&at| sight.seen[at] != other.seen[at]);
            lessons = blame::lessons(own, others, &Vec::from_iter(told.map(|at| channels[at])));
        } else {
            for part @ (channel, _) in sent.map(|at| channels[at]) {
                let Some(lesson) = blame::written(own, others, part) else {
                    let (leak, rank) = (Leak::Sent(channel), (false, length));
                    let example = || example(channel, true, rank);
                    return note(&mut self.report.leaks, leak, pair, rank, example);
                };
                lessons.push(lesson);
            }
        }
        for (lesson, in_twin) in lessons
            .into_iter()
            .filter(|_| twin.origin != Origin::Redrawn)
        {
            let rank = (in_twin, length);
            let example = || example(lesson.channel, false, rank);
            note(&mut self.report.lessons, lesson, pair, rank, example);
        }
    }

    /// Answers in the game and its twins, and perhaps makes more of them.
    fn answer(&mut self, seat: Seat) -> Result<(), Fault> {
        let is_due = self.is_due(self.run.line(), false);
        if is_due && seat == self.run.seat() {
            // A `redeal` block may do what the seat can see, which is not what is audited.
            let twin = twins::redealt(&self.run, &mut self.rng);
            let twin = twin.filter(|it| self.sight(Some(&it.run)) == self.sight(None));
            self.adopt(twin);
        }
        self.compare_bots();
        let prompt = self.run.game.prompt(seat).ok_or(FaultKind::NoAnswer)?;
        let answer = prompt.sample(&mut self.players)?;
        Record::answer(&mut self.answers, &prompt, &answer).map_err(|_| FaultKind::NoAnswer)?;
        self.twins.retain_mut(|twin| {
            let Some((answer, likeness)) = corresponding(&self.run, twin, seat, &answer) else {
                return false;
            };
            // Naming another face is another move, which the rules may well announce.
            if likeness == Likeness::Position {
                twin.secret = Secret::Answer;
            }
            let is_taken = twin.run.game.answer(seat, &answer).is_ok();
            twin.run.step = Step::Paused;
            twin.before.clone_from(&twin.run);
            is_taken
        });
        if is_due && seat != self.run.seat() {
            let twin = twins::other_answer(&self.run, seat, &answer, &mut self.rng);
            self.adopt(twin);
        }
        let given = self.run.game.answer(seat, &answer);
        given.map_err(|_| FaultKind::NoAnswer)?;
        if is_due {
            let twin = twins::reseeded(&self.run, &mut self.rng);
            self.adopt(twin);
        }
        Ok(())
    }

    /// If the watching seat has a choice, has its bots make it in the game and in some twins.
    fn compare_bots(&mut self) {
        let (seat, dealer) = (self.run.seat(), self.dealer);
        let count = self.run.game.prompt(seat).map(|it| it.count());
        let draw = (self.rng).random_range(0..EAGER_ANSWERS + self.report.bot_answers);
        if !matches!(count, Some(Ok(2..))) || draw >= EAGER_ANSWERS {
            return;
        }
        let (bots, seed) = (Strategy::all(self.setup.rules()), self.rng.random());
        let decide = |run: &Run<'_>, with_history: bool| -> Vec<Option<Answer>> {
            let words = match with_history {
                true => run.game.memory_words(),
                false => run.game.least_memory_words(),
            };
            let game = run.game.copy_to(vec![0; words]).ok();
            let answer = |bot: BotInfo<'_>| {
                let strategy = bot.strategy.with_iterations(SEARCH_ITERATIONS);
                dealer.answer(strategy, seed, game.as_ref()?, seat)
            };
            bots.clone().map(answer).collect()
        };
        let mut own = [None, None];
        // A bot may go by the order of its own hand, which is not sent if the hand is sorted.
        for twin in self.twins.iter_mut().filter(|it| !it.is_told_apart) {
            if !self.rng.random_ratio(1, 1 + 4 * twin.bot_checks.pow(2)) {
                continue;
            }
            twin.bot_checks += 1;
            let with_history = twin.origin != Origin::Rigged
                && twin.run.game.has_history()
                && self.run.game.has_history();
            let own = &mut own[usize::from(with_history)];
            let own = own.get_or_insert_with(|| decide(&self.run, with_history));
            let other = decide(&twin.run, with_history);
            self.report.bot_answers += other.len() as u64;
            self.report.work += SEARCH_WORK;
            for ((bot, own), other) in bots.clone().zip(own.iter()).zip(&other) {
                if own != other {
                    let (view, rank) = (self.run.game.view(seat), (false, self.answers.len()));
                    let example = || {
                        let words = [own, other].map(|it| words::answer(view, it.as_ref()));
                        example(&self.setup, &self.answers, &self.run, words, rank)
                    };
                    let pair = (seat, twin.secret);
                    note(
                        &mut self.report.leaks,
                        Leak::Bot(bot.name),
                        pair,
                        rank,
                        example,
                    );
                }
            }
        }
    }
}

fn example(
    setup: &Setup<'_>,
    answers: &str,
    run: &Run<'_>,
    [sent, otherwise]: [String; 2],
    rank: (bool, usize),
) -> Example {
    let (mut game, mut record) = (run.game.clone(), String::new());
    while let Ok(Step::Event | Step::Paused) = game.advance(u32::MAX) {}
    // Writing to a string cannot fail.
    let _ = Record::begin(&mut record, setup, true);
    record += answers;
    let _ = Record::end(&mut record, &game);
    Example {
        seat: run.seat(),
        record,
        sent,
        otherwise,
        rank,
    }
}
