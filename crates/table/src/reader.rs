//! A file of puzzles, some rows at a time.

use std::sync::Arc;

use crate::cell::hand::Spelling;
use crate::choose::{Mapping, heading};
use crate::find::find;
use crate::layout::{Kind, Layout};
use crate::limits::FIRST_ROWS;
use crate::options::Options;
use crate::problem::{Result, about, bail, ensure, listed, problem, quoted};
use crate::puzzle::Puzzle;
use crate::source::{self, Cutter, Input, Origin, Records, Shape, Text};
use crate::work::Rows;

/// No more rows are taken at once when there are so many, or so many bytes.
const ROWS: usize = 256;
const BYTES: usize = 1 << 16;
/// The most bytes of the rows from which the fields are chosen.
const FIRST_BYTES: usize = 4 << 20;

/// A file whose layout is known, and whose rows are read in memory that does not grow with it.
pub struct Reader {
    layout: Arc<Layout>,
    cutter: Cutter,
    /// The rows that have been surveyed and not yet given.
    first: Records,
    before: u64,
    first_target: Option<u64>,
}

impl Reader {
    /// Reads as much as it takes to know where the rows start, and where they have their puzzles.
    /// `name` is for messages.
    pub fn of_puzzles(name: &str, input: Input, options: &Options) -> Result<Self> {
        Self::open(name, input, options, false).map_err(|error| about(name, error))
    }

    /// The same for rows that also hold answers.
    pub fn of_answers(name: &str, input: Input, options: &Options) -> Result<Self> {
        Self::open(name, input, options, true).map_err(|error| about(name, error))
    }

    fn open(name: &str, input: Input, options: &Options, answers: bool) -> Result<Self> {
        let (mut found, mut refused) = (Vec::new(), Vec::new());
        for mut text in source::open(input, &options.reading)? {
            let Origin::Sheet(sheet) = text.origin.clone() else {
                return Self::of_text(name, text, options, answers);
            };
            text.read_ahead();
            if !text.rest().is_empty() {
                match Self::of_text(name, text, options, answers) {
                    Ok(reader) => found.push((sheet, reader)),
                    Err(error) => refused.push((sheet, error)),
                }
            }
        }
        // A sheet with a header goes before a bare list of numbers.
        let mut passed = Vec::from_iter(refused.iter().map(|it| it.0.clone()));
        if found.iter().any(|it| it.1.layout.kind != Kind::List) {
            passed.extend(
                found
                    .extract_if(.., |it| it.1.layout.kind == Kind::List)
                    .map(|it| it.0),
            );
        }
        ensure!(
            found.len() < 2,
            "the rows could be in any of the sheets " {listed(found.into_iter().map(|it| it.0))}
            ": choose with " sheet
        );
        match (found.pop(), refused.into_iter().next()) {
            (Some((_, mut reader)), _) => {
                if let Some(layout) =
                    Arc::get_mut(&mut reader.layout).filter(|_| !passed.is_empty())
                {
                    layout.form += &format!(", and not {}", listed(passed));
                }
                Ok(reader)
            }
            (None, Some((name, error))) if passed.len() == 1 => {
                Err(about(&format!("sheet {name}"), error))
            }
            (None, Some((name, error))) => Err(about(&format!("sheet {name}"), error)
                .then(problem!("; " sheet " could choose " {listed(passed.split_off(1))}))),
            (None, None) => bail!("the workbook is empty"),
        }
    }

    fn of_text(name: &str, mut text: Text, options: &Options, answers: bool) -> Result<Self> {
        let found = find(&mut text, name, options, answers)?;
        let mut layout = Layout {
            name: name.to_owned(),
            options: options.clone(),
            answers,
            kind: found.kind,
            form: form(&text, found.kind, &found.shape, &found.titles),
            names: found.names,
            spelling: Spelling {
                target_last: options.reading.target_last,
                counted: false,
            },
            usual: None,
            has_samples: false,
        };
        let (mut cutter, mut first) = (Cutter::new(text, found.shape), Records::default());
        while cutter.text.line <= found.lines && cutter.next(&mut first, true)? {
            first.pop();
        }
        loop {
            let has_more = add_rows(&mut cutter, &layout, &mut first, FIRST_ROWS, FIRST_BYTES)?;
            let is_whole = !has_more || first.len() >= FIRST_ROWS || first.bytes() >= FIRST_BYTES;
            match layout.survey(&first) {
                // No line may hold up its reply, or end the run.
                Err(_) if options.reading.replies_to_every_line() && first.len() > 0 => break,
                Err(_) if !is_whole => {}
                surveyed => break surveyed?,
            }
        }
        let has_target = layout.usual_mapping().is_some_and(Mapping::has_target);
        if !has_target && options.reading.target.is_none() && !options.reading.target_last {
            found.objection?;
            cutter.refuse_targets();
            for title in found
                .titles
                .iter()
                .filter(|_| !layout.has_written_target(&first))
            {
                if let Some(target) = heading::target(title).filter(|it| *it != 24) {
                    bail!({quoted(title)} " could name the target: give " target " {target} if it does, or else 24");
                }
            }
        }
        if let Some(encoding) = cutter.text.guess.get() {
            layout.form += &format!(", in {}", encoding.name());
        }
        let layout = Arc::new(layout);
        Ok(Self {
            layout,
            cutter,
            first,
            before: 0,
            first_target: has_target.then_some(0),
        })
    }

