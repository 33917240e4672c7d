//! What the instruction sets do alike.
//!
//! A file that uses these macros has a `Vector` whose field `0` is the register, `Vector::of` to make
//! one, and a macro `call!` that says why its intrinsics are safe to call.

use super::lanes::{Lanes, MAX_LANES, Row};

/// Methods that are one intrinsic each.
macro_rules! lanewise {
    ($($method:ident($($argument:ident),*): $intrinsic:path;)*) => {$(
        #[inline(always)]
        fn $method(self $(, $argument: Self)*) -> Self {
            Self::of(call!($intrinsic(self.0 $(, $argument.0)*)))
        }
    )*};
}

/// `+`, `-`, `&`, `|` and `!`.
macro_rules! operators {
    ($(<$flag:ident>)? $add:path, $sub:path, $and:path, $or:path) => {
        operators!($(<$flag>)? Add { lanewise! { add(other): $add; } });
        operators!($(<$flag>)? Sub { lanewise! { sub(other): $sub; } });
        operators!($(<$flag>)? BitAnd { lanewise! { bitand(other): $and; } });
        operators!($(<$flag>)? BitOr { lanewise! { bitor(other): $or; } });
        operators!($(<$flag>)? Not {
            #[inline(always)]
            fn not(self) -> Self {
                Self::splat(-1).without(self)
            }
        });
    };
    ($(<$flag:ident>)? $trait:ident { $method:item }) => {
        impl$(<const $flag: bool>)? std::ops::$trait for Vector$(<$flag>)? {
            type Output = Self;
            $method
        }
    };
}

/// Loads and stores of a `$register`, which is `COUNT` lanes. `$shuffle` applies a packing.
/// Each sixteen bytes of it take four rows, and are transposed by themselves.
macro_rules! in_memory {
    ($register:ty, $shuffle:ident) => {
        #[inline(always)]
        fn load(from: &[i32]) -> Self {
            let from = from[..Self::COUNT].as_ptr().cast::<$register>();
            // SAFETY: the slice holds a whole register, in which every pattern of bits is valid.
            Self::of(unsafe { from.read_unaligned() })
        }
        #[inline(always)]
        fn store_packed(self, packing: Self, to: &mut [i32]) {
            let to = to[..Self::COUNT].as_mut_ptr().cast::<$register>();
            // SAFETY: the slice holds a whole register.
            unsafe { to.write_unaligned(self.$shuffle(packing).0) }
        }
        #[inline(always)]
        fn load_rows<'a>(row: impl Fn(usize) -> &'a Row) -> [Self; 4] {
            let mut vectors = [Self::splat(0); 4];
            for (lane, vector) in vectors.iter_mut().enumerate() {
                let mut parts = [Row::default(); size_of::<$register>() / 16];
                for (at, part) in parts.iter_mut().enumerate() {
                    *part = *row(lane + 4 * at);
                }
                // SAFETY: the sizes are equal, and every pattern of bits is valid in each type.
                *vector = Self::of(unsafe { transmute::<[Row; _], $register>(parts) });
            }
            Self::transpose(vectors)
        }
        #[inline(always)]
        fn store_rows(words: [Self; 4], mut put: impl FnMut(usize, Row)) {
            for (lane, vector) in Self::transpose(words).into_iter().enumerate() {
                // SAFETY: as in `load_rows`.
                let parts: [Row; size_of::<$register>() / 16] = unsafe { transmute(vector.0) };
                for (at, part) in parts.into_iter().enumerate() {
                    put(lane + 4 * at, part);
                }
            }
        }
    };
}

/// The methods of a set with four lanes, whose only shuffle is one of bytes.
macro_rules! four_lanes {
    ($register:ty) => {
        const COUNT: usize = 4;
        type Mask = Self;
        type Packing = Self;

        in_memory!($register, look_up);

        #[inline(always)]
        fn pick(self, places: Self) -> Self {
            let (first, next) = (Self::splat(0x0302_0100), Self::splat(0x0404_0404));
            self.look_up((places & Self::splat(3)).times(next) + first)
        }
        #[inline(always)]
        fn packing(keep: u32) -> Self {
            static BYTES: [[i32; 4]; 16] = super::shared::packings(0x0302_0100, 0x0404_0404);
            Self::load(&BYTES[keep as usize % 16])
        }
    };
}

/// For each set of lanes, their numbers in order, where lane 0 is `first` and each adds `next`.
#[allow(dead_code, reason = "some targets have only the portable set")]
pub(super) const fn packings<const L: usize, const N: usize>(
    first: i32,
    next: i32,
) -> [[i32; L]; N] {
    let (mut table, mut entry) = ([[first; L]; N], 0);
    while entry < N * L {
        let (set, lane) = (entry / L, entry % L);
        table[set][(set & ((1 << lane) - 1)).count_ones() as usize] = first + next * lane as i32;
        entry += 1;
    }
    table
}

/// Tables of sixteen bytes, lowest first.
const SWAP_BYTES: Row = [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12];
const MIRROR_NIBBLE: Row = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
const NIBBLE_ONES: Row = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// Shuffles within each sixteen bytes of a vector, and what can be built from them.
#[allow(
    dead_code,
    reason = "a set with an instruction for one of these uses that"
)]
pub(super) trait Shuffles: Lanes {
    /// The bytes of `self` that the bytes of `places` name.
    fn look_up(self, places: Self) -> Self;
    fn zip_low(self, other: Self) -> Self;
    fn zip_high(self, other: Self) -> Self;

    /// The same sixteen bytes throughout.
    #[inline(always)]
    fn table(bytes: Row) -> Self {
        let word = |lane| (u128::from_le_bytes(bytes) >> (lane % 4 * 32)) as i32;
        Self::load(&std::array::from_fn::<_, MAX_LANES, _>(word))
    }

    /// Transposes the 4 by 4 words in each sixteen bytes.
    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = [a.zip_low(c), b.zip_low(d), a.zip_high(c), b.zip_high(d)];
        [a.zip_low(b), a.zip_high(b), c.zip_low(d), c.zip_high(d)]
    }

    /// The low and the high nibble of each byte.
    #[inline(always)]
    fn nibbles(self) -> (Self, Self) {
        let low = Self::splat(0x0f0f_0f0f);
        (self & low, self.shr(Self::splat(4)) & low)
    }

    #[inline(always)]
    fn ones_in_bytes(self) -> Self {
        let ((low, high), table) = (self.nibbles(), Self::table(NIBBLE_ONES));
        table.look_up(low) + table.look_up(high)
    }

    /// [`Lanes::mirrored`], by shuffles.
    #[inline(always)]
    fn mirror(self, bits: bool) -> Self {
        let (mut low, mut high) = self.look_up(Self::table(SWAP_BYTES)).nibbles();
        if bits {
            let mirror = Self::table(MIRROR_NIBBLE);
            (low, high) = (mirror.look_up(low), mirror.look_up(high));
        }
        low.shl(Self::splat(4)) | high
    }
}
