//! `fuda sim` by card, message and entry, and its page.

use std::fs;

use serde_json::{Value, json};

use crate::sim::{Lab, timeless};
use crate::{Run, fuda};

const GAME: &str = "cli/tests/games/high-card.fuda";
const ALL: &str = "--cards --messages --entry gap,ticket,today,wins,marks";
const GAMES: f64 = 3000.0;

fn sim(options: &str, more: &[&str]) -> Run {
    let call = ["sim", GAME, "--games", "3000", "--seed", "1"].into_iter();
    let call = call.chain(options.split_whitespace());
    fuda(&Vec::from_iter(call.chain(more.iter().copied())), "")
}

fn find(list: &Value, fits: impl Fn(&Value) -> bool) -> &Value {
    let found = list.as_array().unwrap().iter().find(|it| fits(it));
    found.unwrap_or_else(|| panic!("not in {list}"))
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    find(list, |it| it["name"] == name)
}

/// Checks an interval against the true mean and the true standard error.
#[track_caller]
fn assert_around(interval: &Value, truth: f64, error: f64) {
    let [mean, low, high] = ["mean", "low", "high"].map(|key| interval[key].as_f64().unwrap());
    assert!((mean - truth).abs() < 4.0 * error, "{interval}");
    let reach = (high - low) / 2.0;
    assert!((reach / (1.96 * error) - 1.0).abs() < 0.15, "{interval}");
}

#[track_caller]
fn assert_share(interval: &Value, truth: f64, trials: f64) {
    assert_around(interval, truth, (truth * (1.0 - truth) / trials).sqrt());
}

#[test]
fn a_card_has_the_win_rate_of_the_seats_that_had_it() {
    let cards = &sim("--cards --json", &[]).json()["by_card"];
    let card = |zone: &str, card: &str| find(cards, |it| it["zone"] == zone && it["card"] == card);
    assert_eq!(card("hand", "High")["win_rate"]["mean"], 1.0);
    assert_eq!(card("hand", "Low")["wins"], 0);
    // Mid is dealt in two games of three, against Low or High.
    assert_share(&card("hand", "Mid")["win_rate"], 0.5, GAMES * 2.0 / 3.0);
    assert_share(&card("hand", "Mid")["score"], 0.5, GAMES * 2.0 / 3.0);
    let sure = &card("hand", "High")["score"];
    assert!(
        sure["mean"] == 1.0 && sure["low"].as_f64() < Some(1.0),
        "{sure}"
    );
    // Only the winner plays to the shared table.
    assert_eq!(card("table", "Mid")["seats"], card("hand", "Mid")["wins"]);
    assert_share(&card("table", "Mid")["share"], 1.0 / 6.0, GAMES);
    // Two copies count once, and two seats of one game as one trial.
    assert_eq!(card("purse", "Token")["seats"], 6000);
    assert_share(&card("purse", "Token")["win_rate"], 0.5, GAMES);
    // No seat has had the deck or the spare card.
    assert_eq!(cards.as_array().unwrap().len(), 3 + 2 + 1);
}

#[test]
fn a_seat_that_is_alone_has_every_zone_and_its_deck_list() {
    let lab = Lab::new("alone");
    let game = "game alone { seats 1 }\ncard \"A\" {}\ncard \"B\" {}\nzone deck: deck, takes list\n\
        zone top: pile\nfirst rule start { deck.top!.set_face(\"B\"); deck.move_to(top) }";
    let (game, list) = (lab.file("alone.fuda", game), lab.file("list.txt", "1 A\n"));
    let report = fuda(&["sim", &game, "--deck", &list, "--cards", "--json"], "").json();
    let cards = report["by_card"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(cards.map(|it| json!([it["zone"], it["card"], it["seats"]]))),
        json!([["deck", "A", 1000], ["deck", "B", 1000], ["top", "B", 1000]])
    );
}

#[test]
fn messages_are_counted_even_if_never_said() {
    let messages = &sim("--messages --json", &[]).json()["by_message"];
    let cheers = named(messages, "cheers");
    assert_around(&cheers["per_game"], 1.0, (2.0 / 3.0 / GAMES).sqrt());
    assert_share(&cheers["share"], 2.0 / 3.0, GAMES);
    let never = named(messages, "never");
    assert!(never["count"] == 0 && never["per_game"]["high"].as_f64() > Some(0.0));
}