    /// What was found out about the file.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// Asks for marks in place of verdicts, if these are a class's answers.
    pub(crate) fn mark_any_class(&mut self) {
        if let Some(layout) = Arc::get_mut(&mut self.layout) {
            layout.options.marks = !layout.questions().is_empty();
        }
    }

    /// About how many of the file's bytes have become rows, unless it is compressed.
    pub fn position(&self) -> Option<u64> {
        let text = &self.cutter.text;
        (text.origin == Origin::Plain).then_some(text.offset)
    }

    /// The next rows, unless there are no more. It waits for one, and adds those that are in hand,
    /// so a writer who sends nothing more until it has every reply is never kept waiting.
    pub fn rows(&mut self) -> Result<Option<Rows>> {
        let (layout, mut records) = (Arc::clone(&self.layout), std::mem::take(&mut self.first));
        if records.len() == 0 {
            let added = add_rows(&mut self.cutter, &layout, &mut records, ROWS, BYTES);
            added.map_err(|error| about(&layout.name, error))?;
        }
        if self.first_target.is_none() && layout.kind == Kind::Json {
            let key = memchr::memmem::Finder::new("\"target\"");
            let has_target = |&index: &usize| {
                let is_named = |json: &str| key.find(json.as_bytes()).is_some();
                records.cells(index).is_ok_and(|mut it| it.any(is_named))
                    && (layout.row(&records, index))
                        .is_ok_and(|row| layout.mapping(&row).is_ok_and(|it| it.has_target()))
            };
            let found = (0..records.len()).find(has_target);
            self.first_target = found.map(|index| self.before + index as u64 + 1);
        }
        let (before, first_target) = (self.before, self.first_target);
        self.before += records.len() as u64;
        Ok((records.len() > 0).then_some(Rows {
            layout,
            records,
            before,
            first_target,
        }))
    }

    /// Visits the puzzle of every row, and fails at the first that cannot be read.
    pub fn puzzles(mut self, mut visit: impl FnMut(Puzzle)) -> Result<()> {
        while let Some(rows) = self.rows()? {
            for index in 0..rows.count() {
                let place = || format!("{}, line {}", rows.layout.name, rows.records.line(index));
                visit(rows.puzzle(index).map_err(|error| about(&place(), error))?);
            }
        }
        Ok(())
    }
}

/// Waits for one more row, adds those in hand up to the limits, and says whether there was one.
fn add_rows(
    cutter: &mut Cutter,
    layout: &Layout,
    records: &mut Records,
    most: usize,
    bytes: usize,
) -> Result<bool> {
    let held = records.len();
    while records.len() < most
        && records.bytes() < bytes
        && cutter.next(records, records.len() == held)?
    {
        if !layout.is_row(records, records.len() - 1) {
            records.pop();
        }
    }
    Ok(records.len() > held)
}

/// What kind of file it is, in words.
fn form(text: &Text, kind: Kind, shape: &Shape, titles: &[String]) -> String {
    match (&text.origin, kind, shape) {
        (Origin::Sheet(name), ..) => format!("sheet {name}"),
        (Origin::Parquet, ..) => "Parquet".to_owned(),
        (_, Kind::List, _) => match titles.first() {
            Some(title) => format!("one hand a line, under the title {}", quoted(title)),
            None => "one hand a line".to_owned(),
        },
        (_, Kind::Table(b'\t'), _) => "a table split at tabs".to_owned(),
        (_, Kind::Table(separator), _) => format!("a table split at `{}`", char::from(separator)),
        (_, _, Shape::Json(walk)) if walk.rows.as_ref().is_some_and(|it| !it.is_empty()) => {
            format!(
                "JSON with its rows under {}",
                quoted(walk.rows.as_deref().unwrap_or_default())
            )
        }
        _ => "JSON".to_owned(),
    }
}
