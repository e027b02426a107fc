//! The games with a chain: new cards, a stack in another manner, and many random games.

use std::fmt::Write;
use std::ops::ControlFlow;

use fuda_compiler::{Source, compile, run_tests};
use fuda_core::rand_core::RngCore;
use fuda_core::{Card, Game, Language, Owner, Record, Rules, Save, Setup, View};
use fuda_invariants::{OwnedGame, next_ask, rng, start};

use crate::sources;
use crate::table::load;

const GAMES: [&str; 3] = ["duel", "dogma-blade", "junk-blade"];

fn assert_passes(sources: &[Source]) {
    let report = run_tests(sources).unwrap_or_else(|errors| panic!("{errors}"));
    let failures: Vec<_> = report.failures().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(
        report.warnings.is_empty() && report.passed() > 0,
        "{}",
        report.warnings
    );
}

#[test]
fn a_stack_in_the_manner_of_magic_runs_on_the_same_chain() {
    assert_passes(&[Source::new("stack.fuda", include_str!("stack.fuda"))]);
}

#[test]
fn moments_and_loops_hold_in_their_corners() {
    assert_passes(&[Source::new("moments.fuda", include_str!("moments.fuda"))]);
}

#[test]
fn new_cards_join_from_a_file_of_their_own() {
    let mut files = sources("duel");
    files.push(Source::new(
        "new_cards.fuda",
        include_str!("new_cards.fuda"),
    ));
    assert_passes(&files);
}

#[test]
fn new_cards_bar_summons_and_look_back_on_the_turn() {
    let mut files = sources("duel");
    files.push(Source::new("new_bars.fuda", include_str!("new_bars.fuda")));
    assert_passes(&files);
}

#[test]
fn the_examples_of_the_guide_compile_and_pass() {
    let page = include_str!("../../../docs/chains.md");
    for block in page.split("```fuda").skip(1) {
        let (kind, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let mut files = if kind == " duel" {
            sources("duel")
        } else {
            Vec::new()
        };
        files.push(Source::new("chains.md", text));
        assert_passes(&files);
    }
}

#[test]
fn the_rules_name_no_card() {
    let library = |name| {
        fuda_std::LIBRARIES
            .iter()
            .find(|it| it.name == name)
            .unwrap()
            .files
    };
    let rules = load("duel");
    for (file, text) in library("duel_rules") {
        let named = rules
            .faces()
            .find(|face| text.contains(&face.key().to_string()));
        assert!(named.is_none(), "{file} names {named:?}");
    }
}

#[test]
fn the_state_takes_17_kb_at_most() {
    for name in GAMES {
        let bytes = Setup::new(&load(name)).memory_words() * 4;
        assert!(bytes <= 17 * 1024, "{name} takes {bytes} bytes");
    }
}

#[test]
fn the_winning_lines_win() {
    let lines = [
        (
            "dogma-blade",
            include_str!("../../../tests/golden/dogma-blade.record"),
        ),
        (
            "junk-blade",
            include_str!("../../../tests/golden/junk-blade.record"),
        ),
    ];
    for (name, text) in lines {
        let (rules, record) = (load(name), Record::open(text).unwrap());
        let setup = record.setup(&rules).unwrap();
        let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
        record.replay(&mut game).unwrap();
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winners, outcome.scores), (1, &[8000][..]));
    }
}

fn cards(view: View<'_>) -> Vec<Card> {
    view.places().flat_map(|place| view.cards(place)).collect()
}

