//! Palindromes, grown from a centre card at both ends at once.
//!
//! Their tree is about the square root of the whole one, yet for every N that is settled one of the
//! longest sequences is a palindrome. By symmetry a node needs masks for one end only.

use std::ops::Range;

use card_core::Control;
use rand::Rng;

use crate::rules::Steps;

/// Masks of `W` words over the distance `d` from the right end, at bit `d - 1`.
#[derive(Clone, Copy)]
struct Node<const W: usize> {
    span: usize,
    behind: [u64; W],
    barred: [u64; W],
    /// The left end's reflections in the points right of centre. Both ends move, so these stay put.
    mirrored: [u64; W],
}

impl<const W: usize> Node<W> {
    fn centre(step: u32) -> Self {
        let mut mask = [0; W];
        mask[0] = 1 << (step - 1);
        Self {
            span: step as usize,
            behind: mask,
            barred: mask,
            mirrored: mask,
        }
    }

    #[inline(always)]
    fn play(&self, step: u32) -> Self {
        let mut child = *self;
        child.span += 2 * step as usize;
        for i in 0..W {
            let below = if i == 0 { 1 << 63 } else { self.behind[i - 1] };
            let above = if i + 1 == W { 0 } else { self.barred[i + 1] };
            let left_end = 1_u64.unbounded_shl((child.span - 1).wrapping_sub(64 * i) as u32);
            child.behind[i] = self.behind[i] << step | below >> (64 - step) | left_end;
            child.mirrored[i] |= left_end;
            child.barred[i] =
                self.barred[i] >> step | above << (64 - step) | child.behind[i] | child.mirrored[i];
        }
        child
    }

    /// The steps that can be played, for as long as the masks are exact.
    fn legal(&self, steps: &Steps) -> impl Iterator<Item = u32> + use<W> {
        let fits = self.span + 2 * steps.reach as usize <= 128 * W;
        let mut legal = if fits {
            !self.barred[0] & steps.mask as u64
        } else {
            0
        };
        std::iter::from_fn(move || {
            let step = legal.checked_ilog2()? + 1;
            legal ^= 1 << (step - 1);
            Some(step)
        })
    }

    /// The free cells ahead, of the first 128, that come before a wall, and whether there is one.
    #[inline(always)]
    fn open(&self, steps: &Steps) -> (u128, bool) {
        let barred = u128::from(self.barred[0]) | u128::from(self.barred[1]) << 64;
        let walls = steps.walls(barred);
        (!barred & walls.wrapping_sub(1) & !walls, walls != 0)
    }
}

/// The points of the palindrome whose steps, from the centre card outward, are `half`.
fn points(half: &[u32]) -> Vec<i32> {
    let steps = half.iter().skip(1).rev().chain(half);
    let sums = steps.scan(0, |sum, &step| {
        *sum += step as i32;
        Some(*sum)
    });
    [0].into_iter().chain(sums).collect()
}

fn centres(steps: &Steps) -> impl Iterator<Item = u32> {
    (1..=31)
        .rev()
        .filter(|step| steps.mask >> (step - 1) & 1 == 1)
}

/// Calls a function that takes the mask width, with one that is wide enough for long sequences.
macro_rules! wide_enough {
    ($steps:expr, $function:ident $arguments:tt) => {
        match $steps.reach {
            ..=8 => $function::<2> $arguments,
            9 => $function::<3> $arguments,
            10..=11 => $function::<6> $arguments,
            12..=14 => $function::<10> $arguments,
            _ => $function::<16> $arguments,
        }
    };
}

/// The points of the longest palindrome met in `budget` nodes.
pub(super) fn exhaust(steps: &Steps, budget: u64) -> Vec<i32> {
    fn search<const W: usize>(steps: &Steps, mut budget: u64) -> Vec<i32> {
        let (mut half, mut best) = (Vec::new(), Vec::new());
        for step in centres(steps) {
            descend(
                &Node::<W>::centre(step),
                step,
                steps,
                &mut half,
                &mut best,
                &mut budget,
            );
        }
        points(&best)
    }
    fn descend<const W: usize>(
        node: &Node<W>,
        step: u32,
        steps: &Steps,
        half: &mut Vec<u32>,
        best: &mut Vec<u32>,
        budget: &mut u64,
    ) {
        half.push(step);
        if half.len() > best.len() {
            best.clone_from(half);
        }
        *budget = budget.saturating_sub(1);
        for step in node.legal(steps) {
            let child = node.play(step);
            let (open, walled) = child.open(steps);
            if *budget > 0 && (!walled || half.len() + open.count_ones() as usize >= best.len()) {
                descend(&child, step, steps, half, best, budget);
            }
        }
        half.pop();
    }
    wide_enough!(steps, search(steps, budget))
}

/// How a beam ranks its nodes.
pub(super) struct Taste {
    /// The distance over which a free cell's worth falls by a factor of e.
    pub fade: f32,
    /// The worth of each cell of span. The longest sequences are mostly large cards.
    pub span: f32,
    /// Random worth added to each node.
    pub noise: Range<f32>,
}

/// The points of the longest palindrome that a beam of `width` nodes reaches.
pub(super) fn beam(
    steps: &Steps,
    width: usize,
    taste: &Taste,
    random: &mut impl Rng,
    control: &Control,
) -> Vec<i32> {
    fn search<const W: usize>(
        steps: &Steps,
        width: usize,
        taste: &Taste,
        random: &mut impl Rng,
        control: &Control,
    ) -> Vec<i32> {
        // Products, unlike `exp`, round alike on every platform.
        let mut fade = [1.0_f32; 128];
        for cell in 1..128 {
            fade[cell] = fade[cell - 1] * (1.0 - 1.0 / taste.fade);
        }
        let mut nodes: Vec<Node<W>> = centres(steps).map(Node::centre).collect();
        // For each level, each node's parent and step.
        let mut trail: Vec<Vec<(u32, u8)>> =
            vec![centres(steps).map(|step| (0, step as u8)).collect()];
        let mut children: Vec<(f32, u32, u8)> = Vec::new();
        while control.stopped().is_none() {
            children.clear();
            for (parent, node) in nodes.iter().enumerate() {
                for step in node.legal(steps) {
                    let child = node.play(step);
                    let (open, _) = child.open(steps);
                    let mut worth =
                        taste.span * child.span as f32 + random.random_range(taste.noise.clone());
                    for (base, mut cells) in [(0, open as u64), (64, (open >> 64) as u64)] {
                        while cells != 0 {
                            worth += fade[base + cells.trailing_zeros() as usize];
                            cells &= cells - 1;
                        }
                    }
                    children.push((worth, parent as u32, step as u8));
                }
            }
            if children.is_empty() {
                break;
            }
            if children.len() > width {
                children.select_nth_unstable_by(width, |a, b| b.0.total_cmp(&a.0));
                children.truncate(width);
            }
            children.sort_unstable_by_key(|&(_, parent, step)| (parent, step));
            nodes = children
                .iter()
                .map(|&(_, parent, step)| nodes[parent as usize].play(step.into()))
                .collect();
            trail.push(
                children
                    .iter()
                    .map(|&(_, parent, step)| (parent, step))
                    .collect(),
            );
        }
        let mut at = 0;
        let mut half = vec![0; trail.len()];
        for (level, step) in trail.iter().zip(&mut half).rev() {
            (at, *step) = (level[at].0 as usize, level[at].1.into());
        }
        points(&half)
    }
    wide_enough!(steps, search(steps, width, taste, random, control))
}
