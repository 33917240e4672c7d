//! The crate through its public items.

mod agreement;
mod distinct;
mod known;
mod support;
