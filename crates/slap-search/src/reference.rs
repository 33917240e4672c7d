//! The definition, and a search that tries everything: slow, and plain enough to trust.
//!
//! Tests compare every engine with these. They recurse, and serve only for short sequences.

use crate::Rules;

/// Whether two blocks can be part of one slap.
pub(crate) fn are_alike(rules: &Rules, a: &[i64], b: &[i64]) -> bool {
    let sum = |block: &[i64]| rules.reduce(block.iter().copied().map(i128::from).sum());
    let copies = |block: &[i64], card: i64| block.iter().filter(|&&other| other == card).count();
    if rules.equal_length() && (a.len() != b.len() || a.len() < rules.min_block()) {
        false
    } else if rules.abelian() {
        a.iter().all(|&card| copies(a, card) == copies(b, card))
    } else if rules.equal_mean() {
        sum(a) * b.len() as i128 == sum(b) * a.len() as i128
    } else {
        sum(a) == sum(b)
    }
}

/// Whether the last card of `cards` ends a slap.
pub fn ends_in_slap(rules: &Rules, cards: &[i64]) -> bool {
    fn repeats(cards: &[i64], times: usize, matches: &dyn Fn(&[i64]) -> bool) -> bool {
        times == 0
            || (0..cards.len())
                .any(|cut| matches(&cards[cut..]) && repeats(&cards[..cut], times - 1, matches))
    }
    (0..cards.len()).any(|cut| {
        let (rest, last) = cards.split_at(cut);
        repeats(rest, rules.blocks() - 1, &|block| {
            are_alike(rules, block, last)
        })
    })
}

/// Every unslapped sequence of 1 to `max_length` cards, in lexicographic order.
pub fn sequences(rules: &Rules, max_length: usize) -> Vec<Vec<i64>> {
    fn extend(rules: &Rules, cards: &mut Vec<i64>, room: usize, found: &mut Vec<Vec<i64>>) {
        for &card in rules.alphabet().iter().filter(|_| room > 0) {
            cards.push(card);
            if !ends_in_slap(rules, cards) {
                found.push(cards.clone());
                extend(rules, cards, room - 1, found);
            }
            cards.pop();
        }
    }
    let mut found = Vec::new();
    extend(rules, &mut Vec::new(), max_length, &mut found);
    found
}
