//! `make24 steps`.

use make24::{Control, Trail};
use serde::{Deserialize, Serialize};

use super::check::CheckRequest;
use super::question::Question;
use crate::error::{Blame, Error};
use crate::request::Request;

/// Says of each step of a chain whether the target can still be reached.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct StepsRequest {
    /// The text, which is read as `check` reads it.
    #[command(flatten)]
    pub check: CheckRequest,
}

/// The result of `make24 steps`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Followed {
    /// The steps.
    #[serde(flatten)]
    pub trail: Trail,
    /// What was asked.
    #[serde(flatten)]
    pub question: Question,
}

impl Request for StepsRequest {
    const COMMAND: &str = "make24 steps";
    const MOST_THREADS: usize = 1;
    type Found = Followed;

    fn run(&self, _: &Control) -> Result<Followed, Error> {
        let (rules, hand) = (self.check.rules.rules()?, self.check.hand()?);
        let text = self.check.answer.as_deref().unwrap_or("");
        Ok(Followed {
            trail: self
                .check
                .checker()
                .steps(&rules, &hand, text)
                .blame("hand")?,
            question: Question::about_hand(&rules, &hand),
        })
    }
}
