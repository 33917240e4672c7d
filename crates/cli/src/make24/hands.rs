//! `cardsharp make24 hands`.

use std::io::{self, Write};

use anyhow::Result;
use make24::{HandSummary, Show, Target};
use report::make24::HandsRequest;

use super::flags::Format;
use super::print::print;
use crate::context::{Context, Status};
use crate::output::{counted, grouped, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// How to print the list [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    request: HandsRequest,
}

pub fn run(Args { format, request }: &Args, context: &Context) -> Result<Status> {
    let format = Format::chosen(*format, context)?;
    let answer = context.run(request)?;
    print(&answer, format, |out, found| match format {
        Format::Csv => csv(out, &found.hands, answer.question.rules().target()),
        _ => {
            writeln!(out, "{}", answer.question.heading())?;
            text(out, &found.hands, request.show())
        }
    })?;
    Ok(Status::Done.unless(answer.stopped))
}

fn csv(out: &mut dyn Write, hands: &[HandSummary], target: Target) -> io::Result<()> {
    writeln!(out, "cards,target,solvable,solutions")?;
    hands.iter().try_for_each(|hand| {
        let cards = spaced(&hand.cards);
        writeln!(out, "{cards},{target},{},{}", hand.solvable, hand.solutions)
    })
}

fn text(out: &mut dyn Write, hands: &[HandSummary], show: Show) -> io::Result<()> {
    let widths = hands.iter().map(|hand| spaced(&hand.cards).len());
    let width = widths.max().unwrap_or(0);
    for hand in hands {
        let cards = spaced(&hand.cards);
        match hand.solutions {
            _ if show == Show::Unsolvable => writeln!(out, "{cards}"),
            0 => writeln!(out, "{cards:width$}  unsolvable"),
            count => writeln!(out, "{cards:width$}  {}", counted(count, "solution")),
        }?;
    }
    let solutions = hands.iter().map(|hand| hand.solutions).sum::<u64>();
    let solutions = counted(solutions, "distinct solution");
    match show {
        Show::Unsolvable => writeln!(out, "{}", counted(hands.len(), "unsolvable hand")),
        Show::Solvable => writeln!(
            out,
            "{}, with {solutions}",
            counted(hands.len(), "solvable hand")
        ),
        _ => {
            let solvable = grouped(hands.iter().filter(|hand| hand.solvable).count());
            let hands = counted(hands.len(), "hand");
            writeln!(out, "{hands}, {solvable} solvable, with {solutions}")
        }
    }
}
