//! A place in a row: one of its own cells, or a value within one.

use std::borrow::Cow;

use super::names::{Hint, hint};
use crate::cell::{self, Row, Value};
use crate::problem::quoted;
use crate::sheet::unguarded;

/// How many objects deep a field is looked for.
const DEPTH: usize = 3;
/// An object with more members than this is a table of tokens or the like, and holds no fields.
const MEMBERS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    /// Its name, or a path such as `metadata.numbers` or `ys.0`.
    pub name: String,
    /// The row's cell that holds it, from 0, and the length of that cell's name.
    pub column: usize,
    head: usize,
    pub hint: Hint,
}

impl Field {
    /// A row's own cells, and then whatever their objects hold.
    pub fn all(row: &Row) -> Vec<Self> {
        let own = row.iter().enumerate().map(|(column, (name, _))| Self {
            name: name.to_string(),
            column,
            head: name.len(),
            hint: hint(name),
        });
        let (mut fields, mut inner) = (Vec::from_iter(own), Vec::new());
        for (field, (_, value)) in fields.iter().zip(row) {
            field.add_members(value, DEPTH, &mut inner);
        }
        fields.append(&mut inner);
        fields
    }

    /// The field at a path within this one.
    pub fn child(&self, path: &str) -> Self {
        let (name, hint) = ([&self.name, ".", path].concat(), hint(path));
        Self {
            name,
            hint,
            ..*self
        }
    }

    fn add_members(&self, value: &Value, depth: usize, fields: &mut Vec<Self>) {
        let text = cell::string(value).filter(|_| cell::may_be_object(value));
        let spelled = text.and_then(cell::literal);
        let members = cell::members(spelled.as_ref().unwrap_or(value)).unwrap_or_default();
        if depth > 0 && members.len() <= MEMBERS && fields.len() < MEMBERS * MEMBERS {
            for (key, value) in members {
                let child = self.child(key);
                child.add_members(value, depth - 1, fields);
                fields.push(child);
            }
        }
    }

    /// Whether it is one of the row's own cells.
    pub fn is_own(&self) -> bool {
        self.head == self.name.len()
    }

    /// The path to the object that holds it, as a table also spells it once it is flattened.
    pub fn parent(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(parent, _)| parent)
    }

    /// Its value in a row that has the fields it was found among, or null.
    #[inline]
    pub fn get<'r, 'v>(&self, row: &'r Row<'v>) -> Cow<'r, Value<'v>> {
        let found = descend(&row[self.column].1, &self.name[self.head..]);
        found.unwrap_or(Cow::Owned(Value::Null))
    }

    /// The same as replies, of which a text may spell a list, or have our own CSV's apostrophes.
    #[inline]
    pub fn replies<'r, 'v>(&self, row: &'r Row<'v>, is_table: bool) -> Cow<'r, Value<'v>> {
        let cell = self.get(row);
        let text = cell::string(&cell).unwrap_or_default();
        let bare = is_table.then(|| unguarded(text)).flatten();
        let spelled = cell::replies::spelled(text, is_table);
        (spelled.or(bare.map(|it| Value::Str(it.into())))).map_or(cell, Cow::Owned)
    }

    /// Its name for a message.
    pub fn quoted(&self) -> String {
        match self.name.trim() {
            "" => format!("column {}", self.column + 1),
            name => quoted(name),
        }
    }
}

/// Each step of the path starts with a dot.
#[inline]
fn descend<'r, 'v>(value: &'r Value<'v>, path: &str) -> Option<Cow<'r, Value<'v>>> {
    let Some(steps) = path.strip_prefix('.') else {
        return Some(Cow::Borrowed(value));
    };
    let (step, rest) = steps.split_at(steps.find('.').unwrap_or(steps.len()));
    match value {
        Value::Str(text) => {
            descend(&cell::literal(text)?, path).map(|it| Cow::Owned(it.to_static()))
        }
        Value::Array(items) => descend(items.get(step.parse::<usize>().ok()?)?, rest),
        _ => descend(cell::member(value, step)?, rest),
    }
}
