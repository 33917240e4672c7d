//! Saying of each operation in a chain whether the target can still be reached.

use serde::{Deserialize, Serialize};

use super::judge::{Chain, Trace};
use super::reading::Reading;
use super::verdict::Reason;
use crate::partway::fewest_steps;
use crate::rules::{Steps, ascending};
use crate::{Error, Rules, Value};

/// Where a step leads. It prints and serializes as `on-track` and the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepStatus {
    /// The numbers that it leaves can make the target, or have.
    OnTrack,
    /// It is sound, but the numbers that it leaves cannot.
    DeadEnd,
    /// It is false, breaks the rules, or uses a number that is not left.
    Illegal,
}

/// One operation of a chain, or the written step that is at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JudgedStep {
    /// Such as `11 - 5 = 6`. An illegal step is given as it was written.
    pub step: String,
    /// The numbers left after it, ascending. An illegal step leaves them as they were.
    pub left: Vec<Value>,
    /// Where it leads.
    pub status: StepStatus,
    /// Why it is illegal, in a sentence for people.
    pub message: Option<String>,
}

/// A chain, followed to its end or to its first illegal step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trail {
    /// The operations, in the order in which they are done.
    pub steps: Vec<JudgedStep>,
    /// The share of the way to the target that its first on-track steps have gone, by the fewest
    /// operations that are still needed. The last operation is not counted, so it is below 1.
    pub progress: f64,
}

/// A written step at fault, and why.
type Fault = (String, String);

fn traced(rules: &Rules, cards: &[i64], reading: &Reading) -> (Trace, Option<Fault>) {
    let text = &reading.text;
    let (trace, fault) = match &reading.steps {
        Ok(tokens) => Chain::new(rules, cards, text).trace(tokens),
        Err(fault) if fault.reason() == Reason::NoAnswer => (Vec::new(), None),
        Err(fault) => (Vec::new(), Some((0..text.len(), fault.clone()))),
    };
    let illegal = fault.map(|(span, fault)| (text[span].to_owned(), fault.message(text)));
    (trace, illegal)
}

/// A finished answer uses every result, so the reader drops a step whose result is never used.
/// Here `longer` has those steps too, and is followed if they are legal and lead to the same end.
pub(super) fn follow(
    rules: &Rules,
    cards: &[i64],
    reading: Reading,
    longer: impl FnOnce() -> Option<Reading>,
) -> Result<Trail, Error> {
    let hand = Vec::from_iter(ascending(cards).into_iter().map(Value::from));
    let (mut operations, mut illegal) = traced(rules, cards, &reading);
    let may_lack = reading.steps.is_ok() && operations.len() + 1 < cards.len();
    if let Some(longer) = may_lack.then(longer).flatten()
        && longer.text.len() > reading.text.len()
        && longer.text.ends_with(&reading.text)
        && let (more, fault) = traced(rules, cards, &longer)
        && more.len() > operations.len()
        && (fault.as_ref()).is_none_or(|it| illegal.as_ref().is_some_and(|own| own.0 == it.0))
    {
        (operations, illegal) = (more, fault);
    }
    let (mut steps, mut nearest, mut has_strayed) = (Vec::new(), None, false);
    for (step, mut left) in operations {
        left.sort();
        let needed = fewest_steps(rules, &left)?;
        has_strayed |= needed.is_none();
        if !has_strayed {
            nearest = nearest.into_iter().chain(needed).min();
        }
        steps.push(JudgedStep {
            step: step.to_string(),
            left,
            status: needed.map_or(StepStatus::DeadEnd, |_| StepStatus::OnTrack),
            message: None,
        });
    }
    if let Some((step, message)) = illegal {
        steps.push(JudgedStep {
            step,
            left: steps.last().map_or(&hand, |step| &step.left).clone(),
            status: StepStatus::Illegal,
            message: Some(message),
        });
    }
    // Where cards may be left out, a step can stay on track and yet bring the target no nearer.
    let whole_way = match (nearest, rules.steps()) {
        (None, _) => 0,
        (_, Steps::Positive) => fewest_steps(rules, &hand)?.unwrap_or(0),
        _ => hand.len() - 1,
    };
    let gone = whole_way.saturating_sub(nearest.unwrap_or(0).max(1));
    let progress = gone as f64 / whole_way.max(1) as f64;
    Ok(Trail { steps, progress })
}
