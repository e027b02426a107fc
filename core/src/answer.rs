//! Answers, and how one is checked and given.

use core::ops::ControlFlow;

use crate::pack::AskKind;
use crate::pack::format::{copy, span};
use crate::state::BlockMut;
use crate::state::sets::{AnySet, count, holds, members, put};
use crate::vm::asks::Ask;
use crate::vm::query::{Offer, with_scratch};
use crate::{Handle, Items, List, Reason, Refusal, TypeId, View, limits};

/// What a seat says to a prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[allow(clippy::large_enum_variant)] // There is no heap to box it on.
pub enum Answer {
    /// One card.
    Card(Handle),
    /// Some cards, or an order of cards. [`Answer::cards`] makes one.
    Cards(List<Handle, { limits::ANSWER_CARDS }>),
    /// A number.
    Number(i32),
    /// One of the choices.
    Choice {
        /// Its position among them.
        index: u32,
        /// Its number, if it takes one.
        number: i32,
    },
}

impl Answer {
    /// These cards, in this order; `None` if they are more than [`limits::ANSWER_CARDS`].
    pub fn cards(handles: impl IntoIterator<Item = Handle>) -> Option<Self> {
        List::of(handles).map(Self::Cards)
    }

    /// The cards that it names.
    pub fn handles(&self) -> &[Handle] {
        match self {
            Self::Card(handle) => core::slice::from_ref(handle),
            Self::Cards(handles) => handles,
            _ => &[],
        }
    }
}

/// Checks an answer and, if it is legal, gives it.
pub(crate) fn give(block: &mut BlockMut<'_>, seat: usize, answer: &Answer) -> Result<(), Refusal> {
    let mut result = Ok(());
    let words = block
        .read()
        .open_ask(seat)
        .ok_or(Reason::NotAsked)?
        .record
        .answer_words();
    with_scratch(words.into(), &mut |words| {
        let ask = block.read().open_ask(seat).ok_or(Reason::NotAsked.into());
        result = ask
            .and_then(|ask| ask.resolve(answer, words))
            .map(|_| block.commit(seat, words));
    });
    result
}

