//! Printing a result as text or JSON.

use anyhow::Result;
use deck_stack::{Error, Rules, Stop};
use serde::Serialize;

use super::flags::explain;
use crate::context::{Context, Status};
use crate::output;

/// A solver's result, with being stopped set apart from failing.
pub fn outcome<T>(rules: &Rules, result: Result<T, Error>) -> Result<Result<T, Stop>> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(Error::Stopped(stop)) => Ok(Err(stop)),
        Err(error) => Err(explain(rules, error)),
    }
}

/// What a command found out.
pub struct Report {
    /// An object, to which `proved` and `stopped` are added.
    pub json: serde_json::Value,
    /// The text that follows the line naming the rules.
    pub lines: Vec<String>,
    pub status: Status,
}

impl Report {
    pub fn new(json: impl Serialize, lines: Vec<String>, status: Status) -> Result<Self> {
        Ok(Self {
            json: serde_json::to_value(json)?,
            lines,
            status,
        })
    }

    pub fn print(mut self, rules: &Rules, context: &Context) -> Result<Status> {
        let stopped = match self.status {
            Status::Stopped(stop) => Some(stop),
            _ => None,
        };
        if context.json {
            self.json["proved"] = stopped.is_none().into();
            self.json["stopped"] = serde_json::to_value(stopped)?;
            output::json(&self.json)?;
        } else {
            self.lines.extend(stopped.map(unproved));
            output::to_stdout(|out| writeln!(out, "Rules: {rules}\n{}", self.lines.join("\n")))?;
        }
        Ok(self.status)
    }
}

fn unproved(stop: Stop) -> String {
    let remedy = match stop {
        Stop::TimeLimit => " (--time-limit)",
        Stop::MemoryLimit => " (--memory-limit)",
        _ => "",
    };
    format!("Unproved: {stop}{remedy}.")
}
