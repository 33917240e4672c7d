//! Heuristics for the plain rule: beams of palindromes, whose ends are then trimmed and regrown.
//!
//! Each centre card has a beam to itself. In one beam for all, the centre that starts best crowds out
//! the one that ends best.

use std::sync::atomic::{AtomicUsize, Ordering};

use card_core::Control;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::beam::Beam;
use super::board::Board;
use crate::engine::{Finisher, Slice, Stub};
use crate::steps::Steps;
use crate::tally::{Keep, Tally};
use crate::{Error, Simd};

/// The width of a hunt's first beams. Each round of the centres is three times as wide as the last.
const FIRST_WIDTH: usize = 36;

fn centres(steps: &Steps) -> Vec<i32> {
    let is_step = |step: &i32| steps.mask >> (step - 1) & 1 == 1;
    (1..=steps.reach).filter(is_step).collect()
}

/// A goal for a palindrome's beam: half the sum that the longest sequences are likely to have, given
/// the points of the best so far. A goal that is too far costs little, and one too near costs much.
fn goal(steps: &Steps, best: &[i32]) -> usize {
    let guess = steps.mask.count_ones() as i32 * steps.reach * 27 / 10;
    guess.max(best.last().map_or(0, |sum| sum / 2)) as usize
}

/// One thread's part of a hunt. The threads take `turns` at the beams, and each has `bytes` for them.
pub(super) fn hunt(
    steps: &Steps,
    turns: &AtomicUsize,
    bytes: usize,
    board: &Board,
    mut random: ChaCha8Rng,
    control: &Control,
) -> Result<(), Error> {
    let centres = centres(steps);
    while control.stopped().is_none() {
        let turn = turns.fetch_add(1, Ordering::Relaxed);
        let (round, centre) = (turn / centres.len(), centres[turn % centres.len()]);
        let best = steps.points(&board.best());
        let mut beam = Beam {
            width: FIRST_WIDTH * 3_usize.pow(round.min(10) as u32),
            goal: goal(steps, &best) * random.random_range(100..115) / 100,
            card_cost: random.random_range(300..900),
            noise: 16,
        };
        let widest = (bytes / beam.bytes_for_each(steps)).max(FIRST_WIDTH);
        if beam.width > widest {
            // Beams can grow no wider, so they must differ in other ways.
            (beam.width, beam.noise) = (widest, random.random_range(16..1000));
        }
        let found = beam.grow(steps, centre, &mut random, control);
        board.offer(&steps.between(&found).unwrap_or_default())?;
        // Regrowth seldom gains more than a few cards.
        let mut points = if found.len() + 4 >= best.len() {
            found
        } else {
            best
        };
        let effort = beam.width.isqrt();
        for _ in 0..effort / 2 {
            let most = points.len() / 3 + 1;
            let trims = [0; 2].map(|_| random.random_range(0..most));
            points = regrow(steps, &points, trims, 40 * effort as u64, control);
            board.offer(&steps.between(&points).unwrap_or_default())?;
        }
    }
    Ok(())
}

/// Trims so many points from each end, and searches `budget` nodes of the ways to grow back. Returns
/// the points of a sequence that is no shorter.
fn regrow(
    steps: &Steps,
    points: &[i32],
    trims: [usize; 2],
    budget: u64,
    control: &Control,
) -> Vec<i32> {
    if control.stopped().is_some() {
        return points.to_vec();
    }
    let mut finisher = Finisher::new(steps, Simd::fastest());
    finisher.budget = budget;
    let mut stub = Stub::new(
        points[trims[0]..points.len() - trims[1]].to_vec(),
        steps.is_full(),
    );
    let mut tally = Tally::new(Keep::First(1), (points.len() - 1).max(1));
    finisher.finish(
        &mut stub,
        &mut tally,
        &Slice::until(|| control.stopped().is_some()),
    );
    if tally.witness.is_empty() {
        points.to_vec()
    } else {
        steps.points(&tally.witness)
    }
}

/// A long sequence under a plain rule, in a small part of the time that a proof takes. Unless
/// `control` stops it, it depends on the steps alone.
pub(crate) fn scout(steps: &Steps, control: &Control) -> Vec<u8> {
    let cards = steps.mask.count_ones();
    let width = match cards {
        ..=10 if steps.is_full() => 1 << (cards.max(7) - 3),
        ..=10 => 256,
        // About a second's work.
        _ => 400_000_000 / (cards as usize).pow(5),
    };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut best = Vec::new();
    for centre in centres(steps) {
        let beam = Beam {
            width,
            goal: goal(steps, &best),
            card_cost: 600,
            noise: 1,
        };
        let found = beam.grow(steps, centre, &mut random, control);
        best = std::cmp::max_by_key(found, best, Vec::len);
    }
    let trims = [best.len() / 4; 2];
    best = regrow(steps, &best, trims, 2 << cards.min(16), control);
    steps.between(&best).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::{Rules, check};

    #[test]
    fn the_scout_reaches_the_longest_lengths_known() {
        for (n, longest) in (1..).zip([1, 3, 7, 9, 15, 21, 31, 35, 47, 61, 69]) {
            let rules = Rules::up_to(n).unwrap();
            let found = scout(&Steps::new(&rules).unwrap(), &Control::new());
            assert_eq!(found.len(), longest);
            assert_eq!(check(&rules, &rules.cards_of(&found)).unwrap(), None);
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        /// Short goals make the beams run to the end of their masks.
        #[test]
        fn a_beam_grows_an_unslapped_palindrome(
            cards in prop::collection::btree_set(1..=31_i64, 2..12),
            goal in 0..400_usize,
            centre: prop::sample::Index,
        ) {
            let rules = Rules::new(cards).unwrap();
            let steps = Steps::new(&rules).unwrap();
            let beam = Beam { width: 5, goal, card_cost: 600, noise: 500 };
            let mut random = ChaCha8Rng::seed_from_u64(0);
            let centre = *centre.get(&centres(&steps));
            let points = beam.grow(&steps, centre, &mut random, &Control::new());
            let cards = rules.cards_of(&steps.between(&points).unwrap());
            prop_assert!(cards.len() > 1 && cards.iter().eq(cards.iter().rev()));
            prop_assert_eq!(check(&rules, &cards).unwrap(), None);
        }
    }
}
