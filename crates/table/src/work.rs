//! Doing a job on each puzzle and answer in a row.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::sync::Arc;

use card_core::Problem;
use make24::{Control, Error, Reason, Rules, Stop};
use serde::Serialize;
use smallvec::SmallVec;

use crate::cell::hand::Hand;
use crate::cell::replies::Replies;
use crate::cell::{self, Row, Value, garbled};
use crate::choose::answer::Posed;
use crate::choose::{Mapping, Question, target};
use crate::layout::{Layout, OwnedRow};
use crate::options::{InputFormat, Puzzle};
use crate::problem::{Result, about, bail, ensure, problem, quoted};
use crate::sheet;
use crate::source::{Batch, Kind};

/// What a result counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The reason of a verdict.
    Verdict(Reason),
    /// A word for any other result.
    Other(&'static str),
}

/// What is done with each hand, or with each answer to it.
pub trait Job: Sync {
    /// What comes of one. Its fields become those of a row of JSON.
    type Output: Serialize;
    /// The names of an output's cells, with commas between them and `error` among them.
    const COLUMNS: &str;

    /// Works on one hand. Where rows hold no answers, `answer` is empty.
    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        answer: &str,
        control: &Control,
    ) -> Result<Self::Output, Error>;

    /// What the output counts as.
    fn class(output: &Self::Output) -> Class;

    /// A cell for each column but `error`.
    fn cells(output: &Self::Output) -> Vec<String>;
}

/// Some rows of a file, which any thread can work on.
pub struct Rows {
    pub(crate) layout: Arc<Layout>,
    pub(crate) batch: Batch,
    /// How many rows came before.
    pub(crate) before: u64,
    /// The number of the file's first row that has a field for the target, if that has come.
    pub(crate) first_target: Option<u64>,
}

/// A row, and what came of it.
pub(crate) struct Worked<'a, J: Job> {
    pub layout: &'a Layout,
    /// From 1.
    pub number: u64,
    pub line: u64,
    pub row: OwnedRow<'a>,
    pub mapping: Option<Cow<'a, Mapping>>,
    /// One for each question or sample, or else one in all.
    pub outcomes: SmallVec<[Outcome<J>; 1]>,
}

pub(crate) struct Outcome<J: Job> {
    /// From 1.
    pub question: Option<usize>,
    /// From 0.
    pub sample: Option<usize>,
    /// The answer to a question, or a sample.
    pub answer: String,
    /// The hand, its rules and the output.
    pub result: Result<(Vec<i64>, Rules, J::Output)>,
}

impl<J: Job> Outcome<J> {
    /// Whether the answer is right, unless it could not be read.
    pub fn mark(&self) -> Option<bool> {
        Some(J::class(&self.result.as_ref().ok()?.2) == Class::Verdict(Reason::Correct))
    }

    pub fn error(&self) -> Option<&Problem> {
        self.result.as_ref().err()
    }
}

impl<J: Job> Worked<'_, J> {
    pub fn score(&self) -> usize {
        let marks = self.outcomes.iter().filter_map(Outcome::mark);
        marks.map(usize::from).sum()
    }
}

