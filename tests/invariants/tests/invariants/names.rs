//! Whatever a game calls its cards, all that it stores opens again as the same game.

use fuda_compiler::{Source, compile};
use fuda_core::rand_core::RngCore;
use fuda_core::{Checkpoint, CheckpointError, Event, Face, Game, Record, Rules, Save, Setup, Step};
use fuda_invariants::{OwnedGame, rng, start};

/// What means something to a record, to a line, or as another card's key.
const PIECES: [&str; 26] = [
    "", " ", "  ", "\n", "\\", "\\n", "\"", "#", " #2", "=", " = 5", ":", ", ", "(", ")", "[0]",
    "\u{a0}", "\u{3000}", "\u{2028}", "\u{feff}", "札", "imp", "As", "token:1", "hash ", "0 ",
];

/// Each name is that of a face and of its effect, in the setup and in answers.
fn source(names: &[String]) -> String {
    let mut source = String::from(
        "game names { seats 1; option case: Case = a; option opener: Effect = Effect(0) }
        use playing_cards; use chains
        enum Cause { rung }; enum Case { a, A }
        zone hand: hand, per seat, takes list; zone deck: deck
        style ringer from hand
        card imp {}; card token: 1..2 {}; card blue: playing {}
        var kept: Face?
        first rule start { deck.add(blue(0)); deck.add(♠A); deck.shuffle(); push camp, turn }
        rule turn {
          let one = ask 0 pick hand[0]
          let some = ask 0 pick 0..3 of hand[0]
          for card in some { for it in card.effects { add_lasting(card, 0, on: [one], effect: it) } }
          ask 0 choose { for card in hand[0] { let face = card.face; name(face) => kept = face } }
          ask 0 choose { for it in Effect { ring(it) n in 1..9 => set_score(0, 10 * Int(it) + n) } }
        }
        checkpoint rule camp {}
        text en { name(face: Face) \"{face}\"; ring(effect: Effect) \"{effect}\" }\n",
    );
    for name in names {
        let name = name
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n");
        source += &format!("card \"{name}\" {{ effect ringer may when rung {{}} }}\n");
    }
    source
}

/// Every card's face by its number, which two faces of one key do not share.
fn faces(game: &OwnedGame<'_>) -> Vec<Option<Face>> {
    let (view, rules) = (game.all_seeing_view(), game.rules());
    let places = ["hand", "deck"].map(|key| rules.find_zone(key).unwrap());
    let cards = view.cards(places[0].of(0)).chain(view.cards(places[1]));
    cards.map(|card| card.face).collect()
}

fn check(rules: &Rules<'_>, seed: u64) {
    let (mut setup, mut rng) = (Setup::new(rules), rng(seed));
    let hand = rules.find_zone("hand").unwrap().of(0);
    for face in rules.faces() {
        if face.playing_card.is_none_or(|card| card.number() == 0) {
            setup.add_cards(hand, face.id, 1).unwrap();
        }
    }
    setup.set_option("case", 1).unwrap();
    setup.set_option("opener", seed as i32 % 3).unwrap();
    let (mut game, mut text) = (start(setup.set_seed_number(seed), seed), String::new());
    Record::begin(&mut text, &setup, false).unwrap();
    let mut checkpoint = Vec::new();
    loop {
        match game.advance(u32::MAX).unwrap() {
            Step::Over => break,
            Step::Ask(seat) => {
                let prompt = game.prompt(seat).unwrap();
                let answer = prompt.sample(&mut rng).unwrap();
                Record::answer(&mut text, &prompt, &answer).unwrap();
                game.answer(seat, &answer).unwrap();
            }
            _ if matches!(game.spectator_view().event(), Some(Event::Checkpoint)) => {
                if let Err(CheckpointError::NoRoom(size)) = game.export(&mut []) {
                    checkpoint = game.export(&mut vec![0; size]).unwrap().to_vec();
                }
            }
            _ => {}
        }
    }
    Record::end(&mut text, &game).unwrap();
    let assert_same = |mut other: OwnedGame<'_>, what: &str| {
        while other.advance(u32::MAX).unwrap() != Step::Over {}
        assert_eq!(
            (other.hash(), faces(&other)),
            (game.hash(), faces(&game)),
            "{what}\n{text}"
        );
    };

    // As it is written, as a host copies it, and as an editor on Windows leaves it.
    let mut copied = String::new();
    Record::begin(&mut copied, &setup, false).unwrap();
    Record::open(&text)
        .unwrap()
        .copy_answers(&mut copied)
        .unwrap();
    let edited = Vec::from_iter(text.lines().map(str::trim_ascii_end)).join("\r\n");
    for text in [&text, &copied, &edited] {
        let mut replayed = start(&setup, 0);
        let result = Record::open(text).unwrap().replay(&mut replayed);
        assert_eq!(result, Ok(()), "{text}");
        assert_same(replayed, "the record");
    }

    let mut bytes = vec![0; game.save_size(false)];
    let save = Save::open(game.save(&mut bytes, false).unwrap()).unwrap();
    assert_same(
        Game::restore(rules, &save, vec![0; save.memory_words()]).unwrap(),
        "the save",
    );

    let checkpoint = Checkpoint::open(&checkpoint).unwrap();
    let setup = checkpoint.setup(rules).unwrap();
    let memory = vec![0; setup.memory_words()];
    let imported = Game::import(&setup, &checkpoint, memory, &mut |loss| panic!("{loss:?}"));
    assert_same(imported.unwrap(), "the checkpoint");
}

#[test]
fn whatever_compiles_opens_again() {
    let mut rng = rng(14);
    let mut piece = || PIECES[rng.next_u32() as usize % PIECES.len()];
    for round in 0..2 * PIECES.len() {
        // The names of a game are much alike, as those are the ones to be mistaken.
        let stem = PIECES[round % PIECES.len()].to_owned()
            + if round < PIECES.len() { "" } else { piece() };
        let (before, after) = (piece().to_owned() + &stem, stem.clone() + piece());
        let mut names = vec![before, after, stem.clone() + " ", format!(" {stem}"), stem];
        names.sort();
        names.dedup();
        let pack = compile(&[Source::new("names.fuda", source(&names))])
            .unwrap_or_else(|errors| panic!("{errors}"))
            .pack;
        let rules = Rules::load(&pack).unwrap();
        (0..8).for_each(|seed| check(&rules, seed));
    }
}
