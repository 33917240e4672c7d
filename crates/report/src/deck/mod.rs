//! Stacking the deck.

mod check;
mod fields;
mod kruskal;
mod order;
mod picture;
mod upstart;
mod witnesses;
mod wording;

pub use check::CheckRequest;
pub use fields::{Limits, RuleFields, explain};
pub use kruskal::KruskalRequest;
pub use order::{CompleteRequest, CountRequest, OrderFields, marked};
pub use upstart::{Decided, Settled, UpstartRequest};
pub use witnesses::{Witnesses, WitnessesRequest};
pub use wording::{share, verdict};
