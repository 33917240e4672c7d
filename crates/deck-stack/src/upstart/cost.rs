//! What a survey would cost, for the entries that the table of least d leaves open.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::frontier::{Frontier, Scratch};
use super::game::Game;
use super::tests::solver;
use crate::{Goal, Rules};

/// The beginnings that the easier game does not win, estimated from a random `sample` of those of each
/// length. A survey that meets no unwinnable order visits each, unless it remembers an equal one.
fn beginnings(rules: &Rules, d: usize, sample: usize) -> f64 {
    let game = Game::solve(&solver(rules), d).unwrap();
    let (sides, mut random) = (&game.sides, ChaCha8Rng::seed_from_u64(0));
    let mut lines = vec![(Frontier::first(sides), sides.full_hand())];
    let (mut total, mut weight, mut scratch) = (0.0, 1.0, Scratch::default());
    while !lines.is_empty() {
        let mut open = Vec::new();
        for (frontier, hand) in &lines {
            let plays = (sides.plays(*hand)).filter(|&play| !frontier.wins_after(&game, play));
            open.extend(plays.map(|play| (frontier, play)));
        }
        total += weight * open.len() as f64;
        weight *= (open.len() as f64 / sample as f64).max(1.0);
        open.shuffle(&mut random);
        let follow = |&(before, play): &(&Frontier, _)| {
            let mut frontier = Frontier::default();
            frontier.follow(sides, before, play, &mut scratch);
            (frontier, play.1)
        };
        lines = open.iter().take(sample).map(follow).collect();
    }
    total
}

#[test]
fn a_sample_is_close_to_the_whole() {
    let rules = Rules::new(7, 2).unwrap();
    let [sampled, whole] = [500, usize::MAX].map(|sample| beginnings(&rules, 3, sample));
    assert!(whole > 10_000.0, "{whole}");
    assert!((0.7..1.4).contains(&(sampled / whole)), "{sampled} {whole}");
}

#[test]
#[ignore = "prints the manual's figures"]
fn the_open_entries_need_long_surveys() {
    for (ranks, copies, goal, d) in [
        (12, 3, Goal::AnyAce, 3),
        (13, 3, Goal::FinalAce, 4),
        (11, 4, Goal::FinalAce, 3),
        (12, 4, Goal::FinalAce, 3),
    ] {
        let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
        let beginnings = beginnings(&rules, d, 3000);
        println!("{rules}, d = {d}: {beginnings:.0e} beginnings");
        assert!(beginnings > 1e7);
    }
}
