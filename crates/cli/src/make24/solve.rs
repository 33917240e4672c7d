//! `cardsharp make24 solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardsharp_table::{Job, Options, Reader, Reading};
use make24::{Control, Error, Expr, Rules, Solved, Target, Value};
use report::make24::{SolveRequest, game};
use serde::Serialize;

use super::batch::Pass;
use super::file_flags::{SheetFlags, with_rules};
use super::flags::Format;
use super::print::print;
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
        let mut options = Options::from(with_rules(&args.reading, &request.rules)?);
        options.keep = args.sheet.keep.clone();
        let pass = Pass {
            paths: std::slice::from_ref(path),
            options,
            open: Reader::of_puzzles,
            format: args.sheet.format(context)?,
            bom: args.sheet.bom,
            task_rows: 1,
            time_limit: request.time.duration(),
        };
        return pass.run(&Solver { all: request.all }, drop, context);
    }
    let format = Format::chosen(None, context)?;
    let (answer, cards) = (context.run(request)?, request.numbers()?);
    print(&answer, format, |out, solved| {
        text(out, &rules, &cards, solved, request.all)
    })?;
    let solvable = answer.found.is_some_and(|solved| solved.solvable);
    Ok(Status::answer(solvable).unless(answer.stopped))
}

fn text(
    out: &mut dyn Write,
    rules: &Rules,
    cards: &[Target],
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

/// Solves the rows of a file.
struct Solver {
    all: bool,
}

#[derive(Serialize)]
struct Rated {
    solvable: bool,
    solutions: Vec<Expr>,
    #[serde(flatten)]
    nearest: Option<Nearest>,
    difficulty: Option<f64>,
}

#[derive(Serialize)]
struct Nearest {
    closest: Option<Value>,
    closest_expression: Option<Expr>,
}

impl Job for Solver {
    type Output = Rated;
    type Class = &'static str;
    const COLUMNS: &[&str] = &[
        "solvable",
        "solutions",
        "closest",
        "closest_expression",
        "difficulty",
        "error",
    ];

    fn work(
        &self,
        rules: &Rules,
        cards: &[i64],
        _: &str,
        control: &Control,
    ) -> Result<Rated, Error> {
        let solve = if self.all {
            make24::solve_all
        } else {
            make24::solve
        };
        let solved = solve(rules, cards, control)?;
        let difficulty = match solved.stopped {
            Some(stop) => return Err(stop.into()),
            None if solved.solvable => make24::difficulty(rules, cards, control)?,
            None => None,
        };
        let nearest = Nearest {
            closest: solved.closest,
            closest_expression: solved.closest_expression,
        };
        Ok(Rated {
            solvable: solved.solvable,
            solutions: solved.solutions,
            nearest: (!solved.solvable).then_some(nearest),
            difficulty,
        })
    }

    fn class(result: &Rated) -> &'static str {
        if result.solvable {
            "solvable"
        } else {
            "unsolvable"
        }
    }

    fn is_right(result: &Rated) -> bool {
        result.solvable
    }

    fn cells(result: &Rated) -> Vec<String> {
        let nearest = result.nearest.as_ref();
        vec![
            result.solvable.to_string(),
            Vec::from_iter(result.solutions.iter().map(ToString::to_string)).join("; "),
            spaced(nearest.and_then(|it| it.closest.as_ref())),
            spaced(nearest.and_then(|it| it.closest_expression.as_ref())),
            spaced(result.difficulty),
        ]
    }
}
