//! `slap spot-check`.

use std::path::PathBuf;

use card_core::Control;
use serde::Deserialize;
use slap_search::{Simd, SpotCheck, SpotOptions};

use super::fields::SETS;
use crate::error::Error;
use crate::request::Request;
use crate::text::{counted, percent, spaced};
use crate::values::{Share, TimeLimit, choice};

const USUAL_SHARE: f64 = 0.01;

/// Searches a share of a checkpoint's finished units again, by a plainer method.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpotCheckRequest {
    /// One checkpoint, which may be unfinished or in use, or all the finished shards of a search
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The share of the finished units to search again, such as 0.05 or 5% [default: 1%]
    #[arg(long, allow_negative_numbers = true)]
    share: Option<Share>,
    /// Seeds the choice of units
    #[arg(long, value_name = "S", default_value_t, allow_negative_numbers = true)]
    seed: u64,
    /// The CPU's instruction set [default: the fastest that it has]
    #[arg(long, value_name = "SET", value_parser = choice::<Simd>(SETS))]
    simd: Option<Simd>,
    #[command(flatten)]
    #[serde(flatten)]
    time: TimeLimit,
}

impl Request for SpotCheckRequest {
    const COMMAND: &str = "slap spot-check";
    type Found = SpotCheck;

    fn run(&self, control: &Control) -> Result<SpotCheck, Error> {
        let (share, seed, simd) = (
            self.share.map_or(USUAL_SHARE, |it| it.0),
            self.seed,
            self.simd,
        );
        let options = SpotOptions { share, seed, simd };
        let control = self.time.on(control);
        Ok(slap_search::spot_check(&self.files, &options, &control)?)
    }
}

/// The lines that tell a spot check's result.
pub fn spot_check_lines(spot: &SpotCheck) -> Vec<String> {
    let part = spot.shard.map(|shard| format!(" of shard {shard}"));
    let mut lines = vec![format!(
        "Chose {}, a share of {} with seed {}, from the {}{} that is done ({}).",
        counted(spot.units, "unit"),
        spot.share,
        spot.seed,
        percent(spot.checkpoint_done),
        part.unwrap_or_default(),
        spot.rule
    )];
    let found = counted(spot.confirmed, "sequence");
    lines.push(match spot.length {
        _ if spot.nodes == 0 && spot.met > 0 => "None of them was searched again.".to_owned(),
        _ if spot.nodes == 0 => "Nothing was searched again, so nothing is confirmed.".to_owned(),
        Some(length) if spot.confirmed == 0 && spot.strays.is_empty() => format!(
            "No contradiction: the plainer method found no sequence of {} or more in them.",
            counted(length, "card")
        ),
        Some(length) => format!(
            "No contradiction: the plainer method found {found} of {} that the checkpoint has.",
            counted(length, "card")
        ),
        None => format!("No contradiction: both methods counted {found}."),
    });
    if spot.met > 0 {
        let sought = counted(spot.met, "recorded sequence");
        lines.push(format!(
            "It also looked in the units that own {sought}, and met each."
        ));
    }
    if !spot.strays.is_empty() {
        lines.push(format!(
            "It also found {} from outside this part of the search, which the whole must have:",
            counted(spot.strays.len(), "sequence")
        ));
        lines.extend(spot.strays.iter().map(spaced));
    }
    let cut_short = |stop| format!("Not finished: {stop}, with {} done.", percent(spot.done));
    lines.extend(spot.stopped.map(cut_short));
    lines
}
