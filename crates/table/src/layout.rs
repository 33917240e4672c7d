//! How a file's records become rows, and what each row holds.

use std::borrow::Cow;

use make24::Target;

use crate::error::{Result, bail, ensure, quoted};
use crate::fields::{Columns, Mapping};
use crate::options::{InputFormat, Options};
use crate::row::{self, Answers, Cell, Hand, Row, Spelling};
use crate::source::{Batch, is_blank};

/// The target where nothing gives another.
pub(crate) const USUAL_TARGET: Target = Target::USUAL;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Lines,
    Table(u8),
    Json,
}

/// What was found out about a file from its start.
pub struct Layout {
    pub(crate) name: String,
    pub(crate) options: Options,
    pub(crate) kind: Kind,
    /// What kind of file it is, in words.
    pub(crate) form: String,
    /// The header, or the fields of the first row.
    pub(crate) names: Vec<String>,
    /// For `names`. Without it, nothing is known until the rows come.
    mapping: Option<Mapping>,
    /// The fields that lie within others.
    paths: Vec<String>,
    /// The answer's column, if it is usually a string that is needed only as text.
    string_column: Option<usize>,
    pub(crate) spelling: Spelling,
    /// Whether the first row's answer is a list of samples.
    pub(crate) has_samples: bool,
    pub(crate) warnings: Vec<String>,
}

/// What one row holds.
pub(crate) struct Entry<'a> {
    pub cards: Vec<i64>,
    /// `None` if the row names none.
    pub target: Option<Target>,
    pub answers: Answers<'a>,
}

impl Layout {
    pub(crate) fn new(kind: Kind, options: &Options) -> Self {
        let hand = options.hand_column.iter().flat_map(|it| it.split(','));
        let others = [
            &options.target_column,
            &options.answer_column,
            &options.group_by,
        ];
        let others = others.into_iter().flatten().chain(&options.keep);
        let fields = hand.chain(others.map(String::as_str)).map(str::trim);
        Self {
            name: String::new(),
            options: options.clone(),
            kind,
            form: match kind {
                Kind::Lines => "one hand a line".to_owned(),
                Kind::Table(b'\t') => "a table split at tabs".to_owned(),
                Kind::Table(separator) => format!("a table split at `{}`", char::from(separator)),
                Kind::Json => "JSON".to_owned(),
            },
            names: Vec::new(),
            mapping: None,
            paths: Vec::from_iter(fields.filter(|it| it.contains('.')).map(str::to_owned)),
            spelling: Spelling {
                target_last: options.target_last,
                counted: false,
            },
            string_column: None,
            has_samples: false,
            warnings: Vec::new(),
        }
    }

    /// Chooses the fields among these names, under which `first` is the first row.
    pub(crate) fn with_names(mut self, names: Vec<String>, first: &Row) -> Result<Self> {
        let columns = Columns::new(&names, first, &self.options);
        let mapping = columns.mapping()?;
        for field in &self.options.keep {
            columns.given(field, "--keep")?;
        }
        if let Some(field) = self.options.group_by.as_ref().filter(|it| *it != "file") {
            columns.given(field, "--group-by")?;
        }
        self.warnings.extend(columns.warning(&mapping));
        let answers = mapping.answer.map(|it| Answers::read(first.cell(it)));
        self.has_samples = matches!(answers, Some(Ok(Answers::Samples(_))));
        let is_string = |&column: &usize| matches!(first.cell(column), Cell::Json(json) if json.starts_with('"'));
        let is_copied = mapping.kept.contains(&mapping.answer);
        self.string_column = mapping.answer.filter(|it| is_string(it) && !is_copied);
        self.mapping = Some(mapping);
        Ok(Self { names, ..self })
    }

