//! `cardsharp make24 solve`.

use std::path::PathBuf;

use anyhow::Result;
use cardsharp_table::{Class, Job, Options, Reading};
use make24::{Control, Error, Rules, Solved};
use report::make24::SolveRequest;
use serde::Serialize;

use super::batch::Pass;
use super::file_flags::{SheetFlags, with_rules};
use super::flags::Format;
use crate::context::{Context, Status};
use crate::output::{counted, spaced};

#[derive(clap::Args)]
#[command(mut_arg("cards", |cards| {
    (cards.required_unless_present("input")).conflicts_with_all(["input", "Reading", "SheetFlags"])
}))]
pub struct Args {
    /// Solve each hand in a file of any kind that grade reads, or one a line; - is stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    request: SolveRequest,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    sheet: SheetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (request, rules) = (&args.request, args.request.rules.rules()?);
    if let Some(path) = &args.input {
        let mut options = Options::of_puzzles(with_rules(&args.reading, &request.rules)?);
        options.keep = args.sheet.keep.clone();
        let pass = Pass {
            paths: std::slice::from_ref(path),
            options,
            format: args.sheet.format(context)?,
            bom: args.sheet.bom,
            time: request.time,
        };
        return pass.run(&Solver { all: request.all }, drop, context);
    }
    let (answer, cards) = (context.run(request)?, spaced(request.numbers()?));
    let target = rules.target();
    Format::chosen(None, context)?.print(&answer, |out, solved| {
        for solution in &solved.solutions {
            writeln!(out, "{solution} = {target}")?;
        }
        if !solved.solvable {
            writeln!(
                out,
                "No solution: {cards} cannot make {target} under {rules:#}."
            )?;
        }
        let count = counted(solved.solutions.len(), "distinct solution");
        match (&solved.closest, &solved.closest_expression) {
            _ if solved.solvable && request.all => writeln!(out, "{count}"),
            _ if solved.solvable => Ok(()),
            (Some(value), Some(expr)) => writeln!(out, "Nearest: {expr} = {value}"),
            (Some(value), None) => writeln!(out, "Nearest: {value}"),
            _ => writeln!(out, "The nearest value is not known."),
        }
    })?;
    let solvable = answer.found.is_some_and(|solved| solved.solvable);
    Ok(Status::answer(solvable).unless(answer.stopped))
}

/// Solves the rows of a file.
struct Solver {
    all: bool,
}

#[derive(Serialize)]
struct Rated {
    #[serde(flatten)]
    solved: Solved,
    difficulty: Option<f64>,
}

impl Job for Solver {
    type Output = Rated;
    const COLUMNS: &str = "solvable,solutions,closest,closest_expression,difficulty,error";

    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        _: &str,
        control: &Control,
    ) -> Result<Rated, Error> {
        let solved = match self.all {
            true => make24::solve_all(rules, cards, control)?,
            false => make24::solve(rules, cards, control)?,
        };
        let difficulty = match solved.stopped {
            Some(stop) => return Err(stop.into()),
            None if solved.solvable => make24::difficulty(rules, cards, control)?,
            None => None,
        };
        Ok(Rated { solved, difficulty })
    }

    fn class(result: &Rated) -> Class {
        Class::Other(["unsolvable", "solvable"][usize::from(result.solved.solvable)])
    }

    fn cells(Rated { solved, difficulty }: &Rated) -> Vec<String> {
        vec![
            solved.solvable.to_string(),
            Vec::from_iter(solved.solutions.iter().map(ToString::to_string)).join("; "),
            spaced(&solved.closest),
            spaced(&solved.closest_expression),
            spaced(difficulty),
        ]
    }
}
