//! Parting a passage's arithmetic from its prose.
//!
//! A *sum* is an unbroken run of arithmetic, such as `2*3=6`. Numbers that a sentence only speaks
//! of are no sums. A *chain* is a row of sums that belong together, and the answer is one chain.

use std::ops::Range;

use super::token::{Flaw, Gap, Kind, Token};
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
                && word.kind == Kind::Word
                && number.number().is_some()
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
        let start = tokens
            .start
            .checked_sub(1)
            .map_or(0, |at| self.tokens[at].span.end);
        let next = self.tokens.get(tokens.end);
        start
            ..next
                .map_or(self.text.len(), |token| token.span.start)
                .max(start)
    }

    pub fn text_of(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.bytes_of(tokens)]
    }

    /// The tokens between a sum and the one before it. After the last sum, those up to the end.
    pub fn gap_before(&self, sum: usize) -> Range<usize> {
        let start = sum.checked_sub(1).map_or(0, |at| self.sums[at].end);
        start
            ..self
                .sums
                .get(sum)
                .map_or(self.tokens.len(), |sum| sum.start)
    }

    /// The text of those tokens, if they hold a word.
    pub fn words_before(&self, sum: usize) -> Option<&'a str> {
        self.follows_words(sum)
            .then(|| self.text_of(self.gap_before(sum)))
    }

    pub fn follows_words(&self, sum: usize) -> bool {
        let gap = &self.tokens[self.gap_before(sum)];
        gap.iter().any(|token| token.kind == Kind::Word)
    }

    pub fn widest_gap(&self, sum: usize) -> Gap {
        let gaps = self.tokens[self.gap_before(sum)].iter();
        gaps.filter_map(Token::gap).max().unwrap_or(Gap::Pause)
    }

    /// The first sum of the chain that ends with `last`.
    pub fn chain_start(&self, last: usize, scope: Scope) -> usize {
        let mut sums = (1..=last).rev();
        sums.find(|&sum| !self.is_linked(sum, last, scope))
            .unwrap_or(0)
    }

    /// Whether a sum carries on from the one before it, in a chain that may reach to `last`.
    pub fn is_linked(&self, sum: usize, last: usize, scope: Scope) -> bool {
        let [previous, this] = [sum - 1, sum].map(|at| &self.tokens[self.sums[at].clone()]);
        let has_result = previous.iter().any(|token| token.kind == Kind::Equals);
        let (gap, words) = (self.widest_gap(sum), self.words_before(sum));
        let stands = || words.and_then(vocabulary::objection).is_none();
        let is_adjacent = gap <= Gap::Stop
            || gap == Gap::Line && has_result
            || scope == Scope::Marked
            || work::is_lone(this);
        let is_one_expression = matches!(this[0].kind, Kind::Op(op) if op != Op::Subtract)
            || gap < Gap::Stop && matches!(previous[previous.len() - 1].kind, Kind::Op(_));
        let may_be_used = scope == Scope::Unfinished && has_result;
        if words.is_none() && is_adjacent || is_one_expression || may_be_used {
            return stands();
        }
        // Across words or an empty line, a step whose result is never used was another attempt.
        let result = match has_result {
            true => previous.iter().rev().find_map(Token::number),
            false => self.tokens[self.gap_before(sum)]
                .iter()
                .find_map(Token::number),
        };
        let uses_result = |sum: &Range<usize>| {
            let mut sides = self.tokens[sum.clone()].split(|token| token.kind == Kind::Equals);
            let is_alone = sum.len() == 1;
            sides.any(|side| {
                (is_alone || !work::is_lone(side)) && side.iter().any(|it| it.number() == result)
            })
        };
        result.is_some() && self.sums[sum..=last].iter().any(uses_result) && stands()
    }

    /// The sums that have a token within these bytes. A number there is a sum even among words.
    pub fn sums_in(&mut self, bytes: &Range<usize>) -> Option<Range<usize>> {
        let first = self
            .tokens
            .partition_point(|it| it.span.start < bytes.start);
        let end = self.tokens.partition_point(|it| it.span.end <= bytes.end);
        let start = self.sums.partition_point(|sum| sum.end <= first);
        let count = self.sums[start..].partition_point(|sum| sum.start < end);
        if first >= end || count == 0 {
            work::is_lone(self.tokens.get(first..end)?).then_some(())?;
            self.sums.insert(start, first..end);
            return Some(start..start + 1);
        }
        // A stray `}` or `>` after a box is no part of an expression that begins in the box.
        let last = &mut self.sums[start + count - 1];
        let is_stray = |token: &Token| {
            matches!(token.kind, Kind::Close(_) | Kind::Bad(Flaw::Unknown))
                && self.text[token.span.clone()].len() == 1
                && self.text[token.span.clone()].starts_with(|c: char| c.is_ascii_punctuation())
        };
        if last.start >= first && last.end > end && self.tokens[end..last.end].iter().all(is_stray)
        {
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
        let is_arithmetic = |token: &&Token| !matches!(token.kind, Kind::Word | Kind::Break(_));
        let length = tokens[at..].iter().take_while(is_arithmetic).count();
        let run = &tokens[at..at + length];
        if token.kind == Kind::Word {
            sums.truncate(sums.len() - unsure);
            (is_prose, unsure) = (true, 0);
        } else if token.gap() >= Some(Gap::Stop) {
            (is_prose, unsure) = (false, 0);
        } else if has_operation(text, run) {
            // The `=` of "total = 2*3+4" belongs to the word.
            let skipped = usize::from(is_prose && token.kind == Kind::Equals);
            sums.push(at + skipped..at + length);
            unsure = 0;
        } else if !is_prose && run.iter().any(|token| token.number().is_some()) {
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
        Kind::Bad(Flaw::Forbidden) => numbers > 1,
        Kind::Open(_) => at > 0 && numbers > 1,
        _ => false,
    };
    numbers > 0 && run.iter().enumerate().any(is_operation)
}
