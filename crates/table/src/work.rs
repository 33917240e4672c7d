//! Doing a job on each puzzle and answer in a row.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use make24::{Control, Rules, Stop};
use serde::Serialize;

use crate::cell::hand::Hand;
use crate::cell::replies::{Replies, reply};
use crate::cell::{self, Row};
use crate::choose::answer::Posed;
use crate::choose::class::Question;
use crate::choose::{Body, Mapping, Single, target};
use crate::layout::{Kind, Layout, OwnedRow};
use crate::options::InputFormat;
use crate::problem::{Result, about, bail, ensure, problem, quoted};
use crate::puzzle::Puzzle;
use crate::sheet;
use crate::source::Records;

/// What is done with each hand, or with each answer to it.
pub trait Job: Sync {
    /// What comes of one. Its fields become those of a row of JSON.
    type Output: Serialize;
    /// What is counted.
    type Class: Copy + Ord + Display + Send;
    /// The names of an output's cells, with `error` where a row's error is to stand.
    const COLUMNS: &[&str];

    /// Works on one hand. Where rows hold no answers, `answer` is empty.
    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        answer: &str,
        control: &Control,
    ) -> Result<Self::Output, make24::Error>;

    /// What the output counts as.
    fn class(output: &Self::Output) -> Self::Class;

    /// Whether the output earns a mark.
    fn is_right(output: &Self::Output) -> bool;

    /// A cell for each column but `error`.
    fn cells(output: &Self::Output) -> Vec<String>;
}

/// Some rows of a file, which any thread can work on.
pub struct Rows {
    pub(crate) layout: Arc<Layout>,
    pub(crate) records: Records,
    /// How many rows came before.
    pub(crate) before: u64,
    /// The number of the file's first row that has a field for the target, if that has come.
    pub(crate) first_target: Option<u64>,
}

impl Rows {
    /// How many there are, which is one at least.
    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// The bytes of text that they hold.
    pub fn bytes(&self) -> usize {
        self.records.bytes()
    }
}

/// A row, and what came of it.
pub(crate) struct Worked<'a, T> {
    pub layout: &'a Layout,
    /// From 1.
    pub number: u64,
    pub line: u64,
    pub row: OwnedRow<'a>,
    pub mapping: Option<Cow<'a, Mapping>>,
    /// One for each question or sample, or else one in all.
    pub outcomes: Vec<Outcome<T>>,
}

pub(crate) struct Outcome<T> {
    /// From 1.
    pub question: Option<usize>,
    /// From 0.
    pub sample: Option<usize>,
    /// The answer to a question, or a sample.
    pub answer: String,
    pub result: Result<Done<T>>,
}

pub(crate) struct Done<T> {
    pub cards: Vec<i64>,
    pub rules: Rules,
    pub output: T,
}

impl<T> Outcome<T> {
    fn of(result: Result<Done<T>>) -> Self {
        Self {
            question: None,
            sample: None,
            answer: String::new(),
            result,
        }
    }
}

