//! What kind of text this is, and where its rows start.
//!
//! Each attempt looks only at the text in hand, and more is read only if that cannot settle it. So
//! a pipe is never waited on for longer than its first row.

use super::record::{Form, Kind, Records};
use super::text::{Bytes, Text};
use super::{cut, frame, json, list, table};
use crate::cell::hand::SEPARATORS;
use crate::cell::{self, Value};
use crate::choose::has_hand;
use crate::limits::{FIRST_ROWS, FRAME_BYTES, ROW_BYTES};
use crate::options::{InputFormat, Options};
use crate::problem::{Result, bail, ensure};

pub(super) fn open(bytes: Bytes, options: &Options) -> Result<(Form, Records)> {
    let mut text = Text::new(bytes, options.reading.encoding.as_deref())?;
    loop {
        ensure!(!text.has_ended, "the file is empty");
        text.more()?;
        if let Some(form) = attempt(&mut text, options)? {
            let (guess, kind) = (text.guess.map(|it| it.name()), form.kind);
            return Ok((Form { guess, ..form }, cut::records(text, kind, options)));
        }
        let may_be_frame = unfenced(&text.window).starts_with(b"{");
        let most = if may_be_frame { FRAME_BYTES } else { ROW_BYTES };
        ensure!(
            text.window.len() <= most,
            "no whole row is within the first " {most >> 20} " MiB: " input_format " jsonl would "
            "pass over a row that is too long, and " rows_key " would find rows further on"
        );
    }
}

fn attempt(text: &mut Text, options: &Options) -> Result<Option<Form>> {
    let (reading, start) = (&options.reading, unfenced(&text.window));
    let (format, is_list) = (reading.input_format, start.starts_with(b"["));
    let kind = match format {
        _ if reading.rows_key.is_some() => Some(Kind::Document),
        Some(InputFormat::Jsonl) if !text.window.is_empty() => Some(Kind::JsonLines),
        Some(InputFormat::Lines) if start.is_empty() && text.has_ended => Some(Kind::List),
        _ if start.is_empty() => None,
        Some(InputFormat::Csv | InputFormat::Tsv) => return plain(text, options),
        _ if is_list && is_json(start, options) => list_kind(start, text.has_ended, options),
        Some(InputFormat::Lines) => Some(Kind::List),
        _ if start.starts_with(b"{") => object_kind(text, options)?,
        Some(InputFormat::Json) => list_kind(start, text.has_ended, options),
        _ if is_second_json(start) => Some(Kind::JsonLines),
        _ => return plain(text, options),
    };
    Ok(kind.map(Form::new))
}

/// A table, or a list of hands.
fn plain(text: &Text, options: &Options) -> Result<Option<Form>> {
    let separators = match (options.reading.separator, options.reading.input_format) {
        (Some(c), _) if c.is_ascii() && !"\"\r\n".contains(c) => &[c][..],
        (Some(_), _) => bail!(separator " must be one ASCII character, and no quote or line break"),
        (_, Some(InputFormat::Tsv)) => &['\t'],
        _ => &SEPARATORS,
    };
    let is_used =
        |it: &&char| Some(*it) == separators.last() || text.window.contains(&(**it as u8));
    let kinds = separators
        .iter()
        .filter(is_used)
        .map(|&it| Kind::Table(it as u8));
    let cut = Vec::from_iter(kinds.clone().map(|it| cut::sample(text, it)));
    let samples = Vec::from_iter(kinds.zip(cut.iter().map(Vec::as_slice)));
    let whole = text.has_ended || cut.iter().all(|it| it.len() == FIRST_ROWS);
    let list = || list::find(&cut::sample(text, Kind::List), whole, options);
    match table::find(&samples, options) {
        Some((form, has_data)) => Ok(Some(form).filter(|_| has_data || whole)),
        None if whole => list().map(Some),
        None => Ok(list().ok()),
    }
}

/// The text after any space and any first line that is a comment or a fence of Markdown.
fn unfenced(text: &[u8]) -> &[u8] {
    let start = text.trim_ascii_start();
    let is_fenced = start.starts_with(b"```") || start.starts_with(b"//");
    let fence = is_fenced.then(|| first_line(start).len());
    start[fence.unwrap_or(0)..].trim_ascii_start()
}

fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())]
}

/// Whether only the first line is no row of JSON. A table would have doubled the quote.
fn is_second_json(start: &[u8]) -> bool {
    let (first, rest) = start.split_at(first_line(start).len());
    !first.iter().any(|it| b"\t;|".contains(it)) && matches!(rest, [_, b'{', b'"', b'A'..=b'z', ..])
}

/// Whether text that starts with `[` is more than lines of cards, as `[3, 3]` and `[[3 3]` are.
fn is_json(start: &[u8], options: &Options) -> bool {
    let line = String::from_utf8_lossy(&first_line(start)[1..]);
    let mut strings = line.split('"').skip(1).step_by(2);
    let is_nested = line.contains('[') || strings.any(|it| it.trim().contains([' ', ',']));
    let is_list = (is_nested || options.reading.no_header) && json::length(start, false).is_ok();
    is_list || !line.contains(']') || line.contains('{')
}

/// Whether a list holds the rows, or is the first of them.
fn list_kind(start: &[u8], has_ended: bool, options: &Options) -> Option<Kind> {
    let inside = start[1..].trim_ascii_start();
    let end = json::length(start, has_ended).unwrap_or(Some(0));
    let last = end.and_then(|end| start[..end.saturating_sub(1)].trim_ascii_end().last());
    let holds_rows = match inside {
        [b'{', ..] => true,
        [b'[', ..] => last.is_none_or(|it| *it == b']'),
        // A string of one or two characters is a card.
        [b'"', _, b, c, ..] => ![b, c].contains(&&b'"') && !options.reading.no_header,
        _ => false,
    };
    let rows = || end.map(|end| rows_kind(start, end));
    holds_rows.then_some(Kind::Document).or_else(rows)
}

/// Whether an object is the first row, holds the rows, or is a frame, which becomes JSON Lines.
fn object_kind(text: &mut Text, options: &Options) -> Result<Option<Kind>> {
    let start = unfenced(&text.window);
    let end = json::length(start, text.has_ended).unwrap_or(Some(0));
    let (first, after) = start.split_at(end.unwrap_or(0));
    let value = Value::parse(first, true).unwrap_or(Value::Null);
    if let Some(lines) = frame::rows(&value) {
        ensure!(unfenced(after).is_empty(), "text follows the data frame");
        let whole = text.has_ended.then(|| text.window = lines.into());
        return Ok(whole.and(Some(Kind::JsonLines)));
    }
    let given = options.reading.hand_column.as_deref().unwrap_or_default();
    let mut head = given.split([',', '.']).take(1);
    let is_row = cell::members(&value).is_some_and(has_hand)
        || head.any(|it| cell::member(&value, it).is_some());
    let may_be_row = is_row || (end.is_none() && start.len() <= json::PREVIEW);
    let has_rows = !may_be_row && !matches!(json::rows(&json::outline(start), options), Ok(None));
    let rows = || end.map(|end| rows_kind(start, end));
    Ok(has_rows.then_some(Kind::Document).or_else(rows))
}

/// JSON Lines starts with a line that is one value, of length `end`, or else is broken.
fn rows_kind(start: &[u8], end: usize) -> Kind {
    match first_line(start).trim_ascii().len() {
        line if line == end || (end == 0 && line > 1) => Kind::JsonLines,
        _ => Kind::Values,
    }
}
