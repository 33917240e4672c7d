//! `cardsharp make24 grade`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cardsharp_table::{Format, Options, Summaries, Summary, write_row};
use make24::Rules;
use report::make24::RuleFields;
use serde_json::{Value, json};

use super::batch::Pass;
use super::file_flags::{SheetFlags, with_rules};
use crate::context::{Context, Status};
use crate::input;
use crate::output::{self, counted, spaced};

#[derive(clap::Args)]
#[command(mut_arg("group_by", |it| it.requires("summary").help_heading("Summary")))]
#[command(mut_arg("answer_column", |it| it.help_heading("Files")))]
#[command(mut_arg("marks", |it| it.conflicts_with("summary")))]
pub struct Args {
    /// The files, with a hand and an answer in each row, or a row for each pupil and a column for
    /// each question. Text may be gzipped, and - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The puzzles of a class's questions, in order, as deal prints them
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Print the totals in place of the rows
    #[arg(long, conflicts_with = "keep", help_heading = "Summary")]
    summary: bool,
    /// Estimate pass@k for each of these, with commas between them
    #[arg(long, value_name = "K", value_delimiter = ',', default_value = "1")]
    #[arg(requires = "summary", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help_heading = "Summary")]
    pass_at: Vec<u64>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    sheet: SheetFlags,
    #[command(flatten)]
    rules: RuleFields,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (mut options, rules) = (args.options.clone(), args.rules.rules()?);
    options.reading = with_rules(&options.reading, &args.rules)?;
    options.keep = args.sheet.keep.clone();
    if let Some(path) = &args.key {
        let plain = with_rules(&Default::default(), &args.rules)?;
        options.key = input::puzzles(std::slice::from_ref(path), &plain, context)?
            .remove(0)
            .puzzles;
        ensure!(!options.key.is_empty(), "the key holds no puzzles");
    }
    let format = args.sheet.format(context)?;
    let rows = if args.summary { Format::Scores } else { format };
    let (summaries, status) = totals(&args.files, options, rows, args.sheet.bom, context)?;
    // The totals of part of a file would pass for those of the whole.
    if !args.summary || matches!(status, Status::Stopped(_)) {
        return Ok(status);
    }
    let mut summaries = summaries.finish(&args.pass_at);
    summaries.retain(|summary| summary.group.is_some() == args.options.group_by.is_some());
    warn_of_few_answers(&summaries, &args.pass_at, context);
    output::result(|out| match format {
        Format::Csv => csv(out, &summaries, args),
        _ => jsonl(out, &summaries, &rules, &args.options),
    })?;
    Ok(status)
}

/// Grades the files, and prints their rows in this format or else keeps their totals.
pub fn totals(
    paths: &[PathBuf],
    options: Options,
    format: Format,
    bom: bool,
    context: &Context,
) -> Result<(Summaries, Status)> {
    let grader = options.checker;
    let pass = Pass {
        paths,
        options,
        format,
        bom,
        time: Default::default(),
    };
    let mut summaries = Summaries::default();
    let status = pass.run(&grader, |scores| summaries.add(scores), context)?;
    Ok((summaries, status))
}

fn warn_of_few_answers(summaries: &[Summary], ks: &[u64], context: &Context) {
    let graded = summaries.iter().filter(|summary| summary.answers > 0);
    if let Some(fewest) = graded.map(|summary| summary.fewest_answers).min()
        && let Some(k) = ks.iter().filter(|&&k| k > fewest).min()
    {
        let fewest = counted(fewest, "answer");
        context.warn(format_args!(
            "pass@{k} is null where a puzzle has fewer than {k} answers, and one has only {fewest}"
        ));
    }
}

fn jsonl(
    out: &mut dyn Write,
    summaries: &[Summary],
    rules: &Rules,
    options: &Options,
) -> io::Result<()> {
    summaries.iter().try_for_each(|summary| {
        // Where the rows have different rules, none is named.
        let rules =
            Some(summary.games.first().unwrap_or(rules)).filter(|_| summary.games.len() < 2);
        let mut line = json!(summary);
        line["rule"] = json!({
            "rules": rules.map(Rules::game),
            "whole_steps": rules.map(Rules::whole_steps),
            "strict": options.checker.strict,
            "final": options.checker.r#final,
        });
        if let Some(operations) = rules.map(Rules::operations).filter(|it| !it.is_all()) {
            line["rule"]["operations"] = json!(operations);
        }
        writeln!(out, "{line}")
    })
}

/// A row for each group, with a column for each k and for each fault that any group has.
fn csv(out: &mut dyn Write, summaries: &[Summary], args: &Args) -> io::Result<()> {
    let mut faults = BTreeSet::from_iter(summaries.iter().flat_map(|it| it.reasons.keys()));
    faults.remove(&make24::Reason::Correct);
    let mut lines = Vec::from(if args.sheet.bom { "\u{feff}" } else { "" });
    let mut header = Vec::from_iter(args.options.group_by.is_some().then(|| "group".to_owned()));
    header.extend(["answers", "correct", "puzzles"].map(str::to_owned));
    let ks = BTreeSet::from_iter(&args.pass_at);
    header.extend(ks.iter().map(|k| format!("pass@{k}")));
    header.extend(faults.iter().map(ToString::to_string));
    header.extend(["errors", "interval_low", "interval_high"].map(str::to_owned));
    write_row(&mut lines, header);
    for summary in summaries {
        let group = summary.group.as_ref().map(|it| match it {
            Value::Null | Value::String(_) => spaced(it.as_str()),
            _ => it.to_string(),
        });
        let mut cells = Vec::from_iter(group);
        cells.extend([summary.answers, summary.correct, summary.puzzles].map(|n| n.to_string()));
        cells.extend(summary.pass_at.values().map(spaced));
        let counts = faults
            .iter()
            .map(|it| *summary.reasons.get(it).unwrap_or(&0));
        cells.extend(counts.chain([summary.errors]).map(|n| n.to_string()));
        cells.extend([0, 1].map(|end| spaced(summary.interval.map(|it| it[end]))));
        write_row(&mut lines, cells);
    }
    out.write_all(&lines)
}