    /// The layout of JSON rows like this one.
    pub(crate) fn of_json(text: &str, options: &Options) -> Result<Self> {
        let mut layout = Self::new(Kind::Json, options);
        let mut row = layout.json_row(text)?;
        let nested = layout.add_nested(&mut row);
        layout.paths.extend(nested);
        layout.with_names(row.own_names(), &row)
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What may be wrong in the choice of fields, though the file is read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn usual_mapping(&self) -> Option<&Mapping> {
        self.mapping.as_ref()
    }

    /// Whether a record is a row, and not one to pass over: an empty one, a comment, a Markdown
    /// table's dashes, or the header again.
    pub(crate) fn is_row(&self, batch: &Batch, index: usize) -> bool {
        let Ok(mut cells) = batch.cells(index) else {
            return true;
        };
        match self.kind {
            Kind::Json if self.options.replies_to_every_line() => true,
            Kind::Json => cells.any(|text| text.starts_with('{') || !is_blank(text)),
            Kind::Lines => cells.any(|text| !is_rule(text) && !text.trim_start().starts_with('#')),
            Kind::Table(_) => {
                let header = self.names.iter().map(String::as_str);
                let is_header = |cells| !self.options.no_header && header.eq(cells);
                !cells.all(is_rule)
                    && !batch
                        .cells(index)
                        .map(|it| it.map(str::trim))
                        .is_ok_and(is_header)
            }
        }
    }

    #[inline]
    pub(crate) fn row<'a>(&self, batch: &'a Batch, index: usize) -> Result<Row<'a>> {
        let mut cells = batch.cells(index)?;
        match self.kind {
            Kind::Json => self.json_row(cells.next().unwrap_or_default()),
            _ => Ok(Row::of(cells)),
        }
    }

    pub(crate) fn json_row<'a>(&self, text: &'a str) -> Result<Row<'a>> {
        let column = self.string_column.filter(|_| self.paths.is_empty());
        let usual = column.and_then(|column| Row::with_string(text, column));
        if let Some(row) =
            usual.filter(|row| row.names.as_ref().is_some_and(|it| *it == self.names))
        {
            return Ok(row);
        }
        let mut row = Row::json(text, self.options.no_header)?;
        self.paths.iter().for_each(|path| row.follow(path));
        Ok(row)
    }

    /// Adds the fields within its objects that a row needs, and gives their paths.
    fn add_nested(&self, row: &mut Row) -> Vec<String> {
        let paths = Columns::new(&row.own_names(), row, &self.options).nested();
        paths.iter().for_each(|path| row.follow(path));
        paths
    }

    /// The usual mapping, or the row's own if its fields differ.
    pub(crate) fn mapping(&self, row: &mut Row) -> Result<Cow<'_, Mapping>> {
        let may_nest_a_target = |cell: &Cell| cell.is_object() && cell.text().contains("\"target");
        match (&row.names, &self.mapping) {
            (Some(names), Some(mapping))
                if *names == self.names
                    && (mapping.target.is_some() || !row.cells.iter().any(may_nest_a_target)) =>
            {
                Ok(Cow::Borrowed(mapping))
            }
            (None, Some(mapping)) => {
                let (cells, columns) = (row.width(), self.names.len());
                ensure!(
                    cells <= columns || self.options.no_header,
                    "the row has {cells} cells and the header {columns}: a cell that holds the separator needs quotes"
                );
                Ok(Cow::Borrowed(mapping))
            }
            (_, usual) => {
                self.add_nested(row);
                let own = Columns::new(&row.own_names(), row, &self.options).mapping()?;
                let is_expected = usual.as_ref().is_some_and(|usual| usual.target.is_some());
                let has_default =
                    self.options.target.is_some() || self.options.replies_to_every_line();
                ensure!(
                    own.target.is_some() || !is_expected || has_default,
                    "the target is missing; --target would fill it"
                );
                Ok(Cow::Owned(own))
            }
        }
    }

    /// Refuses a row in which a field that is not taken for the target looks like another one.
    pub(crate) fn require_clear_target(&self, row: &Row, mapping: &Mapping) -> Result<()> {
        for &column in &mapping.doubtful {
            if row::target(&row.cell(column).text()).is_ok_and(|it| it != USUAL_TARGET) {
                let name = row.names.as_ref().map(|names| &*names[column]);
                bail!(
                    "{} could be the target: give --target-column if it is, or else --target",
                    quoted(name.unwrap_or_else(|| self.names.get(column).map_or("", |it| it)))
                );
            }
        }
        Ok(())
    }

    pub(crate) fn entry<'a>(&self, row: &'a Row, mapping: &Mapping) -> Result<Entry<'a>> {
        let Hand { mut cards, target } = self.hand(row, mapping)?;
        ensure!(!cards.is_empty(), "the hand is empty");
        let own = mapping.target.map(|column| row.cell(column).text());
        let target = match (own, target) {
            (_, None) if self.options.target_last => cards.pop().map(Target::from),
            (Some(text), written) if !text.trim().is_empty() => {
                let own = row::target(&text)?;
                ensure!(
                    written.is_none_or(|it| it == own),
                    "the hand ends with another target than {own}"
                );
                Some(own)
            }
            (Some(_), None) if self.options.target.is_none() => {
                bail!("the target is empty; --target would fill it")
            }
            (_, None) => self.require_clear_target(row, mapping).map(|()| None)?,
            (_, written) => written,
        };
        let answers = mapping.answer.map(|column| Answers::read(row.cell(column)));
        Ok(Entry {
            cards,
            target,
            answers: answers.unwrap_or(Ok(Answers::One("".into())))?,
        })
    }

    #[inline]
    pub(crate) fn hand(&self, row: &Row, mapping: &Mapping) -> Result<Hand> {
        let across = |columns: &[usize]| {
            let cells = columns.iter().map(|&column| row.cell(column));
            let cards = cells
                .filter(|it| !it.is_empty())
                .map(|it| row::card(&it.text()));
            cards.collect::<Result<Vec<_>>>()
        };
        let [column] = mapping.hand[..] else {
            let (cards, target) = (across(&mapping.hand)?, None);
            return Ok(Hand { cards, target });
        };
        let text = row.cell(column).text();
        let mut hand = Hand::read(&text, self.spelling)?;
        let is_guess = self.kind == Kind::Lines
            && self.options.input_format != Some(InputFormat::Lines)
            && !self.options.target_last
            && hand.target.is_none();
        ensure!(
            !(is_guess && Hand::has_last_column(&text)),
            "the last number stands apart from the hand: choose --target-last or --input-format lines"
        );
        // Beside a whole hand, a column with no name holds something else.
        if hand.cards.len() < 2 {
            hand.cards.extend(across(&mapping.merged)?);
        }
        Ok(hand)
    }

    /// The kind of file, and where the hand, the target and the answer come from, in words.
    pub fn describe(&self) -> String {
        let (form, options) = (&self.form, &self.options);
        let target = options.target.unwrap_or(USUAL_TARGET);
        let Some(mapping) = &self.mapping else {
            return format!("{form}; fields found in each row, or else target {target}");
        };
        let values = Row::default();
        let columns = Columns::new(&self.names, &values, options);
        let from = |column| columns.quoted([column]);
        let mut parts = Vec::new();
        if self.kind != Kind::Lines {
            let hand = columns.quoted(mapping.hand.iter().copied());
            parts.push(match mapping.merged.len() {
                0 => format!("hand from {hand}"),
                more => format!("hand from the {} columns under {hand}", more + 1),
            });
        }
        parts.push(match (mapping.target, options.target) {
            _ if options.target_last => "target from the hand's last number".to_owned(),
            (Some(column), None) => format!("target from {}", from(column)),
            (Some(column), _) => {
                format!(
                    "target from {}, or {target} where that is empty",
                    from(column)
                )
            }
            (None, _) => format!("target {target}"),
        });
        parts.extend(mapping.answer.map(|it| format!("answer from {}", from(it))));
        format!("{form}; {}", parts.join(", "))
    }
}

/// Whether text is blank, or dashes that only draw a line.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || "-:|+=".contains(c);
    is_blank(text) || (text.contains(['-', '=']) && text.chars().all(is_drawn))
}