impl Ask<'_> {
    /// A refusal in the game's own words, if it has some for `wrong`. That is `None` for cards
    /// that the seat does not know, which a reason could give away.
    fn refuse(self, reason: Reason, wrong: Option<&[i32]>) -> Refusal {
        let mut refusal = Refusal::from(reason);
        match self.reason(wrong, &mut refusal.arguments) {
            Ok(message) => Refusal { message, ..refusal },
            Err(trap) => trap.into(),
        }
    }

    /// Checks an answer and writes it into zeroed words. For a choice, returns its position.
    pub(crate) fn resolve(self, answer: &Answer, words: &mut [i32]) -> Result<u32, Refusal> {
        match (self.kind, answer) {
            (AskKind::Number, &Answer::Number(number)) => {
                let (low, high) = self.range();
                if !(low..=high).contains(&number) {
                    return Err(self.refuse(Reason::OutOfRange(low, high), Some(&[number])));
                }
                copy(words, &[number]);
                Ok(0)
            }
            (AskKind::Choice | AskKind::Combination, &Answer::Choice { index, number }) => self
                .take_offer(&mut |position, _| position == index, Some(number), words)?
                .ok_or(Reason::NotOffered.into()),
            (
                AskKind::Card | AskKind::Cards | AskKind::Order | AskKind::Combination,
                Answer::Card(_) | Answer::Cards(_),
            ) => self.resolve_cards(answer.handles(), words),
            _ => Err(Reason::WrongKind.into()),
        }
    }

    fn resolve_cards(self, handles: &[Handle], words: &mut [i32]) -> Result<u32, Refusal> {
        let (mut named, mut knows_all) = (AnySet::default(), true);
        for (position, &handle) in handles.iter().enumerate() {
            let slot = self.block.find(handle).ok_or(Reason::NoSuchCard)?;
            if holds(&named, 0, slot) {
                return Err(Reason::Repeated.into());
            }
            let is_known = self.block.knows(self.seat, slot);
            knows_all &= is_known;
            if self.kind != AskKind::Combination && !holds(self.set(), 0, slot) {
                let wrong = [slot as i32];
                return Err(self.refuse(Reason::NotOffered, is_known.then_some(&wrong)));
            }
            put(&mut named, 0, slot, true);
            if let Some(word) = words.get_mut(position + usize::from(self.kind == AskKind::Order)) {
                *word = slot as i32;
            }
        }
        let named = span(&named, 0, self.block.layout.set_words);
        if self.kind == AskKind::Combination {
            return self
                .take_combination(named, words)?
                .ok_or_else(|| self.refuse(Reason::NotOffered, knows_all.then_some(named)));
        }
        let (low, high) = self.range();
        if !(low..=high).contains(&(handles.len() as i32)) {
            return Err(Reason::WrongCount(low, high).into());
        }
        match self.kind {
            AskKind::Cards => copy(words, named),
            AskKind::Order => copy(words, &[handles.len() as i32]),
            _ => {}
        }
        Ok(0)
    }

    /// Takes the offer of the `named` cards, or else one of cards just like them: a generator
    /// need not offer both of two equal cards.
    pub(crate) fn take_combination(
        self,
        named: &[i32],
        words: &mut [i32],
    ) -> Result<Option<u32>, Refusal> {
        words.fill(0);
        let view = View::all_seeing(self.block);
        for is_exact in [true, false] {
            let mut has_them = |_, offer: &Offer<'_>| {
                let parameters = self.block.rules.tables.message(offer.message).parameters();
                let offered = span(offer.arguments, 0, named.len());
                Items::arguments(view, parameters, &[]).next_type() == TypeId::CARDS.0
                    && (offered == named || !is_exact && self.are_alike(offered, named))
            };
            if let Some(index) = self.take_offer(&mut has_them, None, words)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether two sets differ only in cards that the seat sees to have the same face, place,
    /// facing and entries.
    fn are_alike(self, one: &[i32], other: &[i32]) -> bool {
        let block = self.block;
        let looks = |slot: usize| {
            let entries = block.span(block.card_entries(slot), block.rules.sizes.entry_words[2]);
            let seen = (block.record(slot).0, block.is_face_up(slot), entries);
            block.can_see(self.seat, slot).then_some(seen).ok_or(slot)
        };
        let copies = |set, card| {
            members(set)
                .filter(|&slot| looks(slot) == looks(card))
                .count()
        };
        count(one) == count(other)
            && members(one).all(|card| copies(one, card) == copies(other, card))
    }

    /// Takes the first offer that is `wanted`, with `number` or else its lowest.
    fn take_offer(
        self,
        wanted: &mut dyn FnMut(u32, &Offer<'_>) -> bool,
        number: Option<i32>,
        words: &mut [i32],
    ) -> Result<Option<u32>, Refusal> {
        let (mut position, mut outside) = (0, None);
        let found = self.offers(&mut |offer| {
            if !wanted(position, &offer) {
                position += 1;
                return ControlFlow::Continue(());
            }
            let number = offer.numbers.map_or(0, |(low, _)| number.unwrap_or(low));
            outside = offer
                .numbers
                .filter(|&(low, high)| !(low..=high).contains(&number));
            offer.write(number, words);
            ControlFlow::Break(())
        })?;
        match outside {
            Some((low, high)) => Err(Reason::OutOfRange(low, high).into()),
            None => Ok(found.then_some(position)),
        }
    }

    /// The answer that these words stand for, given the position of a choice.
    pub(crate) fn decode(self, words: &[i32], index: u32) -> Answer {
        let word = |at: usize| words.get(at).copied().unwrap_or(0);
        let handle = |slot: usize| self.block.handle(slot);
        // A host's body may read its answer after it has destroyed a card of it.
        let named = |word: i32| self.block.card(word).map_or(Handle(0), handle);
        let cards = match self.kind {
            AskKind::Card => return Answer::Card(named(word(0))),
            AskKind::Number => return Answer::Number(word(0)),
            AskKind::Choice | AskKind::Combination => {
                return Answer::Choice {
                    index,
                    number: word(1),
                };
            }
            AskKind::Cards => Answer::cards(
                self.block
                    .in_order(span(words, 0, self.block.layout.set_words))
                    .map(handle),
            ),
            AskKind::Order => Answer::cards(
                span(words, 1, word(0) as usize)
                    .iter()
                    .map(|&card| named(card)),
            ),
        };
        cards.unwrap_or(Answer::Cards(List::default()))
    }
}
