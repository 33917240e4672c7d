//! Vectors of 32-bit lanes, with the instruction set chosen at run time.
//!
//! A kernel is written once against [`Lanes`] and entered through [`Simd::run`]. Everything it calls
//! on vectors must be `#[inline(always)]` and outside any closure, or it is compiled without the
//! chosen instructions and runs many times slower.
//!
//! Under test, this module uses nothing outside itself, so `rustc --test` builds it for any target.

#[macro_use]
#[allow(unused_macros, reason = "some targets have only the portable set")]
mod shared;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use lanes::{Lanes, MAX_LANES, Row, Vectorized, shift_down, shift_up};
pub(crate) use portable::Portable;

const HAS_NEON: bool = cfg!(all(target_arch = "aarch64", target_endian = "little"));
const HAS_SIMD128: bool = cfg!(all(target_arch = "wasm32", target_feature = "simd128"));

/// An instruction set for the CPU's kernels. Each gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), derive(serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Simd {
    /// Safe Rust that runs anywhere.
    Portable,
    /// AVX2, with eight lanes.
    Avx2,
    /// AVX-512 F, BW and VL, with sixteen lanes. VBMI2 and VPOPCNTDQ are used if the CPU has both.
    Avx512,
    /// NEON on 64-bit ARM, with four lanes.
    Neon,
    /// WebAssembly's vectors, with four lanes, in a build with `-C target-feature=+simd128`.
    Simd128,
}

impl Simd {
    /// The sets that this CPU has, fastest first.
    pub fn available() -> Vec<Self> {
        let all = [
            Self::Avx512,
            Self::Avx2,
            Self::Neon,
            Self::Simd128,
            Self::Portable,
        ];
        all.into_iter().filter(|set| set.is_available()).collect()
    }

    pub(crate) fn fastest() -> Self {
        Self::available()[0]
    }

    pub(crate) fn is_available(self) -> bool {
        self.missing().is_empty()
    }

    /// What the set needs, and this CPU or build lacks.
    fn missing(self) -> Vec<&'static str> {
        let needs: &[_] = match self {
            Self::Portable => &[],
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => &avx2::extensions(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => &avx512::extensions(),
            #[cfg(not(target_arch = "x86_64"))]
            Self::Avx2 | Self::Avx512 => &[("x86-64", false)],
            Self::Neon => &[("64-bit ARM", HAS_NEON)],
            Self::Simd128 => &[("WebAssembly built with +simd128", HAS_SIMD128)],
        };
        Vec::from_iter(needs.iter().filter(|it| !it.1).map(|it| it.0))
    }

    /// Why the set is not available, for an error.
    pub(crate) fn lack(self) -> String {
        let missing = self.missing().join(", ");
        format!("this CPU does not have {self}, which needs {missing}")
    }

    /// Runs `task`, compiled for this set, which must be available.
    pub(crate) fn run<T: Vectorized>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => avx2::run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => avx512::run(task),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => task.run::<neon::Vector>(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => task.run::<simd128::Vector>(),
            _ => task.run::<Portable>(),
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
