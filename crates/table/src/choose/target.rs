//! Whether a field that is not named as the target could be it all the same.

use make24::{Control, Target, Value};

use super::answer::Posed;
use super::names::Hint;
use super::{Field, Survey};
use crate::cell::{Row, number};
use crate::problem::{Result, bail};

/// The most rows, and the most cards in a hand, that are solved to find out.
const SOLVED_ROWS: usize = 30;
const SOLVED_CARDS: usize = 6;

/// Refuses rows without a target if one of the `free` fields could be it. Gives those fields that
/// hold only 24 so far, and would be in doubt with any other number.
pub(crate) fn require_none(
    survey: &Survey,
    free: &[&Field],
    answer: Option<&Field>,
    rows: &[Posed],
) -> Result<Vec<Field>> {
    // Our own output has what each answer came to.
    let is_graded = survey.fields.iter().any(|it| it.name == "extracted");
    let mut watched = Vec::new();
    for &field in free.iter().filter(|it| !(is_graded && it.name == "value")) {
        let number = |it: &Posed| number::target(&field.get(it.row)).ok();
        let numbers: Option<Vec<_>> = rows.iter().map(number).collect();
        let is_named = matches!(field.hint, Hint::Outcome | Hint::Answer);
        match (field.hint, numbers.filter(|it| !it.is_empty())) {
            (Hint::NearTarget, _) => watched.push(field.clone()),
            (Hint::Aside | Hint::Solution, _) | (_, None) => {}
            (_, Some(numbers)) if numbers.iter().all(|it| *it == 24) => {
                watched.extend(is_named.then(|| field.clone()))
            }
            (_, Some(numbers)) if could_be_targets(&numbers, is_named, answer, rows) => {
                refuse(field)?
            }
            _ => {}
        }
    }
    for posed in rows {
        require_usual(&watched, posed.row)?;
    }
    Ok(watched)
}

/// Refuses a row in which one of these fields holds a number other than 24.
pub(crate) fn require_usual(watched: &[Field], row: &Row) -> Result<()> {
    let is_other = |it: &&Field| number::target(&it.get(row)).is_ok_and(|it| it != Target::USUAL);
    watched.iter().find(is_other).map_or(Ok(()), refuse)
}

fn refuse(field: &Field) -> Result<()> {
    bail!({field.quoted()} " could be the target: give " target_column " if it is, or else " target)
}

fn could_be_targets(
    numbers: &[Target],
    is_named: bool,
    answer: Option<&Field>,
    rows: &[Posed],
) -> bool {
    let values = Vec::from_iter(numbers.iter().map(|&it| Value::from(it)));
    let sizes = Vec::from_iter(values.iter().map(Value::to_f64));
    let is_mark = sizes.iter().all(|it| it.abs() <= 1.0);
    let is_index = sizes.len() > 2 && sizes.windows(2).all(|it| it[1] == it[0] + 1.0);
    if is_mark || is_index {
        return false;
    }
    // Answers show what they were aiming at.
    let (mut for_field, mut for_usual) = (0, 0);
    for (row, value) in rows.iter().zip(&values).filter(|it| *it.1 != 24.into()) {
        for verdict in answer.map_or(Vec::new(), |it| row.verdicts(it)) {
            for_field += usize::from(verdict.value.as_ref() == Some(value));
            for_usual += usize::from(verdict.correct);
        }
    }
    // Among many wrong answers, one or two will come to any small number.
    if for_usual > for_field || (is_named || 25 * (for_field - for_usual) > rows.len()) {
        return for_usual <= for_field;
    }
    // Failing that, the hands do: each can make its target. They make small numbers by chance.
    let makes = |row: &Posed, target: Target| {
        let rules = row.rules.with_target(target).ok();
        let rules = rules.filter(|_| row.cards.len() <= SOLVED_CARDS)?;
        let solved = make24::solve(&rules, &row.cards, &Control::new());
        Some(solved.ok()?.solvable)
    };
    let mut first = rows.iter().zip(numbers).take(SOLVED_ROWS);
    let lacks_usual = |row| makes(row, Target::USUAL) == Some(false);
    sizes.iter().any(|&it| it >= 10.0)
        && first.all(|(row, &target)| makes(row, target) == Some(true))
        && (answer.is_none() || rows.len() > 2 || rows.iter().any(lacks_usual))
}
