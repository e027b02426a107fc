//! `fuda sim`.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::{Run, fuda};

/// Seat 0 wins unless the die shows less than `needed`. It then picks one of three cards.
const DICE: &str = r#"
game dice { seats 2; option needed: 0..6 = 2; option unlucky: 0..9 = 9 }
use decks
zone deck: deck
zone hand: hand, per seat, capacity 5
var rolls: List<Int, 4>

first rule start {
  deck.add_playing_cards()
  deck.shuffle()
  deck.draw(3, to: hand[0])
  rolls.add(random(6))
  run choose
  if rolls[0] == 7 { run impossible }
  assert rolls[0] != unlucky
  finish(winners: Seat(if rolls[0] < needed { 1 } else { 0 }))
}
rule choose { (ask 0 pick hand[0]).move_to(deck) }
rule impossible { deck.shuffle() }
"#;

/// A folder of its own for a test, with the game in it.
pub struct Lab(PathBuf);

impl Lab {
    pub fn new(name: &str) -> Self {
        let lab = Self(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("sim-{name}")));
        let _ = fs::remove_dir_all(&lab.0);
        fs::create_dir_all(&lab.0).unwrap();
        lab.file("dice.fuda", DICE);
        lab
    }

    pub fn path(&self, name: &str) -> String {
        self.0.join(name).to_str().unwrap().to_owned()
    }

    pub fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn sim(&self, options: &str, more: &[&str]) -> Run {
        let (game, faults) = (self.path("dice.fuda"), self.path("faults"));
        let mut arguments = vec!["sim", &game, "--faults", &faults];
        arguments.extend(options.split_whitespace().chain(more.iter().copied()));
        fuda(&arguments, "")
    }
}

pub fn timeless(mut report: Value) -> Value {
    assert!(report["seconds"].take().is_number());
    report
}

#[track_caller]
fn assert_covers(interval: &Value, truth: f64) {
    let [low, high] = ["low", "high"].map(|end| interval[end].as_f64().unwrap());
    assert!(
        low <= truth && truth <= high && high - low < 0.06,
        "{interval}"
    );
}

#[test]
fn the_report_has_what_the_rules_imply() {
    let report = Lab::new("report")
        .sim("--games 3000 --seed 1 --json", &[])
        .json();
    assert_eq!(
        [&report["games"], &report["decisions"], &report["faults"]],
        [3000, 3000, 0]
    );
    assert_covers(&report["by_seat"][0]["win_rate"], 4.0 / 6.0);
    assert_eq!(
        report["wins"][1],
        3000 - report["wins"][0].as_u64().unwrap()
    );
    assert_eq!(report["never_ran"], json!(["impossible"]));
    assert_eq!(report["choices"]["mean"], 3.0);
    assert_eq!(
        report["length"]["histogram"],
        json!([{ "from": 1, "to": 1, "count": 3000 }])
    );
    let capacities = report["capacities"].as_array().unwrap();
    for (name, fullest, room) in [("cards", 52, 64), ("zone hand", 3, 5), ("list rolls", 1, 4)] {
        let expected = json!({ "name": name, "fullest": fullest, "capacity": room });
        assert!(capacities.contains(&expected), "{name}: {capacities:?}");
    }
}

