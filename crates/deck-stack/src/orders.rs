//! The opponent's orders at some d, in dictionary order.

use num_bigint::BigUint;

use crate::{Error, Rules};

/// The first order: the cards of rank `d` and above, ascending.
pub(crate) fn first(rules: &Rules, d: usize) -> Vec<u8> {
    let copies = |card| std::iter::repeat_n(card as u8, rules.copies());
    (d..=rules.ranks()).flat_map(copies).collect()
}

/// The number of distinct orders of the cards of rank `d` and above.
pub fn count_orders(rules: &Rules, d: usize) -> Result<BigUint, Error> {
    rules.require_d(d)?;
    Ok(how_many(rules, d))
}

/// The number of distinct orders of cards that come in groups of equal cards of these sizes.
pub(crate) fn multinomial(groups: impl Iterator<Item = usize>) -> BigUint {
    let copies = groups.flat_map(|size| 1..=size).zip(1usize..);
    copies.fold(1u8.into(), |ways, (copy, placed)| ways * placed / copy)
}

/// How many orders there are.
pub(crate) fn how_many(rules: &Rules, d: usize) -> BigUint {
    multinomial((d..=rules.ranks()).map(|_| rules.copies()))
}

/// How many orders there are, or `u64::MAX` if that is less.
pub(crate) fn how_many_capped(rules: &Rules, d: usize) -> u64 {
    u64::try_from(how_many(rules, d)).unwrap_or(u64::MAX)
}

/// The distinct orders of the cards of rank `d` and above, in dictionary order.
pub(crate) fn all(rules: &Rules, d: usize) -> impl Iterator<Item = Vec<u8>> + use<> {
    std::iter::successors(Some(first(rules, d)), |order| {
        let rise = order.windows(2).rposition(|pair| pair[0] < pair[1])?;
        let mut next = order.clone();
        next.swap(rise, order.iter().rposition(|&card| card > order[rise])?);
        next[rise + 1..].reverse();
        Some(next)
    })
}

/// How many orders of the same cards come before this one, if fewer than `limit`.
pub(crate) fn index(order: &[u8], limit: u64) -> Option<u64> {
    // `ways` counts the orders of the tail. Each card of the tail leads an equal share of them,
    // and those led by a lower card come first. Once `ways` is so large that one share passes
    // any limit, it is held there.
    const HUGE: u128 = 1 << 100;
    let (mut ways, mut index) = (1u128, 0);
    for (i, card) in order.iter().enumerate().rev() {
        let tail = &order[i..];
        let equal = tail.iter().filter(|&other| other == card).count() as u128;
        let lower = tail.iter().filter(|&other| other < card).count() as u128;
        index += ways * lower / equal;
        ways = (ways * tail.len() as u128 / equal).min(HUGE);
    }
    u64::try_from(index).ok().filter(|&index| index < limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multinomials_pass_128_bits() {
        assert_eq!(multinomial([2; 8].into_iter()), 81_729_648_000u64.into());
        assert_eq!(multinomial([4; 13].into_iter()).bits(), 166);
    }

    #[test]
    fn orders_ascend_and_know_their_index() {
        for (ranks, copies, d) in [(4, 2, 1), (5, 3, 3), (6, 1, 1), (3, 4, 3)] {
            let rules = Rules::new(ranks, copies).unwrap();
            let all: Vec<_> = all(&rules, d).collect();
            assert_eq!(how_many(&rules, d), all.len().into());
            assert!(all.is_sorted_by(|a, b| a < b));
            for (i, order) in (0..).zip(&all) {
                assert_eq!(index(order, 50), (i < 50).then_some(i));
                assert_eq!(index(order, u64::MAX), Some(i));
            }
        }
    }

    #[test]
    fn an_index_never_wraps() {
        let mut order = first(&Rules::new(40, 4).unwrap(), 1);
        assert_eq!(index(&order, 1), Some(0));
        order.swap(3, 4);
        assert_eq!(index(&order, u64::MAX), None);
    }
}
