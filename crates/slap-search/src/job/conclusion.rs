//! From a job's state to its result, with the tests that stand between a tally and a claim of proof.

use card_core::{Control, Stop};

use super::plan::Goal;
use super::results::{Count, Outcome, Pass, Search, Unproved, Work};
use super::state::State;
use crate::check::vouch;
use crate::limits::MAX_LISTED_CARDS;
use crate::tally::Tally;
use crate::{Error, Shard};

/// Checking a sequence takes time that grows with the square of its length, and work that is stopped
/// must end on time. So of very long sequences it lists fewer.
const PAIRS_CHECKED_AFTER_A_STOP: u64 = 200_000_000;

impl State {
    pub fn outcome(&self, max_length: usize, limit: usize) -> Result<Outcome, Error> {
        match self.plan.goal {
            Goal::Search => self.to_search(max_length, limit, None).map(Outcome::Search),
            Goal::Count { .. } => self.to_count(None).map(Outcome::Count),
        }
    }

    /// Why the job is no proof. When it is one, its passes must agree.
    fn doubt(&self) -> Result<Option<Unproved>, Error> {
        if !self.is_finished() {
            return Ok(Some(Unproved::Unfinished));
        }
        if self.plan.shard != Shard::WHOLE {
            return Ok(Some(Unproved::Shard));
        }
        if let [first, second] = &self.passes[..] {
            let (a, b) = (&first.tally, &second.tally);
            if (&a.counts, a.bar, a.count, &a.sequences)
                != (&b.counts, b.bar, b.count, &b.sequences)
            {
                let found = |tally: &Tally| match self.plan.goal {
                    Goal::Search => format!("{} sequences of {} cards", tally.count, tally.bar),
                    Goal::Count { .. } => format!("the counts {:?}", tally.counts),
                };
                return Err(Error::Disagreement(format!(
                    "the two runs differ: {} found {}, and {} found {}",
                    first.scheme,
                    found(a),
                    second.scheme,
                    found(b)
                )));
            }
        }
        Ok(None)
    }

    fn work(&self, unproved: Option<Unproved>, stopped: Option<Stop>) -> Work {
        let passes = self.passes.iter().map(|pass| Pass {
            scheme: pass.scheme.to_string(),
            nodes: pass.tally.nodes,
        });
        Work {
            stopped: stopped.filter(|_| unproved == Some(Unproved::Unfinished)),
            done: self.done(),
            shard: Some(self.plan.shard).filter(|&shard| shard != Shard::WHOLE),
            nodes: self.passes[0].tally.nodes,
            cpu_seconds: self.cpu_seconds(),
            versions: self.effort.clone(),
            runs: passes.filter(|_| self.passes.len() > 1).collect(),
        }
    }

    pub fn to_search(
        &self,
        max_length: usize,
        limit: usize,
        stopped: Option<Stop>,
    ) -> Result<Search, Error> {
        let (tally, witness) = (&self.passes[0].tally, self.witness());
        let mut unproved = self.doubt()?;
        if unproved.is_none() && witness.len() >= tally.bar {
            // However the witness was come by, a complete search has met it again.
            let all_kept = tally.sequences.len() as u64 == tally.count;
            if all_kept && !tally.sequences.contains(witness) {
                return Err(Error::Disagreement(format!(
                    "the search missed a known sequence of {} cards",
                    witness.len()
                )));
            }
        }
        if witness.len() >= max_length {
            unproved = Some(Unproved::MaxLength);
        } else if unproved.is_none() && tally.count == 0 {
            unproved = Some(Unproved::BoundTooHigh);
        }

        let witness = &witness[..witness.len().min(max_length)];
        let is_tallied = tally.count > 0 && tally.bar == witness.len();
        let (count, found) = if is_tallied && unproved != Some(Unproved::MaxLength) {
            let sequences = tally.sequences.iter().map(Vec::as_slice);
            (tally.count, sequences.collect())
        } else if witness.is_empty() {
            (0, Vec::new())
        } else {
            (1, vec![witness])
        };
        // Even when none is to be listed, one is checked.
        let mut listed = limit.clamp(1, MAX_LISTED_CARDS / witness.len().max(1));
        if unproved == Some(Unproved::Unfinished) {
            let affordable = PAIRS_CHECKED_AFTER_A_STOP / (witness.len() as u64 + 1).pow(2);
            listed = listed.min(affordable.max(1) as usize);
        }
        let checked = found
            .into_iter()
            .take(listed)
            .map(|symbols| vouch(&self.plan.rules, symbols, &Control::new()));
        let mut sequences = checked.collect::<Result<Vec<_>, _>>()?;
        sequences.truncate(limit);
        Ok(Search {
            rule: self.plan.rules.clone(),
            longest: witness.len(),
            count,
            proved: unproved.is_none(),
            unproved,
            at_most: (unproved == Some(Unproved::BoundTooHigh)).then(|| tally.bar - 1),
            sequences,
            bound: self.plan.bound,
            work: self.work(unproved, stopped),
        })
    }

    pub fn to_count(&self, stopped: Option<Stop>) -> Result<Count, Error> {
        let unproved = self.doubt()?;
        let counts = self.passes[0].tally.counts.clone();
        Ok(Count {
            rule: self.plan.rules.clone(),
            cut_off: self.plan.goal
                == Goal::Count {
                    max_length: counts.len(),
                },
            counts,
            proved: unproved.is_none(),
            unproved,
            work: self.work(unproved, stopped),
        })
    }
}
