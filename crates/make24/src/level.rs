//! Difficulty in three words.

use std::fmt;

use card_core::Control;
use serde::Serialize;

use crate::{Error, Level, Rules, difficulty};

impl Level {
    /// The level of a difficulty, the same for every deck, target and size of hand.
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
