//! Stacking the deck.

mod check;
mod complete;
mod count;
mod fields;
mod kruskal;
mod picture;
mod upstart;
mod witnesses;
mod wording;

pub use check::{Audited, CheckRequest, audited, partly_audited};
pub use complete::{CompleteRequest, marked};
pub use count::{CountRequest, share};
pub use fields::{MemoryLimit, RuleFields, explain};
pub use kruskal::KruskalRequest;
pub use picture::picture;
pub use upstart::{Decided, Settled, UpstartRequest};
pub use witnesses::{Witnesses, WitnessesRequest};
pub use wording::verdict;
