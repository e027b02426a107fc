//! The bodies of the [primitives](Native).

use super::Trap;
use super::frame::{Code, Frame, transfer};
use crate::FaultKind;
use crate::pack::{NONE, Native};
use crate::state::BlockMut;
use crate::state::events::kind;
use crate::state::sets::each_chunk;

impl BlockMut<'_> {
    pub(super) fn native(&mut self, mut frame: Frame<'_>, i: Code<'_>) -> Result<(), Trap> {
        let (block, layout, first) = (self.read(), self.layout, i.a());
        let set_words = layout.set_words;
        match Native::ALL.get(i.j()).ok_or(FaultKind::NoSuchRule)? {
            Native::AllCards => transfer(
                frame.many_mut(first, set_words),
                block.span(layout.live, set_words),
            ),
            Native::VisibleTo => {
                let seat = block.seat(frame.get(first))?;
                each_chunk(set_words, |offset| {
                    frame.set_chunk(first + offset, block.visible_chunk(seat, offset));
                });
            }
            Native::KnownTo => {
                let seat = block.seat(frame.get(first))?;
                each_chunk(set_words, |offset| {
                    frame.set_chunk(first + offset, block.traced_chunk(seat, offset));
                });
            }
            Native::Tuck => self.tuck(
                block.card(frame.get(first))?,
                frame.get(first + 1),
                frame.get(first + 2),
            )?,
            Native::SwapFaces => {
                let slots = [
                    block.card(frame.get(first))?,
                    block.card(frame.get(first + 1))?,
                ];
                self.swap_faces(slots[0], slots[1]);
                slots.into_iter().for_each(|slot| self.forget_swapped(slot));
            }
            Native::NextToShow => {
                let next = block.next_to_show(frame.many(first, set_words));
                frame.set(first, next.map_or(NONE, |slot| slot as i32));
            }
            Native::Checkpoint => self.event(&[kind::CHECKPOINT], &[])?,
            Native::NextMeld if cfg!(feature = "melds") => {
                _ = block.next_meld(frame.0.get_mut(first..).unwrap_or(&mut []))
            }
            Native::PokerValue if cfg!(feature = "poker") => {
                let value = block.poker_value(frame.many(first, set_words));
                frame.set(first, value.into());
            }
            &native if cfg!(feature = "chains") => {
                self.chain_native(native, frame.0.get_mut(first..).unwrap_or(&mut []))?
            }
            _ => return Err(FaultKind::NotAllowed.into()),
        }
        Ok(())
    }
}
