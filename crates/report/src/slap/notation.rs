//! How sequences and sets of cards are written.

use std::fmt::Display;

use card_core::{ParseCardsError, Problem, card_words, parse_cards};
use slap_search::Rules;
use slap_search::limits::MAX_CARDS;

use crate::values::Span;

/// A way of writing cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Whole numbers or card letters, set apart: `0 1 0 2`.
    #[default]
    Numbers,
    /// One digit for each card, as the OEIS writes words: `0102`.
    Digits,
}

fn has_several_digits(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The start of a word of digits.
fn quoted(word: &str) -> String {
    let start = card_core::excerpt(word);
    format!("`{start}{}`", if start == word { "" } else { "..." })
}

/// The advice that ends a message about a word of digits.
fn or_digits(message: impl Display) -> Problem {
    let problem = Problem::new(message).text(": add ").field("digits");
    problem.text(" if each digit is a card")
}

impl Notation {
    /// The notation that the field `digits` asks for.
    pub fn new(digits: bool) -> Self {
        if digits { Self::Digits } else { Self::Numbers }
    }

    /// Reads cards. As numbers, a lone word such as `0101` is refused: it was meant as digits.
    fn read(self, text: &str) -> Result<Vec<i64>, Problem> {
        if self == Self::Digits {
            let digit = |c: char| {
                c.to_digit(10).map(i64::from).ok_or_else(|| {
                    let problem = Problem::new(format_args!("`{c}` is not a digit: with "));
                    problem.field("digits").text(" each card is 0 to 9")
                })
            };
            return card_words(text).flat_map(str::chars).map(digit).collect();
        }
        if let Some(word) = lone_word(text).filter(|word| word.starts_with('0')) {
            return Err(or_digits(format_args!("{} is not a number", quoted(word))));
        }
        parse_cards(text).map_err(|error| match error {
            ParseCardsError::TooLarge(_) => or_digits(error),
            _ => Problem::new(error),
        })
    }

    /// Reads a sequence. As numbers, a word that may be meant as digits must be a card that the rule names.
    pub fn read_sequence(self, text: &str, rules: &Rules) -> Result<Vec<i64>, Problem> {
        let (cards, named) = (self.read(text)?, rules.cards().unwrap_or_default());
        // Cards padded to one width, such as 01 02 10, are as common as words in pieces.
        let is_piece = |word: &&str| word.len() > 2 && word.starts_with('0');
        let pieces = card_words(text).filter(|word| is_piece(word) && has_several_digits(word));
        let is_unnamed = |word: &&str| !word.parse().is_ok_and(|card| named.contains(&card));
        match lone_word(text).into_iter().chain(pieces).find(is_unnamed) {
            Some(word) if self == Self::Numbers => {
                let problem =
                    or_digits(format_args!("{} may be one card or several", quoted(word)));
                Err(problem.text(", or name it in ").field("cards"))
            }
            _ => Ok(cards),
        }
    }

    /// Reads a set of cards, any of which may be a range such as `0..3`, which includes both ends.
    pub fn read_set(self, text: &str) -> Result<Vec<i64>, Problem> {
        if !text.contains("..") {
            // Digits that are set apart are numbers too, and a card such as 10 must not be split.
            let is_word = card_words(text).count() == 1;
            return if is_word { self } else { Self::Numbers }.read(text);
        }
        let joined = text.split("..").map(str::trim).collect::<Vec<_>>();
        let mut cards = Vec::new();
        for word in card_words(&joined.join("..")) {
            if !word.contains("..") {
                cards.extend(Self::Numbers.read(word)?);
                continue;
            }
            let range = word.parse::<Span>().map_err(Problem::new)?.values;
            if range.end().abs_diff(*range.start()) >= MAX_CARDS as u64 {
                let cause = format!("`{word}` holds more than {MAX_CARDS} cards");
                return Err(Problem::new(cause));
            }
            cards.extend(range);
        }
        Ok(cards)
    }

    /// Fails unless every card of the rule can be written this way.
    pub fn require_fit(self, rules: &Rules) -> Result<(), Problem> {
        let mut cards = rules.cards().unwrap_or_default().iter();
        match cards.find(|card| self == Self::Digits && !(0..=9).contains(*card)) {
            Some(card) => Err(Problem::default().field("digits").text(format_args!(
                " needs cards from 0 to 9, and the rule has {card}"
            ))),
            None => Ok(()),
        }
    }

    /// What is written between two cards.
    pub fn gap(self) -> &'static str {
        if self == Self::Digits { "" } else { " " }
    }

    /// Writes a sequence.
    pub fn write(self, cards: &[i64]) -> String {
        Vec::from_iter(cards.iter().map(i64::to_string)).join(self.gap())
    }
}

/// The text's only word, if that is several digits.
fn lone_word(text: &str) -> Option<&str> {
    let mut words = card_words(text);
    (words.next()).filter(|word| has_several_digits(word) && words.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::Notation::{Digits, Numbers};
    use super::Rules;

    #[test]
    fn a_set_may_hold_ranges() {
        for (notation, text, cards) in [
            (Numbers, "0..3", &[0, 1, 2, 3][..]),
            (Numbers, "{-2..=0, 5, J}", &[-2, -1, 0, 5, 11]),
            (Numbers, "7, 1 .. 2", &[7, 1, 2]),
            (Digits, "0125", &[0, 1, 2, 5]),
            (Digits, "1,10", &[1, 10]),
            (Digits, "0..1,5", &[0, 1, 5]),
        ] {
            assert_eq!(notation.read_set(text).unwrap(), cards, "{text}");
        }
        for (text, cause) in [
            ("3..1", "empty"),
            ("0..64", "more than 64"),
            ("-9223372036854775808..9223372036854775807", "more than 64"),
            ("1..", "not a whole number"),
            ("0125", "`digits`"),
        ] {
            let error = Numbers.read_set(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn digits_are_not_taken_for_a_number_in_silence() {
        assert_eq!(Digits.read("\"010 2\",0").unwrap(), [0, 1, 0, 2, 0]);
        assert!(Digits.read("01-2").is_err());
        for text in ["0101", "[00]", &"12".repeat(50)] {
            let error = Numbers.read(text).unwrap_err().to_string();
            assert!(error.contains("`digits`"), "{text}: {error}");
        }
        let (any, twelve) = (Rules::any_cards(), Rules::up_to(12).unwrap());
        for (text, rules, cards) in [
            ("1233", &any, None),
            ("11", &any, None),
            ("1210 0121", &any, None),
            ("1233", &twelve, None),
            ("11", &twelve, Some(vec![11])),
            ("001 012", &twelve, Some(vec![1, 12])),
            ("+1233", &any, Some(vec![1233])),
            ("01 02 10", &any, Some(vec![1, 2, 10])),
            ("12 33", &any, Some(vec![12, 33])),
            ("7", &any, Some(vec![7])),
        ] {
            assert_eq!(Numbers.read_sequence(text, rules).ok(), cards, "{text}");
        }
        assert_eq!(Digits.read_sequence("11", &any).unwrap(), [1, 1]);
    }
}
