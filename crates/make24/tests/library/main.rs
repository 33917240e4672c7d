//! The crate through its public items.

mod agreement;
mod answers;
mod dealing;
mod distinct;
mod known;
mod support;
mod training;
mod wrapping;
