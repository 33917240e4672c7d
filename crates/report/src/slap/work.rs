//! The work behind a search or count: what it cost, and how far it came.

use slap_search::{Unproved, Work};

use crate::text::{counted, duration, percent};

/// A sentence on why a result is not proved, or on how it was double-checked.
pub fn standing(unproved: Option<Unproved>, work: &Work) -> Option<String> {
    let why = match (unproved, work.shard) {
        (None, _) => {
            let [first, second] = &work.runs[..] else {
                return None;
            };
            let (first, second) = (&first.scheme, &second.scheme);
            return Some(format!("Double-checked: {first} and {second} agree."));
        }
        (Some(Unproved::Shard), Some(shard)) => {
            format!("shard {shard} is finished, and `slap merge` joins it to the others")
        }
        (Some(Unproved::MaxLength), _) => "the maximum length was reached".to_owned(),
        (Some(Unproved::BoundTooHigh), _) => "the bound was too high".to_owned(),
        _ => {
            let cause = work
                .stopped
                .map_or("the work is unfinished".to_owned(), |stop| stop.to_string());
            format!("{cause}, with {} done", percent(work.done))
        }
    };
    Some(format!("Not proved: {why}."))
}

/// A sentence with the nodes and CPU time, those of a double check included.
pub fn cost(work: &Work) -> String {
    let nodes = work.nodes + work.runs.get(1).map_or(0, |second| second.nodes);
    nodes_and_time(nodes, work.cpu_seconds)
}

/// A sentence with so many nodes and so much CPU time.
pub fn nodes_and_time(nodes: u64, cpu_seconds: f64) -> String {
    let (nodes, time) = (counted(nodes, "node"), duration(cpu_seconds));
    format!("{nodes} in {time} of CPU time.")
}
