//! How many distinct decks hold an order, winning or not.
//!
//! Match the order's cards as early as possible. The gap before its card `v` may then hold any
//! inserted card but `v`, and the gap at the end any card. With `x_v` marking an inserted `v`,
//! `X` their sum and `m_v` the order's copies of `v`, the decks have the generating function
//! `1/(1-X) * prod (1 - X + x_v)^-m_v`. Expanding each factor in powers `k_v` of `x_v`, the
//! coefficient for `f_v` inserted copies of each `v` in a deck of `N` cards is
//!
//! ```text
//! sum over k of  C(N, sum (f_v - k_v)) * multinomial(f - k) * prod (-1)^k_v C(m_v + k_v - 1, k_v)
//! ```
//!
//! which is summed here one rank at a time.

use num_bigint::{BigInt, BigUint};

use crate::{Error, Rules};

/// The number of distinct decks in which `order` appears, its cards not necessarily adjacent.
/// With an empty order, that is every arrangement. This is quick for every deck.
pub fn arrangements(rules: &Rules, order: &[u8]) -> Result<BigUint, Error> {
    let rest = rules.rest(order)?;
    // Each partial product is itself a binomial, so every division is exact.
    let choose = |n, k| (0..k).fold(BigInt::from(1), |ways, i| ways * (n - i) / (i + 1));
    // `terms[t]` sums the terms, over the ranks so far, whose f_v - k_v add up to t.
    let mut terms = vec![BigInt::from(1)];
    for rank in 1..=rules.ranks() as u8 {
        let free = rest.iter().filter(|&&card| card == rank).count();
        let held = rules.copies() - free;
        let mut next = vec![BigInt::ZERO; terms.len() + free];
        for k in 0..=free {
            let size = choose((held + k).saturating_sub(1), k);
            let factor = if k % 2 == 0 { size } else { -size };
            for (t, term) in terms.iter().enumerate() {
                next[t + free - k] += term * &factor * choose(t + free - k, t.min(free - k));
            }
        }
        terms = next;
    }
    let placed = |(t, term)| term * choose(rules.cards(), t);
    let total: BigInt = terms.iter().enumerate().map(placed).sum();
    Ok(total.to_biguint().expect("a count is not negative"))
}
