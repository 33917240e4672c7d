//! A file of puzzles as batches of rows.

use std::sync::Arc;

use make24::Target;

use crate::error::{Error, Result, bail, ensure, quoted, refusal};
use crate::find::find;
use crate::layout::{Kind, Layout, USUAL_TARGET};
use crate::options::{InputFormat, Options};
use crate::source::{self, Batch, Contents, Cutter, Halt, Input, Shape, Text};

/// A batch takes no more rows once it has so many, or so many bytes.
const BATCH_ROWS: usize = 256;
const BATCH_BYTES: usize = 1 << 16;

/// A file whose layout is known, and whose rows are read in memory that does not grow with it.
pub struct Reader {
    layout: Arc<Layout>,
    text: Text,
    cutter: Cutter,
    is_packed: bool,
    rows: u64,
    /// The bytes that the next batch is likely to need.
    room: usize,
}

impl Reader {
    /// Reads as much as it takes to know where the rows start, and which of their fields matter.
    /// `name` is for messages.
    pub fn open(name: &str, input: Input, options: &Options) -> Result<Self> {
        Self::open_unnamed(name, input, options).map_err(|error| error.about(name))
    }

    fn open_unnamed(name: &str, input: Input, options: &Options) -> Result<Self> {
        let contents = source::open(input, options.sheet.as_deref())?;
        let is_packed = !matches!(contents, Contents::Text(_));
        let (text, (mut layout, shape)) = match contents {
            Contents::Text(mut text) | Contents::Gzip(mut text) => {
                let found = find(&mut text, name, options)?;
                (text, found)
            }
            Contents::Parquet(mut text) => {
                let mut found = find(&mut text, name, &as_format(options, InputFormat::Json))?;
                found.0.form = found.0.form.replacen("JSON", "Parquet", 1);
                (text, found)
            }
            Contents::Workbook(sheets) => sheet_of_rows(sheets, options)?,
        };
        layout.name = name.to_owned();
        Ok(Self {
            layout: Arc::new(layout),
            text,
            cutter: Cutter::new(shape),
            is_packed,
            rows: 0,
            room: 0,
        })
    }

    /// What was found out about the file.
    pub fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// About how many of the file's bytes have become rows, unless it is compressed.
    pub fn position(&self) -> Option<u64> {
        (!self.is_packed).then_some(self.text.here.offset)
    }

    /// The next rows, unless there are no more. It waits for one, and adds those that are in hand,
    /// so a writer who sends nothing more until it has every reply is never kept waiting.
    pub fn batch(&mut self) -> Result<Option<Batch>> {
        let mut batch = Batch::after(self.rows, BATCH_ROWS, self.room);
        while batch.len() < BATCH_ROWS && batch.size() < BATCH_BYTES {
            self.text.waits = batch.is_empty();
            match self.cutter.cut(&mut self.text, &mut batch) {
                Ok(true) if self.layout.is_row(&batch, batch.len() - 1) => {}
                Ok(true) => batch.pop(),
                Ok(false) | Err(Halt::Hungry) => break,
                Err(halt) => return Err(Error::from(halt).about(&self.layout.name)),
            }
        }
        self.room = batch.size().min(BATCH_BYTES) * 9 / 8;
        self.rows += batch.len() as u64;
        Ok((!batch.is_empty()).then_some(batch))
    }

    /// Visits the hand and target of every row, and fails at the first that cannot be read.
    pub fn puzzles(mut self, mut visit: impl FnMut(Vec<i64>, Target)) -> Result<()> {
        let layout = Arc::clone(&self.layout);
        let usual = layout.options.target.unwrap_or(USUAL_TARGET);
        while let Some(batch) = self.batch()? {
            for index in 0..batch.len() {
                let read = layout.row(&batch, index).and_then(|mut row| {
                    let mapping = layout.mapping(&mut row)?;
                    let entry = layout.entry(&row, &mapping)?;
                    Ok((entry.cards, entry.target.unwrap_or(usual)))
                });
                let place = || format!("{}, line {}", layout.name, batch.line(index));
                let (cards, target) = read.map_err(|error| error.about(place()))?;
                visit(cards, target);
            }
        }
        Ok(())
    }
}

fn as_format(options: &Options, format: InputFormat) -> Options {
    Options {
        input_format: Some(format),
        ..options.clone()
    }
}

/// The one sheet that holds rows of puzzles. One with a header goes before a bare list of numbers.
fn sheet_of_rows(
    sheets: Vec<(String, Text)>,
    options: &Options,
) -> Result<(Text, (Layout, Shape))> {
    let options = as_format(options, InputFormat::Tsv);
    let (mut found, mut refused) = (Vec::new(), Vec::new());
    for (name, mut text) in sheets {
        if text.peek(0)?.is_some() {
            match find(&mut text, "", &options) {
                Ok(layout) => found.push((quoted(&name), text, layout)),
                Err(error) => refused.push((quoted(&name), error)),
            }
        }
    }
    let mut passed = Vec::from_iter(refused.iter().map(|(name, _)| name.clone()));
    let has_header = |layout: &Layout| layout.kind != Kind::Lines;
    if found.iter().any(|(.., (layout, _))| has_header(layout)) {
        let bare = found.extract_if(.., |(.., (layout, _))| !has_header(layout));
        passed.extend(bare.map(|(name, ..)| name));
    }
    ensure!(
        found.len() < 2,
        "the rows could be in any of the sheets {}: choose with --sheet",
        Vec::from_iter(found.iter().map(|(name, ..)| name.as_str())).join(", ")
    );
    let Some((name, text, (mut layout, shape))) = found.pop() else {
        let Some((name, error)) = refused.into_iter().next() else {
            bail!("the workbook is empty");
        };
        return Err(match &passed[1..] {
            [] => refusal!("sheet {name}: {error}"),
            others => refusal!(
                "sheet {name}: {error}; --sheet could choose {}",
                others.join(", ")
            ),
        });
    };
    layout.form = match passed[..] {
        [] => format!("sheet {name}"),
        _ => format!("sheet {name}, and not {}", passed.join(", ")),
    };
    Ok((text, (layout, shape)))
}
