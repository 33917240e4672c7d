#![doc = include_str!("../README.md")]

mod chain;
mod check;
mod driver;
mod engine;
mod error;
mod gaps;
#[cfg(feature = "gpu")]
mod gpu;
mod hunt;
mod job;
pub mod limits;
mod options;
pub mod reference;
mod rules;
mod shard;
mod simd;
mod steps;
mod tally;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod units;

pub use card_core::{Control, Problem, Progress, Standing, Stop};
pub use check::{Slap, check, check_with_control};
pub use driver::{
    Estimate, SpotCheck, SpotOptions, Stepper, count, estimate_count, estimate_search, merge,
    search, spot_check, status,
};
pub use error::Error;
pub use gaps::Gaps;
pub use hunt::{Hunt, hunt};
pub use job::{Batch, Count, Effort, Job, Outcome, Pass, Search, Searched, Unproved, Work};
pub use options::{Backend, Event, Options};
pub use rules::Rules;
pub use shard::Shard;
pub use simd::Simd;
