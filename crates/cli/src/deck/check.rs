//! `cardsharp deck check`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use deck_stack::{Audit, AuditReport, Control, Error, Rules, Stop};
use report::TimeLimit;
use report::deck::{CheckRequest, MemoryLimit, audited, explain, partly_audited, verdict};

use super::diagram::diagram;
use super::print::print;
use crate::context::{Context, Status};
use crate::input::Input;
use crate::output::{grouped, spaced};
use crate::output_file::Plot;

#[derive(clap::Args)]
#[command(mut_arg("cards", |cards| cards.required_unless_present("input")))]
pub struct Args {
    #[command(flatten)]
    plot: Plot,
    /// Check a file with a deck on each line; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cards", "plot"])]
    input: Option<PathBuf>,
    /// Require the file to hold every order of the cards of rank D and above
    #[arg(long, requires = "input", conflicts_with = "cards")]
    d: Option<usize>,
    #[command(flatten)]
    request: CheckRequest,
    #[command(flatten)]
    memory: MemoryLimit,
    #[command(flatten)]
    time: TimeLimit,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (request, rules) = (&args.request, args.request.rules.rules()?);
    if let Some(path) = &args.input {
        return check_file(&rules, path, args, context);
    }
    let answer = context.run(request)?;
    args.plot.draw(request, &answer, context)?;
    let check = answer.found.as_ref().expect("a check is never stopped");
    let lines = vec![verdict(check), diagram(&request.deck()?, check)];
    print(&answer, lines, Status::answer(check.wins), &rules, context)
}

fn check_file(rules: &Rules, path: &Path, args: &Args, context: &Context) -> Result<Status> {
    let mut input = Input::open(path, context)?;
    let mut audit = match Audit::new(rules, args.d, &args.memory.budget()) {
        Err(Error::Stopped(stop)) => return unfinished(rules, args.d, 0, None, stop, context),
        audit => audit?,
    };
    let size = input.size();
    let mut first_losing = None;
    let mut read = |control: &Control| -> Result<Option<Stop>> {
        control.begin("checking decks", size.unwrap_or(0));
        while let Some(line) = input.next_line(control)? {
            if let Some(stop) = control.stopped() {
                return Ok(Some(stop));
            }
            let wins = (rules.parse(line).and_then(|deck| audit.add(&deck)))
                .map_err(|error| explain(rules, error))
                .with_context(|| input.place())?;
            if !wins {
                first_losing.get_or_insert(input.line_number());
            }
        }
        Ok(None)
    };
    let stopped = match size {
        Some(_) => context.watch(args.time.duration(), read),
        // A read from a pipe may wait for ever, so a signal must keep its power to end it.
        None => read(&args.time.on(&Control::new())),
    }?;
    let found = audit.findings();
    if let Some(stop) = stopped {
        return unfinished(rules, args.d, found.decks, first_losing, stop, context);
    }
    ensure!(found.decks > 0, "{} holds no decks", input.name());
    let status = Status::answer(found.wins && found.covered != Some(false));
    let lines = describe(&found, first_losing);
    print(&audited(found, first_losing), lines, status, rules, context)
}

fn describe(found: &AuditReport, first_losing: Option<u64>) -> Vec<String> {
    let mut lines = vec![format!("Decks: {}", grouped(found.decks))];
    lines.push(match first_losing {
        None => "Every deck wins.".to_owned(),
        Some(line) => {
            let losing = grouped(found.losing);
            format!("Losing decks: {losing}, the first on line {line}")
        }
    });
    lines.extend(found.d.map(|d| match &found.missing {
        Some(order) => format!("Not covered at d = {d}: no deck holds {}", spaced(order)),
        None if found.wins => format!("Every order is covered, so you always win at d = {d}."),
        None => format!("Every order is covered at d = {d}."),
    }));
    lines
}

/// What is known when only the first `decks` were read.
fn unfinished(
    rules: &Rules,
    d: Option<usize>,
    decks: u64,
    first_losing: Option<u64>,
    stop: Stop,
    context: &Context,
) -> Result<Status> {
    let answer = partly_audited(rules, d, decks, first_losing, stop);
    let mut lines = vec![format!("Decks read: {}", grouped(decks))];
    lines.extend(first_losing.map(|line| format!("The deck on line {line} loses.")));
    print(&answer, lines, Status::Stopped(stop), rules, context)
}
