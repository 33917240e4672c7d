//! `cardsharp make24 check`.

use std::io::{self, Read, Write};

use anyhow::{Context as _, Result, bail};
use cardsharp_table::decode;
use make24::{Verdict, limits};
use report::make24::Judged;

use super::flags::RuleFlags;
use crate::args;
use crate::context::{Context, Status};

#[derive(clap::Args)]
pub struct Args {
    /// An expression, a chain of steps, or a whole response; - reads it from stdin
    #[arg(allow_hyphen_values = true)]
    answer: Option<String>,
    /// The cards that it must be made from
    #[arg(long, value_name = "CARDS", required = true, num_args = 1..)]
    hand: Vec<String>,
    /// Take only the last closed <answer> tag outside the thinking, which must hold one expression
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rules = args.rules.rules()?;
    // `--hand` takes every word after it, and so an answer that comes last.
    let is_answer = |word: &str| !card_core::parse_cards(word).is_ok_and(|cards| !cards.is_empty());
    let (answer, hand) = match (&args.answer, &args.hand[..]) {
        (Some(answer), hand) => (answer, hand),
        (None, [hand @ .., last]) if !hand.is_empty() && is_answer(last) => (last, hand),
        _ => bail!("give the answer before --hand, as in: check '8/(3-8/3)' --hand 3 3 8 8"),
    };
    let cards = args::cards(hand)?;
    let mut bytes = answer.clone().into_bytes();
    if answer == "-" {
        bytes.clear();
        let mut stdin = io::stdin().take(limits::RESPONSE_BYTES as u64 + 1);
        stdin.read_to_end(&mut bytes).context("cannot read stdin")?;
    }
    let check = if args.strict {
        make24::check_strict
    } else {
        make24::check
    };
    let verdict = &check(&rules, &cards, &decode(&bytes))?;
    context.show(&Judged::new(&rules, &cards, verdict.clone()), |out| {
        writeln!(out, "{}: {}", verdict.reason, verdict.message)?;
        point(out, verdict)
    })?;
    Ok(Status::answer(verdict.correct))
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
