//! The witnesses of `deck upstart`, as a list for front ends that write no file.

use deck_stack::{Control, Stop};
use serde::{Deserialize, Serialize};

use super::fields::{Limits, RuleFields};
use crate::answer::or_stop;
use crate::error::Error;
use crate::request::Request;

/// Lists a winning deck for each order.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WitnessesRequest {
    /// The opponent orders the cards of rank D and above
    d: usize,
    #[command(flatten)]
    #[serde(flatten)]
    rules: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    limits: Limits,
}

/// A winning deck for each order, as far as the work came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Witnesses {
    decks: Vec<Vec<u8>>,
    stopped: Option<Stop>,
}

impl Request for WitnessesRequest {
    const COMMAND: &str = "deck witnesses";
    type Found = Witnesses;

    fn run(&self, control: &Control) -> Result<Witnesses, Error> {
        let (rules, (budget, control)) = (self.rules.rules()?, self.limits.on(control));
        let mut decks = Vec::new();
        let listed = deck_stack::witnesses(&rules, self.d, &budget, &control)
            .and_then(|mut all| all.try_for_each(|deck| deck.map(|deck| decks.push(deck))));
        let (_, stopped) = or_stop(listed)?;
        Ok(Witnesses { decks, stopped })
    }
}
