//! Choosing the chain of steps that is the answer: the last, that of a label, or that of a box.

use std::ops::Range;

use super::json;
use super::marks::Mark;
use super::passage::{Passage, Scope};
use super::reading::{Reading, undressed};
use super::reply::without_end_tokens;
use super::token::{Gap, Kind, Token, is_lone};
use super::verdict::{Reason, Source};
use super::vocabulary::{self, Stance};
use crate::limits;

/// The most bytes that are read on each side of where an answer is looked for.
pub(super) const WINDOW: usize = 4 * limits::ANSWER_BYTES;

/// The bytes before it that are read first. Most answers need no more.
const NEAR: usize = 512;

/// The last chain in the text that is more than a remark.
pub(super) fn closing_lines(text: &str, scope: Scope) -> Reading {
    let text = text.trim();
    let reading = looking_back(text, text.len(), NEAR, |passage, can_widen| {
        if passage.sums.is_empty() {
            return (!can_widen).then(|| passage.without_sums(scope));
        }
        let is_marked = scope == Scope::Marked;
        let end = passage.answer_end(passage.sums.len(), is_marked);
        let first = passage.chain_start(end - 1, scope);
        (first > 0 || !can_widen).then(|| passage.read(first..end, is_marked, true))
    });
    match &reading.steps {
        Ok(steps) if steps.is_empty() => reading,
        Err(fault) if fault.reason() == Reason::NoAnswer => reading,
        _ => reading.from(Source::ClosingLines),
    }
}

/// The chain that the text starts with. If it starts with words, its last chain.
pub(super) fn after_label(text: &str) -> Reading {
    let text = json::items(text).unwrap_or(text);
    let passage = Passage::new(text, 0..window_end(text, 0));
    let count = passage.sums.len();
    if count == 0 {
        return closing_lines(text, Scope::Marked).from(Source::AnswerLine);
    }
    let is_result = count > 1 && is_lone(passage.sum(0));
    let lead = &passage.tokens[passage.gap_before(0)];
    if is_result || !lead.iter().all(Token::is_break) {
        return closing_lines(text, Scope::Reply).from(Source::AnswerLine);
    }
    let end = (1..count).find(|&next| !passage.is_linked(next, count - 1, Scope::Reply));
    let chain = 0..passage.answer_end(end.unwrap_or(count), true);
    match passage.correction(&chain) {
        Some(at) => closing_lines(&text[at..], Scope::Reply),
        None => passage.read(chain, true, true).from(Source::AnswerLine),
    }
}

/// The arithmetic that a box holds or is a part of.
pub(super) fn around_box(text: &str, boxed: &Mark) -> Reading {
    let content = &text[boxed.inside.clone()];
    if content.len() > limits::ANSWER_BYTES {
        return Reading::too_long().from(Source::Boxed);
    }
    looking_back(text, boxed.start, 0, |mut passage, can_widen| {
        let inside = boxed.inside.start - passage.offset..boxed.inside.end - passage.offset;
        let Some(mut chain) = passage.sums_in(&inside) else {
            let reading = closing_lines(content, Scope::Marked).from(Source::Boxed);
            return Some(reading.before(&text[boxed.inside.end..]));
        };
        let holds_result =
            undressed(content).parse::<i64>().is_ok() && !is_lone(passage.sum(chain.start));
        let is_listed = chain.start > 0
            && !passage.follows_words(chain.start)
            && passage.widest_gap(chain.start) == Gap::Pause;
        if holds_result || is_listed && text[..boxed.start].trim_end().ends_with("},") {
            chain.start = passage.chain_start(chain.end - 1, Scope::Reply);
        }
        let is_settled = chain.start > 0 || !holds_result && passage.follows_words(chain.start);
        if can_widen && !is_settled {
            return None;
        }
        Some(match passage.correction(&chain) {
            Some(at) => closing_lines(&text[passage.offset + at..], Scope::Reply),
            None => passage.read(chain, true, false).from(Source::Boxed),
        })
    })
}

/// Whether the words before any arithmetic say that what came before them is wrong.
pub(super) fn starts_by_taking_back(text: &str, is_claim: bool) -> bool {
    let text = without_end_tokens(text);
    if text.trim().is_empty() {
        return false;
    }
    let passage = Passage::new(text, 0..window_end(text, 0));
    let stance = vocabulary::objection(passage.text_of(passage.gap_before(0)));
    stance == Some(Stance::TakesBack) || stance > Some(Stance::TakesBack) && !is_claim
}

fn window_end(text: &str, from: usize) -> usize {
    let mut ends = (from..=text.len().min(from + WINDOW)).rev();
    ends.find(|&at| text.is_char_boundary(at)).unwrap_or(from)
}

/// Reads from the line that is `back` bytes before `anchor`, and then from ever further back,
/// until `read` has seen enough.
fn looking_back(
    text: &str,
    anchor: usize,
    mut back: usize,
    read: impl Fn(Passage, bool) -> Option<Reading>,
) -> Reading {
    let mut starts = anchor.saturating_sub(WINDOW)..anchor;
    let limit = (starts.find(|&at| text.is_char_boundary(at))).unwrap_or(anchor);
    let end = window_end(text, anchor);
    loop {
        let from = anchor.saturating_sub(back).max(limit);
        let start = limit + memchr::memrchr(b'\n', &text.as_bytes()[limit..from]).unwrap_or(0);
        if let Some(reading) = read(Passage::new(text, start..end), start > limit) {
            return reading;
        }
        back = 2 * (anchor - start) + 2;
    }
}

