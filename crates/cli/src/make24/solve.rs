//! `cardsharp make24 solve`.

use std::io::{self, Write};

use anyhow::Result;
use make24::{Rules, Solved};

use super::flags::{BudgetFlags, Format, RuleFlags};
use super::report::{Question, counted, game, unproved};
use crate::context::{Context, Status};
use crate::output::{self, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// The hand: up to 9 cards, each from 0 to 1,000,000,000
    #[arg(allow_negative_numbers = true, required = true)]
    cards: Vec<String>,
    /// List every distinct solution, simplest first, for up to 8 cards
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rules = args.rules.rules()?;
    let format = Format::chosen(None, context)?;
    let cards = crate::args::cards(&args.cards)?;
    let question = Question::about_hand(&rules, &cards);
    let solve = if args.all {
        make24::solve_all
    } else {
        make24::solve
    };
    let mut solved = match context.watch(args.budget.time_limit, |control| {
        solve(&rules, &cards, control)
    }) {
        Ok(solved) => solved,
        Err(error) => return question.unanswered(error, &["solvable", "solutions"], format),
    };
    let stopped = solved.stopped.take();
    if format == Format::Json {
        question.json(&solved, stopped)?;
    } else {
        output::to_stdout(|out| {
            text(out, &rules, &cards, &solved, args.all)?;
            stopped.map_or(Ok(()), |stop| writeln!(out, "{}", unproved(stop)))
        })?;
    }
    Ok(stopped.map_or(Status::answer(solved.solvable), Status::Stopped))
}

fn text(
    out: &mut dyn Write,
    rules: &Rules,
    cards: &[i64],
    solved: &Solved,
    all: bool,
) -> io::Result<()> {
    let target = rules.target();
    for solution in &solved.solutions {
        writeln!(out, "{solution} = {target}")?;
    }
    if !solved.solvable {
        let (cards, game) = (spaced(cards), game(rules));
        writeln!(
            out,
            "No solution: {cards} cannot make {target} under {game}."
        )?;
        match (&solved.closest, &solved.closest_expression) {
            (Some(value), Some(expr)) => writeln!(out, "Nearest: {expr} = {value}"),
            (Some(value), None) => writeln!(out, "Nearest: {value}"),
            _ => writeln!(out, "The nearest value is not known."),
        }?;
    } else if all {
        writeln!(
            out,
            "{}",
            counted(solved.solutions.len(), "distinct solution")
        )?;
    }
    Ok(())
}
