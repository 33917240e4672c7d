//! From a task's records to the text of their results.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::anyhow;
use make24::{Control, Error, Stop};

use super::{Batch, Job, Object};
use crate::make24::sheet;
use crate::make24::table::{Layout, Mapping, Records, Row, decode};

/// The keys that any row of JSON may have.
const ROW_KEYS: [&str; 6] = ["row", "cards", "target", "line", "error", "span"];
/// Room for a usual row of output.
const ROW_BYTES: usize = 256;

/// What some rows came to.
pub struct Tally<C> {
    pub out: Vec<u8>,
    pub classes: BTreeMap<C, u64>,
    pub errors: Vec<String>,
    /// Whether a row had a field for which the CSV has no column.
    pub dropped_fields: bool,
    pub stopped: Option<Stop>,
}

pub struct Worker<'a, J> {
    batch: &'a Batch<'a>,
    job: &'a J,
    layout: &'a Layout,
    csv: bool,
    /// The names in the output of the input's fields that are copied.
    copied: Vec<String>,
}

impl<'a, J: Job> Worker<'a, J> {
    pub fn new(batch: &'a Batch, job: &'a J, layout: &'a Layout, csv: bool) -> Self {
        let keep = &batch.wanted.flags.keep;
        let names = if csv && keep.is_empty() {
            &layout.names
        } else {
            keep
        };
        let own = if csv { &["error"][..] } else { &ROW_KEYS };
        let rename = |name: &String| match J::KEYS.iter().chain(own).any(|key| key == name) {
            true => format!("input_{name}"),
            false => name.clone(),
        };
        let copied = names.iter().map(rename).collect();
        Self {
            batch,
            job,
            layout,
            csv,
            copied,
        }
    }

    /// What is printed before the first row.
    pub fn header(&self) -> Vec<u8> {
        if !self.csv {
            return Vec::new();
        }
        let mut header = Vec::from(if self.batch.sheet.bom { "\u{feff}" } else { "" });
        let own = J::KEYS.iter().chain(&["error"]).copied();
        sheet::write_row(
            &mut header,
            self.copied.iter().map(String::as_str).chain(own),
        );
        header
    }

    /// Works through rows whose numbers start at `first`.
    pub fn task(&self, rows: &Records, first: u64, control: &Control) -> Tally<J::Class> {
        let mut tally = Tally {
            out: Vec::with_capacity(rows.count() * ROW_BYTES),
            classes: BTreeMap::new(),
            errors: Vec::new(),
            dropped_fields: false,
            stopped: control.stopped().filter(|_| rows.count() > 0),
        };
        if tally.stopped.is_some() {
            return tally;
        }
        let wanted = &self.batch.wanted;
        for (number, (record, text)) in (first..).zip(rows.iter()) {
            let text = decode(text);
            let (mut row, mut mapping) = (Row::default(), None);
            let mut work = || {
                row = record
                    .problem
                    .map_or_else(|| self.layout.row(&text, wanted), |why| Err(anyhow!(why)))?;
                let entry =
                    wanted.entry(&row, mapping.insert(self.layout.mapping(&row, wanted)?))?;
                let rules = entry
                    .target
                    .map_or(Ok(self.batch.rules), |it| self.batch.rules.with_target(it))?;
                let result = self.job.work(&rules, &entry, control)?;
                anyhow::Ok((entry.cards, rules.target(), result))
            };
            let outcome = match work() {
                Ok(done) => {
                    *tally.classes.entry(J::class(&done.2)).or_insert(0) += 1;
                    Ok(done)
                }
                Err(error) => {
                    if let Some(&Error::Stopped(stop)) = error.downcast_ref() {
                        tally.stopped = Some(stop);
                        break;
                    }
                    let message = format!("line {}: {error:#}", record.line);
                    tally.errors.push(message.clone());
                    Err(message)
                }
            };
            if self.csv {
                self.write_csv(
                    &mut tally,
                    &row,
                    mapping.as_deref(),
                    outcome.map(|done| done.2),
                );
                continue;
            }
            let mut object = Object::open(&mut tally.out, number);
            match outcome {
                Ok((cards, target, result)) => {
                    object.field("cards", &cards);
                    object.field("target", &target);
                    J::fields(&result, &mut object);
                }
                Err(error) => {
                    object.field("error", &error);
                    object.field("line", &record.line);
                }
            }
            for (i, name) in self.copied.iter().enumerate() {
                let column = mapping.as_ref().and_then(|mapping| mapping.kept[i]);
                object.copy(name, &column.map(|column| row.cell(column)));
            }
            object.close();
        }
        tally
    }

    fn write_csv(
        &self,
        tally: &mut Tally<J::Class>,
        row: &Row,
        mapping: Option<&Mapping>,
        outcome: Result<J::Result, String>,
    ) {
        let all = self.batch.wanted.flags.keep.is_empty();
        let names = &self.layout.names;
        let column = |i: usize| match &row.names {
            _ if !all => mapping?.kept[i],
            Some(own) => own.iter().position(|name| *name == names[i]),
            None => Some(i),
        };
        tally.dropped_fields |= all
            && outcome.is_ok()
            && match &row.names {
                Some(own) => own
                    .iter()
                    .any(|name| !names.iter().any(|known| known == name)),
                None => row.width() > names.len(),
            };
        let copied = (0..self.copied.len())
            .map(|i| column(i).map(|it| row.cell(it).text()).unwrap_or_default());
        let (own, error) = match outcome {
            Ok(result) => (J::cells(result), String::new()),
            Err(error) => (vec![String::new(); J::KEYS.len()], error),
        };
        sheet::write_row(
            &mut tally.out,
            copied.chain(own.into_iter().chain([error]).map(Cow::Owned)),
        );
    }
}
