//! The crate through its public items.

mod agreement;
mod support;
