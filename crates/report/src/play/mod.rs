//! Playing the puzzles by hand, a move at a time: what a front end with cards on a table needs.

mod hint;
mod pile;
mod round;
mod score;
mod shuffle;

pub use hint::{Hint, hint};
pub use pile::{Block, Next, Pile, pile};
pub(crate) use round::OPS;
pub use round::{Move, PLAYED_HAND, Round, Tile, round};
pub use score::{Score, score};
pub use shuffle::{Card, Counting, Performance, perform, shuffled, tiles};
