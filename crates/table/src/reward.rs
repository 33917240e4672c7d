//! The puzzle in what a trainer passes to a reward.

use make24::Target;

use crate::cell::hand::Spelling;
use crate::cell::{self, Value, number};
use crate::choose::names::{Hint, hint};
use crate::choose::{Question, Survey, names};
use crate::options::Puzzle;
use crate::problem::{Result, bail, ensure, quoted};

/// Reads the puzzle in an object, or in its JSON, as verl, TRL, reasoning-gym or `deal` lay it out.
///
/// There is none if the hand is null, as in another task's row. A puzzle with no target of its own
/// gets `default_target`, unless a field such as `result` holds another number, which is an error.
///
/// ```
/// use cardsharp_table::{Value, puzzle};
///
/// let row = br#"{"metadata": {"numbers": [1, 2, 3, 4]}, "target": "7.5", "index": 9}"#;
/// let found = puzzle(&Value::parse(row, true).unwrap(), None)?.unwrap();
/// assert_eq!((found.cards, found.target), (vec![1, 2, 3, 4], "15/2".parse().ok()));
/// # Ok::<(), cardsharp_table::Error>(())
/// ```
pub fn puzzle(fields: &Value, default_target: Option<Target>) -> Result<Option<Puzzle>> {
    let row = match fields {
        Value::Object(row) => &row[..],
        _ => match cell::literal(&cell::text(fields)) {
            Some(object @ Value::Object(_)) => return puzzle(&object, default_target),
            _ => bail!("a puzzle is a dict with numbers and a target, or its JSON, and not "
                {quoted(&String::from_utf8_lossy(&fields.to_json()))}),
        },
    };
    let rows = [row];
    let survey = Survey::new(row, &rows);
    let Some(hand) = survey.hand()? else {
        let is_absent = |(name, value): &(_, Value)| is_holder(name) && cell::is_blank(value);
        ensure!(
            row.iter().any(is_absent),
            "the puzzle has no key such as `numbers` or `nums`, but only "
            {names(&survey.fields)}
        );
        return Ok(None);
    };
    if cell::is_blank(&hand.get(row)) {
        return Ok(None);
    }
    let question = Question::new(&survey, &[hand], survey.target(hand)?);
    let mut puzzle = question.puzzle(row, Spelling::default())?;
    if puzzle.target.is_none() {
        let is_other = |it: &Value| number::target(it).is_ok_and(|it| Some(it) != default_target);
        let suspects =
            survey.such(|it| matches!(it.hint, Hint::NearTarget | Hint::Outcome | Hint::Answer));
        if let Some(field) = suspects.iter().find(|it| is_other(&it.get(row))) {
            bail!({field.quoted()} " could be the target: if it is, call it `target`");
        }
        puzzle.target = default_target;
    }
    Ok(Some(puzzle))
}

/// Whether [`puzzle`] needs a field of this name, among the keywords that a trainer passes.
pub fn is_puzzle_field(name: &str) -> bool {
    let hint = hint(name);
    is_holder(name) || hint == Hint::Answer || (hint <= Hint::WholeSteps && hint != Hint::Card)
}

/// The fields in which verl and reasoning-gym keep a whole puzzle.
fn is_holder(name: impl AsRef<str>) -> bool {
    ["ground_truth", "reward_model", "metadata", "extra_info"].contains(&name.as_ref())
}
