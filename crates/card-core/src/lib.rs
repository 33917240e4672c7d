#![doc = include_str!("../README.md")]

mod control;
#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod memory;
mod parse;
mod problem;
mod standing;

pub use control::{Control, Progress, Stop};
pub use parse::{ParseCardsError, card_words, excerpt, parse_card, parse_cards, spaced};
pub use problem::Problem;
pub use standing::Standing;
/// The solvers' clock: the standard library's, or in a browser its `performance.now()`.
#[doc(hidden)]
pub use web_time::Instant;
