//! The definition, and a search that tries everything: slow, and plain enough to trust.
//!
//! Tests compare every engine with these. They recurse, and serve only for short sequences.

use crate::Rules;

/// Whether the last card of `cards` ends a slap.
pub fn ends_in_slap(rules: &Rules, cards: &[i64]) -> bool {
    let sum = |block: &[i64]| rules.reduce(block.iter().copied().map(i128::from).sum());
    fn repeats(cards: &[i64], times: usize, matches: &dyn Fn(&[i64]) -> bool) -> bool {
        times == 0
            || (0..cards.len())
                .any(|cut| matches(&cards[cut..]) && repeats(&cards[..cut], times - 1, matches))
    }
    (0..cards.len()).any(|cut| {
        let (rest, last) = cards.split_at(cut);
        let wanted = sum(last);
        repeats(rest, rules.blocks() - 1, &|block| {
            (!rules.equal_length() || block.len() == last.len()) && sum(block) == wanted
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
