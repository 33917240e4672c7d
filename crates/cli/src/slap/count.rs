//! `slap count`.

use std::io::{self, Write};

use anyhow::Result;
use report::slap::{CountRequest, cost, count_title, standing};
use slap_search::Count;

use super::flags::{Format, news};
use crate::context::{Context, Status};
use crate::output::grouped;
use crate::output_file::Plot;

#[derive(clap::Args)]
pub struct Args {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    plot: Plot,
    #[command(flatten)]
    request: CountRequest,
}

pub fn run(mut args: Args, context: &Context) -> Result<Status> {
    args.format.require_no_json(context)?;
    args.request.work.base = news(&args.request.save, None, context);
    let counted = context.run(&args.request)?;
    context.note(cost(&counted.work));
    let drawn = args.plot.draw(&args.request, &counted, context);
    drawn.and(present(&counted, args.format, context))
}

/// Prints a count.
pub fn present(counted: &Count, format: Format, context: &Context) -> Result<Status> {
    let mut terms = (1_usize..).zip(&counted.counts);
    context.show(counted, |out| match format {
        Format::Text => describe(out, counted),
        Format::Bfile if counted.proved => {
            terms.try_for_each(|(length, count)| writeln!(out, "{length} {count}"))
        }
        Format::Bfile => {
            context.warn("the b-file is empty: no count is proved");
            Ok(())
        }
    })?;
    Ok(Status::Done.unless(counted.work.stopped))
}

fn describe(out: &mut dyn Write, counted: &Count) -> io::Result<()> {
    let total = grouped(counted.counts.iter().copied().map(u128::from).sum::<u128>());
    let width = total.len().max("sequences".len());
    writeln!(out, "{}", count_title(counted))?;
    writeln!(out, "length  {:>width$}", "sequences")?;
    for (length, count) in (1_usize..).zip(&counted.counts) {
        writeln!(out, "{length:>6}  {:>width$}", grouped(count))?;
    }
    writeln!(out, " total  {total:>width$}")?;
    if counted.cut_off {
        writeln!(out, "Longer sequences were not counted.")?;
    }
    standing(counted.unproved, &counted.work).map_or(Ok(()), |line| writeln!(out, "{line}"))
}
