//! What a caller can say about a file.

/// A kind of text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// A table with any of the usual separators.
    Csv,
    /// A table split at tabs.
    Tsv,
    /// JSON in any layout.
    Json,
    /// JSON Lines in which every line is a row, even an empty or broken one.
    Jsonl,
    /// One hand a line.
    Lines,
}

/// How to read a file. Each field is the command line's flag of that name, and what is not given
/// is found from the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Whether rows hold an answer.
    pub answers: bool,
    /// Whether answers are judged by the narrow rule for training rewards.
    pub strict: bool,
    /// The kind of file.
    pub input_format: Option<InputFormat>,
    /// The character between a table's cells.
    pub separator: Option<u8>,
    /// The table has no header, so its columns go by number, from 1.
    pub no_header: bool,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    /// The path to the list of rows in a JSON document.
    pub rows_key: Option<String>,
    /// The field that holds the hand, or several such as `a,b,c,d` or `1..4`.
    pub hand_column: Option<String>,
    /// The field that holds each row's target.
    pub target_column: Option<String>,
    /// The hand's last number is the target.
    pub target_last: bool,
    /// The target of rows that have none.
    pub target: Option<make24::Target>,
    /// The field that holds the answer.
    pub answer_column: Option<String>,
    /// Fields to copy to the output.
    pub keep: Vec<String>,
    /// The field by which a summary is split. Failing a field, `file` is the file's name.
    pub group_by: Option<String>,
}

impl Options {
    /// Whether a caller is waiting for one reply to each line, whatever the line holds.
    pub fn replies_to_every_line(&self) -> bool {
        self.input_format == Some(InputFormat::Jsonl)
    }
}
