//! Files as people and tools save them.

#[cfg(feature = "formats")]
mod formats;
mod hands;
mod json;
mod rewards;
mod support;
mod tables;