impl Rows {
    /// Does the job on a row, unless it is stopped.
    #[inline]
    pub(crate) fn work<J: Job>(
        &self,
        index: usize,
        job: &J,
        control: &Control,
    ) -> Result<Worked<'_, J::Output>, Stop> {
        let (layout, line) = (&*self.layout, self.records.line(index));
        let number = self.before + index as u64 + 1;
        let (mut row, mut mapping, mut outcomes) = (Vec::new(), None, Vec::with_capacity(1));
        let mut stopped = None;
        let mut work = |cards: Vec<i64>, rules: Rules, answer: &str| {
            let output = job.work(&rules, &cards, answer, control);
            if let Err(make24::Error::Stopped(stop)) = output {
                stopped = Some(stop);
            }
            Ok(Done {
                cards,
                rules,
                output: output?,
            })
        };
        let mut read = || {
            row = layout.row(&self.records, index)?;
            let single = match &mapping.insert(layout.mapping(&row)?).body {
                Body::Single(single) => single,
                Body::Class(class) => {
                    outcomes.extend(
                        class
                            .questions
                            .iter()
                            .map(|it| layout.ask(it, &row, &mut work)),
                    );
                    return Ok(());
                }
            };
            let puzzle = self.read_puzzle(number, &row, single)?;
            let (rules, cards) = (layout.options.reading.rules_of(&puzzle)?, puzzle.cards);
            let Some(field) = &single.answer else {
                outcomes.push(Outcome::of(work(cards, rules, "")));
                return Ok(());
            };
            let posed = Posed {
                row: &row,
                cards,
                rules,
            };
            posed.require_unrivalled(field, &single.rival_answers)?;
            let cell = field.replies(&row, layout.kind != Kind::Json);
            let advice = || problem!(": give " answer_column " the path to its text");
            match Replies::read(&cell).map_err(|error| error.then(advice()))? {
                Replies::One(text) => {
                    layout.require_no_date(&text, &posed.cards)?;
                    outcomes.push(Outcome::of(work(posed.cards, rules, &text)));
                }
                Replies::Samples(texts) => {
                    for (sample, text) in texts.into_iter().enumerate() {
                        let outcome = Outcome::of(Ok(work(posed.cards.clone(), rules, &text)?));
                        outcomes.push(Outcome {
                            sample: Some(sample),
                            answer: text.into_owned(),
                            ..outcome
                        });
                    }
                }
            }
            Ok(())
        };
        if let Err(error) = read() {
            outcomes.push(Outcome::of(Err(error)));
        }
        for outcome in &mut outcomes {
            if let Err(error) = &mut outcome.result {
                *error = about(&format!("line {line}"), std::mem::take(error));
            }
        }
        stopped.map_or(
            Ok(Worked {
                layout,
                number,
                line,
                row,
                mapping,
                outcomes,
            }),
            Err,
        )
    }

    pub(crate) fn puzzle(&self, index: usize) -> Result<Puzzle> {
        let row = self.layout.row(&self.records, index)?;
        match self.layout.mapping(&row)?.single() {
            Some(single) => self.read_puzzle(self.before + index as u64 + 1, &row, single),
            None => bail!("the row holds a pupil's answers, and no puzzle"),
        }
    }

    #[inline]
    fn read_puzzle(&self, number: u64, row: &Row, single: &Single) -> Result<Puzzle> {
        let (layout, source) = (&self.layout, &single.source);
        let reading = &layout.options.reading;
        let mut puzzle = source.read(row, layout.spelling)?;
        puzzle.target = puzzle
            .target
            .or(reading.target.filter(|_| layout.kind != Kind::List));
        if puzzle.target.is_some() {
            return Ok(puzzle);
        }
        if layout.kind == Kind::List && reading.input_format != Some(InputFormat::Lines) {
            ensure!(
                !Hand::has_last_column(&cell::text(&source.hand[0].get(row))),
                "the last number stands apart from the hand: choose " target_last " or "
                input_format " lines"
            );
        }
        ensure!(source.target.is_none(), "the target is empty; " target " would fill it");
        let is_expected = self.first_target.is_some_and(|first| first < number);
        ensure!(!is_expected, "the target is missing; " target " would fill it");
        target::require_usual(&single.rival_targets, row)?;
        puzzle.target = reading.target;
        Ok(puzzle)
    }
}

impl Layout {
    fn ask<T>(
        &self,
        question: &Question,
        row: &Row,
        work: &mut impl FnMut(Vec<i64>, Rules, &str) -> Result<Done<T>>,
    ) -> Outcome<T> {
        let cell = question.answer.replies(row, self.kind != Kind::Json);
        let answer = reply(&cell)
            .unwrap_or_else(|_| cell::text(&cell))
            .into_owned();
        let rules = self
            .require_no_date(&answer, &question.puzzle.cards)
            .and(self.options.reading.rules_of(&question.puzzle));
        let result = rules.and_then(|rules| work(question.puzzle.cards.clone(), rules, &answer));
        Outcome {
            question: Some(question.number),
            sample: None,
            answer,
            result,
        }
    }

    /// A spreadsheet makes `8/4` a date and `8:4` a time, and what was typed is then lost.
    #[inline]
    fn require_no_date(&self, answer: &str, cards: &[i64]) -> Result<()> {
        ensure!(
            self.kind == Kind::Json || !sheet::was_converted(answer, cards),
            "the answer " {quoted(answer)} " has become a date or a time: format the column as "
            "text, and type it again"
        );
        Ok(())
    }

    /// Whether the first rows, or a class's questions, have their targets beside their hands.
    pub(crate) fn has_written_target(&self, first: &Records) -> bool {
        let single = self.usual_mapping().and_then(Mapping::single);
        let puzzle = |index| {
            single?
                .source
                .read(&self.row(first, index).ok()?, self.spelling)
                .ok()
        };
        let posed = self.questions().iter().map(|it| it.puzzle.clone());
        (0..first.len())
            .filter_map(puzzle)
            .chain(posed)
            .all(|it| it.target.is_some())
    }
}
