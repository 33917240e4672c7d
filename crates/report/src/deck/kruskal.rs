//! `deck kruskal`.

use card_core::{Control, Problem};
use deck_stack::{Estimate, Trick};
use serde::Deserialize;

use crate::error::{Blame, Error};
use crate::request::Request;
use crate::values::TimeLimit;

/// Estimates the chance that the Kruskal count works on a shuffled 52-card deck.
#[derive(clap::Args, Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KruskalRequest {
    /// What a jack, queen or king is worth
    #[arg(long, value_name = "VALUE", default_value_t = Self::default().faces)]
    faces: u32,
    /// Shuffles to try, at most 10^12
    #[arg(long, value_name = "T", default_value_t = Self::default().trials)]
    trials: u64,
    /// The same seed gives the same shuffles
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
}

impl Default for KruskalRequest {
    fn default() -> Self {
        Self {
            faces: 5,
            trials: 1_000_000,
            seed: 0,
            time: TimeLimit::default(),
        }
    }
}

impl KruskalRequest {
    /// The trick that is tried.
    pub fn trick(&self) -> Result<Trick, Problem> {
        Trick::new(self.faces).blame("faces")
    }
}

impl Request for KruskalRequest {
    const COMMAND: &str = "deck kruskal";
    type Found = Estimate;

    fn run(&self, control: &Control) -> Result<Estimate, Error> {
        let (trick, control) = (self.trick()?, self.time.on(control));
        let estimate = deck_stack::kruskal(&trick, self.trials, self.seed, &control);
        Ok(estimate?)
    }
}
