//! The picture of `make24 odds`.

use make24::{Odds, TargetOdds};

use super::question::Question;
use super::wording::chance;
use crate::Error;
use crate::chart::{Chart, Scale, Screen};

impl Screen {
    /// Probability against target, as SVG that fits this screen. It rings the first easiest and
    /// hardest targets, and the game's own.
    pub fn odds_chart(self, odds: &Odds, question: &Question) -> Result<String, Error> {
        let usual = question.rules().target().to_i64();
        let point = |row: &TargetOdds| (row.target, row.probability());
        let mut marks: Vec<((i64, f64), String)> = Vec::new();
        let several = odds.targets.len() > 1;
        let own = if several {
            usual.as_ref()
        } else {
            odds.easiest.first()
        };
        for (name, target) in [
            ("easiest, ", odds.easiest.first().filter(|_| several)),
            ("hardest, ", odds.hardest.first().filter(|_| several)),
            ("", own),
        ] {
            let Some(row) = target.and_then(|&target| odds.row(target)) else {
                continue;
            };
            // Labels that sit close together could not be read.
            let near = |&((x, y), _): &((i64, f64), String)| {
                let across = x.abs_diff(row.target) as f64 / odds.targets.len() as f64;
                let close = if self == Screen::Wide { 0.2 } else { 0.6 };
                across < close && (y - row.probability()).abs() < 0.05
            };
            if !marks.iter().any(near) {
                let share = chance(row.solvable_deals, row.deals);
                marks.push((point(row), format!("{name}{}: {share}", row.target)));
            }
        }
        let chart = Chart {
            title: &question.heading(),
            x_label: "Target",
            y_label: "Probability that a deal makes the target",
            scale: Scale::Percent,
            screen: self,
            points: &Vec::from_iter(odds.targets.iter().map(point)),
            marks: &marks,
        };
        chart.svg()
    }
}
