//! `cardsharp make24 odds`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use make24::{Odds, TargetOdds};

use super::flags::{self, BudgetFlags, DeckFlags, Format, RuleFlags};
use super::report::{Question, percent};
use crate::context::{Context, Status};
use crate::output::{self, OutputFile, counted, grouped, spaced};
use crate::plot::{Chart, Scale};

/// What is plotted when no target is named: one point would make no picture.
const PLOTTED: RangeInclusive<i64> = 0..=100;
/// The most targets named in text as tying for easiest or hardest.
const NAMED_TIES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// A range of targets, with both its ends [default: --target, or 0..100 for a plot]
    #[arg(long, value_name = "A..B", value_parser = crate::args::range)]
    #[arg(allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<i64>>,
    /// How to print the table [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Draw probability against target
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let format = Format::chosen(args.format, context)?;
    let rules = args.rules.rules()?;
    let deck = args.deck.deck(&rules, context)?;
    let picture = args.plot.as_deref().map(OutputFile::new).transpose()?;
    let targets = match (&args.targets, args.rules.target, &picture) {
        (None, None, Some(_)) => PLOTTED,
        (range, ..) => flags::targets(range, &rules),
    };
    let question = Question::about_deck(&rules, &deck).without_target();
    let odds = match context.watch(args.budget.time_limit, |control| {
        make24::odds(&rules, &deck, targets, control)
    }) {
        Ok(odds) => odds,
        Err(error) => return question.unanswered(error, &["targets"], format),
    };
    if let Some(file) = &picture {
        plot(&odds, &question.heading(), rules.target(), file)?;
    }
    match format {
        Format::Json => question.json(&odds, None),
        Format::Csv => output::to_stdout(|out| csv(out, &odds)),
        Format::Text => output::to_stdout(|out| {
            writeln!(out, "{}", question.heading())?;
            text(out, &odds)
        }),
    }?;
    Ok(Status::Done)
}

fn csv(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    writeln!(
        out,
        "target,solvable_hands,hands,solvable_deals,deals,probability"
    )?;
    odds.targets.iter().try_for_each(|row| {
        write!(out, "{},{},{},", row.target, row.solvable_hands, row.hands)?;
        writeln!(
            out,
            "{},{},{}",
            row.solvable_deals,
            row.deals,
            row.probability()
        )
    })
}

fn row_of(odds: &Odds, target: i64) -> Option<&TargetOdds> {
    odds.targets.iter().find(|row| row.target == target)
}

fn text(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    let (Some(first), Some(last)) = (odds.targets.first(), odds.targets.last()) else {
        return Ok(());
    };
    let (hands, deals) = (counted(first.hands, "hand"), counted(first.deals, "deal"));
    let titles = [
        "target",
        &format!("of {hands}"),
        &format!("of {deals}"),
        "chance",
    ];
    let ends = [first, last].map(|row| row.target.to_string().len());
    let widths = [
        ends[0].max(ends[1]).max(6),
        titles[1].len(),
        titles[2].len(),
        7,
    ];
    let mut line = |[a, b, c, d]: [&str; 4]| {
        let [wa, wb, wc, wd] = widths;
        writeln!(out, "{a:>wa$}  {b:>wb$}  {c:>wc$}  {d:>wd$}")
    };
    line(titles)?;
    for row in &odds.targets {
        line([
            &row.target.to_string(),
            &grouped(row.solvable_hands),
            &grouped(row.solvable_deals),
            &percent(row.solvable_deals, row.deals),
        ])?;
    }
    if odds.targets.len() == 1 {
        return Ok(());
    }
    for (name, tied) in [("Easiest", &odds.easiest), ("Hardest", &odds.hardest)] {
        let Some(row) = tied.first().and_then(|&target| row_of(odds, target)) else {
            continue;
        };
        write!(out, "{name}: {}", spaced(tied.iter().take(NAMED_TIES)))?;
        if tied.len() > NAMED_TIES {
            write!(out, " and {} more", grouped(tied.len() - NAMED_TIES))?;
        }
        writeln!(out, " ({})", percent(row.solvable_deals, row.deals))?;
    }
    let (solvable, games) = (grouped(odds.solvable_games), grouped(odds.games));
    writeln!(
        out,
        "Solvable games (a hand with a target): {solvable} of {games}"
    )?;
    writeln!(
        out,
        "Hands that make every target: {}",
        grouped(odds.hands_making_all)
    )
}

/// Rings the first easiest and hardest targets, and the game's own.
fn plot(odds: &Odds, title: &str, usual: i64, file: &OutputFile) -> Result<()> {
    let point = |row: &TargetOdds| (row.target, row.probability());
    let mut marks: Vec<((i64, f64), String)> = Vec::new();
    let several = odds.targets.len() > 1;
    for (name, target) in [
        ("easiest, ", odds.easiest.first().filter(|_| several)),
        ("hardest, ", odds.hardest.first().filter(|_| several)),
        (
            "",
            if several {
                Some(&usual)
            } else {
                odds.easiest.first()
            },
        ),
    ] {
        let Some(row) = target.and_then(|&target| row_of(odds, target)) else {
            continue;
        };
        // Labels that sit close together could not be read.
        let near = |&((x, y), _): &((i64, f64), String)| {
            let across = x.abs_diff(row.target) as f64 / odds.targets.len() as f64;
            across < 0.2 && (y - row.probability()).abs() < 0.05
        };
        if !marks.iter().any(near) {
            let share = percent(row.solvable_deals, row.deals);
            marks.push((point(row), format!("{name}{}: {share}", row.target)));
        }
    }
    let chart = Chart {
        title,
        x_label: "Target",
        y_label: "Probability that a deal makes the target",
        scale: Scale::Percent,
        points: &Vec::from_iter(odds.targets.iter().map(point)),
        marks: &marks,
    };
    chart.save(file)
}
