//! The floor: the bundled Hearts written by hand on bit boards, with fuda's generator. It keeps
//! no order of cards and no knowledge, and cannot stop, be saved or refuse an answer.
//!
//! A card is a bit: 16 to a suit, from the two up to the ace.

use std::hint::black_box;

use anyhow::{Context, Result, bail, ensure};
use fuda_core::rand_core::{RngCore, SeedableRng};
use fuda_core::{Answer, Card, PromptKind, Rng, Step};

use crate::games::{HEARTS, OwnedGame, dealt};
use crate::measure::timed;

const SUIT: u64 = 0x1FFF;
const HEARTS_SUIT: u64 = SUIT << 16;
const QUEEN_OF_SPADES: u64 = 1 << 10;
const TWO_OF_CLUBS: u64 = 1 << 48;

fn or_else(wanted: u64, all: u64) -> u64 {
    if wanted != 0 { wanted } else { all }
}

/// Passes to the left and plays a deal. `pick` gives one of a seat's legal cards.
fn play(mut hands: [u64; 4], mut pick: impl FnMut(usize, u64) -> u64) -> [u32; 4] {
    let gifts: [u64; 4] = std::array::from_fn(|seat| {
        (0..3).fold(0, |gift, _| gift | pick(seat, hands[seat] & !gift))
    });
    for seat in 0..4 {
        hands[seat] ^= gifts[seat] | gifts[(seat + 3) % 4];
    }
    let mut leader = hands
        .iter()
        .position(|hand| hand & TWO_OF_CLUBS != 0)
        .unwrap_or(0);
    let (mut taken, mut is_broken) = ([0; 4], false);
    for round in 0..13 {
        let (first, held) = (leader, hands[leader]);
        let mut best = match round {
            0 => TWO_OF_CLUBS,
            _ if is_broken => pick(first, held),
            _ => pick(first, or_else(held & !HEARTS_SUIT, held)),
        };
        hands[first] ^= best;
        let (led, mut trick) = (SUIT << (best.trailing_zeros() & 48), best);
        for seat in (1..4).map(|step| (first + step) % 4) {
            let held = hands[seat];
            let discards = match round {
                0 => or_else(held & !HEARTS_SUIT & !QUEEN_OF_SPADES, held),
                _ => held,
            };
            let card = pick(seat, or_else(held & led, discards));
            hands[seat] ^= card;
            trick |= card;
            if card & led > best {
                (best, leader) = (card, seat);
            }
        }
        let cost =
            (trick & HEARTS_SUIT).count_ones() + 13 * u32::from(trick & QUEEN_OF_SPADES != 0);
        taken[leader] += cost;
        is_broken |= cost > 0;
    }
    match taken.contains(&26) {
        true => taken.map(|points| 26 - points),
        false => taken,
    }
}

fn any_of(mut cards: u64, rng: &mut Rng) -> u64 {
    for _ in 0..(u64::from(rng.next_u32()) * u64::from(cards.count_ones())) >> 32 {
        cards &= cards - 1;
    }
    cards & cards.wrapping_neg()
}

/// The cards that fuda offers a seat, by their bits, and how many it must pick.
fn offered(game: &OwnedGame, seat: usize) -> Result<(Vec<(u64, Card)>, usize)> {
    let Some(PromptKind::Cards { from, min, .. }) = game.prompt(seat as u8).map(|it| it.kind())
    else {
        bail!("fuda does not ask seat {seat} for cards");
    };
    let with_bit = |card: Card| {
        let number = game.rules().face(card.face?)?.playing_card?.number();
        Some((1 << (number % 4 * 16 + (number / 4 + 12) % 13), card))
    };
    let cards = from.map(with_bit).collect::<Option<_>>();
    Ok((cards.context("a card on offer is unknown")?, min))
}

fn board(cards: &[(u64, Card)]) -> u64 {
    cards.iter().map(|&(bit, _)| bit).sum()
}

/// Plays a deal in step with fuda, which must allow the same cards and give the same scores.
fn check(mut game: OwnedGame, hands: [u64; 4], rng: &mut Rng) -> Result<()> {
    let mut picks = Vec::new();
    let points = play(hands, |seat, legal| {
        let card = any_of(legal, rng);
        picks.push((seat, legal, card));
        card
    });
    let mut rest = &picks[..];
    while let Some(&(seat, legal, _)) = rest.first() {
        let (cards, count) = offered(&game, seat)?;
        ensure!(board(&cards) == legal, "the legal cards differ");
        let picked: u64 = rest[..count].iter().map(|&(.., card)| card).sum();
        let named = cards.iter().filter(|&&(bit, _)| bit & picked != 0);
        let answer = Answer::cards(named.map(|(_, card)| card.handle));
        game.answer(seat as u8, &answer.context("too many cards")?)?;
        rest = &rest[count..];
        ensure!((game.advance(u32::MAX)? == Step::Over) == rest.is_empty());
    }
    let scores = game.outcome().context("the deal is not over")?.scores;
    ensure!(scores == points.map(|it| -(it as i32)), "the scores differ");
    Ok(())
}

/// Times a deal, from the hands that fuda starts from.
pub fn deals() -> Result<impl FnMut() -> Result<f64>> {
    let (mut deals, mut rng) = (Vec::new(), Rng::seed_from_u64(1));
    for game in dealt(&HEARTS.setups()?[0])? {
        let mut hands = [0; 4];
        for (seat, hand) in hands.iter_mut().enumerate() {
            *hand = board(&offered(&game, seat)?.0);
        }
        (0..50).try_for_each(|_| check(game.clone(), hands, &mut rng))?;
        deals.push(hands);
    }
    let count = 10 * HEARTS.games;
    Ok(timed(move || {
        for (_, &hands) in (0..count).zip(deals.iter().cycle()) {
            black_box(play(hands, |_, legal| any_of(legal, &mut rng)));
        }
        Ok(count)
    }))
}
