//! The puzzle that one row carries.

use make24::{Game, Operations, Target};
use serde::{Deserialize, Serialize};

/// A hand, and whatever its row says about how it is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The hand.
    pub cards: Vec<i64>,
    /// The number to make.
    pub target: Option<Target>,
    /// The game.
    pub rules: Option<Game>,
    /// Whether fractions and negative numbers are forbidden on the way.
    pub whole_steps: Option<bool>,
    /// The operations that may be used.
    pub operations: Option<Operations>,
}
