//! All the units of one search, and how they split.

use super::scheme::Scheme;
use super::symmetry::Symmetries;
use super::unit::{Family, Layout, STOP, Unit};
use crate::Rules;
use crate::chain::{Chain, End};
use crate::steps::Steps;

/// The paths of some units, each as its moves' ends and steps, with 0 for a stop.
pub(crate) type Roots<'a> = Box<dyn Iterator<Item = Vec<(End, i32)>> + Sync + 'a>;

/// All the units of one search.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub rules: Rules,
    pub steps: Option<Steps>,
    pub symmetries: Symmetries,
    pub scheme: Scheme,
    /// No unit holds a longer sequence.
    pub cut: usize,
}

impl Space {
    pub fn new(rules: &Rules, scheme: Scheme, cut: usize) -> Self {
        Self {
            rules: rules.clone(),
            steps: Steps::new(rules),
            symmetries: Symmetries::new(rules),
            scheme,
            cut,
        }
    }

    pub fn layout(&self, family: Family, path: &[u8]) -> Layout {
        let mut open = [true; 2];
        let mut layout = Layout {
            moves: Vec::with_capacity(path.len()),
            next: Some(End::Right),
        };
        for &symbol in path {
            let Some(end) = layout.next else { break };
            layout.moves.push((end, symbol));
            match (symbol, self.scheme.stops_each_end()) {
                (STOP, false) => open = [false; 2],
                (STOP, true) => open[end as usize] = false,
                _ => {}
            }
            let turn = self.scheme.turn(family, layout.moves.len());
            let ends = [turn, End::Right, End::Left].into_iter();
            layout.next = ends.into_iter().find(|&end| open[end as usize]);
        }
        layout
    }

    /// Where a kernel for the plain rule starts on those `units` that are in `family`: paths of at
    /// least `least` moves.
    pub fn roots(&self, units: &[Unit], family: Family, least: usize) -> Roots<'_> {
        let in_family = units.iter().filter(|unit| unit.family == family);
        let (mut open, mut chain) = (Vec::from_iter(in_family.cloned()), Chain::new(&self.rules));
        Box::new(std::iter::from_fn(move || {
            let steps = self.steps.as_ref()?;
            let step = |symbol| if symbol == STOP { 0 } else { steps.of(symbol) };
            loop {
                let unit = open.pop()?;
                if unit.path.len() >= least {
                    let moves = self.layout(family, &unit.path).moves.into_iter();
                    return Some(moves.map(|(end, symbol)| (end, step(symbol))).collect());
                }
                open.extend(self.split(&unit, &mut chain));
            }
        }))
    }

    /// Whether the unit cannot split.
    pub fn is_leaf(&self, unit: &Unit) -> bool {
        let stops = unit.path.iter().filter(|&&symbol| symbol == STOP).count();
        stops > usize::from(self.scheme.stops_each_end())
    }

    /// The moves that can follow a path, in ascending order. `chain` is scratch.
    pub fn moves(&self, family: Family, path: &[u8], chain: &mut Chain) -> Vec<u8> {
        let layout = self.layout(family, path);
        let Some(end) = layout.next else {
            return Vec::new();
        };
        chain.truncate(0);
        for &(end, symbol) in layout.moves.iter().filter(|play| play.1 != STOP) {
            chain.push(end, symbol);
        }
        let cards = chain.legal(end).filter(|_| chain.len() < self.cut);
        let mut moves: Vec<u8> = [STOP].into_iter().chain(cards).collect();
        match (&self.steps, self.scheme) {
            (_, Scheme::Pivoted(pivot)) => {
                let mut sides = path.split(|&symbol| symbol == STOP);
                let sides = (sides.next().unwrap_or_default(), sides.next());
                let card = |symbol| Some(symbol).filter(|&symbol| symbol != STOP);
                moves.retain(|&symbol| pivot.allows(&self.symmetries, sides, card(symbol)));
            }
            (_, Scheme::Orbits { head }) if path.len() < head => {
                moves.retain(|&symbol| match symbol {
                    STOP => !path.is_empty(),
                    _ => self.symmetries.is_least(&[path, &[symbol]].concat()),
                });
            }
            (Some(steps), _) if self.scheme.anchor().is_some() => {
                self.scheme
                    .restrict(family, steps, &layout, end, &mut moves);
            }
            _ => moves.retain(|&symbol| symbol != STOP || !path.is_empty()),
        }
        moves
    }

    /// Units that together cover what `unit` does, which must not be a leaf. They share its weight,
    /// unless there are none.
    pub fn split(&self, unit: &Unit, chain: &mut Chain) -> Vec<Unit> {
        let first = unit.resume.first().copied().unwrap_or(STOP);
        let moves = self.moves(unit.family, &unit.path, chain).into_iter();
        let child = |symbol: u8| Unit {
            family: unit.family,
            path: [&unit.path[..], &[symbol]].concat(),
            resume: match unit.resume.split_first() {
                Some((_, rest)) if symbol == first => rest.to_vec(),
                _ => Vec::new(),
            },
            weight: 0.0,
        };
        let mut children: Vec<Unit> = moves.filter(|&symbol| symbol >= first).map(child).collect();
        let leaves = children.iter().filter(|child| self.is_leaf(child)).count();
        // A leaf comes first and is no work, so it gets a share only when it is alone.
        let skipped = if leaves < children.len() { leaves } else { 0 };
        let share = unit.weight / (children.len() - skipped) as f64;
        for child in &mut children[skipped..] {
            child.weight = share;
        }
        children
    }

    /// The units, split until each is a leaf or has `cards` cards.
    pub fn deepened(&self, units: &[Unit], cards: usize) -> Vec<Unit> {
        let (mut deep, mut chain) = (Vec::with_capacity(units.len()), None);
        let mut open: Vec<Unit> = units.iter().rev().cloned().collect();
        while let Some(unit) = open.pop() {
            if unit.path.len() >= cards || self.is_leaf(&unit) {
                deep.push(unit);
            } else {
                let chain = chain.get_or_insert_with(|| Chain::new(&self.rules));
                open.extend(self.split(&unit, chain).into_iter().rev());
            }
        }
        deep
    }

    /// Whether splitting could have made this unit.
    pub fn holds(&self, unit: &Unit, chain: &mut Chain) -> bool {
        let is_card =
            |symbol: &u8| (1..=self.rules.alphabet().len()).contains(&usize::from(*symbol));
        let can_resume = match self.scheme {
            Scheme::Orbits { head } => unit.path.len() >= head,
            scheme => !scheme.stops_each_end(),
        } && !self.is_leaf(unit);
        self.scheme.families().contains(&unit.family)
            && (0.0..=1.0).contains(&unit.weight)
            && (unit.resume.is_empty() || can_resume && unit.resume.iter().all(is_card))
            && unit.path.len() + unit.resume.len() <= self.cut + 2
            && (0..unit.path.len()).all(|i| {
                self.moves(unit.family, &unit.path[..i], chain)
                    .contains(&unit.path[i])
            })
    }
}
