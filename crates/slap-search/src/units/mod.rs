//! Work units: a search cut into pieces that are named by the sequences they cover.
//!
//! A unit is a string of moves, each a card or [`STOP`]. A [`Scheme`] says at which end each move
//! is played and which sequences a string covers. Nothing here knows how an engine prunes, so a
//! unit means the same to every engine and every release.

mod owner;
mod pivot;
mod scheme;
mod space;
mod symmetry;
mod unit;

pub(crate) use pivot::{Pivot, card_bits};
pub(crate) use scheme::{Anchor, Scheme, Walk};
#[cfg(feature = "gpu")]
pub(crate) use space::Roots;
pub(crate) use space::Space;
pub(crate) use symmetry::Symmetries;
pub(crate) use unit::{Family, STOP, Unit};
