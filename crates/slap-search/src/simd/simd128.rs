//! [`Lanes`] on WebAssembly's vectors. Its safe twin is [`Portable`](super::Portable).
//!
//! They cannot shift each lane by a count of its own, so such shifts are products with powers of two:
//! the low half of `word * 2^k` is `word << k`, and the high half is `word >> (32 - k)`.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::lanes::{Lanes, Row};
use super::shared::Shuffles;

#[derive(Clone, Copy)]
pub struct Vector(
    v128,
    /// The value in every lane, if it is straight from `splat`. A shift by such a count is one
    /// instruction. Which vectors those are is known once a kernel is inlined, so this costs nothing.
    Option<i32>,
);

/// These intrinsics are safe.
macro_rules! call {
    ($call:expr) => {
        $call
    };
}

operators!(i32x4_add, i32x4_sub, v128_and, v128_or);

const BIT_IN_BYTE: v128 = u8x16(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
const LOWEST_BYTES: v128 = u8x16(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12);

impl Shuffles for Vector {
    lanewise! { look_up(places): u8x16_swizzle; }

    #[inline(always)]
    fn zip_low(self, other: Self) -> Self {
        Self::of(u32x4_shuffle::<0, 4, 1, 5>(self.0, other.0))
    }

    #[inline(always)]
    fn zip_high(self, other: Self) -> Self {
        Self::of(u32x4_shuffle::<2, 6, 3, 7>(self.0, other.0))
    }
}

impl Vector {
    #[inline(always)]
    fn of(lanes: v128) -> Self {
        Self(lanes, None)
    }

    /// 32 less this count.
    #[inline(always)]
    fn rest(self) -> Self {
        match self.1 {
            Some(count) => Self::splat(32_i32.wrapping_sub(count)),
            None => Self::splat(32) - self,
        }
    }

    /// Whether a shift by this count leaves any bit. The instruction takes its count modulo 32.
    #[inline(always)]
    fn keeps_any(count: i32) -> Self {
        Self::splat(-i32::from((0..32).contains(&count)))
    }

    /// Two to this power, or zero unless it is from 0 to 31. Each byte looks up its own part.
    #[inline(always)]
    fn power_of_two(self) -> Self {
        let powers = u8x16_swizzle(u32x4_min(self.0, u32x4_splat(32)), LOWEST_BYTES);
        let within_byte = u8x16_sub(powers, u32x4_splat(0x1810_0800));
        Self::of(u8x16_swizzle(BIT_IN_BYTE, within_byte))
    }

    /// The high halves of the unsigned products.
    #[inline(always)]
    fn overflow(self, factor: Self) -> Self {
        let first = u64x2_extmul_low_u32x4(self.0, factor.0);
        let last = u64x2_extmul_high_u32x4(self.0, factor.0);
        Self::of(u32x4_shuffle::<1, 3, 5, 7>(first, last))
    }

    #[inline(always)]
    fn sum_bytes(bytes: v128) -> Self {
        Self::of(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(
            bytes,
        )))
    }
}

impl Lanes for Vector {
    four_lanes!(v128);
    lanewise! {
        without(other): v128_andnot;
        times(other): i32x4_mul;
        min(other): i32x4_min;
        max(other): i32x4_max;
        lt(other): i32x4_lt;
        eq(other): i32x4_eq;
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(i32x4_splat(value), Some(value))
    }
    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        match by.1 {
            Some(by) => Self::of(u32x4_shl(self.0, by as u32)) & Self::keeps_any(by),
            None => self.times(by.power_of_two()),
        }
    }
    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        match by.1 {
            Some(by) => Self::of(u32x4_shr(self.0, by as u32)) & Self::keeps_any(by),
            None => self.overflow(by.rest().power_of_two()) | self & by.is_zero(),
        }
    }
    #[inline(always)]
    fn shl_from(self, below: Self, by: Self) -> Self {
        match by.1 {
            Some(_) => self.shl(by) | below.shr(by.rest()),
            None => self.shl(by) | below.overflow(by.power_of_two()),
        }
    }
    #[inline(always)]
    fn shr_from(self, above: Self, by: Self) -> Self {
        self.shr(by) | above.shl(by.rest())
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self::sum_bytes(u8x16_popcnt(self.0))
    }
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        Self::sum_bytes(u8x16_add(u8x16_popcnt(self.0), u8x16_popcnt(other.0)))
    }
    #[inline(always)]
    fn mirrored(self, bits: bool) -> Self {
        self.mirror(bits)
    }
    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self::of(v128_bitselect(yes.0, no.0, mask.0))
    }
    #[inline(always)]
    fn bits(mask: Self) -> u32 {
        u32x4_bitmask(mask.0).into()
    }
}
