//! `slap hunt`.

use std::time::Duration;

use card_core::Control;
use serde::Deserialize;
use slap_search::Hunt;

use super::fields::RuleFields;
use crate::error::Error;
use crate::request::Request;
use crate::values::{Seconds, Word};

const USUAL_TIME: Duration = Duration::from_secs(30);

/// Looks for long sequences where a proof is out of reach.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HuntRequest {
    /// How long to hunt [default: 30]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<Seconds>,
    /// Seeds the random choices
    #[arg(long, value_name = "S", default_value_t, allow_negative_numbers = true)]
    seed: u64,
    /// An unslapped sequence to start from
    #[arg(long, value_name = "CARDS", num_args = 1.., allow_negative_numbers = true)]
    from: Vec<Word>,
    /// The rule.
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleFields,
}

impl HuntRequest {
    /// Runs, and shows each new record to `on_record`.
    pub fn run_with(
        &self,
        on_record: impl Fn(&[i64]) + Sync,
        control: &Control,
    ) -> Result<Hunt, Error> {
        let (rules, from) = (self.rule.rules()?, self.rule.sequence("from", &self.from)?);
        let limit = self.time_limit.map_or(USUAL_TIME, |seconds| seconds.0);
        let control = control.clone().with_time_limit(limit);
        Ok(slap_search::hunt(
            &rules, self.seed, &from, on_record, &control,
        )?)
    }
}

impl Request for HuntRequest {
    const COMMAND: &str = "slap hunt";
    type Found = Hunt;

    fn run(&self, control: &Control) -> Result<Hunt, Error> {
        self.run_with(|_| {}, control)
    }
}
