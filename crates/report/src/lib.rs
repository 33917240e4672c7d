#![doc = include_str!("../README.md")]

#[cfg(feature = "full")]
mod answer;
#[cfg(feature = "full")]
mod chart;
#[cfg(feature = "full")]
pub mod deck;
mod error;
#[cfg(feature = "full")]
pub mod make24;
#[cfg(feature = "full")]
pub mod play;
mod request;
pub mod slap;
pub mod text;
mod values;

#[cfg(feature = "full")]
pub use answer::Answer;
pub use card_core::{Control, Problem};
#[cfg(feature = "full")]
pub use chart::Screen;
pub use error::{Error, Fault};
pub use request::{Request, fields, from_fields};
pub use values::{Span, TimeLimit};
