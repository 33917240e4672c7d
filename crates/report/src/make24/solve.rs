//! `make24 solve`.

use card_core::Problem;
use make24::{Control, Rules, Solved};
use serde::Deserialize;

use super::answer::Answer;
use super::fields::RuleFields;
use super::question::Question;
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::values::{self, TimeLimit, Word};

/// Makes the target from a hand.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct SolveRequest {
    /// The hand: up to 9 cards, each from 0 to 1,000,000,000
    #[arg(allow_negative_numbers = true)]
    cards: Vec<Word>,
    /// List every distinct solution, simplest first, for up to 8 cards
    #[arg(long)]
    pub all: bool,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
    /// The time limit.
    #[command(flatten)]
    #[serde(flatten)]
    pub time: TimeLimit,
}

impl SolveRequest {
    /// The hand.
    pub fn cards(&self) -> Result<Vec<i64>, Problem> {
        values::cards(&self.cards).blame("cards")
    }
}

impl Request for SolveRequest {
    const COMMAND: &str = "make24 solve";
    const MOST_THREADS: usize = 1;
    type Found = Answer<Solved>;

    fn run(&self, control: &Control) -> Result<Self::Found, Error> {
        let (rules, control) = (self.rules.rules()?, self.time.on(control));
        Ok(solve(&rules, &self.cards()?, self.all, &control).blame("cards")?)
    }
}

/// Finds the simplest solution of a hand or, with `all`, every distinct one.
fn solve(
    rules: &Rules,
    cards: &[i64],
    all: bool,
    control: &Control,
) -> Result<Answer<Solved>, make24::Error> {
    let solve = if all {
        make24::solve_all
    } else {
        make24::solve
    };
    let result = solve(rules, cards, control).map(|mut solved| {
        let stopped = solved.stopped.take();
        (solved, stopped)
    });
    let question = Question::about_hand(rules, cards);
    Answer::new(question, result, &["solvable", "solutions"])
}
