//! A row of output as a line of CSV.

use std::borrow::Cow;

use super::{Copied, Format, Printer};
use crate::cell::{self, Row, Value, shown};
use crate::sheet::write_cells;
use crate::work::{Job, Worked};

impl Printer {
    /// The line that goes before the rows, if the format has one.
    pub fn header(&self) -> Vec<u8> {
        let (mut out, own) = (Vec::new(), self.own.iter().copied());
        if self.format == Format::Csv {
            let names = self.copied.iter().map(String::as_str).chain(own);
            write_cells(&mut out, self.separator, names.map(|it| (it, true)));
        }
        out
    }

    pub(crate) fn write_csv<J: Job>(&self, worked: &Worked<J>, out: &mut Vec<u8>) {
        let (values, all) = (self.values(worked), &worked.outcomes);
        let questions = worked.mapping.iter().flat_map(|it| &it.questions);
        let answers = questions.flat_map(|it| &it.answer).filter(|it| it.is_own());
        for outcomes in all.chunks(if self.has_marks() { all.len() } else { 1 }) {
            let (first, done) = (&outcomes[0], outcomes[0].result.as_ref().ok());
            // A mark, or one sample, stands in place of an answer.
            let copied = values.iter().map(|(column, value)| {
                let question = answers.clone().position(|it| Some(it.column) == *column);
                let text = match question {
                    Some(at) if self.has_marks() => shown(all[at].mark().map(u8::from)).into(),
                    Some(_) if first.sample.is_some() => Cow::from(&first.answer),
                    _ => cell::text(value),
                };
                (text, question.is_some())
            });
            let mut cells = done.map_or(Vec::new(), |it| J::cells(&it.2)).into_iter();
            let own = self.own.iter().map(|&name| match name {
                "question" => shown(first.question),
                "cards" => shown(done.map(|it| card_core::spaced(&it.0))),
                "target" => shown(done.map(|it| it.1.target())),
                "answer" => first.answer.clone(),
                "score" => shown(worked.mapping.as_ref().map(|_| worked.score())),
                "out_of" => shown(worked.mapping.as_ref().map(|_| all.len())),
                "error" => shown(outcomes.iter().find_map(|it| it.error()).map(self.spell)),
                "sample" => shown(first.sample),
                "file" => worked.layout.name.clone(),
                "other_fields" => others(&worked.row, &values),
                _ => cells.next().unwrap_or_default(),
            });
            let line = copied.chain(own.map(|it| (it.into(), true)));
            write_cells(out, self.separator, line);
        }
    }
}

/// The fields of a row that have no column, as JSON.
fn others(row: &Row, copied: &[Copied]) -> String {
    let mut others = Vec::from_iter(row.iter().map(Some));
    (copied.iter().flat_map(|it| it.0)).for_each(|at| others[at] = None);
    let others = Vec::from_iter(others.into_iter().flatten().cloned());
    shown((!others.is_empty()).then(|| cell::text(&Value::Object(others.into())).into_owned()))
}
