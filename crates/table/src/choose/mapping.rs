//! The choice of all a file's fields: by the options where they say, and else by evidence.

use super::answer::{self, Posed};
use super::names::{Hint, key};
use super::survey::could_be;
use super::{Field, Question, Survey, class, target};
use crate::cell::Row;
use crate::cell::hand::Spelling;
use crate::options::Options;
use crate::problem::{Result, bail, ensure};

/// Where a row has what is needed of it.
#[derive(Clone)]
pub(crate) struct Mapping {
    /// One, or a class's.
    pub questions: Vec<Question>,
    /// Of a class's columns, the names of those that say who answered, and when.
    pub pupil: Option<Vec<String>>,
    /// The field for each name in `keep`, and for `group_by`.
    pub kept: Vec<Result<Field>>,
    pub group: Option<Result<Field>>,
}

impl Mapping {
    /// Chooses among the fields of `head`, which the rows share.
    pub fn new(head: &Row, rows: &[&Row], options: &Options, spelling: Spelling) -> Result<Self> {
        let (mut survey, reading) = (Survey::new(head, rows), &options.reading);
        let of_puzzle = reading.hand_column.iter().chain(&reading.target_column);
        let others = options.answer_column.iter().chain(&options.group_by);
        for paths in of_puzzle.chain(others).chain(&options.keep) {
            paths.split(',').for_each(|it| survey.add_path(it.trim()));
        }

        let hand = match &reading.hand_column {
            Some(fields) => survey.given_list(fields, "hand_column")?,
            None => named_hand(&survey)?,
        };
        let is_shown = reading.hand_column.is_some()
            || matches!(hand[..], [field] if survey.holds_hands(field))
            || (hand.len() > 1 && options.key.is_empty());
        let class = (!options.only_puzzles && !is_shown).then(|| class::find(&survey, options));
        let (questions, pupil) = match class.transpose()?.flatten() {
            Some((questions, pupil)) => (questions, Some(pupil)),
            None => (vec![single(&survey, hand, options, spelling)?], None),
        };
        let given = |name, option| survey.given(name, option).cloned();
        Ok(Self {
            questions,
            pupil,
            kept: options.keep.iter().map(|it| given(it, "keep")).collect(),
            group: options.group_by.as_ref().map(|it| given(it, "group_by")),
        })
    }

    /// Whether the rows have a field for the target.
    pub fn has_target(&self) -> bool {
        self.questions[0].target.is_some()
    }
}

/// The question of rows that each have a puzzle of their own.
fn single<'s>(
    survey: &'s Survey,
    mut hand: Vec<&'s Field>,
    options: &Options,
    spelling: Spelling,
) -> Result<Question> {
    let reading = &options.reading;
    match hand[..] {
        [] => hand.push(unnamed_hand(survey)?),
        [head] if head.is_own() && !survey.holds_hands(head) => {
            let after = survey.fields[head.column + 1..].iter();
            hand.extend(after.take_while(|it| is_merged(&head.name, &it.name)));
        }
        _ => {}
    }
    ensure!(options.key.is_empty(), "the rows have hands of their own, and need no " key);
    let target = match &reading.target_column {
        Some(name) => Some(survey.given(name, "target_column")?),
        None if reading.target_last => None,
        None => survey.target(hand[0])?,
    };
    let (mut question, mut rows) = (Question::new(survey, &hand, target), Vec::new());
    question.is_open = target.is_none() && reading.target.is_none();
    for &row in survey.rows {
        if let Ok(puzzle) = question.puzzle(row, spelling) {
            question.is_open &= puzzle.target.is_none();
            rows.extend(Posed::new(row, puzzle, reading));
        }
    }
    let mut free = survey.such(|it| {
        let is_used = hand.contains(&it) || target == Some(it) || it.hint == Hint::Hand;
        !is_used && !survey.is_extra(it) && !(Hint::Rules..=Hint::WholeSteps).contains(&it.hint)
    });
    if let Some(name) = &options.answer_column {
        question.answer = Some(survey.given(name, "answer_column")?.clone());
    } else if !options.only_puzzles {
        // Whatever shares an object with the hand is part of the puzzle.
        let mut apart = free.clone();
        apart.retain(|it| hand[0].is_own() || it.column != hand[0].column);
        let (answer, rivals) = answer::choose(survey, apart, &rows)?;
        (question.answer, question.rival_answers) = (Some(answer), rivals);
    }
    if question.is_open {
        let answer = question.answer.as_ref();
        free.retain(|it| Some(*it) != answer);
        question.rival_targets = target::require_none(survey, &free, answer, &rows)?;
    }
    Ok(question)
}

/// The field that is named as the hand, or those that are named as its cards.
fn named_hand<'s>(survey: &'s Survey) -> Result<Vec<&'s Field>> {
    match (survey.hand()?, survey.card_columns()) {
        (Some(field), cards) if cards.is_empty() => Ok(vec![field]),
        (Some(field), cards) if survey.holds_hands(field) => {
            Err(could_be("hand", [vec![field], cards].concat()))
        }
        (_, cards) => Ok(cards),
    }
}

/// Whether a column of this name is under the merged header `head`, as Excel or pandas saves it.
fn is_merged(head: &str, name: &str) -> bool {
    let repeat = name.strip_prefix(head).and_then(|it| it.strip_prefix('.'));
    let number = repeat.or(name.strip_prefix("Unnamed: "));
    name.is_empty() || number.is_some_and(|it| it.parse::<u16>().is_ok())
}

fn unnamed_hand<'s>(survey: &'s Survey) -> Result<&'s Field> {
    let is_other = |it: &Field| matches!(it.hint, Hint::Aside | Hint::Target);
    let found = survey.such(|it| !is_other(it) && survey.is_mostly_hands(it));
    match survey.only(found, "hand")? {
        Some(field) if field.hint != Hint::Given => Ok(field),
        Some(field) if key(&field.name) == "input" => bail!(
            "`input` is not assumed to be the hand, for some data sets end it with the target: "
            "give " hand_column " input, with " target_last " or " target_column
        ),
        _ => Err(survey.missing("hand")),
    }
}
