//! Ruling out, without a search, most small hands that cannot make their target.
//!
//! A dealer meets about ten of those for each puzzle. As in the search, only sizes are worked
//! with. They are unreduced fractions whose parts are whole numbers below 2^53, so floats hold them
//! exactly, and division gives equal fractions the same float. No solution is missed.

use arrayvec::ArrayVec;

use super::parts::Part;
use crate::Game;
use crate::ratio::Ratio;

/// A numerator and a denominator.
type Fraction = [f64; 2];

/// Floats hold every whole number up to twice this.
const EXACT: f64 = (1u64 << 52) as f64;
/// Larger hands all pass: they seldom miss a target, and their tables are quicker.
const SCREENED: usize = 4;

/// `false` only if the hand has no solution.
pub(crate) fn may_solve(game: Game, cards: &[i64], target: i64) -> bool {
    let (all, size) = ((1 << cards.len()) - 1, Ratio::whole(target.unsigned_abs()));
    let least = if game == Game::Countdown { 1 } else { all };
    (least..=all).rev().any(|part| may_make(cards, part, &size))
}

/// `false` only if a part of a hand, with every card used, cannot make a value of this size.
#[inline]
pub(super) fn may_make(hand: &[i64], part: Part, size: &Ratio) -> bool {
    let (&Ratio::Small(n, d), ..=SCREENED) = (size, hand.len()) else {
        return true;
    };
    let places = (0..SCREENED).filter(|place| part >> place & 1 == 1);
    let cards: ArrayVec<f64, SCREENED> = places.map(|place| hand[place] as f64).collect();
    let goal = [n, d].map(|part| i64::try_from(part).map_or(f64::INFINITY, |part| part as f64));
    // No fraction joins more than the goal and two cards, and its parts add up to at most the
    // product of theirs.
    let highest = cards.iter().copied().fold(0.0, f64::max) + 1.0;
    highest * highest * (goal[0] + goal[1]) >= EXACT || may_use_all(&cards, goal)
}

/// What two sizes make. These are also what must be joined to one of them to make the other.
#[inline(always)]
fn joins([a, b]: Fraction, [c, d]: Fraction) -> [Fraction; 5] {
    let (ad, cb, bd) = (a * d, c * b, b * d);
    [
        [ad + cb, bd],
        [(ad - cb).abs(), bd],
        [a * c, bd],
        [ad, cb],
        [cb, ad],
    ]
}

/// Whether joining `one` to any of `five` gives one of `made`, or 0/0, which is wanted where zeros let
/// anything do. The loops have no branches and `wanted` is padded, so they become vector code.
fn meets(made: &[Fraction; 5], one: Fraction, five: &[Fraction; 5]) -> bool {
    let rounded = |[n, d]: Fraction| (n / d) as f32;
    let mut wanted = [-1.0; 28];
    for (i, &other) in five.iter().enumerate() {
        for (k, fraction) in joins(one, other).into_iter().enumerate() {
            wanted[5 * k + i] = rounded(fraction);
        }
    }
    let made = made.map(rounded);
    let is_made = |x: f32| made.iter().fold(x.is_nan(), |any, &y| any | (x == y));
    wanted.iter().fold(false, |any, &x| any | is_made(x))
}

/// Some two cards are joined first, and the others follow one by one or as a pair.
fn may_use_all(cards: &[f64], goal: Fraction) -> bool {
    let pair = |a, b| joins([a, 1.0], [b, 1.0]);
    let before = |last| joins(goal, [last, 1.0]);
    let is_in = |five: &[Fraction; 5], [n, d]: Fraction| five.iter().any(|&[x, y]| x / y == n / d);
    let three = |[a, b, c]: [f64; 3]| {
        let is_made = |wanted| wanted == [0.0; 2] || is_in(&pair(a, b), wanted);
        before(c).into_iter().any(is_made)
    };
    let four = |[a, b, c, d]: [f64; 4]| {
        let (first, second) = (pair(a, b), pair(c, d));
        meets(&first, goal, &second)
            || meets(&first, [c, 1.0], &before(d))
            || meets(&first, [d, 1.0], &before(c))
            || meets(&second, [a, 1.0], &before(b))
            || meets(&second, [b, 1.0], &before(a))
    };
    match *cards {
        [a] => a * goal[1] == goal[0],
        [a, b] => is_in(&pair(a, b), goal),
        [a, b, c] => [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(three),
        [a, b, c, d] => four([a, b, c, d]) || four([a, c, b, d]) || four([a, d, b, c]),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Deck, Rules, Value, reference};

    #[test]
    fn no_solvable_hand_is_ruled_out() {
        for size in 1..=4 {
            let deck = Deck::new(&[0, 0, 0, 1, 3, 3, 8, 8, 997, 1_000_000_000], size).unwrap();
            for cards in reference::deals(&deck).into_keys() {
                for game in [Game::Classic, Game::Countdown] {
                    let values = reference::values(&Rules::default().with_game(game), &cards);
                    for target in values.unwrap().iter().filter_map(Value::to_i64) {
                        assert!(may_solve(game, &cards, target), "{cards:?} {target}");
                    }
                }
            }
        }
        assert!(!may_solve(Game::Classic, &[2, 3, 7], 24));
        assert!(!may_solve(Game::Countdown, &[1, 1, 2, 3], 24));
    }
}
