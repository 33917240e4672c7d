//! `cardsharp make24 deal`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardsharp_table::{Listed, Reading, write_row};
use clap::ValueEnum;
use make24::{Puzzle, Rules, Target};
use report::Request;
use report::make24::{DealRequest, Question, RuleFields, played, unproved};
use serde::Serialize;
use serde_json::{Map, Value};

use super::file_flags::with_rules;
use super::flags;
use crate::context::{Context, Status};
use crate::input;
use crate::output::{self, spaced};

#[derive(clap::Args)]
#[command(mut_group("Reading", |group| group.requires("exclude")))]
pub struct Args {
    /// Deal no hand and target that is in these files, of any kind that grade reads
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// How to print them; html is a worksheet with an answer key [default: jsonl]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    request: DealRequest,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Html,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let format = flags::format(args.format, Format::Jsonl, context)?.unwrap_or(Format::Jsonl);
    let mut request = args.request.clone();
    let rules = request.rules.rules()?;
    let question = Question::about_deck(&rules, &request.deck.deck()?);
    let heading = question.without_target().heading();
    context.remark(request.notes());
    request.excluded = excluded(&args.exclude, &args.reading, &request.rules, context)?;
    // Nothing is shown of a deal that is refused.
    let announce = |seed| context.note(format_args!("{heading}, --seed {seed}"));
    let stopped = if format == Format::Html {
        let dealt = context.attend(|control| request.run(control))?;
        if dealt.stopped.is_none() {
            announce(dealt.seed);
            let sheet = request.picture(&dealt)?.unwrap_or_default();
            output::result(|out| out.write_all(sheet.as_bytes()))?;
        }
        dealt.stopped
    } else {
        let (seed, mut has_begun) = (request.puzzles.seed(), false);
        let print = |puzzles: &[Puzzle]| {
            let is_first = !std::mem::replace(&mut has_begun, true);
            if is_first {
                announce(seed);
            }
            output::to_stdout(|out| match format {
                Format::Csv => csv(out, &rules, puzzles, is_first),
                _ => jsonl(out, &rules, puzzles),
            })
        };
        context.stream(print, |print, control| {
            request.run_with(seed, print, control)
        })?
    };
    if let Some(stop) = stopped {
        output::to_stderr(unproved(stop));
    }
    Ok(Status::Done.unless(stopped))
}

/// The hands and targets in the files of `--exclude`.
pub fn excluded(
    paths: &[PathBuf],
    reading: &Reading,
    rules: &RuleFields,
    context: &Context,
) -> Result<Vec<(Vec<i64>, Target)>> {
    let files = input::puzzles(paths, &with_rules(reading, rules)?, context)?;
    Ok(files.iter().flat_map(Listed::hands_and_targets).collect())
}

fn jsonl(out: &mut dyn Write, rules: &Rules, puzzles: &[Puzzle]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row<'a> {
        #[serde(flatten)]
        puzzle: &'a Puzzle,
        #[serde(flatten)]
        played: &'a Map<String, Value>,
    }
    let played = &played(rules);
    puzzles.iter().try_for_each(|puzzle| {
        serde_json::to_writer(&mut *out, &Row { puzzle, played })?;
        writeln!(out)
    })
}

fn csv(out: &mut dyn Write, rules: &Rules, puzzles: &[Puzzle], is_first: bool) -> io::Result<()> {
    let (played, mut lines) = (played(rules), Vec::new());
    if is_first {
        let names = ["cards", "target", "solution", "difficulty"].into_iter();
        write_row(&mut lines, names.chain(played.keys().map(String::as_str)));
    }
    let cell = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    for it in puzzles {
        let own: [&dyn ToString; _] =
            [&spaced(&it.cards), &it.target, &it.solution, &it.difficulty];
        let own = own.into_iter().map(ToString::to_string);
        write_row(&mut lines, own.chain(played.values().map(cell)));
    }
    out.write_all(&lines)
}
