//! Every operation of every instruction set, against its definition.

use super::lanes::Row;
use super::*;

type Input = [i32; MAX_LANES];

/// The first `COUNT` lanes of a vector.
#[inline(always)]
fn lanes_of<L: Lanes>(vector: L) -> Vec<i32> {
    let mut lanes = vec![0; L::COUNT];
    vector.store_packed(L::packing((1 << L::COUNT) - 1), &mut lanes);
    lanes
}

struct Compare(Input, Input);

impl Vectorized for Compare {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (xs, ys) = (&self.0[..L::COUNT], &self.1[..L::COUNT]);
        let pairs = || xs.iter().copied().zip(ys.iter().copied());
        let (a, b) = (L::load(xs), L::load(ys));
        let (small, count) = (b & L::splat(31), ys[0] & 31);
        let wide = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
        let nibble = |x: i32, at: i32| (x >> (4 * at) & 15) << (28 - 4 * at);
        let (dense, length) = ([a | b, a], count + 1);
        let runs = |x, y| (0..length).fold(!0, |runs, by| runs & wide(x, x | y) >> by);
        macro_rules! same {
            ($($vector:expr => $lane:expr;)*) => {$(
                let lane: &dyn Fn(i32, i32) -> i32 = &$lane;
                let expected: Vec<i32> = pairs().map(|(x, y)| lane(x, y)).collect();
                assert_eq!(lanes_of($vector), expected, "{} on {xs:?}, {ys:?}", stringify!($vector));
            )*};
        }
        same! {
            a + b => i32::wrapping_add;
            a - b => i32::wrapping_sub;
            a & b => |x, y| x & y;
            a | b => |x, y| x | y;
            a.without(b) => |x, y| x & !y;
            a.times(b) => i32::wrapping_mul;
            a.min(b) => i32::min;
            a.max(b) => i32::max;
            a.shl(b) => |x, y| x.unbounded_shl(y as u32);
            a.shr(b) => |x, y| (x as u32).unbounded_shr(y as u32) as i32;
            a.shl(L::splat(ys[0])) => |x, _| x.unbounded_shl(ys[0] as u32);
            a.shr(L::splat(ys[0])) => |x, _| (x as u32).unbounded_shr(ys[0] as u32) as i32;
            a.shl_from(b, L::splat(count)) => |x, y| (wide(x, y) << count >> 32) as i32;
            a.shr_from(b, L::splat(count)) => |x, y| (wide(y, x) >> count) as i32;
            a.shl_from(b, small) => |x, y| (wide(x, y) << (y & 31) >> 32) as i32;
            a.shr_from(b, small) => |x, y| (wide(y, x) >> (y & 31)) as i32;
            a.count_ones() => |x, _| x.count_ones() as i32;
            a.count_ones_with(b) => |x, y| wide(x, y).count_ones() as i32;
            L::runs_of_ones(dense, length)[0] => |x, y| runs(x, y) as i32;
            L::runs_of_ones(dense, length)[1] => |x, y| (runs(x, y) >> 32) as i32;
            a.reverse_bits() => |x, _| x.reverse_bits();
            a.mirrored(false) => |x, _| (0..8).fold(0, |all, at| all | nibble(x, at));
            a.shl(small).trailing_zeros() => |x, y| (x << (y & 31)).trailing_zeros() as i32;
            a.below_lowest() => |x, _| ((1_u64 << x.trailing_zeros()) - 1) as i32;
            b.low_bits() => |_, y| ((1_u64 << Ord::clamp(y, 0, 32)) - 1) as i32;
            a.pick(b) => |_, y| xs[y as usize % L::COUNT];
            L::select(!a.eq(b) & (a.lt(small) | b.is_zero()), a, b)
                => |x, y| if x != y && (x < y & 31 || y == 0) { x } else { y };
        }

        let lesser: Vec<i32> = pairs().filter(|(x, y)| x < y).map(|(x, _)| x).collect();
        let (keep, mut kept) = (L::bits(a.lt(b)), [0; MAX_LANES]);
        a.store_packed(L::packing(keep), &mut kept);
        assert_eq!(kept[..keep.count_ones() as usize], lesser);

        let row = |(x, y): (i32, i32)| -> Row {
            let words = [x, y, x & y, x | y].map(i32::to_le_bytes);
            words.as_flattened().try_into().unwrap()
        };
        let (rows, words): (Vec<Row>, _) = (pairs().map(row).collect(), [a, b, a & b, a | b]);
        for (loaded, word) in L::load_rows(|lane| &rows[lane]).into_iter().zip(words) {
            assert_eq!(lanes_of(loaded), lanes_of(word));
        }
        let mut stored = vec![Row::default(); L::COUNT];
        L::store_rows(words, |lane, row| stored[lane] = row);
        assert_eq!(stored, rows);
    }
}

/// Seeded lanes: any word, a count near the width of one, or such a count with higher bits set.
fn inputs() -> impl Iterator<Item = Compare> {
    let mut state = 1_u64;
    let mut lane = move |_| {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        let (word, kind) = ((state >> 32) as i32, state >> 29 & 7);
        let count = word.rem_euclid(70) - 35;
        match kind {
            0..3 => word,
            3..7 => count,
            _ => count.wrapping_add(word & !0xff & (word << 16 | 0x100)),
        }
    };
    (0..2000).map(move |_| {
        Compare(
            std::array::from_fn(&mut lane),
            std::array::from_fn(&mut lane),
        )
    })
}

#[test]
fn every_instruction_set_keeps_to_the_definitions() {
    for simd in Simd::available() {
        inputs().for_each(|input| simd.run(input));
    }
    #[cfg(target_arch = "x86_64")]
    if Simd::Avx512.is_available() {
        inputs().for_each(avx512::run_first_generation);
    }
}

#[test]
fn vectors_are_the_default_on_arm_and_in_a_browser() {
    let (neon, simd128) = (
        cfg!(target_arch = "aarch64"),
        cfg!(target_feature = "simd128"),
    );
    assert_eq!(Simd::fastest() == Simd::Neon, neon);
    assert_eq!(Simd::fastest() == Simd::Simd128, simd128);
}

#[test]
fn what_is_missing_is_named() {
    let (foreign, need) = match cfg!(target_arch = "x86_64") {
        true => (Simd::Neon, "neon, which needs 64-bit ARM"),
        false => (Simd::Avx512, "avx512, which needs x86-64"),
    };
    assert_eq!(foreign.lack(), format!("this CPU does not have {need}"));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(
        Simd::Avx512.lack().contains("AVX512BW"),
        !is_x86_feature_detected!("avx512bw")
    );
}
