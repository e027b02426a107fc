//! Progress that is exported under one version of a game and imported under another.

use fuda_compiler::{Source, compile};
use fuda_core::{Checkpoint, CheckpointError, Event, Game, Language, Owner, Rules, Setup, Step};

const COMMON: &str = "game quest { seats 2; option size: Size = small }
    checkpoint rule camp { finish(score: [random(1000), random(1000)]) }\n";

const OLD: &str = r#"
    enum Size { small, large }
    enum Mood { calm, angry, sly }
    record Relic { level: Int, mood: Mood, face: Face }
    card "Imp" {}
    card "Orc" {}
    card "Elf" {}
    zone deck: deck, per seat
    zone shop: row
    var gold: Int per seat
    var edge: Int per card
    var mood: Mood
    var moods: Set<Mood>
    var pet: Card?
    var rival: Card?
    var team: Cards
    var relics: List<Relic, 4>
    var path: List<Int, 3>
    var prices: Map<Face, Int, 3>
    var flag: Int
    var gone: Int
    first rule start {
      for face in ["Imp", "Orc", "Elf"] { let card = deck[1].add(face); card.edge = deck[1].count }
      shop.add("Imp").turn_down()
      gold[1] = 7 + random(1)
      mood = sly
      moods = [calm, sly]
      pet = deck[1].top
      rival = deck[1].at(1)
      team = deck[1]
      relics = [Relic(1, sly, "Orc"), Relic(2, calm, "Elf")]
      path = [4, 5, 6]
      prices["Orc"] = 8
      prices["Elf"] = 9
      flag = 1
      gone = random(1000)
      push camp
    }"#;

/// Everything is in another order, and `Orc`, `shop` and `gone` have gone.
const NEW: &str = r#"
    enum Size { tiny, large, small }
    enum Mood { sly, brave, calm }
    record Relic { face: Face, owner: Seat?, mood: Mood, level: Int }
    card "Elf" {}
    card "Bat" {}
    card "Imp" {}
    zone grave: pile
    zone deck: deck, per seat
    var luck: Int = 13
    var flag: Bool
    var prices: Map<Face, Int, 3>
    var path: List<Int, 2>
    var relics: List<Relic, 4>
    var team: Cards
    var rival: Card?
    var pet: Card?
    var moods: Set<Mood>
    var mood: Mood
    var edge: Int per card
    var gold: Int per seat
    first rule start { push camp }"#;

fn pack(text: &str) -> Vec<u8> {
    compile(&[Source::new("quest.fuda", text)])
        .unwrap_or_else(|errors| panic!("{errors}"))
        .pack
}

type Played<'r> = Game<'r, Vec<u32>>;

fn at_checkpoint<'r>(rules: &'r Rules<'r>) -> Played<'r> {
    let mut setup = Setup::new(rules);
    setup.set_seed_number(3);
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    while !matches!(game.spectator_view().event(), Some(Event::Checkpoint)) {
        assert_eq!(game.export(&mut []), Err(CheckpointError::NotReached));
        assert_eq!(game.advance(1000), Ok(Step::Event));
    }
    game
}

fn export(game: &Played<'_>) -> Vec<u8> {
    let Err(CheckpointError::NoRoom(size)) = game.export(&mut []) else {
        panic!("an empty buffer should give the size");
    };
    game.export(&mut vec![0; size]).unwrap().to_vec()
}

fn import<'r>(
    rules: &'r Rules<'r>,
    bytes: &[u8],
) -> Result<(Played<'r>, Vec<String>), CheckpointError> {
    let (checkpoint, mut losses) = (Checkpoint::open(bytes)?, Vec::new());
    let setup = checkpoint.setup(rules)?;
    let memory = vec![0; setup.memory_words()];
    let game = Game::import(&setup, &checkpoint, memory, &mut |loss| {
        losses.push(format!("{loss:?}"))
    })?;
    Ok((game, losses))
}

