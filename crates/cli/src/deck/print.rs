//! Printing a deck result as text or JSON.

use anyhow::Result;
use deck_stack::{Rules, Stop};
use serde::Serialize;

use crate::context::{Context, Status};

/// Prints `answer` as JSON, or else `lines` under the rules, and passes `status` on.
pub fn print(
    answer: &impl Serialize,
    mut lines: Vec<String>,
    status: Status,
    rules: &Rules,
    context: &Context,
) -> Result<Status> {
    if let Status::Stopped(stop) = status {
        lines.push(unproved(stop));
    }
    context.show(answer, |out| {
        writeln!(out, "Rules: {rules}\n{}", lines.join("\n"))
    })?;
    Ok(status)
}

fn unproved(stop: Stop) -> String {
    let remedy = match stop {
        Stop::TimeLimit => " (--time-limit)",
        Stop::MemoryLimit => " (--memory-limit)",
        _ => "",
    };
    format!("Unproved: {stop}{remedy}.")
}
