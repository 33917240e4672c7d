//! Heuristics that find long sequences and prove nothing: the hunt, and a search's first bound.

mod beam;
mod board;
mod plain;
mod wander;

use std::sync::atomic::AtomicUsize;

use card_core::Control;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::board::Board;
pub(crate) use self::plain::scout;
use self::wander::Wanderer;
use crate::limits::{MAX_HUNTED, MAX_LENGTH};
use crate::steps::Steps;
use crate::{Error, Rules, check};

/// The memory for the widest beams of all threads together.
const BEAM_BYTES: usize = 500 << 20;

/// Each step through the palindromes lays one out afresh, which is too slow for longer ones.
const LONGEST_MIRRORED: usize = 200;

/// The longest sequence that a hunt found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The rule.
    pub rule: Rules,
    /// A lower bound on the greatest length.
    pub longest: usize,
    /// Always false: a hunt cannot show that nothing is longer.
    pub proved: bool,
    /// One sequence of that length, checked against the definition.
    pub sequences: Vec<Vec<i64>>,
}

// A stop is how every hunt ends, so none ends early.
card_core::standing!(Hunt: |it| (it.proved, None));

/// Looks for long sequences on every thread of the caller's pool, **until `control` stops it** or it has
/// [`MAX_HUNTED`] cards.
///
/// It starts from the sequence `from`, which may be empty, and calls `on_best` with each sequence that
/// is longer than all before. `seed` fixes each thread's choices, but how far they get depends on time.
pub fn hunt(
    rules: &Rules,
    seed: u64,
    from: &[i64],
    on_best: impl Fn(&[i64]) + Sync,
    control: &Control,
) -> Result<Hunt, Error> {
    rules.require_cards()?;
    let start = check::given_start(rules, from)?;
    let board = Board {
        rules,
        best: Default::default(),
        on_best: &on_best,
        control,
    };
    board.offer(&[1])?;
    board.post(&start);
    control.begin("Hunting", 0);
    let threads = rayon::current_num_threads();
    let (steps, turns) = (Steps::new(rules), AtomicUsize::new(0));
    (0..threads)
        .into_par_iter()
        .with_max_len(1)
        .try_for_each(|thread| {
            let mut random = ChaCha8Rng::seed_from_u64(seed);
            random.set_stream(thread as u64);
            match &steps {
                Some(steps) => {
                    plain::hunt(steps, &turns, BEAM_BYTES / threads, &board, random, control)
                }
                // Threads would only repeat each other on a very long word, each in much memory.
                None if thread > 0 => hunt_any(&board, MAX_LENGTH, random, control),
                None => hunt_any(&board, MAX_HUNTED, random, control),
            }
        })?;
    let best = board.best();
    Ok(Hunt {
        rule: rules.clone(),
        longest: best.len(),
        proved: false,
        sequences: vec![rules.cards_of(&best)],
    })
}

fn hunt_any(
    board: &Board,
    enough: usize,
    random: ChaCha8Rng,
    control: &Control,
) -> Result<(), Error> {
    let mut wanderer = Wanderer::new(board.rules, MAX_LENGTH, random, control);
    for round in 0_u64.. {
        let mut best = board.best();
        if control.stopped().is_some() || best.len() >= enough {
            break;
        }
        // A record is checked whole, so long ones are offered only in large steps.
        wanderer.enough = (best.len() / 3 * 4).clamp(MAX_LENGTH, enough);
        let work = (1 << 20) + 1000 * best.len() as u64;
        let from_nothing = work.min(1 << 22);
        if best.len() < LONGEST_MIRRORED {
            wanderer.mirror(work);
        }
        match round % 4 {
            0 => wanderer.expand(from_nothing),
            1 => wanderer.regrow(&[], from_nothing),
            2 => wanderer.regrow(&best, work),
            _ => {
                best.reverse();
                wanderer.regrow(&best, work);
            }
        }
        board.offer(&wanderer.best)?;
    }
    Ok(())
}

/// A sequence of `enough` cards under any rule, or else the longest met in a fixed amount of work.
pub(crate) fn scout_any(rules: &Rules, enough: usize, control: &Control) -> Vec<u8> {
    let mut wanderer = Wanderer::new(rules, enough, ChaCha8Rng::seed_from_u64(0), control);
    let work = (1 << 20) + 500 * enough as u64;
    wanderer.regrow(&[], work);
    wanderer.expand(work);
    // While a walk keeps getting further, the rule is an easy one, and it is given more work.
    let mut reached = 0;
    while wanderer.best.len() > reached {
        reached = wanderer.best.len();
        wanderer.regrow(&wanderer.best.clone(), (1 << 20) + 1000 * reached as u64);
    }
    wanderer.best
}