fn shown(game: &Played<'_>, key: &str, owner: Owner) -> String {
    let view = game.all_seeing_view();
    let reading = view
        .entry(game.rules().find_entry(key).unwrap(), owner)
        .unwrap();
    view.display(reading.value(), Language(0)).to_string()
}

fn scores(mut game: Played<'_>) -> Vec<i32> {
    while game.advance(1000).unwrap() != Step::Over {}
    game.outcome().unwrap().scores.to_vec()
}

#[test]
fn the_same_pack_loses_nothing_and_draws_the_same_numbers() {
    let pack = pack(&[COMMON, OLD].concat());
    let rules = Rules::load(&pack).unwrap();
    let game = at_checkpoint(&rules);
    let (mut resumed, losses) = import(&rules, &export(&game)).unwrap();
    assert_eq!(losses, [""; 0]);
    assert_eq!(resumed.advance(1000), Ok(Step::Event));
    assert_eq!(export(&resumed), export(&game));
    let in_shop = resumed
        .view(0)
        .cards(rules.find_zone("shop").unwrap())
        .next();
    assert_eq!(in_shop.unwrap().remembered, None);
    assert_eq!(scores(resumed), scores(game));
}

#[test]
fn a_patch_keeps_by_name_and_reports_the_rest() {
    let (old, new) = (pack(&[COMMON, OLD].concat()), pack(&[COMMON, NEW].concat()));
    let (old, new) = (Rules::load(&old).unwrap(), Rules::load(&new).unwrap());
    let (game, losses) = import(&new, &export(&at_checkpoint(&old))).unwrap();
    assert_eq!(
        losses,
        [
            r#"Card { face: "Orc", zone: "deck", seat: Some(1) }"#,
            r#"Card { face: "Imp", zone: "shop", seat: None }"#,
            r#"Value("rival")"#,
            r#"Value("relics")"#,
            r#"Value("path")"#,
            r#"Value("prices")"#,
            r#"Value("flag")"#,
            r#"Entry("gone")"#,
        ]
    );
    for (key, value) in [
        ("luck", "13"),
        ("flag", "no"),
        ("mood", "sly"),
        ("moods", "sly, calm"),
        ("pet", "Elf"),
        ("rival", "none"),
        ("team", "Imp, Elf"),
        ("relics", "Elf, none, calm, 2"),
        ("path", "4, 5"),
        ("prices", "Elf: 9"),
    ] {
        assert_eq!(shown(&game, key, Owner::Global), value, "{key}");
    }
    assert_eq!(shown(&game, "gold", Owner::Seat(1)), "7");
    let view = game.all_seeing_view();
    let deck = view.cards(new.find_zone("deck").unwrap().of(1));
    let edges = deck.map(|card| shown(&game, "edge", Owner::Card(card.handle)));
    assert_eq!(edges.collect::<Vec<_>>(), ["1", "3"]);
    assert_eq!(
        view.option(new.find_option("size").unwrap()).as_number(),
        Some(2)
    );
}

#[test]
fn what_cannot_be_taken_up_is_refused() {
    let source = [COMMON, OLD].concat();
    let old = pack(&source);
    let old = Rules::load(&old).unwrap();
    let bytes = export(&at_checkpoint(&old));
    for (from, to, message) in [
        (
            "checkpoint rule",
            "rule",
            "the game has no checkpoint `camp` any more",
        ),
        (
            "game quest",
            "game other",
            "the checkpoint is of another game",
        ),
    ] {
        let new = pack(&source.replace(from, to));
        let error = import(&Rules::load(&new).unwrap(), &bytes).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        assert!(import(&old, &damaged).is_err() && import(&old, &bytes[..at]).is_err());
    }
    for crowded in ["push camp, camp", "run camp"] {
        let pack = pack(&source.replace("push camp", crowded));
        let exported = at_checkpoint(&Rules::load(&pack).unwrap())
            .export(&mut [])
            .map(drop);
        assert_eq!(exported, Err(CheckpointError::StackNotEmpty));
    }
}

