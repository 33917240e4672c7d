//! The Kruskal count, by simulation.
//!
//! Trials come in blocks, each with its own stream of the seed's generator, so the estimate is
//! the same on any number of threads.

use std::num::NonZeroU32;

use card_core::{Control, Stop};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Error, limits};

const CARDS: usize = 52;
/// The spectator starts on one of this many cards.
const SECRETS: u32 = 10;
const BLOCK: u64 = 1 << 14;
/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// The rules of the Kruskal count.
///
/// A 52-card deck is shuffled. The spectator counts through it from a secret one of the first ten
/// cards, and the magician from the first. The trick works when both end on the same card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trick {
    faces: NonZeroU32,
}

impl Trick {
    /// The trick with each jack, queen and king worth `faces`, which is at least 1.
    pub fn new(faces: u32) -> Result<Self, Error> {
        Error::unless_within("faces", faces.into(), u32::MAX.into())?;
        let faces = NonZeroU32::new(faces).expect("0 is out of range");
        Ok(Self { faces })
    }

    /// What a face card is worth.
    pub fn faces(&self) -> u32 {
        self.faces.get()
    }

    /// How many of `trials` shuffles work.
    fn successes(&self, trials: u64, random: &mut ChaCha8Rng) -> u64 {
        // Any value from 52 up ends the count at once.
        let face = self.faces().min(CARDS as u32) as usize;
        let value = |rank| if rank > 10 { face } else { rank };
        let mut deck: [usize; CARDS] = std::array::from_fn(|card| value(card % 13 + 1));
        let works = |_: &u64| {
            deck.shuffle(random);
            let secret = random.random_range(0..SECRETS) as usize;
            last_card(&deck, secret) == last_card(&deck, 0)
        };
        (0..trials).filter(works).count() as u64
    }
}

/// An estimate of the trick's chance of working.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The share of trials in which it worked.
    pub probability: f64,
    /// The 95% Wilson score interval, low then high.
    pub interval: [f64; 2],
    /// The trials in which it worked.
    pub successes: u64,
    /// The trials made, which is fewer than were asked for if the work was stopped.
    pub trials: u64,
    /// The seed of the shuffles.
    pub seed: u64,
    /// Why the work ended early, if it did.
    pub stopped: Option<Stop>,
    /// The trick that was played.
    pub rule: Trick,
}

/// Estimates the chance that the trick works, from `trials` shuffles drawn from `seed`.
///
/// If it is stopped, the estimate is the one for the trials made so far, of which there are
/// always some.
pub fn kruskal(
    trick: &Trick,
    trials: u64,
    seed: u64,
    control: &Control,
) -> Result<Estimate, Error> {
    Error::unless_within("trials", trials, limits::TRIALS)?;
    control.begin("shuffling", trials);
    let round = BLOCK * 8 * rayon::current_num_threads() as u64;
    let (mut made, mut successes, mut stopped) = (0, 0, None);
    while made < trials && stopped.is_none() {
        let end = trials.min(made + round);
        let blocks = (made / BLOCK..end.div_ceil(BLOCK)).into_par_iter();
        let block = |block| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(block);
            trick.successes(BLOCK.min(end - block * BLOCK), &mut random)
        };
        successes += blocks.map(block).sum::<u64>();
        control.advance(end - made);
        made = end;
        stopped = control.stopped().filter(|_| made < trials);
    }
    Ok(Estimate {
        probability: successes as f64 / made as f64,
        interval: wilson(successes, made),
        successes,
        trials: made,
        seed,
        stopped,
        rule: *trick,
    })
}

fn last_card(deck: &[usize; CARDS], mut at: usize) -> usize {
    while at + deck[at] < CARDS {
        at += deck[at];
    }
    at
}

fn wilson(successes: u64, trials: u64) -> [f64; 2] {
    let (k, n) = (successes as f64, trials as f64);
    let middle = (k + Z * Z / 2.0) / (n + Z * Z);
    let reach = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    // Rounding must not push an end past the estimate, or outside 0 to 1.
    [
        (middle - reach).clamp(0.0, k / n),
        (middle + reach).clamp(k / n, 1.0),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_solves_the_score_equation() {
        for (k, n) in [(0, 1), (1, 1), (81, 263), (999, 1000)] {
            for p in wilson(k, n) {
                let gap = k as f64 / n as f64 - p;
                assert!((gap * gap - Z * Z * p * (1.0 - p) / n as f64).abs() < 1e-12);
            }
        }
    }
}
