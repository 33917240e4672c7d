//! `cardsharp make24 safe-deck`.

use anyhow::Result;
use serde::Serialize;

use super::flags::{BudgetFlags, DeckFlags, Format, RuleFlags};
use super::report::{Question, unproved};
use crate::context::{Context, Status};
use crate::output::{self, counted, spaced};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    budget: BudgetFlags,
}

#[derive(Serialize)]
struct Listing<'a> {
    size: usize,
    decks: &'a [Vec<i64>],
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let format = Format::chosen(None, context)?;
    let rules = args.rules.rules()?;
    let deck = args.deck.deck(&rules, context)?;
    let question = Question::about_deck(&rules, &deck);
    let safe = match context.watch(args.budget.time_limit, |control| {
        make24::safe_deck(&rules, &deck, control)
    }) {
        Ok(safe) => safe,
        Err(error) => return question.unanswered(error, &["size", "decks"], format),
    };
    let (size, decks) = (safe.size, &safe.decks[..]);
    if format == Format::Json {
        question.json(Listing { size, decks }, safe.stopped)?;
    } else {
        output::to_stdout(|out| {
            writeln!(out, "{}", question.heading())?;
            let found = format!(
                "{} of {}",
                counted(decks.len(), "deck"),
                counted(size, "card")
            );
            match (decks.is_empty(), safe.proved) {
                (true, true) => writeln!(out, "No hand makes the target, so no deck is safe."),
                (true, false) => writeln!(out, "No safe deck was found."),
                (false, true) => writeln!(out, "The largest safe decks: {found}"),
                (false, false) => writeln!(out, "The largest safe decks found so far: {found}"),
            }?;
            for deck in decks {
                writeln!(out, "{}", spaced(deck))?;
            }
            safe.stopped
                .map_or(Ok(()), |stop| writeln!(out, "{}", unproved(stop)))
        })?;
    }
    Ok(safe
        .stopped
        .map_or(Status::answer(size > 0), Status::Stopped))
}
