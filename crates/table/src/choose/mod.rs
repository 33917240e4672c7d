//! Which fields hold the hand, the target and the answer, from what the first rows have in them.
//!
//! Where two fields remain that could be one of those and that differ, there is no choice.

pub(crate) mod answer;
pub(crate) mod class;
mod field;
mod given;
pub(crate) mod heading;
mod mapping;
pub(crate) mod names;
mod source;
mod survey;
pub(crate) mod target;

pub(crate) use field::Field;
pub(crate) use mapping::{Body, Mapping, Single};
pub(crate) use source::Source;
pub(crate) use survey::{Survey, card_columns, has_hand};
