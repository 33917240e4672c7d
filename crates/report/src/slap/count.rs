//! `slap count`.

use card_core::Control;
use serde::Deserialize;
use slap_search::Count;

use super::fields::{RuleFields, SaveFields, WorkFields};
use crate::error::Error;
use crate::request::Request;

/// Counts the unslapped sequences of each length.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CountRequest {
    /// The rule.
    #[command(flatten)]
    #[serde(flatten)]
    pub rule: RuleFields,
    /// The work.
    #[command(flatten)]
    #[serde(flatten)]
    pub work: WorkFields,
    /// The checkpoint.
    #[command(flatten)]
    #[serde(flatten)]
    pub save: SaveFields,
}

impl Request for CountRequest {
    const COMMAND: &str = "slap count";
    type Found = Count;

    fn run(&self, control: &Control) -> Result<Count, Error> {
        let (options, rules) = (self.save.options(&self.work)?, self.rule.rules()?);
        Ok(slap_search::count(
            &rules,
            &options,
            &self.work.on(control),
        )?)
    }

    #[cfg(feature = "full")]
    fn picture(&self, counted: &Count) -> Result<Option<String>, Error> {
        crate::Screen::Wide.count_chart(counted).map(Some)
    }
}

/// What was counted, and whether the counts are only bounds.
pub fn count_title(counted: &Count) -> String {
    let caveat = if counted.proved { "" } else { ", at least" };
    format!("Unslapped sequences{caveat} ({})", counted.rule)
}

#[cfg(feature = "full")]
impl crate::Screen {
    /// The counts on a log scale, as SVG that fits this screen.
    pub fn count_chart(self, counted: &Count) -> Result<String, Error> {
        use crate::chart::{Chart, Scale};

        let counts = (1..).zip(&counted.counts).filter(|&(_, &count)| count > 0);
        let points = Vec::from_iter(counts.map(|(length, &count)| (length, count as f64)));
        let longest = points.last().filter(|_| counted.proved && !counted.cut_off);
        let marks = Vec::from_iter(longest.map(|&last| (last, format!("longest: {}", last.0))));
        let chart = Chart {
            title: &count_title(counted),
            x_label: "length",
            y_label: "sequences",
            scale: Scale::Log,
            screen: self,
            points: &points,
            marks: &marks,
        };
        chart.svg()
    }
}
