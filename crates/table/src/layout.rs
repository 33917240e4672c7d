//! How a file's records become rows, and where those have their fields.

use std::borrow::Cow;
use std::sync::Arc;

use card_core::hash::Map;

use crate::cell::hand::Spelling;
use crate::cell::replies::Replies;
use crate::cell::{self, Row, Value};
use crate::choose::class::Question;
use crate::choose::{Body, Field, Mapping, Survey};
use crate::limits::COLUMNS;
use crate::options::Options;
use crate::problem::{Result, bail, ensure, listed, problem};
use crate::source::Records;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One hand a line.
    List,
    Table(u8),
    Json,
}

/// What was found out about a file from its start.
pub struct Layout {
    pub(crate) name: String,
    pub(crate) options: Options,
    /// Whether the rows hold answers.
    pub(crate) answers: bool,
    pub(crate) kind: Kind,
    /// What kind of file it is, in words.
    pub(crate) form: String,
    /// The header, or every field that the first rows have.
    pub(crate) names: Vec<String>,
    pub(crate) spelling: Spelling,
    /// A row of JSON, and the mapping of the rows with its fields or of all a table's. Without
    /// them, nothing is known until the rows come.
    pub(crate) usual: Option<(Value<'static>, Mapping)>,
    /// Whether an answer in the first rows is a list of samples.
    pub(crate) has_samples: bool,
}

pub(crate) type OwnedRow<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

impl Layout {
    /// Chooses the fields from the first records. Where the rows differ, the first kind that can be
    /// read is the usual one, unless more rows are of a kind that was refused.
    pub(crate) fn survey(&mut self, records: &Records) -> Result<()> {
        let counts = |index| {
            records
                .cells(index)
                .is_ok_and(|mut it| it.any(Spelling::starts_a_count))
        };
        self.spelling.counted = self.kind == Kind::List && (0..records.len()).take(1).any(counts);
        let read = Vec::from_iter((0..records.len()).map(|it| self.row(records, it)));
        let all = Vec::from_iter(read.iter().flatten().map(|row| &row[..]));
        let header = Vec::from_iter(self.names.iter().map(|it| (it.into(), Value::Null)));
        let mut heads = if self.kind == Kind::Json {
            all.clone()
        } else {
            vec![&header[..]]
        };
        let (mut problem, mut refused) = (None, 0);
        while let Some(&first) = heads.first() {
            heads.retain(|row| !has_same_names(row, first));
            let is_like = |row: &&Row| self.kind != Kind::Json || has_same_names(row, first);
            let rows = Vec::from_iter(all.iter().copied().filter(is_like));
            // The first row may have a null where others have an object.
            let mut head = first.to_vec();
            for (column, (_, value)) in head.iter_mut().enumerate() {
                let mut cells = rows.iter().filter_map(|row| Some(&row.get(column)?.1));
                *value = cells
                    .find(|it| !cell::is_blank(it))
                    .unwrap_or(value)
                    .clone();
            }
            let survey = self.with_paths(Survey::new(&head, &rows));
            let mapping = match Mapping::new(&survey, &self.options, self.answers, self.spelling) {
                Ok(_) if rows.len() < refused => continue,
                Ok(mapping) => mapping,
                Err(error) => {
                    problem.get_or_insert(error);
                    refused = refused.max(rows.len());
                    continue;
                }
            };
            let keep = self.options.keep.iter().map(|it| (it, "keep"));
            let group = self
                .options
                .group_by
                .iter()
                .filter(|it| !crate::options::COMPUTED_GROUPS.contains(&it.as_str()));
            let mut given = keep.chain(group.map(|it| (it, "group_by")));
            given.try_for_each(|(name, option)| survey.given(name, option).map(drop))?;
            let answer = mapping.single().and_then(|it| it.answer.as_ref());
            let is_list = |row: &&Row| {
                let cell = answer.map(|it| it.replies(row, self.kind != Kind::Json));
                cell.is_some_and(|it| matches!(Replies::read(&it), Ok(Replies::Samples(_))))
            };
            let has_samples = all.iter().any(is_list);
            let mut names = self.names.clone();
            for row in all.iter().filter(|_| self.kind == Kind::Json) {
                unite(&mut names, row.iter().map(|it| &*it.0));
            }
            self.usual = Some((Value::Object(Arc::new(head)).to_static(), mapping));
            (self.names, self.has_samples) = (names, has_samples);
            return Ok(());
        }
        let broken = read.into_iter().find_map(Result::err);
        Err(problem
            .or(broken)
            .unwrap_or_else(|| problem!("the file holds no rows")))
    }

