//! `slap merge` and `slap status`, which read checkpoints.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use report::slap::{Checkpoint, Checkpoints, cost, headline};
use report::text::{duration, percent};
use slap_search::Outcome;

use super::flags::{Format, ListFlags, NotationFlag};
use super::plot::Plot;
use super::{count, search};
use crate::context::{Context, Status};
use crate::output;

#[derive(Args)]
pub struct Merge {
    /// The checkpoint of every shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    list: ListFlags,
    #[command(flatten)]
    written: NotationFlag,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Draw a count on a log scale
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

#[derive(Args)]
pub struct Progress {
    /// Checkpoints, which may be in use
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn merge(arguments: &Merge, context: &Context) -> Result<Status> {
    arguments.format.require_no_json(context)?;
    let plot = arguments.plot.as_deref().map(Plot::new).transpose()?;
    let outcome = slap_search::merge(&arguments.files, arguments.list.limit)?;
    let work = outcome.work();
    let status = match &outcome {
        Outcome::Count(counted) => {
            count::present(counted, arguments.format, plot.as_ref(), context)?
        }
        Outcome::Search(found) => {
            ensure!(
                plot.is_none(),
                "only a count can be plotted, and these files hold a search"
            );
            search::require_format_fits(arguments.format, &found.rule)?;
            let notation = arguments.written.notation();
            notation.require_fit(&found.rule)?;
            search::present(
                found,
                arguments.list.all,
                arguments.format,
                notation,
                context,
            )?
        }
        _ => Status::Done,
    };
    if !context.json && arguments.format == Format::Text {
        output::to_stdout(|out| {
            write!(
                out,
                "Merged {}",
                output::counted(arguments.files.len(), "shard")
            )?;
            if let Outcome::Search(found) = &outcome {
                write!(out, " with bound {}", found.bound)?;
            }
            writeln!(out, ": {}", cost(work))?;
            work.versions.iter().try_for_each(|effort| {
                writeln!(
                    out,
                    "  version {} on {}: {}",
                    effort.version,
                    effort.backend,
                    duration(effort.cpu_seconds)
                )
            })
        })?;
    }
    Ok(status)
}

/// A file that cannot be read gets an error, and the rest are still shown.
pub fn status(arguments: &Progress, context: &Context) -> Result<Status> {
    let (mut checkpoints, mut status) = (Vec::new(), Status::Done);
    for path in &arguments.files {
        let outcome = match slap_search::status(path, 1) {
            Ok(outcome) => outcome,
            Err(error) => {
                output::error(&error.into());
                status = Status::Failed;
                continue;
            }
        };
        if context.json {
            let file = path.to_string_lossy().into_owned();
            checkpoints.push(Checkpoint { outcome, file });
            continue;
        }
        let work = outcome.work();
        let known = match &outcome {
            Outcome::Search(found) => {
                headline(&found.rule, found.longest, found.longest_is_proved())
            }
            Outcome::Count(counted) => format!("A count ({})", counted.rule),
            _ => String::new(),
        };
        let shard = work
            .shard
            .map_or(String::new(), |shard| format!(" of shard {shard}"));
        output::to_stdout(|out| {
            writeln!(
                out,
                "{}: {}{shard} done. {known}. {}",
                path.display(),
                percent(work.done),
                cost(work)
            )
        })?;
    }
    if context.json {
        output::json(&Checkpoints { checkpoints })?;
    }
    Ok(status)
}
