//! `cardsharp deck upstart`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use deck_stack::{Error, Rules, Upstart};
use report::deck::{Decided, Settled, UpstartRequest, share};
use report::{Answer, Request};
use serde_json::json;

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

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let (request, rules) = (&args.request, &args.request.rules.rules()?);
    if let Some(folder) = &args.certificate {
        return certify(folder, request, context);
    }
    let file = args.witnesses.as_ref();
    let piped = file.is_some_and(|file| file.name == Path::new("-"));
    ensure!(
        !(piped && context.json),
        "--json and --witnesses - would share stdout: name a file for the witnesses"
    );
    let (settled, saved) = context.attend(|control| {
        let (budget, control) = request.limits.on(control);
        let decks = |d| {
            deck_stack::witnesses(rules, d, &budget, &control).context("cannot list the witnesses")
        };
        // Too many witnesses are refused before any time is spent.
        file.and(request.d).map(decks).transpose()?;
        let settled = request.run(&control)?;
        let won_at = match &settled {
            Settled::LeastD(found) => found.min_d,
            Settled::OneD(answer) => request.d.filter(|_| always_wins(answer)),
        };
        let saved = (file.and(won_at)).map(|d| save(decks(d)?, file.filter(|_| !piped)));
        anyhow::Ok((settled, saved))
    })?;
    let (mut lines, status) = match &settled {
        Settled::LeastD(found) => least_d(found)?,
        Settled::OneD(answer) => one_d(answer, request, rules)?,
    };

    // The proof is printed even when its witnesses cannot be written.
    let mut found = json!(settled);
    match &saved {
        Some(Ok(decks)) => {
            found["witnesses"] = json!(decks);
            lines.push(format!("Witnesses written: {}", grouped(decks)));
        }
        Some(Err(error)) if piped && output::is_closed_pipe(error) => return Ok(status),
        None if file.is_some() => context.note("No win was proved, so no witnesses were written."),
        _ => (),
    }
    match piped {
        true => context.note(lines.join("\n")),
        false => _ = print(&found, lines, status, rules, context)?,
    }
    let Some(Err(error)) = saved else {
        return Ok(status);
    };
    let Some(&Error::Stopped(stop)) = error.downcast_ref() else {
        return Err(error);
    };
    context.warn(format_args!("the witnesses were not finished: {stop}"));
    Ok(Status::Stopped(stop))
}

fn certify(folder: &Path, request: &UpstartRequest, context: &Context) -> Result<Status> {
    let rules = &request.rules.rules()?;
    let (found, stopped) = context.attend(|control| {
        let (budget, control) = request.limits.on(control);
        let certificate = match deck_stack::certify(rules, &budget, &control) {
            Err(Error::Stopped(stop)) => {
                return Ok((deck_stack::upstart(rules, &budget, &control), Some(stop)));
            }
            made => made?,
        };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        for (name, pieces) in &certificate.files {
            let file = OutputFile::from(folder.join(name).into_os_string());
            file.require_writable(&[])?;
            file.save(|out| Ok(pieces.iter().try_for_each(|piece| out.write_all(piece))?))?;
        }
        anyhow::Ok((certificate.least_d, None))
    })?;
    let (mut lines, status) = least_d(&found)?;
    match stopped {
        None => lines.push(format!("Certificate written: {}", folder.display())),
        Some(stop) => context.warn(format_args!("no certificate was written: {stop}")),
    }
    Ok(print(&found, lines, status, rules, context)?.unless(stopped))
}

/// What was found in words, and the status that goes with it.
type Told = (Vec<String>, Status);

fn least_d(found: &Upstart) -> Result<Told> {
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
    Ok((lines, Status::Done.unless(found.stopped)))
}

fn always_wins(answer: &Answer<Decided>) -> bool {
    (answer.found.as_ref()).is_some_and(|it| it.decision.always_wins)
}

fn one_d(answer: &Answer<Decided>, request: &UpstartRequest, rules: &Rules) -> Result<Told> {
    let (found, d) = (answer.found.as_ref(), request.d.unwrap_or_default());
    let mut lines = vec![match found.map(|it| &it.decision.counterexample) {
        Some(Some(order)) => unwinnable(d, order),
        Some(None) => all_winnable(rules, d)?,
        None => format!("Whether you always win at d = {d} is not known."),
    }];
    if request.count {
        let part = found.and_then(|it| it.unwinnable.as_ref());
        let share = share(part, &deck_stack::count_orders(rules, d)?);
        lines.push(format!("Unwinnable orders: {share}"));
    }
    let status = Status::answer(always_wins(answer));
    Ok((lines, status.unless(answer.stopped)))
}

fn all_winnable(rules: &Rules, d: usize) -> Result<String> {
    Ok(match &*grouped(deck_stack::count_orders(rules, d)?) {
        "1" => format!("At d = {d} the only order is winnable."),
        orders => format!("At d = {d} all {orders} orders are winnable."),
    })
}

fn unwinnable(d: usize, order: &[u8]) -> String {
    format!("At d = {d} this order is unwinnable: {}", spaced(order))
}

/// Writes the witnesses to `file`, or to stdout, and says how many there are.
fn save(
    mut decks: impl Iterator<Item = Result<Vec<u8>, Error>>,
    file: Option<&OutputFile>,
) -> Result<u64> {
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
