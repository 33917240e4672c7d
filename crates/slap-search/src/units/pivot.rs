//! Growing each long sequence, once, from its least window.
//!
//! Every window of a few cards has a scrambled *rank*, which renaming and reversal keep. A sequence's
//! *pivot* is a window of least rank. Turn the sequence so that no more cards lie before the pivot than
//! after it, and rename it so that the pivot is least. Then it grows from its pivot, first right and
//! then left, and meets no lower rank on the way. Of `n` windows only one in `n` is the least, so few
//! sequences of the lengths that make up most of the tree can start that way.

use std::collections::BTreeSet;

use super::symmetry::Symmetries;

/// The most bits in the code of a window, by which engines remember ranks.
const CODE_BITS: usize = 16;
const SALTS: [u32; 2] = [0x9e37_79b1, 0x2545_f491];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pivot {
    /// Cards in a window.
    pub window: usize,
    /// The fewest cards from the start of a pivot to the right end.
    pub margin: usize,
    pub salt: u32,
}

/// The bits that a card takes in a window's code.
pub(crate) fn card_bits(cards: usize) -> usize {
    (cards.max(2) - 1).ilog2() as usize + 1
}

impl Pivot {
    /// Any window that [is sound](Self::is_sound) gives the same answer. One that is too short ties
    /// with too many others, and one that is too long leaves few windows in a sequence.
    pub fn new(cards: usize, bound: usize) -> Self {
        let bits = card_bits(cards);
        let window = (if bits > 2 { CODE_BITS } else { 14 } / bits).min(bound / 3);
        Self::with(window.max(1), bound, SALTS[0])
    }

    /// Another window and another order, so that sequences have other pivots.
    pub fn second_opinion(&self, bound: usize) -> Self {
        Self::with((self.window - 1).max(1), bound, SALTS[1])
    }

    fn with(window: usize, bound: usize, salt: u32) -> Self {
        Self {
            window,
            margin: (bound + window).div_ceil(2),
            salt,
        }
    }

    /// Whether the units cover every sequence of `bound` cards or more.
    pub fn is_sound(&self, cards: usize, bound: usize) -> bool {
        (1..=bound.min(CODE_BITS / card_bits(cards))).contains(&self.window)
            && (self.window..=(bound + self.window).div_ceil(2)).contains(&self.margin)
    }

    /// The most cards in a sequence that has `right` from the start of its pivot.
    pub fn longest(&self, right: usize) -> usize {
        2 * right - self.window
    }

    /// A window's rank, which is never 0.
    pub fn rank(&self, symmetries: &Symmetries, window: &[u8]) -> u16 {
        let append = |code: u64, symbol: u8| code.wrapping_mul(67).wrapping_add(symbol.into());
        let code = |image| {
            let backward = Iterator::rev(Clone::clone(&image)).fold(0, append);
            Iterator::fold(image, 0, append).min(backward)
        };
        let least = symmetries.images(window).map(code).min().unwrap_or(0);
        let mixed = ((least ^ least >> 32) as u32).wrapping_mul(self.salt);
        (((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as u16).max(1)
    }

    /// Each way to grow a renaming of `symbols`, or its reverse, from a pivot: the sequence as it is
    /// grown, and where the pivot starts. `ties` are where the windows of least rank start in `symbols`.
    pub(super) fn ways<'a>(
        &'a self,
        symmetries: &'a Symmetries,
        symbols: &'a [u8],
        ties: &'a [usize],
    ) -> impl Iterator<Item = (Vec<u8>, usize)> + 'a {
        let last = symbols.len() - self.window;
        let starts = ties
            .iter()
            .flat_map(move |&tie| [(tie, false), (last - tie, true)]);
        let starts = starts.filter(move |(start, _)| 2 * start <= last);
        let ways = starts.flat_map(|(start, is_reversed)| {
            symmetries
                .images(symbols)
                .map(move |image| match is_reversed {
                    true => (Vec::from_iter(image.rev()), start),
                    false => (Vec::from_iter(image), start),
                })
        });
        ways.filter(|(way, start)| symmetries.is_least(&way[*start..][..self.window]))
    }

    /// The sequences that are reported where `symbols` is grown from a pivot `at` cards from its left
    /// end. They are all its renamings and their reverses, if no other [way](Self::ways) comes sooner,
    /// and otherwise none.
    pub fn reported(
        &self,
        symmetries: &Symmetries,
        symbols: &[u8],
        at: usize,
        ties: &[usize],
    ) -> BTreeSet<Vec<u8>> {
        let mut ways = self.ways(symmetries, symbols, ties);
        if ways.any(|(way, start)| (&way[..], start) < (symbols, at)) {
            return BTreeSet::new();
        }
        let images = symmetries.images(symbols);
        images
            .flat_map(|image| [image.clone().collect(), image.rev().collect()])
            .collect()
    }

    /// Whether a sequence can make a move after `right`, and after `left` if the right end has
    /// stopped. Both are in the order played. A move of `None` is a stop.
    pub(super) fn allows(
        &self,
        symmetries: &Symmetries,
        (right, left): (&[u8], Option<&[u8]>),
        card: Option<u8>,
    ) -> bool {
        let Some(card) = card else {
            return right.len() >= self.margin;
        };
        let inside: Vec<&u8> = match left {
            None => right.iter().rev().collect(),
            Some(left) if right.len() + left.len() >= self.longest(right.len()) => return false,
            Some(left) => left.iter().rev().chain(right).collect(),
        };
        let inward = [&card].into_iter().chain(inside).take(self.window);
        let inward: Vec<u8> = inward.copied().collect();
        match right.get(..self.window) {
            Some(pivot) => self.rank(symmetries, &inward) >= self.rank(symmetries, pivot),
            None => symmetries.is_least(&[right, &[card]].concat()),
        }
    }
}
