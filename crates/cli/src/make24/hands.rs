//! `cardsharp make24 hands` and `safe-deck`, which list some of a deck's cards.

use std::io::{self, Write};

use anyhow::Result;
use make24::{HandSummary, Show, Target};
use report::make24::{HandsRequest, Largest, SafeDeckRequest};

use super::flags::Format;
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
    format.print(&answer, |out, found| match format {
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
    let count = |kind| counted(hands.len(), kind);
    let solvable = grouped(hands.iter().filter(|hand| hand.solvable).count());
    match show {
        Show::Unsolvable => writeln!(out, "{}", count("unsolvable hand")),
        Show::Solvable => writeln!(out, "{}, with {solutions}", count("solvable hand")),
        _ => writeln!(
            out,
            "{}, {solvable} solvable, with {solutions}",
            count("hand")
        ),
    }
}

pub fn safe_deck(request: &SafeDeckRequest, context: &Context) -> Result<Status> {
    let answer = context.run(request)?;
    Format::chosen(None, context)?.print(&answer, |out, Largest { size, decks }| {
        writeln!(out, "{}", answer.question.heading())?;
        let found = counted(decks.len(), "deck") + " of " + &counted(size, "card");
        match (decks.is_empty(), answer.proved) {
            (true, true) => writeln!(out, "No hand makes the target, so no deck is safe."),
            (true, false) => writeln!(out, "No safe deck was found."),
            (false, true) => writeln!(out, "The largest safe decks: {found}"),
            (false, false) => writeln!(out, "The largest safe decks found so far: {found}"),
        }?;
        (decks.iter()).try_for_each(|deck| writeln!(out, "{}", spaced(deck)))
    })?;
    let any = answer.found.is_some_and(|found| found.size > 0);
    Ok(Status::answer(any).unless(answer.stopped))
}
