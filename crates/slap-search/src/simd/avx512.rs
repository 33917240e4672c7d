//! [`Lanes`] on AVX-512. Its safe twin is [`Portable`](super::Portable).
//!
//! Intrinsics are `unsafe` because a CPU may lack them. The vector type is private, and only
//! [`run`] hands it to a kernel, after asking the CPU.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::avx2;
use super::lanes::{Lanes, Row, Vectorized};
use super::shared::Shuffles;

/// Each extension that is needed, and whether the CPU has it.
pub fn extensions() -> [(&'static str, bool); 8] {
    let [avx2, bmi1, bmi2, lzcnt, popcnt] = avx2::extensions();
    let f = ("AVX512F", is_x86_feature_detected!("avx512f"));
    let bw = ("AVX512BW", is_x86_feature_detected!("avx512bw"));
    let vl = ("AVX512VL", is_x86_feature_detected!("avx512vl"));
    [f, bw, vl, avx2, bmi1, bmi2, lzcnt, popcnt]
}

/// Some kernels are entered too often to ask each time.
static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| extensions().iter().all(|it| it.1));

pub fn run<T: Vectorized>(task: T) -> T::Output {
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512vpopcntdq")]
    #[target_feature(enable = "bmi1,bmi2,lzcnt,popcnt")]
    fn enter<T: Vectorized>(task: T) -> T::Output {
        task.run::<Vector<true>>()
    }
    let has_later =
        || is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("avx512vpopcntdq");
    if T::GAINS_FROM_LATER && has_later() {
        assert!(*IS_AVAILABLE);
        // SAFETY: the CPU has been found to have these features.
        return unsafe { enter(task) };
    }
    run_first_generation(task)
}

/// For Skylake and Cascade Lake, which have no double shifts and no count of ones.
pub fn run_first_generation<T: Vectorized>(task: T) -> T::Output {
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
    fn enter<T: Vectorized>(task: T) -> T::Output {
        task.run::<Vector<false>>()
    }
    assert!(*IS_AVAILABLE);
    // SAFETY: the CPU has been found to have these features.
    unsafe { enter(task) }
}

/// `LATER` says that the CPU has VBMI2 and VPOPCNTDQ.
#[derive(Clone, Copy)]
struct Vector<const LATER: bool>(__m512i);

/// Calls intrinsics that touch no memory.
macro_rules! call {
    ($call:expr) => {
        // SAFETY: `Vector` is used only under `run` and `run_first_generation`, which have found
        // AVX-512, and the later extensions are used only if `LATER`.
        unsafe { $call }
    };
}

operators!(<LATER> _mm512_add_epi32, _mm512_sub_epi32, _mm512_and_si512, _mm512_or_si512);

impl<const LATER: bool> Shuffles for Vector<LATER> {
    lanewise! {
        look_up(places): _mm512_shuffle_epi8;
        zip_low(other): _mm512_unpacklo_epi32;
        zip_high(other): _mm512_unpackhi_epi32;
    }
}

impl<const LATER: bool> Vector<LATER> {
    #[inline(always)]
    fn of(register: __m512i) -> Self {
        Self(register)
    }

    #[inline(always)]
    fn sum_bytes(self) -> Self {
        let pairs = call!(_mm512_maddubs_epi16(self.0, _mm512_set1_epi8(1)));
        Self(call!(_mm512_madd_epi16(pairs, _mm512_set1_epi16(1))))
    }
}

impl<const LATER: bool> Lanes for Vector<LATER> {
    const COUNT: usize = 16;
    type Mask = u16;
    type Packing = Self;

    in_memory!(__m512i, pick);
    lanewise! {
        shl(by): _mm512_sllv_epi32;
        shr(by): _mm512_srlv_epi32;
        times(other): _mm512_mullo_epi32;
        min(other): _mm512_min_epi32;
        max(other): _mm512_max_epi32;
    }

    #[inline(always)]
    fn shl_from(self, below: Self, by: Self) -> Self {
        match LATER {
            true => Self(call!(_mm512_shldv_epi32(self.0, below.0, by.0))),
            false => self.shl(by) | below.shr(Self::splat(32) - by),
        }
    }
    #[inline(always)]
    fn shr_from(self, above: Self, by: Self) -> Self {
        match LATER {
            true => Self(call!(_mm512_shrdv_epi32(self.0, above.0, by.0))),
            false => self.shr(by) | above.shl(Self::splat(32) - by),
        }
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        match LATER {
            true => Self(call!(_mm512_popcnt_epi32(self.0))),
            false => self.ones_in_bytes().sum_bytes(),
        }
    }
    #[inline(always)]
    fn count_ones_with(self, other: Self) -> Self {
        match LATER {
            true => self.count_ones() + other.count_ones(),
            false => (self.ones_in_bytes() + other.ones_in_bytes()).sum_bytes(),
        }
    }
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(call!(_mm512_set1_epi32(value)))
    }
    #[inline(always)]
    fn pick(self, places: Self) -> Self {
        Self(call!(_mm512_permutexvar_epi32(places.0, self.0)))
    }
    #[inline(always)]
    fn packing(keep: u32) -> Self {
        let lanes = Self::places().0;
        Self(call!(_mm512_mask_compress_epi32(lanes, keep as u16, lanes)))
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(call!(_mm512_andnot_si512(other.0, self.0)))
    }
    #[inline(always)]
    fn mirrored(self, bits: bool) -> Self {
        self.mirror(bits)
    }
    #[inline(always)]
    fn lt(self, other: Self) -> u16 {
        call!(_mm512_cmplt_epi32_mask(self.0, other.0))
    }
    #[inline(always)]
    fn eq(self, other: Self) -> u16 {
        call!(_mm512_cmpeq_epi32_mask(self.0, other.0))
    }
    #[inline(always)]
    fn select(mask: u16, yes: Self, no: Self) -> Self {
        Self(call!(_mm512_mask_blend_epi32(mask, no.0, yes.0)))
    }
    #[inline(always)]
    fn bits(mask: u16) -> u32 {
        mask.into()
    }
}
