//! `cardsharp deck count`.

use anyhow::Result;
use deck_stack::BigUint;
use serde_json::json;

use super::flags::{self, BudgetFlags, RuleFlags};
use super::report::{Report, outcome};
use crate::context::{Context, Status};
use crate::output::{grouped, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// The opponent's cards, in order [default: none, which counts every arrangement]
    #[arg(allow_negative_numbers = true)]
    cards: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rules = args.rules.rules()?;
    let order = flags::cards(&rules, &args.cards)?;
    let result = context.watch(args.budget.time_limit, |control| {
        deck_stack::count(&rules, &order, &args.budget.budget(), control)
    });
    let what = if order.is_empty() {
        "Winning arrangements".to_owned()
    } else {
        format!("Winning completions of {}", spaced(&order))
    };
    let report = match outcome(&rules, result)? {
        Ok(count) => {
            let line = format!("{what}: {}", share(&count.winning, &count.total));
            Report::new(count, vec![line], Status::Done)
        }
        Err(stop) => {
            let total = deck_stack::arrangements(&rules, &order)?;
            let line = format!("{what}: not known, of {}", grouped(&total));
            let json = json!({"winning": null, "total": total.to_string(), "rule": rules});
            Report::new(json, vec![line], Status::Stopped(stop))
        }
    };
    report?.print(&rules, context)
}

/// `part` of `whole`, with the percentage unless it would round to none or all.
pub fn share(part: &BigUint, whole: &BigUint) -> String {
    let text = format!("{} of {}", grouped(part), grouped(whole));
    match u32::try_from((part * 200_000u32 / whole + 1u32) / 2u32) {
        Ok(n @ 1..100_000) => format!("{text} ({}.{:03}%)", n / 1000, n % 1000),
        _ => text,
    }
}
