//! Hidden stays hidden.

use fuda_core::{Card, Owner, pack::Visibility};
use fuda_invariants::{OwnedGame, rng, sight};

use crate::subjects::at_asks;

fn cards(view: fuda_core::View<'_>) -> Vec<Card> {
    view.places().flat_map(|place| view.cards(place)).collect()
}

#[test]
fn a_redeal_looks_the_same_keeps_the_cards_and_plays_on() {
    let mut differed = 0;
    let faces = |game: &OwnedGame<'_>| {
        let mut faces: Vec<_> = cards(game.all_seeing_view())
            .iter()
            .map(|card| card.face)
            .collect();
        faces.sort();
        faces
    };
    at_asks(5, |game, seat| {
        let (mut guess, mut rng) = (game.clone(), rng(8));
        guess.redeal(seat, &mut rng).unwrap();
        assert_eq!(sight(guess.view(seat)), sight(game.view(seat)), "{game:?}");
        assert_eq!(faces(&guess), faces(game));
        differed += usize::from(cards(guess.all_seeing_view()) != cards(game.all_seeing_view()));
        for _ in 0..10 {
            let Some(seat) = fuda_invariants::next_ask(&mut guess).unwrap() else {
                break;
            };
            guess.answer_randomly(seat, &mut rng).unwrap();
        }
    });
    assert!(differed > 10);
}

#[test]
fn a_redeal_does_not_depend_on_the_true_deal() {
    at_asks(7, |game, seat| {
        let (mut one, mut other) = (game.clone(), game.clone());
        other.redeal(seat, &mut rng(1)).unwrap();
        for copy in [&mut one, &mut other] {
            copy.redeal(seat, &mut rng(2)).unwrap();
        }
        assert_eq!(one.hash(), other.hash(), "{game:?}");
    });
}

#[test]
fn a_spectator_has_no_prompt_no_hidden_entry_and_only_the_faces_that_are_up() {
    at_asks(11, |game, seat| {
        let view = game.spectator_view();
        assert!(view.prompt().is_none());
        assert!(
            cards(view)
                .iter()
                .all(|card| card.face.is_some() == card.face_up)
        );
        for entry in game
            .rules()
            .entries()
            .filter(|entry| entry.visibility != Visibility::Public)
        {
            assert!(
                [Owner::Global, Owner::Seat(seat)]
                    .iter()
                    .all(|&owner| view.entry(entry.id, owner).is_none())
            );
        }
    });
}
