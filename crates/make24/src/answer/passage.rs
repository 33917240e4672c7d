//! Parting a passage's arithmetic from its prose.
//!
//! A *sum* is an unbroken run of arithmetic, such as `2*3=6`. Numbers that a sentence only speaks
//! of are no sums. A *chain* is a row of sums that belong together, and the answer is one chain.

use std::ops::Range;

use super::token::{Gap, Kind, Token, is_lone, sides};
use super::{lex, vocabulary, work};
use crate::Op;

/// Whether a text is the whole reply, or a part of it that is given as the answer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    Reply,
    Marked,
    /// The whole reply, whose steps may have results that are yet to be used.
    Unfinished,
}

pub(super) struct Passage<'a> {
    pub text: &'a str,
    /// Where `text` starts in the whole text, and whether that goes on after it.
    pub offset: usize,
    pub is_cut: bool,
    pub tokens: Vec<Token>,
    /// As ranges of tokens.
    pub sums: Vec<Range<usize>>,
}

impl<'a> Passage<'a> {
    pub fn new(whole: &'a str, part: Range<usize>) -> Self {
        let text = &whole[part.clone()];
        let mut tokens = lex::tokens(text);
        let mut sums = sums(text, &tokens);
        for sum in sums.iter_mut().filter(|sum| sum.start > 0) {
            // The colon of "Étape 1 : 3 × 7 = 21" ends a label, for only then is the sum true.
            if let [word, number, colon, rest @ ..] = &tokens[sum.start - 1..sum.end]
                && word.is_word()
                && number.is_number()
                && &text[colon.span.clone()] == ":"
                && work::is_true(text, rest)
                && !work::is_true(text, &tokens[sum.clone()])
            {
                tokens[sum.start + 1].kind = Kind::Break(Gap::Colon);
                sum.start += 2;
            }
        }
        Self {
            text,
            offset: part.start,
            is_cut: part.end < whole.len(),
            sums,
            tokens,
        }
    }

    /// The bytes from the end of the token before these to the start of the one after them.
    pub fn bytes_of(&self, tokens: Range<usize>) -> Range<usize> {
        let (before, after) = (
            self.tokens[..tokens.start].last(),
            self.tokens.get(tokens.end),
        );
        let start = before.map_or(0, |it| it.span.end);
        start..after.map_or(self.text.len(), |it| it.span.start).max(start)
    }

