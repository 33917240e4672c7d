//! The choice of all a file's fields: by the options where they say, and else by evidence.

use super::answer::{self, Posed};
use super::class::Class;
use super::names::{self, Hint};
use super::survey::could_be;
use super::{Field, Source, Survey, card_columns, target};
use crate::cell::hand::Spelling;
use crate::options::Options;
use crate::problem::{Result, bail, ensure};

/// Where a row has what is needed of it.
#[derive(Clone)]
pub(crate) struct Mapping {
    pub body: Body,
    /// One for each field of `keep`.
    pub kept: Vec<Option<Field>>,
    pub group: Option<Field>,
}

#[derive(Clone)]
pub(crate) enum Body {
    Single(Box<Single>),
    Class(Class),
}

/// A row with one puzzle.
#[derive(Clone)]
pub(crate) struct Single {
    pub source: Source,
    pub answer: Option<Field>,
    /// The fields that a later row could show to be the answer, or the target.
    pub rival_answers: Vec<Field>,
    pub rival_targets: Vec<Field>,
}

impl Mapping {
    /// With `answers`, the rows must hold some.
    pub fn new(
        survey: &Survey,
        options: &Options,
        answers: bool,
        spelling: Spelling,
    ) -> Result<Self> {
        let named = match &options.reading.hand_column {
            Some(fields) => survey.given_list(fields, "hand_column")?,
            None => named_hand(survey)?,
        };
        let is_shown = options.reading.hand_column.is_some()
            || matches!(named[..], [field] if survey.holds_hands(field))
            || (named.len() > 1 && options.key.is_empty());
        let class = (answers && !is_shown).then(|| Class::find(survey, options));
        let body = match class.transpose()?.flatten() {
            Some(class) => Body::Class(class),
            None => Body::Single(single(survey, named, options, answers, spelling)?.into()),
        };
        if matches!(body, Body::Single(_)) {
            ensure!(options.key.is_empty(), "the rows have hands of their own, and need no " key);
            ensure!(
                !options.marks,
                marks " needs a column for each question; with an answer in each row, give "
                summary " and " group_by
            );
        }
        let optional = |name: &String| survey.given(name, "").ok().cloned();
        Ok(Self {
            body,
            kept: options.keep.iter().map(optional).collect(),
            group: options.group_by.as_ref().and_then(optional),
        })
    }

    pub fn single(&self) -> Option<&Single> {
        match &self.body {
            Body::Single(single) => Some(single),
            Body::Class(_) => None,
        }
    }

    /// Whether the rows have a field for the target.
    pub fn has_target(&self) -> bool {
        self.single().is_some_and(|it| it.source.target.is_some())
    }
}

fn single(
    survey: &Survey,
    named: Vec<&Field>,
    options: &Options,
    answers: bool,
    spelling: Spelling,
) -> Result<Single> {
    let reading = &options.reading;
    let hand = match named.is_empty() {
        true => vec![unnamed_hand(survey)?],
        false => with_merged(survey, named),
    };
    let target = match &reading.target_column {
        Some(name) => Some(survey.given(name, "target_column")?),
        None if reading.target_last => None,
        None => survey.target(hand[0])?,
    };
    let source = Source::new(survey, hand.iter().copied().cloned().collect(), target);
    let rows = survey.rows.iter().filter_map(|&row| {
        let puzzle = source.read(row, spelling).ok()?;
        let (rules, cards) = (reading.rules_of(&puzzle).ok()?, puzzle.cards);
        Some((puzzle.target.is_some(), Posed { row, cards, rules }))
    });
    let (has_target, rows): (Vec<_>, Vec<_>) = rows.unzip();

    let is_free = |it: &&Field| {
        let is_used = hand.contains(it) || target == Some(it) || it.hint <= Hint::Hand;
        !is_used && !survey.is_extra(it) && !(Hint::Rules..=Hint::WholeSteps).contains(&it.hint)
    };
    let mut free = Vec::from_iter(survey.fields.iter().filter(is_free));
    let (answer, rival_answers) = match &options.answer_column {
        _ if !answers => (None, Vec::new()),
        Some(name) => (
            Some(survey.given(name, "answer_column")?.clone()),
            Vec::new(),
        ),
        None => {
            // Whatever shares an object with the hand is part of the puzzle.
            let is_apart = |it: &&Field| hand[0].is_own() || it.column != hand[0].column;
            let apart = free.iter().copied().filter(is_apart).collect();
            let (answer, rivals) = answer::choose(survey, apart, &rows)?;
            (Some(answer), rivals)
        }
    };
    free.retain(|it| Some(*it) != answer.as_ref());
    let is_open = target.is_none() && reading.target.is_none() && !has_target.contains(&true);
    let rival_targets = match is_open {
        true => target::require_none(survey, &free, answer.as_ref(), &rows)?,
        false => Vec::new(),
    };
    Ok(Single {
        source,
        answer,
        rival_answers,
        rival_targets,
    })
}

/// The field that is named as the hand, or those that are named as its cards.
fn named_hand<'s>(survey: &'s Survey) -> Result<Vec<&'s Field>> {
    Ok(match (survey.hand()?, card_columns(survey)) {
        (Some(field), cards) if cards.is_empty() => vec![field],
        (Some(field), cards) if survey.holds_hands(field) => {
            return Err(could_be(
                "hand",
                [field].into_iter().chain(cards),
                "hand_column",
            ));
        }
        (_, cards) => cards,
    })
}

/// Adds the columns under a merged header, as a spreadsheet or pandas saves it.
fn with_merged<'s>(survey: &'s Survey, mut hand: Vec<&'s Field>) -> Vec<&'s Field> {
    if let [head] = hand[..]
        && head.is_own()
        && !survey.holds_hands(head)
    {
        let is_under = |it: &&Field| {
            let repeat = it
                .name
                .strip_prefix(&head.name)
                .and_then(|it| it.strip_prefix('.'));
            let number = repeat.or(it.name.strip_prefix("Unnamed: "));
            it.name.is_empty() || number.is_some_and(|it| it.parse::<u16>().is_ok())
        };
        hand.extend(survey.fields[head.column + 1..].iter().take_while(is_under));
    }
    hand
}

fn unnamed_hand<'s>(survey: &'s Survey) -> Result<&'s Field> {
    let mut found = Vec::from_iter(survey.fields.iter().filter(|it| survey.is_mostly_hands(it)));
    found.retain(|it| !matches!(it.hint, Hint::Aside | Hint::Target));
    let is_input = |it: &Field| names::key(&it.name) == "input";
    match survey.only(found, "hand", "hand_column")? {
        Some(field) if field.hint != Hint::Given => Ok(field),
        Some(field) if is_input(field) => bail!(
            "`input` is not assumed to be the hand, for some data sets end it with the target: "
            "give " hand_column " input, with " target_last " or " target_column
        ),
        _ => Err(survey.missing("hand", "hand_column")),
    }
}
