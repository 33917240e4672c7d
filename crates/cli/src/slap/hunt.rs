//! `slap hunt`.

use std::time::Instant;

use anyhow::Result;
use card_core::Stop;
use report::slap::{HuntRequest, headline};

use crate::context::{Context, Status};
use crate::{output, watch};

pub fn run(request: &HuntRequest, context: &Context) -> Result<Status> {
    let (started, notation) = (Instant::now(), request.rule.notation());
    let announce = |cards: &[i64]| {
        let (length, seconds) = (cards.len(), started.elapsed().as_secs_f64());
        let line = format!("{length} after {seconds:.1} s: {}", notation.write(cards));
        if context.json || context.quiet {
            context.note(line);
            return Ok(());
        }
        watch::above_bar(|| output::to_stdout(|out| writeln!(out, "{line}")))
    };
    let found = context.stream(announce, |announce, control| {
        request.run_with(announce, control)
    })?;
    context.show(&found, |out| {
        writeln!(out, "{}.", headline(&found.rule, found.longest, false))?;
        (found.sequences.iter()).try_for_each(|cards| writeln!(out, "{}", notation.write(cards)))
    })?;
    Ok(watch::caught_signal().map_or(Status::Done, |_| Status::Stopped(Stop::Cancelled)))
}
