//! `cardsharp make24 grade`.

use std::path::PathBuf;

use anyhow::Result;
use make24::{Control, Error, Reason, Rules, Verdict};

use super::batch::{Batch, Job, Object};
use super::flags::RuleFlags;
use super::sheet::SheetFlags;
use super::table::{Entry, FileFlags, Wanted};
use crate::context::{Context, Status};
use crate::output::spaced;

#[derive(clap::Args)]
pub struct Args {
    /// The file, with a hand and an answer in each row; - is stdin
    file: PathBuf,
    /// The field that holds the answer
    #[arg(long, value_name = "FIELD", help_heading = "Files")]
    answer_column: Option<String>,
    #[command(flatten)]
    flags: FileFlags,
    #[command(flatten)]
    sheet: SheetFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let batch = Batch {
        path: &args.file,
        wanted: Wanted {
            flags: &args.flags,
            answer: Some(args.answer_column.as_deref()),
            target: args.rules.target,
        },
        rules: args.rules.rules()?,
        sheet: &args.sheet,
        time_limit: None,
    };
    batch.run(&Grader, context)
}

struct Grader;

impl Job for Grader {
    type Result = Verdict;
    type Class = Reason;
    const KEYS: &[&str] = &["correct", "reason", "value", "extracted", "message"];
    const TASK_ROWS: usize = 256;

    fn work(&self, rules: &Rules, entry: &Entry, _: &Control) -> Result<Verdict, Error> {
        make24::check(rules, &entry.cards, &entry.answer)
    }

    fn class(verdict: &Verdict) -> Reason {
        verdict.reason
    }

    fn fields(verdict: &Verdict, object: &mut Object) {
        object.field("correct", &verdict.correct);
        object.field("reason", &verdict.reason);
        object.field("value", &verdict.value);
        object.text("extracted", &verdict.extracted);
        object.text("message", &verdict.message);
        object.field("span", &verdict.span);
    }

    fn cells(verdict: Verdict) -> Vec<String> {
        vec![
            verdict.correct.to_string(),
            verdict.reason.to_string(),
            spaced(verdict.value),
            verdict.extracted,
            verdict.message,
        ]
    }
}
