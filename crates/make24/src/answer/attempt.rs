//! Telling a text's attempts at the puzzle from its remarks on them, by the numbers that they use.

use std::ops::Range;

use super::passage::Passage;
use super::token::{Token, is_literal, is_lone, sides};
use super::vocabulary::Stance;
use super::work;
use crate::Value;

/// How many attempts are looked through for one that the later ones only remark on.
const ATTEMPTS: usize = 12;

/// The cards in the smallest usual hand.
const HAND: usize = 3;

/// A sum, with the sums just before it whose results it uses.
pub(super) struct Attempt<'a> {
    pub sums: Range<usize>,
    /// The numbers that it starts from.
    pub numbers: Vec<&'a Value>,
    pub value: Option<Value>,
    /// Whether its last sum gives the result, after an `=` or alone.
    pub has_result: bool,
}

impl Attempt<'_> {
    fn uses(&self, number: &Value) -> usize {
        self.numbers.iter().filter(|it| **it == number).count()
    }

    /// Whether it makes the same value from the same numbers.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_shared = |it: &&Value| self.uses(it) == other.uses(it);
        self.value == other.value
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().all(is_shared)
    }

    /// Whether it is another attempt in full, and no part of `other`.
    pub fn rivals(&self, other: &Self) -> bool {
        self.numbers.len() >= other.numbers.len() && !self.is_same(other)
    }
}

impl Passage<'_> {
    fn sides(&self, sum: usize) -> impl DoubleEndedIterator<Item = &[Token]> {
        sides(self.sum(sum))
    }

    /// The side of a sum that takes the cards.
    fn worked(&self, sum: usize) -> &[Token] {
        let side = self.sides(sum).find(|side| !is_lone(side));
        side.or_else(|| self.sides(sum).next()).unwrap_or(&[])
    }

    /// What a sum really comes to, whatever result it gives.
    fn value(&self, sum: usize) -> Option<Value> {
        let last = self.sides(sum).rfind(|side| !is_literal(side));
        work::last_value(self.text, last.or_else(|| self.sides(sum).next_back())?)
    }

    /// The attempt that ends with this sum.
    pub fn attempt(&self, last: usize) -> Attempt<'_> {
        let taken = |sum| self.worked(sum).iter().filter_map(Token::number);
        let (mut first, mut numbers) = (last, Vec::from_iter(taken(last)));
        // A fraction that a sentence speaks of is no step.
        let is_spoken =
            numbers.len() == 2 && is_literal(self.sum(last)) && self.follows_words(last);
        while let Some(sum) = first.checked_sub(1).filter(|_| !is_spoken) {
            // A fraction or a negative result is used by its digits.
            let stated = self.sides(sum).skip(1).last();
            let result: Vec<Value> = match stated.filter(|it| is_literal(it)) {
                Some(side) => side.iter().filter_map(Token::number).cloned().collect(),
                None => self.value(sum).into_iter().collect(),
            };
            if result.is_empty() || !result.iter().all(|it| numbers.contains(&it)) {
                break;
            }
            for number in &result {
                let place = numbers.iter().position(|it| *it == number);
                place.map(|place| numbers.swap_remove(place));
            }
            numbers.extend(taken(sum));
            first = sum;
        }
        Attempt {
            sums: first..last + 1,
            numbers,
            value: self.value(last),
            has_result: self.sides(last).any(is_literal)
                && (self.sides(last).count() > 1 || first < last && is_lone(self.worked(last))),
        }
    }

    /// The attempts that end before this sum, from the last.
    pub fn attempts_before(&self, end: usize) -> impl Iterator<Item = Attempt<'_>> {
        let ending = |end: usize| Some(self.attempt(end.checked_sub(1)?));
        std::iter::successors(ending(end), move |it| ending(it.sums.start)).take(ATTEMPTS)
    }

    /// Whether one of an attempt's operations makes this value.
    pub fn passes_through(&self, attempt: &Attempt, value: &Value) -> bool {
        let mut sides = attempt.sums.clone().flat_map(|sum| self.sides(sum));
        sides.any(|side| work::passes_through(self.text, side, value))
    }

    /// The end of the answer among the sums before `end`: their last attempt, or an earlier one
    /// that the text commits to and then only remarks on.
    pub fn answer_end(&self, end: usize, is_marked: bool) -> usize {
        if end == 1 {
            return end;
        }
        let attempts = Vec::from_iter(self.attempts_before(end));
        let mut earlier = attempts.iter().enumerate().skip(1).rev();
        let answer = earlier.find(|(at, answer)| {
            attempts[..*at].iter().all(|it| self.is_remark(it, answer))
                && (is_marked || self.commits(answer))
        });
        answer.map_or(end, |(_, answer)| answer.sums.end)
    }

    /// Whether later arithmetic checks a part of the answer, or is only spoken of.
    fn is_remark(&self, later: &Attempt, answer: &Attempt) -> bool {
        // A whole hand with no result of the answer's in it mends the answer.
        let is_made =
            |it: &&Value| later.uses(it) > answer.uses(it) && self.passes_through(answer, it);
        let is_smaller = later.numbers.len() < answer.numbers.len()
            && (later.numbers.len() < HAND
                || later.value != answer.value
                || later.numbers.iter().take(2 * HAND).any(is_made));
        if !is_smaller && !later.is_same(answer) {
            return false;
        }
        let confirms = later.value == answer.value;
        let part = self.worked(later.sums.end - 1);
        let is_it = |it: &[Token]| it.iter().zip(part).all(|(a, b)| a.kind == b.kind);
        let is_quoted = |sum| self.worked(sum).windows(part.len()).any(is_it);
        let is_part = || {
            (later.value.as_ref()).is_some_and(|it| self.passes_through(answer, it))
                || part.len() > 1 && answer.sums.clone().any(is_quoted)
        };
        // A part that ends the text with no result is the start of another attempt.
        let is_check = is_smaller
            && (confirms || (later.has_result || self.follows_words(later.sums.end)) && is_part());
        // As in "Difficulty: 3/5".
        let is_figure = is_smaller && !later.has_result && part.len() > 1 && is_literal(part);
        let is_mild = |stance| stance == Stance::Doubts && confirms;
        (is_check || is_figure || !self.commits(later))
            && self.objection_before(later.sums.start).is_none_or(is_mild)
    }
}
