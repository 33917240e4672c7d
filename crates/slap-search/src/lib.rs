#![doc = include_str!("../README.md")]

mod check;
mod engine;
mod error;
mod estimate;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
mod hunt;
mod job;
pub mod limits;
mod line;
mod merge;
mod options;
pub mod reference;
mod rules;
mod simd;
mod solve;
mod tally;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod units;

pub use card_core::{Control, Progress, Stop};
pub use check::{Slap, check};
pub use error::Error;
pub use estimate::{Estimate, estimate_count, estimate_search};
pub use hunt::{Hunt, hunt};
pub use job::{Count, Effort, Outcome, Pass, Search, Unproved, Work};
pub use merge::{Gaps, merge, status};
pub use options::{Backend, Event, Options};
pub use rules::Rules;
pub use simd::Simd;
pub use solve::{count, search};
pub use units::Shard;
