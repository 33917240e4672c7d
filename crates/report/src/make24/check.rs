//! `make24 check`.

use make24::{Rules, Verdict};
use serde::Serialize;

use super::question::Question;

/// The result of `make24 check`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// Whether the answer is right, and why.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What was asked.
    #[serde(flatten)]
    pub question: Question,
}

impl Judged {
    /// A verdict with the rules and the hand that it was reached under.
    pub fn new(rules: &Rules, cards: &[i64], verdict: Verdict) -> Self {
        let question = Question::about_hand(rules, cards);
        Self { verdict, question }
    }
}
