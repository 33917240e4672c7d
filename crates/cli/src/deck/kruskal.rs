//! `cardsharp deck kruskal`.

use anyhow::Result;
use report::deck::KruskalRequest;

use crate::context::{Context, Status};
use crate::output::grouped;

pub fn run(request: &KruskalRequest, context: &Context) -> Result<Status> {
    let (estimate, faces) = (context.run(request)?, request.trick()?.faces());
    context.show(&estimate, |out| {
        let chance = estimate.probability * 100.0;
        let [low, high] = estimate.interval.map(|end| end * 100.0);
        // Two significant digits of the interval's width.
        let digits = (1.0 - (high - low).log10().floor()).max(1.0) as usize;
        let trials = grouped(estimate.trials);
        writeln!(out, "Kruskal count, with face cards worth {faces}")?;
        writeln!(out, "Chance of working: about {chance:.digits$}%")?;
        writeln!(out, "95% interval: {low:.digits$}% to {high:.digits$}%")?;
        writeln!(out, "Shuffles: {trials}, from seed {}", request.seed)?;
        (estimate.stopped).map_or(Ok(()), |stop| writeln!(out, "Cut short: {stop}."))
    })?;
    Ok(Status::Done.unless(estimate.stopped))
}
