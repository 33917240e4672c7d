//! A list with one hand a line, under any titles.

use super::record::{BETWEEN, Form, Kind, Record};
use super::table::is_frame;
use crate::cell::hand::{Hand, SEPARATORS, Spelling, is_title, without_marker};
use crate::cell::is_rule;
use crate::choose::names::{Hint, hint, key};
use crate::options::Options;
use crate::problem::{Result, bail, ensure, quoted};

/// A sheet's row that is read as a line has tabs between its cells.
pub(crate) fn line(text: &str) -> String {
    text.replace(char::from(BETWEEN), "\t")
}

/// The form of a text that has no header. Unless its first lines are `whole`, one must be a hand.
pub(super) fn find(records: &[Record], whole: bool, options: &Options) -> Result<Form> {
    let (reading, mut form) = (&options.reading, Form::new(Kind::List));
    let lines = records.iter().map(|it| (line(it.text()), it.line));
    let lines = Vec::from_iter(lines.filter(|it| !is_rule(&it.0) && !it.0.starts_with('#')));
    let is_hand = |line: &str| Hand::size(line) > 1 || card_core::parse_cards(line).is_ok();
    let titles = lines
        .iter()
        .take_while(|it| !is_hand(&it.0) && is_title(&it.0));
    form.titles = titles.map(|it| it.0.trim().to_owned()).collect();
    let first = lines.iter().map(|it| it.0.trim()).find(|it| is_hand(it));
    let has_rows = first.is_some() || (whole && form.titles.len() < lines.len());
    ensure!(
        options.only_puzzles,
        "a file to grade needs a field for the hand and another for the answer; name them in a "
        "header, or give " no_header " with " hand_column " and " answer_column
    );
    ensure!(has_rows && reading.hand_column.is_none(), "no header names the hand: add one, or give "
        no_header " with " hand_column);
    form.top = lines[form.titles.len()].1 - 1;

    let (title, first) = (form.titles.last().map_or("", |it| it), first.unwrap_or(""));
    let hand = without_marker(first, Spelling::starts_a_count(first));
    // Any sentence has spaces, so those must part names that are known.
    let names = Vec::from_iter(title.split_whitespace());
    let is_known = |name: &&str| *name == "id" || matches!(hint(name), Hint::Card | Hint::Target);
    ensure!(
        names.len() != hand.split_whitespace().count() || !names.iter().any(is_known),
        {quoted(title)} " could be a header over columns split at spaces: give " separator " ' '"
    );
    ensure!(key(title) != "input", "`input` may end with the target: give " hand_column " input, "
        "with or without " target_last);
    let read = Hand::read(hand, Spelling::default());
    let has_target = read.map_or(Hand::size(hand) > 0, |it| it.target.is_some());
    for cells in SEPARATORS.map(|it| Vec::from_iter(hand.split(it))) {
        if is_frame(&cells) && !reading.no_header {
            bail!({quoted(first)} " could be a data frame's header: if so give " hand_column " 0.."
                {cells.len() - 1} ", and if not " no_header);
        }
        let filled = cells.iter().filter(|it| !it.trim().is_empty()).count();
        let has_columns = filled > 1 && cells.iter().any(|it| Hand::size(it) > 1);
        ensure!(
            !has_columns || reading.target_last || has_target || hand.starts_with('"'),
            "a line could be one hand, or a hand and more columns: choose " input_format " lines, "
            target_last ", or " no_header " with " hand_column
        );
    }
    Ok(form)
}
