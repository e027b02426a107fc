//! What the [census](super::census) means: the figures by card, by message and by entry.

use serde::Serialize;

use super::spread::Spread;
use super::{Bar, Interval, Run};

/// How the seats did that had a face in a zone.
#[derive(Debug, Serialize)]
pub struct CardFigures<'a> {
    /// The zone's key.
    pub zone: &'a str,
    /// The face's.
    pub card: &'a str,
    /// How many seats had it, over all the finished games.
    pub seats: u64,
    /// Their share of all the seats.
    pub share: Interval,
    /// How many of them won.
    pub wins: u64,
    /// For each of them.
    pub win_rate: Interval,
    /// Also for each of them.
    pub score: Interval,
}

/// How often a message was said in the finished games.
#[derive(Debug, Serialize)]
pub struct MessageFigures<'a> {
    /// Its key.
    pub name: &'a str,
    /// In all.
    pub count: u64,
    /// In one game.
    pub per_game: Interval,
    /// The share of the games in which it was said at all.
    pub share: Interval,
}

/// What an entry, or a part of one, was at the ends of the games.
#[derive(Debug, Serialize)]
pub struct EntryFigures<'a> {
    /// Such as `pot`, `wins[0]` or `last.rank`.
    pub name: &'a str,
    /// How many values there were.
    pub count: u64,
    /// Of those that were numbers, if any were.
    pub numbers: Option<Numbers>,
    /// How often it lay in each range of numbers.
    pub histogram: Vec<Share<Bar>>,
    /// How often it was each thing that is not a number, the most common first.
    pub values: Vec<Share<Named<'a>>>,
}

/// Where some numbers lie.
#[derive(Debug, Serialize)]
pub struct Numbers {
    /// Their mean.
    pub mean: Interval,
    /// Their standard deviation.
    pub deviation: f64,
    /// The least.
    pub min: i64,
    /// The lower quartile, the median and the upper quartile.
    pub quartiles: [i64; 3],
    /// The greatest.
    pub max: i64,
}

/// How often an entry had one value.
#[derive(Debug, Serialize)]
pub struct Named<'a> {
    /// The key of a member, face, zone or message; or `true`, `false`, `none` or `seat 0`.
    pub name: &'a str,
    /// How often.
    pub count: u64,
}

/// A count, with its share of the whole.
#[derive(Debug, Serialize)]
pub struct Share<T> {
    /// The count, and what it is of.
    #[serde(flatten)]
    pub of: T,
    /// Its share.
    pub share: Interval,
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The mean of `count` numbers that tell only as much as `trials` independent ones would.
fn mean_of(sum: i128, squares: i128, count: u64, trials: u64) -> Interval {
    let scale = ratio(trials, count);
    Interval::of_mean(sum as f64 * scale, squares as f64 * scale, trials)
}

impl Run {
    /// By zone, and in each the highest win rate first. It is empty unless the settings ask for it.
    pub fn by_card(&self) -> Vec<CardFigures<'_>> {
        let (games, mut all) = (self.finished(), Vec::new());
        let all_seats = games.saturating_mul(self.plan.seating.len() as u64);
        // How far one seat's score may lie from the mean, judging by all the games.
        let reaches = self
            .by_seat()
            .into_iter()
            .map(|it| it.score.high - it.score.mean);
        let lone_reach = reaches.fold(0.0, f64::max) * (games as f64).sqrt();
        for (zone, cards) in &self.tally.census.cards {
            let first = all.len();
            all.extend(cards.iter().map(|(card, holders)| {
                let (seats, results) = (holders.seats.sum.0 as u64, &holders.results);
                // The seats of one game may all win or lose together. This is Kish's effective
                // sample size for that case.
                let squares = (holders.seats.squares.0 as f64).max(1.0);
                let trials = ((seats as f64).powi(2) / squares).round() as u64;
                // A few scores that happen to agree are not sure for all that.
                let Interval { mean, high, .. } =
                    mean_of(results.scores.0, results.squares.0, seats, trials);
                let reach = (high - mean).max(lone_reach / trials.max(1) as f64);
                CardFigures {
                    zone,
                    card,
                    seats,
                    share: Interval::of_share(ratio(seats, all_seats), games),
                    wins: results.wins,
                    win_rate: Interval::of_share(ratio(results.wins, seats), trials),
                    score: Interval {
                        mean,
                        low: mean - reach,
                        high: mean + reach,
                    },
                }
            }));
            all[first..].sort_by(|a, b| {
                let by_rate = b.win_rate.mean.total_cmp(&a.win_rate.mean);
                by_rate.then(b.score.mean.total_cmp(&a.score.mean))
            });
        }
        all
    }

    /// The most common first. It is empty unless the settings ask for it and a game was finished.
    pub fn by_message(&self) -> Vec<MessageFigures<'_>> {
        let (messages, games) = (self.tally.census.messages.iter(), self.finished());
        let mut all = Vec::from_iter(messages.filter(|_| games > 0).map(|(name, said)| {
            let per_game = mean_of(said.times.sum.0, said.times.squares.0, games, games);
            let share = Interval::of_share(ratio(said.games, games), games);
            MessageFigures {
                name,
                count: said.times.sum.0 as u64,
                // The normal interval is too sure of what is rare. A message is said at least once
                // in each game that has it.
                per_game: Interval {
                    low: per_game.low.max(0.0),
                    high: per_game.high.max(share.high),
                    ..per_game
                },
                share,
            }
        }));
        all.sort_by_key(|it| std::cmp::Reverse(it.count));
        all
    }

    /// The parts of the entries that the settings name, each with at most `bars` bars.
    pub fn by_entry(&self, bars: u32) -> Vec<EntryFigures<'_>> {
        let entries = self.tally.census.entries.iter();
        let mut all = Vec::from_iter(entries.map(|(name, it)| self.entry_figures(name, it, bars)));
        // `wins[2]` goes before `wins[10]`.
        all.sort_by_key(|it| (it.name.replace(char::is_numeric, ""), it.name.len()));
        all
    }

    fn entry_figures<'a>(&self, name: &'a str, spread: &'a Spread, bars: u32) -> EntryFigures<'a> {
        // An entry per card has many values in a game, which need not be independent.
        let (count, games) = (spread.count(), self.finished());
        let share = |part| Interval::of_share(ratio(part, count), count.min(games));
        let numbers = spread.range.map(|(min, max)| {
            let (sum, squares, count) = (
                spread.moments.sum.0,
                spread.moments.squares.0,
                spread.numbers(),
            );
            let variance = (squares as f64 - (sum as f64).powi(2) / count.max(1) as f64).max(0.0);
            Numbers {
                mean: mean_of(sum, squares, count, count.min(games)),
                deviation: (variance / (count.max(2) - 1) as f64).sqrt(),
                min,
                quartiles: [0.25, 0.5, 0.75].map(|share| spread.quantile(share).unwrap_or(min)),
                max,
            }
        });
        let histogram = spread.bars(bars).into_iter().map(|bar| Share {
            share: share(bar.count),
            of: bar,
        });
        let mut values = Vec::from_iter(spread.names.iter().map(|(name, &count)| Share {
            of: Named { name, count },
            share: share(count),
        }));
        values.sort_by_key(|it| std::cmp::Reverse(it.of.count));
        EntryFigures {
            name,
            count,
            numbers,
            histogram: histogram.collect(),
            values,
        }
    }
}
