//! An instruction's fields, and the registers that they name.

use super::registers::Verified;
use crate::pack::format::{slide, span, span_mut};
use crate::state::sets;

/// An instruction, laid out as [`isa`](crate::pack::isa) shows.
#[allow(missing_docs)] // Its diagram explains the fields.
pub trait Fields: Copy {
    /// Present if the verifier has seen its registers.
    const VERIFIED: Option<Verified>;

    fn byte(self, index: usize) -> u8;

    #[inline(always)]
    fn op(self) -> u8 {
        self.byte(0)
    }

    #[inline(always)]
    fn a(self) -> usize {
        self.byte(1) as usize
    }

    #[inline(always)]
    fn b(self) -> usize {
        self.byte(2) as usize
    }

    #[inline(always)]
    fn c(self) -> usize {
        self.byte(3) as usize
    }

    #[inline(always)]
    fn j(self) -> usize {
        self.byte(4) as usize | (self.byte(5) as usize) << 8
    }

    #[inline(always)]
    fn k(self) -> usize {
        self.byte(6) as usize | (self.byte(7) as usize) << 8
    }

    #[inline(always)]
    fn n(self) -> i32 {
        (self.j() | self.k() << 16) as i32
    }

    /// Where its jump goes, given the position of the next instruction.
    #[inline(always)]
    fn target(self, next: usize) -> usize {
        next.wrapping_add_signed((self.k() as i16).into())
    }
}

/// An instruction of a pack, read in place.
#[derive(Clone, Copy)]
pub struct Code<'a>(pub &'a [u8; 8]);

impl Fields for Code<'_> {
    const VERIFIED: Option<Verified> = Some(Verified);

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        self.0[index % 8]
    }
}

/// An instruction of native code, which has each as a literal.
impl Fields for u64 {
    const VERIFIED: Option<Verified> = None;

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        (self >> (index % 8 * 8)) as u8
    }
}

/// The stack from the running function's first register on.
pub struct Frame<'a>(pub &'a mut [i32]);

impl<'a> Frame<'a> {
    #[inline(always)]
    pub fn at(stack: &'a mut [i32], base: usize) -> Self {
        Self(stack.get_mut(base..).unwrap_or(&mut []))
    }

    #[inline(always)]
    pub fn get(&self, register: usize) -> i32 {
        self.0.get(register).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn set(&mut self, register: usize, value: i32) {
        if let Some(word) = self.0.get_mut(register) {
            *word = value;
        }
    }

    #[inline(always)]
    pub fn chunk(&self, register: usize) -> u64 {
        sets::chunk(self.0, register)
    }

    #[inline(always)]
    pub fn set_chunk(&mut self, register: usize, value: u64) {
        sets::set_chunk(self.0, register, value);
    }

    #[inline(always)]
    pub fn many(&self, first: usize, count: usize) -> &[i32] {
        span(self.0, first, count)
    }

    #[inline(always)]
    pub fn many_mut(&mut self, first: usize, count: usize) -> &mut [i32] {
        span_mut(self.0, first, count)
    }

    /// Copies registers, which may overlap.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn shift(&mut self, to: usize, from: usize, count: usize) {
        match count {
            1 => self.set(to, self.get(from)),
            2 => self.set_chunk(to, self.chunk(from)),
            4 => {
                let (low, high) = (self.chunk(from), self.chunk(from + 2));
                self.set_chunk(to, low);
                self.set_chunk(to + 2, high);
            }
            _ => {
                let distance = to.abs_diff(from);
                let words = self.many_mut(to.min(from), distance + count);
                slide(words, distance, to > from);
            }
        }
    }
}
