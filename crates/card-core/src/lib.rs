#![doc = include_str!("../README.md")]

mod control;
mod counting;
#[doc(hidden)]
pub mod hash;
mod multiset;
mod parse;

pub use control::{Control, Progress, Stop};
pub use counting::{binomial, multinomial};
pub use multiset::Multiset;
pub use parse::{ParseCardsError, parse_card, parse_cards};
