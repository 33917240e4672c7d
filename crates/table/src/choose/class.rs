//! A class's answers: a row for each pupil, and a column for each question.

use card_core::hash::Set;
use make24::Target;

use super::heading;
use super::names::Hint;
use super::{Field, Survey};
use crate::cell::{self, arithmetic};
use crate::options::Options;
use crate::problem::{Result, bail, ensure, listed, problem};
use crate::puzzle::Puzzle;

#[derive(Clone)]
pub(crate) struct Question {
    /// From 1.
    pub number: usize,
    pub answer: Field,
    pub puzzle: Puzzle,
}

#[derive(Clone)]
pub(crate) struct Class {
    /// One at least.
    pub questions: Vec<Question>,
    /// The columns that say who answered, and when.
    pub pupil: Vec<Field>,
}

impl Class {
    /// The questions, if the headings or a key show that there are any.
    pub fn find(survey: &Survey, options: &Options) -> Result<Option<Self>> {
        let own = survey.fields.iter().filter(|it| it.is_own());
        let mut pupil = Vec::from_iter(own.filter(|it| !survey.is_extra(it)));
        let such = |fits: &dyn Fn(&Field) -> bool| {
            let found = pupil.iter().copied().filter(|it| fits(it));
            Some(Vec::from_iter(found)).filter(|it| !it.is_empty())
        };
        let has_hand = |it: &Field| heading::has_hand(&it.name);
        let holds = |it: &Field| {
            survey
                .cells(it)
                .any(|it| arithmetic::is_in(&cell::text(&it), &[]))
        };
        // Of headings such as `Q1` and `Q2`, one column shows what the others hold.
        let stem = |it: &Field| heading::numbered(&it.name).map(|it| it.0.to_owned());
        let stems = Set::from_iter(pupil.iter().filter_map(|it| stem(it).filter(|_| holds(it))));
        let key = &options.key[..];
        let columns = match &options.answer_column {
            Some(names) => Some(survey.given_list(names, "answer_column")?),
            None => (such(&|it| has_hand(it) && !survey.is_mostly_hands(it)))
                .or_else(|| such(&|it| stem(it).is_some_and(|it| stems.contains(&it))))
                .or_else(|| such(&|it| !key.is_empty() && it.hint != Hint::Given && holds(it)))
                .or_else(|| such(&|it| !key.is_empty() && stem(it).is_some())),
        };
        let Some(columns) = columns else {
            ensure!(key.is_empty(), "no column holds answers to the " key ": choose with " answer_column);
            return Ok(None);
        };
        let names = || listed(columns.iter().map(|it| it.quoted()));
        let numbers = columns
            .iter()
            .map(|it| Some(heading::numbered(&it.name)?.1));
        let numbers = numbers.collect::<Option<Vec<_>>>();
        let is_posed = columns.iter().all(|it| has_hand(it));
        if key.is_empty() && !is_posed {
            ensure!(
                numbers.is_none() || survey.fields.iter().any(|it| survey.is_mostly_hands(it)),
                "the headings " {names()} " hold no hands: give the puzzles with " key
            );
            return Ok(None);
        }
        // Each of `Q1` and `Q3` finds its own puzzle, but `Q0` shows that they count another way.
        let numbers = numbers.filter(|it| !is_posed && !it.contains(&0));
        ensure!(
            is_posed || numbers.is_some() || columns.len() == key.len(),
            "the " key " has " {key.len()} " puzzles, but the answers are in " {names()}
            ": choose with " answer_column
        );
        let (mut questions, mut seen) = (Vec::new(), Set::default());
        for (index, &answer) in columns.iter().enumerate() {
            let number = numbers.as_ref().map_or(index + 1, |it| it[index]);
            let name = answer.quoted();
            let puzzle = match is_posed {
                true => posed(answer, number, key)?,
                false => (key.get(number - 1).cloned())
                    .ok_or_else(|| problem!("the " key " has no puzzle {number}, for {name}"))?,
            };
            ensure!(seen.insert(number), "several columns are question {number}: choose with " answer_column);
            let answer = answer.clone();
            questions.push(Question {
                number,
                answer,
                puzzle,
            });
        }
        pupil.retain(|it| !columns.contains(it));
        if is_posed
            && options.answer_column.is_none()
            && let Some(other) = pupil.iter().find(|it| {
                it.hint == Hint::Unknown && it.name.contains(char::is_numeric) && holds(it)
            })
        {
            bail!({other.quoted()} " holds answers but shows no hand: choose the questions with " answer_column);
        }
        if let Some(field) = pupil.iter().find(|it| it.hint == Hint::Target) {
            bail!({field.quoted()} " gives each pupil a target, but a question has only one");
        }
        let pupil = pupil.into_iter().cloned().collect();
        Ok(Some(Self { questions, pupil }))
    }
}

/// The puzzle in a heading, or the key's with the same hand.
fn posed(field: &Field, number: usize, key: &[Puzzle]) -> Result<Puzzle> {
    let name = field.quoted();
    let read = heading::puzzle(&field.name, number);
    if key.is_empty() {
        return read.ok_or_else(|| {
            problem!("the heading {name} has two readings: write it as `3 3 8 8 = 24`, or give a " key)
        });
    }
    let sorted = |cards: &[i64]| {
        let mut cards = cards.to_vec();
        cards.sort_unstable();
        cards
    };
    let fits = |it: &&Puzzle| {
        read.as_ref().is_none_or(|read| {
            let target = it.target.unwrap_or(Target::USUAL);
            sorted(&read.cards) == sorted(&it.cards) && read.target.is_none_or(|it| it == target)
        })
    };
    let found = key.get(number - 1).filter(fits);
    let found = found.or_else(|| key.iter().find(fits).filter(|_| read.is_some()));
    found
        .cloned()
        .ok_or_else(|| problem!("the " key " lacks the puzzle of {name}"))
}
