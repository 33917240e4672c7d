//! The largest inputs that are accepted. Anything larger is refused before work begins.
//!
//! A later version may raise these, and will never lower them. Within them, how far a solver gets
//! depends on its time and its [`Budget`](crate::Budget).

/// The most ranks.
pub const RANKS: usize = 64;

/// The most starts. There can be no more starts than cards.
pub const STARTS: usize = 64;

/// The most cards in a deck.
pub const CARDS: usize = 160;

/// The most orders for which [`witnesses`](crate::witnesses) lists a deck.
pub const WITNESSES: u64 = 10_000_000;

pub use crate::verify::CERTIFICATE_BYTES;

/// The most openings in a [`Certificate`](crate::Certificate).
pub const OPENINGS: usize = 200_000;

/// The most decks in one [`Audit`](crate::Audit).
pub const AUDITED_DECKS: u64 = 1_000_000_000;

/// The most trials in one estimate of the Kruskal count.
pub const TRIALS: u64 = 1_000_000_000_000;
