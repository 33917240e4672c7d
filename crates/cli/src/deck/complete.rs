//! `cardsharp deck complete`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::diagram::diagram;
use super::flags::{self, BudgetFlags, RuleFlags};
use super::picture::Picture;
use super::report::{Report, outcome};
use crate::context::{Context, Status};
use crate::output::{OutputFile, spaced};

#[derive(clap::Args)]
pub struct Args {
    /// The opponent's cards, in order [default: none, which finds any winning deck]
    #[arg(allow_negative_numbers = true)]
    cards: Vec<String>,
    /// Draw the winning deck and its paths
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rules = args.rules.rules()?;
    let order = flags::cards(&rules, &args.cards)?;
    let plot = args.plot.as_deref().map(OutputFile::new).transpose()?;
    let result = context.watch(args.budget.time_limit, |control| {
        deck_stack::complete(&rules, &order, &args.budget.budget(), control)
    });
    let mut drawn = None;
    let report = match outcome(&rules, result)? {
        Ok(completion) => {
            let lines = if let Some(deck) = &completion.deck {
                // With no opponent every card is inserted, and marking them all would say nothing.
                let (title, marked) = if order.is_empty() {
                    ("A winning deck:", &[][..])
                } else {
                    let title = "A winning deck, with the inserted cards in brackets:";
                    (title, &completion.inserted[..])
                };
                let check = deck_stack::check(&rules, deck)?;
                drawn = (plot.as_ref()).map(|file| Picture::new(deck, marked, &check).save(file));
                let (cards, paths) = (bracketed(deck, marked), diagram(deck, &check));
                vec![title.to_owned(), cards, paths]
            } else if order.is_empty() {
                vec!["Unwinnable: no arrangement wins from every start.".to_owned()]
            } else {
                let order = spaced(&order);
                vec![format!("Unwinnable: no deck that holds {order} wins.")]
            };
            Report::new(&completion, lines, Status::answer(completion.winnable))
        }
        Err(stop) => {
            let json = json!({"winnable": null, "deck": null, "inserted": [], "rule": rules});
            let line = "No winning deck was found, but there may be one.".to_owned();
            Report::new(json, vec![line], Status::Stopped(stop))
        }
    };
    let status = report?.print(&rules, context);
    if drawn.transpose()?.is_none() && plot.is_some() {
        context.note("There is no deck to draw, so no picture was written.");
    }
    status
}

/// The deck with brackets around each run of the `marked` positions.
fn bracketed(deck: &[u8], marked: &[usize]) -> String {
    spaced((1..).zip(deck).map(|(position, card)| {
        let ends = |beside| marked.contains(&position) && !marked.contains(&beside);
        let open = if ends(position - 1) { "[" } else { "" };
        let close = if ends(position + 1) { "]" } else { "" };
        format!("{open}{card}{close}")
    }))
}
