//! `slap estimate`.

use card_core::{Control, Problem};
use serde::Deserialize;
use slap_search::{Estimate, Options};

use super::fields::{RuleFields, StartFields, WorkFields};
use crate::error::{Error, not_both};
use crate::request::Request;
use crate::values::TimeLimit;

/// Predicts the nodes and time that a search or count takes on this machine.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EstimateRequest {
    /// Estimate `slap count`, not `slap search`
    #[arg(long)]
    pub count: bool,
    #[command(flatten)]
    #[serde(flatten)]
    start: StartFields,
    /// The rule.
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleFields,
    #[command(flatten)]
    #[serde(flatten)]
    work: WorkFields,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
}

impl EstimateRequest {
    /// The solver's options.
    pub fn options(&self) -> Result<Options, Problem> {
        for start in self.start.given() {
            not_both(("count", self.count), start)?;
        }
        self.start.apply(self.work.options()?, &self.rule)
    }

    /// Runs with these options, which are [`options`](Self::options) with any additions.
    pub fn run_with(&self, options: &Options, control: &Control) -> Result<Estimate, Error> {
        let estimate = match self.count {
            true => slap_search::estimate_count,
            false => slap_search::estimate_search,
        };
        let (rules, control) = (self.rule.rules()?, self.time.on(control));
        Ok(estimate(&rules, options, &control)?)
    }
}

impl Request for EstimateRequest {
    const COMMAND: &str = "slap estimate";
    type Found = Estimate;

    fn run(&self, control: &Control) -> Result<Estimate, Error> {
        self.run_with(&self.options()?, control)
    }

    fn warnings(&self) -> Vec<Problem> {
        Vec::from_iter(self.rule.doubt(&self.start.from))
    }
}
