//! What can go wrong.

use card_core::{ParseCardsError, Problem, Stop, spaced};
use num_bigint::BigUint;
use thiserror::Error;

/// The most cards that a message lists.
const LISTED: usize = 20;

/// Why a question has no answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[error("{name} must be from 1 to {max}, not {value}")]
    OutOfRange {
        /// What the number stands for.
        name: &'static str,
        /// The number given.
        value: u64,
        /// The largest value allowed. The least is 1.
        max: u64,
    },
    /// The text is not a list of cards.
    #[error(transparent)]
    Parse(#[from] ParseCardsError),
    /// The card's rank is not in the deck.
    #[error("there is no card {card} in a deck of ranks 1 to {ranks}")]
    NoSuchCard {
        /// The card given.
        card: i64,
        /// The deck's highest rank.
        ranks: usize,
    },
    /// The cards are not those of the deck.
    #[error("the cards do not fit the deck: {}", difference(extra, missing))]
    WrongCards {
        /// The cards too many, ascending.
        extra: Vec<u8>,
        /// The cards too few, ascending. Empty when the cards need not be a whole deck.
        missing: Vec<u8>,
    },
    /// The opponent has too many orders to list, or to count one by one.
    #[error("at d = {d} the opponent has {orders} orders, and the limit is {max}")]
    TooManyOrders {
        /// The opponent's lowest rank.
        d: usize,
        /// How many orders there are.
        orders: BigUint,
        /// The most that this question allows.
        max: u128,
    },
    /// A witness was asked for, but this order has none.
    #[error("no insertion wins against the order {}", spaced(.0))]
    Unwinnable(Vec<u8>),
    /// The least d is not below `d`, and a certificate for that d would pass a limit.
    #[error("a certificate would be too large: the least d is {d} or more, and {excess}")]
    CertificateTooLarge {
        /// The opponent's lowest rank.
        d: usize,
        /// The limit that it would pass, in words.
        excess: String,
    },
    /// A limit or a cancellation ended the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Error {
    /// Passes `value` if it is in `1..=max`.
    pub(crate) fn unless_within(name: &'static str, value: u64, max: u64) -> Result<(), Self> {
        if (1..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self::OutOfRange { name, value, max })
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}

fn difference(extra: &[u8], missing: &[u8]) -> String {
    let part = |(name, cards): (&str, &[u8])| match cards.len() {
        0 => None,
        1..=LISTED => Some(format!("{name} {}", spaced(cards))),
        n => Some(format!(
            "{name} {} and {} more",
            spaced(&cards[..LISTED]),
            n - LISTED
        )),
    };
    let parts = [("extra", extra), ("missing", missing)];
    let parts: Vec<String> = parts.into_iter().filter_map(part).collect();
    parts.join("; ")
}
