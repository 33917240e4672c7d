//! `cardsharp make24 check` and `steps`.

use std::io::{self, Read, Write};

use anyhow::{Context as _, Result};
use cardsharp_table::decode;
use make24::{Control, StepStatus, Verdict, limits};
use report::Request;
use report::make24::{CheckRequest, StepsRequest};

use crate::context::{Context, Status};
use crate::output::spaced;

/// The request with its answer in place, from after the hand or from stdin if need be.
fn with_answer(args: &CheckRequest) -> Result<CheckRequest> {
    let mut request = args.clone();
    let mut answer = (request.answer.take())
        .or_else(|| request.pop_answer())
        .context("give the answer before --hand, as in: check '8/(3-8/3)' --hand 3 3 8 8")?;
    if answer == "-" {
        let mut bytes = Vec::new();
        let mut stdin = io::stdin().take(limits::RESPONSE_BYTES as u64 + 1);
        stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
        answer = decode(&bytes).to_string();
    }
    request.answer = Some(answer);
    Ok(request)
}

pub fn run(args: &CheckRequest, context: &Context) -> Result<Status> {
    let judged = with_answer(args)?.run(&Control::new())?;
    let verdict = &judged.found;
    context.show(&judged, |out| {
        writeln!(out, "{}: {}", verdict.reason, verdict.message)?;
        point(out, verdict)
    })?;
    Ok(Status::answer(verdict.correct))
}

pub fn steps(args: &StepsRequest, context: &Context) -> Result<Status> {
    let check = with_answer(&args.check)?;
    let followed = context.run(&StepsRequest { check })?;
    let steps = &followed.found.steps;
    context.show(&followed, |out| {
        for step in steps {
            let text = step.step.replace(char::is_control, " ");
            let left = || format!("leaves {}", spaced(&step.left));
            let remark = step.message.clone().unwrap_or_else(left);
            writeln!(out, "{}: {text} ({remark})", step.status)?;
        }
        match steps.is_empty() {
            true => writeln!(out, "There are no steps."),
            false => Ok(()),
        }
    })?;
    let last = steps.last().map(|step| step.status);
    Ok(Status::answer(last == Some(StepStatus::OnTrack)))
}

/// Shows what was judged, with carets under any fault.
pub fn point(out: &mut dyn Write, verdict: &Verdict) -> io::Result<()> {
    let mut start = 0;
    for line in verdict.extracted.split_terminator('\n') {
        let line = Vec::from_iter(line.chars().map(|c| if c.is_control() { ' ' } else { c }));
        writeln!(out, "  {}", String::from_iter(&line).trim_end())?;
        let span = verdict.span.as_ref();
        if let Some(span) = span.filter(|span| (start..start + line.len()).contains(&span.start)) {
            let width = |end: usize| {
                console::measure_text_width(&String::from_iter(line.iter().take(end - start)))
            };
            let (before, within) = (width(span.start), width(span.end) - width(span.start));
            writeln!(out, "  {}{}", " ".repeat(before), "^".repeat(within.max(1)))?;
        }
        start += line.len() + 1;
    }
    Ok(())
}
