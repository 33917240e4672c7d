//! Finding the answer in a longer text, by its place and never by the hand or the target.

use super::choose;
use super::json;
use super::marks::{self, Mark};
use super::passage::Scope;
use super::reading::{Reading, undressed};
use super::reply::{self, Reply, without_end_tokens};
use super::verdict::{Reason, Source};
use super::vocabulary;

/// How many times a result may be said again after the arithmetic that makes it.
const RESTATEMENTS: usize = 4;

pub(super) fn answer(text: &str, strict: bool, thinking: bool) -> Reading {
    let no_answer = |why| Reading::refused("", Reason::NoAnswer, why);
    let text = reply::with_line_feeds(text);
    let reply = Reply::new(&text, thinking, is_answer);
    let mut reading = match strict.then(|| marks::closed_tag(&reply.text)) {
        None => in_reply(&reply.text),
        Some(None) => no_answer("there is no closed <answer> tag outside the thinking"),
        Some(Some((inside, rest))) => {
            let reading = Reading::one_expression(inside);
            reading.before(rest).from(Source::AnswerTag)
        }
    };
    reading.is_last &= !reply.thinks_on;
    reading.is_claim = reading.is_claim && !marks::offer_arithmetic(&reply.text);
    let is_idle = reply.text.len() < text.len()
        && reading.steps.is_err()
        && reading.source == Some(Source::ClosingLines)
        && !reply.text.contains(char::is_numeric);
    match is_idle {
        true => no_answer("there is no answer outside the prompt and the thinking"),
        false => reading,
    }
}

/// The reply's last chain, with the steps before it whose results it does not use.
pub(super) fn unfinished(text: &str, thinking: bool) -> Reading {
    let text = reply::with_line_feeds(text);
    let reply = Reply::new(&text, thinking, is_answer);
    let text = marks::tag(&reply.text).map_or(&*reply.text, |tag| tag.inside);
    choose::closing_lines(without_end_tokens(text), Scope::Unfinished)
}

/// Whether a text gives an answer. A tag within a sentence is a prompt's example.
fn is_answer(text: &str) -> bool {
    let reading = in_reply(text);
    let is_example = marks::tag(text).is_some_and(|tag| {
        let line = tag.rest.and_then(|rest| rest.lines().next());
        line.is_some_and(|line| line.trim_end() != ">")
    });
    reading.steps.is_ok() && reading.is_worked() && !is_example
        || reading.is_claim && reading.source.is_some()
}

fn in_reply(text: &str) -> Reading {
    let Some(tag) = marks::tag(text) else {
        return within(text, Scope::Reply, RESTATEMENTS);
    };
    let reading = within(tag.inside, Scope::Marked, RESTATEMENTS).from(Source::AnswerTag);
    match tag.rest {
        Some(rest) => unless_taken_back(reading, rest.trim_start_matches('>')),
        None => reading,
    }
}

/// Of a JSON object, a box and a label, the last is the answer. Failing those, the closing lines.
fn within(text: &str, scope: Scope, restatements: usize) -> Reading {
    let text = without_end_tokens(text);
    let boxed = marks::last_box(text);
    let label = marks::last_label(text);
    let is_before = |mark: &Option<Mark>, at| mark.as_ref().is_none_or(|mark| mark.start < at);

    if let Some((answer, end)) = json::find(text)
        && is_before(&boxed, end)
        && is_before(&label, end)
    {
        let answer = choose::closing_lines(&answer, Scope::Marked);
        let (answer, rest) = (answer.from(Source::Json), &text[end..]);
        return match restatements {
            0 => answer.before(rest),
            _ => unless_taken_back(answer, rest),
        };
    }
    if let Some(label) = label
        && boxed.as_ref().is_none_or(|it| it.inside.end <= label.start)
    {
        let reading = choose::after_label(&text[label.inside]);
        // After a box, a label with only words or a number is a remark on it.
        if boxed.is_none() || reading.is_worked() {
            return or_its_working(reading, &text[..label.start], scope, restatements);
        }
    }
    if let Some(boxed) = boxed {
        let reading = choose::around_box(text, &boxed);
        return or_its_working(reading, &text[..boxed.start], scope, restatements);
    }
    choose::closing_lines(text, scope)
}

/// What a mark holds or, if the text after the mark takes that back, what it offers instead.
fn unless_taken_back(reading: Reading, rest: &str) -> Reading {
    if !choose::starts_by_taking_back(rest, reading.is_claim) {
        return reading.before(rest);
    }
    let instead = match marks::tag(rest) {
        Some(tag) => within(tag.inside, Scope::Marked, 0)
            .before(tag.rest.unwrap_or(""))
            .from(Source::AnswerTag),
        None => within(rest, Scope::Reply, 0),
    };
    match instead.is_worked() {
        true => instead,
        false => Reading::taken_back(&reading.text),
    }
}

/// A bare number stands for the answer before it, if that comes to the same number.
fn or_its_working(reading: Reading, mut earlier: &str, scope: Scope, left: usize) -> Reading {
    if left == 0 || !reading.is_number() {
        return reading;
    }
    // The number's own label, as in "Answer: \boxed{24}", marks nothing else.
    if let Some(label) = marks::last_label(earlier)
        && let words = undressed(&earlier[label.inside])
        && words.len() < choose::WINDOW
        && !words.contains(char::is_numeric)
        && vocabulary::objection(words).is_none()
    {
        earlier = &earlier[..label.start];
    }
    let working = within(earlier, scope, left - 1);
    match working.is_worked() && working.value() == reading.value() {
        true => Reading {
            is_last: reading.is_last,
            ..working
        },
        false => reading,
    }
}
