//! Judging the answers in a file.

use card_core::Problem;
use make24::{Checker, Control, Game, Reason, Rules, Target, Verdict};
use serde::Serialize;

use crate::cell;
use crate::layout::Kind;
use crate::options::Options;
use crate::print::{Format, Printer, shown};
use crate::problem::Result;
use crate::reader::Reader;
use crate::summary::{Score, Summaries, Summary};
use crate::work::{Job, Worked};

/// The job of judging answers.
#[derive(Clone, Copy, Debug)]
pub struct Grader(Checker);

impl Grader {
    /// Judges by the rule that the options choose.
    pub fn new(options: &Options) -> Self {
        Self(
            Checker::default()
                .with_strict(options.strict)
                .with_final(options.r#final)
                .with_thinking(options.thinking),
        )
    }
}

impl Job for Grader {
    type Output = Verdict;
    type Class = Reason;
    const COLUMNS: &[&str] = &[
        "correct",
        "reason",
        "value",
        "extracted",
        "message",
        "error",
        "source",
    ];

    #[inline]
    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        answer: &str,
        _: &Control,
    ) -> Result<Verdict, make24::Error> {
        self.0.check(rules, cards, answer)
    }

    fn class(verdict: &Verdict) -> Reason {
        verdict.reason
    }

    fn is_right(verdict: &Verdict) -> bool {
        verdict.correct
    }

    fn cells(verdict: &Verdict) -> Vec<String> {
        vec![
            verdict.correct.to_string(),
            verdict.reason.to_string(),
            shown(verdict.value.as_ref()),
            verdict.extracted.clone(),
            verdict.message.clone(),
            shown(verdict.source),
        ]
    }
}

/// A whole file, graded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Graded {
    /// The kind of file and the fields that were chosen, in words.
    pub description: String,
    /// The input's columns. Of a class's, they are those about the pupil.
    pub columns: Vec<String>,
    /// A class's questions. There are none where each row has its own puzzle.
    pub questions: Vec<GradedQuestion>,
    /// The rows, in order.
    pub rows: Vec<GradedRow>,
    /// The verdicts, or a class's marks, as CSV with the input's separator that is safe to open in
    /// a spreadsheet.
    pub csv: String,
    /// The totals, with pass@1.
    pub summary: Summary,
}

/// A column of a class's answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GradedQuestion {
    /// From 1.
    pub number: usize,
    /// The column's name.
    pub heading: String,
    /// The hand.
    pub cards: Vec<i64>,
    /// The number to make.
    pub target: Target,
}

/// A row of a graded file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GradedRow {
    /// A cell for each of the columns.
    pub cells: Vec<String>,
    /// One for each question or sample, or else one in all.
    pub marks: Vec<Mark>,
    /// How many of them are correct.
    pub score: usize,
    /// How many there are.
    pub out_of: usize,
}

/// An answer, with its verdict or else why it could not be read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The answer as the file has it.
    pub answer: String,
    /// The verdict.
    pub verdict: Option<Verdict>,
    /// Why there is none.
    pub error: Option<Problem>,
}

/// Grades a file that is small enough to hold, on this thread. `name` is for messages.
///
/// Whatever is unusual in the `rules` counts as an option, unless the options say otherwise.
pub fn grade_file(name: &str, bytes: Vec<u8>, options: &Options, rules: &Rules) -> Result<Graded> {
    let mut options = options.clone();
    let reading = &mut options.reading;
    reading.target = reading
        .target
        .or(Some(rules.target()).filter(|it| *it != Target::USUAL));
    reading.rules = reading
        .rules
        .or(Some(rules.game()).filter(|it| *it != Game::default()));
    reading.operations = reading
        .operations
        .or(Some(rules.operations()).filter(|it| !it.is_all()));
    reading.whole_steps |= rules.whole_steps();
    (options.group_by, options.marks) = (None, false);
    let mut reader = Reader::of_answers(name, bytes.into(), &options)?;
    reader.mark_any_class();
    let (layout, grader) = (reader.layout().clone(), Grader::new(&options));
    let separator = match layout.kind {
        Kind::Table(separator @ (b';' | b'\t')) if reader.position().is_some() => separator,
        _ => b',',
    };
    let spelling = |name: &str| format!("`{name}`");
    let printer = Printer::new(&grader, Format::Csv(separator), &[&layout], false, spelling);
    let (mut csv, mut graded, mut summaries) = (printer.header(), Vec::new(), Summaries::default());
    while let Some(rows) = reader.rows()? {
        for index in 0..rows.count() {
            let worked = rows
                .work(index, &grader, &Control::new())
                .map_err(Problem::new)?;
            printer.write_csv(&worked, separator, &mut csv);
            summaries.add(Score::all::<Grader>(&worked));
            graded.push(graded_row(printer.copied_cells(&worked), worked));
        }
    }
    let questions = layout.questions().iter().map(|it| GradedQuestion {
        number: it.number,
        heading: it.answer.name.clone(),
        cards: it.puzzle.cards.clone(),
        target: it
            .puzzle
            .target
            .or(options.reading.target)
            .unwrap_or(Target::USUAL),
    });
    Ok(Graded {
        description: layout.describe(),
        columns: printer.copied().to_vec(),
        questions: questions.collect(),
        rows: graded,
        csv: String::from_utf8_lossy(&csv).into_owned(),
        summary: summaries.finish(&[1]).remove(0),
    })
}

fn graded_row(cells: Vec<String>, worked: Worked<Verdict>) -> GradedRow {
    let (score, out_of) = (worked.score::<Grader>(), worked.outcomes.len());
    let field = worked
        .mapping
        .as_ref()
        .and_then(|it| it.single()?.answer.as_ref());
    let whole = shown(field.map(|it| cell::text(&it.get(&worked.row)).into_owned()));
    let marks = worked.outcomes.into_iter().map(|it| Mark {
        answer: if it.sample.or(it.question).is_some() {
            it.answer
        } else {
            whole.clone()
        },
        error: it.result.as_ref().err().cloned(),
        verdict: it.result.ok().map(|done| done.output),
    });
    GradedRow {
        cells,
        marks: marks.collect(),
        score,
        out_of,
    }
}
