//! A beam search that keeps its best nodes for each running sum.
//!
//! Nodes with one sum have the same cells ahead of them, so the cells that they leave free compare
//! fairly. The beam grows a palindrome, at both ends at once. The tree of palindromes is about the
//! square root of the whole one, yet for every N that is settled one of the longest sequences is in
//! it. By symmetry a node needs masks for its right end only.

use std::cmp::Reverse;

use card_core::Control;
use rand::Rng;

use crate::steps::Steps;

/// What a block of 16 cells is worth, by how many are barred: `1024 ln(free + 4)`.
const BLOCK_WORTH: [i32; 32] = {
    let known = [
        3068, 3015, 2960, 2901, 2839, 2773, 2702, 2627, 2545, 2455, 2358, 2250, 2129, 1993, 1835,
        1648, 1420,
    ];
    let mut worth = [0; 32];
    worth.split_at_mut(17).0.copy_from_slice(&known);
    worth
};
/// What each card is worth at the goal, where nothing but length is left to gain.
const LAST_CARD_WORTH: i32 = 300;
/// How many cells past its goal a beam can follow a node, at least.
const OVERRUN: usize = 96;

/// One run of the search.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// How many nodes are kept for each sum.
    pub width: usize,
    /// How many cells the right end is expected to gain. Free cells count only up to there.
    pub goal: usize,
    /// What each card costs far from the goal, since it bars a cell for every later point.
    pub card_cost: i32,
    /// Each node's worth gains a random amount below this, which is at least 1.
    pub noise: u32,
}

/// One word of each of a node's masks. The cell `d` away from the right end is at bit `d - 1`.
#[derive(Clone, Copy, Default)]
struct Word {
    /// The points before the right end.
    behind: u64,
    /// The cells ahead that would finish a slap.
    barred: u64,
    /// The left end's reflections in the points right of centre. Both ends move, so these stay put.
    mirrored: u64,
}

/// The words of a node's child, lowest first, but for the last. `span` is the child's sum.
#[inline(always)]
fn child(node: &[Word], step: u32, span: usize) -> impl Iterator<Item = Word> {
    let (left_word, left_bit) = ((span - 1) / 64, 1 << ((span - 1) % 64));
    let mut below = 1 << 63;
    node.windows(2).enumerate().map(move |(i, pair)| {
        let left_end = if i == left_word { left_bit } else { 0 };
        let behind = pair[0].behind << step | below >> (64 - step) | left_end;
        let mirrored = pair[0].mirrored | left_end;
        below = pair[0].behind;
        Word {
            behind,
            barred: pair[0].barred >> step | pair[1].barred << (64 - step) | behind | mirrored,
            mirrored,
        }
    })
}

/// What the four blocks of a word are worth.
#[inline(always)]
fn worth(barred: u64) -> i32 {
    const ONES: u64 = u64::MAX / 255;
    let pairs = barred - (barred >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let bytes = (nibbles + (nibbles >> 4)) & (0x0f * ONES);
    let blocks = bytes + (bytes >> 8);
    (0..4)
        .map(|block| BLOCK_WORTH[(blocks >> (16 * block)) as usize % 32])
        .sum()
}

/// A child that may be kept. The better comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    worth: Reverse<i32>,
    step: u32,
    parent: u32,
}

/// The nodes that end on one cell.
#[derive(Clone, Default)]
struct Bucket {
    candidates: Vec<Candidate>,
    /// The worth that a candidate must beat, once the beam has been full.
    floor: Option<i32>,
    /// Each node's words, and a blank one.
    words: Vec<Word>,
    /// How many cards each node has gained at its right end.
    cards: Vec<i32>,
}

impl Bucket {
    fn cull(&mut self, width: usize) {
        if self.candidates.len() > width {
            self.floor = Some(self.candidates.select_nth_unstable(width).1.worth.0);
            self.candidates.truncate(width);
        }
    }
}

impl Beam {
    fn words(&self) -> usize {
        (self.goal + OVERRUN).div_ceil(64) + 1
    }

    /// About how many bytes each unit of width takes.
    pub fn bytes_for_each(&self, steps: &Steps) -> usize {
        (steps.reach as usize + 1) * (self.words() * size_of::<Word>() + 64)
    }

