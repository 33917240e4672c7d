//! `slap search`.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use report::slap::{Notation, SearchRequest, Searches, cost, search_sentence, standing};
use slap_search::{Rules, Search, Unproved};

use super::flags::{Format, with_news};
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

pub fn run(Args { listing, request }: &Args, context: &Context) -> Result<Status> {
    listing.format.require_no_json(context)?;
    if !request.rule.is_range() {
        require_format_fits(listing.format, &request.rule.rules()?)?;
    }
    context.warn_of(request);
    let options = with_news(request.options()?, &request.save, request.bound(), context);
    let (mut first, notation) = (true, request.rule.notation());
    let row = |found: &Search| match listing.format {
        _ if context.json => Ok(()),
        Format::Bfile => b_file_line(found, context),
        Format::Text => {
            let first = std::mem::take(&mut first);
            let write = |out: &mut dyn Write| table_row(out, found, first, listing.all, notation);
            above_bar(|| output::to_stdout(write))
        }
    };
    match context.stream(row, |row, control| request.run_with(&options, row, control))? {
        Searches::One(found) => {
            context.note(cost(&found.work));
            present(&found, listing, notation, context)
        }
        Searches::Each(table) => {
            context.show(&table, |_| Ok(()))?;
            Ok(Status::Done.unless(table.results.last().and_then(|last| last.work.stopped)))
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
    if found.unproved == Some(Unproved::BoundTooHigh) {
        bail!(
            "the bound is too high: no sequence has {} cards or more",
            found.bound
        );
    }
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
    for sequence in found
        .sequences
        .iter()
        .take(if all { usize::MAX } else { 1 })
    {
        writeln!(out, "{}", notation.write(sequence))?;
    }
    if all && found.count > found.sequences.len() as u64 {
        writeln!(
            out,
            "... and {} more.",
            grouped(found.count - found.sequences.len() as u64)
        )?;
    }
    standing(found.unproved, &found.work).map_or(Ok(()), |line| writeln!(out, "{line}"))
}

fn table_row(
    out: &mut dyn Write,
    found: &Search,
    first: bool,
    all: bool,
    notation: Notation,
) -> io::Result<()> {
    if first {
        let name = if found.rule.is_plain() {
            "H(N)"
        } else {
            "longest"
        };
        writeln!(
            out,
            " N {name:>8} {:>10}  {}",
            "sequences",
            if all { "all of them" } else { "the first" }
        )?;
    }
    let (longest, count) = match found.proved {
        true => (found.longest.to_string(), grouped(found.count)),
        false => (format!(">= {}", found.longest), "unproved".to_owned()),
    };
    let mut sequences = found.sequences.iter().map(|cards| notation.write(cards));
    let row = format!(
        "{:>2} {longest:>8} {count:>10}  {}",
        found.rule.n().unwrap_or_default(),
        sequences.next().unwrap_or_default()
    );
    writeln!(out, "{}", row.trim_end())?;
    sequences
        .filter(|_| all)
        .try_for_each(|sequence| writeln!(out, "{:24}{sequence}", ""))
}
