//! Files as people and tools save them.

mod classes;
mod evidence;
#[cfg(feature = "formats")]
mod formats;
mod hands;
mod json;
mod rewards;
mod support;
mod tables;
