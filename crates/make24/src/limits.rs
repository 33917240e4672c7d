//! The largest inputs that are accepted. Anything larger is refused before work begins.
//!
//! A later version may raise these, and will never lower them.

/// The highest card. The lowest is 0.
pub const CARD: i64 = 1_000_000_000;

/// The highest target, and the highest numerator or denominator of one. The lowest is its negative.
pub const TARGET: i64 = 1_000_000_000_000_000_000;

/// The most cards in a hand that is solved.
pub const HAND: usize = 9;

/// The most cards in a hand whose solutions are all listed, and in the hands of a whole deck.
pub const LISTED_HAND: usize = 8;

/// The most cards in a deck.
pub const DECK: usize = 10_000;

/// The most distinct hands in a deck that is gone through whole.
pub const HANDS: u64 = 5_000_000;

/// The most targets in one range of odds.
pub const TARGETS: u64 = 1_000_001;

/// The most distinct values in a deck whose safe decks are sought.
pub const SAFE_DECK_VALUES: usize = 200;

/// The most cards in a hand whose answer is checked.
pub const CHECKED_HAND: usize = 100;

/// The most cards for which a claim that there is no solution is put to the solver.
pub const UNSOLVABLE_HAND: usize = 6;

/// The most cards in a hand whose steps are followed.
pub const FOLLOWED_HAND: usize = 8;

/// The most bytes in a text from which the final answer is taken.
pub const RESPONSE_BYTES: usize = 4 << 20;

/// The most bytes in that final answer.
pub const ANSWER_BYTES: usize = 4096;

/// The most brackets that may be open at once in an answer.
pub const NESTING: usize = 100;

/// The most puzzles dealt at once.
pub const PUZZLES: usize = 1_000_000;
