#![doc = include_str!("../README.md")]

#[allow(dead_code)]
mod cell;
mod choose;
mod error;
mod fields;
mod find;
mod grade;
mod layout;
pub mod limits;
mod lines;
mod options;
mod print;
mod problem;
mod puzzle;
mod reader;
mod row;
mod sheet;
mod source;
mod summary;

pub use cell::Value;
pub use cell::replies::reply;
pub use error::Error;
pub use grade::{Graded, Grader, grade_file};
pub use layout::Layout;
pub use lines::Lines;
pub use options::{InputFormat, Options};
pub use print::{Format, Job, Object, Printer, Score, Tally};
pub use puzzle::{Puzzle, is_puzzle_field, puzzle};
pub use reader::Reader;
pub use sheet::write_row;
pub use source::{Batch, Input, decode};
pub use summary::{Summaries, Summary};
