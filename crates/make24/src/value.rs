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
pub struct Value {
    /// Never set for zero.
    negative: bool,
    size: Ratio,
}

impl Value {
    pub(crate) fn new(negative: bool, size: &Ratio) -> Self {
        Self {
            negative: negative && !size.is_zero(),
            size: size.reduced(),
        }
    }

    pub(crate) fn size(&self) -> &Ratio {
        &self.size
    }

    /// Whether this is a whole number, of either sign.
    pub fn is_whole(&self) -> bool {
        self.size.is_whole()
    }

    /// Whether this is below zero.
    pub fn is_negative(&self) -> bool {
        self.negative
    }

    /// The value, if it is whole and fits.
    pub fn to_i64(&self) -> Option<i64> {
        let size = i128::from(self.size.to_u64()?);
        i64::try_from(if self.negative { -size } else { size }).ok()
    }

    /// The value, rounded.
    pub fn to_f64(&self) -> f64 {
        self.size.approx() * if self.negative { -1.0 } else { 1.0 }
    }

    pub(crate) fn floor(&self) -> Self {
        match self.negative {
            true => Self::new(true, &self.size.ceil()),
            false => Self::new(false, &self.size.floor()),
        }
    }

    /// `self op other`, or `None` for a division by zero.
    pub(crate) fn apply(&self, op: Op, other: &Self) -> Option<Self> {
        let (a, b) = (&self.size, &other.size);
        let opposed = self.negative != other.negative;
        Some(match op {
            Op::Multiply => Self::new(opposed, &a.times(b)),
            Op::Divide => Self::new(opposed, &a.over(b)?),
            _ if opposed == (op == Op::Subtract) => Self::new(self.negative, &a.plus(b)),
            _ => match a.minus(b) {
                Some(size) => Self::new(self.negative, &size),
                None => Self::new(!self.negative, &b.minus(a)?),
            },
        })
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self {
            negative: number < 0,
            size: Ratio::whole(number.unsigned_abs()),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            negative: !self.negative && !self.size.is_zero(),
            size: self.size,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.negative, other.negative) {
            (false, false) => self.size.compare(&other.size),
            (true, true) => other.size.compare(&self.size),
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
        f.pad_integral(!self.negative, "", &self.size.to_string())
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
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}
