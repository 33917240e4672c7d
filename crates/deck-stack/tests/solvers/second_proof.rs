//! A second prover for the upstarts, which shares no code with the solver.
//!
//! It keeps whole sets of states as bitmaps: no minimal masks, no memo and no prices. In its
//! easier game the opponent has the true number of each of the top few ranks and any number of the
//! others, and shows you one card at a time. Where that game is not won, it tries the orders.
//!
//! The large decks take minutes and 2 GB each:
//! `cargo test --release -p deck-stack --test solvers -- --ignored`.

use std::collections::BTreeMap;

use deck_stack::{Goal, Rules};
use rayon::prelude::*;

use crate::{GOALS, ample};

/// A bit for each holding of low cards and each mask of pending landings, in that order.
type States = Vec<u64>;
/// The opponent's cards to come: the copies of each rank that is counted, then all the others.
type Hand = Vec<usize>;

/// The places in a word whose number has bit 0, bit 1, and so on.
const HAS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// Moves bit `i` of the low half to bit `2i`.
fn spread(word: u64) -> u64 {
    (0..5)
        .rev()
        .fold(word & !HAS[5], |x, bit| (x | x << (1 << bit)) & !HAS[bit])
}

/// Moves bit `2i` to bit `i`.
fn gather(word: u64) -> u64 {
    (0..5).fold(word & !HAS[0], |x, bit| {
        (x | x >> (1 << bit)) & !HAS[bit + 1]
    })
}

struct Prover {
    rules: Rules,
    d: usize,
    /// How many of the top ranks are counted.
    counted: usize,
    /// The words in one holding's row.
    words: usize,
    rows: usize,
}

impl Prover {
    /// Needs 7 ranks or more, so that a row has two halves, and a `d` of 2 or more.
    fn new(rules: Rules, d: usize, counted: usize) -> Self {
        Self {
            rules,
            d,
            counted,
            words: (1 << rules.ranks()) / 64,
            rows: (rules.copies() + 1).pow(d as u32 - 1),
        }
    }

    /// Each low card in a holding, the holding that it leaves, and whether landing on it wins.
    fn insertions(&self, row: usize, at_end: bool) -> impl Iterator<Item = (usize, usize, bool)> {
        let base = self.rules.copies() + 1;
        let ace_wins = self.rules.goal() == Goal::AnyAce || (at_end && row == 1);
        (1..self.d).filter_map(move |card| {
            let place = base.pow(card as u32 - 1);
            (!(row / place).is_multiple_of(base))
                .then(|| (card, row - place, card == 1 && ace_wins))
        })
    }

    fn plays(&self, hand: &Hand) -> impl Iterator<Item = (usize, Hand)> {
        (self.d..=self.rules.ranks()).filter_map(|card| {
            let mut left = hand.clone();
            let copies = &mut left[(self.rules.ranks() - card).min(self.counted)];
            *copies = copies.checked_sub(1)?;
            Some((card, left))
        })
    }

    /// The states that win when `next` is the opponent's next card and the states that win after
    /// it, or `None` when no card is left.
    fn winners(&self, next: Option<(usize, &States)>) -> States {
        let words = self.words;
        let mut states = vec![0; self.rows * words];
        states[0] = u64::from(next.is_none());
        for row in 0..self.rows {
            let (lower, this) = states.split_at_mut(row * words);
            let yours = self.insertions(row, next.is_none());
            let yours = yours.map(|(card, to, wins)| (card, &lower[to * words..], wins));
            let theirs = next.map(|(card, then)| (card, &then[row * words..], false));
            for (card, then, wins) in yours.chain(theirs) {
                for i in 0..words / 2 {
                    let landed = match card - 1 {
                        _ if wins => then[i],
                        bit @ ..6 => then[i] & HAS[bit] | (then[i] & HAS[bit]) >> (1 << bit),
                        bit => then[i | 1 << (bit - 6)],
                    };
                    this[2 * i] |= spread(then[i]) | spread(landed) << 1;
                    this[2 * i + 1] |= spread(then[i] >> 32) | spread(landed >> 32) << 1;
                }
            }
        }
        states
    }

    /// The states that win the easier game against each hand within `full`.
    fn solve(&self, full: &Hand) -> BTreeMap<Hand, States> {
        let mut hands = vec![Hand::new()];
        for &most in full {
            let longer = |hand: Hand| (0..=most).map(move |n| [&hand[..], &[n]].concat());
            hands = hands.into_iter().flat_map(longer).collect();
        }
        let mut game = BTreeMap::new();
        for hand in hands {
            let replies = self
                .plays(&hand)
                .map(|(card, left)| self.winners(Some((card, &game[&left]))));
            let both = |a: States, b: States| a.iter().zip(b).map(|(a, b)| a & b).collect();
            let states = replies.reduce(both).unwrap_or_else(|| self.winners(None));
            game.insert(hand, states);
        }
        game
    }

