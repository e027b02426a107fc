//! Bots answer legally, and do not cheat.

use fuda_core::bot::{Bot, BotError, Strategy};
use fuda_core::{Answer, Seat, Setup, Step};
use fuda_invariants::{OwnedGame, next_ask, perfect_memory_turns, rng, sight, start};

use crate::subjects::{IN_RUST, at_asks, setups};

type Game = OwnedGame<'static>;

/// Every bot of a game, with a small budget for the search.
fn strategies(game: &Game) -> Vec<Strategy> {
    let all = Strategy::all(game.rules());
    all.map(|bot| bot.strategy.with_iterations(8)).collect()
}

fn bot(strategy: Strategy, game: &Game) -> Bot<Vec<u32>> {
    // What the memory held before must not matter.
    let junk = game.hash() as u32;
    Bot::new(strategy, [3; 32], vec![junk; strategy.memory_words(game)])
}

fn decision(strategy: Strategy, game: &Game, seat: Seat) -> Answer {
    let mut bot = bot(strategy, game);
    let answer = bot.decide(game, seat).unwrap();
    assert_eq!(bot.take_fault(), None, "{game:?} {strategy:?}");
    assert_eq!(
        game.prompt(seat).unwrap().check(&answer),
        Ok(()),
        "{game:?} {strategy:?}"
    );
    answer
}

/// Gives an answer, plays on to the next ask, and tells all that `watcher` saw meanwhile.
fn watch(game: &mut Game, (seat, answer): &(Seat, Answer), watcher: Seat) -> Option<String> {
    game.answer(*seat, answer).ok()?;
    let mut seen = String::new();
    while let Step::Event | Step::Paused = game.advance(u32::MAX).ok()? {
        seen.extend(
            game.view(watcher)
                .event()
                .map(|event| format!("{event:?}\n")),
        );
    }
    // A seat sees how its own cards lie, though its view may sort them.
    let own = game
        .view(watcher)
        .places()
        .filter(|it| it.seat == Some(watcher));
    for place in own {
        let is_hand = game.rules().zone(place.zone)?.owner_sees;
        let note = |card: fuda_core::Card| {
            seen += &format!("{:?}", card.face.filter(|_| is_hand));
            false
        };
        game.clone().edit(|table| table.select(place, note)).ok()?;
    }
    Some(seen + &sight(game.view(watcher)))
}

/// A game that parted from the true one a few answers ago, with other unseen cards and other
/// sealed answers, and has looked the same to `seat` ever since. Having been played, it also has
/// whatever its rules have worked out from its own secrets.
fn twin(now: &Game, history: &[(Game, (Seat, Answer))], seat: Seat, salt: u64) -> Option<Game> {
    let parting = history.first().map_or(now, |(game, _)| game);
    let (mut twin, mut rng) = (parting.clone(), rng(salt));
    twin.redeal(seat, &mut rng).unwrap();
    for (game, given) in history {
        let mut own = given.clone();
        if given.0 != seat && game.view(seat).waiting().count_ones() > 1 {
            own.1 = twin.prompt(given.0)?.sample(&mut rng).unwrap();
        }
        if watch(&mut twin, &own, seat) != watch(&mut game.clone(), given, seat) {
            return None;
        }
    }
    Some(twin)
}

/// Where random play leads from a redeal. It shows any secret that the redeal has left in.
fn imagined_future(game: &Game, seat: Seat) -> u64 {
    let (mut game, mut rng) = (game.clone(), rng(1));
    game.redeal(seat, &mut rng).unwrap();
    game.play_randomly(&mut rng, 40).unwrap();
    game.hash()
}

/// How many twins were compared: in all, with sealed answers in, and in the middle of a chain.
fn compare_twins(setup: &Setup<'static>) -> [usize; 3] {
    let (mut counts, mut asks) = ([0; 3], 0);
    for seed in 0..40 {
        let (mut game, mut rng) = (start(setup, seed), rng(seed));
        let (mut history, mut was_sealed) = (Vec::new(), false);
        while let Some(seat) = next_ask(&mut game)
            .unwrap()
            .filter(|_| history.len() < 150 && asks < 1500)
        {
            asks += 1;
            let has_links = game.view(seat).chain().links().len() > 0;
            let kinds = [asks % 5 == 0, was_sealed, has_links];
            let is_wanted = kinds.iter().zip(counts).any(|(&is, count)| is && count < 6);
            let recent = |back| &history[history.len().saturating_sub(back)..];
            let twins = [6, 3, 1, 0].into_iter().filter(|_| is_wanted);
            if let Some(twin) = twins
                .filter_map(|back| twin(&game, recent(back), seat, asks))
                .next()
            {
                let context = format!("{game:?}, seed {seed}, decision {}", history.len());
                assert_ne!(twin.words(), game.words());
                if !game.has_history() {
                    let futures = [&twin, &game].map(|game| imagined_future(game, seat));
                    assert_eq!(futures[0], futures[1], "{context}");
                }
                for strategy in strategies(&game) {
                    let answers = [&game, &twin].map(|game| decision(strategy, game, seat));
                    assert_eq!(answers[0], answers[1], "{context}: {strategy:?}");
                }
                counts
                    .iter_mut()
                    .zip(kinds)
                    .for_each(|(count, is)| *count += usize::from(is));
            }
            was_sealed = game.view(seat).waiting().count_ones() > 1;
            let answer = game.prompt(seat).unwrap().sample(&mut rng).unwrap();
            history.push((game.clone(), (seat, answer.clone())));
            game.answer(seat, &answer).unwrap();
        }
    }
    counts
}

