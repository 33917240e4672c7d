//! The kinds of value that requests hold. Each is read from a flag's text or from JSON.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::num::ParseIntError;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use card_core::{Control, ParseCardsError};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

/// The most cards that a range may stand for, which is as many as any solver takes.
const MOST_CARDS: usize = slap_search::limits::MAX_CHECKED;

/// Lets JSON give these types as a number, as the text of their flag, or as the ends of a range.
macro_rules! read_as_text {
    ($($name:ty),*) => {$(
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                let text = text(Value::deserialize(from)?);
                text.and_then(|text| text.trim().parse()).map_err(de::Error::custom)
            }
        }
    )*};
}
read_as_text!(Seconds, Share, Span);
#[cfg(feature = "full")]
read_as_text!(Size);

/// A range as Python has it, without its `stop`.
#[derive(Clone, Copy, Debug, Deserialize)]
struct Steps {
    start: i64,
    stop: i64,
    step: i64,
}

fn text(value: Value) -> Result<String, String> {
    match (Steps::deserialize(&value), value) {
        (_, Value::String(text)) => Ok(text),
        (_, Value::Array(ends)) if ends.len() == 2 => Ok(format!("{}..{}", ends[0], ends[1])),
        (Ok(steps), Value::Object(_)) if steps.step == 1 => {
            Ok(format!("{}..{}", steps.start, steps.stop.saturating_sub(1)))
        }
        (Ok(_), Value::Object(_)) => Err("a range must have the step 1".to_owned()),
        (_, value) => Ok(value.to_string()),
    }
}

/// A part of a list of cards: text as it was typed, or numbers that need no reading.
#[derive(Clone, Debug)]
pub(crate) enum Word {
    Text(String),
    Numbers(Vec<i64>),
}

impl From<String> for Word {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        if let Some(number) = value.as_i64() {
            return Ok(Self::Numbers(vec![number]));
        }
        let Steps { start, stop, step } = match (Steps::deserialize(&value), value) {
            (Ok(steps), Value::Object(_)) => steps,
            (_, Value::String(text)) => return Ok(Self::Text(text)),
            (_, Value::Number(number)) => return Ok(Self::Text(number.to_string())),
            (_, other) => return Err(de::Error::custom(format_args!("`{other}` is not a card"))),
        };
        let cards = std::iter::successors(Some(start), |card| card.checked_add(step));
        let cards = cards.take_while(|card| stop.cmp(card) == step.cmp(&0));
        let cards = Vec::from_iter(cards.take(MOST_CARDS + 1));
        match cards.len() > MOST_CARDS {
            true => Err(de::Error::custom(format_args!(
                "there are more than {MOST_CARDS} cards"
            ))),
            false => Ok(Self::Numbers(cards)),
        }
    }
}

/// The words as one text, unless any of them came as a number.
pub(crate) fn typed(words: &[Word]) -> Option<String> {
    let texts = words.iter().map(|word| match word {
        Word::Text(text) => Some(&**text),
        _ => None,
    });
    Some(texts.collect::<Option<Vec<_>>>()?.join(" "))
}

/// The cards that the words name.
pub(crate) fn cards(words: &[Word]) -> Result<Vec<i64>, ParseCardsError> {
    let mut cards = Vec::new();
    for word in words {
        match word {
            Word::Text(text) => cards.extend(card_core::parse_cards(text)?),
            Word::Numbers(more) => cards.extend(more),
        }
    }
    Ok(cards)
}

/// `A..B`, which includes both ends, or one number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    /// The numbers.
    pub values: RangeInclusive<i64>,
    /// Whether it was written with two ends, which may be equal.
    pub is_range: bool,
}

impl FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| {
            let word = word.trim();
            let fault = |error: ParseIntError| match error.kind() {
                PosOverflow | NegOverflow => format!("`{word}` is out of range"),
                _ => format!("`{word}` is not a whole number"),
            };
            word.replace('−', "-").parse::<i64>().map_err(fault)
        };
        let ends = text.split_once("..=").or_else(|| text.split_once(".."));
        let (low, high) = ends.unwrap_or((text, text));
        let (low, high) = (number(low)?, number(high)?);
        if low > high {
            return Err(format!("the range is empty: {low} is above {high}"));
        }
        Ok(Self {
            values: low..=high,
            is_range: ends.is_some(),
        })
    }
}

/// A number of seconds, which may have a fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seconds(pub Duration);

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
        let seconds = seconds.ok_or("give a number of seconds, such as 30 or 0.5")?;
        let time = Duration::try_from_secs_f64(seconds);
        Ok(Self(time.unwrap_or(Duration::MAX)))
    }
}

/// How long the work may take.
#[derive(clap::Args, Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TimeLimit {
    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<Seconds>,
}

impl TimeLimit {
    /// `control`, with the limit counted from now.
    pub fn on(self, control: &Control) -> Control {
        let time = self.time_limit.iter().map(|seconds| seconds.0);
        time.fold(control.clone(), Control::with_time_limit)
    }
}

/// A fraction of a whole, such as `0.05` or `5%`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share(pub f64);

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |it| (it, 100.0));
        let share = number.trim().parse().map(|it: f64| Self(it / whole));
        Ok(share.or(Err("give a share such as 0.05 or 5%"))?)
    }
}

/// A number of bytes, such as `500MB`.
#[cfg(feature = "full")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size(pub u64);

#[cfg(feature = "full")]
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = text.parse().map(|it: bytesize::ByteSize| Self(it.as_u64()));
        Ok(size.or(Err("give a size, such as 500MB or 8GiB"))?)
    }
}

/// Reads a flag that is one of these `names` as a solver's own enum, as serde does.
pub(crate) fn choice<T: de::DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}
