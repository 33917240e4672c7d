//! Checking an answer as a person or a language model wrote it.
//!
//! The prompt and the thinking are set aside (`reply`), and the answer is looked for in what is
//! left (`extract`). The text there is turned into tokens (`lex`), whose arithmetic is parted from
//! the prose (`passage`) and from remarks on it (`attempt`). If the text commits to it
//! (`evidence`), it is worked out step by step (`parse`) against the cards that are left (`judge`).
//! Nothing is executed, and the answer is chosen before anything sees the hand or the target.

mod attempt;
mod choose;
mod evidence;
mod extract;
mod json;
mod judge;
mod lex;
mod markers;
mod marks;
mod parse;
mod passage;
mod reading;
mod reply;
mod steps;
mod symbols;
mod token;
mod verdict;
mod vocabulary;
mod work;

use std::str::FromStr;

use judge::Chain;
use reading::Reading;
pub use steps::{JudgedStep, StepStatus, Trail};
use verdict::Fault;
pub use verdict::{Reason, Source, Verdict};

use crate::rules::require_hand;
use crate::{Error, Expr, Rules, limits};

/// Judges an answer: one expression, a chain of steps, or a longer text that holds either.
///
/// In a longer text, an echoed prompt and the thinking are passed over, and [`Source`] lists where
/// the answer is looked for. Any text gets a verdict; only a bad hand is an error.
///
/// ```
/// use make24::{Reason, Rules, check};
///
/// let reason = |answer| check(&Rules::default(), &[1, 2, 3, 4], answer).unwrap().reason;
/// assert_eq!(reason("1×2×3×4 = 24"), Reason::Correct);
/// assert_eq!(reason("1+3=4, 2+4=6, 4*6=24"), Reason::Correct);
/// assert_eq!(reason("I got 1*2*3*4 = 24, which uses every card."), Reason::Correct);
/// assert_eq!(reason("I tried 1*2*3*4, but then"), Reason::Unclear);
/// assert_eq!(reason("2*3*4"), Reason::WrongCards);
/// assert_eq!(reason("2**3*(4-1)"), Reason::OperatorNotAllowed);
/// ```
pub fn check(rules: &Rules, cards: &[i64], answer: &str) -> Result<Verdict, Error> {
    Checker::default().check(rules, cards, answer)
}

/// Judges an answer by the narrow rule for training rewards.
///
/// Only the last closed `<answer>` tag outside the prompt and the thinking counts. It must hold
/// one expression, with or without its result.
///
/// ```
/// use make24::{Reason, Rules, check_strict};
///
/// let reason = |text| check_strict(&Rules::default(), &[1, 2, 3, 4], text).unwrap().reason;
/// assert_eq!(reason("<answer>1*2*3*4</answer>"), Reason::Correct);
/// assert_eq!(reason("<answer>I got 1*2*3*4</answer>"), Reason::Unreadable);
/// assert_eq!(reason("Answer: 1*2*3*4"), Reason::NoAnswer);
/// ```
pub fn check_strict(rules: &Rules, cards: &[i64], answer: &str) -> Result<Verdict, Error> {
    let checker = Checker {
        strict: true,
        ..Checker::default()
    };
    checker.check(rules, cards, answer)
}

/// How much is asked of a reply. The default reads as [`check`] does, and the settings combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct Checker {
    /// Take only the last closed answer tag outside the thinking, which must hold one expression.
    #[cfg_attr(feature = "clap", arg(long))]
    pub strict: bool,
    /// Take only an answer that ends the reply, but for its result and any closing marks.
    #[cfg_attr(feature = "clap", arg(long))]
    pub r#final: bool,
    /// The prompt opened the thinking, so the reply must close it.
    #[cfg_attr(feature = "clap", arg(long))]
    pub thinking: bool,
}

impl Checker {
    /// Turns `thinking` on if this prompt leaves the thinking open.
    #[must_use]
    pub fn after_prompt(self, prompt: &str) -> Self {
        let thinking = self.thinking || reply::opens_thinking(prompt);
        Self { thinking, ..self }
    }

    /// Judges an answer. Any text gets a verdict; only a bad hand is an error.
    pub fn check(self, rules: &Rules, cards: &[i64], answer: &str) -> Result<Verdict, Error> {
        require_hand(cards, limits::CHECKED_HAND)?;
        let reading = self.read(answer);
        let (value, outcome) = match &reading.steps {
            _ if reading.is_claim => (None, judge::no_solution(rules, cards)),
            Ok(steps) => Chain::new(rules, cards, &reading.text).judge(steps),
            Err(fault) => (None, Err(fault.clone())),
        };
        let uses_hand = outcome.is_err()
            && (reading.steps.as_ref()).is_ok_and(|it| judge::uses_hand(rules, cards, it));
        let (text, fault) = (reading.text, outcome.err());
        Ok(Verdict {
            correct: fault.is_none(),
            reason: fault.as_ref().map_or(Reason::Correct, Fault::reason),
            span: fault.as_ref().and_then(|it| it.characters(&text)),
            message: match fault {
                Some(fault) => fault.message(&text),
                None if reading.is_claim => "there is indeed no solution".to_owned(),
                None => "it makes the target".to_owned(),
            },
            value,
            extracted: text,
            source: reading.source,
            uses_hand,
        })
    }

    /// Follows the one chain that [`check`](Self::check) would judge, which may be unfinished, and
    /// says of each operation whether the target can still be reached.
    ///
    /// ```
    /// use make24::{Checker, Rules, StepStatus};
    ///
    /// let trail = Checker::default().steps(&Rules::default(), &[2, 5, 8, 11], "11-5=6")?;
    /// assert_eq!(trail.steps[0].status, StepStatus::OnTrack);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn steps(self, rules: &Rules, cards: &[i64], text: &str) -> Result<Trail, Error> {
        require_hand(cards, limits::FOLLOWED_HAND)?;
        let longer = || (!self.strict).then(|| extract::unfinished(text, self.thinking));
        steps::follow(rules, cards, self.read(text), longer)
    }

    fn read(self, text: &str) -> Reading {
        if text.len() > limits::RESPONSE_BYTES {
            return Reading::with("", Err(Fault::too_long("text", limits::RESPONSE_BYTES)));
        }
        let mut reading = extract::answer(text, self.strict, self.thinking);
        if self.r#final && !reading.is_last && (reading.steps.is_ok() || reading.is_claim) {
            let fault = Fault::new(Reason::Unclear, "the reply goes on after it");
            (reading.steps, reading.is_claim) = (Err(fault), false);
        }
        reading
    }
}

impl FromStr for Expr {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items = lex::arithmetic(text).and_then(|tokens| work::postfix(text, &tokens));
        let items = items.map_err(|fault| Error::Unreadable(fault.message(text)))?;
        Ok(Self { items })
    }
}
