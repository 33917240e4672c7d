//! `cardsharp make24 odds`.

use std::io::{self, Write};

use anyhow::Result;
use make24::Odds;
use report::make24::{OddsRequest, chance};

use super::flags::Format;
use crate::context::{Context, Status};
use crate::output::{counted, grouped, spaced};
use crate::output_file::Plot;

/// The most targets named in text as tying for easiest or hardest.
const NAMED_TIES: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// How to print the table [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    request: OddsRequest,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let format = Format::chosen(args.format, context)?;
    let request = match args.plot.is_wanted() {
        true => args.request.clone().for_plot(),
        false => args.request.clone(),
    };
    let answer = context.run(&request)?;
    args.plot.draw(&request, &answer, context)?;
    format.print(&answer, |out, odds| match format {
        Format::Csv => csv(out, odds),
        _ => {
            writeln!(out, "{}", answer.question.heading())?;
            text(out, odds)
        }
    })?;
    Ok(Status::Done.unless(answer.stopped))
}

fn csv(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    out.write_all(b"target,solvable_hands,hands,solvable_deals,deals,probability\n")?;
    odds.targets.iter().try_for_each(|row| {
        write!(out, "{},{},{},", row.target, row.solvable_hands, row.hands)?;
        write!(out, "{},{},", row.solvable_deals, row.deals)?;
        writeln!(out, "{}", row.probability())
    })
}

fn text(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    let (Some(first), Some(last)) = (odds.targets.first(), odds.targets.last()) else {
        return Ok(());
    };
    let hands = format!("of {}", counted(first.hands, "hand"));
    let deals = format!("of {}", counted(first.deals, "deal"));
    let ends = [first, last].map(|row| row.target.to_string().len());
    let (wa, wb, wc) = (ends[0].max(ends[1]).max(6), hands.len(), deals.len());
    let mut line = |[a, b, c, d]: [&str; 4]| writeln!(out, "{a:>wa$}  {b:>wb$}  {c:>wc$}  {d:>7}");
    line(["target", &hands, &deals, "chance"])?;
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
    let games = grouped(odds.solvable_games) + " of " + &grouped(odds.games);
    writeln!(out, "Solvable games (a hand with a target): {games}")?;
    let hands = grouped(odds.hands_making_all);
    writeln!(out, "Hands that make every target: {hands}")
}
