#![doc = include_str!("../README.md")]

mod card_lines;
mod cell;
mod choose;
mod files;
mod grade;
mod layout;
pub mod limits;
mod options;
#[cfg(feature = "formats")]
mod parquet_writer;
mod pattern;
mod print;
mod problem;
mod reader;
mod reward;
mod sheet;
mod source;
mod statistics;
mod summary;
mod work;

pub use card_core::Problem as Error;
pub use card_lines::CardLines;
pub use cell::Value;
pub use cell::replies::reply;
pub use files::{Listed, Overlap, open, puzzles_in, reader, totals_of};
pub use grade::{Graded, grade_file};
pub use layout::Layout;
pub use options::{InputFormat, Options, Puzzle, Reading};
#[cfg(feature = "formats")]
pub use parquet_writer::write_parquet;
pub use print::{Format, Printer, Tally};
pub use reader::Reader;
pub use reward::{is_puzzle_field, puzzle};
pub use sheet::write_row;
pub use source::{Input, decode};
pub use summary::{Comparison, Score, Summaries, Summary};
pub use work::{Class, Job, Rows};
