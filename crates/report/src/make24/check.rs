//! `make24 check`.

use card_core::Problem;
use make24::{Checker, Control, Rules, Verdict};
use serde::{Deserialize, Serialize};

use super::fields::RuleFields;
use super::question::Question;
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::values::{self, Word};

/// Judges one answer.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "Make24CheckRequest")
)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// An expression, a chain of steps, or a whole response; - reads it from stdin
    #[arg(allow_hyphen_values = true)]
    pub answer: Option<String>,
    /// The cards that it must be made from
    #[arg(long, value_name = "CARDS", required = true, num_args = 1..)]
    hand: Vec<Word>,
    /// Take only the last closed <answer> tag outside the thinking, which must hold one expression
    #[arg(long)]
    #[allow(rustdoc::invalid_html_tags, reason = "this is the flag's help")]
    strict: bool,
    /// Take only an answer that ends the reply
    #[arg(long)]
    r#final: bool,
    /// The prompt opened the thinking, so the reply must close it
    #[arg(long)]
    thinking: bool,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
}

impl CheckRequest {
    /// The hand.
    pub fn hand(&self) -> Result<Vec<i64>, Problem> {
        values::cards(&self.hand).blame("hand")
    }

    pub(super) fn checker(&self) -> Checker {
        Checker::default()
            .with_strict(self.strict)
            .with_final(self.r#final)
            .with_thinking(self.thinking)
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
    type Found = Judged;

    fn run(&self, _: &Control) -> Result<Judged, Error> {
        let (rules, hand) = (self.rules.rules()?, self.hand()?);
        let verdict = (self.checker()).check(&rules, &hand, self.answer.as_deref().unwrap_or(""));
        Ok(Judged::new(&rules, &hand, verdict.blame("hand")?))
    }
}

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
