//! Kinds of argument that several commands take.

use std::ops::RangeInclusive;
use std::time::Duration;

use card_core::ParseCardsError;

/// Reads cards given as several arguments or as one.
pub fn cards(words: &[String]) -> Result<Vec<i64>, ParseCardsError> {
    card_core::parse_cards(&words.join(" "))
}

/// Reads `A..B`, which includes both ends, or one number.
pub fn range(text: &str) -> Result<RangeInclusive<i64>, String> {
    let number = |word: &str| {
        let word = word.trim();
        word.parse::<i64>()
            .map_err(|error| format!("`{word}` is not a whole number that fits ({error})"))
    };
    let (low, high) = text
        .split_once("..=")
        .or_else(|| text.split_once(".."))
        .unwrap_or((text, text));
    let (low, high) = (number(low)?, number(high)?);
    if low > high {
        return Err(format!("the range is empty: {low} is above {high}"));
    }
    Ok(low..=high)
}

/// Reads a number of seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, String> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "give a number of seconds, such as 30 or 0.5".to_owned())
}