    pub fn text_of(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.bytes_of(tokens)]
    }

    pub fn sum(&self, sum: usize) -> &[Token] {
        &self.tokens[self.sums[sum].clone()]
    }

    /// The tokens from the first of these sums to the last.
    pub fn tokens_of(&self, sums: &Range<usize>) -> Range<usize> {
        self.sums[sums.start].start..self.sums[sums.end - 1].end
    }

    /// The tokens between a sum and the one before it. After the last sum, those up to the end.
    pub fn gap_before(&self, sum: usize) -> Range<usize> {
        let start = sum.checked_sub(1).map_or(0, |at| self.sums[at].end);
        start..self.sums.get(sum).map_or(self.tokens.len(), |it| it.start)
    }

    /// The text of those tokens, if they hold a word.
    pub fn words_before(&self, sum: usize) -> Option<&'a str> {
        let words = || self.text_of(self.gap_before(sum));
        self.follows_words(sum).then(words)
    }

    pub fn follows_words(&self, sum: usize) -> bool {
        self.tokens[self.gap_before(sum)].iter().any(Token::is_word)
    }

    pub fn widest_gap(&self, sum: usize) -> Gap {
        let gaps = self.tokens[self.gap_before(sum)].iter();
        gaps.filter_map(Token::gap).max().unwrap_or(Gap::Pause)
    }

    /// The first sum of the chain that ends with `last`.
    pub fn chain_start(&self, last: usize, scope: Scope) -> usize {
        let is_first = |&sum: &usize| !self.is_linked(sum, last, scope);
        (1..=last).rfind(is_first).unwrap_or(0)
    }

    /// Whether a sum carries on from the one before it, in a chain that may reach to `last`.
    pub fn is_linked(&self, sum: usize, last: usize, scope: Scope) -> bool {
        let (previous, this) = (self.sum(sum - 1), self.sum(sum));
        let has_result = previous.iter().any(Token::is_equals);
        let (gap, words) = (self.widest_gap(sum), self.words_before(sum));
        let stands = || words.and_then(vocabulary::objection).is_none();
        let is_adjacent = gap <= Gap::Stop
            || gap == Gap::Line && has_result
            || scope == Scope::Marked
            || is_lone(this);
        let is_one_expression = this[0].is_op() && !this[0].is(Op::Subtract)
            || gap < Gap::Stop && previous[previous.len() - 1].is_op();
        let may_be_used = scope == Scope::Unfinished && has_result;
        if words.is_none() && is_adjacent || is_one_expression || may_be_used {
            return stands();
        }
        // Across words or an empty line, a step whose result is never used was another attempt.
        let between = &self.tokens[self.gap_before(sum)];
        let result = match has_result {
            true => previous.iter().rev().find_map(Token::number),
            false => between.iter().find_map(Token::number),
        };
        let uses_result = |sum: usize| {
            let worked =
                sides(self.sum(sum)).filter(|it| self.sums[sum].len() == 1 || !is_lone(it));
            worked.flatten().any(|it| it.number() == result)
        };
        result.is_some() && (sum..=last).any(uses_result) && stands()
    }

    /// The sums that have a token within these bytes. A number there is a sum even among words.
    pub fn sums_in(&mut self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let tokens = &self.tokens;
        let first = tokens.partition_point(|it| it.span.start < bytes.start);
        let end = tokens.partition_point(|it| it.span.end <= bytes.end);
        let start = self.sums.partition_point(|sum| sum.end <= first);
        let count = self.sums[start..].partition_point(|sum| sum.start < end);
        if first >= end || count == 0 {
            is_lone(self.tokens.get(first..end)?).then_some(())?;
            self.sums.insert(start, first..end);
            return Some(start..start + 1);
        }
        // A stray `}` or `>` after a box is no part of an expression that begins in the box.
        let last = &mut self.sums[start + count - 1];
        let is_stray = |token: &Token| {
            matches!(token.kind, Kind::Close(_) | Kind::Unknown)
                && matches!(self.text.as_bytes()[token.span.clone()], [c] if c.is_ascii_punctuation())
        };
        if last.start >= first && last.end > end && tokens[end..last.end].iter().all(is_stray) {
            last.end = end;
        }
        Some(start..start + count)
    }
}

/// The runs of arithmetic. One with no operation is a sum only if no words speak of it.
fn sums(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let mut sums = Vec::new();
    // The last `unsure` sums have no operation, and a word in their sentence would make them prose.
    let (mut is_prose, mut unsure, mut at) = (false, 0, 0);
    while let Some(token) = tokens.get(at) {
        let is_arithmetic = |token: &&Token| !token.is_word() && !token.is_break();
        let length = tokens[at..].iter().take_while(is_arithmetic).count();
        let run = &tokens[at..at + length];
        if token.is_word() {
            sums.truncate(sums.len() - unsure);
            (is_prose, unsure) = (true, 0);
        } else if token.gap() >= Some(Gap::Stop) {
            (is_prose, unsure) = (false, 0);
        } else if has_operation(text, run) {
            // The `=` of "total = 2*3+4" belongs to the word.
            let skipped = usize::from(is_prose && token.is_equals());
            sums.push(at + skipped..at + length);
            unsure = 0;
        } else if !is_prose && run.iter().any(Token::is_number) {
            sums.push(at..at + length);
            unsure += 1;
        }
        at += length.max(1);
    }
    sums
}

fn has_operation(text: &str, run: &[Token]) -> bool {
    let numbers = run.iter().filter_map(Token::number).take(2).count();
    let is_operation = |(at, token): (usize, &Token)| match token.kind {
        Kind::Op(Op::Subtract) if at == 0 || run[at - 1].kind == Kind::Equals => false,
        // "3 times" is prose, and "3 +" is an expression cut short.
        Kind::Op(_) => numbers > 1 || !text[token.span.clone()].starts_with(char::is_alphabetic),
        Kind::Forbidden => numbers > 1,
        Kind::Open(_) => at > 0 && numbers > 1,
        _ => false,
    };
    numbers > 0 && run.iter().enumerate().any(is_operation)
}
