//! `cardsharp make24 deal`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardsharp_table::{Reader, write_row};
use clap::ValueEnum;
use make24::{Puzzle, Target};
use report::Request;
use report::make24::{DealRequest, Question, unproved};

use super::file_flags::FileFlags;
use super::flags;
use crate::context::{Context, Status};
use crate::input;
use crate::output::{self, spaced};

#[derive(clap::Args)]
#[command(mut_group("FileFlags", |group| group.requires("exclude")))]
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
    file: FileFlags,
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
    let question = Question::about_deck(&request.rules.rules()?, &request.deck.deck()?);
    let heading = question.without_target().heading();
    context.warn_of(&request);
    request.excluded = excluded(args, context)?;
    // Nothing is shown of a deal that is refused.
    let announce = |seed| context.note(format_args!("{heading}, --seed {seed}"));
    let stopped = if format == Format::Html {
        let dealt = context.watch(None, |control| request.run(control))?;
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
                Format::Csv => csv(out, puzzles, is_first),
                _ => jsonl(out, puzzles),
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
fn excluded(args: &Args, context: &Context) -> Result<Vec<(Vec<i64>, Target)>> {
    let mut puzzles = Vec::new();
    for path in &args.exclude {
        let (name, _, bytes) = input::open(path)?;
        let reader = Reader::open(&name, bytes, &args.file.options(args.request.rules.target))?;
        let layout = reader.layout();
        context.note(format_args!("{name}: {}", layout.describe()));
        for warning in layout.warnings() {
            context.warn(format_args!("{name}: {warning}"));
        }
        reader.puzzles(|cards, target| puzzles.push((cards, target)))?;
    }
    Ok(puzzles)
}

fn jsonl(out: &mut dyn Write, puzzles: &[Puzzle]) -> io::Result<()> {
    puzzles.iter().try_for_each(|puzzle| {
        serde_json::to_writer(&mut *out, puzzle)?;
        writeln!(out)
    })
}

fn csv(out: &mut dyn Write, puzzles: &[Puzzle], with_header: bool) -> io::Result<()> {
    let mut lines = Vec::new();
    if with_header {
        write_row(&mut lines, ["cards", "target", "solution", "difficulty"]);
    }
    for puzzle in puzzles {
        let (target, solution) = (puzzle.target.to_string(), puzzle.solution.to_string());
        let difficulty = puzzle.difficulty.to_string();
        write_row(
            &mut lines,
            [spaced(&puzzle.cards), target, solution, difficulty],
        );
    }
    out.write_all(&lines)
}
