//! `cardsharp make24 compare` and `overlap`, which set two files side by side.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cardsharp_table::{Comparison, Format, Options, Reading};
use report::make24::RuleFields;

use super::file_flags::with_rules;
use super::grade::totals;
use crate::context::{Context, Status};
use crate::input;
use crate::output::{counted, grouped};

#[derive(clap::Args)]
#[command(mut_arg("marks", |it| it.hide(true)))]
pub struct Compare {
    /// The first run's answers, in a file of any kind that grade reads
    a: PathBuf,
    /// The second run's
    b: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    rules: RuleFields,
}

pub fn compare(args: &Compare, context: &Context) -> Result<Status> {
    ensure!(!args.options.marks, "--marks is for grade");
    let mut options = args.options.clone();
    options.reading = with_rules(&options.reading, &args.rules)?;
    let (mut runs, mut status) = (Vec::new(), Status::Done);
    for path in [&args.a, &args.b] {
        let paths = std::slice::from_ref(path);
        let (run, ended) = totals(paths, options.clone(), Format::Scores, false, context)?;
        match ended {
            Status::Stopped(_) => return Ok(ended),
            Status::Done => {}
            _ => status = ended,
        }
        runs.push(run);
    }
    for comparison in runs[0].compare(&runs[1])? {
        context.show(&comparison, |out| describe(out, &comparison))?;
    }
    Ok(status)
}

fn describe(out: &mut dyn Write, found: &Comparison) -> io::Result<()> {
    let [low, high] = found.interval;
    let [a, b, difference, low, high] =
        [found.a, found.b, found.difference, low, high].map(|it| it * 100.0);
    let group = found.group.as_ref().map(|it| format!("{it}: "));
    let (group, puzzles) = (group.unwrap_or_default(), counted(found.puzzles, "puzzle"));
    writeln!(
        out,
        "{group}pass@1 is {a:.1}% in A and {b:.1}% in B, on the {puzzles} that both answered."
    )?;
    let p = match found.p {
        ..0.001 => "< 0.001".to_owned(),
        p => format!("= {p:.3}"),
    };
    writeln!(
        out,
        "B less A is {difference:+.1} points (95% interval {low:+.1} to {high:+.1}, p {p})."
    )?;
    match found.unpaired {
        0 => Ok(()),
        count => writeln!(
            out,
            "Left out: {} that only one run answered.",
            counted(count, "puzzle")
        ),
    }
}

#[derive(clap::Args)]
pub struct Overlap {
    /// A file of puzzles, such as a training set, of any kind that grade reads
    a: PathBuf,
    /// The file whose puzzles are looked for in it, such as a test set
    b: PathBuf,
    /// The target of rows that have none [default: 24]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    target: Option<make24::Target>,
    #[command(flatten)]
    reading: Reading,
}

pub fn overlap(args: &Overlap, context: &Context) -> Result<Status> {
    let mut reading = args.reading.clone();
    reading.target = args.target;
    let files = input::puzzles(&[args.a.clone(), args.b.clone()], &reading, context)?;
    let found = files[0].overlap(&files[1]);
    context.show(&found, |out| {
        let (puzzles, all) = (grouped(found.puzzles), counted(found.of_puzzles, "puzzle"));
        writeln!(out, "A has {puzzles} of B's {all}.")?;
        let (hands, all) = (grouped(found.hands), counted(found.of_hands, "hand"));
        writeln!(out, "With any target, it has {hands} of B's {all}.")
    })?;
    Ok(Status::Done)
}
