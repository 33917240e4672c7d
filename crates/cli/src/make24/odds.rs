//! `cardsharp make24 odds`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use make24::Odds;
use report::make24::{PLOTTED_TARGETS, chance, odds_chart};

use super::flags::{self, BudgetFlags, DeckFlags, Format, RuleFlags};
use super::print::print;
use crate::context::{Context, Status};
use crate::output::{counted, grouped, spaced};
use crate::output_file::OutputFile;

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
        (None, None, Some(_)) => PLOTTED_TARGETS,
        (range, ..) => flags::targets(range, &rules)?,
    };
    let answer = context.watch(args.budget.time_limit, |control| {
        report::make24::odds(&rules, &deck, targets, control)
    })?;
    if let (Some(file), Some(odds)) = (&picture, &answer.found) {
        file.draw(&odds_chart(odds, &answer.question)?)?;
    }
    print(&answer, format, |out, odds| match format {
        Format::Csv => csv(out, odds),
        _ => {
            writeln!(out, "{}", answer.question.heading())?;
            text(out, odds)
        }
    })?;
    Ok(Status::Done.unless(answer.stopped))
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
            &chance(row.solvable_deals, row.deals),
        ])?;
    }
    if odds.targets.len() == 1 {
        return Ok(());
    }
    for (name, tied) in [("Easiest", &odds.easiest), ("Hardest", &odds.hardest)] {
        let Some(row) = tied.first().and_then(|&target| odds.row(target)) else {
            continue;
        };
        write!(out, "{name}: {}", spaced(tied.iter().take(NAMED_TIES)))?;
        if tied.len() > NAMED_TIES {
            write!(out, " and {} more", grouped(tied.len() - NAMED_TIES))?;
        }
        writeln!(out, " ({})", chance(row.solvable_deals, row.deals))?;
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
