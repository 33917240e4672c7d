//! The unit that must find a given sequence, worked out from the definitions in `docs/pruning.md`
//! and `docs/other-rules.md`, and with none of a kernel's code.

use super::pivot::Pivot;
use super::scheme::{Anchor, Scheme, Walk};
use super::space::Space;
use super::symmetry::Symmetries;
use super::unit::{Family, STOP, Unit};
use crate::simd::Portable;
use crate::steps::Steps;

/// A sequence as a unit grows it: the cards that are played at the left and at the right, in order.
type Growth = [Vec<u8>; 2];

fn grown_from(symbols: &[u8], start: usize) -> Growth {
    [reversed(&symbols[..start]), symbols[start..].to_vec()]
}

fn reversed(symbols: &[u8]) -> Vec<u8> {
    symbols.iter().rev().copied().collect()
}

impl Space {
    /// A complete unit that covers an unslapped sequence. Searching it, or any unit that splits into
    /// it, must yield the sequence. In a search, each that reaches the bound has one.
    pub fn owner(&self, symbols: &[u8]) -> Option<Unit> {
        let (steps, mut family) = (self.steps.as_ref(), Family::Main);
        let growth = match self.scheme {
            Scheme::Prefix => {
                let path = [symbols, &[STOP]].concat();
                return Some(Unit {
                    path,
                    ..Unit::root(family)
                });
            }
            Scheme::MiddleOut => grown_from(symbols, symbols.len() / 2),
            Scheme::Orbits { .. } => return None,
            Scheme::Pivoted(pivot) => pivoted(symbols, &self.symmetries, pivot)?,
            Scheme::Anchored(anchor) => anchored(symbols, steps?, anchor, |_| 1)?,
            Scheme::Thinned { anchor, span, .. } if steps?.points(symbols).pop()? >= span => {
                anchored(&skeleton(symbols, steps?)?, steps?, anchor, |step| step)?
            }
            Scheme::Thinned { walk, .. } => {
                family = Family::Dense;
                first_walk(symbols, steps?, walk)?
            }
        };
        let mut sides = growth.map(Vec::into_iter);
        let mut unit = Unit::root(family);
        while let Some(end) = self.layout(family, &unit.path).next {
            unit.path.push(sides[end as usize].next().unwrap_or(STOP));
        }
        Some(unit)
    }
}

/// The first of the ways to grow a renaming of the sequence, or its reverse, from a pivot.
fn pivoted(symbols: &[u8], symmetries: &Symmetries, pivot: Pivot) -> Option<Growth> {
    let ranks = symbols.windows(pivot.window);
    let ranks: Vec<u16> = ranks.map(|it| pivot.rank(symmetries, it)).collect();
    let (least, last) = (*ranks.iter().min()?, ranks.len() - 1);
    let ties: Vec<usize> = (0..=last).filter(|&start| ranks[start] == least).collect();
    let (way, start) = pivot.ways(symmetries, symbols, &ties).min()?;
    Some(grown_from(&way, start))
}

/// From the left end, it keeps the farthest point within reach each time.
fn skeleton(symbols: &[u8], steps: &Steps) -> Option<Vec<u8>> {
    let points = steps.points(symbols);
    let mut kept = vec![0];
    for pair in points.windows(2) {
        if pair[1] - kept[kept.len() - 1] > steps.reach {
            kept.push(pair[0]);
        }
    }
    kept.extend(points.last());
    steps.between(&kept)
}

/// The growth from the first eligible window of least rank, when margins are sums of `size`.
fn anchored(symbols: &[u8], steps: &Steps, anchor: Anchor, size: fn(i32) -> i32) -> Option<Growth> {
    let window = anchor.window as usize;
    let has_margin = |side: &[u8]| {
        side.iter()
            .map(|&symbol| size(steps.of(symbol)))
            .sum::<i32>()
            >= anchor.margin
    };
    let code = |start: usize| {
        let window = symbols[start..start + window].iter();
        window.fold(Portable(0), |code, &symbol| {
            anchor.slide(code, Portable(steps.of(symbol)))
        })
    };
    let start = (0..=symbols.len().checked_sub(window)?)
        .filter(|&start| has_margin(&symbols[..start]) && has_margin(&symbols[start + window..]))
        .min_by_key(|&start| anchor.rank(code(start)).0)?;
    Some(match code(start).0 <= anchor.reversed(code(start)).0 {
        true => grown_from(symbols, start),
        false => grown_from(&reversed(symbols), symbols.len() - window - start),
    })
}

/// The growth from the longest walk of the sequence, or else of its reverse.
fn first_walk(symbols: &[u8], steps: &Steps, walk: Walk) -> Option<Growth> {
    let is_walk = |cards: &[u8]| {
        let (mut height, mut lowest) = (0, 0);
        let stays_low = cards.iter().all(|&symbol| {
            height += 16 * steps.of(symbol) - walk.mean;
            lowest = height.min(lowest);
            height <= 0.max(-lowest - walk.deficit)
        });
        stays_low && cards.len() as i32 >= walk.cards && height <= -walk.deficit
    };
    [symbols.to_vec(), reversed(symbols)]
        .iter()
        .find_map(|symbols| {
            let start = (0..symbols.len()).find(|&start| is_walk(&symbols[start..]))?;
            Some(grown_from(symbols, start))
        })
}
