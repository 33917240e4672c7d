//! Solving one hand, by meeting in the middle.
//!
//! An expression's last operation joins two parts of the hand. The smaller part's values are all
//! in a table. Each of them, with each operation, fixes what the larger part must make, and that
//! is looked up in its table or, for a part too large to have one, asked in the same way.
//!
//! No value here is negative. Replacing each subtraction by the larger operand less the smaller
//! changes only signs, so the sizes are all found. A size's negative can be made exactly when some
//! expression for it subtracts, for turning that subtraction round carries the sign to the top.

mod distinct;
mod forms;
mod group;
mod join;
mod nearest;
mod parts;
mod screen;
mod table;

pub(crate) use distinct::distinct;
pub(crate) use forms::Forms;
pub(crate) use join::Join;
pub(crate) use nearest::{Nearest, Side};
pub(crate) use parts::Hand;
pub(crate) use screen::may_solve;