    /// The points of the longest palindrome that it grows around the step `centre`.
    pub fn grow(
        &self,
        steps: &Steps,
        centre: i32,
        random: &mut impl Rng,
        control: &Control,
    ) -> Vec<i32> {
        let (reach, words) = (steps.reach as usize, self.words());
        let span = |gained| centre as usize + 2 * gained;
        // The masks are exact for the cells before this.
        let last = 64 * (words - 1);
        let mut ring = vec![Bucket::default(); reach + 1];
        ring[0].words = vec![Word::default(); words];
        let (root, left_end) = (&mut ring[0].words[0], 1 << (centre - 1));
        (root.behind, root.barred, root.mirrored) = (left_end, left_end, left_end);
        ring[0].cards.push(0);
        let mut best = (0, 0, ring[0].words.clone());
        let (mut reached, mut noise) = (0, random.random::<u32>());
        for at in 0..last - reach {
            if at > reached || control.stopped().is_some() {
                break;
            }
            let mut bucket = std::mem::take(&mut ring[at % (reach + 1)]);
            if at > 0 {
                bucket.cull(self.width);
                bucket
                    .candidates
                    .sort_unstable_by_key(|c| (c.step, c.parent));
                bucket.words.clear();
                bucket.cards.clear();
            }
            for Candidate { step, parent, .. } in bucket.candidates.drain(..) {
                let from = &ring[(at - step as usize) % (reach + 1)];
                let node = &from.words[parent as usize * words..][..words];
                bucket.words.extend(child(node, step, span(at)));
                bucket.words.push(Word::default());
                bucket.cards.push(from.cards[parent as usize] + 1);
            }
            bucket.floor = None;
            for step in (1..=reach).filter(|step| steps.mask >> (step - 1) & 1 == 1) {
                let to = &mut ring[(at + step) % (reach + 1)];
                let (card_worth, cells) = self.taste(at + step);
                let ignored = u64::MAX.unbounded_shl((cells - 1) as u32 % 64 + 1);
                let (span, counted) = (span(at + step), cells.div_ceil(64));
                let nodes = bucket.words.chunks_exact(words).zip(&bucket.cards);
                for (parent, (node, cards)) in nodes.enumerate() {
                    if node[0].barred >> (step - 1) & 1 == 1 {
                        continue;
                    }
                    let (step, cards) = (step as u32, cards + 1);
                    if cards > best.0 {
                        best = (cards, at + step as usize, child(node, step, span).collect());
                    }
                    noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    let mut total =
                        card_worth * cards + (((noise >> 16) * self.noise) >> 16) as i32;
                    let mut free = 0;
                    for (i, word) in child(&node[..=counted], step, span).enumerate() {
                        free |= if i == 0 { !word.barred } else { 0 };
                        total += worth(word.barred | if i + 1 == counted { ignored } else { 0 });
                    }
                    if free as i32 & steps.mask != 0 && Some(total) > to.floor {
                        to.candidates.push(Candidate {
                            worth: Reverse(total),
                            step,
                            parent: parent as u32,
                        });
                        if to.candidates.len() > 2 * self.width {
                            to.cull(self.width);
                        }
                        reached = reached.max(at + step as usize);
                    }
                }
            }
            ring[at % (reach + 1)] = bucket;
        }
        points(centre, best.1, &best.2)
    }

    /// What a card is worth to a node that has gained `at` cells, and how many cells ahead count.
    fn taste(&self, at: usize) -> (i32, usize) {
        let (ahead, ramp) = (self.goal.saturating_sub(at), self.goal * 3 / 10 + 1);
        let fall = (LAST_CARD_WORTH + self.card_cost) * ahead.min(ramp) as i32 / ramp as i32;
        (LAST_CARD_WORTH - fall, (ahead / 16 * 16).max(32))
    }
}

/// The points, from 0, of a node that has gained `gained` cells on each side of `centre`.
fn points(centre: i32, gained: usize, node: &[Word]) -> Vec<i32> {
    let is_point =
        |&back: &usize| back == 0 || node[(back - 1) / 64].behind >> ((back - 1) % 64) & 1 == 1;
    let left = (0..=gained).filter(is_point).map(|back| back as i32);
    let sum = centre + 2 * gained as i32;
    let right = left.clone().rev().map(|back| sum - back);
    left.chain(right).collect()
}
