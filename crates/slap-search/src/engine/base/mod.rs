//! What engines are built from. Nothing here knows of any engine.

mod interface;
mod levels;
mod walls;

pub(crate) use interface::{Cue, Ending, Engine, Slice};
pub(super) use levels::{Level, Levels, Moves, Reader, room};
pub(crate) use walls::{BeforeWall, ENDLESS};
