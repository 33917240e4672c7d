//! Which fields hold the hand, the target and the answer, from what the first rows have in them.
//!
//! Where two fields remain that could be one of those and that differ, there is no choice.

pub(crate) mod answer;
mod class;
mod field;
pub(crate) mod heading;
mod mapping;
pub(crate) mod names;
mod question;
mod survey;
pub(crate) mod target;

pub(crate) use field::Field;
pub(crate) use mapping::Mapping;
pub(crate) use question::Question;
pub(crate) use survey::{Survey, has_hand, names};
