//! The request to read or grade a file. What it leaves open is found from the file.

use make24::{Checker, Game, Operations, Rules, Target};
use serde::{Deserialize, Serialize};

use crate::problem::Result;

/// A hand, and whatever its row says about how it is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The hand.
    pub cards: Vec<i64>,
    /// The number to make.
    pub target: Option<Target>,
    /// The game.
    pub rules: Option<Game>,
    /// Whether fractions and negative numbers are forbidden on the way.
    pub whole_steps: Option<bool>,
    /// The operations that may be used.
    pub operations: Option<Operations>,
}

impl Puzzle {
    /// The hand, ascending, and the target, by which two puzzles are the same.
    pub(crate) fn sorted(&self) -> (Vec<i64>, Target) {
        let mut cards = self.cards.clone();
        cards.sort_unstable();
        (cards, self.target.unwrap_or(Target::USUAL))
    }
}

/// A kind of text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "each would take a line of the command's help")]
pub enum InputFormat {
    Csv,
    Tsv,
    Json,
    Jsonl,
    Lines,
}

/// Where a file has its puzzles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Files", about = None, long_about = None))]
#[non_exhaustive]
pub struct Reading {
    /// The kind of text. With jsonl every line gets one reply, even an empty or broken one.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub input_format: Option<InputFormat>,
    /// The character between a table's cells.
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHAR", value_parser = separator))]
    pub separator: Option<char>,
    /// The encoding of text that is not Unicode, such as windows-1250, gbk or macintosh.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub encoding: Option<String>,
    /// The table has no header, so its columns go by number, from 1.
    #[cfg_attr(feature = "clap", arg(long))]
    pub no_header: bool,
    /// The sheet of a workbook.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub sheet: Option<String>,
    /// The key of the list of rows in a JSON document.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEY"))]
    pub rows_key: Option<String>,
    /// The field that holds the hand, or several such as a,b,c,d or 1..4.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIELD"))]
    pub hand_column: Option<String>,
    /// The field that holds each row's target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIELD"))]
    pub target_column: Option<String>,
    /// The hand's last number is the target.
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "target_column"))]
    pub target_last: bool,
    /// The target of rows that have none.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub target: Option<Target>,
    /// The game, in place of the rules that a row carries.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub rules: Option<Game>,
    /// Allow no fraction or negative number on the way, whatever a row says.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub whole_steps: bool,
    /// The operations that may be used, in place of those that a row carries.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub operations: Option<Operations>,
}

/// How to read a file and grade its answers. In serde it is one flat object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[non_exhaustive]
pub struct Options {
    /// How much is asked of a reply.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub checker: Checker,
    /// For a class's answers, print a line for each pupil, with the marks and the score.
    #[cfg_attr(feature = "clap", arg(long))]
    pub marks: bool,
    /// The puzzles of a class's questions, in order.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub key: Vec<Puzzle>,
    /// Fields to copy to the output.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub keep: Vec<String>,
    /// Give the totals for each value of this field, or for each `file`, `question`, `level` or `hand-size`.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIELD"))]
    pub group_by: Option<String>,
    /// Where the puzzles are.
    #[serde(flatten)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub reading: Reading,
    /// The field that holds the answer, or a class's columns of answers, such as 3..7.
    #[cfg_attr(feature = "clap", arg(long, value_name = "FIELD"))]
    pub answer_column: Option<String>,
    /// The rows hold puzzles alone, and no answers.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub only_puzzles: bool,
}

impl Reading {
    /// Whether a caller is waiting for one reply to each line, whatever the line holds.
    pub fn replies_to_every_line(&self) -> bool {
        self.input_format == Some(InputFormat::Jsonl)
    }

    /// Whether the options say what or where the target is.
    pub(crate) fn gives_target(&self) -> bool {
        self.target.is_some() || self.target_last || self.target_column.is_some()
    }

    /// The rules by which a puzzle is played.
    #[inline]
    pub fn rules_of(&self, puzzle: &Puzzle) -> Result<Rules> {
        let rules = Rules::new(puzzle.target.or(self.target).unwrap_or(Target::USUAL))?;
        let is_whole = self.rules.is_none() && puzzle.whole_steps == Some(true);
        let rules = rules.with_game(self.rules.or(puzzle.rules).unwrap_or_default());
        let operations = self.operations.or(puzzle.operations);
        let rules = rules.with_operations(operations.unwrap_or_default());
        Ok(rules.with_whole_steps(self.whole_steps || is_whole))
    }
}

impl Options {
    /// The options for a file of puzzles, with no answers.
    pub fn of_puzzles(reading: Reading) -> Self {
        let mut options = Self::default();
        (options.reading, options.only_puzzles) = (reading, true);
        options
    }
}

#[cfg(feature = "clap")]
fn separator(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().or(Err("give one character, or `tab`")),
    }
}
