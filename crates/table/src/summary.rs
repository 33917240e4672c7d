//! The totals of graded answers, and the comparison of two runs.

use std::collections::BTreeMap;

use card_core::hash::Map;
use indexmap::IndexMap;
use make24::{Control, Reason, Rules, Target};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::cell::Value;
use crate::problem::{Result, ensure};
use crate::statistics::{Sample, pass_at};
use crate::work::{Class, Job, Outcome, Worked};

/// What a summary needs of one answer.
#[derive(Debug)]
pub struct Score {
    group: Option<Json>,
    /// The hand, its rules and the class, unless the row could not be read.
    read: Option<(Vec<i64>, Rules, Class)>,
}

impl Score {
    /// There are none for a row so broken that its group is unknown.
    pub(crate) fn all<J: Job>(worked: &Worked<J>) -> Vec<Self> {
        let by = worked.layout.options.group_by.as_deref();
        let score = |outcome: &Outcome<J>| {
            let done = outcome.result.as_ref().ok();
            let group = by.map(|by| group(by, worked, outcome));
            let read = done.map(|it| (it.0.clone(), it.1, J::class(&it.2)));
            Self { group, read }
        };
        let is_known = |_: &_| by.is_none() || worked.mapping.is_some();
        worked.outcomes.iter().filter(is_known).map(score).collect()
    }
}

/// The value of the field that answers are grouped `by`, or else what that word stands for.
fn group<J: Job>(by: &str, worked: &Worked<J>, outcome: &Outcome<J>) -> Json {
    let field = worked.mapping.as_ref().and_then(|it| it.group.as_ref());
    let cell = field.and_then(|it| Some(it.as_ref().ok()?.get(&worked.row)));
    match (cell.as_deref(), by, &outcome.result) {
        (Some(Value::Str(text)), ..) => json!(text.trim()),
        (Some(value), ..) => serde_json::from_slice(&value.to_json()).unwrap_or_default(),
        (_, "file", _) => json!(worked.layout.name),
        (_, "question", _) => json!(outcome.question),
        (_, "level", Ok((cards, rules, _))) => json!(level(rules, cards)),
        (_, "hand-size" | "hand_size", Ok((cards, ..))) => json!(cards.len()),
        _ => Json::Null,
    }
}

/// A puzzle's level, or `unsolvable`, unless it is too large to rate.
fn level(rules: &Rules, cards: &[i64]) -> Option<String> {
    let level = make24::level(rules, cards, &Control::new()).ok()?;
    Some(level.map_or("unsolvable".to_owned(), |it| it.to_string()))
}

/// The totals of one group of answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The value that the group's rows share, if the answers are grouped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Json>,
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
pub struct Comparison {
    /// The value that the group's rows share, if the answers are grouped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<Json>,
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
    groups: IndexMap<Option<Json>, Group>,
}

impl Summaries {
    /// Counts some more answers.
    pub fn add(&mut self, scores: Vec<Score>) {
        for Score { group, read } in scores {
            // Looking up the only group takes no hashing, as asking for its entry would.
            let group = match self.groups.get_index_of(&group) {
                Some(place) => &mut self.groups[place],
                None => self.groups.entry(group).or_default(),
            };
            let Some((mut cards, rules, Class::Verdict(reason))) = read else {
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
        let comparison = |(name, a): (&Option<Json>, &Group)| {
            let b = other.groups.get(name)?;
            let pair = |(puzzle, counts)| Some((share(counts), share(b.puzzles.get(puzzle)?)));
            let pairs = Vec::from_iter(a.puzzles.iter().filter_map(pair));
            let of = |f: fn(&(f64, f64)) -> f64| Sample::from_iter(pairs.iter().map(f));
            let differences = of(|(a, b)| b - a);
            (!pairs.is_empty()).then(|| Comparison {
                group: name.clone(),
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
            self.groups.insert(None, Group::default());
        }
        let summary = |(name, group): (_, Group)| {
            // Summed in this order, the estimate cannot depend on the order of the rows.
            let mut kinds = BTreeMap::new();
            for &counts in group.puzzles.values() {
                *kinds.entry(counts).or_insert(0) += 1;
            }
            Summary {
                group: name,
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