#[test]
fn an_entry_has_its_spread() {
    let entries = &sim(ALL, &["--json"]).json()["by_entry"];
    // The difference of two dice has a variance of 35/6.
    let (gap, deviation) = (named(entries, "gap"), (35.0f64 / 6.0).sqrt());
    let numbers = &gap["numbers"];
    assert_around(&numbers["mean"], 0.0, deviation / GAMES.sqrt());
    assert!((numbers["deviation"].as_f64().unwrap() - deviation).abs() < 0.1);
    assert_eq!(
        json!([numbers["min"], numbers["quartiles"], numbers["max"]]),
        json!([-5, [-2, 0, 2], 5])
    );
    for value in -5i32..=5 {
        let bar = find(&gap["histogram"], |it| {
            it["from"] == value && it["to"] == value
        });
        assert_share(&bar["share"], f64::from(6 - value.abs()) / 36.0, GAMES);
    }

    // There are too many different tickets to keep apart.
    let bars = named(entries, "ticket")["histogram"].as_array().unwrap();
    let mut count = 0;
    for bar in bars {
        let [from, to, times] = ["from", "to", "count"].map(|key| bar[key].as_i64().unwrap());
        let expected = (to - from + 1) as f64 / 1e6 * GAMES;
        assert!(
            (times as f64 - expected).abs() < 4.0 * expected.sqrt(),
            "{bar}"
        );
        count += times;
    }
    assert!(count == 3000 && (16..=32).contains(&bars.len()));

    let weather = &named(entries, "today.weather")["values"];
    assert_share(&named(weather, "wet")["share"], 0.25, GAMES);
    assert_eq!(named(entries, "today.is_warm")["values"][0]["name"], "true");
    assert_share(&named(entries, "wins[1]")["numbers"]["mean"], 0.5, GAMES);
    // One card of the seven is marked with 7.
    assert_eq!(named(entries, "marks")["numbers"]["mean"]["mean"], 1.0);
    sim("--entry gaps", &[]).assert_fails(1, "no entry `gaps`; did you mean `gap`?");
}

#[test]
fn the_census_changes_no_game_and_does_not_depend_on_threads_or_shards() {
    let whole = timeless(sim(ALL, &["--json", "--threads", "1"]).json());
    assert_eq!(
        timeless(sim(ALL, &["--json", "--threads", "3"]).json()),
        whole
    );
    for (key, value) in timeless(sim("--json", &[]).json()).as_object().unwrap() {
        assert_eq!(whole[key], *value, "{key}");
    }

    let lab = Lab::new("census");
    let shards = ["1/4", "2/4", "3/4", "4/4"];
    let shards = shards.map(|it| lab.file(&it[..1], &sim(ALL, &["--shard", it]).out));
    let merge = |files: &[&str]| fuda(&[&["sim", "--json", "--merge"], files].concat(), "");
    let merged = merge(&[&shards[3], &shards[0], &shards[2], &shards[1]]);
    assert_eq!(timeless(merged.json()), whole);

    let plain = lab.file("plain", &sim("--shard 2/4", &[]).out);
    merge(&[&shards[0], &plain]).assert_fails(1, "not of the same run");
    let text = fs::read_to_string(&shards[0]).unwrap();
    let damaged = lab.file("damaged", &text.replace("\"shift\":0", "\"shift\":64"));
    merge(&[&damaged]).assert_fails(1, "damaged");
}

#[test]
fn only_finished_games_count() {
    let report = sim(
        ALL,
        &["--json", "--max-decisions", "0", "--max-records", "0"],
    )
    .json();
    for key in ["by_card", "by_message", "by_entry"] {
        assert_eq!(report[key], json!([]), "{key}");
    }
}

#[test]
fn the_page_plots_the_figures_and_keeps_names_as_text() {
    let lab = Lab::new("page");
    let path = lab.path("report.html");
    let text = sim("--entry gap --compare sides=2,6 --report", &[&path]).out;
    let page = fs::read_to_string(&path).unwrap();
    for words in [
        "Seats that had a card in hand",
        "cheers",
        "gap at the end",
        "100.0% (99.8 to 100.0)",
    ] {
        assert!(page.contains(words) && text.contains(words), "{words}");
    }
    assert!(page.contains("Side by side") && page.contains("<svg class=\"above\""));
    assert!(!page.contains("NaN") && !page.contains("src=") && !page.contains("href"));

    // A shard may come from anywhere, with any name in any place.
    let mut shard = sim(ALL, &["--shard", "1/1", "--compare", "sides=6"]).out;
    let names = [
        "high_card",
        "random",
        "sides=6",
        "hand",
        "High",
        "cheers",
        "gap",
        "wet",
        "stack",
    ];
    for name in names {
        let markup = format!("\"<i>{name}&\\u202e\"");
        shard = shard.replace(&format!("\"{name}\""), &markup);
    }
    let shard = lab.file("shard", &shard);
    assert_eq!(
        fuda(&["sim", "--report", &path, "--merge", &shard], "").err,
        ""
    );
    let page = fs::read_to_string(&path).unwrap();
    assert!(!page.contains("<i>") && !page.contains('\u{202e}'));
    for name in names {
        assert!(page.contains(&format!("&lt;i&gt;{name}&amp;")), "{name}");
    }
    sim("--report", &[GAME]).assert_fails(1, "choose another name");
}