/// All that a view tells which could depend on a face: the chain, the prompt, each reason, and the
/// entries that are worked out.
fn account(view: View<'_>) -> String {
    let (chain, mut text) = (view.chain(), format!("{:b}", view.waiting()));
    for link in chain.links().chain(chain.triggers()).chain(chain.lasting()) {
        let _ = write!(text, "{link:?}");
    }
    for happening in chain.happenings() {
        let _ = write!(text, "{:?}", happening.face);
    }
    let computed: Vec<_> = view.rules().entries().filter(|it| it.is_computed).collect();
    for card in cards(view)
        .into_iter()
        .filter(|card| card.face_up || card.place.zone.0 != 0)
    {
        if let Some(refusal) = view.why(card.handle) {
            let _ = write!(text, "{}", refusal.display(view, Language(0)));
        }
        for entry in &computed {
            let _ = write!(
                text,
                "{:?}",
                view.number(entry.id, Owner::Card(card.handle))
            );
        }
    }
    if let Some(prompt) = view.prompt() {
        let _ = write!(text, "{:?}{:?}", prompt.question(), prompt.kind());
        let offer = |choice: fuda_core::Choice<'_>| {
            let _ = write!(text, "{:?}", choice.text);
            ControlFlow::Continue(())
        };
        prompt.choices(offer).unwrap();
    }
    text
}

/// Gives whether the game was in the middle of a chain.
fn assert_a_redeal_looks_the_same(game: &OwnedGame<'_>, seed: u64) -> bool {
    let (seat, mut guess) = ((seed % u64::from(game.seats())) as u8, game.clone());
    guess.redeal(seat, &mut rng(seed)).unwrap();
    assert_eq!(
        cards(guess.view(seat)),
        cards(game.view(seat)),
        "seed {seed}"
    );
    assert_eq!(
        account(guess.view(seat)),
        account(game.view(seat)),
        "seed {seed}"
    );
    if seed.is_multiple_of(16) {
        guess.play_randomly(&mut rng(seed), u64::MAX).unwrap();
    }
    game.view(seat).chain().links().len() > 0
}

fn faces(game: &OwnedGame<'_>) -> Vec<Option<fuda_core::Face>> {
    let mut faces = Vec::from_iter(cards(game.all_seeing_view()).iter().map(|card| card.face));
    faces.sort_unstable();
    faces
}

/// Plays a game for each seed, with every response asked for, and stops once in each to look for
/// a leak. Gives how often that was in the middle of a chain.
fn play_many(rules: &Rules<'_>, seeds: impl Iterator<Item = u64>) -> usize {
    let mut setup = Setup::new(rules);
    setup.set_option("bluff", 1).unwrap();
    let mut in_chains = 0;
    for seed in seeds {
        let (mut game, mut player) = (start(&setup, seed), rng(seed));
        game.set_events(false);
        next_ask(&mut game).unwrap();
        let (dealt, span) = (faces(&game), if game.seats() == 1 { 24 } else { 400 });
        let stop = player.next_u64() % span;
        game.play_randomly(&mut player, stop)
            .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        if game.outcome().is_none() {
            in_chains += usize::from(assert_a_redeal_looks_the_same(&game, seed));
            game.play_randomly(&mut player, 100_000)
                .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        }
        assert!(game.outcome().is_some(), "seed {seed} does not end");
        assert_eq!(faces(&game), dealt, "seed {seed}");
    }
    in_chains
}

#[test]
fn random_games_end_with_no_fault_no_card_lost_and_no_leak() {
    for name in GAMES {
        assert!(play_many(&load(name), 0..60) > 0, "{name}");
    }
}

#[test]
#[ignore = "takes minutes unless optimised; CI runs it"]
fn so_do_100_000_of_each() {
    for name in GAMES {
        let rules = load(name);
        let half = |first| play_many(&rules, (first..100_000).step_by(2));
        let in_chains = std::thread::scope(|scope| {
            let odd = scope.spawn(|| half(1));
            half(0) + odd.join().unwrap()
        });
        println!("{name}: {in_chains} of the redeals were in the middle of a chain");
        assert!(in_chains > 5_000, "{name}");
    }
}

