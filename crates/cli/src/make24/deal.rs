//! `cardsharp make24 deal`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use anyhow::Result;
use card_core::hash::Set;
use cardsharp_table::{Reader, write_row};
use clap::ValueEnum;
use make24::{DealOptions, Error, Level, Puzzle, Target};
use report::make24::{Question, unproved, worksheet};

use super::file_flags::FileFlags;
use super::flags::{self, BudgetFlags, DeckFlags, RuleFlags};
use crate::context::{Context, Status};
use crate::input;
use crate::output::{self, spaced};

/// Which puzzles are dealt, here and in `play`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct PuzzleFlags {
    /// The same seed gives the same puzzles on any machine [default: a random one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw each puzzle's target from a range, with both its ends
    #[arg(long, value_name = "A..B", value_parser = crate::args::range)]
    #[arg(allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<i64>>,
    /// Deal only from the easiest, middle or hardest third of the deck's puzzles
    #[arg(long, value_enum)]
    difficulty: Option<LevelName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    Easy,
    Medium,
    Hard,
}

impl PuzzleFlags {
    pub fn seed(&self) -> u64 {
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub fn options(&self, count: usize, seed: u64) -> DealOptions {
        let options = DealOptions::new(count, seed);
        let options = (self.targets.clone().into_iter()).fold(options, DealOptions::with_targets);
        match self.difficulty {
            None => options,
            Some(LevelName::Easy) => options.with_level(Level::Easy),
            Some(LevelName::Medium) => options.with_level(Level::Medium),
            Some(LevelName::Hard) => options.with_level(Level::Hard),
        }
    }
}

#[derive(clap::Args)]
#[command(mut_group("FileFlags", |group| group.requires("exclude")))]
pub struct Args {
    /// How many puzzles, up to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// Never deal the same hand with the same target twice
    #[arg(long)]
    unique: bool,
    /// Deal no hand and target that is in these files, of any kind that grade reads
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// Put each hand's cards in a random order
    #[arg(long)]
    shuffle: bool,
    /// How to print them; html is a worksheet with an answer key [default: jsonl]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    puzzles: PuzzleFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    budget: BudgetFlags,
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
    let rules = args.rules.rules()?;
    let deck = args.deck.deck(&rules, context)?;
    let seed = args.puzzles.seed();
    let options = (args.puzzles.options(args.count, seed))
        .with_unique(args.unique)
        .with_shuffle(args.shuffle)
        .with_excluded(excluded(args, context)?);
    let question = Question::about_deck(&rules, &deck).without_target();
    // Nothing is shown of a deal that is refused.
    let mut has_begun = false;
    let mut print = |puzzles: &[Puzzle]| {
        let is_first = !std::mem::replace(&mut has_begun, true);
        if is_first {
            context.note(format_args!("{}, --seed {seed}", question.heading()));
        }
        output::to_stdout(|out| match format {
            Format::Jsonl => jsonl(out, puzzles),
            Format::Csv => csv(out, puzzles, is_first),
            Format::Html => out.write_all(worksheet(&rules, puzzles, seed).as_bytes()),
        })
    };
    let mut printed = Ok(());
    let dealt = context.watch(args.budget.time_limit, |control| {
        if format == Format::Html || args.count == 0 {
            let puzzles = make24::deal(&rules, &deck, &options, control);
            return puzzles.map(|puzzles| printed = print(&puzzles));
        }
        make24::deal_each(&rules, &deck, &options, control, |puzzles| {
            printed = print(&puzzles);
            match printed {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })
    });
    printed?;
    if let Err(Error::Stopped(stop)) = dealt {
        output::to_stderr(unproved(stop));
        return Ok(Status::Stopped(stop));
    }
    dealt?;
    Ok(Status::Done)
}

/// The hands and targets in the files of `--exclude`.
fn excluded(args: &Args, context: &Context) -> Result<Set<(Vec<i64>, Target)>> {
    let mut puzzles = Set::default();
    for path in &args.exclude {
        let (name, _, bytes) = input::open(path)?;
        let reader = Reader::open(&name, bytes, &args.file.options(args.rules.target))?;
        let layout = reader.layout();
        context.note(format_args!("{name}: {}", layout.describe()));
        for warning in layout.warnings() {
            context.warn(format_args!("{name}: {warning}"));
        }
        reader.puzzles(|cards, target| {
            puzzles.insert((cards, target));
        })?;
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
