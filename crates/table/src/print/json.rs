//! A row of output as a line of JSON.

use std::borrow::Cow;

use make24::Target;
use serde::{Serialize, Serializer};

use super::Printer;
use crate::cell::{self, Value};
use crate::work::{Job, Worked};

#[derive(Serialize)]
struct Printed<'a, T> {
    row: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<usize>,
    #[serde(flatten)]
    body: Body<'a, T>,
    #[serde(flatten, serialize_with = "as_map")]
    copied: &'a [(&'a str, Cow<'a, Value<'a>>)],
}

#[derive(Serialize)]
#[serde(untagged)]
enum Body<'a, T> {
    Done {
        cards: &'a [i64],
        target: Target,
        #[serde(flatten)]
        output: &'a T,
    },
    Marks {
        marks: Vec<Option<bool>>,
        score: usize,
        out_of: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    },
    Failed {
        error: String,
        line: u64,
    },
}

fn as_map<S: Serializer>(fields: &&[(&str, Cow<Value>)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.iter().map(|(name, value)| (name, Copied(value))))
}

/// A value of the input's.
struct Copied<'a>(&'a Value<'a>);

impl Serialize for Copied<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Null => out.serialize_unit(),
            Value::Bool(flag) => flag.serialize(out),
            Value::Int(number) => number.serialize(out),
            Value::Float(number) => number.serialize(out),
            Value::BigInt(number) => match i128::try_from(number) {
                Ok(number) => number.serialize(out),
                Err(_) => cell::text(self.0).serialize(out),
            },
            Value::Str(text) => text.serialize(out),
            Value::Array(items) => out.collect_seq(items.iter().map(Copied)),
            Value::Object(members) => {
                out.collect_map(members.iter().map(|it| (&it.0, Copied(&it.1))))
            }
        }
    }
}

impl<J: Job> Printer<'_, J> {
    #[inline]
    pub(super) fn write_json(&self, worked: &Worked<J::Output>, out: &mut Vec<u8>) {
        let copied = self.plan.copied.iter().zip(self.plan.values(worked));
        let copied = &Vec::from_iter(copied.map(|(name, (_, value))| (&**name, value)));
        let mut write = |sample, question, body| {
            let (row, file) = (
                worked.number,
                self.plan.has_file.then_some(&*worked.layout.name),
            );
            let printed = Printed {
                row,
                file,
                sample,
                question,
                body,
                copied,
            };
            // The writer first clears whatever room its buffer has, so it gets a small one.
            let mut line = Vec::with_capacity(512);
            jiter::serde::write_to_vec(&mut line, &printed).expect("its keys are all strings");
            out.append(&mut line);
            out.push(b'\n');
        };
        if worked.layout.options.marks && worked.mapping.is_some() {
            let marks = Vec::from_iter(worked.marks::<J>());
            let (score, out_of) = (worked.score::<J>(), marks.len());
            let error = self.first_error(worked);
            return write(
                None,
                None,
                Body::Marks {
                    marks,
                    score,
                    out_of,
                    error,
                },
            );
        }
        for outcome in &worked.outcomes {
            let body = match &outcome.result {
                Ok(done) => Body::Done {
                    cards: &done.cards,
                    target: done.rules.target(),
                    output: &done.output,
                },
                Err(error) => Body::Failed {
                    error: error.spell(self.spelling),
                    line: worked.line,
                },
            };
            write(outcome.sample, outcome.question, body);
        }
    }
}
