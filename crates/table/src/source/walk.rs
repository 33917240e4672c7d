//! Walking JSON that may be too large to hold, from one row to the next.
//!
//! Only the objects and lists around the rows are followed here. Each value within them is left to
//! the parser.

use jiter::Jiter;

use crate::cell::{self, Value};
use crate::choose::names::{Hint, hint};
use crate::problem::{Result, bail, ensure, problem, quoted};

/// Objects within more objects than this are not looked into.
const DEPTH: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Walk {
    /// The path to the list of rows, which is empty for an outermost list. Without it the rows are
    /// the outermost values.
    pub rows: Option<String>,
    /// Whether a list beside the rows that holds hands too, or a target there, is an error.
    pub refuses_lists: bool,
    pub refuses_targets: bool,
    /// The path to each object or list that is open.
    open: Vec<(String, Open)>,
    /// The first row up to its first colon. After a broken row, the next starts like this.
    opening: String,
    has_stopped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Open {
    Object,
    List,
    /// A list of which an item has been passed.
    BegunList,
}

/// So many bytes at the start of a text.
pub(crate) enum Step<'t> {
    Row(usize),
    Other(usize, Option<Outside<'t>>),
}

/// A value outside the rows, or the first item of another list.
pub(crate) struct Outside<'t> {
    pub path: String,
    pub json: &'t str,
    pub is_item: bool,
}

impl Walk {
    pub fn to(rows: &str) -> Self {
        Self {
            rows: Some(rows.to_owned()),
            ..Self::default()
        }
    }

    pub fn opening(&self) -> Option<&str> {
        let is_among_rows = self.open.last().map(|it| &it.0) == self.rows.as_ref();
        Some(self.opening.as_str()).filter(|it| is_among_rows && !it.is_empty())
    }

    pub fn is_outside(&self) -> bool {
        self.open.is_empty()
    }

    pub fn stop(&mut self) {
        self.has_stopped = true;
    }

    /// What the text starts with, unless that takes more of it or nothing is left.
    pub fn step<'t>(&mut self, text: &'t str, has_ended: bool) -> Result<Option<Step<'t>>> {
        let passed = |bytes| Ok(Some(Step::Other(bytes, None)));
        let Some(next) = text.bytes().next().filter(|_| !self.has_stopped) else {
            let is_cut = has_ended && !self.open.is_empty() && !self.has_stopped;
            ensure!(!is_cut, "the file ends before its JSON does");
            return Ok(None);
        };
        let is_gap = |c: char| c.is_ascii_whitespace() || c == ',';
        let depth = self.open.len();
        match (self.open.last_mut(), next) {
            _ if is_gap(next.into()) => passed(text.len() - text.trim_start_matches(is_gap).len()),
            (None, b'`') => passed(text.find('\n').unwrap_or(text.len())),
            (None, _) if self.rows.is_none() => self.row(text, has_ended),
            (None, b'{' | b'[') => self.enter(String::new(), next, 1),
            (None, _) => {
                bail!("text follows the JSON; for a value a line give " input_format " jsonl")
            }
            (Some((_, Open::Object)), b'}') | (Some((_, Open::List | Open::BegunList)), b']') => {
                self.open.pop();
                passed(1)
            }
            (Some((parent, Open::Object)), _) => {
                let Some(end) = length(text, has_ended)? else {
                    return Ok(None);
                };
                let key = cell::parse(&text[..end])?;
                let path = [
                    parent.as_str(),
                    if depth > 1 { "." } else { "" },
                    &cell::text(&key),
                ]
                .concat();
                let value = text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == ':');
                let start = text.len() - value.len();
                match value.bytes().next() {
                    Some(mark @ (b'{' | b'[')) if depth < DEPTH => {
                        self.enter(path, mark, start + 1)
                    }
                    _ => self.outside(path, text, start, false, has_ended),
                }
            }
            (Some((path, _)), _) if Some(&*path) == self.rows.as_ref() => self.row(text, has_ended),
            (Some((_, Open::BegunList)), _) => length(text, has_ended)?.map_or(Ok(None), passed),
            (Some((path, _)), _) => {
                let path = path.clone();
                let step = self.outside(path, text, 0, true, has_ended)?;
                Ok(step.inspect(|_| self.open[depth - 1].1 = Open::BegunList))
            }
        }
    }

    fn enter<'t>(&mut self, path: String, mark: u8, length: usize) -> Result<Option<Step<'t>>> {
        let kind = if mark == b'{' {
            Open::Object
        } else {
            Open::List
        };
        self.open.push((path, kind));
        Ok(Some(Step::Other(length, None)))
    }

    fn row<'t>(&mut self, text: &'t str, has_ended: bool) -> Result<Option<Step<'t>>> {
        if self.opening.is_empty() && text.starts_with('{') {
            let colon = text.bytes().take(200).position(|byte| byte == b':');
            self.opening = text[..colon.unwrap_or(0)].to_owned();
        }
        Ok(length(text, has_ended)?.map(Step::Row))
    }

    fn outside<'t>(
        &self,
        path: String,
        text: &'t str,
        start: usize,
        is_item: bool,
        has_ended: bool,
    ) -> Result<Option<Step<'t>>> {
        let Some(length) = length(&text[start..], has_ended)? else {
            return Ok(None);
        };
        let json = &text[start..start + length];
        let outside = Outside {
            path,
            json,
            is_item,
        };
        ensure!(
            !(self.refuses_lists && outside.is_row()),
            "more rows are under " {quoted(&outside.path)} ": choose with " rows_key
        );
        if self.refuses_targets {
            outside.require_no_target()?;
        }
        Ok(Some(Step::Other(start + length, Some(outside))))
    }
}

impl Outside<'_> {
    /// Whether it is an object in a list, and has a hand.
    pub fn is_row(&self) -> bool {
        let value = self.is_item.then(|| cell::parse(self.json));
        matches!(value, Some(Ok(Value::Object(row))) if crate::choose::has_hand(&row))
    }

    /// Refuses what could be the target of rows that have none of their own.
    pub fn require_no_target(&self) -> Result<()> {
        let is_named = matches!(hint(&self.path), Hint::Target | Hint::LikeTarget);
        let target = is_named.then(|| cell::number::target(&cell::parse(self.json)?));
        if let Some(Ok(target)) = target {
            ensure!(
                target == 24 && !self.is_item,
                {quoted(&self.path)} " stands outside the rows: give " target " {target} if it is "
                "their target"
            );
        }
        Ok(())
    }
}

/// The length of the JSON value that the text starts with, unless more text is needed to tell.
pub(crate) fn length(text: &str, has_ended: bool) -> Result<Option<usize>> {
    let mut parser = Jiter::new(text.as_bytes()).with_allow_inf_nan();
    match parser.next_skip() {
        Ok(()) => Ok(Some(parser.current_index())),
        Err(error) if error.index >= text.len() && !has_ended => Ok(None),
        Err(error) => Err(problem!("not valid JSON: " {error.error_type})),
    }
}
