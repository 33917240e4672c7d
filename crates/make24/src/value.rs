//! The exact value of an expression: a sign and a fraction in lowest terms.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Serialize, Serializer};

use self::Form::{Other, Whole};
use crate::ratio::Ratio;
use crate::{Error, Op};

/// An exact rational number of any size. It prints, parses and serializes as `24` or `-193/11`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value(Form);

/// Each value has one form. Most are small whole numbers, which cost no more than an `i64`.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Whole(i64),
    /// Whether it is negative, and its size in lowest terms.
    Other(Box<(bool, Ratio)>),
}

impl Value {
    pub(crate) fn new(negative: bool, size: &Ratio) -> Self {
        let size = size.reduced();
        let whole = match size {
            Ratio::Small(n, 1) => i128::try_from(n).ok(),
            _ => None,
        };
        let whole = whole.and_then(|n| i64::try_from(if negative { -n } else { n }).ok());
        Self(whole.map_or_else(|| Other(Box::new((negative, size))), Whole))
    }

    pub(crate) fn size(&self) -> Ratio {
        match &self.0 {
            Whole(number) => Ratio::whole(number.unsigned_abs()),
            Other(parts) => parts.1.clone(),
        }
    }

    /// Whether this is a whole number, of either sign.
    pub fn is_whole(&self) -> bool {
        !matches!(&self.0, Other(parts) if !parts.1.is_whole())
    }

    /// Whether this is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Whole(number) => *number < 0,
            Other(parts) => parts.0,
        }
    }

    /// The value, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Whole(number) => Some(number),
            Other(_) => None,
        }
    }

    /// The value, rounded.
    pub fn to_f64(&self) -> f64 {
        self.size().approx() * if self.is_negative() { -1.0 } else { 1.0 }
    }

    pub(crate) fn floor(&self) -> Self {
        match self.is_negative() {
            true => Self::new(true, &self.size().ceil()),
            false => Self::new(false, &self.size().floor()),
        }
    }

    /// Orders values from the nearest to `goal`, then from the nearest to zero, the positive first.
    pub(crate) fn nearness(&self, goal: &Self) -> impl Ord + use<> {
        let abs = |value: &Self| Self::new(false, &value.size());
        let miss = self.apply(Op::Subtract, goal);
        (miss.as_ref().map(abs), abs(self), self.is_negative())
    }

    /// `self op other`, or `None` for a division by zero.
    #[inline]
    pub(crate) fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let whole = match (&self.0, op, &other.0) {
            (&Whole(a), Op::Add, &Whole(b)) => a.checked_add(b),
            (&Whole(a), Op::Subtract, &Whole(b)) => a.checked_sub(b),
            (&Whole(a), Op::Multiply, &Whole(b)) => a.checked_mul(b),
            (&Whole(a), Op::Divide, &Whole(b)) => a.checked_div(b).filter(|it| it * b == a),
            _ => return self.apply_to_sizes(op, other),
        };
        whole.map_or_else(|| self.apply_to_sizes(op, other), |it| Some(it.into()))
    }

    fn apply_to_sizes(&self, op: Op, other: &Self) -> Option<Self> {
        let (a, b, negative) = (&self.size(), &other.size(), self.is_negative());
        let opposed = negative != other.is_negative();
        Some(match op {
            Op::Multiply => Self::new(opposed, &a.times(b)),
            Op::Divide => Self::new(opposed, &a.over(b)?),
            _ if opposed == (op == Op::Subtract) => Self::new(negative, &a.plus(b)),
            _ => match a.minus(b) {
                Some(size) => Self::new(negative, &size),
                None => Self::new(!negative, &b.minus(a)?),
            },
        })
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(number: i64) -> Self {
        Self(Whole(number))
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(!self.is_negative(), &self.size())
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Whole(ours), Whole(theirs)) = (&self.0, &other.0) {
            return ours.cmp(theirs);
        }
        match (self.is_negative(), other.is_negative()) {
            (false, false) => self.size().compare(&other.size()),
            (true, true) => other.size().compare(&self.size()),
            (ours, theirs) => theirs.cmp(&ours),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = match (&self.0, self.size()) {
            (Whole(whole), _) => return fmt::Display::fmt(whole, f),
            (_, Ratio::Small(n, d)) => format!("{n}/{d}"),
            (_, Ratio::Big(parts)) => format!("{}/{}", parts.0, parts.1),
        };
        f.pad_integral(!self.is_negative(), "", size.trim_end_matches("/1"))
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let size = text.strip_prefix('-').unwrap_or(text);
        let (numerator, denominator) = size.split_once('/').unwrap_or((size, "1"));
        match (numerator.parse(), denominator.parse::<BigUint>()) {
            (Ok(n), Ok(d)) if !d.is_zero() => {
                Ok(Self::new(text.starts_with('-'), &Ratio::from_big(n, d)))
            }
            _ => Err(Error::Unreadable(
                "a value is a whole number, or a fraction such as 193/11".into(),
            )),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Whole(number) => serializer.serialize_str(itoa::Buffer::new().format(number)),
            Other(_) => serializer.collect_str(self),
        }
    }
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;

    use super::*;

    #[test]
    fn agrees_with_big_rationals_across_the_edge_of_an_i64() {
        let texts = "0 1 -1 6 -4 2/3 -7/2 4294967296 9223372036854775807 9223372036854775808 \
            -9223372036854775808 -9223372036854775809";
        let both = |text: &str| (text.parse().unwrap(), text.parse().unwrap());
        let values = texts.split(' ').map::<(Value, BigRational), _>(both);
        let exact = |x: BigRational| x.to_string().parse::<Value>().ok();
        for (a, p) in values.clone() {
            assert_eq!(a.to_string(), p.to_string());
            assert_eq!(Some(-a.clone()), exact(-&p));
            assert_eq!(serde_json::to_value(&a).unwrap(), p.to_string());
            for (b, q) in values.clone() {
                assert_eq!(a.cmp(&b), p.cmp(&q));
                assert_eq!(a.apply(Op::Add, &b), exact(&p + &q));
                assert_eq!(a.apply(Op::Subtract, &b), exact(&p - &q));
                assert_eq!(a.apply(Op::Multiply, &b), exact(&p * &q));
                let quotient = (!q.is_zero()).then(|| &p / &q);
                assert_eq!(a.apply(Op::Divide, &b), quotient.and_then(exact));
            }
        }
    }
}
