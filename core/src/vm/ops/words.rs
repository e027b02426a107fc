//! The instructions that need only registers: copies, arithmetic and comparisons.

use super::{A, B, C, Checked, Executor};
use crate::FaultKind::{self, DivisionByZero, OutOfRange, Overflow};
use crate::pack::format::span;
use crate::pack::{NONE, Op};
use crate::vm::frame::Fields;

/// Defines the operations that the compiler folds. Each is a function of one or two words, the
/// instruction that applies it to registers b and c, and an arm of [`fold`].
macro_rules! arithmetic {
    ($($name:ident($b:ident $(, $c:ident)?) = $value:expr;)*) => {
        $(#[inline(always)]
        fn $name($b: i32 $(, $c: i32)?) -> Result<i32, FaultKind> {
            $value
        })*

        impl<I: Fields> Executor<'_, '_, '_, I> {
            inlined! {$(
                pub fn $name(&mut self, i: I) -> Checked {
                    let $b = self.get(i, B);
                    $(let $c = self.get(i, C);)?
                    self.set(i, A, $name($b $(, $c)?)?);
                    Ok(())
                }
            )*}
        }

        /// What an instruction gives for these words, if it depends on nothing else.
        pub fn fold(op: Op, words: &[i32]) -> Option<Result<i32, FaultKind>> {
            match (op, words) {
                $((Op::$name, &[$b $(, $c)?]) => Some($name($b $(, $c)?)),)*
                (Op::CheckIndex, &[index, count]) => Some(check_index(index, count).map(|()| 0)),
                _ => None,
            }
        }
    };
}

arithmetic! {
    Add(b, c) = number(b as i64 + c as i64);
    Sub(b, c) = number(b as i64 - c as i64);
    Mul(b, c) = number(b as i64 * c as i64);
    Div(b, c) = divided(b.checked_div_euclid(c), c);
    Mod(b, c) = divided(b.checked_rem_euclid(c), c);
    Number(b) = number(b as i64);
    Min(b, c) = Ok(b.min(c));
    Max(b, c) = Ok(b.max(c));
    And(b, c) = Ok(b & c);
    Or(b, c) = Ok(b | c);
    Xor(b, c) = Ok(b ^ c);
    Shift(b, c) = Ok(shift(b, c));
    CountBits(b) = Ok(b.count_ones() as i32);
    Not(b) = Ok((b == 0).into());
    Equal(b, c) = Ok((b == c).into());
    Unequal(b, c) = Ok((b != c).into());
    Less(b, c) = Ok((b < c).into());
    AtMost(b, c) = Ok((b <= c).into());
}

