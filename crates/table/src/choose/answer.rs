//! Which field holds the answer.
//!
//! Data sets keep their own solution beside a model's text, under much the same names. What tells
//! them apart is that a solution is never wrong.

use make24::{Rules, Verdict};

use super::names::Hint;
use super::survey::{could_be, prefer};
use super::{Field, Question, Survey};
use crate::cell::replies::Replies;
use crate::cell::{self, Row, Value, arithmetic, number};
use crate::options::{Puzzle, Reading};
use crate::problem::Result;

/// A row whose puzzle could be read.
#[derive(Clone)]
pub(crate) struct Posed<'a, 'v> {
    pub row: &'a Row<'v>,
    pub cards: Vec<i64>,
    pub rules: Rules,
}

impl<'a, 'v> Posed<'a, 'v> {
    #[inline]
    pub fn new(row: &'a Row<'v>, puzzle: Puzzle, reading: &Reading) -> Result<Self> {
        let (rules, cards) = (reading.rules_of(&puzzle)?, puzzle.cards);
        Ok(Self { row, cards, rules })
    }

    fn any_reply(&self, field: &Field, fits: impl Fn(&str) -> bool) -> bool {
        let cell = field.replies(self.row, true);
        Replies::read(&cell).is_ok_and(|it| it.texts.iter().any(|text| fits(text)))
    }

    fn has_arithmetic(&self, field: &Field) -> bool {
        // A label such as `3-3-8-8` is made of the cards.
        let cards = Some(&self.cards[..]).filter(|_| field.hint != Hint::Aside);
        self.any_reply(field, |it| arithmetic::is_in(it, cards.unwrap_or_default()))
    }

    pub fn verdicts(&self, field: &Field) -> Vec<Verdict> {
        let check = |text: &_| make24::check(&self.rules, &self.cards, text).ok();
        let cell = field.replies(self.row, true);
        let texts = Replies::read(&cell).into_iter().flat_map(|it| it.texts);
        texts.filter_map(|it| check(&it)).collect()
    }

    fn agree(&self, fields: [&Field; 2]) -> bool {
        let bare = |verdict: Verdict| verdict.extracted.replace(' ', "");
        let [one, other] = fields.map(|it| self.verdicts(it).into_iter().map(bare));
        one.eq(other)
    }

    /// Refuses a right answer beside which a rival holds other arithmetic.
    #[inline]
    pub fn require_unrivalled(&self, question: &Question) -> Result<()> {
        let Some(answer) = &question.answer else {
            return Ok(());
        };
        let differs = |it: &&Field| self.has_arithmetic(it) && !self.agree([answer, it]);
        match question.rival_answers.iter().find(differs) {
            Some(rival) if self.verdicts(answer).iter().all(|it| it.correct) => {
                Err(could_be("answer", vec![answer, rival]))
            }
            _ => Ok(()),
        }
    }
}

/// The answer's field among the `free` ones, and its rivals: those that could yet prove to be it.
pub(super) fn choose(
    survey: &Survey,
    mut free: Vec<&Field>,
    rows: &[Posed],
) -> Result<(Field, Vec<Field>)> {
    let is_filled = |text: &str| !text.is_empty();
    let holds = |field: &Field| rows.iter().any(|row| row.has_arithmetic(field));
    let may_be_text = |it: &Field| survey.is_blank(it) || survey.holds(it, is_prose);
    let has_reply = |it: &Field| rows.iter().any(|row| row.any_reply(it, is_filled));
    let is_named = |it: &Field| it.is_own() && (Hint::Response..=Hint::Solution).contains(&it.hint);
    free.retain(|it| !matches!(it.hint, Hint::Given | Hint::NearTarget | Hint::Target));

    let mut found = Vec::from_iter(free.iter().copied().filter(|it| is_named(it)));
    prefer(&mut found, |it| it.hint != Hint::Chat || has_reply(it));
    prefer(&mut found, may_be_text);
    let best = found.iter().map(|it| it.hint.max(Hint::Answer)).min();
    found.retain(|it| Some(it.hint.max(Hint::Answer)) == best);
    if found.is_empty() {
        found.extend(free.iter().copied().filter(|it| holds(it)));
        prefer(&mut found, |it| it.is_own());
    }
    let answer = survey.only(found, "answer")?;
    let answer = answer.ok_or_else(|| survey.missing("answer"))?;

    free.retain(|it| it.column != answer.column || (!answer.is_own() && *it != answer));
    free.retain(|it| it.hint != Hint::Solution && may_be_text(it));
    let is_attempt = || {
        let verdicts = Vec::from_iter(rows.iter().flat_map(|row| row.verdicts(answer)));
        let is_wrong = |it: &&Verdict| !it.correct && it.value.is_some();
        // A few of a data set's solutions may be faulty.
        holds(answer) && 20 * verdicts.iter().filter(is_wrong).count() > verdicts.len()
    };
    let is_sure = free.is_empty() || is_attempt();
    let is_excused = |it: &Field| {
        answer.hint == Hint::Response && (it.hint == Hint::Aside || it.name == "label")
    };
    let is_rival = |it: &&Field| match (answer.hint, it.hint) {
        (Hint::Answer, Hint::LikeAnswer) | (Hint::Solution, _) if holds(it) => true,
        _ if is_sure || is_excused(it) => false,
        (Hint::Solution, hint) => hint != Hint::Aside && !survey.holds_an_object(it),
        // A model that gave up in every row has written no arithmetic.
        (Hint::Answer, Hint::LikeAnswer | Hint::Unknown) if !holds(it) => {
            holds(answer) && rows.iter().all(|row| row.any_reply(it, is_said))
        }
        _ => holds(it) && !rows.iter().all(|row| row.agree([answer, it])),
    };
    let rivals = Vec::from_iter(free.iter().copied().filter(is_rival));
    if !rivals.is_empty() {
        return Err(could_be("answer", [vec![answer], rivals].concat()));
    }
    free.retain(|it| !is_sure && !is_excused(it));
    Ok((answer.clone(), free.into_iter().cloned().collect()))
}

/// Whether text is a sentence or has tags, as a name or a label does not.
fn is_said(text: &str) -> bool {
    let words = text.split_whitespace();
    let is_small = |word: &&str| word.starts_with(char::is_lowercase);
    text.contains(['<', '。']) || words.filter(is_small).count() >= 2
}

/// Whether a cell is no number, flag or list of numbers.
fn is_prose(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(is_prose),
        Value::Str(text) if text.contains(['/', '=']) => true,
        Value::Str(text) => match cell::literal(text) {
            Some(list) => is_prose(&list),
            None => cell::flag(value).is_err() && number::target(value).is_err(),
        },
        _ => matches!(value, Value::Object(_)),
    }
}
