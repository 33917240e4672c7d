//! `slap estimate`.

use anyhow::Result;
use report::slap::EstimateRequest;
use report::text::{counted, duration};

use crate::context::{Context, Status};

pub fn run(request: &EstimateRequest, context: &Context) -> Result<Status> {
    let mut cost = context.run(request)?;
    // The estimate may be meant for a machine with more cores than this one's pool has threads.
    let threads = (context.threads).map_or_else(rayon::current_num_threads, usize::from);
    cost.seconds = cost.cpu_seconds / threads as f64;
    context.show(&cost, |out| {
        match request.count {
            true => writeln!(out, "A count ({}):", cost.rule)?,
            false => writeln!(out, "A search from length {} ({}):", cost.bound, cost.rule)?,
        }
        writeln!(
            out,
            "{} {:.1e} nodes and {} on {} ({} of CPU time).",
            if cost.at_least { "at least" } else { "about" },
            cost.nodes,
            duration(cost.seconds),
            counted(threads, "thread"),
            duration(cost.cpu_seconds),
        )?;
        let doubt = "Samples were too large to finish: it may cost far more, or never end.\n";
        write!(out, "{}", if cost.at_least { doubt } else { "" })
    })?;
    Ok(Status::Done.unless(cost.stopped))
}
