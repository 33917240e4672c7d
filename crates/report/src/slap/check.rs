//! `slap check`.

use card_core::{Control, Problem};
use serde::{Deserialize, Serialize};
use slap_search::Rules;

use super::fields::RuleFields;
use crate::error::{Blame, Error};
use crate::request::Request;
use crate::text::counted;
use crate::values::Word;

/// Finds the first slap in a sequence.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "SlapCheckRequest")
)]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// The sequence, in the order played
    #[arg(value_name = "CARDS", allow_negative_numbers = true)]
    sequence: Vec<Word>,
    /// The rule.
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleFields,
}

impl CheckRequest {
    /// The cards of the sequence.
    pub fn sequence(&self) -> Result<Vec<i64>, Problem> {
        self.rule.sequence("sequence", &self.sequence)
    }
}

impl Request for CheckRequest {
    const COMMAND: &str = "slap check";
    type Found = Checked;

    fn run(&self, _: &Control) -> Result<Checked, Error> {
        let rules = self.rule.with_any_cards()?;
        Ok(check(&rules, &self.sequence()?).blame("sequence")?)
    }

    fn warnings(&self) -> Vec<Problem> {
        Vec::from_iter(self.rule.doubt(&self.sequence))
    }
}

/// Whether a sequence is slapped, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The rule.
    pub rule: Rules,
    /// How many cards the sequence has.
    pub length: usize,
    /// Whether it holds a slap.
    pub slapped: bool,
    /// How many cards have been played at the first slap.
    pub at: Option<usize>,
    /// The blocks of that slap, which end at that card.
    pub blocks: Option<Vec<Vec<i64>>>,
}

/// Finds the first slap in `cards`.
pub fn check(rules: &Rules, cards: &[i64]) -> Result<Checked, Error> {
    if cards.is_empty() {
        return Err(Problem::new("there are no cards to check").into());
    }
    let slap = slap_search::check(rules, cards)?;
    Ok(Checked {
        rule: rules.clone(),
        length: cards.len(),
        slapped: slap.is_some(),
        at: slap.as_ref().map(|slap| slap.at),
        blocks: slap.map(|slap| slap.blocks),
    })
}

impl Checked {
    /// The result in a sentence.
    pub fn sentence(&self) -> String {
        let (Some(at), Some(blocks)) = (self.at, &self.blocks) else {
            let cards = counted(self.length, "card");
            return format!("Not slapped: {cards} ({}).", self.rule);
        };
        let first = blocks.iter().take(1).flatten();
        let sum: i128 = first.copied().map(i128::from).sum();
        let sum = match self.rule.modulus() {
            Some(modulus) => format!("{} modulo {modulus}", sum.rem_euclid(modulus.into())),
            None => sum.to_string(),
        };
        let blocks = blocks.len();
        format!("Slapped at card {at}: {blocks} adjacent blocks each sum to {sum}.")
    }
}
