//! The tables that the terminal and the page both show.

use fuda_lab::sim::{Bar, CardFigures, EntryFigures, Interval, Run, Standing};

/// A table, whose first column names its rows.
pub struct Table {
    pub title: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

/// Some words, and the figure behind them if it is worth a plot.
pub struct Cell {
    pub text: String,
    pub plot: Option<Plot>,
}

#[derive(Clone, Copy)]
pub enum Plot {
    /// A figure to compare with the others in its column, and with what is usual.
    Point { at: Interval, usual: f64 },
    /// An amount.
    Bar(Interval),
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        let (text, plot) = (text.into(), None);
        Self { text, plot }
    }
}

impl Plot {
    fn with(self, text: String) -> Cell {
        let plot = Some(self);
        Cell { text, plot }
    }
}

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub fn rate(Interval { mean, low, high }: Interval) -> String {
    let [mean, low, high] = [mean, low, high].map(|share| share * 100.0);
    format!("{mean:.1}% ({low:.1} to {high:.1})")
}

pub fn score(Interval { mean, high, .. }: Interval) -> String {
    format!("{mean:.2} ± {:.2}", high - mean)
}

fn range(bar: &Bar) -> String {
    match bar.from == bar.to {
        true => bar.from.to_string(),
        false => format!("{} to {}", bar.from, bar.to),
    }
}

/// Bots have lines of their own when there are several.
pub fn named_standings(run: &Run) -> Vec<(String, Standing)> {
    let plan = run.plan();
    let is_fixed = !plan.settings.rotate || plan.bots.len() == 1;
    let seats = run
        .by_seat()
        .into_iter()
        .zip(&plan.seating)
        .map(|(it, &bot)| match is_fixed {
            true => (format!("Seat {}, {}", it.name, plan.bots[bot]), it),
            false => (format!("Seat {}", it.name), it),
        });
    let bots = run.by_bot().into_iter().filter(|_| plan.bots.len() > 1);
    let bots = bots.map(|it| match it.seats {
        1 => (format!("Bot {}", it.name), it),
        seats => (format!("Bot {}, each of {seats}", it.name), it),
    });
    seats.chain(bots).collect()
}

/// Makes the cells for a win rate and a score, which are plotted against those of all seats.
fn results(run: &Run) -> impl Fn(Interval, Interval) -> [Cell; 2] + use<> {
    let seats = run.by_seat();
    let mean = |of: fn(&Standing) -> f64| seats.iter().map(of).sum::<f64>() / seats.len() as f64;
    let (usual_rate, usual_score) = (mean(|it| it.win_rate.mean), mean(|it| it.score.mean));
    let point = |at, usual| Plot::Point { at, usual };
    move |wins, points| {
        [
            point(wins, usual_rate).with(rate(wins)),
            point(points, usual_score).with(score(points)),
        ]
    }
}

fn share(share: Interval) -> Cell {
    Plot::Bar(share).with(rate(share))
}

pub fn standings(run: &Run) -> Table {
    let (results, standings) = (results(run), named_standings(run).into_iter());
    let rows = standings.filter(|_| run.finished() > 0).map(|(name, it)| {
        let [rate, score] = results(it.win_rate, it.score);
        vec![name.into(), grouped(it.wins).into(), rate, score]
    });
    Table {
        title: "Who wins".into(),
        headings: vec!["", "Wins", "Rate (95% interval)", "Score"],
        rows: rows.collect(),
    }
}

pub fn lengths(run: &Run, bars: u32) -> Table {
    let (lengths, games) = (&run.tally().lengths, run.finished());
    let rows = lengths.bars(bars).into_iter().map(|bar| {
        let part = Interval::of_share(bar.count as f64 / games as f64, games);
        vec![range(&bar).into(), Plot::Bar(part).with(grouped(bar.count))]
    });
    Table {
        title: format!("Decisions in a game: {:.1} on average", lengths.mean()),
        headings: vec!["Decisions", "Games"],
        rows: rows.collect(),
    }
}

/// Those of the cards, the messages and the entries, as far as they were asked for.
pub fn findings(run: &Run, bars: u32) -> Vec<Table> {
    let (cards, entries) = (run.by_card(), run.by_entry(bars));
    let zones = cards.chunk_by(|one, other| one.zone == other.zone);
    let mut tables = Vec::from_iter(zones.map(|cards| zone(run, cards)));
    tables.extend(Some(messages(run)).filter(|table| !table.rows.is_empty()));
    tables.extend(entries.iter().map(entry));
    tables
}

fn zone(run: &Run, cards: &[CardFigures<'_>]) -> Table {
    let results = results(run);
    let rows = cards.iter().map(|it| {
        let [rate, score] = results(it.win_rate, it.score);
        let seats = format!("{} ({:.1}%)", grouped(it.seats), it.share.mean * 100.0);
        vec![it.card.into(), seats.into(), rate, score]
    });
    Table {
        title: format!("Seats that had a card in {}", cards[0].zone),
        headings: vec!["Card", "Seats", "Win rate", "Score"],
        rows: rows.collect(),
    }
}

fn messages(run: &Run) -> Table {
    let rows = run.by_message().into_iter().map(|it| {
        let Interval { mean, low, high } = it.per_game;
        let per_game = Plot::Bar(it.per_game).with(format!("{mean:.3} ({low:.3} to {high:.3})"));
        let times = grouped(it.count).into();
        vec![it.name.into(), times, per_game, share(it.share)]
    });
    Table {
        title: "Messages".into(),
        headings: vec!["Message", "Times", "In a game", "Games with it"],
        rows: rows.collect(),
    }
}

fn entry(entry: &EntryFigures<'_>) -> Table {
    let row = |name: String, count, part| vec![name.into(), grouped(count).into(), share(part)];
    let bars = (entry.histogram.iter()).map(|it| row(range(&it.of), it.of.count, it.share));
    let values = (entry.values.iter()).map(|it| row(it.of.name.into(), it.of.count, it.share));
    let summary = entry.numbers.as_ref().map_or(String::new(), |it| {
        let (mean, [lower, median, upper]) = (score(it.mean), it.quartiles);
        format!(
            ": mean {mean}, deviation {:.2}, median {median}, middle half {lower} to {upper}",
            it.deviation
        )
    });
    Table {
        title: format!("{} at the end{summary}", entry.name),
        headings: vec!["Value", "Times", "Share"],
        rows: bars.chain(values).collect(),
    }
}
