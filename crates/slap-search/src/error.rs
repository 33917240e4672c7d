//! What can go wrong.

use std::io;
use std::path::PathBuf;

use card_core::{Problem, Stop};

use crate::Gaps;
use crate::limits::{MAX_CARDS, MAX_CHECKED, MAX_LENGTH, MAX_SHARDS};

/// Bad input, or a failure that kept the work from giving an answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// N, or the number of cards, is 0 or past [`MAX_CARDS`].
    #[error("a rule takes from 1 to {MAX_CARDS} cards, not {0}")]
    CardCount(usize),
    /// A sequence holds this card, which the rule does not.
    #[error("the card {0} is not one of the rule's cards")]
    ForeignCard(i64),
    /// The rule came from [`Rules::any_cards`](crate::Rules::any_cards), which serves only for checking.
    #[error("the rule names no cards to build sequences from")]
    NoCards,
    /// A sequence has more than [`MAX_CHECKED`] cards.
    #[error("the number of cards to check must be from 1 to {MAX_CHECKED}, not {0}")]
    TooLongToCheck(usize),
    /// The text or numbers name no shard.
    #[error("`{0}` is not a shard: give I/M, with I from 1 to M and M at most {MAX_SHARDS}")]
    Shard(String),
    /// A part of the rule or an option is out of range, or does not go with the others.
    #[error("{cause}")]
    Options {
        /// Its name, such as `blocks` or `max_length`.
        field: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// [`Job::take_back`](crate::Job::take_back) was given a batch that it did not hand out.
    #[error("the batch is from another job")]
    ForeignBatch,
    /// A check was stopped before it had an answer.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The GPU back end is missing, has no adapter, or failed.
    #[error("{0}")]
    Gpu(String),
    /// A checkpoint could not be read or written.
    #[error("cannot {action} {}", path.display())]
    Io {
        /// What was being done.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// The cause.
        source: io::Error,
    },
    /// A checkpoint is damaged, empty, foreign or from another search. It is left as it was.
    #[error("cannot use {}: {cause}", path.display())]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Another search has this checkpoint open.
    #[error("cannot use {}: another search has it open", .0.display())]
    InUse(PathBuf),
    /// The shards do not cover one search exactly once.
    #[error("the shards prove nothing: {0}")]
    Incomplete(Box<Gaps>),
    /// A count passed 2^64.
    #[error("a count passed 2^64")]
    Overflow,
    /// A double check or an internal check failed: a bug or a hardware fault. Trust no part of the run.
    #[error("CHECK FAILED, so this result cannot be trusted: {0}")]
    Disagreement(String),
    /// The bytes given to [`Job::from_bytes`](crate::Job::from_bytes) are not a whole checkpoint.
    #[error("cannot use the checkpoint: {0}")]
    Bytes(String),
}

impl Error {
    pub(crate) fn option(field: &'static str, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self::Options { field, cause }
    }
}

/// Where one field of a request is at fault, the message starts with it.
impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match &error {
            Error::Options { field, cause } => Self::of(field, cause),
            Error::Io { source, .. } => Self::new(format_args!("{error}: {source}")),
            _ => Self::new(error),
        }
    }
}

/// Refuses a length outside the limits. `name` is the field in words.
pub(crate) fn require_length(field: &'static str, name: &str, length: usize) -> Result<(), Error> {
    if (1..=MAX_LENGTH).contains(&length) {
        return Ok(());
    }
    let cause = format!("the {name} must be from 1 to {MAX_LENGTH}, not {length}");
    Err(Error::option(field, cause))
}
