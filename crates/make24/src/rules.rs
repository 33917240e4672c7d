//! What counts as making a target.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Operations, Target, Value, limits};

/// Which game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Game {
    /// Every card is used once. Steps may be fractions or negative.
    #[default]
    Classic,
    /// Any card may be left out, and every step is a positive whole number.
    Countdown,
}

/// A target and the ways in which it may be made. The default is the classic game for 24.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    target: Target,
    #[serde(rename = "rules")]
    game: Game,
    whole_steps: bool,
    #[serde(skip_serializing_if = "Operations::is_all")]
    operations: Operations,
}

/// The values that a step may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steps {
    Any,
    /// Whole and not negative.
    Whole,
    /// Whole and above zero.
    Positive,
}

impl Steps {
    #[inline]
    pub fn allow(self, step: &Value) -> bool {
        match self {
            Self::Any => true,
            Self::Whole => step.is_whole() && !step.is_negative(),
            Self::Positive => step.is_whole() && *step > 0.into(),
        }
    }
}

impl Rules {
    /// The classic game for this target.
    pub fn new(target: impl Into<Target>) -> Result<Self, Error> {
        Self::default().with_target(target)
    }

    /// The same rules for another target.
    pub fn with_target(self, target: impl Into<Target>) -> Result<Self, Error> {
        let target = target.into();
        match target.to_i64() {
            Some(whole) if !(-limits::TARGET..=limits::TARGET).contains(&whole) => {
                Err(Error::TargetOutOfRange(whole))
            }
            _ => Ok(Self { target, ..self }),
        }
    }

    /// Chooses the game. Countdown turns whole steps on.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game, ..self }.with_whole_steps(self.whole_steps)
    }

    /// Forbids fractions and negative numbers in every step, the last one too.
    /// Countdown always forbids them.
    #[must_use]
    pub fn with_whole_steps(mut self, whole_steps: bool) -> Self {
        self.whole_steps = whole_steps || self.game == Game::Countdown;
        self
    }

    /// Allows only these operations.
    #[must_use]
    pub fn with_operations(self, operations: Operations) -> Self {
        Self { operations, ..self }
    }

    /// The number to make.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The target, for a question about a whole deck, which takes no fraction.
    pub fn whole_target(&self) -> Result<i64, Error> {
        (self.target.to_i64()).ok_or(Error::TargetNotWhole(self.target))
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Whether fractions and negative numbers are forbidden.
    pub fn whole_steps(&self) -> bool {
        self.whole_steps
    }

    /// The operations that may be used.
    pub fn operations(&self) -> Operations {
        self.operations
    }

    pub(crate) fn steps(&self) -> Steps {
        match (self.game, self.whole_steps) {
            (Game::Countdown, _) => Steps::Positive,
            (Game::Classic, true) => Steps::Whole,
            (Game::Classic, false) => Steps::Any,
        }
    }
}

/// `{:#}` leaves out the target.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules", self.game)?;
        if self.steps() == Steps::Whole {
            write!(f, " with whole steps")?;
        }
        if !self.operations.is_all() {
            write!(f, ", using only {}", self.operations)?;
        }
        match f.alternate() {
            true => Ok(()),
            false => write!(f, ", target {}", self.target),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            target: Target::USUAL,
            game: Game::Classic,
            whole_steps: false,
            operations: Operations::default(),
        }
    }
}

pub(crate) fn ascending(cards: &[i64]) -> Vec<i64> {
    let mut cards = cards.to_vec();
    cards.sort_unstable();
    cards
}

/// Requires from 1 to `limit` cards.
pub(crate) fn require_hand_size(cards: usize, limit: usize) -> Result<(), Error> {
    match cards {
        0 => Err(Error::NoCards),
        _ if cards > limit => Err(Error::HandTooLarge { cards, limit }),
        _ => Ok(()),
    }
}

/// Requires from 1 to `limit` cards, each in range.
pub(crate) fn require_hand(cards: &[i64], limit: usize) -> Result<(), Error> {
    require_hand_size(cards.len(), limit)?;
    require_cards(cards)
}

/// Requires every card to be in range.
pub(crate) fn require_cards(cards: &[i64]) -> Result<(), Error> {
    let stray = cards.iter().find(|card| !(0..=limits::CARD).contains(card));
    stray.map_or(Ok(()), |&card| Err(Error::CardOutOfRange(card)))
}
