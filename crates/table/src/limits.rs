//! The largest inputs that are read. A later version may raise these, and will never lower them.

/// The most bytes in a row, and above the first row.
pub const ROW_BYTES: usize = 32 << 20;

/// The header, or the first row that can be read, must be among this many rows.
pub const FIRST_ROWS: usize = 100;

/// The most columns in a row.
pub const COLUMNS: usize = 1 << 14;

/// The most bytes of JSON that keeps its cells by column, as pandas' does, and so is held whole.
pub const FRAME_BYTES: usize = 128 << 20;

/// How many times its own size a workbook, or a piece of a Parquet column, may expand to, once past
/// [`FREE_EXPANSION`]. Those are unpacked into memory.
pub const EXPANSION: u64 = 500;

/// The bytes that any of those may expand to.
pub const FREE_EXPANSION: u64 = 256 << 20;

/// The most bytes of a file that is held whole: a workbook, packed or not, or Parquet from a pipe.
pub const WHOLE_BYTES: u64 = 1 << 30;
