//! A client that follows the events in its own copy of the places has what the view has.

use std::collections::{HashMap, HashSet};

use fuda_core::rand_core::SeedableRng;
use fuda_core::{
    Body, Card, Event, FaultKind, Game, Handle, Move, Next, Place, Rng, Setup, Step, Table, View,
};

use crate::{bundled, rules_of, setup_of};

/// A card's handle, and whether it is a back.
type Sprite = (Handle, bool);

#[derive(Default)]
struct Client {
    places: HashMap<Place, Vec<Sprite>>,
    /// The places to list again.
    stale: HashSet<Place>,
    /// How many cards it has put in by a position, and how many places it has listed again.
    placed: usize,
    listed: usize,
}

fn list(view: View<'_>, place: Place) -> Vec<Sprite> {
    let is_hand = view.rules().zone(place.zone).unwrap().layout == fuda_core::pack::Layout::Hand;
    let sprite = |card: Card| (card.handle, is_hand && card.face.is_none());
    view.cards(place).map(sprite).collect()
}

impl Client {
    fn follow(&mut self, view: View<'_>) {
        let Some(event) = view.event() else { return };
        let positions = view.positions();
        self.stale.extend(positions.rearranged.iter().flatten());
        if let Some(card) = event.card() {
            let (old, new) =
                (view.lapse()).map_or((card.handle, card.handle), |it| (it.old, it.new));
            let from = match event {
                Event::Added(_) => None,
                Event::Moved { from, .. } => Some(from),
                _ => Some(card.place),
            };
            if let Some(from) = from.filter(|it| !self.stale.contains(it)) {
                let cards = self.places.get_mut(&from).unwrap();
                let at = cards.iter().position(|it| it.0 == old).unwrap();
                let (_, was_back) = cards.remove(at);
                assert_eq!(positions.left, (!was_back).then_some(at), "{event:?}");
            }
            if !matches!(event, Event::Destroyed(_)) && !self.stale.contains(&card.place) {
                let cards = self.places.entry(card.place).or_default();
                let backs = cards.iter().filter(|it| it.1).count();
                let landed = positions.landed;
                cards.insert(landed.unwrap_or(backs), (new, landed.is_none()));
                self.placed += usize::from(landed.is_some());
            }
        }
        if !view.is_ahead() {
            for place in self.stale.drain() {
                self.places.insert(place, list(view, place));
                self.listed += 1;
            }
            self.check(view);
        }
    }

    fn check(&self, view: View<'_>) {
        for place in view.places() {
            let own = self.places.get(&place).map_or(&[][..], |it| it);
            assert_eq!(own, list(view, place), "{view:?}, {:?}", view.event());
        }
    }
}

/// Plays at random with a client for each view. Gives their `placed` and `listed`.
fn play(setup: &Setup<'_>, seed: u64, decisions: usize) -> [usize; 2] {
    let (mut setup, mut rng) = (setup.clone(), Rng::seed_from_u64(seed));
    let seats = setup.set_seed_number(seed).seats();
    let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
    let views = |game: &Game<'_, _>, each: &mut dyn FnMut(usize, View<'_>)| {
        let all = (0..=seats).map(|seat| game.view(seat));
        (all.chain([game.all_seeing_view()]).enumerate()).for_each(|(at, view)| each(at, view));
    };
    let (mut clients, mut left) = (Vec::new(), decisions);
    views(&game, &mut |_, view| {
        clients.push(Client {
            places: view.places().map(|it| (it, list(view, it))).collect(),
            ..Client::default()
        })
    });
    while left > 0 {
        match game.advance(u32::MAX) {
            Ok(Step::Event) => views(&game, &mut |at, view| clients[at].follow(view)),
            Ok(Step::Ask(seat)) => {
                views(&game, &mut |at, view| clients[at].check(view));
                game.answer_randomly(seat, &mut rng).unwrap();
                left -= 1;
            }
            Ok(Step::Paused) => {}
            Ok(Step::Over) | Err(_) => break,
        }
    }
    let sum = |of: fn(&Client) -> usize| clients.iter().map(of).sum();
    [sum(|it| it.placed), sum(|it| it.listed)]
}

#[test]
fn in_the_bundled_games() {
    for game in fuda_games::ALL {
        let [placed, listed] = play(&bundled(game.name), 1, 60);
        assert!(placed > listed, "{}: {placed}, {listed}", game.name);
    }
}

#[test]
fn in_generated_games() {
    // `swap_faces` makes no event.
    let sources = (0..120).map(fuda_invariants::generated_game);
    for source in sources.filter(|it| !it.contains("swap_faces")) {
        let setup = setup_of(&source);
        for seed in 0..4 {
            let [placed, listed] = play(&setup, seed, 100);
            assert!(placed > listed, "{placed}, {listed}:\n{source}");
        }
    }
}

/// Does eight things at random, all before the first is read.
fn meddle(table: &mut Table<'_>) -> Result<Next, FaultKind> {
    let places = Vec::from_iter(table.view().places());
    for _ in 0..8 {
        let view = table.view();
        let cards = Vec::from_iter(places.iter().flat_map(|&place| view.cards(place)));
        let mut below = |bound: usize| table.random(bound as i32).map(|it| it as usize);
        let (card, place) = (cards[below(cards.len())?], places[below(places.len())?]);
        match below(12)? {
            0 => table.shuffle(place)?,
            1 => table.show(card.handle, 2)?,
            2 | 3 => table.turn(card.handle, place.seat.is_some())?,
            4 => table.set_face(card.handle, cards[0].face.unwrap())?,
            5 => table.move_card(card.handle, place, Move::default().bottom())?,
            _ => table.move_card(card.handle, place, Move::default())?,
        }
    }
    Ok(Next::Done)
}

#[test]
fn after_a_rule_card_of_the_host() {
    let source = "game g { seats 2 }
        card tile: 1..12
        zone deck: deck\nzone row: row\nzone sorted: row, sorted by number\nzone hand: hand, per seat
        host rule meddle
        first rule start { deck.add(tile); for _ in 1..40 { run meddle } }";
    let bodies: [(&str, Body); 1] = [("meddle", meddle)];
    let rules = (rules_of(&[("test.fuda", source)]).with_host(&bodies)).unwrap();
    for seed in 0..10 {
        let [placed, listed] = play(&Setup::new(&rules), seed, 1);
        assert!(placed > 100 && listed > 100, "{placed}, {listed}");
    }
}

#[test]
fn turning_a_card_is_news_only_to_those_for_whom_it_changes() {
    let turns = |code: &str| {
        let setup = setup_of(&format!(
            "game g {{ seats 2 }}\ncard tile: 1..2\nzone row: row, face down
            first rule start {{ let card = row.add(tile(1)); {code} }}"
        ));
        let mut game = Game::new(&setup, vec![0; setup.memory_words()]).unwrap();
        let mut turns = [0; 3];
        while game.advance(u32::MAX).unwrap() != Step::Over {
            for (count, seat) in turns.iter_mut().zip(0..) {
                *count += u8::from(matches!(game.view(seat).event(), Some(Event::Turned(_))));
            }
        }
        turns
    };
    assert_eq!(turns("card.turn_down()"), [0, 0, 0]);
    assert_eq!(turns("card.turn_up(); card.turn_up()"), [1, 1, 1]);
    assert_eq!(turns("card.show(); card.turn_up()"), [1, 1, 1]);
    assert_eq!(turns("card.show(to: 1); card.turn_down()"), [0, 1, 0]);
}