/// The solitaires' cards meet the duel's, in decks drawn from the whole pool.
fn mixed_decks(games: u64) {
    let rules = load("duel");
    let (deck, pool) = (
        rules.find_zone("deck").unwrap(),
        Vec::from_iter(rules.faces()),
    );
    for seed in 0..games {
        let (mut setup, mut player) = (Setup::new(&rules), rng(seed));
        for seat in 0..2 {
            let mut left = pool.clone();
            for _ in 0..20 {
                let face = left.swap_remove(player.next_u32() as usize % left.len());
                setup
                    .add_cards(deck.of(seat), face.id, 2 + usize::from(seat))
                    .unwrap();
            }
        }
        let mut game = start(&setup, seed);
        game.set_events(false);
        game.play_randomly(&mut player, 100_000)
            .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        assert!(
            game.outcome().is_some() && faces(&game).len() == 100,
            "seed {seed}"
        );
    }
}

#[test]
fn mixed_decks_play_to_the_end() {
    mixed_decks(30);
}

#[test]
#[ignore = "takes minutes unless optimised; CI runs it"]
fn so_do_10_000_mixed_decks() {
    mixed_decks(10_000);
}

#[test]
fn a_game_is_saved_and_undone_in_the_middle_of_a_chain() {
    let rules = load("duel");
    let (mut setup, mut player, mut text) = (Setup::new(&rules), rng(1), String::new());
    setup.set_option("bluff", 1).unwrap().set_seed_number(3);
    Record::begin(&mut text, &setup, false).unwrap();
    let (mut game, mut checked) = (start(&setup, 3), 0);
    while let Some(seat) = next_ask(&mut game).unwrap().filter(|_| checked < 2) {
        let (before, is_deep) = (game.clone(), game.view(seat).chain().links().len() > 1);
        let prompt = before.prompt(seat).unwrap();
        let answer = prompt.sample(&mut player).unwrap();
        Record::answer(&mut text, &prompt, &answer).unwrap();
        game.answer(seat, &answer).unwrap();
        next_ask(&mut game).unwrap();
        if is_deep {
            let mut bytes = vec![0; before.save_size(false)];
            let save = Save::open(before.save(&mut bytes, false).unwrap()).unwrap();
            let mut restored = Game::restore(&rules, &save, vec![0; save.memory_words()]).unwrap();
            restored.answer(seat, &answer).unwrap();
            next_ask(&mut restored).unwrap();
            assert_eq!(restored.hash(), game.hash());
            Record::open(&text)
                .unwrap()
                .undo(&mut restored, 1 << seat)
                .unwrap()
                .unwrap();
            assert_eq!(restored.hash(), before.hash());
            checked += 1;
        }
    }
    assert_eq!(checked, 2);
}

#[test]
fn a_pool_of_generated_cards_changes_nothing_of_a_game_without_them() {
    let mut files = sources("duel");
    files.push(Source::new("pool.fuda", fuda_invariants::card_pool(100)));
    let pack = compile(&files)
        .unwrap_or_else(|errors| panic!("{errors}"))
        .pack;
    let hashes = [Rules::load(&pack).unwrap(), load("duel")].map(|rules| {
        let mut game = start(&Setup::new(&rules), 5);
        game.play_randomly(&mut rng(5), 150).unwrap();
        (
            game.words().len(),
            game.outcome().is_some(),
            game.view(0).chain().happenings().len(),
            cards(game.view(0)).len(),
            game.hash(),
        )
    });
    assert_eq!(hashes[0], hashes[1]);
}

/// The position of the offer with this key.
fn offer(game: &OwnedGame<'_>, seat: u8, key: &str) -> Option<fuda_core::Answer> {
    let mut found = None;
    let visited = game.prompt(seat)?.choices(|choice| {
        found = found
            .take()
            .or((choice.text.key() == key).then(|| choice.answer()));
        ControlFlow::Continue(())
    });
    visited.ok().and(found)
}

