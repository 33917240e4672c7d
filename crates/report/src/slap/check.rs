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

    fn run(&self, control: &Control) -> Result<Checked, Error> {
        let rules = self.rule.with_any_cards()?;
        match check_with_control(&rules, &self.sequence()?, control) {
            Err(error) if control.stopped().is_some() => Err(error),
            checked => Ok(checked.blame("sequence")?),
        }
    }
}

/// Whether a sequence is slapped, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
    check_with_control(rules, cards, &Control::new())
}

fn check_with_control(rules: &Rules, cards: &[i64], control: &Control) -> Result<Checked, Error> {
    if cards.is_empty() {
        return Err(Problem::new("there are no cards to check").into());
    }
    let slap = slap_search::check_with_control(rules, cards, control)?;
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
        let first = blocks.first().map_or(&[][..], Vec::as_slice);
        let sum: i128 = first.iter().copied().map(i128::from).sum();
        let cards = first.len().max(1) as i128;
        let alike = match self.rule.modulus() {
            _ if self.rule.abelian() => "are rearrangements of each other".to_owned(),
            _ if self.rule.equal_mean() => {
                // The largest divisor of both.
                let divides = |&by: &i128| cards % by == 0 && sum % by == 0;
                match (1..=cards).rfind(divides).unwrap_or(1) {
                    by if by == cards => format!("each have the mean {}", sum / by),
                    by => format!("each have the mean {}/{}", sum / by, cards / by),
                }
            }
            Some(modulus) => {
                let sum = sum.rem_euclid(modulus.into());
                format!("each sum to {sum} modulo {modulus}")
            }
            None => format!("each sum to {sum}"),
        };
        let blocks = blocks.len();
        format!("Slapped at card {at}: {blocks} adjacent blocks {alike}.")
    }
}
