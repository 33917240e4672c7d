#![doc = include_str!("../README.md")]

mod arrangements;
mod audit;
mod budget;
mod check;
mod complete;
mod count;
mod decimal;
mod error;
mod kruskal;
pub mod limits;
mod orders;
pub mod reference;
mod rules;
mod solver;
mod standing;
mod stock;
mod upstart;
mod verify;
mod witnesses;

pub use card_core::{Control, ParseCardsError, Progress, Standing, Stop};
pub use num_bigint::BigUint;

pub use arrangements::arrangements;
pub use audit::{Audit, AuditReport};
pub use budget::Budget;
pub use check::{Check, Path, check};
pub use complete::{Completion, complete};
pub use count::{Count, count};
pub use error::Error;
pub use kruskal::{Estimate, Trick, kruskal};
pub use orders::count_orders;
pub use rules::{Goal, Rules};
pub use upstart::{
    Certificate, Decision, OrderCount, Upstart, certify, count_unwinnable, decide, upstart,
};
pub use verify::{Claim, Rejection, verify};
pub use witnesses::witnesses;
