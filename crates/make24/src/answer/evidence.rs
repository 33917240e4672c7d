//! Whether a text commits to its arithmetic.
//!
//! It does so by marking it, stating its result, setting it on a line of its own, or ending with
//! it. These hold in every language. Words can only count against an answer, or name it.

use std::ops::Range;

use super::attempt::Attempt;
use super::passage::Passage;
use super::symbols::{self, Word};
use super::token::{Gap, Token};
use super::vocabulary::Meaning::*;
use super::vocabulary::{self, Clause, Stance};
use super::work;
use crate::{Op, Value};

/// The most words that lead from arithmetic to its result, as "which is equal to" does.
const LINKING_WORDS: usize = 4;

fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|it| it.is_word()).count()
}

impl Passage<'_> {
    /// The tokens before a sum, back to a break at least this wide. A colon at their end is kept.
    fn lead(&self, sum: usize, width: Gap) -> Range<usize> {
        let gap = self.gap_before(sum);
        let is_label = |at: usize| at + 1 == gap.end && self.tokens[at].gap() == Some(Gap::Colon);
        let is_break = |&at: &usize| self.tokens[at].gap() >= Some(width) && !is_label(at);
        gap.clone().rfind(is_break).map_or(gap.start, |at| at + 1)..gap.end
    }

    /// The tokens from `start` to the end of their sentence, within the gap before sum `next`.
    fn sentence(&self, start: usize, next: usize) -> Range<usize> {
        let end = self.gap_before(next).end;
        let stop = (start..end).find(|&at| self.tokens[at].gap() >= Some(Gap::Stop));
        start.min(end)..stop.unwrap_or(end)
    }

    /// The rest of the sentence that an attempt ends in.
    fn tail(&self, attempt: &Attempt) -> Range<usize> {
        self.sentence(self.tokens_of(&attempt.sums).end, attempt.sums.end)
    }

    fn clause(&self, tokens: Range<usize>) -> Clause {
        Clause::new(self.text_of(tokens))
    }

    /// The last number among these tokens, with any minus, and its value.
    fn last_number(&self, mut tokens: Range<usize>) -> Option<(Range<usize>, Value)> {
        let at = tokens.rfind(|&at| self.tokens[at].is_number())?;
        let number = at - usize::from(at > 0 && self.tokens[at - 1].is(Op::Subtract))..at + 1;
        work::last_value(self.text, &self.tokens[number.clone()]).map(|value| (number, value))
    }

    /// The tokens between an attempt and its value, if the rest of its sentence has that.
    fn link(&self, attempt: &Attempt) -> Option<Range<usize>> {
        let rest = self.tail(attempt);
        let value = |at: usize| self.last_number(at..at + 1).map(|(_, value)| value);
        let is_value = |&at: &usize| attempt.value.is_some() && value(at) == attempt.value;
        Some(rest.start..rest.clone().take(32).find(is_value)?)
    }

    /// Whether an attempt's result is given, after an `=` or in words. One word has no room for a
    /// "not". More must be known to say "gives".
    fn states_result(&self, attempt: &Attempt) -> bool {
        let gives = |link: Range<usize>| {
            (count_words(&self.tokens[link.clone()]) <= 1 || self.clause(link).has(Gives))
                && !self.clause(self.tail(attempt)).has(Not)
        };
        attempt.has_result || self.link(attempt).is_some_and(gives)
    }

    /// What the words after the sum before `next` have against it. The sentence that leads to
    /// `next` speaks of that sum instead.
    pub fn objection_before(&self, next: usize) -> Option<Stance> {
        let mut words = self.gap_before(next);
        if next < self.sums.len() && self.widest_gap(next) >= Gap::Stop {
            words.end = self.lead(next, Gap::Stop).start;
        }
        let objection = || vocabulary::objection(self.text_of(words));
        self.follows_words(next).then(objection)?
    }

    /// Whether an attempt is in bold, or is named, as by "the solution is".
    fn is_singled_out(&self, attempt: &Attempt) -> bool {
        let around = self.text_of(self.tokens_of(&attempt.sums)).trim();
        let lead = self.lead(attempt.sums.start, Gap::Pause);
        let is_label = !lead.is_empty() && self.tokens[lead.end - 1].is_break();
        let lead = self.clause(lead);
        // In "I tried the expression ...", the name is the last word.
        let is_name = |name| lead.ends_with(name, 3) && (is_label || !lead.ends_with(name, 1));
        let is_named = (is_name(Answer) || is_name(Solution) || is_label && lead.has(Right))
            && !lead.has(Elsewhere)
            && !lead.ends_with(Number, 1);
        let rest = self.clause(self.tail(attempt));
        let is_subject = lead.words.is_empty() && rest.starts_with(&[Answer, Solution, Right]);
        (around.starts_with("**") && around.ends_with("**") || is_named || is_subject)
            && !rest.has(Not)
    }

    pub fn commits(&self, attempt: &Attempt) -> bool {
        let [lead, tail] =
            [attempt.sums.start, attempt.sums.end].map(|it| &self.tokens[self.gap_before(it)]);
        let gap = lead.last().and_then(Token::gap);
        let starts_line =
            count_words(lead) == 0 || gap == Some(Gap::Colon) || gap >= Some(Gap::Line);
        let ends_line = tail.first().is_none_or(|it| it.gap() >= Some(Gap::Line));
        // A word and a colon are a label in any language, if only whole sentences come after.
        let is_stop = |c| ".!".contains(symbols::plain(c));
        let is_labelled = gap == Some(Gap::Colon)
            && count_words(&self.tokens[self.lead(attempt.sums.start, Gap::Stop)]) == 1
            && tail.first().and_then(Token::gap) >= Some(Gap::Stop)
            && self.text.trim_end().ends_with(is_stop);
        attempt.has_result
            || is_labelled
            || starts_line && ends_line
            || attempt.sums.end == self.sums.len() && count_words(tail) == 0
            || self.states_result(attempt)
            || self.is_singled_out(attempt)
    }

    /// Why the text does not stand by the chain from sum `first` on, if it does not.
    pub fn doubt(&self, first: usize, attempt: &Attempt, is_marked: bool) -> Option<&'static str> {
        Some(if self.is_altered(first, attempt) {
            "the words before it deny it or add to it"
        } else if self.is_one_of_two(attempt, is_marked) {
            "it offers a choice of answers"
        } else if !is_marked && !self.commits(attempt) {
            "it is only spoken of: it is not marked, has no result, and does not end the reply"
        } else if !is_marked && self.is_cut_off(attempt) {
            "it is the last of several attempts, and has no result"
        } else {
            return None;
        })
    }

    fn is_altered(&self, sum: usize, attempt: &Attempt) -> bool {
        let lead = self.lead(sum, Gap::Pause);
        if lead.is_empty() || !self.follows_words(sum) {
            return false;
        }
        let (last, first) = (&self.tokens[lead.end - 1], &self.tokens[lead.end]);
        let words = self.clause(lead.clone());
        let is_disowned = words.words != [Not]
            && vocabulary::objection(self.text_of(lead.clone())) >= Some(Stance::TakesBack);
        if last.is_break() {
            return is_disowned;
        }
        let is_sign =
            first.is(Op::Subtract) && !self.text[first.span.end..].starts_with(char::is_whitespace);
        // As the 5 of "subtract 5 from ...".
        let is_stray = |(_, it)| !attempt.numbers.contains(&&it) && Some(it) != attempt.value;
        let near = lead.start.max(lead.end.saturating_sub(2))..lead.end;
        first.is_op() && !is_sign
            || !attempt.has_result && self.last_number(near).is_some_and(is_stray)
            || is_disowned
            || words.ends_with(Alters, 2)
            || words.ends_with(Not, 2)
    }

    /// Whether a rival is offered beside it, and neither is preferred.
    fn is_one_of_two(&self, attempt: &Attempt, is_marked: bool) -> bool {
        let result = |sum: usize| work::last_value(self.text, self.sum(sum));
        let is_choice = |sum: usize, later: &Attempt| {
            let (gap, words) = (self.widest_gap(sum), self.clause(self.gap_before(sum)));
            let is_open = match words.has(Maybe) {
                true => gap < Gap::Paragraph && (words.words.len() <= 2 || gap < Gap::Stop),
                false => {
                    (!later.has_result
                        || gap == Gap::Pause && result(sum - 1) == result(later.sums.end - 1))
                        && (gap == Gap::Pause
                            || words.words.len() == 1 && !self.is_singled_out(later))
                }
            };
            let stands = |words| vocabulary::objection(words).is_none();
            is_open && !words.has(Not) && self.words_before(sum).is_some_and(stands)
        };
        let Range { start, end } = attempt.sums;
        let is_alternative = self.clause(self.lead(start, Gap::Stop)).has(Maybe)
            && self.words_before(start).and_then(vocabulary::objection) == Some(Stance::NoSolution);
        let is_last = |rival: Attempt| {
            rival.rivals(attempt)
                && is_choice(start, attempt)
                && !self.is_altered(rival.sums.start, &rival)
        };
        let is_first = |rival: Attempt| rival.rivals(attempt) && is_choice(end, &rival);
        is_alternative
            || start > 0 && is_last(self.attempt(start - 1))
            || is_marked && end < self.sums.len() && is_first(self.attempt(end))
    }

    /// Among attempts that give their results, one that gives none was cut off before it.
    fn is_cut_off(&self, attempt: &Attempt) -> bool {
        if attempt.sums.start == 0 || self.states_result(attempt) || self.is_singled_out(attempt) {
            return false;
        }
        let earlier = Vec::from_iter(self.attempts_before(attempt.sums.start));
        let is_listed = !self.follows_words(attempt.sums.start)
            && self.widest_gap(attempt.sums.start) >= Gap::Line;
        let is_tried = |it: &Attempt| {
            it.rivals(attempt)
                && it.value != attempt.value
                && (is_listed || it.has_result || self.link(it).is_some())
        };
        let is_found = |it: &Attempt| it.value == attempt.value && self.states_result(it);
        earlier.iter().any(is_tried) && !earlier.iter().any(is_found)
    }

    /// The number that a few words after an attempt end with, as in "which equals 24". Only if
    /// `far` may they be on a later line.
    fn claim(&self, attempt: &Attempt, far: bool) -> Option<(Range<usize>, Value)> {
        let (end, next) = (self.sums[attempt.sums.end - 1].end, attempt.sums.end);
        let gap = self.tokens.get(end)?.gap();
        let is_bridged = gap.is_some() && (far || gap < Some(Gap::Line));
        let words = self.sentence(end + usize::from(is_bridged), next);
        let (number, value) = self.last_number(words.clone())?;
        let between = &self.tokens[words.start..number.start.max(words.start)];
        let is_claim = number.end == words.end
            && count_words(between) <= LINKING_WORDS
            && !between.iter().any(Token::is_number)
            && !self.clause(words).has(Not);
        is_claim.then_some((number, value))
    }

    /// The tokens of a result that is claimed for an attempt, and that it has nothing to do with.
    pub fn false_claim(&self, attempt: &Attempt, far: bool) -> Option<Range<usize>> {
        let (number, value) = self.claim(attempt, far)?;
        let between = self.tokens_of(&attempt.sums).end..number.start;
        let is_labelled = self.tokens[number.start - 1].gap() == Some(Gap::Colon)
            && !self.clause(between).has(Answer);
        let is_known = attempt.value.as_ref()? == &value
            || attempt.has_result && attempt.numbers.contains(&&value)
            || self.passes_through(attempt, &value);
        (!is_known && !is_labelled).then_some(number)
    }

    /// Whether the words before a claim are an operation, as in "then add 5".
    pub fn goes_on(&self, mut words: Range<usize>) -> bool {
        let word = |at: usize| symbols::word(&self.text[self.tokens[at].span.clone()]);
        words.any(|at| matches!(word(at), Word::Op(_) | Word::Command(_)))
    }

    /// Whether nothing but its result and closing marks follows an attempt.
    pub fn ends_with(&self, attempt: &Attempt) -> bool {
        let says_more = |token: &Token| token.is_word() || token.is_number();
        let is_closing = |from: usize| !self.tokens[from..].iter().any(says_more);
        let is_result = |(number, value): (Range<usize>, Value)| {
            is_closing(number.end) && Some(value) == attempt.value
        };
        !self.is_cut
            && (is_closing(self.sums[attempt.sums.end - 1].end)
                || self.claim(attempt, true).is_some_and(is_result))
    }
}
