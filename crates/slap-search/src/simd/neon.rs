//! [`Lanes`] on NEON. Its safe twin is [`Portable`](super::Portable).
//!
//! Intrinsics are `unsafe` because a CPU may lack them. This file is compiled only for 64-bit ARM,
//! where every target with the standard library promises NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::lanes::{Lanes, Row};
use super::shared::Shuffles;

#[derive(Clone, Copy)]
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
    four_lanes!(int32x4_t);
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
    fn mirrored(self, bits: bool) -> Self {
        let bytes = call!(vrev32q_u8(self.bytes()));
        Self::of_bytes(match bits {
            true => call!(vrbitq_u8(bytes)),
            false => call!(vsliq_n_u8::<4>(vshrq_n_u8::<4>(bytes), bytes)),
        })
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
