//! Blind picks: how an answer names the cards of a hidden hand.
//!
//! A seat that has watched a card go into a hand must not be able to pick it out again, so which
//! card a back stands for is drawn by lot. So is which choice is taken, of those that differ only in
//! their backs. The lot comes from the game's seed without drawing on its generator, and a record
//! names the card itself.

use core::ops::ControlFlow;

use heapless::Vec;

use crate::pack::AskKind;
use crate::state::sets::holds;
use crate::util::digest::Digest;
use crate::util::rng;
use crate::view::Appearance;
use crate::vm::Trap;
use crate::vm::asks::Ask;
use crate::vm::query::Offer;
use crate::{Handle, Rng, Text, Value, View, limits};

impl<'a> Ask<'a> {
    /// A stretch of the game's generator that no game reaches, and a new one for each handle.
    fn lot(self) -> Rng {
        let handles = u64::from(self.block.handles_issued());
        Rng::resume(self.block.key(), 1 << 63 | handles << 16)
    }

    /// The backs of a place, those on offer first, each part in the order of the lot.
    #[inline(never)]
    fn drawn_backs(self, place: usize, visit: &mut dyn FnMut(&[u16])) {
        let mut backs = Vec::<u16, { limits::CARDS }>::new();
        for is_offered in [true, false] {
            let start = backs.len();
            for slot in self.block.backs(self.seat, place) {
                if self.offers_card(slot) == is_offered {
                    let _ = backs.push(slot as u16);
                }
            }
            rng::shuffle(&mut self.lot(), backs.get_mut(start..).unwrap_or(&mut []));
        }
        visit(&backs);
    }

    fn offers_card(self, slot: usize) -> bool {
        self.kind == AskKind::Combination || holds(self.set(), 0, slot)
    }

    /// The card that an answer means by this handle.
    pub(crate) fn card_named(self, handle: Handle) -> Option<usize> {
        let Some((place, number)) = handle.back() else {
            return self.block.find_for(self.seat, handle);
        };
        let (place, mut found) = (self.block.place(place as i32).ok()?, None);
        self.drawn_backs(place, &mut |backs| found = backs.get(number).copied());
        found.map(usize::from)
    }

    /// The handle by which an answer means this card.
    pub(crate) fn name_of(self, slot: usize) -> Handle {
        if !self.block.is_concealed(self.seat, slot) {
            return self.block.followed_handle(self.seat, slot);
        }
        let (place, mut number) = (self.block.card_state(slot).place(), 0);
        self.drawn_backs(place, &mut |backs| {
            number = backs.iter().take_while(|&&it| it != slot as u16).count();
        });
        Handle::of_back(place, number)
    }

    /// Takes in an offer as the seat sees it.
    pub(crate) fn look_at(self, look: &mut Appearance<'_>, offer: &Offer<'_>) {
        let view = View::of_seat(self.block, self.seat as u8);
        look.words(&<[i32; 2]>::from(offer.numbers.unwrap_or((1, 0))));
        look.value(
            Text::new(view, offer.message, offer.arguments).map_or(Value::None, Value::Text),
        );
    }

    /// A digest of that, and whether it has backs.
    pub(crate) fn look_of(self, offer: &Offer<'_>) -> (u64, bool) {
        let mut digest = Digest::new();
        let sink = &mut |number| digest.word(number as u32);
        let mut look = Appearance::new(sink);
        look.words(&[offer.tag.into()]);
        self.look_at(&mut look, offer);
        let has_backs = look.has_backs;
        (digest.finish(), has_backs)
    }

    /// The position of the choice that is taken by naming `index`; or with `inverse`, of the one
    /// to name so as to take `index`.
    #[inline(never)]
    pub(crate) fn drawn_choice(self, index: u32, inverse: bool) -> Result<u32, Trap> {
        let is_choice = matches!(self.kind, AskKind::Choice | AskKind::Combination);
        if !is_choice || !self.block.layout.has_aliases() {
            return Ok(index);
        }
        let (mut position, mut own) = (0, (0, false));
        self.offers(&mut |offer| {
            position += 1;
            if position <= index {
                return ControlFlow::Continue(());
            }
            own = self.look_of(&offer);
            ControlFlow::Break(())
        })?;
        if !own.1 {
            return Ok(index);
        }
        let each_alike = |visit: &mut dyn FnMut(u32, u32)| {
            let (mut position, mut count) = (0, 0);
            self.offers(&mut |offer| {
                if self.look_of(&offer) == own {
                    visit(position, count);
                    count += 1;
                }
                position += 1;
                ControlFlow::Continue(())
            })
            .map(|_| count)
        };
        let (mut rank, mut drawn) = (0, index);
        let count = each_alike(&mut |position, _| rank += u32::from(position < index))?;
        let turn = rng::below(&mut self.lot(), count);
        let wanted = (rank + if inverse { count - turn } else { turn }).checked_rem(count);
        each_alike(&mut |position, rank| {
            if Some(rank) == wanted {
                drawn = position;
            }
        })?;
        Ok(drawn)
    }
}
