//! The rows of JSON that may be too large to hold.
//!
//! A list is cut an item at a time. What stands around the lists is parsed as a document in which
//! each has only its first item.

use jiter::{Jiter, JiterResult, Peek};

use super::record::Cut;
use crate::cell::hand::Hand;
use crate::cell::{self, Value, arithmetic, number};
use crate::choose::names::{Hint, hint};
use crate::choose::{Field, has_hand};
use crate::options::Options;
use crate::problem::{Result, bail, ensure, listed, problem, quoted};

/// A document that ends within so many bytes is looked through whole before its rows are read.
pub(super) const PREVIEW: usize = 4 << 20;
/// The most values outside a document's rows that are looked at, and the longest path to one.
const OUTSIDE: usize = 10_000;
const PATH: usize = 200;

/// A value of a document that is in no list, or the first item of a list.
#[derive(Default)]
pub(super) struct Part<'t> {
    path: String,
    /// Where it starts, and its text, which is empty unless it is whole.
    start: usize,
    json: &'t [u8],
    is_item: bool,
    /// Whether its list is whole.
    is_closed: bool,
}

impl Part<'_> {
    fn value(&self) -> Value<'_> {
        Value::parse(self.json, true).unwrap_or(Value::Null)
    }

    /// Whether it is an object with a field whose name gives such a hint.
    fn names(&self, fits: impl Fn(Hint) -> bool) -> bool {
        let fields = cell::members(&self.value()).map(Field::all);
        fields.into_iter().flatten().any(|it| fits(it.hint))
    }

    fn is_row(&self, options: &Options) -> bool {
        let (path, value) = (&*self.path, self.value());
        let is_usual = ["data", "rows", "records"].contains(&path);
        let is_named = (is_usual || hint(path) == Hint::Hand) && self.is_closed;
        match (&options.reading.rows_key, cell::members(&value)) {
            _ if path.is_empty() => true,
            (Some(key), _) => path.eq_ignore_ascii_case(key),
            (_, Some(row)) => is_usual || options.reading.hand_column.is_some() || has_hand(row),
            _ => is_named && options.only_puzzles && Hand::size(&cell::text(&value)) > 1,
        }
    }

    fn has_answer(&self) -> bool {
        self.names(|it| (Hint::Response..=Hint::Chat).contains(&it))
            || arithmetic::is_in(&cell::text(&self.value()), &[])
    }
}

/// The parts of the document that a text starts with, as far as it goes or is sound.
pub(super) fn outline(text: &[u8]) -> Vec<Part<'_>> {
    let (mut parser, mut parts) = (Jiter::new(text).with_allow_inf_nan(), Vec::new());
    let _ = add_parts(&mut parser, "", &mut parts);
    parts
}

fn add_parts<'t>(parser: &mut Jiter<'t>, path: &str, parts: &mut Vec<Part<'t>>) -> JiterResult<()> {
    let (kind, at) = (parser.peek()?, parts.len());
    if kind == Peek::Object && path.len() < PATH {
        let mut key = parser.known_object()?.map(|it| format!("{path}.{it}"));
        while let Some(inner) = key.filter(|_| parts.len() < OUTSIDE) {
            add_parts(parser, &inner, parts)?;
            key = parser.next_key()?.map(|it| format!("{path}.{it}"));
        }
        return Ok(());
    }
    let is_item = kind == Peek::Array;
    let first = is_item.then(|| parser.known_array()).transpose()?;
    parts.push(Part {
        path: path.get(1..).unwrap_or_default().to_owned(),
        start: parser.current_index(),
        is_item,
        ..Part::default()
    });
    if let Some(first) = first.unwrap_or(Some(kind)) {
        parser.known_skip(first)?;
        parts[at].json = parser.slice_to_current(parts[at].start);
        while is_item && let Some(next) = parser.array_step()? {
            parser.known_skip(next)?;
        }
    }
    parts[at].is_closed = true;
    Ok(())
}

/// The first item of the list of rows.
pub(super) fn rows<'p>(parts: &'p [Part<'p>], options: &Options) -> Result<Option<&'p Part<'p>>> {
    let mut found = Vec::from_iter(parts.iter().filter(|it| it.is_item && it.is_row(options)));
    // Beside the results, a log may keep the bare puzzles.
    if !options.only_puzzles && found.iter().any(|it| it.has_answer()) {
        found.retain(|it| it.has_answer());
    }
    let paths = listed(found.iter().map(|it| quoted(&it.path)));
    ensure!(found.len() < 2, "the rows could be under any of {paths}: choose with " rows_key);
    let is_open =
        !options.reading.gives_target() && found.iter().any(|it| !it.names(Hint::is_target));
    for part in parts
        .iter()
        .filter(|it| is_open && hint(&it.path).is_target())
    {
        let (name, target) = (quoted(&part.path), number::target(&part.value()));
        if let Some(target) = target.ok().filter(|it| *it != 24 || part.is_item) {
            bail!("{name} stands outside the rows: give " target " {target} if it is their target");
        }
    }
    Ok(found.pop())
}