#[test]
fn a_record_that_holds_only_none_is_not_none() {
    let text = "enum Size { small }; record Bid { amount: Int? }
        var empty: Bid?; var full: Bid?; var absent: Bid?
        first rule start { empty = Bid(none); full = Bid(3); push camp }";
    let pack = pack(&[COMMON, text].concat());
    let rules = Rules::load(&pack).unwrap();
    let game = at_checkpoint(&rules);
    let (resumed, losses) = import(&rules, &export(&game)).unwrap();
    assert_eq!(losses, [""; 0]);
    for game in [&game, &resumed] {
        let view = game.all_seeing_view();
        let is_record = ["empty", "full", "absent"].map(|key| {
            let reading = view.entry(rules.find_entry(key).unwrap(), Owner::Global);
            matches!(reading.unwrap().value(), fuda_core::Value::Record(_))
        });
        assert_eq!(is_record, [true, true, false]);
        assert!(shown(game, "full", Owner::Global).contains('3'));
    }
}

/// Its score is 10, and 1 for a waiting trigger, 300 and 4,000 for two lasting effects, and 50,000
/// if the first of those is still on its target.
const CAMP: &str = include_str!("../../../tests/fixtures/0.2/camp.fuda");

#[test]
fn the_chain_is_carried_or_its_loss_is_told() {
    let old = pack(CAMP);
    let old = Rules::load(&old).unwrap();
    let game = at_checkpoint(&old);
    let bytes = export(&game);
    let (mut resumed, _) = import(&old, &bytes).unwrap();
    assert_eq!(resumed.advance(1000), Ok(Step::Event));
    assert_eq!(
        (resumed.hash(), export(&resumed)),
        (game.hash(), bytes.clone())
    );

    let new_first =
        "card \"Gong\" { effect listener must when rested { echoes = 0 } }\ncard \"Bell\" {";
    let card = |face| format!("Card {{ face: \"{face}\", zone: \"shelf\", seat: None }}");
    let effect = |key| format!("Effect(\"{key}\")");
    for (from, to, score, lost) in [
        ("rung, rested", "rested, rung", 54_311, vec![]),
        ("card \"Bell\" {", new_first, 54_311, vec![]),
        (
            "effect listener must when rung { echoes += 1 }",
            "",
            54_310,
            vec![effect("Bell/1")],
        ),
        (
            "Charm",
            "Amulet",
            4011,
            vec![card("Charm"), effect("Charm")],
        ),
        (
            "Hero",
            "Knight",
            11,
            vec![card("Hero"), effect("Charm"), effect("Hero")],
        ),
        (
            "use chains",
            "use chains\nchain { lasting 1 }",
            50_311,
            vec![effect("Hero")],
        ),
    ] {
        assert!(CAMP.contains(from));
        let new = pack(&CAMP.replace(from, to));
        let new = Rules::load(&new).unwrap();
        let (game, losses) = import(&new, &bytes).unwrap();
        assert_eq!((scores(game), losses), (vec![score], lost), "{to}");
    }

    let plain = pack("game camp { seats 1 }\nfirst rule start {}\ncheckpoint rule camp {}");
    let plain = Rules::load(&plain).unwrap();
    let (_, losses) = import(&plain, &bytes).unwrap();
    assert!(
        losses.ends_with(&["Bell/1", "Charm", "Hero"].map(effect)),
        "{losses:?}"
    );
}

#[test]
fn each_released_version_of_a_checkpoint_opens() {
    let pack = pack(CAMP);
    let rules = Rules::load(&pack).unwrap();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/0.2");
    // Version 1 has no chain.
    for (version, score) in [(1, 10), (2, 54_311)] {
        let bytes = std::fs::read(format!("{folder}/camp-{version}.checkpoint")).unwrap();
        let (game, losses) = import(&rules, &bytes).unwrap();
        assert_eq!(
            (bytes[8], scores(game), losses),
            (version, vec![score], vec![])
        );
    }
}
