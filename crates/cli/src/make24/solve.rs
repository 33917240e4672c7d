//! `cardsharp make24 solve`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use cardsharp_table::{Job, Object};
use make24::{Control, Error, Rules, Solved};
use report::make24::{SolveRequest, game};

use super::batch::Batch;
use super::file_flags::{FileFlags, SheetFlags};
use super::flags::Format;
use super::print::print;
use crate::context::{Context, Status};
use crate::output::{counted, spaced};

#[derive(clap::Args)]
#[command(mut_arg("cards", |cards| {
    (cards.required_unless_present("input")).conflicts_with_all(["input", "FileFlags", "SheetFlags"])
}))]
pub struct Args {
    /// Solve each hand in a file of any kind that grade reads, or one a line; - is stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    request: SolveRequest,
    #[command(flatten)]
    file: FileFlags,
    #[command(flatten)]
    sheet: SheetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (request, rules) = (&args.request, args.request.rules.rules()?);
    if let Some(path) = &args.input {
        let batch = Batch {
            paths: std::slice::from_ref(path),
            options: args.sheet.options(args.file.options(request.rules.target)),
            rules,
            format: args.sheet.format(context)?,
            bom: args.sheet.bom,
            task_rows: 1,
            time_limit: request.time.duration(),
        };
        return batch.run(&Solver { all: request.all }, drop, context);
    }
    let format = Format::chosen(None, context)?;
    let (answer, cards) = (context.run(request)?, request.cards()?);
    print(&answer, format, |out, solved| {
        text(out, &rules, &cards, solved, request.all)
    })?;
    let solvable = answer.found.is_some_and(|solved| solved.solvable);
    Ok(Status::answer(solvable).unless(answer.stopped))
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

/// Solves the rows of a file.
struct Solver {
    all: bool,
}

struct Rated {
    solved: Solved,
    difficulty: Option<f64>,
}

impl Job for Solver {
    type Result = Rated;
    type Class = &'static str;
    const KEYS: &[&str] = &[
        "solvable",
        "solutions",
        "closest",
        "closest_expression",
        "difficulty",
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
        Ok(Rated { solved, difficulty })
    }

    fn class(result: &Rated) -> &'static str {
        if result.solved.solvable {
            "solvable"
        } else {
            "unsolvable"
        }
    }

    fn fields(Rated { solved, difficulty }: &Rated, _: &'static str, object: &mut Object) {
        object.field("solvable", &solved.solvable);
        object.field("solutions", &solved.solutions);
        if !solved.solvable {
            object.field("closest", &solved.closest);
            object.field("closest_expression", &solved.closest_expression);
        }
        object.field("difficulty", difficulty);
    }

    fn cells(Rated { solved, difficulty }: Rated) -> Vec<String> {
        vec![
            solved.solvable.to_string(),
            Vec::from_iter(solved.solutions.iter().map(ToString::to_string)).join("; "),
            spaced(solved.closest),
            spaced(solved.closest_expression),
            spaced(difficulty),
        ]
    }
}
