//! [`Lanes`] on AVX2. Its safe twin is [`Portable`](super::Portable).
//!
//! Intrinsics are `unsafe` because a CPU may lack them. The vector type is private, and only
//! [`run`] hands it to a kernel, after asking the CPU.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::lanes::{Lanes, Row, Vectorized};
use super::shared::{Shuffles, packings};

/// Each extension that is used, and whether the CPU has it.
pub fn extensions() -> [(&'static str, bool); 5] {
    [
        ("AVX2", is_x86_feature_detected!("avx2")),
        ("BMI1", is_x86_feature_detected!("bmi1")),
        ("BMI2", is_x86_feature_detected!("bmi2")),
        ("LZCNT", is_x86_feature_detected!("lzcnt")),
        ("POPCNT", is_x86_feature_detected!("popcnt")),
    ]
}

/// Some kernels are entered too often to ask each time.
static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| extensions().iter().all(|it| it.1));

pub fn run<T: Vectorized>(task: T) -> T::Output {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn enter<T: Vectorized>(task: T) -> T::Output {
        task.run::<Vector>()
    }
    assert!(*IS_AVAILABLE);
    // SAFETY: the CPU has been found to have these features.
    unsafe { enter(task) }
}

#[derive(Clone, Copy)]
struct Vector(__m256i);

/// Calls intrinsics that touch no memory.
macro_rules! call {
    ($call:expr) => {
        // SAFETY: `Vector` is used only under `run`, which has found AVX2.
        unsafe { $call }
    };
}

operators!(
    _mm256_add_epi32,
    _mm256_sub_epi32,
    _mm256_and_si256,
    _mm256_or_si256
);

impl Shuffles for Vector {
    lanewise! {
        look_up(places): _mm256_shuffle_epi8;
        zip_low(other): _mm256_unpacklo_epi32;
        zip_high(other): _mm256_unpackhi_epi32;
    }
}

impl Vector {
    #[inline(always)]
    fn of(register: __m256i) -> Self {
        Self(register)
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let pairs = call!(_mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1)));
        Self(call!(_mm256_madd_epi16(pairs, _mm256_set1_epi16(1))))
    }
}

impl Lanes for Vector {
    const COUNT: usize = 8;
    type Mask = Self;
    type Packing = Self;

    in_memory!(__m256i, pick);
    lanewise! {
        shl(by): _mm256_sllv_epi32;
        shr(by): _mm256_srlv_epi32;
        times(other): _mm256_mullo_epi32;
        pick(places): _mm256_permutevar8x32_epi32;
        min(other): _mm256_min_epi32;
        max(other): _mm256_max_epi32;
        eq(other): _mm256_cmpeq_epi32;
    }

    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(call!(_mm256_set1_epi32(value)))
    }
    #[inline(always)]
    fn packing(keep: u32) -> Self {
        static LANES: [[i32; 8]; 256] = packings(0, 1);
        Self::load(&LANES[keep as usize % 256])
    }
    /// A power of two converts to a float exactly, and its exponent is the bit's place.
    #[inline(always)]
    fn trailing_zeros(self) -> Self {
        let lowest = self & (Self::splat(0) - self);
        let float = Self(call!(_mm256_castps_si256(_mm256_cvtepi32_ps(lowest.0))));
        let place = (float.shr(Self::splat(23)) - Self::splat(127)) & Self::splat(0xff);
        place.min(Self::splat(32))
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(call!(_mm256_andnot_si256(other.0, self.0)))
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        self.ones_in_bytes().sum_bytes()
    }
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        (self.ones_in_bytes() + other.ones_in_bytes()).sum_bytes()
    }
    #[inline(always)]
    fn mirrored(self, bits: bool) -> Self {
        self.mirror(bits)
    }
    #[inline(always)]
    fn lt(self, other: Self) -> Self {
        Self(call!(_mm256_cmpgt_epi32(other.0, self.0)))
    }
    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        Self(call!(_mm256_blendv_epi8(no.0, yes.0, mask.0)))
    }
    #[inline(always)]
    fn bits(mask: Self) -> u32 {
        call!(_mm256_movemask_ps(_mm256_castsi256_ps(mask.0))) as u32
    }
}
