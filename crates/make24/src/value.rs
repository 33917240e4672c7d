//! The exact value of an expression: a sign and a fraction in lowest terms.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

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
        Self(whole.map_or_else(|| Form::Other(Box::new((negative, size))), Form::Whole))
    }

    pub(crate) fn size(&self) -> Ratio {
        match &self.0 {
            Form::Whole(number) => Ratio::whole(number.unsigned_abs()),
            Form::Other(parts) => parts.1.clone(),
        }
    }

    /// Whether this is a whole number, of either sign.
    pub fn is_whole(&self) -> bool {
        match &self.0 {
            Form::Whole(_) => true,
            Form::Other(parts) => parts.1.is_whole(),
        }
    }

    /// Whether this is below zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Form::Whole(number) => *number < 0,
            Form::Other(parts) => parts.0,
        }
    }

    /// The value, if it is whole and fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Whole(number) => Some(number),
            Form::Other(_) => None,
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

    /// `self op other`, or `None` for a division by zero.
    #[inline]
    pub(crate) fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let whole = self
            .to_i64()
            .zip(other.to_i64())
            .and_then(|(a, b)| match op {
                Op::Add => a.checked_add(b),
                Op::Subtract => a.checked_sub(b),
                Op::Multiply => a.checked_mul(b),
                Op::Divide => a.checked_div(b).filter(|quotient| quotient * b == a),
            });
        whole
            .map(Self::from)
            .or_else(|| self.apply_to_sizes(op, other))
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
        Self(Form::Whole(number))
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
        if let (Form::Whole(ours), Form::Whole(theirs)) = (&self.0, &other.0) {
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
        if let Some(whole) = self.to_i64() {
            return fmt::Display::fmt(&whole, f);
        }
        f.pad_integral(!self.is_negative(), "", &self.size().to_string())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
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
            Form::Whole(number) => serializer.serialize_str(itoa::Buffer::new().format(number)),
            Form::Other(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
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
        let values = texts.split(' ').map(|text| {
            (
                text.parse::<Value>().unwrap(),
                text.parse::<BigRational>().unwrap(),
            )
        });
        let exact = |x: BigRational| x.to_string().parse::<Value>().ok();
        for (a, p) in values.clone() {
            assert_eq!(
                (a.to_string(), Some(-a.clone())),
                (p.to_string(), exact(-&p))
            );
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
