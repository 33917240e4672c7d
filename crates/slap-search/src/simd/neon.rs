//! [`Lanes`] on NEON. Its safe twin is [`Portable`](super::Portable).
//!
//! Intrinsics are `unsafe` because a CPU may lack them. This file is compiled only for targets that
//! promise NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::byte_shuffle;
use super::lanes::{Lanes, Row};
use super::shared::Shuffles;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vector(int32x4_t);

/// Calls intrinsics that touch no memory.
macro_rules! call {
    ($call:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $call }
    };
}

operators!(vaddq_s32, vsubq_s32, vandq_s32, vorrq_s32);

impl Shuffles for Vector {
    lanewise! {
        zip_low(other): vzip1q_s32;
        zip_high(other): vzip2q_s32;
    }

    #[inline(always)]
    fn table(bytes: [i64; 2]) -> Self {
        // SAFETY: both types are sixteen bytes, and every pattern of bits is valid in each.
        unsafe { transmute(bytes) }
    }

    #[inline(always)]
    fn look_up(self, places: Self) -> Self {
        Self::of_bytes(call!(vqtbl1q_u8(self.bytes(), places.bytes())))
    }
}

impl Vector {
    #[inline(always)]
    fn of(register: int32x4_t) -> Self {
        Self(register)
    }

    #[inline(always)]
    fn words(self) -> uint32x4_t {
        call!(vreinterpretq_u32_s32(self.0))
    }

    #[inline(always)]
    fn of_words(words: uint32x4_t) -> Self {
        Self(call!(vreinterpretq_s32_u32(words)))
    }

    #[inline(always)]
    fn bytes(self) -> uint8x16_t {
        call!(vreinterpretq_u8_s32(self.0))
    }

    #[inline(always)]
    fn of_bytes(bytes: uint8x16_t) -> Self {
        Self(call!(vreinterpretq_s32_u8(bytes)))
    }

    /// Shifts left by a count from -32 to 32. A negative count shifts right.
    #[inline(always)]
    fn shift(self, by: Self) -> Self {
        Self::of_words(call!(vshlq_u32(self.words(), by.0)))
    }

    /// 32 in place of any count outside 0 to 32, since a shift reads only a count's lowest byte.
    #[inline(always)]
    fn as_count(self) -> Self {
        Self::of_words(call!(vminq_u32(self.words(), vdupq_n_u32(32))))
    }

    #[inline(always)]
    fn sum_bytes(bytes: uint8x16_t) -> Self {
        Self::of_words(call!(vpaddlq_u16(vpaddlq_u8(bytes))))
    }
}

impl Lanes for Vector {
    const COUNT: usize = 4;
    type Mask = Self;
    type Packing = Self;

    lanewise! {
        without(other): vbicq_s32;
        times(other): vmulq_s32;
        min(other): vminq_s32;
        max(other): vmaxq_s32;
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(call!(vdupq_n_s32(value)))
    }
    #[inline(always)]
    fn load(from: &[i32]) -> Self {
        // SAFETY: the slice holds a whole vector, which need not be aligned.
        Self(unsafe { vld1q_s32(from[..4].as_ptr()) })
    }
    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        self.look_up(byte_shuffle::picking(places))
    }
    #[inline(always)]
    fn packing(keep: u32) -> Self {
        byte_shuffle::packing(keep)
    }
    #[inline(always)]
    fn store_packed(self, packing: Self, to: &mut [i32]) {
        let packed = self.look_up(packing).0;
        // SAFETY: the slice holds a whole vector, which need not be aligned.
        unsafe { vst1q_s32(to[..4].as_mut_ptr(), packed) }
    }
    #[inline(always)]
    fn load_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
        let rows = [*row(0), *row(1), *row(2), *row(3)];
        // SAFETY: a row and a vector are sixteen bytes, and every pattern of bits is valid in each.
        Self::transpose(unsafe { transmute::<[Row; 4], [Self; 4]>(rows) })
    }
    #[inline(always)]
    fn store_rows(words: [Self; 4], mut put: impl FnMut(usize, Row)) {
        // SAFETY: as in `load_rows`.
        let [a, b, c, d] = unsafe { transmute::<[Self; 4], [Row; 4]>(Self::transpose(words)) };
        put(0, a);
        put(1, b);
        put(2, c);
        put(3, d);
    }
    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        self.shift(by.as_count())
    }
    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        self.shift(Self::splat(0) - by.as_count())
    }
    #[inline(always)]
    fn shl_from(self, below: Self, by: Self) -> Self {
        self.shift(by) | below.shift(by - Self::splat(32))
    }
    #[inline(always)]
    fn shr_from(self, above: Self, by: Self) -> Self {
        self.shift(Self::splat(0) - by) | above.shift(Self::splat(32) - by)
    }
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        Self(call!(vclzq_s32(self.reverse_bits().0)))
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self::sum_bytes(call!(vcntq_u8(self.bytes())))
    }
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        Self::sum_bytes(call!(vaddq_u8(
            vcntq_u8(self.bytes()),
            vcntq_u8(other.bytes())
        )))
    }
    #[inline(always)]
    fn reverse_nibbles(self) -> Self {
        let bytes = call!(vrev32q_u8(self.bytes()));
        Self::of_bytes(call!(vsliq_n_u8::<4>(vshrq_n_u8::<4>(bytes), bytes)))
    }
    #[inline(always)]
    fn reverse_bits(self) -> Self {
        Self::of_bytes(call!(vrbitq_u8(vrev32q_u8(self.bytes()))))
    }
    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self::of_words(call!(vcltq_s32(self.0, other.0)))
    }
    #[inline(always)]
    fn eq(self, other: Self) -> Self {
        Self::of_words(call!(vceqq_s32(self.0, other.0)))
    }
    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(call!(vbslq_s32(mask.words(), yes.0, no.0)))
    }
    #[inline(always)]
    fn bits(mask: Self) -> u32 {
        call!(vaddvq_u32((mask & Self::load(&[1, 2, 4, 8])).words()))
    }
}
