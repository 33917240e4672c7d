//! `slap search`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use report::slap::{Notation, SearchRequest, Searches, cost, search_sentence, standing};
use slap_search::{Rules, Search, Unproved};

use super::flags::{Format, news};
use crate::context::{Context, Status};
use crate::output::{self, grouped};
use crate::watch::above_bar;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    request: SearchRequest,
}

/// How a search's result is printed.
#[derive(clap::Args)]
pub struct Listing {
    /// Show every longest sequence, not only the first
    #[arg(long)]
    all: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

pub fn run(args: Args, context: &Context) -> Result<Status> {
    let (listing, mut request) = (&args.listing, args.request);
    listing.format.require_no_json(context)?;
    if !request.rule.is_range() {
        require_format_fits(listing.format, &request.rule.rules()?)?;
    }
    request.work.base = news(&request.save, request.bound(), context);
    let (mut first, notation) = (true, request.rule.notation());
    let row = |found: &Search| match listing.format {
        _ if context.json => Ok(()),
        Format::Bfile => b_file_line(found, context),
        Format::Text => {
            let heading = std::mem::take(&mut first).then(|| table_heading(found, listing.all));
            let text = heading.unwrap_or_default() + &table_row(found, listing.all, notation);
            above_bar(|| output::to_stdout(|out| writeln!(out, "{}", text.trim_end())))
        }
    };
    let searches = context.stream(row, |row, control| request.run_with(row, control))?;
    match &searches {
        Searches::One(found) => {
            context.note(cost(&found.work));
            present(found, listing, notation, context)
        }
        Searches::Each { results, .. } => {
            context.show(&searches, |_| Ok(()))?;
            Ok(Status::Done.unless(results.last().and_then(|last| last.found.work.stopped)))
        }
    }
}

pub fn require_format_fits(format: Format, rules: &Rules) -> Result<()> {
    ensure!(
        format == Format::Text || rules.n().is_some(),
        "a b-file is indexed by N, so it needs --n"
    );
    Ok(())
}

/// Prints one search's result.
pub fn present(
    found: &Search,
    listing: &Listing,
    notation: Notation,
    context: &Context,
) -> Result<Status> {
    match listing.format {
        Format::Bfile => output::unless_closed(b_file_line(found, context))?,
        Format::Text => context.show(found, |out| describe(out, found, listing.all, notation))?,
    }
    ensure!(
        found.unproved != Some(Unproved::BoundTooHigh),
        "the bound is too high: no sequence has {} cards or more",
        found.bound
    );
    Ok(Status::Done.unless(found.work.stopped))
}

fn b_file_line(found: &Search, context: &Context) -> Result<()> {
    let n = found.rule.n().unwrap_or_default();
    if !found.longest_is_proved() {
        context.warn(format_args!("N = {n} is left out: it is not proved"));
        return Ok(());
    }
    above_bar(|| output::to_stdout(|out| writeln!(out, "{n} {}", found.longest)))
}

fn describe(out: &mut dyn Write, found: &Search, all: bool, notation: Notation) -> io::Result<()> {
    writeln!(out, "{}", search_sentence(found))?;
    let shown = if all { usize::MAX } else { 1 };
    for sequence in found.sequences.iter().take(shown) {
        writeln!(out, "{}", notation.write(sequence))?;
    }
    let unlisted = found.count.saturating_sub(found.sequences.len() as u64);
    if all && unlisted > 0 {
        writeln!(out, "... and {} more.", grouped(unlisted))?;
    }
    standing(found.unproved, &found.work).map_or(Ok(()), |line| writeln!(out, "{line}"))
}

fn table_heading(found: &Search, all: bool) -> String {
    let is_plain = found.rule.is_plain();
    let name = if is_plain { "H(N)" } else { "longest" };
    let which = if all { "all of them" } else { "the first" };
    format!(" N {name:>8}  sequences  {which}\n")
}

fn table_row(found: &Search, all: bool, notation: Notation) -> String {
    let (longest, count) = match found.proved {
        true => (found.longest.to_string(), grouped(found.count)),
        false => (format!(">= {}", found.longest), "unproved".to_owned()),
    };
    let shown = (found.sequences.iter()).take(if all { usize::MAX } else { 1 });
    let shown = Vec::from_iter(shown.map(|cards| notation.write(cards)));
    let row = format!(
        "{:>2} {longest:>8} {count:>10}  ",
        found.rule.n().unwrap_or_default()
    );
    row + &shown.join(&format!("\n{:24}", ""))
}
