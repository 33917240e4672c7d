//! Shared tables when steps may be fractions or negative.
//!
//! As in solving one hand, only a value's size is kept, with a flag that says whether its
//! negative can be made too. Sizes are in lowest terms:
//!
//! ```text
//! | 63      numerator      32 | 31     denominator     1 | 0 negatable |
//! ```

use card_core::{Control, Stop, memory};
use num_integer::Integer;

use super::shared::{Arithmetic, Marks, Pair, prepare};

pub(super) struct Fraction;

#[inline(always)]
fn unpack(packed: u64) -> (u64, u64, bool) {
    (packed >> 32, u64::from(packed as u32 >> 1), packed & 1 == 1)
}

/// Gives `visit` each result as a numerator, a denominator above zero, and its flag.
#[inline(always)]
fn join(small: &[u64], large: &[u64], mut visit: impl FnMut(u64, u64, bool)) {
    for &packed in small {
        let (a, b, first) = unpack(packed);
        for &packed in large {
            let (c, d, second) = unpack(packed);
            let (ad, cb, bd, negatable) = (a * d, c * b, b * d, first || second);
            visit(ad + cb, bd, negatable);
            visit(ad.abs_diff(cb), bd, true);
            visit(a * c, bd, negatable);
            // With a zero, the only quotient is 0, which the product gave.
            if a != 0 && c != 0 {
                visit(ad, cb, negatable);
                visit(cb, ad, negatable);
            }
        }
    }
}

impl Arithmetic for Fraction {
    const ROOM: u128 = 1 << 31;

    fn card(&self, card: i64) -> u64 {
        card.unsigned_abs() << 32 | 1 << 1
    }

    fn table(&self, pairs: &[Pair], control: &Control) -> Result<Box<[u64]>, Stop> {
        let mut values = Vec::new();
        for &[small, large] in pairs {
            prepare(&mut values, [small, large], control)?;
            join(small, large, |n, d, negatable| {
                let gcd = if d == 1 { 1 } else { n.gcd(&d) };
                values.push((n / gcd) << 32 | (d / gcd) << 1 | u64::from(negatable));
            });
        }
        values.sort_unstable();
        values.dedup_by(|later, kept| {
            let same = *later >> 1 == *kept >> 1;
            *kept |= *later & u64::from(same);
            same
        });
        memory::claim(size_of_val(&values[..]))?;
        Ok(values.as_slice().into())
    }

    fn mark_joins(&self, small: &[u64], large: &[u64], marks: &mut Marks) {
        let mut mark = marks.marker();
        join(small, large, |n, d, negatable| {
            if n.is_multiple_of(d) {
                mark((n / d) as i64);
                if negatable {
                    mark(-((n / d) as i64));
                }
            }
        });
    }
}
