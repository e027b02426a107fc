//! The parts of the engine that are compiled once more for each pack.
//!
//! A *routine* is too long to be inlined wherever a body needs it, but gains as much as a body does
//! from constant tables and a known layout. So each pack with native code has one copy of its own,
//! and all other packs share one. `block.outlined().shuffle(place)` calls whichever suits the
//! block's rules. Constant tables have no code, so a routine must not run any of the game's.

use super::query::query;
use super::{AttributeMasks, Constants, Generated, PackLayout, run};
use crate::fault::Trap;
use crate::poker::HandValue;
use crate::state::events::Placement;
use crate::state::{Block, BlockMut, Layout};
use crate::vm::query::{Ending, Offer};
use crate::vm::{Caller, Machine, Visitor};
use crate::{FaultKind, Rules};

/// Whether packs have copies. A chip has no flash for them, and a page no time to fetch them.
pub(super) const HAS_ROOM: bool = !cfg!(any(target_os = "none", target_family = "wasm"));

/// A block whose routines are called, not inlined.
pub(crate) struct Outlined<B>(B);

impl Block<'_> {
    #[inline(always)]
    pub(crate) fn outlined(self) -> Outlined<Self> {
        Outlined(self)
    }
}

impl BlockMut<'_> {
    #[inline(always)]
    pub(crate) fn outlined(&mut self) -> Outlined<&mut Self> {
        Outlined(self)
    }
}

impl Rules<'_> {
    /// The pack's own copies, if it has native code.
    #[inline(always)]
    pub(crate) fn routines(&self) -> Option<&'static Routines> {
        self.routines.filter(|_| HAS_ROOM)
    }
}

type Query = fn(&Block<'_>, u16, &[&[i32]], Visitor<'_>, &mut [i32]) -> Result<Ending, Trap>;

/// Defines [`Routines`], and a method of [`Outlined`] for each method that it lists.
macro_rules! routines {
    (
        Block { $(fn $read:ident($($r:ident: $r_type:ty),*) $(-> $r_result:ty)?;)* }
        BlockMut { $(fn $act:ident($($a:ident: $a_type:ty),*) $(-> $a_result:ty)?;)* }
    ) => {
        /// One pack's copies. They take a block in pieces, as only then does the optimiser know
        /// that a write to its words leaves its layout alone.
        pub(crate) struct Routines {
            /// Those of the pack that they are for.
            pub(super) constants: fn() -> &'static Constants,
            pub(super) masks: &'static [Option<AttributeMasks>],
            /// These two run the game's code, and so keep the block's own rules.
            pub play: fn(&mut Machine<'_>, u32, Caller<'_>),
            pub query: Query,
            $($read: fn(&Layout, &[i32], $($r_type),*) $(-> $r_result)?,)*
            $($act: fn(&Layout, &mut [i32], bool, $($a_type),*) $(-> $a_result)?,)*
        }

        impl Routines {
            pub(super) const fn of<P: Generated>() -> Self {
                Self {
                    constants: || P::CONSTANTS,
                    masks: P::MASKS,
                    play: play::<P>,
                    query: query::<P>,
                    $($read: |layout, words, $($r),*| {
                        if let Some(layout) = PackLayout::<P>::new(layout)
                            && let Some(block) = layout.reading(words)
                        {
                            return block.$read($($r),*);
                        }
                        shared::$read(Block { rules: &P::CONSTANTS.rules, layout, words }, $($r),*)
                    },)*
                    $($act: |layout, words, events, $($a),*| {
                        if let Some(layout) = PackLayout::<P>::new(layout)
                            && let Some(block) = layout.acting(words)
                        {
                            return block.with_events(events).$act($($a),*);
                        }
                        let block = BlockMut::new(&P::CONSTANTS.rules, layout, words);
                        shared::$act(&mut block.with_events(events), $($a),*)
                    },)*
                }
            }
        }

        mod shared {
            use super::*;

            $(#[inline(never)]
            pub fn $read(block: Block<'_>, $($r: $r_type),*) $(-> $r_result)? {
                block.$read($($r),*)
            })*

            $(#[inline(never)]
            pub fn $act(block: &mut BlockMut<'_>, $($a: $a_type),*) $(-> $a_result)? {
                block.$act($($a),*)
            })*
        }

        impl Outlined<Block<'_>> {$(
            #[inline(always)]
            pub fn $read(self, $($r: $r_type),*) $(-> $r_result)? {
                match self.0.rules.routines() {
                    Some(own) => (own.$read)(self.0.layout, self.0.words, $($r),*),
                    None => shared::$read(self.0, $($r),*),
                }
            }
        )*}

        impl Outlined<&mut BlockMut<'_>> {$(
            #[inline(always)]
            pub fn $act(self, $($a: $a_type),*) $(-> $a_result)? {
                match self.0.rules.routines() {
                    Some(own) if !self.0.is_frozen() => {
                        let (layout, events) = (self.0.layout, self.0.events);
                        (own.$act)(layout, self.0.words_mut(), events, $($a),*)
                    }
                    _ if !HAS_ROOM => shared::$act(self.0, $($a),*),
                    _ => shared::$act(&mut self.0.reborrow(), $($a),*),
                }
            }
        )*}
    };
}

routines! {
    Block {
        fn least_in_hand(set: &[i32], place: usize, order: u16, watcher: usize) -> Option<usize>;
        fn poker_value(set: &[i32]) -> HandValue;
        fn next_meld(registers: &mut [i32]) -> Option<()>;
        fn offer_melds(all: Offer<'_>, search: &[i32], fuel: i32, visit: Visitor<'_>)
            -> Option<i32>;
    }
    BlockMut {
        fn add_cards(place: usize, first_face: u16, count: usize) -> Result<usize, FaultKind>;
        fn shuffle(place: usize) -> Result<(), FaultKind>;
        fn move_one(slot: usize, to: usize, flags: u16) -> Result<(), FaultKind>;
        fn confuse_with_hand(slot: usize, watchers: u32, seers: u32);
        fn take_unseen(slot: usize, blind: u32);
        fn turn_and_tell(slot: usize, face_up: bool) -> Result<(), FaultKind>;
        fn note_card(slot: usize) -> Placement;
        fn append_card_event(kind: i32, slot: usize, from: usize, before: Placement, cause: i32)
            -> Result<(), FaultKind>;
    }
}

fn play<P: Generated>(machine: &mut Machine<'_>, fuel: u32, caller: Caller<'_>) {
    machine.play_by(
        fuel,
        caller,
        #[inline(always)]
        |machine, caller| run::<P>(machine, caller),
    );
}
