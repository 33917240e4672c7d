//! Cards on the command line.

use card_core::ParseCardsError;

/// Reads cards given as several arguments or as one.
pub fn cards(words: &[String]) -> Result<Vec<i64>, ParseCardsError> {
    card_core::parse_cards(&words.join(" "))
}
