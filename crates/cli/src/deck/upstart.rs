//! `cardsharp deck upstart`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use deck_stack::{Certificate, Control, Error, Rules, Upstart, Witnesses};
use report::deck::{Decided, Settled, UpstartRequest, share};
use report::{Answer, Request};
use serde::Serialize;

use super::print::print;
use crate::context::{Context, Status};
use crate::output::{self, grouped, spaced};
use crate::output_file::OutputFile;

#[derive(clap::Args)]
pub struct Args {
    /// Write a winning deck for each order, of at most 10,000,000; - is stdout
    #[arg(long, value_name = "FILE")]
    witnesses: Option<OutputFile>,
    /// Write evidence for both bounds of the least d into this folder, for `deck verify`
    #[arg(long, value_name = "DIR", conflicts_with_all = ["d", "count", "witnesses"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    request: UpstartRequest,
}

/// The command's JSON.
#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    settled: Settled,
    #[serde(skip_serializing_if = "Option::is_none")]
    witnesses: Option<u64>,
}

pub fn run(
    Args {
        witnesses: file,
        certificate,
        request,
    }: &Args,
    context: &Context,
) -> Result<Status> {
    if let Some(folder) = certificate {
        return certify(folder, request, context);
    }
    let rules = request.rules.rules()?;
    let piped = file
        .as_ref()
        .is_some_and(|file| file.name == Path::new("-"));
    ensure!(
        !(piped && context.json),
        "--json and --witnesses - would share stdout: name a file for the witnesses"
    );
    let decks = |d, control: &Control| {
        let decks = deck_stack::witnesses(&rules, d, &request.memory.budget(), control);
        decks.context("cannot list the witnesses")
    };
    let (settled, mut proof, saved) = context.watch(request.time.duration(), |control| {
        if let (Some(d), Some(_)) = (request.d, file) {
            // Too many witnesses are refused before any time is spent.
            decks(d, control)?;
        }
        let settled = request.run(control)?;
        let proof = match &settled {
            Settled::LeastD(found) => least_d(found)?,
            Settled::OneD(answer) => one_d(answer, request)?,
        };
        let wanted = proof.won_at.zip(file.as_ref());
        let saved = wanted.map(|(d, file)| save(decks(d, control)?, (!piped).then_some(file)));
        anyhow::Ok((settled, proof, saved))
    })?;

    // The proof is printed even when its witnesses cannot be written.
    let (mut witnesses, mut stopped, mut failure) = (None, None, None);
    match saved {
        Some(Ok(decks)) => {
            witnesses = Some(decks);
            (proof.lines).push(format!("Witnesses written: {}", grouped(decks)));
        }
        Some(Err(error)) => match error.downcast_ref() {
            Some(&Error::Stopped(stop)) => stopped = Some(stop),
            _ if output::is_closed_pipe(&error) && piped => return Ok(proof.status),
            _ => failure = Some(error),
        },
        None if file.is_some() => context.note("No win was proved, so no witnesses were written."),
        None => (),
    }
    if piped {
        context.note(proof.lines.join("\n"));
    } else {
        print(
            &Found { settled, witnesses },
            proof.lines,
            proof.status,
            &rules,
            context,
        )?;
    }
    if let Some(stop) = stopped {
        context.warn(format_args!("the witnesses were not finished: {stop}"));
    }
    failure.map_or(Ok(proof.status.unless(stopped)), Err)
}

fn certify(folder: &Path, request: &UpstartRequest, context: &Context) -> Result<Status> {
    let (rules, budget) = (request.rules.rules()?, request.memory.budget());
    let (found, stopped) = context.watch(request.time.duration(), |control| {
        anyhow::Ok(match deck_stack::certify(&rules, &budget, control) {
            Err(Error::Stopped(stop)) => {
                (deck_stack::upstart(&rules, &budget, control), Some(stop))
            }
            made => (save_certificate(&made?, folder)?, None),
        })
    })?;
    let mut proof = least_d(&found)?;
    match stopped {
        None => (proof.lines).push(format!("Certificate written: {}", folder.display())),
        Some(stop) => context.warn(format_args!("no certificate was written: {stop}")),
    }
    Ok(print(&found, proof.lines, proof.status, &rules, context)?.unless(stopped))
}

/// Writes the certificate's files, and returns what it proves.
fn save_certificate(certificate: &Certificate, folder: &Path) -> Result<Upstart> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot write {}", folder.display()))?;
    for name in Certificate::FILES {
        let file = OutputFile::from(folder.join(name).into_os_string());
        file.require_writable(&[])?;
        file.save(|out| Ok(certificate.write(name, out)?))?;
    }
    Ok(certificate.least_d().clone())
}

/// What was found, in words.
struct Proof {
    lines: Vec<String>,
    status: Status,
    /// The d that is proved to win, for which witnesses can be written.
    won_at: Option<usize>,
}

fn least_d(found: &Upstart) -> Result<Proof> {
    let [low, high] = found.bounds;
    let some_d_wins = high <= found.rule.ranks();
    let mut lines = vec![match (found.proved, some_d_wins) {
        (true, true) => format!("Least d that always wins: {low} (proved)"),
        (true, false) => "No d always wins (proved).".to_owned(),
        (false, true) => format!("Least d that always wins: from {low} to {high}"),
        (false, false) => format!("Least d that always wins: {low} or more, if any"),
    }];
    lines.extend((found.counterexample.as_ref()).map(|order| unwinnable(low - 1, order)));
    if some_d_wins {
        lines.push(all_winnable(&found.rule, high)?);
    }
    Ok(Proof {
        lines,
        status: Status::Done.unless(found.stopped),
        won_at: found.min_d,
    })
}

fn one_d(
    Answer { found, stopped, .. }: &Answer<Decided>,
    request: &UpstartRequest,
) -> Result<Proof> {
    let (rules, d) = (request.rules.rules()?, request.d.unwrap_or_default());
    let decision = found.as_ref().map(|it| &it.decision);
    let won = decision.is_some_and(|it| it.always_wins);
    let mut lines = vec![match decision.and_then(|it| it.counterexample.as_ref()) {
        Some(order) => unwinnable(d, order),
        None if won => all_winnable(&rules, d)?,
        None => format!("Whether you always win at d = {d} is not known."),
    }];
    if request.count {
        let part = found.as_ref().and_then(|it| it.unwinnable.as_ref());
        let share = share(part, &deck_stack::count_orders(&rules, d)?);
        lines.push(format!("Unwinnable orders: {share}"));
    }
    Ok(Proof {
        lines,
        status: Status::answer(won).unless(*stopped),
        won_at: won.then_some(d),
    })
}

fn all_winnable(rules: &Rules, d: usize) -> Result<String> {
    let orders = deck_stack::count_orders(rules, d)?;
    Ok(if orders == 1u8.into() {
        format!("At d = {d} the only order is winnable.")
    } else {
        format!("At d = {d} all {} orders are winnable.", grouped(orders))
    })
}

fn unwinnable(d: usize, order: &[u8]) -> String {
    format!("At d = {d} this order is unwinnable: {}", spaced(order))
}

/// Writes the witnesses to `file`, or to stdout, and says how many there are.
fn save(mut decks: Witnesses, file: Option<&OutputFile>) -> Result<u64> {
    let mut written = 0;
    let mut write = |out: &mut dyn Write| {
        for deck in &mut decks {
            writeln!(out, "{}", spaced(deck?))?;
            written += 1;
        }
        Ok(out.flush()?)
    };
    match file {
        Some(file) => file.save(write)?,
        None => write(&mut BufWriter::new(io::stdout().lock()))?,
    }
    Ok(written)
}
