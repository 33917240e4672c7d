//! Why a request gave no result.

use std::fmt::Display;
use std::io;

use card_core::Problem;

/// Why a request gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Error {
    /// Whose fault it is.
    pub fault: Fault,
    /// The cause, which names any fields that it is about.
    pub problem: Problem,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The request cannot be met.
    Request,
    /// A file cannot be used.
    File(io::ErrorKind),
    /// The work was stopped before it had anything to show.
    Stopped(card_core::Stop),
    /// The work failed, as when a double check disagrees.
    Work,
}

impl Error {
    pub(crate) fn new(fault: Fault, cause: impl Display) -> Self {
        let problem = Problem::new(cause);
        Self { fault, problem }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        let fault = Fault::Request;
        Self { fault, problem }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        error.problem
    }
}

impl From<slap_search::Error> for Error {
    fn from(error: slap_search::Error) -> Self {
        use slap_search::Error::{Disagreement, InUse, Io, Overflow, Stopped};
        match &error {
            Io { source, .. } => {
                Self::new(Fault::File(source.kind()), format!("{error}: {source}"))
            }
            InUse(_) => Self::new(Fault::File(io::ErrorKind::ResourceBusy), error),
            Stopped(stop) => Self::new(Fault::Stopped(*stop), error),
            Disagreement(_) | Overflow => Self::new(Fault::Work, error),
            _ => Problem::from(error).into(),
        }
    }
}

#[cfg(feature = "full")]
impl From<deck_stack::Error> for Error {
    fn from(error: deck_stack::Error) -> Self {
        Problem::from(error).into()
    }
}

#[cfg(feature = "full")]
impl From<make24::Error> for Error {
    fn from(error: make24::Error) -> Self {
        Problem::from(error).into()
    }
}

/// Lays an error at the door of a field.
pub(crate) trait Blame<T> {
    fn blame(self, field: &str) -> Result<T, Problem>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, field: &str) -> Result<T, Problem> {
        self.map_err(|cause| Problem::of(field, cause))
    }
}

/// Refuses a request that has both of two fields.
pub(crate) fn not_both(one: (&str, bool), other: (&str, bool)) -> Result<(), Problem> {
    let problem = Problem::new("give ").field(one.0).text(" or ");
    match one.1 && other.1 {
        true => Err(problem.field(other.0).text(", not both")),
        false => Ok(()),
    }
}

/// Refuses a request that has one field without the other.
pub(crate) fn needs(one: (&str, bool), other: (&str, bool)) -> Result<(), Problem> {
    let problem = Problem::default().field(one.0).text(" needs ");
    match one.1 && !other.1 {
        true => Err(problem.field(other.0)),
        false => Ok(()),
    }
}
