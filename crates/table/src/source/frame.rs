//! A data frame as one JSON object, in the layouts that pandas' `to_json` and a dict of lists have.

use std::borrow::Cow;
use std::sync::Arc;

use crate::cell::hand::Hand;
use crate::cell::{self, Value, has_same_names, items, member, members};
use crate::choose::has_hand;

/// The rows as JSON Lines, if the value is a frame.
pub(super) fn rows(frame: &Value) -> Option<String> {
    let outer = members(frame)?;
    let (names, values) = (
        outer.iter().map(|it| it.0.clone()),
        outer.iter().map(|it| &it.1),
    );
    // `{"columns": ["nums"], "data": [[[4, 6]]]}`
    if let Some(columns) = member(frame, "columns").and_then(items) {
        let named = |row| Some(line(columns.iter().map(cell::text).zip(items(row)?)));
        return items(member(frame, "data")?)?.iter().map(named).collect();
    }
    // `{"nums": [[4, 6], [3, 8]], "target": [24, 11]}`
    if let Some(columns) = values.clone().map(items).collect::<Option<Vec<_>>>() {
        let count = columns.first()?.len();
        let is_hand = |it: &Value| members(it).is_none() && Hand::size(&cell::text(it)) > 1;
        let has_hands = columns.iter().any(|it| it.iter().take(2).all(is_hand));
        let is_frame = count > 0 && has_hands && columns.iter().all(|it| it.len() == count);
        let row = |at: usize| line(names.clone().zip(columns.iter().map(|it| &it[at])));
        return is_frame.then(|| (0..count).map(row).collect());
    }
    let inner = values.clone().map(members).collect::<Option<Vec<_>>>()?;
    let is_numbered = inner[0].first()?.0.parse::<i64>().is_ok();
    let is_frame =
        (inner.len() > 1 || is_numbered) && inner.iter().all(|it| has_same_names(it, inner[0]));
    let row = |at: usize| line(names.clone().zip(inner.iter().map(|it| &it[at].1)));
    is_frame.then(|| match has_hand(inner[0]) && !is_numbered {
        // `{"0": {"nums": [4, 6]}, "1": {"nums": [3, 8]}}`
        true => values.map(|it| cell::text(it) + "\n").collect(),
        // `{"nums": {"0": [4, 6], "1": [3, 8]}}`
        false => (0..inner[0].len()).map(row).collect(),
    })
}

fn line<'a>(cells: impl Iterator<Item = (Cow<'a, str>, &'a Value<'a>)>) -> String {
    let row = cells.map(|(name, value)| (name, value.clone())).collect();
    cell::text(&Value::Object(Arc::new(row))).into_owned() + "\n"
}