/// Cuts rows that are the outermost values or, given `options`, are in a list within each of those.
#[derive(Default)]
pub(super) struct Values {
    pub options: Option<Options>,
    /// The document so far, with no more than the first item of any list that has been cut.
    before: Vec<u8>,
    /// Within a list, whether its items are the rows.
    are_rows: Option<bool>,
    /// The first row up to its first colon. After a broken row, the next starts like this.
    pub opening: Vec<u8>,
}

impl Values {
    pub fn cut(&mut self, text: &[u8], has_ended: bool) -> Result<Cut> {
        let is_cut_short = text.is_empty() && has_ended && !self.before.is_empty();
        ensure!(!is_cut_short, "the file ends before its JSON does");
        Ok(match (text.first(), self.are_rows, &self.options) {
            (None, ..) => Cut::Hungry,
            (Some(b' ' | b'\t' | b'\n' | b','), ..) => Cut::Gap(1),
            (Some(b'`' | b'/'), None, _) => {
                memchr::memchr(b'\n', text).map_or(Cut::Hungry, Cut::Gap)
            }
            (Some(b']'), _, Some(_)) | (_, None, Some(_)) => self.around(text, has_ended)?,
            (_, Some(false), _) => length(text, has_ended)?.map_or(Cut::Hungry, Cut::Gap),
            _ => {
                if self.opening.is_empty() && text.starts_with(b"{") {
                    let colon = text.iter().take(200).position(|it| *it == b':');
                    self.opening = text[..colon.unwrap_or(0)].to_vec();
                }
                let row = |end| Cut::Record(text[..end].to_vec(), end);
                let advice = "; reading goes on at any row that starts as the first does";
                let end = length(text, has_ended).map_err(|it| it.text(advice))?;
                end.map_or(Cut::Hungry, row)
            }
        })
    }

    /// Passes over the text up to the next list that is to be cut, or to the document's end.
    fn around(&mut self, text: &[u8], has_ended: bool) -> Result<Cut> {
        (self.are_rows, self.opening) = (None, Vec::new());
        let (passed, whole) = (self.before.len(), [&self.before, text].concat());
        let is_object = whole[0] == b'{';
        ensure!(is_object || whole[0] == b'[', "text follows the JSON: try " input_format " jsonl");
        let (parts, end) = (outline(&whole), length(&whole, has_ended));
        let is_open = end == Ok(None);
        if is_open && is_object && whole.len() <= PREVIEW {
            return Ok(Cut::Hungry);
        }
        let rows = rows(&parts, self.options.as_ref().expect("it is a document"))?;
        // Another list is cut only if it is too long to pass over at once.
        let long = parts
            .last()
            .filter(|it| is_open && it.is_item && !it.is_closed);
        if let Some(list) = rows.into_iter().chain(long).find(|it| it.start > passed) {
            if is_open && list.json.is_empty() {
                return Ok(Cut::Hungry);
            }
            self.are_rows = Some(rows.is_some_and(|it| it.start == list.start));
            self.before = whole[..list.start + list.json.len()].to_vec();
            return Ok(Cut::Gap(list.start - passed));
        }
        let Some(end) = end? else {
            return Ok(Cut::Hungry);
        };
        let mut lists = parts.iter().filter(|it| it.is_item);
        let paths = listed(lists.clone().map(|it| quoted(&it.path)));
        let has_rows = rows.is_some() || lists.any(|it| it.json.is_empty());
        ensure!(has_rows, rows_key " finds no rows here: the lists are {paths}");
        self.before.clear();
        Ok(Cut::Gap(end - passed))
    }
}

/// The length of the JSON value that the text starts with, unless more text is needed to tell.
pub(super) fn length(text: &[u8], has_ended: bool) -> Result<Option<usize>> {
    let mut parser = Jiter::new(text).with_allow_inf_nan();
    match parser.next_skip() {
        Ok(()) => Ok(Some(parser.current_index())),
        Err(error) if error.index >= text.len() && !has_ended => Ok(None),
        Err(error) => Err(problem!("not valid JSON: " {error.error_type})),
    }
}
