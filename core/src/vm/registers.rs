//! Registers without bounds checks.
//!
//! The verifier notes the highest number in any `a`, `b` or `c` field of a pack, and from it the
//! pack's *window*. [`Registers::interpreted`] checks once that a whole window fits, and a
//! [`Field`] of the pack's code can only be such a number. So this is safe whatever the
//! instructions mean and whatever the game's memory holds, provided that the fields come from the
//! pack that gave the window.
//!
//! Native code is trusted with nothing. Each of its fields is checked against the length of its
//! frame, which costs nothing because both are constants.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use super::frame::{Code, Fields, Frame};
use crate::Rules;
use crate::state::sets;

/// Marks instructions that are read from a verified pack. No other crate can name it.
pub struct Verified;

/// A register field of an instruction of type `I`.
#[derive(Clone, Copy)]
pub(super) struct Field<I>(usize, PhantomData<I>);

impl<I: Fields> Field<I> {
    /// Field a, b or c, by its position among those.
    #[inline(always)]
    pub fn of(instruction: I, position: usize) -> Self {
        Self(instruction.byte(1 + position % 3) as usize, PhantomData)
    }
}

/// How many registers some code can reach through its fields, two words at a time.
pub(crate) fn window(code: &[[u8; 8]]) -> usize {
    let highest = code.iter().map(|&[_, a, b, c, ..]| a.max(b).max(c)).max();
    usize::from(highest.unwrap_or(0)) + 2
}

/// The running function's registers, for instructions of type `I`.
pub(super) struct Registers<'a, I> {
    /// From the function's link to the end.
    stack: &'a mut [i32],
    /// How many registers there are, which is less than the length of `stack`.
    count: usize,
    instructions: PhantomData<I>,
}

impl<'a> Registers<'a, Code<'_>> {
    #[inline(always)]
    pub fn interpreted(stack: &'a mut [i32], rules: &Rules<'_>) -> Option<Self> {
        let count = stack.len().saturating_sub(1).max(rules.sizes.window);
        Self::new(stack, count)
    }
}

impl<'a> Registers<'a, u64> {
    #[inline(always)]
    pub fn native(stack: &'a mut [i32], count: usize) -> Option<Self> {
        Self::new(stack, count)
    }
}

impl<'a, I: Fields> Registers<'a, I> {
    #[inline(always)]
    fn new(stack: &'a mut [i32], count: usize) -> Option<Self> {
        (count < stack.len()).then_some(Self {
            stack,
            count,
            instructions: PhantomData,
        })
    }

    #[inline(always)]
    pub fn stack(&mut self) -> &mut [i32] {
        self.stack
    }

    #[inline(always)]
    pub fn words(&self) -> &[i32] {
        // SAFETY: `new` has checked that so many words follow the link.
        unsafe { core::slice::from_raw_parts(self.stack.as_ptr().add(1), self.count) }
    }

    /// The same registers, for any index.
    #[inline(always)]
    pub fn frame(&mut self) -> Frame<'_> {
        // SAFETY: as in `words`.
        Frame(unsafe {
            core::slice::from_raw_parts_mut(self.stack.as_mut_ptr().add(1), self.count)
        })
    }

    #[inline(always)]
    fn has(&self, field: Field<I>) -> bool {
        field.0 < self.count || const { I::VERIFIED.is_some() }
    }

    #[inline(always)]
    pub fn get(&self, field: Field<I>) -> i32 {
        match self.has(field) {
            // SAFETY: a verified field is below the window, which the registers cover.
            true => unsafe { *self.stack.as_ptr().add(1 + field.0) },
            false => 0,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, field: Field<I>, value: i32) {
        if self.has(field) {
            // SAFETY: as in `get`.
            unsafe { *self.stack.as_mut_ptr().add(1 + field.0) = value }
        }
    }

    /// The chunk at `offset` in the set that starts at `field`.
    #[inline(always)]
    pub fn chunk(&self, field: Field<I>, offset: usize) -> u64 {
        self.assume_pair(field);
        sets::chunk(self.words(), field.0 + offset)
    }

    #[inline(always)]
    pub fn set_chunk(&mut self, field: Field<I>, offset: usize, value: u64) {
        self.assume_pair(field);
        sets::set_chunk(self.frame().0, field.0 + offset, value);
    }

    #[inline(always)]
    fn assume_pair(&self, field: Field<I>) {
        if const { I::VERIFIED.is_some() } {
            // SAFETY: the window reaches two words past the highest field.
            unsafe { core::hint::assert_unchecked(field.0 + 2 <= self.count) }
        }
    }
}
