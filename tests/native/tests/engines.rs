//! Native code and the interpreter play the same games.
//!
//! Each test plays one game twice over, and compares the two after every call. They must agree in
//! every word of the block, which holds the events, the registers and the fuel that was burnt.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use fuda_core::bot::{Bot, Strategy};
use fuda_core::{Answer, Body, FaultKind, Game, NativeCode, Next, Question, Rng, Rules};
use fuda_core::{Save, Setup, Step, Table};
use fuda_invariants::{OwnedGame, next_ask, rng, start};
use fuda_native_tests::{BUNDLED, BYTECODE, GAMES, corners};
use rand::Rng as _;
use rand::seq::IndexedRandom;

/// How many times as many games an optimised build plays.
const EFFORT: u64 = if cfg!(debug_assertions) { 1 } else { 40 };

/// The interpreter's rules, and the same as native code.
type Engines<'r> = [Rules<'r>; 2];

static HOST: [(&str, Body); 2] = [("wager", wager), ("double", double)];

fn argument(table: &Table<'_>) -> i32 {
    table.arguments().next().unwrap().as_number().unwrap()
}

fn wager(table: &mut Table<'_>) -> Result<Next, FaultKind> {
    let Some((_, Answer::Number(number))) = table.answer() else {
        return Ok(Next::Ask(Question::number(argument(table) as u8, 1, 50)));
    };
    let add = table.view().rules().find_function("add").unwrap();
    table.push(add, &[number]).map(|()| Next::Done)
}

fn double(table: &mut Table<'_>) -> Result<Next, FaultKind> {
    let result = 2 * argument(table);
    table.set_result(&[result]).map(|()| Next::Done)
}

fn engines(code: &'static NativeCode) -> Engines<'static> {
    let engines = [Rules::load(code.pack()), code.rules()];
    let engines = engines.map(|rules| rules.unwrap().with_host(&HOST).unwrap());
    assert_eq!(engines.map(|rules| rules.is_native()), [false, true]);
    engines
}

/// Random seats, options, modules and stacked cards, as far as the game takes them.
fn random_setup<'r>(rules: &'r Rules<'r>, seed: u64) -> Setup<'r> {
    let (mut setup, mut rng) = (Setup::new(rules), rng(seed));
    let mut attempt = |change: &mut dyn FnMut(&mut Setup<'r>)| {
        let mut changed = setup.clone();
        change(&mut changed);
        if changed.check().is_ok() {
            setup = changed;
        }
    };
    attempt(&mut |setup| _ = setup.set_seats(rng.random_range(rules.seats())));
    for option in rules.options() {
        let value = rng.random_range(option.min..=option.max.min(option.min.saturating_add(300)));
        if rng.random_ratio(1, 3) {
            attempt(&mut |setup| _ = setup.set_option(option.label.key(), value));
        }
    }
    for module in rules.modules() {
        attempt(&mut |setup| _ = setup.switch_module(module.id, rng.random()));
    }
    if let (Some(zone), Some(face)) = (rules.find_zone("deck"), rules.faces().next())
        && rng.random_ratio(1, 4)
    {
        let deck = fuda_core::Place { zone, seat: None };
        attempt(&mut |setup| _ = setup.stack_card(deck, face.id));
    }
    setup
}

fn pair<'r>(engines: &'r Engines<'r>, seed: u64) -> [OwnedGame<'r>; 2] {
    [0, 1].map(|engine| start(&random_setup(&engines[engine], seed), seed))
}

/// Does the same to both games, which must come to the same.
#[track_caller]
fn both<'r, T: PartialEq + std::fmt::Debug>(
    games: &mut [OwnedGame<'r>; 2],
    rng: &mut Rng,
    action: impl Fn(&mut OwnedGame<'r>, &mut Rng) -> T,
) -> T {
    let [reference, other] = games;
    let (expected, found) = (action(reference, &mut rng.clone()), action(other, rng));
    let line = reference.line();
    assert_eq!(found, expected, "{reference:?} at {line:?}");
    let mut words = reference.words().iter().zip(other.words());
    let difference = words.position(|(expected, found)| expected != found);
    assert_eq!(difference, None, "a word of {reference:?} at {line:?}");
    found
}

/// Goes on from a save of the game, under other rules.
fn resume<'r>(game: &OwnedGame<'r>, rules: &'r Rules<'r>) -> OwnedGame<'r> {
    let mut buffer = vec![0; game.save_size(false)];
    let save = Save::open(game.save(&mut buffer, false).unwrap()).unwrap();
    Game::restore(rules, &save, vec![0; save.memory_words()]).unwrap()
}

/// What the games of a test have met.
#[derive(Default)]
struct Seen {
    asks: u64,
    events: u64,
    pauses: u64,
    faults: HashSet<FaultKind>,
}

