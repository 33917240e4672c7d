//! Exact counts of choices and arrangements.

use num_bigint::BigUint;

/// The number of ways to choose `k` of `n` things; 0 when `k > n`.
pub fn binomial(n: usize, k: usize) -> BigUint {
    if k > n {
        return BigUint::ZERO;
    }
    // Each partial product is itself a binomial, so every division is exact.
    (0..k.min(n - k)).fold(BigUint::from(1u8), |ways, i| ways * (n - i) / (i + 1))
}

/// The number of distinct orders of cards that come in groups of equal cards of these sizes.
pub fn multinomial(groups: impl IntoIterator<Item = usize>) -> BigUint {
    let mut ways = BigUint::from(1u8);
    let mut placed = 0usize;
    for size in groups {
        for copy in 1..=size {
            placed += 1;
            ways = ways * placed / copy;
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomials_follow_pascals_rule() {
        assert_eq!(binomial(0, 0), 1u8.into());
        for n in 1..140 {
            for k in 1..=n + 1 {
                assert_eq!(binomial(n, k), binomial(n - 1, k - 1) + binomial(n - 1, k));
            }
        }
    }

    #[test]
    fn multinomials_pass_128_bits() {
        assert_eq!(multinomial([2; 8]), 81_729_648_000u64.into());
        assert_eq!(multinomial([4; 13]).bits(), 166);
    }
}