#[test]
fn threads_shards_and_inspection_change_nothing() {
    let lab = Lab::new("shards");
    let options = "--games 301 --seed 5 --bots search:6,random --rotate --json";
    let whole = timeless(lab.sim(options, &["--threads", "1"]).json());
    assert_eq!(
        timeless(lab.sim(options, &["--threads", "3"]).json()),
        whole
    );
    let shards = ["1/3", "2/3", "3/3"]
        .map(|shard| lab.file(&shard[..1], &lab.sim(options, &["--shard", shard]).out));
    let merge = |files: &[&str]| fuda(&[&["sim", "--json", "--merge"], files].concat(), "");
    assert_eq!(
        timeless(merge(&[&shards[2], &shards[0], &shards[1]]).json()),
        whole
    );

    let short = merge(&[&shards[0], &shards[2]]);
    assert!(short.status == 1 && short.err.contains("missing: 2/3"));
    assert!(short.out.contains(r#""complete":false"#), "{}", short.out);
    merge(&[&shards[0], &shards[0]]).assert_fails(1, "the same shard");
    let other = lab.file(
        "other",
        &lab.sim("--games 301 --seed 6 --shard 2/3", &[]).out,
    );
    merge(&[&shards[0], &other]).assert_fails(1, "not of the same run");
    merge(&[&lab.path("dice.fuda")]).assert_fails(1, "not what `fuda sim --shard` prints");

    let hash = |options| lab.sim(options, &["--json"]).json()["hash"].clone();
    assert_eq!(
        hash("--seed 1 --inspect 0"),
        hash("--seed 1 --inspect 1000")
    );
    assert_ne!(hash("--seed 1"), hash("--seed 2"));
}

#[test]
fn each_fault_leaves_a_record_that_faults_again() {
    let lab = Lab::new("faults");
    let run = lab.sim(
        "--games 30 --seed 1 --inspect 9 --set unlucky=3 --json",
        &[],
    );
    let report: Value = serde_json::from_str(&run.out).unwrap();
    let records = report["troubles"][0]["records"].as_array().unwrap();
    assert!(run.status == 1 && !records.is_empty());
    assert_eq!(
        (&report["faults"], &report["decisions"]),
        (&json!(records.len()), &json!(30))
    );
    for record in records {
        let replay = fuda(
            &[
                "replay",
                &lab.path(&format!("faults/{}", record.as_str().unwrap())),
            ],
            "",
        );
        assert!(
            replay.status == 1 && replay.err.contains("rolls[0] != unlucky"),
            "{}",
            replay.err
        );
    }
}

#[test]
fn a_game_that_goes_on_too_long_is_given_up() {
    let lab = Lab::new("long");
    let report = lab
        .sim("--games 2 --inspect 1 --max-decisions 0 --json", &[])
        .json();
    assert_eq!(
        (&report["unfinished"], &report["wins"]),
        (&json!(2), &json!([0, 0]))
    );
}

#[test]
fn values_of_an_option_are_compared() {
    let lab = Lab::new("compare");
    let csv = lab.path("out.csv");
    let report = lab
        .sim(
            "--games 2000 --seed 1 --compare needed=0,2..3 --json --csv",
            &[&csv],
        )
        .json();
    assert_eq!(report["games"], 6000);
    for (run, needed) in [(0, 0), (1, 2), (2, 3)] {
        assert_eq!(
            report["compare"][run]["setting"],
            format!("needed={needed}")
        );
        assert_covers(
            &report["compare"][run]["by_seat"][1]["win_rate"],
            f64::from(needed) / 6.0,
        );
    }
    let csv = fs::read_to_string(csv).unwrap();
    assert_eq!(csv.lines().count(), 1 + 3 * 3);
    assert!(
        csv.contains("\nneeded=0,seat,0,2000,0,0,2000,1,2000,1.00000,"),
        "{csv}"
    );
    assert!(csv.contains("\nneeded=0,bot,random,2000,0,0,2000,2,2000,0.50000,"));
}

#[test]
fn no_games_give_no_figures() {
    let lab = Lab::new("none");
    let shard = lab.sim("--games 1 --seed 1 --shard 1/2 --compare needed=1,2", &[]);
    let first = &shard.json()["compare"][0];
    for figure in [
        &first["by_seat"][0]["score"],
        &first["by_bot"][0]["win_rate"],
        &first["length"]["mean"],
    ] {
        assert_eq!(figure, &Value::Null);
    }
    assert_eq!(first["never_ran"], json!([]));
    let (shard, csv) = (lab.file("shard", &shard.out), lab.path("out.csv"));
    let text = fuda(&["sim", "--csv", &csv, "--merge", &shard], "").out;
    assert!(
        text.contains("needed=2") && !text.contains("0.0") && !text.contains("Never ran"),
        "{text}"
    );
    let csv = fs::read_to_string(csv).unwrap();
    assert!(
        csv.contains("\nneeded=1,seat,0,0,0,0,0,1,0,,,,,,,,\n"),
        "{csv}"
    );
}

#[test]
fn the_profile_counts_each_rule_card() {
    let report = Lab::new("profile")
        .sim("--games 10 --profile --json", &[])
        .json();
    let cards = report["profile"]["rule_cards"].as_array().unwrap();
    let mut names: Vec<_> = cards
        .iter()
        .map(|card| card["name"].as_str().unwrap())
        .collect();
    names.sort_unstable();
    assert_eq!(names, ["choose", "start"]);
    assert!(cards.iter().all(|card| card["runs_per_game"] == 1.0));
}

fn never_ran(call: &str) -> Vec<String> {
    let call = format!("sim {call} --seed 1 --inspect 0 --json");
    let report = fuda(&Vec::from_iter(call.split(' ')), "").json();
    serde_json::from_value(report["never_ran"].clone()).unwrap()
}

#[test]
fn a_modules_handlers_are_among_what_never_ran() {
    // A first round has no beggar to go out first, and always has 8s. `coup` is off, and only a
    // redeal calls the handler `blind_cards.redealt`.
    let rules = "eight_cut,gekokujo,blind_cards";
    let idle = never_ran(&format!("daifugo --games 5 --set rounds=1 --rules {rules}"));
    assert_eq!(idle, ["gekokujo.going_out"]);
}

#[test]
fn so_are_the_games_own_handlers() {
    let lab = Lab::new("handlers");
    let handlers = "hook rolled(die: Int)\nhook ended\nvar luck: Int\n\
        on rolled(die) if die == 7 { luck += 1 }\non ended { luck -= 1 }";
    let game = DICE.replace("  run choose", "  rolled(rolls[0]); ended()");
    lab.file("dice.fuda", &(game + handlers));
    let report = lab.sim("--games 10 --json", &[]).json();
    assert_eq!(
        report["never_ran"],
        json!(["choose", "impossible", "on rolled"])
    );
}

#[test]
fn each_effect_that_never_ran_is_named_once() {
    // Neither starter deck has Trade-In, which has a cost, or Cyber Valley, with three effects.
    let idle = never_ran("duel --games 20");
    let of = |card| Vec::from_iter(idle.iter().filter(|name| name.starts_with(card)));
    assert_eq!(of("Trade-In"), ["Trade-In/1"]);
    assert_eq!(
        of("Cyber Valley"),
        ["Cyber Valley/1", "Cyber Valley/2", "Cyber Valley/3"]
    );
    assert!(idle.contains(&"D.D.R. - Different Dimension Reincarnation/1".into()));
    assert!(of("Pot of Greed").is_empty() && of("Skill Drain").is_empty());
}

#[test]
fn the_shards_of_every_format_still_merge() {
    for release in ["0.1", "0.2"] {
        let folder = format!("{}/tests/shards/{release}", env!("CARGO_MANIFEST_DIR"));
        let [one, two, whole] = ["1", "2", "whole"].map(|name| format!("{folder}/{name}.json"));
        let whole: Value = serde_json::from_slice(&fs::read(whole).unwrap()).unwrap();
        let merged = fuda(&["sim", "--json", "--merge", &one, &two], "").json();
        for (key, value) in timeless(whole).as_object().unwrap() {
            assert!(value.is_null() || merged[key] == *value, "{release}: {key}");
        }
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    // The compiler makes no such names, but a pack or a shard may come from anywhere.
    let lab = Lab::new("formulas");
    let shard = lab.sim("--games 1 --seed 1 --shard 1/1", &[]).out;
    for (name, cell) in [
        ("=1+1", "'=1+1"),
        ("+a", "'+a"),
        ("-a", "'-a"),
        ("@a", "'@a"),
        (" ＝a", "' ＝a"),
        ("\t=a\x1b", "\\t=a\\u{1b}"),
    ] {
        let name = json!(name).to_string();
        let shard = shard.replace("\"random\"", &name);
        let shard = shard.replace("\"variant\":null", &format!("\"variant\":{name}"));
        let (shard, csv) = (lab.file("shard", &shard), lab.path("out.csv"));
        assert_eq!(fuda(&["sim", "--csv", &csv, "--merge", &shard], "").err, "");
        let csv = fs::read_to_string(csv).unwrap();
        assert!(csv.contains(&format!("\n{cell},bot,{cell},1,")), "{csv}");
    }
}

#[test]
fn wrong_options_are_named() {
    let lab = Lab::new("wrong");
    for (options, status, message) in [
        ("--bots clever", 1, "no bot `clever`; it has search, random"),
        ("--bots search:0", 1, "from 1 to 10000000"),
        (
            "--bots random,random,random",
            1,
            "names 3 bots, but the seats are 2",
        ),
        ("--compare needed=5..7", 1, "cannot be `7`"),
        ("--compare needed=1..2000000000", 2, "at most 64 values"),
        ("--shard 1/2", 2, "--seed"),
        ("--seed 1 --shard 3/2", 2, "I/N"),
        ("--games 0", 2, "--games"),
    ] {
        lab.sim(options, &[]).assert_fails(status, message);
    }
    fuda(&["sim"], "").assert_fails(2, "GAME");
}

#[test]
fn the_manual_is_right() {
    let page = include_str!("../../../docs/bots.md");
    // These depend on the machine and on how the compiler lays code out.
    let varying = regex_lite::Regex::new(r"[\d.]+ s,|Fullest (stack|steps).*").unwrap();
    let examples = Vec::from_iter(page.split("```console\n$ fuda ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let example = example.split("```").next().unwrap();
        let (call, shown) = example.split_once('\n').unwrap();
        let run = fuda(&Vec::from_iter(call.split(' ')), "");
        assert_eq!(
            varying.replace_all(&run.out, ""),
            varying.replace_all(shown, "")
        );
    }
}

#[test]
fn seats_and_rules_are_compared_as_their_own_runs_play() {
    let sim = |more: &str| {
        let call = format!("sim daifugo --games 3 --inspect 0 --seed 4 --set rounds=1 {more}");
        fuda(&Vec::from_iter(call.split(' ')), "")
    };
    for (key, values) in [("seats", ["3", "5"]), ("rules", ["base", "+eight_cut"])] {
        let report = sim(&format!("--json --compare {key}={}", values.join(","))).json();
        for (index, value) in values.into_iter().enumerate() {
            let alone = sim(&format!("--json --{key}={value}")).json();
            assert_eq!(report["compare"][index]["hash"], alone["hash"]);
        }
    }
    let table = sim("--compare seats=3,5").out;
    let row = table
        .lines()
        .find(|it| it.starts_with("Seat 4, random: wins"));
    assert_eq!(row.unwrap().split_whitespace().nth(4), Some("-"), "{table}");
}

#[test]
fn a_bot_with_no_legal_answer_is_pointed_out() {
    let lab = Lab::new("chance");
    let bots = "bot lost { answer deck.top }\nbot sure { answer hand[me].top }";
    let bots = lab.file("bots.fuda", bots);
    let count = |bot| {
        let run = lab.sim("--games 30 --json --bots", &[bot, "--with", &bots]);
        run.json()["random_answers"].clone()
    };
    assert_eq!(count("lost"), json!([{ "name": "lost", "count": 30 }]));
    assert_eq!(count("sure"), json!([]));
}

#[test]
fn decks_are_compared_and_a_fault_in_thought_fails_the_run() {
    let lab = Lab::new("decks");
    let game = lab.file(
        "decks.fuda",
        "game decks { seats 2 }\ncard ace\nzone deck: deck, per seat, takes list
         secret var die: Int\nredeal(seat) { die = 6 / die }
         first rule start { ask 0 number 1..2; finish(winners: Seat.max_by(deck[it].count)!) }",
    );
    let [few, some, many] = [1, 2, 3].map(|n| lab.file(&n.to_string(), &format!("{n} ace")));
    let (faults, decks) = (lab.path("faults"), format!("deck={few},{many}"));
    let sim = |more: &[&str]| {
        let call = ["sim", &game, "--games", "4", "--json", "--faults", &faults];
        fuda(&[&call, more].concat(), "")
    };
    let report = sim(&["--deck", &some, "--compare", &decks]).json();
    assert_eq!(report["compare"][0]["wins"], json!([0, 4]));
    assert_eq!(report["compare"][1]["wins"], json!([4, 0]));
    let run = sim(&["--bots", "search:4"]);
    assert!(
        run.status == 1 && run.err.contains("while a bot thought"),
        "{}",
        run.err
    );
}
