//! How a file's records become rows, and where those have their fields.

use std::borrow::Cow;
use std::sync::Arc;

use card_core::hash::Map;
use make24::Target;

use crate::cell::hand::Spelling;
use crate::cell::replies::Replies;
use crate::cell::{self, Row, Value, has_same_names, is_rule, shown};
use crate::choose::{Field, Mapping, Question, has_hand, heading, names};
use crate::limits::COLUMNS;
use crate::options::Options;
use crate::problem::{Result, bail, ensure, listed, problem, quoted};
use crate::source::{self, Batch, Form, Kind, Record};

/// What answers can be grouped by, unless the file has a field of that name.
const COMPUTED_GROUPS: [&str; 5] = ["file", "question", "level", "hand-size", "hand_size"];

pub(crate) type OwnedRow<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

/// What was found out about a file from its start.
#[derive(Default)]
pub struct Layout {
    /// The file's name.
    pub name: String,
    /// Whether the first rows have several answers each: a class's, or samples.
    pub has_several: bool,
    /// Whether later rows could have fields that the first ones lack.
    pub(crate) may_gain_fields: bool,
    pub(crate) options: Options,
    pub(crate) form: Form,
    pub(crate) spelling: Spelling,
    /// The mapping of a table, or of the rows of JSON that have the fields of `head`. Without it,
    /// nothing is known until the rows come.
    pub(crate) usual: Option<Mapping>,
    head: OwnedRow<'static>,
}

impl Layout {
    /// Chooses the fields from the first records. Where those differ, the commonest kind counts.
    pub(crate) fn survey(&mut self, batch: &Batch) -> Result<()> {
        let texts = (0..batch.records.len()).map(|at| batch.get(at));
        let counts = Spelling::starts_a_count(texts.clone().flatten().next().unwrap_or(""));
        self.spelling.counted = counts && self.form.kind == Kind::List;
        self.spelling.target_last = self.options.reading.target_last;
        let read = Vec::from_iter(texts.map(|it| self.row(it?)));
        let header = self.form.names.iter().map(|it| (it.into(), Value::Null));
        let header = self.is_table().then(|| Vec::from_iter(header));
        let all = Vec::from_iter(read.iter().flatten().map(|row| &row[..]));
        let like = |head| all.iter().filter(move |it| has_same_names(it, head));
        // A line of metadata may stand before a single row, and a null where others have an object.
        let objects = |row: &Row| row.iter().filter(|it| cell::may_be_object(&it.1)).count();
        let rank = |it: &_| (like(*it).count(), has_hand(it), objects(it));
        let commonest = all.iter().rev().copied().max_by_key(rank);
        let Some(head) = commonest.or(header.as_deref()) else {
            let broken = read.into_iter().find_map(Result::err);
            return Err(broken.unwrap_or_else(|| problem!("the file holds no rows")));
        };
        let rows = Vec::from_iter(like(head).copied());
        let mapping = Mapping::new(head, &rows, &self.options, self.spelling)?;
        self.require_fit(&mapping)?;

        let answer = mapping.questions[0].answer.as_ref();
        let cell = |row: &&'_ Row<'_>| Some(answer?.replies(row, self.is_table()).to_static());
        let are_samples = |cell: Value| Replies::read(&cell).is_ok_and(|it| it.are_samples);
        let has_samples = rows.iter().filter_map(cell).any(are_samples);
        let mut names = self.form.names.clone();
        for row in all.iter() {
            unite(&mut names, row.iter().map(|it| &*it.0));
        }
        let owned = |it: &(Cow<str>, Value)| (it.0.to_string().into(), it.1.to_static());
        (self.head, self.form.names) = (head.iter().map(owned).collect(), names);
        self.has_several = has_samples || mapping.pupil.is_some();
        self.usual = Some(mapping);
        Ok(())
    }

