//! The report as JSON.

use serde_json::{Value, json};

use super::histogram::Histogram;
use super::{Run, Standing};

const BARS: u32 = 32;

/// One run's report. For several, their totals, with each one's report under `compare`.
pub fn json(runs: &[Run]) -> Value {
    let [first, rest @ ..] = runs else {
        return Value::Null;
    };
    if first.plan.variant.is_none() {
        return one(first);
    }
    let mut whole = first.clone();
    rest.iter().for_each(|run| whole.merge(run));
    let mut report = totals(&whole);
    report["compare"] = runs.iter().map(one).collect();
    report
}

fn totals(run: &Run) -> Value {
    let Run { plan, tally, .. } = run;
    json!({
        "game": plan.game,
        "seed": plan.seed,
        "games": tally.games,
        "decisions": tally.decisions,
        "faults": tally.faults,
        "unfinished": tally.unfinished,
        "seconds": run.seconds,
        "hash": run.hash(),
        "wins": tally.seats.iter().map(|seat| seat.wins).collect::<Value>(),
        "shared_wins": tally.shared_wins,
        "no_winner": tally.no_winner,
    })
}

fn spread(histogram: &Histogram) -> Value {
    let mean = histogram.known_mean();
    json!({
        "mean": mean,
        "min": mean.map(|_| histogram.range().0),
        "max": mean.map(|_| histogram.range().1),
        "histogram": histogram.bars(BARS),
    })
}

fn standings(run: &Run, standings: &[Standing]) -> Value {
    let describe = |standing| {
        let mut described = json!(standing);
        if run.finished() == 0 {
            (described["win_rate"], described["score"]) = (Value::Null, Value::Null);
        }
        described
    };
    standings.iter().map(describe).collect()
}

fn one(run: &Run) -> Value {
    let Run { plan, tally, .. } = run;
    let troubles = tally.troubles.iter().map(|(message, trouble)| {
        let records: Value = trouble
            .first
            .iter()
            .map(|&game| run.record_name(game))
            .collect();
        json!({ "message": message, "games": trouble.games, "records": records })
    });
    let mut report = totals(run);
    report["complete"] = json!(tally.games == plan.settings.games);
    report["by_seat"] = standings(run, &run.by_seat());
    report["by_bot"] = standings(run, &run.by_bot());
    report["length"] = spread(&tally.lengths);
    report["never_ran"] = json!(run.never_ran());
    let count = |(name, count)| json!({ "name": name, "count": count });
    report["random_answers"] = run.random_answers().map(count).collect();
    report["unsearched"] = run.unsearched().map(count).collect();
    report["troubles"] = troubles.collect();
    report["inspected"] = json!(tally.inspected);
    report["choices"] = spread(&tally.choices);
    report["capacities"] = json!(Vec::from_iter(run.capacities()));
    if plan.settings.cards {
        report["by_card"] = json!(run.by_card());
    }
    if plan.settings.messages {
        report["by_message"] = json!(run.by_message());
    }
    if !plan.settings.entries.is_empty() {
        report["by_entry"] = json!(run.by_entry(BARS));
    }
    if let Some(variant) = &plan.variant {
        report["setting"] = json!(variant);
    }
    if plan.settings.profile {
        let [rule_cards, functions] = run.profile();
        report["profile"] = json!({ "rule_cards": rule_cards, "functions": functions });
    }
    report
}
