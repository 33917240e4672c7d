//! A solver's result, with how far it can be trusted.

use card_core::Stop;
use serde::Serialize;
use serde_json::Value;

/// What a command found, whether its work finished, and what was asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer<T, Question = ()> {
    /// The solver's result, unless it was stopped with nothing to show.
    #[serde(flatten)]
    pub found: Option<T>,
    /// The keys that stand in its place then, with null for what is not known.
    #[serde(flatten)]
    pub unknown: Option<Value>,
    /// Whether the work finished.
    pub proved: bool,
    /// Why not, if it did not.
    pub stopped: Option<Stop>,
    /// What was asked, where the result does not say.
    #[serde(flatten)]
    pub question: Question,
}

impl<T, Question> Answer<T, Question> {
    pub(crate) fn of(
        found: Option<T>,
        stopped: Option<Stop>,
        unknown: Value,
        question: Question,
    ) -> Self {
        Self {
            unknown: found.is_none().then_some(unknown),
            found,
            proved: stopped.is_none(),
            stopped,
            question,
        }
    }

    /// From a make24 solver's result and what cut it short. With nothing to show, `keys` are null.
    pub(crate) fn new(
        question: Question,
        result: Result<(T, Option<Stop>), make24::Error>,
        keys: &[&str],
    ) -> Result<Self, make24::Error> {
        let (found, stopped) = match result {
            Ok((found, stopped)) => (Some(found), stopped),
            Err(make24::Error::Stopped(stop)) => (None, Some(stop)),
            Err(error) => return Err(error),
        };
        let unknown = Value::from_iter(keys.iter().map(|&key| (key, Value::Null)));
        Ok(Self::of(found, stopped, unknown, question))
    }
}

/// A deck solver's result or else what stopped it, with being stopped set apart from failing.
pub(crate) fn or_stop<T>(
    result: Result<T, deck_stack::Error>,
) -> Result<(Option<T>, Option<Stop>), deck_stack::Error> {
    match result {
        Ok(found) => Ok((Some(found), None)),
        Err(deck_stack::Error::Stopped(stop)) => Ok((None, Some(stop))),
        Err(error) => Err(error),
    }
}
