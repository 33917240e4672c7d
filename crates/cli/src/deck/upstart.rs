//! `cardsharp deck upstart`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use deck_stack::{BigUint, Budget, Control, Error, Rules, Witnesses};
use serde_json::json;

use super::count::share;
use super::flags::{BudgetFlags, RuleFlags};
use super::report::{Report, outcome};
use crate::context::{Context, Status};
use crate::output::{self, OutputFile, grouped, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// Settle one d: the opponent orders the cards of rank D and above
    #[arg(long)]
    d: Option<usize>,
    /// Count the unwinnable orders at that d
    #[arg(long, requires = "d")]
    count: bool,
    /// Write a winning deck for each order, of at most 10,000,000; - is stdout
    #[arg(long, value_name = "FILE")]
    witnesses: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rules = args.rules.rules()?;
    let piped = args.witnesses.as_deref() == Some(Path::new("-"));
    ensure!(
        !(piped && context.json),
        "--json and --witnesses - would share stdout: name a file for the witnesses"
    );
    let path = args.witnesses.as_deref().filter(|_| !piped);
    let file = path.map(OutputFile::new).transpose()?;

    let (mut report, saved) = context.watch(args.budget.time_limit, |control| -> Result<_> {
        let work = Work {
            rules,
            budget: args.budget.budget(),
            control,
        };
        if let (Some(d), Some(_)) = (args.d, &args.witnesses) {
            // Too many witnesses are refused before any time is spent.
            work.witnesses(d)?;
        }
        let (report, won) = match args.d {
            Some(d) => work.one_d(d, args.count)?,
            None => work.least_d()?,
        };
        let wanted = won.filter(|_| args.witnesses.is_some());
        Ok((report, wanted.map(|d| work.save(d, file.as_ref()))))
    })?;

    // The proof is printed even when its witnesses cannot be written.
    let (mut stopped, mut failure) = (None, None);
    match saved {
        Some(Ok(decks)) => {
            report.json["witnesses"] = decks.into();
            let line = format!("Witnesses written: {}", grouped(decks));
            report.lines.push(line);
        }
        Some(Err(error)) => match error.downcast_ref() {
            Some(&Error::Stopped(stop)) => stopped = Some(stop),
            _ if output::is_closed_pipe(&error) && piped => return Err(error),
            _ => failure = Some(error),
        },
        None if args.witnesses.is_some() => {
            context.note("No win was proved, so no witnesses were written.");
        }
        None => (),
    }
    let status = if piped {
        context.note(report.lines.join("\n"));
        report.status
    } else {
        report.print(&rules, context)?
    };
    if let Some(stop) = stopped {
        context.warn(format_args!("the witnesses were not finished: {stop}"));
    }
    failure.map_or(Ok(stopped.map_or(status, Status::Stopped)), Err)
}

struct Work<'a> {
    rules: Rules,
    budget: Budget,
    control: &'a Control,
}

impl Work<'_> {
    /// The report, and the least d if it is proved.
    fn least_d(&self) -> Result<(Report, Option<usize>)> {
        let found = deck_stack::upstart(&self.rules, &self.budget, self.control);
        let [low, high] = found.bounds;
        let some_d_wins = high <= self.rules.ranks();
        let mut lines = vec![match (found.proved, some_d_wins) {
            (true, true) => format!("Least d that always wins: {low} (proved)"),
            (true, false) => "No d always wins (proved).".to_owned(),
            (false, true) => format!("Least d that always wins: from {low} to {high}"),
            (false, false) => format!("Least d that always wins: {low} or more, if any"),
        }];
        lines.extend((found.counterexample.as_ref()).map(|order| unwinnable(low - 1, order)));
        if some_d_wins {
            lines.push(self.all_winnable(high)?);
        }
        let status = found.stopped.map_or(Status::Done, Status::Stopped);
        Ok((Report::new(&found, lines, status)?, found.min_d))
    }

    /// The report, and `d` if it always wins.
    fn one_d(&self, d: usize, count: bool) -> Result<(Report, Option<usize>)> {
        let (rules, budget, control) = (&self.rules, &self.budget, self.control);
        let decision = outcome(rules, deck_stack::decide(rules, d, budget, control))?;
        let mut report = match &decision {
            Ok(decision) => {
                let line = match &decision.counterexample {
                    Some(order) => unwinnable(d, order),
                    None => self.all_winnable(d)?,
                };
                Report::new(decision, vec![line], Status::answer(decision.always_wins))?
            }
            Err(stop) => Report::new(
                json!({"d": d, "always_wins": null, "counterexample": null, "rule": rules}),
                vec![format!("Whether you always win at d = {d} is not known.")],
                Status::Stopped(*stop),
            )?,
        };
        let won = decision.as_ref().is_ok_and(|it| it.always_wins);
        if count {
            let counted = match decision {
                Ok(_) if won => Ok(BigUint::ZERO),
                Ok(_) => {
                    let counted = deck_stack::count_unwinnable(rules, d, budget, control);
                    outcome(rules, counted)?.map(|count| count.unwinnable)
                }
                Err(stop) => Err(stop),
            };
            let orders = deck_stack::count_orders(rules, d)?;
            report.json["orders"] = orders.to_string().into();
            report.json["unwinnable"] = counted.as_ref().ok().map(BigUint::to_string).into();
            let share = match counted {
                Ok(counted) => share(&counted, &orders),
                Err(stop) => {
                    report.status = Status::Stopped(stop);
                    format!("not known, of {}", grouped(orders))
                }
            };
            report.lines.push(format!("Unwinnable orders: {share}"));
        }
        Ok((report, won.then_some(d)))
    }

    fn all_winnable(&self, d: usize) -> Result<String> {
        let orders = deck_stack::count_orders(&self.rules, d)?;
        Ok(if orders == 1u8.into() {
            format!("At d = {d} the only order is winnable.")
        } else {
            format!("At d = {d} all {} orders are winnable.", grouped(orders))
        })
    }

    fn witnesses(&self, d: usize) -> Result<Witnesses> {
        let decks = deck_stack::witnesses(&self.rules, d, &self.budget, self.control);
        decks.context("cannot list the witnesses")
    }

    /// Writes the witnesses to `file`, or to stdout, and says how many there are.
    fn save(&self, d: usize, file: Option<&OutputFile>) -> Result<u64> {
        let mut decks = self.witnesses(d)?;
        let mut written = 0;
        let mut write = |out: &mut dyn Write| {
            for deck in &mut decks {
                writeln!(out, "{}", spaced(deck?))?;
                written += 1;
            }
            Ok(out.flush()?)
        };
        match file {
            Some(file) => file.save(write)?,
            None => write(&mut BufWriter::new(io::stdout().lock()))?,
        }
        Ok(written)
    }
}

fn unwinnable(d: usize, order: &[u8]) -> String {
    format!("At d = {d} this order is unwinnable: {}", spaced(order))
}
