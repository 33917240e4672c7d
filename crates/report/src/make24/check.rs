//! `make24 check` and `make24 steps`.

use make24::{Checker, Control, Rules, Trail, Verdict};
use serde::Deserialize;

use super::fields::RuleFields;
use super::question::{Asked, Question};
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::values::{self, Word};

/// Judges one answer.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// An expression, a chain of steps, or a whole response; - reads it from stdin
    #[arg(allow_hyphen_values = true)]
    pub answer: Option<String>,
    /// The cards that it must be made from
    #[arg(long, value_name = "CARDS", required = true, num_args = 1..)]
    hand: Vec<Word>,
    #[command(flatten)]
    #[serde(flatten)]
    checker: Checker,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
}

type Ask<T> = fn(Checker, &Rules, &[i64], &str) -> Result<T, make24::Error>;

impl CheckRequest {
    fn ask<T>(&self, ask: Ask<T>) -> Result<Asked<T>, Error> {
        let rules = self.rules.rules()?;
        let hand = values::cards(&self.hand).blame("hand")?;
        let text = self.answer.as_deref().unwrap_or("");
        let found = ask(self.checker, &rules, &hand, text).blame("hand")?;
        let question = Question::about_hand(&rules, &hand);
        Ok(Asked { found, question })
    }

    /// Takes off the last of several words in the hand, if it is no card. On a command line, the
    /// hand takes every word after it, and so an answer that comes last.
    pub fn pop_answer(&mut self) -> Option<String> {
        let is_card = |word: &str| card_core::parse_cards(word).is_ok_and(|it| !it.is_empty());
        let [_, .., Word::Text(last)] = &self.hand[..] else {
            return None;
        };
        let answer = (!is_card(last)).then(|| last.clone())?;
        self.hand.pop();
        Some(answer)
    }
}

impl Request for CheckRequest {
    const COMMAND: &str = "make24 check";
    const MOST_THREADS: usize = 1;
    type Found = Asked<Verdict>;

    fn run(&self, _: &Control) -> Result<Self::Found, Error> {
        self.ask(Checker::check)
    }
}

/// Says of each step of a chain whether the target can still be reached.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct StepsRequest {
    /// The text, which is read as `check` reads it.
    #[command(flatten)]
    pub check: CheckRequest,
}

impl Request for StepsRequest {
    const COMMAND: &str = "make24 steps";
    const MOST_THREADS: usize = 1;
    type Found = Asked<Trail>;

    fn run(&self, _: &Control) -> Result<Self::Found, Error> {
        self.check.ask(Checker::steps)
    }
}
