//! What is said about an answer.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Value;

/// The most characters of an answer that a message repeats.
const QUOTED: usize = 40;

/// Why an answer is right or wrong. It prints and serializes as `wrong-cards` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It makes the target from the cards, under the rules, or truly says that nothing does.
    Correct,
    /// It uses a number that is not there to use, or leaves out one that must be used.
    WrongCards,
    /// It is sound, and makes something else.
    WrongValue,
    /// It uses a power, a root, a remainder or the like.
    OperatorNotAllowed,
    /// It divides by zero.
    DivisionByZero,
    /// An `=` is false, or a step has a value that the rules forbid.
    BadStep,
    /// It is not arithmetic.
    Unreadable,
    /// The reply holds arithmetic but does not commit to it.
    Unclear,
    /// It is empty, gives up, or falsely says that there is no solution.
    NoAnswer,
    /// It is longer or more deeply nested than the [`limits`](crate::limits) allow.
    OverLimit,
}

/// Where in a text its answer was found. It prints and serializes as `answer-tag` and the like.
///
/// A tag comes first. Of a box, a label and JSON, the last in the text is taken. The closing lines
/// are read if there is none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Source {
    /// In an `<answer>` tag, or one such as `<solution>`.
    AnswerTag,
    /// In a `\boxed{}`, with the rest of any expression that the box is a part of.
    Boxed,
    /// After "Answer:" or "the answer is".
    AnswerLine,
    /// In a JSON object, or a list of steps.
    Json,
    /// In the last arithmetic of the text, with the steps that lead to it.
    ClosingLines,
}

/// The judgement of one answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the reason is [`Reason::Correct`].
    pub correct: bool,
    /// Why. Of several faults it is the first, reading from the start.
    pub reason: Reason,
    /// What the answer really comes to, if it can be worked out. In a chain this is the value of
    /// the last step, or of the step at fault.
    pub value: Option<Value>,
    /// The part of the text that was judged, or nothing if it is too long.
    pub extracted: String,
    /// The reason in a sentence for people. Its wording may change between versions.
    pub message: String,
    /// The characters of `extracted` that are at fault, counted from 0 and not in bytes.
    pub span: Option<Range<usize>>,
    /// Where `extracted` was found, if anywhere.
    pub source: Option<Source>,
    /// Whether a wrong answer is arithmetic on this hand's cards. It is not serialized.
    #[serde(skip)]
    pub(super) uses_hand: bool,
}

impl Verdict {
    /// The reward for training: 1 if the answer is correct, `format_score` if it is a wrong
    /// attempt at this hand, and otherwise 0. An attempt uses the game's operations on the cards
    /// that must be used, and on no others.
    pub fn reward(&self, format_score: f64) -> f64 {
        match self.reason {
            Reason::Correct => 1.0,
            Reason::WrongValue | Reason::BadStep | Reason::DivisionByZero if self.uses_hand => {
                format_score
            }
            _ => 0.0,
        }
    }
}

/// Something wrong with an answer. It is boxed, for the parser passes it up from every call.
#[derive(Clone)]
pub(super) struct Fault(Box<Details>);

#[derive(Clone)]
struct Details {
    reason: Reason,
    /// A whole sentence or, where there is a span, what is said of the text in it.
    what: Cow<'static, str>,
    /// In bytes.
    span: Option<Range<usize>>,
}

impl Fault {
    pub fn new(reason: Reason, sentence: impl Into<Cow<'static, str>>) -> Self {
        let (what, span) = (sentence.into(), None);
        Self(Box::new(Details { reason, what, span }))
    }

    pub fn at(reason: Reason, what: impl Into<Cow<'static, str>>, span: &Range<usize>) -> Self {
        let mut fault = Self::new(reason, what);
        fault.0.span = Some(span.clone());
        fault
    }

    pub fn reason(&self) -> Reason {
        self.0.reason
    }

    /// Where it is in the answer, in characters.
    pub fn characters(&self, answer: &str) -> Option<Range<usize>> {
        let before = |bytes: usize| answer[..bytes].chars().count();
        (self.0.span.as_ref()).map(|at| before(at.start)..before(at.end))
    }

    pub fn too_long(what: &str, bytes: usize) -> Self {
        let what = format!("the {what} is longer than {bytes} bytes");
        Self::new(Reason::OverLimit, what)
    }

    pub fn message(self, answer: &str) -> String {
        let Details { what, span, .. } = *self.0;
        let Some(span) = span else {
            return what.into_owned();
        };
        let place = answer[..span.start].chars().count() + 1;
        let mut message = String::with_capacity(what.len() + QUOTED + 24);
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let mut quoted = answer[span].chars().map(printable);
        message.push('`');
        message.extend(quoted.by_ref().take(QUOTED));
        message += quoted.next().map_or("", |_| "...");
        write!(message, "` at character {place} ").expect("a string takes any text");
        message + &what
    }
}
