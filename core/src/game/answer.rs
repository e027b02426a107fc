//! Answers, and how one is checked and given.

use core::ops::ControlFlow;

use crate::pack::AskKind;
use crate::pack::format::{copy, span};
use crate::state::BlockMut;
use crate::state::sets::{AnySet, count, holds, members, put};
use crate::vm::Trap;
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
            (AskKind::Choice | AskKind::Combination, &Answer::Choice { index, number }) => {
                self.take_blindly(index, Some(number), words)
            }
            (
                AskKind::Card | AskKind::Cards | AskKind::Order | AskKind::Combination,
                Answer::Card(_) | Answer::Cards(_),
            ) => self.resolve_cards(answer.handles(), words),
            _ => Err(Reason::WrongKind.into()),
        }
    }

    /// Takes the choice at `index`, or by lot another that looks the same to the seat.
    fn take_blindly(
        self,
        index: u32,
        number: Option<i32>,
        words: &mut [i32],
    ) -> Result<u32, Refusal> {
        let mut has_backs = false;
        let mut is_named = |position, offer: &Offer<'_>| {
            has_backs =
                position == index && self.block.layout.has_aliases() && self.look_of(offer).1;
            position == index
        };
        let mut taken = self.take_offer(&mut is_named, number, words)?;
        if has_backs {
            let drawn = self.drawn_choice(index, false)?;
            taken = self.take_offer(&mut |position, _| position == drawn, number, words)?;
        }
        taken.ok_or(Reason::NotOffered.into())
    }

    fn resolve_cards(self, handles: &[Handle], words: &mut [i32]) -> Result<u32, Refusal> {
        let (mut named, mut knows_all) = (AnySet::default(), true);
        for (position, &handle) in handles.iter().enumerate() {
            let slot = self.card_named(handle).ok_or(Reason::NoSuchCard)?;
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
        if cfg!(feature = "melds") && self.kind == AskKind::Combination {
            return match self.take_combination(named, words)? {
                Some(index) if knows_all => Ok(index),
                Some(index) => self.take_blindly(index, None, words),
                None => Err(self.refuse(Reason::NotOffered, knows_all.then_some(named))),
            };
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
    /// facing and entries, or in the backs of one hand.
    fn are_alike(self, one: &[i32], other: &[i32]) -> bool {
        let block = self.block;
        let looks = |slot: usize| {
            let entries = block.span(block.card_entries(slot), block.rules.sizes.entry_words[2]);
            let seen = (block.card_state(slot).0, block.is_face_up(slot), entries);
            let unseen = match block.is_concealed(self.seat, slot) {
                true => limits::CARDS + block.card_state(slot).place(),
                false => slot,
            };
            block.can_see(self.seat, slot).then_some(seen).ok_or(unseen)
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

    /// The position of the choice that these words take, or 0 if they take none.
    pub(crate) fn index_of(self, words: &[i32]) -> Result<u32, Trap> {
        let mut index = 0;
        if let (AskKind::Choice | AskKind::Combination, [tag, number, rest @ ..]) =
            (self.kind, words)
        {
            self.offers(&mut |offer| {
                let (low, high) = offer.numbers.unwrap_or((*number, *number));
                if i32::from(offer.tag) == *tag
                    && (low..=high).contains(number)
                    && rest.starts_with(offer.arguments)
                {
                    return ControlFlow::Break(());
                }
                index += 1;
                ControlFlow::Continue(())
            })?;
        }
        Ok(index)
    }

    /// The lowest and highest number that it takes, with the choice at `index` if it has choices.
    pub(crate) fn numbers_at(self, index: u32) -> Result<Option<(i32, i32)>, Trap> {
        let (mut numbers, mut positions) = (None, 0..index);
        match self.kind {
            AskKind::Number => numbers = Some(self.range()),
            AskKind::Choice | AskKind::Combination => {
                self.offers(&mut |offer| {
                    numbers = offer.numbers;
                    positions
                        .next()
                        .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
                })?;
            }
            _ => {}
        }
        Ok(numbers)
    }

    /// The answer by which the seat gives just these words, given the position of a choice.
    pub(crate) fn decode_exactly(self, words: &[i32], index: u32) -> Result<Answer, Trap> {
        let index = self.drawn_choice(index, true)?;
        Ok(self.decode(words, index, &mut |slot| self.name_of(slot)))
    }

    /// An answer that the seat cannot tell from these words. It names the first backs of a hand,
    /// and so owes nothing to the lot.
    pub(crate) fn decode_blindly(self, words: &[i32], index: u32) -> Answer {
        let (block, mut named) = (self.block, AnySet::default());
        let answer = self.decode(words, index, &mut |slot| {
            if !block.is_concealed(self.seat, slot) {
                return block.followed_handle(self.seat, slot);
            }
            let place = block.card_state(slot).place();
            let earlier = members(&named).filter(|&it| block.card_state(it).place() == place);
            let back = Handle::of_back(place, earlier.count());
            put(&mut named, 0, slot, true);
            back
        });
        // A set goes by zone order, which would tell where a card that shows lies among the backs.
        let is_hidden = |slot| block.hides_order(self.seat, block.card_state(slot).place());
        if self.kind != AskKind::Cards || !members(span(words, 0, self.set().len())).any(is_hidden)
        {
            return answer;
        }
        let above = |last: Option<&Handle>| {
            let handles = answer.handles().iter();
            handles.filter(|&it| Some(it) > last).min().copied()
        };
        Answer::cards(core::iter::successors(above(None), |it| above(Some(it)))).unwrap_or(answer)
    }

    /// The answer that these words stand for, with the cards as `handle` names them.
    pub(crate) fn decode(
        self,
        words: &[i32],
        index: u32,
        handle: &mut dyn FnMut(usize) -> Handle,
    ) -> Answer {
        let word = |at: usize| words.get(at).copied().unwrap_or(0);
        // A host's body may read its answer after it has destroyed a card of it.
        let mut named = |word: i32| self.block.card(word).map_or(Handle(0), &mut *handle);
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
                    .map(|slot| named(slot as i32)),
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
