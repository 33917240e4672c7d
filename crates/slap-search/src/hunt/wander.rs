//! Heuristics for any rule.

use card_core::Control;
use rand::Rng;
use rand::seq::IteratorRandom;

use crate::Rules;
use crate::chain::{Symbols, cost};
use crate::engine::Follower;

/// Past this length, a sequence that keeps growing is followed free of charge.
const LONG: usize = 1000;
/// How many cards may be played after a long record, to reach the next.
const PATIENCE: u64 = 20_000;
/// How many cards are played, on average, before a new lean is drawn.
const CARDS_IN_A_LEAN: u32 = 4000;

/// Looks for a sequence of `enough` cards, and counts its work by [`cost`].
pub(super) struct Wanderer<'a, R> {
    rules: &'a Rules,
    chain: Follower,
    /// The search of palindromes: from the centre out, each card and those left to try in its place.
    half: Vec<(u8, Symbols)>,
    cards: u8,
    pub enough: usize,
    random: R,
    control: &'a Control,
    work_left: u64,
    pub best: Vec<u8>,
}

impl<'a, R: Rng> Wanderer<'a, R> {
    pub fn new(rules: &'a Rules, enough: usize, random: R, control: &'a Control) -> Self {
        Self {
            rules,
            chain: Follower::new(rules),
            half: vec![(0, Follower::new(rules).legal())],
            cards: rules.alphabet().len() as u8,
            enough,
            random,
            control,
            work_left: 0,
            best: Vec::new(),
        }
    }

    /// Pays for one more card, if the search is to go on.
    fn spend(&mut self) -> bool {
        let before = self.work_left;
        self.work_left = before.saturating_sub(cost(self.rules, self.chain.len()) as u64);
        if before >> 16 != self.work_left >> 16 && self.control.stopped().is_some() {
            self.work_left = 0;
        }
        self.work_left > 0 && self.chain.len().max(self.best.len()) < self.enough
    }

    fn keep_if_best(&mut self) {
        if self.chain.len() > self.best.len() {
            self.best = self.chain.symbols().to_vec();
        }
    }

    /// Plays random legal cards after `start`. At a dead end it takes some back, and more each time
    /// that fails to get it further.
    ///
    /// A long sequence leans toward the high or the low cards, and changes its lean now and then. Long
    /// blocks then differ by much, so they seldom slap and are quick to rule out.
    pub fn regrow(&mut self, start: &[u8], work: u64) {
        self.work_left = work;
        self.chain.lay(start.iter().copied());
        let (mut record, mut failures, mut lean) = (0, 0_u64, 0.0_f64);
        while self.spend() {
            let (length, mut legal) = (self.chain.len(), self.chain.legal());
            if length > LONG && self.random.random_ratio(1, CARDS_IN_A_LEAN) {
                lean = self.random.random_range(-0.9..0.9);
            }
            let symbol = match lean != 0.0 && self.random.random_bool(lean.abs()) {
                true if lean < 0.0 => legal.next(),
                true => legal.last(),
                false => legal.choose(&mut self.random),
            };
            if let Some(symbol) = symbol {
                self.chain.push(symbol);
                continue;
            }
            if length > self.best.len().max(LONG) {
                self.work_left = self
                    .work_left
                    .max(PATIENCE * cost(self.rules, length) as u64);
            }
            self.keep_if_best();
            failures = if length > record { 1 } else { failures + 1 };
            record = record.max(length);
            let most = 2 + 2 * failures.trailing_zeros().pow(2) as usize;
            let back = self.random.random_range(1..=most);
            self.chain.truncate(length.saturating_sub(back));
        }
        self.keep_if_best();
    }

    /// Goes on through the palindromes of odd length, depth first and in a random order. They are about
    /// the square root of all the sequences, and under many rules one of them is a longest.
    pub fn mirror(&mut self, work: u64) {
        self.work_left = work;
        self.chain.truncate(0);
        while self.spend()
            && let Some((card, untried)) = self.half.last_mut()
        {
            let Some(next) = { *untried }.choose(&mut self.random) else {
                self.half.pop();
                continue;
            };
            (*card, untried.0) = (next, untried.0 & !(1 << (next - 1)));
            let right = self.half.iter().map(|step| step.0);
            // The card could follow the palindrome inside it, and so could come before it too.
            let left = right.clone().skip(1).rev();
            self.chain.lay(left.chain(right.take(self.half.len() - 1)));
            if self.chain.legal().contains(next) {
                self.chain.push(next);
                self.keep_if_best();
                self.half.push((0, self.chain.legal()));
            }
        }
    }

    /// Tries random morphisms: each card stands for a short block, and the sequence is its own
    /// expansion. The endless sequences that are known are of this kind.
    pub fn expand(&mut self, work: u64) {
        self.work_left = work;
        let mut images = vec![Vec::new(); self.cards.into()];
        let mut word = Vec::new();
        while self.spend() {
            let longest = self.random.random_range(2..=4);
            images.iter_mut().for_each(Vec::clear);
            let first = self.random.random_range(1..=self.cards);
            images[usize::from(first) - 1] = vec![first, self.random.random_range(1..=self.cards)];
            word.clear();
            self.chain.truncate(0);
            let (mut expanded, allowance) = (0, self.work_left);
            loop {
                if self.chain.len() == word.len() {
                    let image = &mut images[usize::from(*word.get(expanded).unwrap_or(&first)) - 1];
                    if image.is_empty() || expanded == 0 {
                        let length = self.random.random_range(1..=longest);
                        let more =
                            (image.len()..length).map(|_| self.random.random_range(1..=self.cards));
                        image.extend(more);
                    }
                    word.extend(image.iter());
                    expanded += 1;
                }
                let symbol = word[self.chain.len()];
                if self.chain.len() >= self.best.len().max(LONG) {
                    // A morphism that has come so far is followed to its end, free of charge.
                    self.work_left = self.work_left.max(allowance.min(1 << 20) + (1 << 20));
                }
                if !self.spend() || !self.chain.legal().contains(symbol) {
                    break;
                }
                self.chain.push(symbol);
            }
            self.keep_if_best();
        }
    }
}
