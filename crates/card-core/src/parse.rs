//! Cards as people write them.

use thiserror::Error;

const SUITS: &str = "SHDCshdc♠♥♦♣♤♡♢♧";
/// Phones put these after a suit to choose between its text and emoji forms.
const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// Why some text is not a list of cards.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseCardsError {
    /// The word is neither a whole number nor a card letter.
    #[error("`{0}` is not a card: write a whole number, or A, T, J, Q or K")]
    NotACard(String),
    /// The number does not fit in an `i64`.
    #[error("`{0}` is too large for a card")]
    TooLarge(String),
}

/// Reads one card: a whole number, or A, T, J, Q or K in either case, with or without a suit.
pub fn parse_card(word: &str) -> Result<i64, ParseCardsError> {
    let bare = word.trim_end_matches(VARIATION_SELECTORS);
    let rank = bare.strip_suffix(|c| SUITS.contains(c)).unwrap_or(bare);
    Ok(match rank {
        "A" | "a" => 1,
        "T" | "t" => 10,
        "J" | "j" => 11,
        "Q" | "q" => 12,
        "K" | "k" => 13,
        _ => {
            let digits = rank.strip_prefix(['-', '−', '+']).unwrap_or(rank);
            if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
                return Err(ParseCardsError::NotACard(excerpt(word)));
            }
            let number = match rank.strip_prefix('−') {
                Some(digits) => format!("-{digits}").parse(),
                None => rank.parse(),
            };
            number.map_err(|_| ParseCardsError::TooLarge(excerpt(word)))?
        }
    })
}

/// Reads cards split by spaces, commas or semicolons, with or without brackets and quotes.
///
/// Text with no cards gives an empty list. Each puzzle has its own range of values.
pub fn parse_cards(text: &str) -> Result<Vec<i64>, ParseCardsError> {
    card_words(text).map(parse_card).collect()
}

/// As much of a user's text as a message repeats.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

/// Values with spaces between them, as cards are shown everywhere.
pub fn spaced(values: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.to_string())).join(" ")
}

/// The words of a list of cards, without its separators, brackets and quotes.
pub fn card_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;，；、[](){}\"'".contains(c))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        for (text, cards) in [
            ("3 3 8 8", &[3, 3, 8, 8][..]),
            ("[3, 3;8,\t8]", &[3, 3, 8, 8]),
            ("('a', 't', 'J', 'q', 'K')", &[1, 10, 11, 12, 13]),
            ("AS 10♥ kd 2♣\u{fe0f}", &[1, 10, 13, 2]),
            ("-2,0,−7,+4", &[-2, 0, -7, 4]),
            (" [] ", &[]),
        ] {
            assert_eq!(parse_cards(text).unwrap(), cards, "{text}");
        }
    }

    #[test]
    fn names_the_bad_word() {
        for word in ["five", "S", "1.5", "-", "--3", "AA", "3SS", "♥"] {
            let error = ParseCardsError::NotACard(word.into());
            assert_eq!(parse_cards(&format!("1 {word} 2")), Err(error));
        }
        let huge = "9223372036854775808";
        assert_eq!(
            parse_card(huge),
            Err(ParseCardsError::TooLarge(huge.into()))
        );
    }
}
