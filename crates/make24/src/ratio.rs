//! Exact fractions that are never negative.
//!
//! A fraction lives in two machine integers for as long as it fits, and moves to big integers when
//! a product overflows, so no result is ever lost or rounded. Arithmetic does not reduce: most
//! results are looked up once and dropped, and the gcd would cost more than the rest together.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

/// A numerator and a denominator above zero.
///
/// `==` and `Hash` see the representation, so they mean equal values only between results of
/// [`reduced`](Self::reduced). [`compare`](Self::compare) always sees the value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ratio {
    Small(u128, u128),
    Big(Box<(BigUint, BigUint)>),
}

use Ratio::{Big, Small};

#[inline(always)]
fn product(a: u128, b: u128) -> Option<u128> {
    if (a | b) >> 64 == 0 {
        Some(u128::from(a as u64) * u128::from(b as u64))
    } else {
        a.checked_mul(b)
    }
}

impl Ratio {
    pub const ZERO: Self = Small(0, 1);
    pub const ONE: Self = Small(1, 1);

    pub fn whole(number: u64) -> Self {
        Small(number.into(), 1)
    }

    /// `denominator` must be above zero.
    pub fn from_big(numerator: BigUint, denominator: BigUint) -> Self {
        match (numerator.to_u128(), denominator.to_u128()) {
            (Some(n), Some(d)) => Small(n, d),
            _ => Big(Box::new((numerator, denominator))),
        }
    }

    pub fn to_big(&self) -> (BigUint, BigUint) {
        match self {
            Small(n, d) => ((*n).into(), (*d).into()),
            Big(parts) => (**parts).clone(),
        }
    }

    /// Both numerators and the denominator that they share, if these fit.
    #[inline(always)]
    fn aligned(&self, other: &Self) -> Option<(u128, u128, u128)> {
        match (self, other) {
            (&Small(a, b), &Small(c, d)) => Some((product(a, d)?, product(c, b)?, product(b, d)?)),
            _ => None,
        }
    }

    #[cold]
    fn aligned_big(&self, other: &Self) -> (BigUint, BigUint, BigUint) {
        let ((a, b), (c, d)) = (self.to_big(), other.to_big());
        (a * &d, c * &b, b * d)
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        if let Some((a, b, d)) = self.aligned(other)
            && let Some(sum) = a.checked_add(b)
        {
            return Small(sum, d);
        }
        let (a, b, d) = self.aligned_big(other);
        Self::from_big(a + b, d)
    }

    /// `None` when the difference is negative.
    #[inline]
    pub fn minus(&self, other: &Self) -> Option<Self> {
        if let Some((a, b, d)) = self.aligned(other) {
            return Some(Small(a.checked_sub(b)?, d));
        }
        let (a, b, d) = self.aligned_big(other);
        (a >= b).then(|| Self::from_big(a - b, d))
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        if let (&Small(a, b), &Small(c, d)) = (self, other)
            && let (Some(n), Some(d)) = (product(a, c), product(b, d))
        {
            return Small(n, d);
        }
        let ((a, b), (c, d)) = (self.to_big(), other.to_big());
        Self::from_big(a * c, b * d)
    }

    /// `None` when `other` is zero.
    #[inline]
    pub fn over(&self, other: &Self) -> Option<Self> {
        if other.is_zero() {
            return None;
        }
        if let Some((n, d, _)) = self.aligned(other) {
            return Some(Small(n, d));
        }
        let (n, d, _) = self.aligned_big(other);
        Some(Self::from_big(n, d))
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        if let Some((a, b, _)) = self.aligned(other) {
            return a.cmp(&b);
        }
        let (a, b, _) = self.aligned_big(other);
        a.cmp(&b)
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        match self {
            Small(n, _) => *n == 0,
            Big(parts) => parts.0.is_zero(),
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        match self {
            Small(_, 1) => true,
            Small(n, d) => n.is_multiple_of(d),
            Big(parts) => parts.0.is_multiple_of(&parts.1),
        }
    }

    pub fn floor(&self) -> Self {
        match self {
            Small(n, d) => Small(n / d, 1),
            Big(parts) => Self::from_big(&parts.0 / &parts.1, BigUint::one()),
        }
    }

    pub fn ceil(&self) -> Self {
        if self.is_whole() {
            self.floor()
        } else {
            self.floor().plus(&Self::ONE)
        }
    }

    /// The one representation of this value: lowest terms, and small if it fits.
    pub fn reduced(&self) -> Self {
        match self {
            Small(n, 1) => Small(*n, 1),
            Small(n, d) if (n | d) >> 64 == 0 => {
                let (n, d) = (*n as u64, *d as u64);
                let gcd = n.gcd(&d);
                Small((n / gcd).into(), (d / gcd).into())
            }
            Small(n, d) => {
                let gcd = n.gcd(d);
                Small(n / gcd, d / gcd)
            }
            Big(parts) => {
                let gcd = parts.0.gcd(&parts.1);
                Self::from_big(&parts.0 / &gcd, &parts.1 / &gcd)
            }
        }
    }

    /// The value after at most three roundings, so within a factor of 1 ± 2⁻⁵¹.
    #[inline]
    pub fn approx(&self) -> f64 {
        match self {
            Small(n, d) if (n | d) >> 63 == 0 => *n as i64 as f64 / *d as i64 as f64,
            Small(n, d) => *n as f64 / *d as f64,
            Big(_) => self.approx_big(),
        }
    }

    #[cold]
    fn approx_big(&self) -> f64 {
        let (n, d) = self.to_big();
        let exact = num_rational::BigRational::new_raw(n.into(), d.into());
        exact.to_f64().unwrap_or(f64::INFINITY)
    }
}

#[cfg(test)]
mod tests {
    use num_rational::Ratio as Plain;

    use super::*;

    #[test]
    fn agrees_with_big_rationals_across_every_boundary() {
        let sizes = [0, 1, 2, 6, 1 << 63, u64::MAX.into(), 1 << 64, u128::MAX];
        let mut parts: Vec<BigUint> = sizes.map(BigUint::from).into();
        parts.push(BigUint::from(3u8) << 128);
        let mut values = Vec::new();
        for n in &parts {
            for d in &parts[1..] {
                let plain = Plain::new(n.clone(), d.clone());
                values.push((Ratio::from_big(n.clone(), d.clone()), plain));
            }
        }
        let exact = |x: Plain<BigUint>| Ratio::from_big(x.numer().clone(), x.denom().clone());
        for (a, p) in &values {
            assert_eq!((a.floor(), a.ceil()), (exact(p.floor()), exact(p.ceil())));
            for (b, q) in &values {
                assert_eq!(a.compare(b), p.cmp(q));
                assert_eq!(a.plus(b).reduced(), exact(p + q));
                assert_eq!(a.times(b).reduced(), exact(p * q));
                let difference = (p >= q).then(|| exact(p - q));
                assert_eq!(a.minus(b).map(|x| x.reduced()), difference);
                let quotient = (!q.is_zero()).then(|| exact(p / q));
                assert_eq!(a.over(b).map(|x| x.reduced()), quotient);
            }
        }
    }
}