    /// Refuses a mapping that lacks a field which an option names, or a target which a title does.
    fn require_fit(&self, mapping: &Mapping) -> Result<()> {
        let by = self.options.group_by.as_deref().unwrap_or_default();
        let is_computed = COMPUTED_GROUPS.contains(&by);
        let group = mapping.group.iter().filter(|_| !is_computed);
        let mut given = mapping.kept.iter().chain(group);
        let is_open = mapping.questions.iter().any(|it| it.is_open);
        for title in self.form.titles.iter().filter(|_| is_open) {
            if let Some(target) = heading::target(title).filter(|it| *it != 24) {
                bail!({quoted(title)} " could name the target: give " target " {target} if it "
                    "does, or else 24");
            }
        }
        given.try_for_each(|it| it.clone().map(drop))
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.form.kind, Kind::List | Kind::Table(_))
    }

    /// Whether each row is a pupil's, with a column for each question.
    pub fn is_class(&self) -> bool {
        self.usual.as_ref().is_some_and(|it| it.pupil.is_some())
    }

    /// Whether the file's size is about that of its rows, for it is not packed.
    pub fn is_plain(&self) -> bool {
        self.form.container.is_none()
    }

    pub(crate) fn questions(&self) -> &[Question] {
        self.usual.as_ref().map_or(&[], |it| &it.questions)
    }

    /// Whether a record is a row, and not one to pass over: a title, an empty one, a comment, a
    /// Markdown table's dashes, or the header again.
    #[inline]
    pub(crate) fn is_row(&self, record: &Record) -> bool {
        let (mut cells, reading) = (
            source::cells(record.text()).map(str::trim),
            &self.options.reading,
        );
        let is_blank = record.text.is_ok() && is_rule(record.text());
        let is_other = match self.form.kind {
            Kind::List => cells.next().is_some_and(|it| it.starts_with('#')),
            Kind::Table(_) => !reading.no_header && cells.eq(&self.form.names),
            _ => return !is_blank || reading.replies_to_every_line(),
        };
        record.line > self.form.top && !is_blank && !is_other
    }

    #[inline]
    pub(crate) fn row<'a>(&'a self, text: &'a str) -> Result<OwnedRow<'a>> {
        let names = &self.form.names;
        if self.form.kind == Kind::List {
            let name = names.first().map_or("hand", |it| it);
            return Ok(vec![(name.into(), Value::Str(source::line(text).into()))]);
        } else if self.is_table() {
            let mut cells = source::cells(text).map(|it| Value::Str(it.into()));
            let cell = |name: &'a String| (name.into(), cells.next().unwrap_or(Value::Null));
            let row = names.iter().map(cell).collect();
            ensure!(
                cells.all(|it| cell::is_blank(&it)),
                "the row has more cells than the header: one that holds the separator needs quotes"
            );
            return Ok(row);
        }
        let json = text.strip_prefix('\u{feff}').unwrap_or(text);
        ensure!(!json.trim_start().is_empty(), "the line is empty");
        let row: OwnedRow = match cell::parse(json)? {
            Value::Object(row) => Arc::unwrap_or_clone(row),
            Value::Array(cells) if self.options.reading.no_header => {
                let names = (1..).map(|number: usize| number.to_string().into());
                names.zip(Arc::unwrap_or_clone(cells)).collect()
            }
            hand => vec![("hand".into(), hand)],
        };
        ensure!(row.len() <= COLUMNS, "the row has more than " {COLUMNS} " fields");
        Ok(row)
    }

    /// The usual mapping, or the row's own if its fields differ.
    #[inline]
    pub(crate) fn mapping(&self, row: &Row) -> Result<Cow<'_, Mapping>> {
        match &self.usual {
            Some(it) if self.is_table() || is_like(row, &self.head, !it.has_target()) => {
                Ok(Cow::Borrowed(it))
            }
            _ => Mapping::new(row, &[row], &self.options, self.spelling).map(Cow::Owned),
        }
    }

    /// The kind of file, and where the hand, the target and the answer come from, in words.
    pub fn describe(&self) -> String {
        let (form, reading) = (self.form.describe(), &self.options.reading);
        let target = reading.target.unwrap_or(Target::USUAL);
        let posed = |it: &Question| {
            let (name, puzzle) = (names(&it.answer), &it.set.as_ref()?.1);
            let (cards, target) = (
                card_core::spaced(&puzzle.cards),
                puzzle.target.unwrap_or(target),
            );
            Some(format!("{name} ({cards} = {target})"))
        };
        let question = match self.questions() {
            [] => return format!("{form}; fields found in each row, or else target {target}"),
            [question] if !self.is_class() => question,
            all => {
                return format!(
                    "{form}; answers from {}",
                    listed(all.iter().filter_map(posed))
                );
            }
        };
        let target = match (question.target.as_ref().map(Field::quoted), reading.target) {
            _ if reading.target_last => "from the hand's last number".to_owned(),
            (Some(field), None) => format!("from {field}"),
            (Some(field), _) => format!("from {field}, or {target} where that is empty"),
            (None, _) => target.to_string(),
        };
        let (hand, answer) = (names(&question.hand), names(&question.answer));
        let hand = shown((self.form.kind != Kind::List).then(|| format!("hand from {hand}, ")));
        let answer = shown((!answer.is_empty()).then(|| format!(", answer from {answer}")));
        format!("{form}; {hand}target {target}{answer}")
    }

    /// Whether the rows, or a class's key, say by which rules they are played.
    pub fn has_own_rules(&self) -> bool {
        let in_key = self.options.key.iter().any(|it| it.rules.is_some());
        let in_rows = self.questions().iter().any(|it| it.rules.is_some());
        self.options.reading.rules.is_none() && (in_key || in_rows)
    }
}

/// Whether a row has the fields of `head` and, if it is looked at `deeply`, no target within them.
#[inline]
fn is_like(row: &Row, head: &Row, deeply: bool) -> bool {
    let is_like = |pair: (&Value, &Value)| match pair {
        (Value::Object(own), Value::Object(usual)) => is_like(own, usual, true),
        (Value::Str(text), _) => !(text.starts_with('{') && text.contains("target")),
        (own, _) => cell::members(own).is_none(),
    };
    let mut pairs = row.iter().zip(head).map(|(a, b)| (&a.1, &b.1));
    has_same_names(row, head) && (!deeply || pairs.all(is_like))
}

/// Adds those of some names that are lacking. A name that they have twice is needed twice.
pub(crate) fn unite(all: &mut Vec<String>, names: impl IntoIterator<Item = impl AsRef<str>>) {
    let mut spare = Map::<String, usize>::default();
    for name in &*all {
        *spare.entry(name.to_ascii_lowercase()).or_default() += 1;
    }
    for name in names {
        match spare.get_mut(&name.as_ref().to_ascii_lowercase()) {
            Some(count @ 1..) => *count -= 1,
            _ => all.push(name.as_ref().to_owned()),
        }
    }
}
