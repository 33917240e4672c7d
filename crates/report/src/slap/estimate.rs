//! `slap estimate`.

use card_core::Control;
use serde::Deserialize;
use slap_search::Estimate;

use super::fields::{RuleFields, StartFields, WorkFields};
use crate::error::{Error, not_both};
use crate::request::Request;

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
    /// The work.
    #[command(flatten)]
    #[serde(flatten)]
    pub work: WorkFields,
}

impl Request for EstimateRequest {
    const COMMAND: &str = "slap estimate";
    type Found = Estimate;

    fn run(&self, control: &Control) -> Result<Estimate, Error> {
        for start in self.start.given() {
            not_both(("count", self.count), start)?;
        }
        let options = self.start.apply(self.work.options()?, &self.rule)?;
        let estimate = match self.count {
            true => slap_search::estimate_count,
            false => slap_search::estimate_search,
        };
        let (rules, control) = (self.rule.rules()?, self.work.on(control));
        Ok(estimate(&rules, &options, &control)?)
    }
}
