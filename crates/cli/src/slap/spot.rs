//! `slap spot-check`.

use anyhow::Result;
use report::slap::{SpotCheckRequest, nodes_and_time, spot_check_lines};

use crate::context::{Context, Status};

pub fn run(request: &SpotCheckRequest, context: &Context) -> Result<Status> {
    let spot = context.run(request)?;
    context.note(nodes_and_time(spot.nodes, spot.cpu_seconds));
    context.show(&spot, |out| {
        writeln!(out, "{}", spot_check_lines(&spot).join("\n"))
    })?;
    Ok(Status::Done.unless(spot.stopped))
}
