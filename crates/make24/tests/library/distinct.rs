//! Distinct solutions against a plain statement of the rule: build every expression, flatten it,
//! and merge those that differ only in where a wasted piece is placed.

use std::collections::{BTreeMap, BTreeSet};

use make24::{Control, Rules};
use num_rational::Rational64;
use num_traits::{One, Signed, Zero};
use proptest::prelude::*;

use crate::support::seeded;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tree {
    Card(i64),
    /// Whether it is a product, and its members, each marked if it is subtracted or divided by.
    Group(bool, Vec<(bool, Tree)>),
}
use Tree::{Card, Group};

fn total(product: bool, members: &[(bool, Tree)]) -> Rational64 {
    let values = members
        .iter()
        .map(|(inverse, tree)| match (inverse, product) {
            (false, _) => value(tree),
            (true, false) => -value(tree),
            (true, true) => value(tree).recip(),
        });
    if product {
        values.product()
    } else {
        values.sum()
    }
}

fn value(tree: &Tree) -> Rational64 {
    match tree {
        Card(card) => (*card).into(),
        Group(product, members) => total(*product, members),
    }
}

fn turned(members: &[(bool, Tree)]) -> Vec<(bool, Tree)> {
    let mut members = Vec::from_iter(
        members
            .iter()
            .map(|(inverse, tree)| (!inverse, tree.clone())),
    );
    members.sort();
    members
}

fn group(product: bool, members: Vec<(bool, Tree)>) -> Tree {
    let mut flat = Vec::new();
    for member in members {
        match member {
            (true, Group(kind, inner)) if kind == product => flat.extend(turned(&inner)),
            (false, Group(kind, inner)) if kind == product => flat.extend(inner),
            member => flat.push(member),
        }
    }
    flat.sort();
    if !product && total(false, &flat).is_zero() {
        flat = turned(&flat).min(flat);
    }
    match &flat[..] {
        [(false, only)] => only.clone(),
        _ => Group(product, flat),
    }
}

fn split<T: Clone>(items: &[T], bits: usize) -> [Vec<T>; 2] {
    [1, 0].map(|side| {
        (0..items.len())
            .filter(|i| bits >> i & 1 == side)
            .map(|i| items[i].clone())
            .collect()
    })
}

/// Every expression with no negative step.
fn trees(cards: &[i64]) -> BTreeSet<Tree> {
    let mut all = BTreeSet::from_iter((cards.len() == 1).then(|| Card(cards[0])));
    for bits in 1..(1 << cards.len()) - 1 {
        let [left, right] = split(cards, bits).map(|cards| trees(&cards));
        for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            for (product, inverse) in [(false, false), (false, true), (true, false), (true, true)] {
                let members = vec![(false, a.clone()), (inverse, b.clone())];
                let by_zero = product && inverse && value(b).is_zero();
                if !by_zero && !total(product, &members).is_negative() {
                    all.insert(group(product, members));
                }
            }
        }
    }
    all
}

fn multiplies_zero(tree: &Tree) -> bool {
    matches!(tree, Group(product, members)
        if *product && value(tree).is_zero() || members.iter().any(|m| multiplies_zero(&m.1)))
}

/// Each wasted piece, with what is left without it.
fn removals(tree: &Tree) -> Vec<(Tree, Tree)> {
    let Group(product, members) = tree else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for bits in 1..(1 << members.len()) - 1 {
        let [piece, rest] = split(members, bits);
        let worth = total(*product, &piece);
        let idle = if *product {
            worth.is_one()
        } else {
            worth.is_zero()
        };
        if idle && rest.iter().any(|(inverse, _)| !inverse) {
            let piece = match &piece[..] {
                [(_, only)] => only.clone(),
                [(_, Card(a)), (_, Card(b))] if a == b => Card(-a),
                _ => Group(*product, turned(&piece).min(piece)),
            };
            found.push((piece, group(*product, rest)));
        }
    }
    for (i, (_, member)) in members.iter().enumerate() {
        for (piece, rest) in removals(member) {
            let mut members = members.clone();
            members[i].1 = rest;
            found.push((piece, group(*product, members)));
        }
    }
    found
}

fn classes(solutions: &[&Tree]) -> usize {
    let mut class = Vec::from_iter(0..solutions.len());
    let mut first = BTreeMap::new();
    for (i, tree) in solutions.iter().enumerate() {
        for removal in removals(tree) {
            let (from, to) = (class[i], class[*first.entry(removal).or_insert(i)]);
            class
                .iter_mut()
                .filter(|c| **c == from)
                .for_each(|c| *c = to);
        }
    }
    BTreeSet::from_iter(class).len()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn counts_follow_the_rule(cards in prop::collection::vec(1..11i64, 3..=5)) {
        let trees = trees(&cards);
        let values = Vec::from_iter(trees.iter().map(value));
        for target in 1..60 {
            let hits = trees.iter().zip(&values).filter(|(_, value)| **value == target.into());
            let solutions = Vec::from_iter(hits.map(|(tree, _)| tree));
            if !solutions.iter().any(|tree| multiplies_zero(tree)) {
                let found = make24::solve_all(&Rules::new(target).unwrap(), &cards, &Control::new());
                prop_assert_eq!(found.unwrap().solutions.len(), classes(&solutions), "{}", target);
            }
        }
    }
}

#[test]
fn what_a_zero_multiplies_does_not_count() {
    let found = make24::solve_all(&Rules::default(), &[0, 24, 1000, 7], &Control::new()).unwrap();
    assert_eq!(format!("{:?}", found.solutions), "[0*7*1000+24]");
}