impl Rows {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.batch.records.len()
    }

    /// About how many bytes of text they come from.
    pub fn bytes(&self) -> usize {
        self.batch.text.len() + self.count()
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> Result<OwnedRow<'_>> {
        self.layout.row(self.batch.get(index)?)
    }

    /// Does the job on a row, unless it is stopped.
    #[inline]
    pub(crate) fn work<J: Job>(
        &self,
        index: usize,
        job: &J,
        control: &Control,
    ) -> Result<Worked<'_, J>, Stop> {
        let (layout, line) = (&*self.layout, self.batch.records[index].0);
        let read = self.row(index).map(|row| (layout.mapping(&row), row));
        let (mapping, row) = read.unwrap_or_else(|error| (Err(error), Vec::new()));
        // A row that has no fields gets one outcome all the same.
        let none = Vec::from_iter(mapping.is_err().then(Question::default));
        let mut cells = row.iter().filter_map(|it| cell::string(&it.1));
        let word = (layout.form.guess).and_then(|_| cells.find(|it| garbled::is_word(it)));
        let mut outcomes = SmallVec::new();
        for question in mapping.as_ref().map_or(&none, |it| &it.questions) {
            let field = question.answer.as_ref();
            let cell = field.map(|it| it.replies(&row, layout.is_table()));
            let cell = cell.as_deref().unwrap_or(&Value::Null);
            let read = mapping.as_ref().map_err(Problem::clone);
            let read = read.and_then(|_| self.ask(index, &row, question, cell, word));
            let failed = |error| (Err(error), Replies::one(cell::text(cell)));
            let (posed, replies) = read.map_or_else(failed, |it| (Ok(it.0), it.1));
            let all = repeat_n(posed, replies.texts.len()).zip(&replies.texts);
            for (at, (posed, text)) in all.enumerate() {
                let done = posed.map(|it| (job.work(&it.rules, &it.cards, text, control), it));
                if let Ok((Err(Error::Stopped(stop)), _)) = done {
                    return Err(stop);
                }
                let done = done.and_then(|(output, it)| Ok((it.cards, it.rules, output?)));
                let is_shown = replies.are_samples || question.set.is_some();
                outcomes.push(Outcome {
                    question: question.set.as_ref().map(|it| it.0),
                    sample: replies.are_samples.then_some(at),
                    answer: cell::shown(is_shown.then_some(text)),
                    result: done.map_err(|it| about(&format!("line {line}"), it)),
                });
            }
        }
        Ok(Worked {
            layout,
            number: self.before + index as u64 + 1,
            line,
            mapping: mapping.ok(),
            row,
            outcomes,
        })
    }

    /// A question's puzzle and the replies in its cell, unless they may not be what was meant.
    #[inline]
    fn ask<'a>(
        &self,
        index: usize,
        row: &'a Row<'a>,
        question: &Question,
        cell: &'a Value,
        garbled_word: Option<&str>,
    ) -> Result<(Posed<'a, 'a>, Replies<'a>)> {
        let (layout, puzzle) = (&self.layout, self.puzzle(index, row, question)?);
        let posed = Posed::new(row, puzzle, &layout.options.reading)?;
        posed.require_unrivalled(question)?;
        let advice = || problem!(": give " answer_column " the path to its text");
        let replies = Replies::read(cell).map_err(|it| it.then(advice()))?;
        ensure!(
            !replies.are_samples || question.set.is_none(),
            "the answer is a list"
        );
        for answer in &replies.texts {
            ensure!(
                !(layout.is_table() && sheet::was_converted(answer, &posed.cards)),
                "the answer " {quoted(answer)} " has become a date or a time: format the column as "
                "text, and type it again"
            );
        }
        let mut answers = replies.texts.iter().map(|it| &**it);
        let sum = (layout.form.guess).and_then(|_| answers.find(|it| garbled::is_sum(it)));
        if let Some(text) = garbled_word.or(sum) {
            bail!({quoted(text)} " looks garbled: give the file's " encoding ", such as macintosh");
        }
        Ok((posed, replies))
    }

    /// The puzzle of a row, whose target is 24 only if there is no doubt of that.
    #[inline]
    pub(crate) fn puzzle(&self, index: usize, row: &Row, question: &Question) -> Result<Puzzle> {
        let (layout, reading) = (&self.layout, &self.layout.options.reading);
        let mut puzzle = question.puzzle(row, layout.spelling)?;
        let is_bare = layout.form.kind == Kind::List && puzzle.target.is_none();
        let is_apart = is_bare && Hand::has_last_column(&cell::text(&row[0].1));
        ensure!(
            !is_apart || reading.input_format == Some(InputFormat::Lines),
            "the last number stands apart: choose " target_last " or " input_format " lines"
        );
        puzzle.target = puzzle.target.or(reading.target);
        if puzzle.target.is_none() {
            ensure!(question.target.is_none(), "the target is empty; " target " would fill it");
            let is_expected = self.first_target.unwrap_or(u64::MAX) <= self.before + index as u64;
            ensure!(!is_expected, "the target is missing; " target " would fill it");
            target::require_usual(&question.rival_targets, row)?;
        }
        Ok(puzzle)
    }
}
