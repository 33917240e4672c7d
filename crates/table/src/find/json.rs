//! Where the rows are in JSON: one a line, one after another, in a list, under a key, or by column.

use super::found::Found;
use crate::cell::hand::Hand;
use crate::cell::{self, Value};
use crate::choose::has_hand;
use crate::choose::names::{Hint, hint};
use crate::layout::Kind;
use crate::limits::FRAME_BYTES;
use crate::options::Reading;
use crate::problem::{Result, bail, ensure, listed, quoted};
use crate::source::walk::{self, Outside, Step, Walk};
use crate::source::{Shape, Text, frame};

/// A document that ends within so many bytes is looked through whole before its rows are read.
const PREVIEW: usize = 4 << 20;
/// The most values outside a document's rows that are looked at.
const OUTSIDE: usize = 10_000;

/// Whether a text that starts with `[` has one whole hand on its first line.
pub(super) fn is_hand(text: &str, reading: &Reading) -> bool {
    let line = text.lines().next().unwrap_or_default();
    let mut strings = line.split('"').skip(1).step_by(2);
    let is_flat = line.contains(']') && !line[1..].contains(['[', '{']);
    is_flat && !reading.no_header && !strings.any(|it| it.trim().contains([' ', ',']))
}

pub(super) fn may_be_held(text: &str) -> bool {
    text.len() <= FRAME_BYTES && frame::may_start(text)
}

/// The rows of JSON that starts so far into the text, unless it takes more to tell.
pub(super) fn find(
    text: &mut Text,
    start: usize,
    reading: &Reading,
    answers: bool,
) -> Result<Option<Found>> {
    let json = &text.rest()[start..];
    let found = |shape| Ok(Some(Found::new(Kind::Json, shape)));
    let first = walk::length(json, text.has_ended);
    let is_open = first == Ok(None);
    let (value, after) = json.split_at(first.unwrap_or_default().unwrap_or(0));
    let is_line = !value.is_empty() && !value.contains('\n');
    if reading.rows_key.is_none() {
        if let Some(inside) = json.strip_prefix('[').map(str::trim_start) {
            // One list, or a list a line? What follows the first tells.
            let is_known = inside.starts_with('{') || json.len() > PREVIEW || text.has_ended;
            return match after.trim_start().chars().next() {
                Some('[') if is_line => found(Shape::Lines),
                _ if !is_known && (is_open || after.trim().is_empty()) => Ok(None),
                _ if is_line && reading.no_header && !inside.starts_with('[') => {
                    found(Shape::Lines)
                }
                _ if inside.starts_with(|c: char| c.is_ascii_digit()) => {
                    found(Shape::Json(Walk::default()))
                }
                _ => found(Shape::Json(Walk::to(""))),
            };
        }
        let parsed = cell::parse(value).unwrap_or(Value::Null);
        if let Some(rows) = frame::open(&parsed) {
            let end = start + value.len();
            drop(parsed);
            text.advance(end);
            text.require_end()?;
            *text = rows;
            return found(Shape::Lines);
        }
        let names_a_field = |it: &cell::Row| {
            let name = reading.hand_column.as_deref().unwrap_or_default();
            it.iter()
                .any(|it| Some(&*it.0) == name.split([',', '.']).next())
        };
        let is_row = matches!(&parsed, Value::Object(row) if has_hand(row) || names_a_field(row));
        if !is_row {
            if is_open && json.len() <= PREVIEW {
                return Ok(None);
            }
            match document(json, text.has_ended, is_open, reading, answers)? {
                None if is_open => return Ok(None),
                None => {}
                found => return Ok(found),
            }
        }
        let rest_of_line = after.lines().next().unwrap_or_default().trim();
        let is_lines = match value.is_empty() {
            true => rest_of_line != "{",
            false => is_line && rest_of_line.is_empty(),
        };
        return found(if is_lines {
            Shape::Lines
        } else {
            Shape::Json(Walk::default())
        });
    }
    match is_open && json.len() <= PREVIEW {
        true => Ok(None),
        false => document(json, text.has_ended, is_open, reading, answers),
    }
}

/// The list of rows in the first document, if it has one. Unless that `is_open`, it is whole.
fn document(
    json: &str,
    has_ended: bool,
    is_open: bool,
    reading: &Reading,
    answers: bool,
) -> Result<Option<Found>> {
    let (mut walk, mut rest, mut outside) = (Walk::to("\0"), json, Vec::new());
    while let Ok(Some(Step::Other(length, value))) = walk.step(rest, has_ended) {
        rest = &rest[length..];
        outside.extend(value);
        if outside.len() == OUTSIDE || (rest.len() < json.len() && walk.is_outside()) {
            break;
        }
    }
    let lists = Vec::from_iter(outside.iter().filter(|it| it.is_item));
    let paths = |lists: &[&Outside]| listed(lists.iter().map(|it| quoted(&it.path)));
    let is_usual = |it: &Outside| ["data", "rows", "records"].contains(&&*it.path);
    let is_rows = |it: &&Outside| match (&reading.rows_key, it.json.starts_with('{')) {
        (Some(key), _) => it.path.eq_ignore_ascii_case(key),
        (None, true) => it.is_row() || is_usual(it) || reading.hand_column.is_some(),
        (None, false) => {
            let is_named = is_usual(it) || hint(&it.path) == Hint::Hand;
            !answers && !is_open && is_named && Hand::size(it.json) > 1
        }
    };
    let mut found = Vec::from_iter(lists.iter().copied().filter(is_rows));
    // Beside the results, a log may keep the bare puzzles.
    let has_answer = |it: &&Outside| crate::cell::arithmetic::is_in(it.json, &[]);
    if answers && found.iter().any(has_answer) {
        found.retain(has_answer);
    }
    ensure!(found.len() < 2, "the rows could be under any of " {paths(&found)} ": choose with " rows_key);
    let path = match (found.pop(), &reading.rows_key) {
        (Some(list), _) => &list.path,
        (None, Some(key)) if is_open => key,
        (None, Some(key)) if lists.is_empty() => {
            bail!(rows_key " names `{key}`, but this is no JSON object that holds a list")
        }
        (None, Some(key)) => bail!(rows_key " names `{key}`, but the lists are " {paths(&lists)}),
        (None, None) => return Ok(None),
    };
    let mut walk = Walk::to(path);
    walk.refuses_lists = is_open && reading.rows_key.is_none();
    let mut found = Found::new(Kind::Json, Shape::Json(walk));
    found.objection = outside.iter().try_for_each(Outside::require_no_target);
    Ok(Some(found))
}
