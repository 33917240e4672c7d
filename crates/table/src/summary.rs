//! The totals of graded answers, and the comparison of two runs.

use std::collections::BTreeMap;

use card_core::hash::Map;
use make24::{Control, Reason, Rules, Target};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::cell::Value;
use crate::problem::{Result, ensure};
use crate::statistics::{Sample, pass_at};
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
            let done = outcome.result.as_ref().ok();
            let own = field.map(|it| it.get(&worked.row));
            let group = match (own.as_deref(), by, done) {
                (Some(Value::Str(text)), ..) => Value::Str(text.trim().into()),
                (Some(value), ..) => value.clone(),
                (_, Some("file"), _) => Value::Str(worked.layout.name().into()),
                (_, Some("question"), _) => outcome
                    .question
                    .map_or(Value::Null, |it| Value::Int(it as i64)),
                (_, Some("level"), Some(it)) => level(&it.rules, &it.cards),
                (_, Some("hand-size" | "hand_size"), Some(it)) => Value::Int(it.cards.len() as i64),
                _ => Value::Null,
            };
            Self {
                group: by.map_or(Vec::new(), |_| group.to_json()),
                read: done.map(|it| (it.cards.clone(), it.rules, J::class(&it.output))),
            }
        };
        worked.outcomes.iter().map(score).collect()
    }
}

/// A puzzle's level, `unsolvable`, or null if it is too large to rate.
fn level(rules: &Rules, cards: &[i64]) -> Value<'static> {
    match make24::level(rules, cards, &Control::new()) {
        Ok(Some(level)) => Value::Str(level.to_string().into()),
        Ok(None) => Value::Str("unsolvable".into()),
        Err(_) => Value::Null,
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
    /// The 95% interval of pass@1, if there are any puzzles.
    pub interval: Option<[f64; 2]>,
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

/// Two runs, on the puzzles that both answered.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The value that the group's rows share, if the answers are grouped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Box<RawValue>>,
    /// How many puzzles both runs answered.
    pub puzzles: usize,
    /// The first run's pass@1 on those.
    pub a: f64,
    /// The second's.
    pub b: f64,
    /// The second's less the first's.
    pub difference: f64,
    /// The 95% interval of that.
    pub interval: [f64; 2],
    /// The chance of so large a difference, either way, between runs that are equally good.
    pub p: f64,
    /// How many puzzles are left out because only one run answered them.
    pub unpaired: usize,
    /// How many rows of the two could not be read.
    pub errors: u64,
}

fn share(&(answers, correct): &(u64, u64)) -> f64 {
    correct as f64 / answers as f64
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

    /// Compares this run with another, in each group in which they share a puzzle.
    pub fn compare(&self, other: &Self) -> Result<Vec<Comparison>> {
        let comparison = |(name, a): &(Vec<u8>, Group)| {
            let b = &other.groups[*other.places.get(name)?].1;
            let pair = |(puzzle, counts)| Some((share(counts), share(b.puzzles.get(puzzle)?)));
            let pairs = Vec::from_iter(a.puzzles.iter().filter_map(pair));
            let of = |f: fn(&(f64, f64)) -> f64| Sample::from_iter(pairs.iter().map(f));
            let differences = of(|(a, b)| b - a);
            (!pairs.is_empty()).then(|| Comparison {
                group: serde_json::from_slice(name).ok(),
                puzzles: pairs.len(),
                a: of(|it| it.0).mean(),
                b: of(|it| it.1).mean(),
                difference: differences.mean(),
                interval: differences.interval_of_differences(),
                p: differences.p(),
                unpaired: a.puzzles.len() + b.puzzles.len() - 2 * pairs.len(),
                errors: a.errors + b.errors,
            })
        };
        let comparisons = Vec::from_iter(self.groups.iter().filter_map(comparison));
        ensure!(
            !comparisons.is_empty(),
            "the two runs have no puzzle in common"
        );
        Ok(comparisons)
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
                interval: (!kinds.is_empty()).then(|| {
                    Sample::from_iter(group.puzzles.values().map(share)).interval_of_shares()
                }),
                puzzles: group.puzzles.len() as u64,
                fewest_answers: kinds.keys().next().map_or(0, |&(answers, _)| answers),
                errors: group.errors,
                games: group.games,
            }
        };
        self.groups.into_iter().map(summary).collect()
    }
}
