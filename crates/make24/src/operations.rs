//! The operations that a solution may use.

use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::{Error, Op};

/// Some of the four operations, by default all. It is read from their signs, such as `+-` or
/// `+ − ×`, and prints and serializes in the order `+-*/`.
///
/// Subtraction comes only with addition, and division only with multiplication. Solutions are
/// compared with their brackets opened, and that turns `a-(b-c)` into `a+c-b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operations([bool; 4]);

impl Operations {
    /// Whether this operation may be used.
    #[inline]
    pub fn contains(self, op: Op) -> bool {
        self.0[op as usize]
    }

    /// Whether all four may be used.
    pub fn is_all(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Operations {
    fn default() -> Self {
        Self([true; 4])
    }
}

impl FromStr for Operations {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |why: &str| Err(Error::Unreadable(why.to_owned()));
        let mut allowed = [false; 4];
        for sign in text.chars().filter(|&c| !c.is_whitespace() && c != ',') {
            let op = match sign {
                '+' => Op::Add,
                '-' | '−' | '–' => Op::Subtract,
                '*' | '×' | 'x' | 'X' | '·' => Op::Multiply,
                '/' | '÷' | ':' => Op::Divide,
                _ => return refusal("write the operations as signs, such as +- or +-*/"),
            };
            allowed[op as usize] = true;
        }
        match allowed {
            [false, false, false, false] => refusal("at least one operation must be allowed"),
            [false, true, ..] => refusal("subtraction is allowed only together with addition"),
            [.., false, true] => refusal("division is allowed only together with multiplication"),
            _ => Ok(Self(allowed)),
        }
    }
}

impl Serialize for Operations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let allowed = Op::ALL.into_iter().filter(|&op| self.contains(op));
        serializer.serialize_str(&String::from_iter(allowed.map(Op::symbol)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_are_read_in_any_order_and_survive_json() {
        let operations: Operations = "×, − +".parse().unwrap();
        assert_eq!(operations.to_string(), "+-*");
        let json = serde_json::to_value(operations).unwrap();
        assert_eq!(serde_json::from_value(json).ok(), Some(operations));
        for text in ["", "-", "+/", "+^"] {
            assert!(text.parse::<Operations>().is_err(), "{text}");
        }
    }
}
