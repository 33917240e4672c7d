//! `cardsharp make24 safe-deck`.

use anyhow::Result;
use report::make24::{Largest, SafeDeckRequest};

use super::flags::Format;
use super::print::print;
use crate::context::{Context, Status};
use crate::output::{counted, spaced};

pub fn run(request: &SafeDeckRequest, context: &Context) -> Result<Status> {
    let format = Format::chosen(None, context)?;
    let answer = context.run(request)?;
    print(&answer, format, |out, Largest { size, decks, .. }| {
        writeln!(out, "{}", answer.question.heading())?;
        let found = format!(
            "{} of {}",
            counted(decks.len(), "deck"),
            counted(size, "card")
        );
        match (decks.is_empty(), answer.proved) {
            (true, true) => writeln!(out, "No hand makes the target, so no deck is safe."),
            (true, false) => writeln!(out, "No safe deck was found."),
            (false, true) => writeln!(out, "The largest safe decks: {found}"),
            (false, false) => writeln!(out, "The largest safe decks found so far: {found}"),
        }?;
        decks
            .iter()
            .try_for_each(|deck| writeln!(out, "{}", spaced(deck)))
    })?;
    let any = answer.found.is_some_and(|found| found.size > 0);
    Ok(Status::answer(any).unless(answer.stopped))
}
