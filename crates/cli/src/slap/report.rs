//! Wording that the slap commands share.

use std::io::{self, Write};

use slap_search::{Unproved, Work};

use crate::context::Status;
use crate::output::counted;

/// Rounded down, so that only finished work shows as 100%.
pub fn percent(fraction: f64) -> String {
    format!("{:.1}%", (fraction * 1000.0).floor() / 10.0)
}

pub fn duration(seconds: f64) -> String {
    let units = [
        ("years", 31_557_600.0),
        ("days", 86_400.0),
        ("hours", 3600.0),
        ("minutes", 60.0),
    ];
    match units.into_iter().find(|unit| seconds >= 2.0 * unit.1) {
        Some((name, size)) if seconds / size >= 1e6 => format!("{:.1e} {name}", seconds / size),
        Some((name, size)) => format!("{:.1} {name}", seconds / size),
        None => format!("{seconds:.2} seconds"),
    }
}

/// Says why a result is not proved, or how it was double-checked.
pub fn standing(out: &mut dyn Write, unproved: Option<Unproved>, work: &Work) -> io::Result<()> {
    match (unproved, work.shard) {
        (None, _) => {
            if let [first, second] = &work.runs[..] {
                writeln!(
                    out,
                    "Double-checked: {} and {} agree.",
                    first.scheme, second.scheme
                )?;
            }
            Ok(())
        }
        (Some(Unproved::Shard), Some(shard)) => {
            writeln!(
                out,
                "Not proved: shard {shard} is finished, and `slap merge` joins it to the others."
            )
        }
        (Some(Unproved::MaxLength), _) => {
            writeln!(out, "Not proved: the maximum length was reached.")
        }
        (Some(Unproved::BoundTooHigh), _) => writeln!(out, "Not proved: the bound was too high."),
        _ => {
            let cause = work
                .stopped
                .map_or("the work is unfinished".to_owned(), |stop| stop.to_string());
            writeln!(
                out,
                "Not proved: {cause}, with {} done.",
                percent(work.done)
            )
        }
    }
}

pub fn cost(work: &Work) -> String {
    let nodes = work.nodes + work.runs.get(1).map_or(0, |second| second.nodes);
    format!(
        "{} in {} of CPU time.",
        counted(nodes, "node"),
        duration(work.cpu_seconds)
    )
}

pub fn status(work: &Work) -> Status {
    work.stopped.map_or(Status::Done, Status::Stopped)
}
