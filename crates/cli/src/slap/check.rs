//! `slap check`.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::json;
use slap_search::{Rules, Slap};

use super::flags::RuleFlags;
use crate::args;
use crate::context::{Context, Status};
use crate::output::{self, counted, spaced};

#[derive(Args)]
pub struct Arguments {
    /// The sequence, in the order played
    #[arg(required = true, value_name = "CARDS", allow_negative_numbers = true)]
    cards: Vec<String>,
    #[command(flatten)]
    rule: RuleFlags,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Status> {
    let rules = arguments.rule.any()?;
    let cards = args::cards(&arguments.cards)?;
    ensure!(!cards.is_empty(), "there are no cards to check");
    let slap = slap_search::check(&rules, &cards)?;
    if context.json {
        output::json(&json!({
            "rule": rules,
            "length": cards.len(),
            "slapped": slap.is_some(),
            "at": slap.as_ref().map(|slap| slap.at),
            "blocks": slap.as_ref().map(|slap| &slap.blocks),
        }))?;
    } else {
        output::to_stdout(|out| match &slap {
            Some(slap) => show(out, &rules, &cards, slap),
            None => writeln!(
                out,
                "Not slapped: {} ({rules}).",
                counted(cards.len(), "card")
            ),
        })?;
    }
    Ok(Status::answer(slap.is_none()))
}

/// Writes the cards with the blocks marked under them, wrapped to the terminal.
fn show(out: &mut dyn Write, rules: &Rules, cards: &[i64], slap: &Slap) -> io::Result<()> {
    let before = slap.at - slap.blocks.iter().map(Vec::len).sum::<usize>();
    let mut marks = " ".repeat(spaced(&cards[..before]).len() + usize::from(before > 0));
    for (block, mark) in slap.blocks.iter().zip(["^", "~"].into_iter().cycle()) {
        marks += &(mark.repeat(spaced(block).len()) + " ");
    }
    let text = spaced(cards);
    let width = output::width();
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let fits = rest
            .get(..=width)
            .map(|head| head.rfind(' ').or(rest.find(' ')));
        let length = fits.flatten().unwrap_or(rest.len());
        writeln!(out, "{}", &rest[..length])?;
        let under = marks[start.min(marks.len())..(start + length).min(marks.len())].trim_end();
        if !under.is_empty() {
            writeln!(out, "{}", console::style(under).red().bold())?;
        }
        start += length + 1;
    }
    let sum: i128 = slap.blocks[0].iter().copied().map(i128::from).sum();
    let sum = match rules.modulus() {
        Some(modulus) => format!("{} modulo {modulus}", sum.rem_euclid(modulus.into())),
        None => sum.to_string(),
    };
    writeln!(
        out,
        "Slapped at card {}: {} adjacent blocks each sum to {sum}.",
        slap.at,
        slap.blocks.len()
    )
}
