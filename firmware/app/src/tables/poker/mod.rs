//! Hold'em, against others or alone, and what the two tables share.

mod actions;
mod holdem;
mod raise;
mod showdown;
mod solo;

use fuda_core::poker::{self, Category};
use fuda_core::{Place, PlayingCard, Rules, Seat, ZoneId};
use heapless::Vec;

use crate::draw::{Canvas, CardArt, CardSize, Point, point, theme};
use crate::play::Scene;
use crate::{Phrase, phrase};
pub use holdem::Holdem;
pub use solo::Solo;

#[derive(Clone, Copy)]
struct Zones {
    hole: ZoneId,
    board: ZoneId,
}

impl Zones {
    fn find(rules: &Rules<'_>) -> Option<Self> {
        Some(Self {
            hole: rules.find_zone("hole")?,
            board: rules.find_zone("board")?,
        })
    }

    /// A seat's cards and the board's, if the viewer can see the seat's.
    fn cards(self, scene: &Scene<'_>, seat: Seat) -> Option<Vec<PlayingCard, 7>> {
        let mut cards = Vec::new();
        for place in [self.hole.of(seat), self.board.shared()] {
            for card in scene.view.cards(place) {
                cards
                    .push(scene.view.rules().face(card.face?)?.playing_card?)
                    .ok()?;
            }
            cards.first()?;
        }
        Some(cards)
    }

    /// The kind of hand that a seat holds, or nothing if the viewer cannot see it.
    fn hand_name<'a>(self, scene: &Scene<'a>, seat: Seat) -> &'a str {
        self.cards(scene, seat).map_or("", |cards| {
            scene.say(category_name(poker::value(cards).category()))
        })
    }
}

fn category_name(category: Category) -> Phrase {
    const NAMES: [Phrase; 10] = [
        phrase::HIGH_CARD,
        phrase::ONE_PAIR,
        phrase::TWO_PAIR,
        phrase::THREE_OF_A_KIND,
        phrase::STRAIGHT,
        phrase::FLUSH,
        phrase::FULL_HOUSE,
        phrase::FOUR_OF_A_KIND,
        phrase::STRAIGHT_FLUSH,
        phrase::FIVE_OF_A_KIND,
    ];
    NAMES[category as usize]
}

/// A place's cards in a row of `slots`. If `best` has any, the others are faded.
fn draw_cards(
    canvas: &mut Canvas<'_>,
    scene: &Scene<'_>,
    place: Place,
    (at, size, slots): (Point, CardSize, i32),
    best: &[PlayingCard],
) {
    let step = size.at(at).size.width as i32 + if size == CardSize::Large { 4 } else { 2 };
    let mut cards = scene.view.cards(place);
    for slot in 0..slots {
        let art = cards
            .next()
            .map_or(CardArt::Empty, |card| scene.art(card.face));
        let is_spare =
            matches!(art, CardArt::Playing(card) if !best.is_empty() && !best.contains(&card));
        canvas.card_on(
            at + point(slot * step, 0),
            size,
            art,
            if is_spare { theme::FADED } else { theme::IVORY },
        );
    }
}