    /// Adds the paths that the options name.
    fn with_paths<'a, 'v>(&self, mut survey: Survey<'a, 'v>) -> Survey<'a, 'v> {
        let (options, reading) = (&self.options, &self.options.reading);
        let named = [
            &reading.hand_column,
            &reading.target_column,
            &options.answer_column,
            &options.group_by,
        ];
        let named = named.into_iter().flatten().chain(&options.keep);
        for path in named
            .flat_map(|it| it.split(','))
            .filter(|it| it.contains('.'))
        {
            survey.add_path(path.trim());
        }
        survey
    }

    /// The file's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn usual_mapping(&self) -> Option<&Mapping> {
        self.usual.as_ref().map(|it| &it.1)
    }

    /// A class's questions. Other files have none.
    pub(crate) fn questions(&self) -> &[Question] {
        match self.usual_mapping().map(|it| &it.body) {
            Some(Body::Class(class)) => &class.questions,
            _ => &[],
        }
    }

    /// The names of the columns that are copied to the output, unless `keep` chooses.
    pub(crate) fn copied(&self) -> Vec<&str> {
        match self.usual_mapping().map(|it| &it.body) {
            Some(Body::Class(class)) => class.pupil.iter().map(|it| &*it.name).collect(),
            _ => self.names.iter().map(String::as_str).collect(),
        }
    }

    /// Whether a record is a row, and not one to pass over: an empty one, a comment, a Markdown
    /// table's dashes, or the header again.
    #[inline]
    pub(crate) fn is_row(&self, records: &Records, index: usize) -> bool {
        let Ok(mut cells) = records.cells(index) else {
            return true;
        };
        match self.kind {
            Kind::Json if self.options.reading.replies_to_every_line() => true,
            Kind::Json => cells.any(|text| text.starts_with('{') || !is_blank(text)),
            Kind::List => cells.any(|text| !is_rule(text) && !text.trim_start().starts_with('#')),
            Kind::Table(_) => {
                let is_header = cells.clone().map(str::trim).eq(&self.names);
                !cells.all(is_rule) && (self.options.reading.no_header || !is_header)
            }
        }
    }

    #[inline]
    pub(crate) fn row<'a>(&'a self, records: &'a Records, index: usize) -> Result<OwnedRow<'a>> {
        let mut cells = records.cells(index)?;
        if self.kind != Kind::Json {
            let (width, columns) = (cells.len(), self.names.len());
            let names = self.names.iter().zip(cells.by_ref());
            let row = names
                .map(|(name, cell)| (name.into(), Value::Str(cell.into())))
                .collect();
            ensure!(
                cells.all(|it| it.trim().is_empty()),
                "the row has {width} cells and the header {columns}: a cell that holds the "
                "separator needs quotes"
            );
            return Ok(row);
        }
        let json = cells
            .next()
            .unwrap_or_default()
            .trim_start_matches('\u{feff}');
        if json.trim_start().is_empty() {
            bail!("the line is empty");
        }
        let row: OwnedRow = match cell::parse(json)? {
            Value::Object(row) => Arc::unwrap_or_clone(row),
            Value::Array(cells) if self.options.reading.no_header => {
                let names = (1..).map(|number: usize| number.to_string().into());
                names.zip(Arc::unwrap_or_clone(cells)).collect()
            }
            hand => vec![("hand".into(), hand)],
        };
        ensure!(
            row.len() <= COLUMNS,
            "the row has more than {COLUMNS} fields"
        );
        Ok(row)
    }

