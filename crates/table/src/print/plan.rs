//! Which of the input's fields are copied to the output, and what they are called there.

use std::borrow::Cow;

use crate::cell::Value;
use crate::layout::{Layout, unite};
use crate::work::Worked;

/// The keys that any row of JSON may have, besides a job's own.
const KEYS: [&str; 6] = ["row", "cards", "target", "line", "span", "sample"];

pub(super) struct Plan {
    /// The fields of all the files, if those are copied. Otherwise those of `keep` are.
    all: Option<Vec<String>>,
    /// The names in the output of the fields that are copied.
    pub copied: Vec<String>,
    /// The columns of CSV that follow them.
    pub own: Vec<String>,
    pub has_questions: bool,
    pub has_sample: bool,
    pub has_file: bool,
}

impl Plan {
    /// There is one layout at least. `columns` are the job's.
    pub fn new(columns: &[&str], is_csv: bool, layouts: &[&Layout], has_file: bool) -> Self {
        let options = &layouts[0].options;
        let has_questions = layouts.iter().any(|it| !it.questions().is_empty());
        let has_sample = is_csv && layouts.iter().any(|it| it.has_samples);
        let (mut all, mut own) = (Vec::new(), Vec::new());
        for layout in layouts {
            unite(&mut all, layout.copied().into_iter());
            let headings = layout.questions().iter().map(|it| &*it.answer.name);
            unite(&mut own, headings.filter(|_| options.marks));
        }
        let names = match (options.marks, has_questions) {
            (true, _) => [&["score", "out_of", "error"][..], &[]],
            (false, true) => [&["question", "cards", "target", "answer"], columns],
            (false, false) => [columns, &[]],
        };
        let names = names
            .concat()
            .into_iter()
            .chain(has_sample.then_some("sample"));
        own.extend(names.chain(has_file.then_some("file")).map(str::to_owned));
        let all = ((is_csv || has_questions) && options.keep.is_empty()).then_some(all);
        let rename = |name: &String| {
            let is_key = KEYS.contains(&&**name) || (options.marks && name == "marks");
            let is_taken = own.contains(name) || (!is_csv && is_key);
            format!("{}{name}", if is_taken { "input_" } else { "" })
        };
        let copied = all
            .as_ref()
            .unwrap_or(&options.keep)
            .iter()
            .map(rename)
            .collect();
        Self {
            all,
            copied,
            own,
            has_questions,
            has_sample,
            has_file,
        }
    }

    /// The value of each field that is copied, with the row's column for it if it is a whole cell.
    #[inline]
    pub fn values<'r, 'v, T>(
        &self,
        worked: &'r Worked<'v, T>,
    ) -> Vec<(Option<usize>, Cow<'r, Value<'v>>)> {
        let (row, null) = (&worked.row, (None, Cow::Owned(Value::Null)));
        let Some(all) = &self.all else {
            let kept = |at: usize| {
                let field = worked.mapping.as_ref()?.kept[at].as_ref()?;
                Some((field.is_own().then_some(field.column), field.get(row)))
            };
            return (0..self.copied.len())
                .map(|at| kept(at).unwrap_or(null.clone()))
                .collect();
        };
        let mut is_free = vec![true; row.len()];
        let mut place = |(at, name): (usize, &String)| {
            let fits = |&it: &usize| is_free[it] && row[it].0.eq_ignore_ascii_case(name);
            let found = (at..row.len()).chain(0..at.min(row.len())).find(fits)?;
            is_free[found] = false;
            Some((Some(found), Cow::Borrowed(&row[found].1)))
        };
        all.iter()
            .enumerate()
            .map(|it| place(it).unwrap_or(null.clone()))
            .collect()
    }

    /// Whether every field of a row should have a column.
    pub fn copies_all(&self) -> bool {
        self.all.is_some() && !self.has_questions
    }
}
