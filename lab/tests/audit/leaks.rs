//! The audit catches each kind of leak that the first release had, put back by a crooked dealer.

use fuda_core::bot::Strategy;
use fuda_core::rand_core::SeedableRng;
use fuda_core::{Answer, Event, Owner, Rng, Seat, Setup};
use fuda_lab::audit::{Channel, Dealer, Engine, Game, Leak};

use crate::{assert_no_leak, audited, bundled, setup_of};

/// Sends a seat something more.
struct Whisper(fn(&Game<'_>, Seat) -> String);

impl Dealer for Whisper {
    fn aside(&self, game: &Game<'_>, seat: Seat) -> String {
        self.0(game, seat)
    }
}

const WHISPERED: Leak<'_> = Leak::Sent(Channel::Aside);

/// Its `search` tries each answer in the true game, with new dice and nothing else changed.
struct Peek;

impl Dealer for Peek {
    fn answer(&self, bot: Strategy, seed: [u8; 32], game: &Game<'_>, seat: Seat) -> Option<Answer> {
        let prompt = game.prompt(seat)?;
        let wins = |answer: &Answer| {
            let mut game = game.clone();
            game.reseed(seed);
            game.answer(seat, answer).unwrap();
            game.play_randomly(&mut Rng::from_seed(seed), 99).unwrap();
            game.outcome().unwrap().winners >> seat & 1
        };
        let answers = (0..).map_while(|index| prompt.nth(index).unwrap());
        match bot.iterations() {
            Some(_) => answers.max_by_key(wins),
            None => Engine.answer(bot, seed, game, seat),
        }
    }
}

/// The crooked dealer has just this leak, and the engine has none.
#[track_caller]
fn check(setup: &Setup<'static>, games: u64, dealer: &dyn Dealer, leak: Leak<'_>) {
    let leaks = audited(setup, Some(games), dealer).leaks;
    assert_eq!(Vec::from_iter(leaks.into_keys()), [leak]);
    assert_no_leak(&audited(setup, Some(games), &Engine), "");
}

/// Three seats have three cards each.
fn after_a_deal(body: &str) -> Setup<'static> {
    setup_of(&format!(
        "game g {{ seats 3 }}
        use decks
        zone deck: deck
        zone hand: hand, per seat
        zone kept: row, per seat, face down, owner sees
        var upgraded: Bool per card
        first rule start {{
          deck.add_playing_cards(); deck.shuffle()
          for seat in Seat {{ deck.draw(3, to: hand[seat]) }}
          {body}
        }}"
    ))
}

#[test]
fn a_handle_that_follows_a_card_through_hidden_hands() {
    let handles = Whisper(|game, _| match game.all_seeing_view().event() {
        Some(Event::Moved { card, .. }) => format!("{:?}", card.handle),
        _ => String::new(),
    });
    let mut hearts = bundled("hearts");
    check(
        hearts.set_option("target", 0).unwrap(),
        2,
        &handles,
        WHISPERED,
    );
}

#[test]
fn a_face_that_is_remembered_of_a_card_that_a_neighbour_keeps() {
    // Each seat passes all of its hand on, and so knows the three cards of the next.
    let faces = Whisper(|game, seat| {
        let kept = game.rules().find_zone("kept").unwrap().of((seat + 1) % 3);
        let cards = game.all_seeing_view().cards(kept);
        format!("{:?}", Vec::from_iter(cards.map(|card| card.face)))
    });
    let draft = after_a_deal(
        "let held = [hand[0].cards, hand[1].cards, hand[2].cards]
        for seat in Seat { held[Int(seat)].move_to(hand[seat.next]) }
        for seat in Seat { (ask seat pick hand[seat]).move_to(kept[seat]) }",
    );
    check(&draft, 6, &faces, WHISPERED);
}

#[test]
fn an_entry_that_marks_a_shuffled_card() {
    let marks = Whisper(|game, _| {
        let (all, rules) = (game.all_seeing_view(), game.rules());
        let (deck, entry) = (rules.find_zone("deck"), rules.find_entry("upgraded"));
        let mut cards = all.cards(deck.unwrap());
        let is_upgraded = |handle| all.number(entry.unwrap(), Owner::Card(handle)) == Some(1);
        format!("{:?}", cards.position(|card| is_upgraded(card.handle)))
    });
    let upgrade = after_a_deal("deck.top!.upgraded = true; deck.shuffle()");
    check(&upgrade, 3, &marks, WHISPERED);
}

/// Games in which seat 1 wins by guessing a number, each with its way to come by it and keep it.
fn guessing_games() -> [Setup<'static>; 5] {
    [
        ("let hidden = ask 0 number 1..5", "hidden"),
        ("let hidden = min(random(1..5), random(1..5))", "hidden"),
        ("kept = min(random(1..5), random(1..5))", "kept"),
        ("hand[0].add(tile(random(1..5)))", "hand[0].top!.number"),
        ("deck.add(tile); deck.shuffle()", "deck.top!.number"),
    ]
    .map(|(hide, hidden)| {
        setup_of(&format!(
            "game guess {{ seats 2 }}
            card tile: 1..5
            zone hand: hand, per seat
            zone deck: deck
            secret var kept: Int
            first rule start {{
              {hide}
              let guess = ask 1 number 1..5
              finish(winners: if guess == {hidden} {{ Seat(1) }} else {{ Seat(0) }})
            }}"
        ))
    })
}

#[test]
fn a_bot_that_sees_an_answer_a_die_an_entry_or_a_card() {
    for setup in guessing_games() {
        check(&setup, 20, &Peek, Leak::Bot("search"));
    }
}

#[test]
fn a_game_that_wrongly_says_that_a_redeal_hides_all() {
    let source = "game guess { seats 2 }
        first rule start {
          let hidden = ask 0 number 1..5
          finish(winners: if (ask 1 number 1..5) == hidden { Seat(1) } else { Seat(0) })
        }
        bot search { redeal }";
    let leaks = audited(&setup_of(source), Some(20), &Engine).leaks;
    assert_eq!(Vec::from_iter(leaks.into_keys()), [Leak::Bot("search")]);
}

/// Each is a game that the generator has hit upon, cut down, in which a bot once knew too much.
#[test]
fn a_bot_learns_nothing_from_marks_homes_or_the_order_of_a_hand() {
    for body in [
        // Which card of a hidden hand is marked, or whether any is.
        "chosen = ask? 0 pick hand[0]",
        "for card in (ask 0 pick 0..1 of hand[0]) { card.mark = 1 }",
        // The face of a card that was marked unseen.
        "chosen = deck.top; deck.shuffle()",
        // Where a card that shows lies among the backs.
        "(ask 0 pick hand[0]).show(to: 1); for card in ask 1 order hand[0] { card.mark = 0 }",
        // Whether a card that the seat has passed on lies beside one that was made elsewhere.
        "row.add(tile(1)).move_to(deck); deck.shuffle(); hand[1].top!.move_to(hand[0])",
    ] {
        let source = format!(
            "game g {{ seats 2 }}
            use decks
            card tile: 1..7
            zone deck: deck
            zone hand: hand, per seat
            zone row: row
            var mark: Int per card
            var chosen: Card?
            first rule start {{
              deck.add(tile); deck.shuffle()
              for seat in Seat {{ deck.draw(3, to: hand[seat]) }}
              {body}
              for _ in 1..3 {{ ask 1 number 0..999 }}
            }}
            bot nosy {{
              answer (chosen?.number ?? 0) + all_cards.sum(it.number * (it.mark + it.position))
            }}"
        );
        assert_no_leak(&audited(&setup_of(&source), Some(40), &Engine), body);
    }
}
