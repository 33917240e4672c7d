//! Difficulty in three words.

use std::fmt;

use card_core::Control;
use serde::{Deserialize, Serialize};

use crate::{Error, Rules, difficulty};

/// A band of [`difficulty`], the same for every deck, target and size of hand.
///
/// The borders cut the usual game, four of the cards 1 to 10 for 24, into thirds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Up to 5.69.
    Easy,
    /// Above that, and up to 6.87.
    Medium,
    /// Above 6.87.
    Hard,
}

impl Level {
    /// The level of a difficulty.
    pub fn of(difficulty: f64) -> Self {
        match difficulty {
            ..=5.69 => Self::Easy,
            ..=6.87 => Self::Medium,
            _ => Self::Hard,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The puzzle's level, or `None` if it has no solution.
pub fn level(rules: &Rules, cards: &[i64], control: &Control) -> Result<Option<Level>, Error> {
    Ok(difficulty(rules, cards, control)?.map(Level::of))
}
