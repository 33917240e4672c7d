//! The number to make, and the one way in which it is read from text and from JSON.

use std::str::FromStr;

use num_integer::Integer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value as Json;

use crate::ratio::Ratio;
use crate::{Error, Value, limits};

/// A decimal with this many significant digits is what a program prints for a value that it has
/// rounded, as 0.333333333333333 is for 1/3. Taken at its word, it would fail every right answer.
const ROUNDED_DIGITS: usize = 15;

/// A whole number or a fraction to make.
///
/// It is read exactly from `24`, `24.0`, `2.4e1`, `7.5` or `-15/2`, whether as text, as a JSON
/// string or as a JSON number. In JSON a whole target is written as a number, and any other as a
/// string such as `"15/2"`.
///
/// ```
/// use make24::{Rules, Target};
///
/// let target: Target = "7.5".parse()?;
/// assert_eq!(Rules::new(target)?.target().to_string(), "15/2");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    numerator: i64,
    /// Above zero, and shares no factor with the numerator.
    denominator: i64,
}

impl Target {
    /// The target of the 24 game.
    pub const USUAL: Self = Self {
        numerator: 24,
        denominator: 1,
    };

    /// The target, if it is a whole number.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The same, if it is not negative either.
    pub fn to_card(self) -> Option<i64> {
        self.to_i64().filter(|whole| *whole >= 0)
    }
}

impl From<i64> for Target {
    #[inline]
    fn from(numerator: i64) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }
}

impl PartialEq<i64> for Target {
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl From<Target> for Value {
    #[inline]
    fn from(target: Target) -> Self {
        let parts = [target.numerator, target.denominator];
        let [n, d] = parts.map(|part| u128::from(part.unsigned_abs()));
        match target.to_i64() {
            Some(whole) => whole.into(),
            None => Self::new(target.numerator < 0, &Ratio::Small(n, d)),
        }
    }
}

/// A float stands for the shortest decimal that gives it, so 0.1 is 1/10.
impl TryFrom<f64> for Target {
    type Error = Error;

    fn try_from(number: f64) -> Result<Self, Error> {
        // From 2^53 on, a float no longer says which whole number was meant.
        match number.is_finite() && number.abs() >= 2f64.powi(53) {
            true => Err(unreadable(&format!("{number:e}"), ROUNDED)),
            false => number.to_string().parse(),
        }
    }
}

const NO_NUMBER: &str = "is not a number such as 24, 7.5 or 15/2";
const TOO_LONG: &str = "has too many digits: a target and its denominator go up to 10^18";
const ROUNDED: &str = "looks rounded: write it in full, or as a fraction such as 10/3";

fn unreadable(text: &str, why: &str) -> Error {
    let start = card_core::excerpt(text);
    Error::Unreadable(format!("the target `{}` {why}", start.escape_debug()))
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        fraction(text.trim()).map_err(|why| unreadable(text, why))
    }
}

fn fraction(text: &str) -> Result<Target, &'static str> {
    let negative = text.strip_prefix(['-', '−']);
    let size = negative.or(text.strip_prefix('+')).unwrap_or(text);
    let (n, d) = match size.split_once('/') {
        Some((n, d)) => (digits(n.trim_end())?, digits(d.trim_start())?),
        None => decimal(size)?,
    };
    if d == 0 {
        return Err("divides by zero");
    }
    let [numerator, denominator] = [n, d].map(|part| {
        let part = i64::try_from(part / n.gcd(&d)).ok();
        part.filter(|&part| part <= limits::TARGET).ok_or(TOO_LONG)
    });
    Ok(Target {
        numerator: numerator? * if negative.is_some() { -1 } else { 1 },
        denominator: denominator?,
    })
}

fn digits(text: &str) -> Result<u128, &'static str> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NO_NUMBER);
    }
    text.parse().map_err(|_| TOO_LONG)
}

/// The numerator and denominator of `7.5` or `75e-1`.
fn decimal(text: &str) -> Result<(u128, u128), &'static str> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| NO_NUMBER)?;
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let written = [whole, places].concat();
    let number = digits(&written)?;
    let shift = i64::from(exponent) - places.len() as i64;
    let power = u32::try_from(shift.unsigned_abs()).ok();
    let power = power.and_then(|it| 10u128.checked_pow(it));
    let power = power.ok_or(TOO_LONG)?;
    if shift >= 0 {
        Ok((number.checked_mul(power).ok_or(TOO_LONG)?, 1))
    } else if number % power != 0 && written.trim_matches('0').len() >= ROUNDED_DIGITS {
        Err(ROUNDED)
    } else {
        Ok((number, power))
    }
}

impl Serialize for Target {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_i64() {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.collect_str(&Value::from(*self)),
        }
    }
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let target = match Json::deserialize(deserializer)? {
            Json::String(text) => text.parse(),
            json => match json.as_f64().filter(|_| json.is_f64()) {
                Some(number) => number.try_into(),
                None => json.to_string().parse(),
            },
        };
        target.map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_json_are_read_alike_and_exactly() {
        for (spellings, json) in [
            (&["24", "24.0", "2.4E+1", " +24 ", "48/2"][..], "24"),
            (&["7.5", "7.50", "75e-1", "15/2", "30 / 4"], r#""15/2""#),
            (&["-0.1", "−.1", "-1/10"], r#""-1/10""#),
            (&["0", "-0.0", "0/7"], "0"),
        ] {
            for text in spellings {
                let target: Target = text.parse().unwrap();
                assert_eq!(serde_json::to_string(&target).unwrap(), json, "{text}");
                let number = serde_json::from_str(text).unwrap_or(serde_json::json!(text));
                assert_eq!(Target::deserialize(number).unwrap(), target, "{text}");
            }
        }
    }

    #[test]
    fn what_names_no_exact_number_is_refused() {
        let no_numbers = ["", ".", "1,5", "--1", "1/-2", "7 1/2", "NaN"];
        let too_long = ["1e19", "1e-19", "1e999", "99999999999999999999"];
        for (texts, why) in [
            (&no_numbers[..], NO_NUMBER),
            (&["1/0"], "divides by zero"),
            (&too_long, TOO_LONG),
            (&["0.333333333333333", "8.333333333333334"], ROUNDED),
        ] {
            for text in texts {
                let error = text.parse::<Target>().unwrap_err().to_string();
                assert!(error.ends_with(why), "{error}");
            }
        }
        for number in [f64::NAN, f64::INFINITY, 1e17, 1.0 / 3.0] {
            assert!(Target::try_from(number).is_err(), "{number}");
        }
    }
}