#[test]
fn two_games_that_look_the_same_get_the_same_decisions() {
    let (mut sealed, mut in_chain) = (0, 0);
    let has_chains = setups().iter().any(|setup| setup.rules().has_chain());
    for setup in setups() {
        let [all, with_sealed, with_links] = compare_twins(&setup);
        assert!(all > 0, "{setup:?} had no twins");
        (sealed, in_chain) = (sealed + with_sealed, in_chain + with_links);
    }
    assert!(
        sealed > 0 && (in_chain > 0) == has_chains,
        "{sealed} sealed, {in_chain} in a chain"
    );
}

#[test]
fn a_search_in_slices_or_in_more_memory_gives_the_same_answer() {
    at_asks(59, |game, seat| {
        let strategy = Strategy::search(game.rules()).with_iterations(20);
        let mut sliced = Bot::new(strategy, [3; 32], vec![0; strategy.memory_words(game) + 99]);
        let mut slices = std::iter::repeat_with(|| sliced.think(game, seat, 3).unwrap());
        assert_eq!(
            slices.find_map(|answer| answer),
            Some(decision(strategy, game, seat))
        );
    });
}

fn first_ask() -> (Game, Strategy) {
    let mut game = start(&Setup::new(*IN_RUST), 1);
    next_ask(&mut game).unwrap();
    (game, Strategy::search(*IN_RUST).with_iterations(100))
}

#[test]
fn a_search_works_in_the_least_memory_and_says_when_it_has_less() {
    let (game, strategy) = first_ask();
    let least = strategy.least_memory_words(&game);
    let decide = |words, seat| Bot::new(strategy, [0; 32], vec![0; words]).decide(&game, seat);
    assert_eq!(
        game.prompt(0).unwrap().check(&decide(least, 0).unwrap()),
        Ok(())
    );
    assert_eq!(decide(least - 1, 0), Err(BotError::Memory(least as u32)));
    assert_eq!(decide(least, 9), Err(BotError::NotAsked));
}

#[test]
fn a_search_can_be_hurried_and_starts_again_when_the_game_moves_on() {
    let (mut game, strategy) = first_ask();
    let mut bot = bot(strategy, &game);
    assert_eq!(bot.think(&game, 0, 5), Ok(None));
    bot.hurry();
    let answer = bot.think(&game, 0, 1).unwrap().unwrap();
    assert_eq!(bot.think(&game, 0, 5), Ok(None));
    bot.hurry();
    game.answer(0, &answer).unwrap();
    next_ask(&mut game).unwrap();
    assert_eq!(bot.think(&game, 0, 1), Ok(None));
    game.answer(0, &bot.decide(&game, 0).unwrap()).unwrap();
}

/// Velleman and Warrington, "What to expect in a game of memory" (2013), for plain pairs.
#[test]
fn the_perfect_memory_figure_agrees_with_the_published_one() {
    let ln2 = std::f64::consts::LN_2;
    let published = (3.0 - 2.0 * ln2) * 100.0 + 7.0 / 8.0 - 2.0 * ln2;
    assert!((perfect_memory_turns(100, 2) - published).abs() < 0.01);
    assert!((perfect_memory_turns(2, 2) - 8.0 / 3.0).abs() < 1e-9);
}

#[test]
fn the_memory_bot_plays_concentration_as_well_as_perfect_memory() {
    let is_wanted = |setup: &Setup<'_>| Strategy::named(setup.rules(), "memory").is_some();
    let rules = setups().into_iter().find(is_wanted).unwrap().rules();
    let mean_turns = |name, games: u32| {
        let (strategy, mut decisions) = (Strategy::named(rules, name).unwrap(), 0);
        for seed in 0..games {
            let mut game = start(&Setup::new(rules), seed.into());
            let mut bot = bot(strategy, &game);
            while let Some(seat) = next_ask(&mut game).unwrap() {
                game.answer(seat, &bot.decide(&game, seat).unwrap())
                    .unwrap();
                decisions += 1;
            }
        }
        f64::from(decisions) / 2.0 / f64::from(games)
    };
    let (perfect, memory) = (perfect_memory_turns(13, 4), mean_turns("memory", 200));
    assert!(
        (memory / perfect - 1.0).abs() < 0.01,
        "{memory} against {perfect}"
    );
    assert!(mean_turns("forgetful", 20) > perfect * 1.1);
}
