//! `cardsharp deck complete`.

use anyhow::Result;
use report::deck::{CompleteRequest, marked};

use super::diagram::diagram;
use super::print::print;
use crate::context::{Context, Status};
use crate::output::spaced;
use crate::output_file::Plot;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    request: CompleteRequest,
}

pub fn run(Args { plot, request }: &Args, context: &Context) -> Result<Status> {
    let (answer, (rules, order)) = (context.run(request)?, request.fields.order()?);
    let won = (answer.found.as_ref()).and_then(|it| Some((it.deck.as_ref()?, marked(it))));
    let lines = if let Some((deck, marked)) = won {
        let title = match order.is_empty() {
            true => "A winning deck:",
            false => "A winning deck, with the inserted cards in brackets:",
        };
        let paths = diagram(deck, &deck_stack::check(&rules, deck)?);
        vec![title.to_owned(), bracketed(deck, marked), paths]
    } else if !answer.proved {
        vec!["No winning deck was found, but there may be one.".to_owned()]
    } else if order.is_empty() {
        vec!["Unwinnable: no arrangement wins from every start.".to_owned()]
    } else {
        let order = spaced(&order);
        vec![format!("Unwinnable: no deck that holds {order} wins.")]
    };
    let status = Status::answer(won.is_some()).unless(answer.stopped);
    plot.draw(request, &answer, context)
        .and(print(&answer, lines, status, &rules, context))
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