impl<I: Fields> Executor<'_, '_, '_, I> {
    inlined! {
        pub fn Move(&mut self, i: I) {
            self.set(i, A, self.get(i, B));
        }

        pub fn MoveMany(&mut self, i: I) {
            self.registers.frame().shift(i.a(), i.b(), i.c());
        }

        pub fn Const(&mut self, i: I) {
            self.set(i, A, i.n());
        }

        pub fn Zero(&mut self, i: I) {
            match i.c() {
                2 => self.set_chunk(i, A, 0, 0),
                count => self.registers.frame().many_mut(i.a(), count).fill(0),
            }
        }

        pub fn AddConst(&mut self, i: I) -> Checked {
            self.set(i, A, Add(self.get(i, B), i.n())?);
            Ok(())
        }

        pub fn MulConst(&mut self, i: I) -> Checked {
            self.set(i, A, Mul(self.get(i, B), i.n())?);
            Ok(())
        }

        pub fn DivConst(&mut self, i: I) -> Checked {
            self.set(i, A, Div(self.get(i, B), i.n())?);
            Ok(())
        }

        pub fn ModConst(&mut self, i: I) -> Checked {
            self.set(i, A, Mod(self.get(i, B), i.n())?);
            Ok(())
        }

        pub fn SetBit(&mut self, i: I) {
            self.set(i, A, self.get(i, B) | bit(self.get(i, C)));
        }

        pub fn ClearBit(&mut self, i: I) {
            self.set(i, A, self.get(i, B) & !bit(self.get(i, C)));
        }

        pub fn NextBit(&mut self, i: I) {
            let start = (self.get(i, C) as u32).wrapping_add(1);
            let next = match self.get(i, B).rotate_right(start) {
                0 => NONE,
                turned => (turned.trailing_zeros().wrapping_add(start) % 32) as i32,
            };
            self.set(i, A, next);
        }

        pub fn EqualMany(&mut self, i: I) {
            let [b, c] = [i.b(), i.c()].map(|first| span(self.registers.words(), first, i.j()));
            self.set(i, A, b.iter().eq(c).into());
        }

        pub fn Offset(&mut self, i: I) -> Checked {
            let offset = within(self.get(i, C), 1, i.k())? * i.j();
            self.set(i, A, self.get(i, B).wrapping_add(offset as i32));
            Ok(())
        }

        pub fn LoadLocal(&mut self, i: I) -> Checked {
            let item = i.j() + within(self.get(i, B), i.c(), i.k())?;
            self.registers.frame().shift(i.a(), item, i.c());
            Ok(())
        }

        pub fn StoreLocal(&mut self, i: I) -> Checked {
            let item = i.j() + within(self.get(i, B), i.c(), i.k())?;
            self.registers.frame().shift(item, i.a(), i.c());
            Ok(())
        }

        pub fn CheckIndex(&mut self, i: I) -> Checked {
            Ok(check_index(self.get(i, A), self.get(i, B))?)
        }

        pub fn Jump(&mut self, _: I) -> bool {
            true
        }

        pub fn JumpEqual(&mut self, i: I) -> bool {
            self.get(i, A) == self.get(i, B)
        }

        pub fn JumpUnequal(&mut self, i: I) -> bool {
            self.get(i, A) != self.get(i, B)
        }

        pub fn JumpLess(&mut self, i: I) -> bool {
            self.get(i, A) < self.get(i, B)
        }

        pub fn JumpAtMost(&mut self, i: I) -> bool {
            self.get(i, A) <= self.get(i, B)
        }

        pub fn JumpEqualConst(&mut self, i: I) -> bool {
            self.get(i, A) == i.j() as i16 as i32
        }

        pub fn JumpUnequalConst(&mut self, i: I) -> bool {
            self.get(i, A) != i.j() as i16 as i32
        }

        pub fn JumpLessConst(&mut self, i: I) -> bool {
            self.get(i, A) < i.j() as i16 as i32
        }

        pub fn JumpGreaterConst(&mut self, i: I) -> bool {
            self.get(i, A) > i.j() as i16 as i32
        }

        pub fn JumpNone(&mut self, i: I) -> bool {
            self.get(i, A) == NONE
        }

        pub fn JumpSome(&mut self, i: I) -> bool {
            self.get(i, A) != NONE
        }

        pub fn JumpBit(&mut self, i: I) -> bool {
            self.get(i, A) & bit(self.get(i, B)) != 0
        }

        pub fn JumpNoBit(&mut self, i: I) -> bool {
            self.get(i, A) & bit(self.get(i, B)) == 0
        }

        pub fn Loop(&mut self, i: I) -> bool {
            let counter = self.get(i, A);
            let goes_on = counter < self.get(i, B);
            if goes_on {
                self.set(i, A, counter + 1);
            }
            goes_on
        }

        pub fn TakeBit(&mut self, i: I) -> bool {
            let bits = self.get(i, B);
            if bits != 0 {
                self.set(i, B, bits & bits.wrapping_sub(1));
                self.set(i, A, bits.trailing_zeros() as i32);
            }
            bits != 0
        }

        pub fn Switch(&mut self, i: I) -> usize {
            (self.get(i, A) as u32 as usize).min(i.j())
        }
    }
}

/// [`NONE`] is no number, so arithmetic that reaches it overflows.
#[inline(always)]
fn number(wide: i64) -> Result<i32, FaultKind> {
    if wide > NONE as i64 && wide <= i32::MAX as i64 {
        Ok(wide as i32)
    } else {
        Err(Overflow)
    }
}

#[inline(always)]
fn divided(result: Option<i32>, divisor: i32) -> Result<i32, FaultKind> {
    match (result, divisor) {
        (Some(result), _) => Ok(result),
        (None, 0) => Err(DivisionByZero),
        (None, _) => Err(Overflow),
    }
}

/// `index`, if `count` items from there on lie below `limit`.
#[inline(always)]
pub(super) fn within(index: i32, count: usize, limit: usize) -> Result<usize, FaultKind> {
    let index = index as u32 as usize;
    if count <= limit && index <= limit - count {
        Ok(index)
    } else {
        Err(OutOfRange)
    }
}

#[inline(always)]
fn check_index(index: i32, count: i32) -> Result<(), FaultKind> {
    within(index, 1, count.max(0) as usize).map(drop)
}

#[inline]
fn shift(bits: i32, by: i32) -> i32 {
    let (bits, distance) = (bits as u32, by.unsigned_abs());
    match by < 0 {
        true => bits.unbounded_shr(distance) as i32,
        false => bits.unbounded_shl(distance) as i32,
    }
}

/// `shift(1, number)`.
#[inline(always)]
fn bit(number: i32) -> i32 {
    1i32.unbounded_shl(number as u32)
}
