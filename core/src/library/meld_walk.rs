//! The [melds](crate::melds) of a set of cards. The walking primitive has its state in its registers:
//! the cards to draw on, the search, the cursor, and the meld that was found last. The cursor
//! holds faces and never slots, so rules that read it learn nothing new.

use crate::melds::{Cursor, Hand, JOKER, Meld, Search, Tally};
use crate::state::Block;
use crate::state::sets::{AnySet, each_chunk, members_but, put, set_chunk};

/// In the cursor's `started` word, beside the number of jokers: the hand has been counted, and
/// holds no other card twice.
const COUNTED: i32 = 1 << 8;

#[inline(always)]
fn search(words: &[i32; 8]) -> Search {
    let &[shapes, rules, lowest_rank, shortest_run, ref ranges @ ..] = words;
    let [fewest, most, low, high] = ranges.map(|word| word.clamp(0, u8::MAX.into()) as u8);
    Search {
        groups: shapes & 1 != 0,
        runs: shapes & 2 != 0,
        rainbows: shapes & 4 != 0,
        jokers: shapes & 8 != 0,
        each_suit: rules & 1 != 0,
        beyond: rules & 2 != 0,
        jokers_pose: rules & 4 != 0,
        lowest_rank: lowest_rank as u8,
        shortest_run: shortest_run as u8,
        sizes: fewest..=most,
        lowest_powers: low..=high,
    }
}

#[inline(always)]
fn words(meld: &Meld) -> [i32; 6] {
    let (low, high) = meld.powers().into_inner();
    let (shape, suits) = (meld.shape() as u8, meld.suit_bits());
    [shape, meld.size(), low, high, suits, meld.jokers()].map(i32::from)
}

impl Block<'_> {
    /// Finds the next meld, or sets its size to 0.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn next_meld(self, registers: &mut [i32]) -> Option<()> {
        let set_words = self.layout.set_words;
        let (cards, rest) = registers.split_at_mut_checked(set_words)?;
        let (wanted, rest) = rest.split_first_chunk_mut()?;
        let ([low, high, stage, reading, started], rest) = rest.split_first_chunk_mut()?;
        let (held, rest) = rest.split_first_chunk_mut::<2>()?;
        let (taken, rest) = rest.split_at_mut_checked(set_words)?;
        let found = rest.first_chunk_mut()?;

        let (search, mut tally) = (search(wanted), None);
        let plain = self.slots_as_numbers(cards);
        let others = self.playing_cards(members_but(cards, plain));
        if *started & COUNTED == 0 {
            let tally = tally.insert(Tally::of(plain));
            for (_, card) in others.clone() {
                tally.add(card.number());
            }
            let hand = tally.hand(&search);
            *held = bytemuck::must_cast(hand.held);
            *started = i32::from(hand.jokers) | if hand.twice.is_none() { COUNTED } else { 0 };
        }
        let hand = Hand {
            held: bytemuck::must_cast(*held),
            jokers: *started as u8,
            twice: tally.as_ref().filter(|_| *started & COUNTED == 0),
        };
        let mut cursor = Cursor {
            pick: bytemuck::must_cast([*low, *high]),
            stage: *stage as u8,
            jokers: (*stage >> 8) as u8,
            reading: *reading as u16,
        };
        let meld = cursor.next(&hand, &search);
        [*low, *high] = bytemuck::must_cast(cursor.pick);
        *stage = i32::from(cursor.stage) | i32::from(cursor.jokers) << 8;
        *reading = cursor.reading.into();
        each_chunk(set_words, |offset| set_chunk(taken, offset, 0));
        let Some(meld) = meld else {
            *found = [0; 6];
            return None;
        };
        *found = words(&meld);

        if hand.twice.is_some() || (1..hand.jokers).contains(&meld.jokers()) {
            self.take_in_order(cards, &meld, taken);
            return Some(());
        }
        let numbers = meld.numbers() | u64::from(meld.jokers() > 0) << JOKER;
        set_chunk(taken, 0, plain & numbers);
        if numbers & !plain != 0 {
            let needed = others.filter(|(_, card)| numbers >> (card.number() % 64) & 1 != 0);
            for (slot, _) in needed.take(meld.size().into()) {
                put(taken, 0, slot, true);
            }
        }
        Some(())
    }

    /// Visits the cards of each meld once, whatever its readings, until `visit` returns false.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn each_meld(
        self,
        cards: &[i32],
        wanted: &[i32],
        mut visit: impl FnMut(&[i32]) -> bool,
    ) -> Option<()> {
        let cards = cards.get(..self.layout.set_words)?;
        let (search, plain) = (search(wanted.first_chunk()?), self.slots_as_numbers(cards));
        let (mut tally, mut slots) = (Tally::of(plain), [0_u16; 64]);
        for (slot, card) in self.playing_cards(members_but(cards, plain)) {
            tally.add(card.number());
            slots[usize::from(card.number() % 64)] = slot as u16;
        }
        let (hand, mut cursor, mut room) =
            (tally.hand(&search), Cursor::default(), AnySet::default());
        let taken = room.get_mut(..cards.len())?;
        loop {
            let meld = cursor.next(&hand, &search)?;
            cursor.reading = u16::MAX;
            each_chunk(taken.len(), |offset| set_chunk(taken, offset, 0));
            if hand.twice.is_some() || hand.jokers > 1 && meld.jokers() > 0 {
                self.take_in_order(cards, &meld, taken);
            } else {
                let mut numbers = meld.numbers() | u64::from(meld.jokers() > 0) << JOKER;
                set_chunk(taken, 0, plain & numbers);
                numbers &= !plain;
                while numbers != 0 {
                    put(
                        taken,
                        0,
                        slots[numbers.trailing_zeros() as usize % 64].into(),
                        true,
                    );
                    numbers &= numbers - 1;
                }
            }
            visit(taken).then_some(())?;
        }
    }

    /// Among equal cards the choice goes by zone order, as slots must not show.
    #[inline(never)]
    fn take_in_order(self, cards: &[i32], meld: &Meld, taken: &mut [i32]) {
        let mut so_far = Tally::of(0);
        let held = self.playing_cards(self.in_order(cards));
        let needed = held.filter(|(_, card)| {
            so_far.add(card.number());
            so_far.copies(card.number()) <= meld.copies(card.number())
        });
        for (slot, _) in needed.take(meld.size().into()) {
            put(taken, 0, slot, true);
        }
    }
}
