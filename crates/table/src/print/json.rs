//! A row of output as a line of JSON.

use make24::Target;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::{Copied, Printer};
use crate::cell::{self, Value};
use crate::work::{Job, Outcome, Worked};

#[derive(Serialize)]
struct Line<'a, T> {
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
    copied: (&'a [String], &'a [Copied<'a, 'a>]),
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
    Other(Json),
}

fn as_map<S: Serializer>(fields: &(&[String], &[Copied]), out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.0.iter().zip(fields.1.iter().map(|it| Own(&it.1))))
}

/// A value of the input's.
struct Own<'a>(&'a Value<'a>);

impl Serialize for Own<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Null => out.serialize_unit(),
            Value::Bool(flag) => flag.serialize(out),
            Value::Int(number) => number.serialize(out),
            Value::Float(number) => number.serialize(out),
            Value::BigInt(it) if it.bits() < 127 => i128::try_from(it).ok().serialize(out),
            Value::Array(items) => out.collect_seq(items.iter().map(Own)),
            Value::Object(members) => out.collect_map(members.iter().map(|it| (&it.0, Own(&it.1)))),
            text => cell::text(text).serialize(out),
        }
    }
}

impl Printer {
    #[inline]
    pub(super) fn write_json<J: Job>(
        &self,
        worked: &Worked<J>,
        out: &mut Vec<u8>,
        json: &mut Vec<u8>,
    ) {
        let values = self.values(worked);
        let (all, has_marks) = (
            &worked.outcomes,
            self.has_marks() && worked.mapping.is_some(),
        );
        for outcome in &all[..if has_marks { 1 } else { all.len() }] {
            let body = match &outcome.result {
                _ if has_marks => Body::Other(self.marks(worked)),
                Err(it) => Body::Other(json!({"error": (self.spell)(it), "line": worked.line})),
                Ok((cards, rules, output)) => Body::Done {
                    cards,
                    target: rules.target(),
                    output,
                },
            };
            let line = Line {
                row: worked.number,
                file: self.file(worked),
                sample: outcome.sample,
                question: outcome.question.filter(|_| !has_marks),
                body,
                copied: (&self.copied, &values),
            };
            // The writer first clears whatever room its buffer has, so it gets a small one.
            jiter::serde::write_to_vec(json, &line).expect("its keys are all strings");
            out.append(json);
            json.shrink_to(512);
            out.push(b'\n');
        }
    }

    fn marks<J: Job>(&self, worked: &Worked<J>) -> Json {
        let marks = Vec::from_iter(worked.outcomes.iter().map(Outcome::mark));
        let mut line = json!({"marks": marks, "score": worked.score(), "out_of": marks.len()});
        if let Some(error) = worked.outcomes.iter().find_map(Outcome::error) {
            line["error"] = (self.spell)(error).into();
        }
        line
    }
}