impl Passage<'_> {
    /// Where the text goes on, if it takes the chain back and then offers other arithmetic.
    fn correction(&self, chain: &Range<usize>) -> Option<usize> {
        self.sums.get(chain.end)?;
        vocabulary::objection(self.words_before(chain.end)?)?;
        Some(self.bytes_of(self.gap_before(chain.end)).start)
    }

    /// A passage with no sum may still name a card, as in "The answer is 100".
    fn without_sums(mut self, scope: Scope) -> Reading {
        if let Some(conclusion) = Reading::conclusion(self.text) {
            return conclusion;
        }
        let is_text = |token: &Token| !token.is_break();
        let end = self.tokens.iter().rposition(is_text).map_or(0, |at| at + 1);
        let first = self.tokens.iter().position(is_text).unwrap_or(0);
        let is_number = |at: usize| self.tokens.get(at).is_some_and(Token::is_number);
        let is_named = end >= 2 && is_number(end - 1) && {
            let word = &self.tokens[end - 2];
            matches!(word.kind, Kind::Equals | Kind::Break(Gap::Colon))
                || self.text[word.span.clone()].eq_ignore_ascii_case("is")
        };
        let leads = scope == Scope::Marked && is_number(first) && !is_number(first + 1);
        if leads || is_named {
            let at = if leads { first } else { end - 1 };
            self.sums.push(at..at + 1);
            return self.read(0..1, true, true);
        }
        let is_line_end = |token: &Token| token.gap() >= Some(Gap::Line);
        let line = self.tokens[..end].iter().rposition(is_line_end);
        let line = self.text_of(line.map_or(0, |at| at + 1)..self.tokens.len());
        Reading::arithmetic(line)
    }

    /// The chain as an answer, unless the words around it make it something else. A result that a
    /// later line gives is held against it only if `far`.
    fn read(mut self, chain: Range<usize>, is_marked: bool, far: bool) -> Reading {
        let mut tokens = self.tokens_of(&chain);
        let may_start_earlier = self.offset > 0 && self.bytes_of(tokens.clone()).end > WINDOW / 2;
        if may_start_earlier && self.tokens[..tokens.start].iter().all(Token::is_break)
            || self.is_cut && self.tokens[tokens.end..].iter().all(Token::is_break)
        {
            return Reading::too_long();
        }
        let (mut claim, mut is_last) = (None, !self.is_cut);
        // One sum alone, as most answers are, needs no evidence.
        if self.sums.len() > 1 || self.tokens.iter().any(Token::is_word) {
            let attempt = self.attempt(chain.end - 1);
            let shown = &self.text[self.extent(tokens.clone())];
            let mut later = [chain.end, if far { self.sums.len() } else { chain.end }].into_iter();
            let is_checked = chain.end < self.sums.len();
            let stands = |it: &Stance| *it > Stance::Doubts || !is_checked;
            let objects = |sum| self.objection_before(sum).filter(stands);
            match later.find_map(objects) {
                Some(Stance::GivesUp | Stance::NoSolution) => return Reading::giving_up(shown),
                Some(_) => return Reading::taken_back(shown),
                None => claim = self.false_claim(&attempt, far),
            }
            let denies = |words| vocabulary::objection(words) == Some(Stance::NoSolution);
            let goes_on = |claim: &Range<usize>| self.goes_on(tokens.end..claim.start);
            let doubt = if claim.as_ref().is_some_and(goes_on) {
                Some("it goes on in words")
            } else if is_marked && far && self.words_before(chain.start).is_some_and(denies) {
                Some("it also says that there is no solution")
            } else {
                self.doubt(chain.start, &attempt, is_marked || claim.is_some())
            };
            if let Some(why) = doubt {
                return Reading::refused(shown, Reason::Unclear, why);
            }
            is_last = claim.is_some() || self.ends_with(&attempt);
        }
        tokens.end = claim.as_ref().map_or(tokens.end, |claim| claim.end);
        let bytes = self.extent(tokens.clone());
        let mut steps = Vec::new();
        if chain.len() == 1 && claim.is_none() {
            steps = std::mem::take(&mut self.tokens);
            steps.truncate(tokens.end);
            steps.drain(..tokens.start);
        } else {
            let join = |kind, at: usize| Token::unwritten(kind, self.tokens[at].span.start);
            for at in chain.clone() {
                if at > chain.start {
                    steps.push(join(Kind::Break(self.widest_gap(at)), self.sums[at].start));
                }
                steps.extend_from_slice(self.sum(at));
            }
            if let Some(claim) = claim {
                steps.push(join(Kind::Equals, claim.start));
                steps.extend_from_slice(&self.tokens[claim]);
            }
        }
        Reading {
            is_last,
            ..Reading::new(&self.text[bytes.clone()], bytes.start, steps)
        }
    }

    /// The bytes of these tokens, with what is left of their Markdown and LaTeX.
    fn extent(&self, tokens: Range<usize>) -> Range<usize> {
        let around = self.text_of(tokens.clone());
        let bare = undressed(around.trim_start_matches([' ', '}']));
        let start = bare.as_ptr().addr() - self.text.as_ptr().addr();
        let (first, last) = (&self.tokens[tokens.start], &self.tokens[tokens.end - 1]);
        start.min(first.span.start)..last.span.end.max(start + bare.len())
    }
}
