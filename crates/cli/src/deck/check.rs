//! `cardsharp deck check`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use deck_stack::{Audit, AuditReport, Control, Error, Rules};
use report::deck::{CheckRequest, Limits, explain, verdict};
use serde_json::json;

use super::diagram::diagram;
use super::print::print;
use crate::context::{Context, Status};
use crate::input::{self, next_row};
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
    limits: Limits,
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
    let mut input = input::card_lines(path)?;
    let (size, mut decks, mut first_losing) = (input::size(path), 0, None);
    let mut read = |control: &Control| -> Result<_> {
        let (budget, control) = args.limits.on(control);
        let mut audit = match Audit::new(rules, args.d, &budget) {
            Err(Error::Stopped(stop)) => return Ok(Err(stop)),
            audit => audit?,
        };
        control.begin("checking decks", size.unwrap_or(0));
        while let Some(line) = next_row(&mut input, &control, context)? {
            if let Some(stop) = control.stopped() {
                return Ok(Err(stop));
            }
            let wins = (rules.parse(&line).and_then(|deck| audit.add(&deck)))
                .map_err(|error| explain(rules, error))
                .with_context(|| input.place())?;
            decks += 1u64;
            first_losing = first_losing.or((!wins).then_some(input.line));
        }
        ensure!(decks > 0, "{} holds no decks", input.name);
        Ok(Ok(audit.findings()))
    };
    let audited = match size {
        Some(_) => context.attend(read),
        // A read from a pipe may wait for ever, so a signal must keep its power to end it.
        None => read(&Control::new()),
    }?;
    let (mut keys, lines, status) = match &audited {
        Ok(found) => {
            let status = Status::answer(found.wins && found.covered != Some(false));
            let mut keys = json!(found);
            keys["first_losing_line"] = json!(first_losing);
            (keys, describe(found, first_losing), status)
        }
        Err(stop) => {
            let mut keys = json!({
                "wins": first_losing.map(|_| false), "decks": decks,
                "first_losing_line": first_losing, "rule": rules,
            });
            if let Some(d) = args.d {
                (keys["d"], keys["covered"]) = (json!(d), json!(null));
            }
            let mut lines = vec![format!("Decks read: {}", grouped(decks))];
            lines.extend(first_losing.map(|line| format!("The deck on line {line} loses.")));
            (keys, lines, Status::Stopped(*stop))
        }
    };
    (keys["proved"], keys["stopped"]) = (json!(audited.is_ok()), json!(audited.err()));
    print(&keys, lines, status, rules, context)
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
