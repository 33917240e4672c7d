//! Estimates from graded answers. The puzzle is the unit, since answers to one puzzle go together.

use std::collections::BTreeMap;

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// To twelve places, so that the last bits of a sum never show.
fn rounded(value: f64) -> f64 {
    (value * 1e12).round() / 1e12
}

/// A number for each puzzle.
pub(crate) struct Sample(Vec<f64>);

impl FromIterator<f64> for Sample {
    /// Sorted, so that no sum depends on the order of a file's rows.
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_by(f64::total_cmp);
        Self(values)
    }
}

impl Sample {
    pub fn mean(&self) -> f64 {
        rounded(self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    /// The 95% interval of the mean of shares. With one answer to each puzzle it is Agresti and
    /// Coull's (1998).
    pub fn interval_of_shares(&self) -> [f64; 2] {
        self.interval(0.0, Z * Z / 2.0)
    }

    /// The 95% interval of the mean of differences between shares. With one answer to each puzzle it
    /// is Bonett and Price's (2012).
    pub fn interval_of_differences(&self) -> [f64; 2] {
        self.interval(-1.0, 1.0)
    }

    /// The normal interval, after `added` puzzles are put at each end of the scale from `low` to 1.
    /// Without them it would be too narrow for few puzzles, and empty where all are alike.
    fn interval(&self, low: f64, added: f64) -> [f64; 2] {
        let count = self.0.len() as f64 + 2.0 * added;
        let mean_of = |f: &dyn Fn(f64) -> f64| {
            (self.0.iter().map(|&it| f(it)).sum::<f64>() + added * (f(low) + f(1.0))) / count
        };
        let mean = mean_of(&|it| it);
        let margin = Z * (mean_of(&|it| (it - mean).powi(2)) / count).sqrt();
        [mean - margin, mean + margin].map(|end| rounded(end.clamp(low, 1.0)))
    }

    /// The two-sided chance of a total so far from 0, if each difference could as well have had the
    /// other sign. It is the normal approximation with a correction for continuity, which with one
    /// answer to each puzzle is McNemar's test.
    pub fn p(&self) -> f64 {
        let sizes = self.0.iter().map(|it| it.abs()).filter(|it| *it > 0.0);
        let Some(least) = sizes.clone().min_by(f64::total_cmp) else {
            return 1.0;
        };
        let total = (self.0.iter().sum::<f64>().abs() - least).max(0.0);
        libm::erfc(total / (2.0 * sizes.map(|it| it * it).sum::<f64>()).sqrt())
    }
}

/// The mean of 1 - C(n - c, k) / C(n, k), to twelve places, given how many puzzles have n answers
/// of which c are correct. This is the estimate of Chen and others (2021).
pub(crate) fn pass_at(k: u64, kinds: &BTreeMap<(u64, u64), u64>) -> Option<f64> {
    kinds.keys().next().filter(|&&(fewest, _)| fewest >= k)?;
    let passed = |(&(n, c), &puzzles): (&(u64, u64), &u64)| {
        let misses = (0..k).map(|drawn| (n - c).saturating_sub(drawn) as f64 / (n - drawn) as f64);
        (1.0 - misses.product::<f64>()) * puzzles as f64
    };
    let mean = kinds.iter().map(passed).sum::<f64>() / kinds.values().sum::<u64>() as f64;
    Some(rounded(mean))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_estimate_is_the_share_of_subsets_that_hold_a_correct_answer() {
        for n in 1..=8_u64 {
            for (c, k) in (0..=n).flat_map(|c| (1..=n).map(move |k| (c, k))) {
                let subsets = (0..1_u32 << n).filter(|set| u64::from(set.count_ones()) == k);
                let passing = subsets.clone().filter(|set| set & ((1 << c) - 1) != 0);
                let share = passing.count() as f64 / subsets.count() as f64;
                let kinds = BTreeMap::from([((n, c), 3)]);
                assert!((pass_at(k, &kinds).unwrap() - share).abs() < 1e-11);
                assert_eq!(pass_at(n + 1, &kinds), None);
            }
        }
    }

    #[test]
    fn with_one_answer_to_a_puzzle_these_are_the_textbook_methods() {
        let sample = |parts: &[(usize, f64)]| {
            Sample::from_iter(parts.iter().flat_map(|&(n, it)| vec![it; n]))
        };
        let near = |found: f64, wanted: f64| assert!((found - wanted).abs() < 1e-4, "{found}");
        // 15 of 50 by Agresti and Coull's formula, then 12 gains and 4 losses among 50 pairs.
        let [low, high] = sample(&[(15, 1.0), (35, 0.0)]).interval_of_shares();
        near(low, 0.1903);
        near(high, 0.4383);
        let pairs = sample(&[(12, 1.0), (4, -1.0), (34, 0.0)]);
        let [low, high] = pairs.interval_of_differences();
        near(low, -0.0005);
        near(high, 0.3082);
        near(pairs.p(), 0.0801);
        near(sample(&[(9, 0.0)]).p(), 1.0);
    }

    /// Puzzles differ widely: a puzzle's chance is a uniform number to a power, and so has the mean
    /// 1 / (power + 1).
    #[test]
    fn intervals_cover_the_truth_and_p_keeps_its_level() {
        const TRIALS: usize = 1000;
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (puzzles, samples, power) in [(15, 1, 1), (15, 8, 3), (100, 4, 30), (200, 8, 1)] {
            let (truth, mut misses) = (1.0 / f64::from(power + 1), [0; 3]);
            for _ in 0..TRIALS {
                let shares = Vec::from_iter((0..puzzles).map(|_| {
                    let chance = random.random::<f64>().powi(power);
                    [chance, chance, chance / 2.0].map(|chance| {
                        let right = (0..samples).filter(|_| random.random_bool(chance));
                        right.count() as f64 / f64::from(samples)
                    })
                }));
                let of = |f: fn(&[f64; 3]) -> f64| Sample::from_iter(shares.iter().map(f));
                let misses_of =
                    |[low, high]: [f64; 2], truth| usize::from(truth < low || high < truth);
                misses[0] += misses_of(of(|it| it[0]).interval_of_shares(), truth);
                misses[1] += misses_of(
                    of(|it| it[0] - it[2]).interval_of_differences(),
                    truth / 2.0,
                );
                misses[2] += usize::from(of(|it| it[0] - it[1]).p() < 0.05);
            }
            // 5%, and two standard errors of the simulation.
            assert!(
                misses.iter().all(|&it| it <= 64),
                "{puzzles}, {samples}: {misses:?}"
            );
            // With many puzzles the intervals are no wider than they need be.
            assert!(
                puzzles < 200 || misses.iter().all(|&it| it >= 20),
                "{misses:?}"
            );
        }
    }
}
