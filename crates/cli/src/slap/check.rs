//! `slap check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use card_core::Control;
use report::slap::{CheckRequest, Checked, Notation, check};
use serde::Serialize;
use slap_search::Rules;

use crate::context::{Context, Status};
use crate::input::{card_lines, next_row};
use crate::output;

#[derive(clap::Args)]
#[command(mut_arg("sequence", |cards| cards.required_unless_present("input")))]
pub struct Args {
    /// Check a file with a sequence on each line; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "sequence")]
    input: Option<PathBuf>,
    #[command(flatten)]
    request: CheckRequest,
}

pub fn run(Args { input, request }: &Args, context: &Context) -> Result<Status> {
    let notation = request.rule.notation();
    if let Some(path) = input {
        return check_file(&request.rule.with_any_cards()?, path, notation, context);
    }
    let (checked, cards) = (context.run(request)?, request.sequence()?);
    context.show(&checked, |out| {
        if let (Some(at), Some(blocks)) = (checked.at, &checked.blocks) {
            underline(out, &cards, at, blocks, notation)?;
        }
        writeln!(out, "{}", checked.sentence())
    })?;
    Ok(Status::answer(!checked.slapped))
}

#[derive(Serialize)]
struct Row {
    line: u64,
    #[serde(flatten)]
    checked: Checked,
}

/// Answers each line as it is read, so that a program may wait for one answer before it asks again.
fn check_file(rules: &Rules, path: &Path, notation: Notation, context: &Context) -> Result<Status> {
    let (mut input, control) = (card_lines(path)?, Control::new());
    let (mut any, mut slapped) = (false, false);
    while let Some(text) = next_row(&mut input, &control, context)? {
        let cards = notation
            .read_sequence(&text, rules)
            .with_context(|| input.place())?;
        let checked = check(rules, &cards).with_context(|| input.place())?;
        (any, slapped) = (true, slapped || checked.slapped);
        let line = input.line;
        match context.json {
            true => output::json(&Row { line, checked }),
            false => output::to_stdout(|out| writeln!(out, "Line {line}: {}", checked.sentence())),
        }?;
    }
    ensure!(any, "{} holds no sequences", input.name);
    Ok(Status::answer(!slapped))
}

/// Writes the cards, wrapped to the terminal, with marks under the blocks that end at card `at`.
fn underline(
    out: &mut dyn Write,
    cards: &[i64],
    at: usize,
    blocks: &[Vec<i64>],
    notation: Notation,
) -> io::Result<()> {
    let gap = notation.gap();
    let before = at - blocks.iter().map(Vec::len).sum::<usize>();
    let mut marks = " ".repeat(notation.write(&cards[..before]).len());
    marks += if before > 0 { gap } else { "" };
    for (block, mark) in blocks.iter().zip(["^", "~"].into_iter().cycle()) {
        marks += &(mark.repeat(notation.write(block).len()) + gap);
    }
    let text = notation.write(cards);
    let width = output::width();
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let fits = rest.get(..=width).map(|head| match gap {
            "" => Some(width.max(1)),
            _ => head.rfind(' ').or(rest.find(' ')),
        });
        let length = fits.flatten().unwrap_or(rest.len());
        writeln!(out, "{}", &rest[..length])?;
        let under = marks[start.min(marks.len())..(start + length).min(marks.len())].trim_end();
        if !under.is_empty() {
            writeln!(out, "{}", console::style(under).red().bold())?;
        }
        start += length + gap.len();
    }
    Ok(())
}
