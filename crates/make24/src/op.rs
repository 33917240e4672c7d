//! The four operations.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

/// One of the four operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
}

impl Op {
    pub(crate) const ALL: [Self; 4] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide];

    pub(crate) fn symbol(self) -> char {
        ['+', '-', '*', '/'][self as usize]
    }

    /// Whether this is `+` or `-`.
    pub(crate) fn is_sum(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    /// `+` and `-`, or `*` and `/`: the two that this is one of.
    pub(crate) fn family(self) -> [Self; 2] {
        [0, 1].map(|inverse| Self::ALL[self as usize & 2 | inverse])
    }

    /// Whether this is `-` or `/`.
    pub(crate) fn is_inverse(self) -> bool {
        matches!(self, Self::Subtract | Self::Divide)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.symbol())
    }
}
