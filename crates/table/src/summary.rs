//! The totals of graded answers, with pass@k.

use std::collections::BTreeMap;

use card_core::hash::Map;
use make24::{Reason, Rules, Target};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::cell::Value;
use crate::work::{Job, Outcome, Worked};

/// What a summary needs of one answer.
#[derive(Debug)]
pub struct Score<C> {
    /// As JSON.
    group: Vec<u8>,
    /// The hand, its rules and the class, unless the row could not be read.
    read: Option<(Vec<i64>, Rules, C)>,
}

impl<C> Score<C> {
    /// There are none for a row so broken that its group is unknown.
    pub(crate) fn all<J: Job<Class = C>>(worked: &Worked<J::Output>) -> Vec<Self> {
        let by = worked.layout.options.group_by.as_deref();
        let field = worked.mapping.as_ref().and_then(|it| it.group.as_ref());
        if by.is_some() && worked.mapping.is_none() {
            return Vec::new();
        }
        let score = |outcome: &Outcome<J::Output>| {
            let value = field.map(|it| it.get(&worked.row));
            let group = match (value.as_deref(), by, outcome.question) {
                (Some(Value::Str(text)), ..) => Value::Str(text.trim().into()),
                (Some(value), ..) => value.clone(),
                (None, Some("file"), _) => Value::Str(worked.layout.name().into()),
                (None, Some("question"), Some(number)) => Value::Int(number as i64),
                _ => Value::Null,
            };
            let done = outcome.result.as_ref().ok();
            Self {
                group: by.map_or(Vec::new(), |_| group.to_json()),
                read: done.map(|it| (it.cards.clone(), it.rules, J::class(&it.output))),
            }
        };
        worked.outcomes.iter().map(score).collect()
    }
}

/// The totals of one group of answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The value that the group's rows share, if the answers are grouped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Box<RawValue>>,
    /// How many answers were judged.
    pub answers: u64,
    /// How many of them are correct.
    pub correct: u64,
    /// How many answers have each reason that any has.
    pub reasons: BTreeMap<Reason, u64>,
    /// For each k, the chance that any of k answers to a puzzle is correct, averaged over the
    /// puzzles. It has no unbiased estimate if a puzzle has fewer than k answers.
    pub pass_at: BTreeMap<u64, Option<f64>>,
    /// How many puzzles there are. A puzzle is a hand, in any order, with a target.
    pub puzzles: u64,
    /// The fewest answers that any puzzle has.
    pub fewest_answers: u64,
    /// How many rows could not be read.
    pub errors: u64,
    /// All the rules by which an answer was judged, each with the target 24.
    #[serde(skip)]
    pub games: Vec<Rules>,
}

#[derive(Default)]
struct Group {
    reasons: BTreeMap<Reason, u64>,
    /// For each hand and target, its answers and its correct answers.
    puzzles: Map<(Vec<i64>, Target), (u64, u64)>,
    errors: u64,
    games: Vec<Rules>,
}

/// Adds up scores. Its memory grows with the number of different puzzles.
#[derive(Default)]
pub struct Summaries {
    /// In the order of their first rows.
    groups: Vec<(Vec<u8>, Group)>,
    places: Map<Vec<u8>, usize>,
}

impl Summaries {
    /// Counts some more answers.
    pub fn add(&mut self, scores: Vec<Score<Reason>>) {
        for Score { group, read } in scores {
            let place = self.places.entry(group).or_insert_with_key(|name| {
                self.groups.push((name.clone(), Group::default()));
                self.groups.len() - 1
            });
            let group = &mut self.groups[*place].1;
            let Some((mut cards, rules, reason)) = read else {
                group.errors += 1;
                continue;
            };
            *group.reasons.entry(reason).or_insert(0) += 1;
            let game = rules.with_target(Target::USUAL).unwrap_or(rules);
            group
                .games
                .extend((!group.games.contains(&game)).then_some(game));
            cards.sort_unstable();
            let (answers, correct) = group.puzzles.entry((cards, rules.target())).or_default();
            *answers += 1;
            *correct += u64::from(reason == Reason::Correct);
        }
    }

    /// A summary of each group, with pass@k for each of `ks`. With no rows there is one, of nothing.
    pub fn finish(mut self, ks: &[u64]) -> Vec<Summary> {
        if self.groups.is_empty() {
            self.groups.push(Default::default());
        }
        let summary = |(name, group): (Vec<u8>, Group)| {
            // Summed in this order, the estimate cannot depend on the order of the rows.
            let mut kinds = BTreeMap::new();
            for &counts in group.puzzles.values() {
                *kinds.entry(counts).or_insert(0) += 1;
            }
            Summary {
                group: serde_json::from_slice(&name).ok(),
                answers: group.reasons.values().sum(),
                correct: group.reasons.get(&Reason::Correct).copied().unwrap_or(0),
                reasons: group.reasons,
                pass_at: ks.iter().map(|&k| (k, pass_at(k, &kinds))).collect(),
                puzzles: group.puzzles.len() as u64,
                fewest_answers: kinds.keys().next().map_or(0, |&(answers, _)| answers),
                errors: group.errors,
                games: group.games,
            }
        };
        self.groups.into_iter().map(summary).collect()
    }
}

/// The mean of 1 - C(n - c, k) / C(n, k), to twelve places, given how many puzzles have n answers
/// of which c are correct. This is the estimate of Chen and others (2021).
fn pass_at(k: u64, kinds: &BTreeMap<(u64, u64), u64>) -> Option<f64> {
    kinds.keys().next().filter(|&&(fewest, _)| fewest >= k)?;
    let passed = |(&(n, c), &puzzles): (&(u64, u64), &u64)| {
        let misses = (0..k).map(|drawn| (n - c).saturating_sub(drawn) as f64 / (n - drawn) as f64);
        (1.0 - misses.product::<f64>()) * puzzles as f64
    };
    let mean = kinds.iter().map(passed).sum::<f64>() / kinds.values().sum::<u64>() as f64;
    Some((mean * 1e12).round() / 1e12)
}

#[cfg(test)]
mod tests {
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
}
