//! Shared tables when every step is a whole number.

use card_core::{Control, Stop, memory};

use super::shared::{Arithmetic, Marks, Pair, prepare};

/// Values below this are gathered in a bitmap, which sorts them and drops repeats for free.
const DENSE: u64 = 1 << 14;

pub(super) struct Whole {
    /// Countdown: cards may be left out, and no step makes 0.
    pub countdown: bool,
}

/// `a / b` if it is exact.
#[inline(always)]
fn quotient(a: u64, b: u64) -> Option<u64> {
    (b != 0 && a.is_multiple_of(b)).then(|| a / b)
}

/// Beyond every target.
const MISS: u64 = 1 << 62;

/// Divides by `a` with neither a division nor a branch, giving [`MISS`] where that is not exact.
///
/// Multiplying by the inverse of `a`'s odd part, and rotating away its factors of two, permutes the
/// 64-bit numbers and takes each multiple of `a` to its quotient. So all the others land higher.
#[inline(always)]
fn exact_divider(a: u64) -> impl Fn(u64) -> u64 {
    let (twos, most) = (a.trailing_zeros(), u64::MAX / a);
    let odd = a >> twos;
    // An odd number is its own inverse to three bits, and each of Newton's steps doubles that.
    let step = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x)));
    let inverse = (0..5).fold(odd, step);
    move |b| {
        let quotient = b.wrapping_mul(inverse).rotate_right(twos);
        std::hint::select_unpredictable(quotient <= most, quotient, MISS)
    }
}

impl Arithmetic for Whole {
    const ROOM: u128 = 1 << 62;

    fn card(&self, card: i64) -> u64 {
        card.unsigned_abs()
    }

    fn table(&self, pairs: &[Pair], control: &Control) -> Result<Box<[u64]>, Stop> {
        let mut dense = [0u64; DENSE as usize / 64];
        let mut sparse = Vec::new();
        for &[small, large] in pairs {
            prepare(&mut sparse, [small, large], control)?;
            let mut add = |value: u64| match value {
                ..DENSE => dense[value as usize / 64] |= 1 << (value % 64),
                _ => sparse.push(value),
            };
            for &a in small {
                for &b in large {
                    add(a + b);
                    add(a.abs_diff(b));
                    add(a * b);
                    // 0 / b is the same as 0 * b, so the larger is always the one divided.
                    if let Some(value) = quotient(a.max(b), a.min(b)) {
                        add(value);
                    }
                }
            }
        }
        if self.countdown {
            dense[0] &= !1;
            // A value that fewer of the cards make is dropped: whatever could be built on it here
            // is built on it there, with cards to spare.
            for list in pairs.as_flattened() {
                for value in list.iter().take_while(|&&value| value < DENSE) {
                    dense[*value as usize / 64] &= !(1 << (value % 64));
                }
            }
        }
        sparse.sort_unstable();
        sparse.dedup();
        let count: u32 = dense.iter().map(|word| word.count_ones()).sum();
        let length = count as usize + sparse.len();
        memory::claim(length * size_of::<u64>())?;
        let mut values = Vec::with_capacity(length);
        for (start, mut word) in (0..).step_by(64).zip(dense) {
            while word != 0 {
                values.push(start + u64::from(word.trailing_zeros()));
                word &= word - 1;
            }
        }
        values.extend(sparse);
        Ok(values.into())
    }

    /// The lists ascend, so each operation stops where its results pass the highest target.
    fn mark_joins(&self, small: &[u64], large: &[u64], marks: &mut Marks) {
        let (low, high) = (marks.low.max(1) as u64, marks.high.max(0) as u64);
        let zero = marks.zero().map(|hit| *hit);
        let mut marker = marks.marker();
        let mut mark = move |value: u64| marker(value as i64);
        let last = large.last().copied().unwrap_or(0);
        let below = |end: u64| match end {
            0 => 0,
            _ if end > last => large.len(),
            _ => large.partition_point(|&b| b < end),
        };
        for &a in small {
            let near = large[below(a.saturating_sub(high))..].iter();
            for &b in near.take_while(|&&b| b <= a + high) {
                mark(a + b);
                mark(a.abs_diff(b));
            }
            let products = large.iter().map(|b| b.saturating_mul(a));
            products.take_while(|&p| p <= high).for_each(&mut mark);
            let divisors = large.iter().take_while(|b| b.saturating_mul(low) <= a);
            divisors.filter_map(|&b| quotient(a, b)).for_each(&mut mark);
            // Dividing by 1 gives what multiplying gave.
            if a > 1 && a.saturating_mul(low) <= last {
                let (divide, most) = (exact_divider(a), a.saturating_mul(high));
                let multiples = large[below(a * low)..].iter().take_while(|&&b| b <= most);
                multiples.for_each(|&b| mark(divide(b)));
            }
        }
        drop(mark);
        if self.countdown {
            if let Some((hit, before)) = marks.zero().zip(zero) {
                *hit = before;
            }
            // Either side may be left out.
            for list in [small, large] {
                let values = list.iter().take_while(|&&value| value <= high);
                values.map(|&value| value as i64).for_each(marks.marker());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_divider_finds_exactly_the_multiples() {
        for a in (1..70).chain([1 << 40, (1 << 61) - 1, 3 << 59]) {
            let divide = exact_divider(a);
            for b in (0..300).chain([a * 2 - 1, a * 2, 1 << 61, u64::MAX]) {
                assert_eq!(divide(b), quotient(b, a).unwrap_or(MISS), "{b}/{a}");
            }
        }
    }
}
