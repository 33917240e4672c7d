//! Working through files on every core, with the results in the files' order.

mod feed;
mod run;
mod totals;

pub use run::Pass;