    /// Adds to the row `to` the masks that dealing `card` makes of the row `from`.
    fn deal(&self, from: &[u64], card: usize, wins: bool, to: &mut [u64]) {
        for (i, pair) in from[..self.words].chunks(2).enumerate() {
            if pair == [0, 0] {
                continue;
            }
            to[i] |= gather(pair[0]) | gather(pair[1]) << 32;
            let landed = gather(pair[0] >> 1) | gather(pair[1] >> 1) << 32;
            match card - 1 {
                _ if wins => to[i] |= landed,
                bit @ ..6 => to[i] |= landed & HAS[bit] | (landed & !HAS[bit]) << (1 << bit),
                bit => to[i | 1 << (bit - 6)] |= landed,
            }
        }
    }

    /// Whether every order of `hand` can be won from one of `states`.
    fn wins(&self, game: &BTreeMap<Hand, States>, mut states: States, hand: &Hand) -> bool {
        if states.iter().zip(&game[hand]).any(|(a, b)| a & b != 0) {
            return true;
        }
        for row in (0..self.rows).rev() {
            let (lower, this) = states.split_at_mut(row * self.words);
            for (card, to, wins) in self.insertions(row, false) {
                self.deal(this, card, wins, &mut lower[to * self.words..]);
            }
        }
        let wins_after = |(card, left): &(usize, Hand)| {
            let mut next = vec![0; states.len()];
            for (from, to) in states.chunks(self.words).zip(next.chunks_mut(self.words)) {
                self.deal(from, *card, false, to);
            }
            self.wins(game, next, left)
        };
        let plays: Vec<_> = self.plays(hand).collect();
        !plays.is_empty() && plays.par_iter().all(wins_after)
    }

    /// `true` is a proof. So is `false`, if every rank is counted.
    fn always_wins(&self) -> bool {
        let others = self.rules.ranks() + 1 - self.d - self.counted;
        let mut hand = vec![self.rules.copies(); self.counted];
        hand.push(others * self.rules.copies());
        let mut first = vec![0; self.rows * self.words];
        first[self.rows * self.words - 1] = 1 << 63;
        self.wins(&self.solve(&hand), first, &hand)
    }

    fn is_winnable(&self, order: &[u8]) -> bool {
        let before = |then, &card: &u8| self.winners(Some((card.into(), &then)));
        let states = order.iter().rev().fold(self.winners(None), before);
        states[states.len() - 1] >> 63 == 1
    }
}

/// Proves again the least d that the solver finds, counting at most `counted` ranks.
fn confirm(ranks: usize, copies: usize, goal: Goal, counted: usize) {
    let (budget, control) = ample();
    let rules = Rules::new(ranks, copies).unwrap().with_goal(goal);
    let found = deck_stack::upstart(&rules, &budget, &control);
    let d = found.min_d.unwrap();
    let mut order = found.counterexample.unwrap();
    assert!(!Prover::new(rules, d - 1, 0).is_winnable(&order), "{rules}");
    order.sort();
    assert!(
        order
            .chunks(copies)
            .eq((d as u8 - 1..=ranks as u8).map(|card| vec![card; copies]))
    );
    assert!(
        Prover::new(rules, d, counted.min(ranks + 1 - d)).always_wins(),
        "{rules}"
    );
}

#[test]
fn the_second_prover_tells_wins_from_losses() {
    let (budget, control) = ample();
    for goal in GOALS {
        let rules = Rules::default().with_goal(goal);
        for d in 2..=5 {
            let decision = deck_stack::decide(&rules, d, &budget, &control).unwrap();
            let prover = Prover::new(rules, d, rules.ranks() + 1 - d);
            assert_eq!(prover.always_wins(), decision.always_wins, "{rules}, {d}");
        }
        for mut deck in deck_stack::witnesses(&rules, 6, &budget, &control)
            .unwrap()
            .flatten()
        {
            deck.retain(|&card| card >= 6);
            assert!(Prover::new(rules, 6, 0).is_winnable(&deck));
        }
        confirm(7, 2, goal, usize::MAX);
    }
}

#[test]
#[ignore = "takes minutes"]
fn two_suits() {
    for ranks in 8..=13 {
        for goal in GOALS {
            confirm(ranks, 2, goal, usize::MAX);
        }
    }
}
