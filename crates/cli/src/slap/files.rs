//! `slap merge` and `slap status`, which read checkpoints.

use anyhow::{Result, ensure};
use card_core::Control;
use report::Request;
use report::slap::{
    Checkpoint, Checkpoints, MergeRequest, Notation, StatusRequest, cost, headline,
};
use report::text::{counted, duration, percent};
use slap_search::Outcome;

use super::flags::Format;
use super::{count, search};
use crate::context::{Context, Status};
use crate::output;
use crate::output_file::Plot;

#[derive(clap::Args)]
pub struct Merge {
    #[command(flatten)]
    request: MergeRequest,
    #[command(flatten)]
    listing: search::Listing,
    /// Print sequences with one digit for each card, such as 0102010
    #[arg(long)]
    digits: bool,
    #[command(flatten)]
    plot: Plot,
}

pub fn merge(args: &Merge, context: &Context) -> Result<Status> {
    let (request, format) = (&args.request, args.listing.format);
    format.require_no_json(context)?;
    let outcome = request.run(&Control::new())?;
    let mut merged = format!("Merged {}", counted(request.files.len(), "shard"));
    let status = match &outcome {
        Outcome::Count(counted) => {
            let drawn = args.plot.draw(request, &outcome, context);
            drawn.and(count::present(counted, format, context))?
        }
        Outcome::Search(found) => {
            ensure!(
                !args.plot.is_wanted(),
                "only a count can be plotted, and these files hold a search"
            );
            search::require_format_fits(format, &found.rule)?;
            let notation = Notation::new(args.digits);
            notation.require_fit(&found.rule)?;
            merged += &format!(" with bound {}", found.bound);
            search::present(found, &args.listing, notation, context)?
        }
    };
    if !context.json && format == Format::Text {
        merged += &format!(": {}", cost(outcome.work()));
        for it in &outcome.work().versions {
            let time = duration(it.cpu_seconds);
            merged += &format!("\n  version {} on {}: {time}", it.version, it.backend);
        }
        output::result(|out| writeln!(out, "{merged}"))?;
    }
    Ok(status)
}

/// A file that cannot be read gets an error, and the rest are still shown.
pub fn status(request: &StatusRequest, context: &Context) -> Result<Status> {
    let (mut checkpoints, mut status) = (Vec::new(), Status::Done);
    for path in &request.files {
        match Checkpoint::read(path) {
            Ok(checkpoint) => checkpoints.push(checkpoint),
            Err(error) => {
                output::error(&error.into());
                status = Status::Failed;
            }
        }
    }
    let all = Checkpoints { checkpoints };
    context.show(&all, |out| {
        (all.checkpoints.iter()).try_for_each(|checkpoint| writeln!(out, "{}", line(checkpoint)))
    })?;
    Ok(status)
}

fn line(Checkpoint { outcome, file }: &Checkpoint) -> String {
    let known = match outcome {
        Outcome::Search(found) => headline(&found.rule, found.longest, found.longest_is_proved()),
        Outcome::Count(counted) => format!("A count ({})", counted.rule),
    };
    let work = outcome.work();
    let shard = work.shard.map(|shard| format!(" of shard {shard}"));
    let (done, shard) = (percent(work.done), shard.unwrap_or_default());
    format!("{file}: {done}{shard} done. {known}. {}", cost(work))
}