/// Plays each answer also in a game whose unseen cards differ, and lets everyone pass until
/// something is shown. Gives how many asks were compared, and how many went to other seats.
fn asks_that_differ(rules: &Rules<'_>) -> (usize, usize) {
    let open_faces = |game: &OwnedGame<'_>| {
        let view = game.spectator_view();
        let cards = view.places().flat_map(|place| view.cards(place));
        Vec::from_iter(cards.filter_map(|card| card.face))
    };
    let (mut compared, mut different) = (0, 0);
    for seed in 0..12 {
        let (mut game, mut player) = (start(&Setup::new(rules), seed), rng(seed));
        game.set_events(false);
        while let Some(seat) = next_ask(&mut game).unwrap() {
            let answer = game.prompt(seat).unwrap().sample(&mut player).unwrap();
            let mut pair = [game.clone(), game.clone()];
            pair[1].redeal(seat, &mut player).unwrap();
            game.answer(seat, &answer).unwrap();
            let is_main = offer(&pair[0], seat, "end_turn").is_some();
            let mut next = is_main.then(|| (seat, [answer.clone(), answer]));
            while let Some((seat, answers)) = next.take() {
                let [one, other] = [0, 1].map(|index| {
                    pair[index].answer(seat, &answers[index]).unwrap();
                    next_ask(&mut pair[index]).unwrap()
                });
                if open_faces(&pair[0]) != open_faces(&pair[1]) {
                    break;
                }
                compared += 1;
                different += usize::from(one != other);
                next = one.and_then(|seat| {
                    let [one, other] = [0, 1].map(|index| offer(&pair[index], seat, "pass"));
                    Some((seat, [one?, other?]))
                });
            }
        }
    }
    (compared, different)
}

#[test]
fn who_is_asked_does_not_hang_on_unseen_cards() {
    let (compared, different) = asks_that_differ(&load("duel"));
    assert!(
        compared > 1000 && different == 0,
        "{different} of {compared}"
    );
    // The first release asked only a seat that had a response.
    let released = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/fixtures/0.1/duel.pack"
    );
    let pack = std::fs::read(released).unwrap();
    assert!(asks_that_differ(&Rules::load(&pack).unwrap()).1 > 0);
}

#[test]
fn a_card_that_works_from_the_hand_has_every_hand_asked() {
    let mut files = sources("duel");
    let cards = r#"
        card "Ambusher" { level = 1; atk = 0; def = 0; effect quick from hand { me.draw(1) } }
        card "Lurker" {
          level = 1; atk = 0; def = 0
          effect trigger from hand may when any normal_summoned { me.draw(1) }
        }
        rule summon_against(face: Face) {
          hand[0].add("Gemini Elf"); hand[1].add(face); deck[1].add(face)
          push main_phase(main_1)
        }"#;
    files.push(Source::new("hand.fuda", cards));
    let pack = compile(&files).unwrap().pack;
    let rules = Rules::load(&pack).unwrap();
    let asked = ["Gemini Elf", "Ambusher", "Lurker"].map(|held| {
        let mut game = start(&Setup::new(&rules), 1);
        let (rule, face) = (rules.find_function("summon_against"), rules.find_face(held));
        game.clear_stack();
        game.edit(|table| table.push(rule.unwrap(), &[face.unwrap().0.into()]))
            .unwrap();
        let (mut asked, mut choices) = (Vec::new(), 0);
        while let Some(seat) = next_ask(&mut game).unwrap() {
            let keys = ["summon", "pass", "decline"];
            let Some(answer) = keys.iter().find_map(|key| offer(&game, seat, key)) else {
                break;
            };
            asked.push(seat);
            choices += usize::from(seat == 1 && game.prompt(1).unwrap().count() != Ok(1));
            game.answer(seat, &answer).unwrap();
        }
        assert_eq!(choices > 0, held != "Gemini Elf", "{held}");
        asked
    });
    assert!(asked[0] == asked[1] && asked[0] == asked[2], "{asked:?}");
}