    /// The usual mapping, or the row's own if its fields differ.
    #[inline]
    pub(crate) fn mapping(&self, row: &Row) -> Result<Cow<'_, Mapping>> {
        if let Some((Value::Object(head), mapping)) = &self.usual
            && (self.kind != Kind::Json
                || (has_same_names(row, head) && (mapping.has_target() || !nests_more(row, head))))
        {
            return Ok(Cow::Borrowed(mapping));
        }
        let rows = [row];
        let survey = self.with_paths(Survey::new(row, &rows));
        Mapping::new(&survey, &self.options, self.answers, self.spelling).map(Cow::Owned)
    }

    /// The kind of file, and where the hand, the target and the answer come from, in words.
    pub fn describe(&self) -> String {
        let (form, reading) = (&self.form, &self.options.reading);
        let target = reading.target.unwrap_or(make24::Target::USUAL);
        let single = match self.usual_mapping().map(|it| &it.body) {
            None => return format!("{form}; fields found in each row, or else target {target}"),
            Some(Body::Single(single)) => single,
            Some(Body::Class(class)) => {
                let posed = |it: &Question| {
                    let cards =
                        Vec::from_iter(it.puzzle.cards.iter().map(i64::to_string)).join(" ");
                    format!(
                        "{} ({cards} = {})",
                        it.answer.quoted(),
                        it.puzzle.target.unwrap_or(target)
                    )
                };
                return format!(
                    "{form}; answers from {}",
                    listed(class.questions.iter().map(posed))
                );
            }
        };
        let source = &single.source;
        let hand = format!(
            "hand from {}",
            listed(source.hand.iter().map(Field::quoted))
        );
        let mut parts = Vec::from_iter((self.kind != Kind::List).then_some(hand));
        parts.push(
            match (source.target.as_ref().map(Field::quoted), reading.target) {
                _ if reading.target_last => "target from the hand's last number".to_owned(),
                (Some(field), None) => format!("target from {field}"),
                (Some(field), _) => format!("target from {field}, or {target} where that is empty"),
                (None, _) => format!("target {target}"),
            },
        );
        parts.extend(
            single
                .answer
                .iter()
                .map(|it| format!("answer from {}", it.quoted())),
        );
        format!("{form}; {}", parts.join(", "))
    }

    /// Whether the rows, or a class's key, say by which rules they are played.
    pub fn has_own_rules(&self) -> bool {
        let single = self.usual_mapping().and_then(Mapping::single);
        let has_rules = single.is_some_and(|it| it.source.rules.is_some())
            || self.questions().iter().any(|it| it.puzzle.rules.is_some());
        has_rules && self.options.reading.rules.is_none()
    }
}

#[inline]
fn has_same_names(row: &Row, other: &Row) -> bool {
    row.len() == other.len() && row.iter().zip(other).all(|(a, b)| a.0 == b.0)
}

/// Whether a row's objects have keys that those of `head` lack, of which one could be the target.
fn nests_more(row: &Row, head: &Row) -> bool {
    row.iter()
        .zip(head)
        .any(|(own, usual)| match (&own.1, &usual.1) {
            (Value::Object(own), Value::Object(usual)) => {
                !has_same_names(own, usual) || nests_more(own, usual)
            }
            (Value::Object(_), _) => true,
            (Value::Str(text), _) => text.starts_with('{') && text.contains("target"),
            _ => false,
        })
}

/// Whether text holds only what is left of an empty row, or a Markdown fence.
fn is_blank(text: &str) -> bool {
    let is_empty = |c: char| c.is_whitespace() || ",;|\"`\x1a".contains(c);
    let is_language = |name: &str| name.trim_end().bytes().all(|b| b.is_ascii_alphabetic());
    text.chars().all(is_empty) || text.strip_prefix("```").is_some_and(is_language)
}

/// Whether text is blank, or dashes that only draw a line.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_drawn = |c: char| c.is_whitespace() || "-:|+=".contains(c);
    is_blank(text) || (text.chars().all(is_drawn) && text.contains(['-', '=']))
}

/// Adds those of some names that are lacking. A name that they have twice is needed twice.
pub(crate) fn unite<'a>(all: &mut Vec<String>, names: impl Iterator<Item = &'a str>) {
    let mut spare = Map::<String, usize>::default();
    for name in &*all {
        *spare.entry(name.to_ascii_lowercase()).or_default() += 1;
    }
    for name in names {
        match spare.get_mut(&name.to_ascii_lowercase()) {
            Some(count @ 1..) => *count -= 1,
            _ => all.push(name.to_owned()),
        }
    }
}
