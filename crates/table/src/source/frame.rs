//! A data frame as one JSON object, in the layouts that pandas' `to_json` and a dict of lists have.

use std::borrow::Cow;
use std::sync::Arc;

use card_core::hash::Map;
use jiter::PartialMode;

use super::Text;
use crate::cell::hand::Hand;
use crate::cell::{self, Value, member};
use crate::choose::has_hand;

type Row = Vec<(Cow<'static, str>, Value<'static>)>;

/// Whether an object that has not ended yet has only lists and objects in it so far.
pub(crate) fn may_start(text: &str) -> bool {
    let start = &text.as_bytes()[..text.len().min(1 << 16)];
    let is_column = |it: &(_, Value)| matches!(it.1, Value::Array(_) | Value::Object(_));
    let value = Value::parse_with_config(start, true, PartialMode::On);
    matches!(value, Ok(Value::Object(it)) if !it.is_empty() && it.iter().all(is_column))
}

/// The frame's rows as JSON Lines, if the value is a frame.
pub(crate) fn open(value: &Value) -> Option<Text> {
    let Value::Object(members) = value else {
        return None;
    };
    let rows = split(value).or_else(|| by_column(members));
    let rows = rows
        .or_else(|| by_row(members))
        .or_else(|| lists(members))?;
    let line = |row| cell::text(&Value::Object(Arc::new(row))).into_owned() + "\n";
    let mut text = Text::new(rows.into_iter().map(line).map(Ok));
    text.read_ahead();
    Some(text)
}

fn items<'a, 'v>(value: &'a Value<'v>) -> Option<&'a [Value<'v>]> {
    match value {
        Value::Array(items) => Some(items),
        _ => None,
    }
}

fn objects<'a, 'v>(members: &'a cell::Row<'v>) -> Option<Vec<&'a cell::Row<'v>>> {
    let object = |(_, value): &'a (_, Value<'v>)| match value {
        Value::Object(inner) => Some(&inner[..]),
        _ => None,
    };
    members.iter().map(object).collect()
}

fn named(name: &str, value: &Value) -> (Cow<'static, str>, Value<'static>) {
    (name.to_owned().into(), value.to_static())
}

/// `{"columns": ["nums"], "data": [[[4, 6]]]}`.
fn split(value: &Value) -> Option<Vec<Row>> {
    let names = items(member(value, "columns")?)?;
    let row = |cells| {
        let cells = names.iter().zip(items(cells)?);
        Some(
            cells
                .map(|(name, it)| named(&cell::text(name), it))
                .collect(),
        )
    };
    items(member(value, "data")?)?.iter().map(row).collect()
}

/// `{"0": {"nums": [4, 6]}, "1": {"nums": [3, 8]}}`.
fn by_row(members: &cell::Row) -> Option<Vec<Row>> {
    let rows = objects(members).filter(|rows| rows.len() > 1 && has_hand(rows[0]))?;
    let has_same_keys = |row: &&cell::Row| {
        row.iter()
            .map(|it| &it.0)
            .eq(rows[0].iter().map(|it| &it.0))
    };
    let row = |row: &&cell::Row| row.iter().map(|(name, it)| named(name, it)).collect();
    rows.iter()
        .all(has_same_keys)
        .then(|| rows.iter().map(row).collect())
}

/// `{"nums": {"0": [4, 6], "1": [3, 8]}}`.
fn by_column(members: &cell::Row) -> Option<Vec<Row>> {
    let columns = objects(members)?;
    let first = columns.first()?;
    let is_numbered = first.first()?.0.parse::<i64>().is_ok();
    (is_numbered || (columns.len() > 1 && !has_hand(first))).then_some(())?;
    let places = Map::from_iter(first.iter().enumerate().map(|(at, it)| (&it.0, at)));
    let mut rows = vec![Row::new(); first.len()];
    for ((name, _), column) in members.iter().zip(&columns) {
        (column.len() == first.len()).then_some(())?;
        for (index, value) in *column {
            rows[*places.get(index)?].push(named(name, value));
        }
    }
    Some(rows)
}

/// `{"nums": [[4, 6], [3, 8]], "target": [24, 11]}`.
fn lists(members: &cell::Row) -> Option<Vec<Row>> {
    let columns = members.iter().map(|it| items(&it.1));
    let columns = columns.collect::<Option<Vec<_>>>()?;
    let count = columns.first()?.len();
    let is_hand = |it: &Value| !matches!(it, Value::Object(_)) && Hand::size(&cell::text(it)) > 1;
    let has_hands = |column: &&[Value]| column.iter().take(2).all(is_hand);
    let row = |at: usize| {
        members
            .iter()
            .zip(&columns)
            .map(|(it, cells)| named(&it.0, &cells[at]))
            .collect()
    };
    let is_frame = count > 0 && columns.iter().all(|it| it.len() == count);
    (is_frame && columns.iter().any(has_hands)).then(|| (0..count).map(row).collect())
}
