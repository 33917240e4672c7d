//! A list with one hand a line, under any titles.

use super::found::{Found, SEPARATORS};
use super::sample::{Sample, Sampled};
use crate::cell::hand::{Hand, Spelling, is_title, without_marker};
use crate::choose::names::{Hint, hint, key};
use crate::layout::Kind;
use crate::options::Reading;
use crate::problem::{Result, ensure, quoted};
use crate::source::Shape;

/// Where a list would start, if the file is one.
pub(super) struct Start<'a> {
    titles: Vec<&'a str>,
    line: u64,
    /// The first line that is a hand.
    pub hand: Option<&'a str>,
    /// Whether the file opens with a hand, so that no header can follow.
    pub is_sure: bool,
}

impl<'a> Start<'a> {
    pub fn find(lines: &'a Sample) -> Option<Self> {
        let text = |record: &'a Sampled| record.cells[0].as_str();
        let lines = Vec::from_iter(lines.records.iter().filter(|it| !text(it).starts_with('#')));
        let is_hand = |line| Hand::size(line) > 1 || card_core::parse_cards(line).is_ok();
        let is_row = |record: &&'a Sampled| is_hand(text(record)) || !is_title(text(record));
        let first = lines.iter().position(is_row)?;
        Some(Self {
            titles: lines[..first].iter().map(|record| text(record)).collect(),
            line: lines[first].line,
            hand: lines.iter().map(|it| text(it)).find(|line| is_hand(line)),
            is_sure: Hand::size(text(lines[0])) > 1,
        })
    }

    pub fn read(self, reading: &Reading, answers: bool) -> Result<Found> {
        let first = self.hand.unwrap_or_default();
        let hand = without_marker(first, Spelling::starts_a_count(first));
        let title = self.titles.last().copied().unwrap_or_default();
        // Any sentence has spaces, so those must part names that are known.
        let names = title.split_whitespace();
        let is_known = |name| name == "id" || matches!(hint(name), Hint::Card | Hint::Target);
        ensure!(
            names.clone().count() != hand.split_whitespace().count() || !names.clone().any(is_known),
            {quoted(title)} " could be a header over columns split at spaces: give " separator " ' '"
        );
        ensure!(
            key(title) != "input",
            "some data sets end `input` with the target: give " hand_column " input, with or "
            "without " target_last
        );
        ensure!(
            reading.no_header || !title.is_empty() || !first.starts_with("0,1,2,3"),
            {quoted(first)} " could be a data frame's header: if so give " hand_column " 0.."
            {first.rsplit(',').next().unwrap_or_default()} ", and if not " no_header
        );
        let has_columns = |separator| {
            let cells = hand
                .split(char::from(separator))
                .filter(|it| !it.trim().is_empty());
            !hand.starts_with('"')
                && cells.clone().count() > 1
                && cells.clone().any(|it| Hand::size(it) > 1)
        };
        let is_open = Hand::read(hand, Spelling::default()).is_ok_and(|it| it.target.is_none());
        let is_open = is_open || Hand::size(hand) == 0;
        ensure!(
            answers || reading.target_last || !is_open || !SEPARATORS.into_iter().any(has_columns),
            "a line could be one hand, or a hand and more columns: choose " input_format " lines, "
            target_last ", or " no_header " with " hand_column
        );
        let titles = self.titles.into_iter().map(str::to_owned).collect();
        of(titles, self.line - 1, answers)
    }
}

/// A list that starts after so many lines.
pub(super) fn of(titles: Vec<String>, lines: u64, answers: bool) -> Result<Found> {
    ensure!(
        !answers,
        "a file to grade needs a field for the hand and another for the answer; name them in a "
        "header, or give " no_header " with " hand_column " and " answer_column
    );
    let names = vec!["hand".to_owned()];
    Ok(Found {
        names,
        titles,
        lines,
        ..Found::new(Kind::List, Shape::Lines)
    })
}