/// Plays step by step, with random fuel and events. The second game changes engine at random asks.
fn step_by_step(code: &'static NativeCode, games: u64, seen: &mut Seen) {
    let engines = engines(code);
    for seed in 0..games * EFFORT {
        let (mut games, mut rng) = (pair(&engines, seed), rng(seed));
        let (mut asks, mut has_events) = (0, true);
        while asks < 150 {
            let fuel = *[1, 2, 7, 100, 5000, u32::MAX, u32::MAX]
                .choose(&mut rng)
                .unwrap();
            has_events ^= rng.random_ratio(1, 20);
            let step = both(&mut games, &mut rng, |game, _| {
                game.set_events(has_events);
                game.set_trace(seed % 4 == 3);
                let step = game.advance(fuel);
                (step, format!("{:?}", game.view(0).event()))
            });
            match step.0 {
                Ok(Step::Event) => seen.events += 1,
                Ok(Step::Paused) => seen.pauses += 1,
                Ok(Step::Over) => break,
                Err(fault) => {
                    seen.faults.insert(fault.kind());
                    break;
                }
                Ok(Step::Ask(seat)) => {
                    asks += 1;
                    if rng.random_ratio(1, 6) {
                        let engine = usize::from(rng.random_ratio(3, 4));
                        games[1] = resume(&games[1], &engines[engine]);
                    }
                    let _ = both(&mut games, &mut rng, |game, rng| {
                        let prompt = game.prompt(seat).unwrap();
                        let (count, answer) = (prompt.count(), prompt.sample(rng).unwrap());
                        let refusal = prompt.check(&Answer::Number(-1)).is_err();
                        game.answer(seat, &answer).unwrap();
                        (count, answer, refusal)
                    });
                }
            }
        }
        both(&mut games, &mut rng, |game, _| game.hash());
        seen.asks += asks;
    }
}

/// Plays in long calls, and counts how often each function starts.
fn in_one_call(code: &'static NativeCode, games: u64) {
    let engines = engines(code);
    let counters = engines.map(|it| Vec::from_iter(it.functions().map(|_| AtomicUsize::new(0))));
    let engines = [0, 1].map(|engine| engines[engine].with_counters(&counters[engine]));
    for seed in 0..games * EFFORT {
        let (mut games, mut rng) = (pair(&engines, seed), rng(seed));
        for limit in [0, 1, 9, 400] {
            let _ = both(&mut games, &mut rng, |game, rng| {
                (game.play_randomly(rng, limit), game.hash())
            });
        }
    }
    let [expected, found] = (counters.each_ref())
        .map(|counters| Vec::from_iter(counters.iter().map(|it| it.load(Ordering::Relaxed))));
    assert!(expected.iter().sum::<usize>() > 0);
    assert_eq!(found, expected, "{code:?}");
}

fn check(codes: &[&'static NativeCode], games: u64) -> Seen {
    let mut seen = Seen::default();
    for code in codes {
        step_by_step(code, games, &mut seen);
        in_one_call(code, games);
    }
    let least = games * codes.len() as u64 / 4;
    assert!(seen.asks > least && seen.events > least && seen.pauses > least);
    seen
}

#[test]
fn bundled_games_agree_in_random_setups() {
    assert!(BUNDLED.len() >= 9);
    check(BUNDLED, 4);
}

#[test]
fn generated_games_agree() {
    check(GAMES, 12);
}

#[test]
fn hosts_recursion_and_faults_agree() {
    use FaultKind::*;
    let kinds = [DivisionByZero, Overflow, OutOfRange, StackFull, EndlessLoop];
    assert_eq!(check(&[&corners::NATIVE], 60).faults, kinds.into());
}

#[test]
fn random_bytecode_agrees() {
    use FaultKind::*;
    let kinds = [NoSuchRule, StackFull, EndlessLoop].into();
    assert!(check(BYTECODE, 300).faults.is_superset(&kinds));
}

#[test]
fn bots_give_the_same_answers() {
    let mut answers = 0;
    for &code in BUNDLED.iter().chain(GAMES) {
        let engines = engines(code);
        let strategies = Strategy::all(&engines[0]).map(|bot| bot.strategy);
        for (seed, strategy) in (0..).zip(strategies) {
            let strategy = strategy.with_iterations(2 * EFFORT as u32);
            let (mut games, mut rng) = (pair(&engines, seed), rng(seed));
            for _ in 0..4 {
                let Ok(Some(seat)) = both(&mut games, &mut rng, |game, _| next_ask(game)) else {
                    break;
                };
                let _ = both(&mut games, &mut rng, |game, rng| {
                    let memory = vec![0; strategy.memory_words(game)];
                    let mut bot = Bot::new(strategy, rng.random(), memory);
                    let answer = bot.decide(game, seat).unwrap();
                    game.answer(seat, &answer).unwrap();
                    (answer, bot.take_fault(), game.play_randomly(rng, 2))
                });
                answers += 1;
            }
        }
    }
    assert!(answers > 100);
}

#[test]
fn code_serves_only_its_own_pack() {
    let (own, other) = (GAMES[0], GAMES[1]);
    let rules = Rules::load(own.pack()).unwrap();
    assert!(!rules.with_native(&[other]).is_native());
    assert!(rules.with_native(&[other, own]).is_native());
}

/// The engines would also agree if all were left to the interpreter.
#[test]
fn every_function_of_the_bundled_games_has_a_body() {
    let code = include_str!(concat!(env!("OUT_DIR"), "/bundled.rs"));
    assert!(code.contains("Body::Pure(") && !code.contains("Body::Impure(None, None)"));
}
