//! [`Lanes`] in safe Rust: the twin that the other instruction sets are tested against.

use std::ops::{Add, BitAnd, BitOr, Sub};

use super::lanes::{Lanes, Row};

/// One lane, which makes a kernel ordinary scalar code. The compiler would turn more lanes into
/// vectors only in part, and then spend what it gained on moving words in and out of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable(pub i32);

#[inline(always)]
fn joined(high: Portable, low: Portable) -> u64 {
    u64::from(high.0 as u32) << 32 | u64::from(low.0 as u32)
}

macro_rules! operator {
    ($trait:ident, $method:ident, $op:expr) => {
        impl $trait for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($op(self.0, other.0))
            }
        }
    };
}

operator!(Add, add, i32::wrapping_add);
operator!(Sub, sub, i32::wrapping_sub);
operator!(BitAnd, bitand, i32::bitand);
operator!(BitOr, bitor, i32::bitor);

impl Lanes for Portable {
    const COUNT: usize = 1;
    type Mask = bool;
    type Packing = ();

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(value)
    }
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        Self(from[0])
    }
    #[inline(always)]
    fn pick(self, _: Self) -> Self {
        self
    }
    #[inline(always)]
    fn packing(_: u32) {}
    #[inline(always)]
    fn store_packed(self, (): (), to: &mut [i32]) {
        to[0] = self.0;
    }
    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        Self(self.0.unbounded_shl(by.0 as u32))
    }
    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        Self((self.0 as u32).unbounded_shr(by.0 as u32) as i32)
    }
    #[inline(always)]
    fn shl_from(self, below: Self, by: Self) -> Self {
        Self((joined(self, below) << (by.0 & 31) >> 32) as i32)
    }
    #[inline(always)]
    fn shr_from(self, above: Self, by: Self) -> Self {
        Self((joined(above, self) >> (by.0 & 31)) as i32)
    }
    #[inline(always)]
    fn runs_of_ones([low, high]: [Self; 2], length: i32) -> [Self; 2] {
        let (mut runs, mut run) = (joined(high, low), 1);
        while 2 * run < length {
            runs &= runs >> run;
            run *= 2;
        }
        runs &= runs >> (length - run);
        [Self(runs as i32), Self((runs >> 32) as i32)]
    }
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        Self(self.0.trailing_zeros() as i32)
    }
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        Self(joined(self, other).count_ones() as i32)
    }
    #[inline(always)]
    fn load_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
        let words = row(0).as_chunks().0;
        std::array::from_fn(|i| Self(i32::from_le_bytes(words[i])))
    }
    #[inline(always)]
    fn store_rows(words: [Self; 4], mut put: impl FnMut(usize, Row)) {
        let mut row = Row::default();
        row.copy_from_slice(words.map(|word| word.0.to_le_bytes()).as_flattened());
        put(0, row);
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
    #[inline(always)]
    fn times(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones() as i32)
    }
    #[inline(always)]
    fn mirrored(self, bits: bool) -> Self {
        const LOW: i32 = 0x0f0f_0f0f;
        Self(match bits {
            true => self.0.reverse_bits(),
            false => ((self.0 & LOW) << 4 | (self.0 >> 4) & LOW).swap_bytes(),
        })
    }
    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self.0 < other.0
    }
    #[inline(always)]
    fn eq(self, other: Self) -> bool {
        self.0 == other.0
    }
    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }
    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
}
