//! A class's answers: a row for each pupil, and a column for each question.

use card_core::hash::Set;

use super::names::Hint;
use super::survey::{names, prefer};
use super::{Field, Question, Survey, heading};
use crate::cell::{self, arithmetic};
use crate::options::{Options, Puzzle};
use crate::problem::{Result, bail, ensure, problem};

/// Its questions, and the names of its other columns.
type Class = (Vec<Question>, Vec<String>);

/// The class, if the headings or a key show any questions.
pub(super) fn find(survey: &Survey, options: &Options) -> Result<Option<Class>> {
    let mut pupil = survey.such(|it| it.is_own() && !survey.is_extra(it));
    let key = &options.key;
    let has_hand = |it: &Field| heading::has_hand(&it.name);
    let holds = |it: &Field| survey.holds(it, |it| arithmetic::is_in(&cell::text(it), &[]));
    let stem = |it: &Field| heading::numbered(&it.name).map(|it| it.0.to_owned());
    let stems = Set::from_iter(pupil.iter().filter_map(|it| stem(it).filter(|_| holds(it))));
    let signs: [&dyn Fn(&Field) -> bool; 4] = [
        &|it| has_hand(it) && !survey.is_mostly_hands(it),
        // Of headings such as `Q1` and `Q2`, one column shows what the others hold.
        &|it| stem(it).is_some_and(|it| stems.contains(&it)),
        &|it| !key.is_empty() && it.hint != Hint::Given && holds(it),
        &|it| !key.is_empty() && stem(it).is_some(),
    ];
    let mut columns = pupil.clone();
    let sign = signs.iter().find(|fits| pupil.iter().any(|it| fits(it)));
    match (&options.answer_column, sign) {
        (Some(names), _) => columns = survey.given_list(names, "answer_column")?,
        (_, Some(fits)) => prefer(&mut columns, fits),
        _ if key.is_empty() => return Ok(None),
        _ => bail!("no column holds answers to the " key ": choose with " answer_column),
    }
    pupil.retain(|it| !(columns.contains(it) || (it.name.is_empty() && survey.is_blank(it))));

    let is_posed = columns.iter().all(|it| has_hand(it));
    let names = names(columns.clone());
    let number = |it: &&Field| Some(heading::numbered(&it.name)?.1);
    let numbers: Option<Vec<_>> = columns.iter().map(number).collect();
    if key.is_empty() && !is_posed {
        let has_hands = survey.fields.iter().any(|it| survey.is_mostly_hands(it));
        ensure!(numbers.is_none() || has_hands, "the headings {names} hold no hands: give the "
            "puzzles with " key);
        return Ok(None);
    }
    // Each of `Q1` and `Q3` finds its own puzzle, but `Q0` shows that they count another way.
    let numbers = numbers.filter(|it| !is_posed && !it.contains(&0));
    ensure!(
        is_posed || numbers.is_some() || columns.len() == key.len(),
        "the " key " has " {key.len()} " puzzles, but the answers are in {names}: choose with "
        answer_column
    );
    let numbers = numbers.unwrap_or_else(|| (1..=columns.len()).collect());
    let is_distinct = Set::from_iter(&numbers).len() == numbers.len();
    ensure!(is_distinct, "a question is twice among {names}: choose with " answer_column);
    let is_missed =
        |it: &Field| it.hint == Hint::Unknown && it.name.contains(char::is_numeric) && holds(it);
    for field in &pupil {
        let name = field.quoted();
        ensure!(
            field.hint != Hint::Target,
            "{name} gives each pupil a target, but a question has only one"
        );
        ensure!(
            !is_posed || options.answer_column.is_some() || !is_missed(field),
            "{name} holds answers but shows no hand: choose the questions with " answer_column
        );
    }
    let question = |(number, field): (usize, &Field)| {
        let puzzle = puzzle(field, number, key)?;
        Ok(Question {
            is_open: puzzle.target.or(options.reading.target).is_none(),
            set: Some((number, puzzle)),
            answer: Some(field.clone()),
            ..Question::default()
        })
    };
    let questions: Result<_> = numbers.into_iter().zip(columns).map(question).collect();
    let pupil = pupil.iter().map(|it| it.name.clone()).collect();
    Ok(Some((questions?, pupil)))
}

/// The puzzle in a heading. Given a key, it is the key's that agrees with the heading.
fn puzzle(field: &Field, number: usize, key: &[Puzzle]) -> Result<Puzzle> {
    let (name, own) = (field.quoted(), key.get(number - 1));
    let found = match heading::puzzle(&field.name, number) {
        None if key.is_empty() => {
            bail!("the heading {name} has two readings: write it as `3 3 8 8 = 24`, or give a " key)
        }
        Some(read) if key.is_empty() => return Ok(read),
        None => own,
        Some(read) => own.into_iter().chain(key).find(|it| {
            let (cards, target) = it.sorted();
            cards == read.sorted().0 && read.target.is_none_or(|it| it == target)
        }),
    };
    let found = found.ok_or_else(|| problem!("the " key " has no puzzle {number}, for {name}"));
    found.cloned()
}
