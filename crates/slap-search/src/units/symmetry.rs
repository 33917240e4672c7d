//! The renamings of a rule's cards that change no slap.
//!
//! Multiplying every card by -1, or by a unit of the modulus, keeps equal sums equal and unequal ones
//! unequal. When blocks have equal lengths or means, so does adding a constant. Those of these maps that
//! send the cards to themselves form a group. Under an abelian rule any permutation of the letters will
//! do. What a unit covers depends on the group, so it must never change.

use std::collections::BTreeSet;

use crate::Rules;
use crate::rules::gcd;

/// Under a larger modulus, only 1 and -1 are tried as factors.
const LARGEST_MODULUS_TRIED: i64 = 256;

/// Only so many letters of an abelian rule are permuted, since each permutation is listed.
const MOST_LETTERS_PERMUTED: usize = 6;

/// Each renaming gives the new symbol at the place of the old one, from 1.
#[derive(Clone, Debug)]
pub(crate) struct Symmetries(Vec<Vec<u8>>);

impl Symmetries {
    pub fn new(rules: &Rules) -> Self {
        let reduced = |&card: &i64| rules.reduce(card.into());
        let cards: Vec<i128> = rules.alphabet().iter().map(reduced).collect();
        let mut group = BTreeSet::from([(0..=cards.len() as u8).collect()]);
        if rules.abelian() {
            // Those of one letter more are those so far, and each with that letter swapped for another.
            for letter in 2..=cards.len().min(MOST_LETTERS_PERMUTED) {
                for renaming in group.clone() {
                    for other in 1..letter {
                        let mut swapped = Vec::clone(&renaming);
                        swapped.swap(letter, other);
                        group.insert(swapped);
                    }
                }
            }
            return Self(group.into_iter().collect());
        }
        let factors: Vec<i64> = match rules.modulus() {
            // Two cards of one residue leave it open which of them another card should become.
            _ if BTreeSet::from_iter(&cards).len() < cards.len() => Vec::new(),
            Some(modulus @ ..=LARGEST_MODULUS_TRIED) => {
                let is_unit = |&k: &i64| gcd(k as u64, modulus as u64) == 1;
                (1..modulus).filter(is_unit).collect()
            }
            _ => vec![1, -1],
        };
        for factor in factors.into_iter().map(i128::from) {
            for image_of_first in &cards {
                let shift = match rules.is_uneven() {
                    true => 0,
                    false => image_of_first - factor * cards[0],
                };
                let rename = |card: &i128| {
                    let image = rules.reduce(factor * card + shift);
                    let place = cards.iter().position(|&card| card == image);
                    place.map(|place| place as u8 + 1)
                };
                let symbols = [Some(0)].into_iter().chain(cards.iter().map(rename));
                group.extend(symbols.collect::<Option<Vec<u8>>>());
            }
        }
        Self(group.into_iter().collect())
    }

    /// Whether there is any renaming but the one that changes nothing.
    pub fn exist(&self) -> bool {
        self.0.len() > 1
    }

    /// The sequence under each renaming.
    pub fn images<'a>(
        &'a self,
        symbols: &'a [u8],
    ) -> impl Iterator<Item = impl DoubleEndedIterator<Item = u8> + Clone> {
        let rename = |to: &'a Vec<u8>| symbols.iter().map(|&symbol| to[usize::from(symbol)]);
        self.0.iter().map(rename)
    }

    /// Whether no renaming makes the sequence come sooner. Then none makes its prefixes do so.
    pub fn is_least(&self, symbols: &[u8]) -> bool {
        (self.images(symbols)).all(|image| image.ge(symbols.iter().copied()))
    }

    /// How many different sequences the renamings make of this one.
    pub fn orbit(&self, symbols: &[u8]) -> u64 {
        let images = self.images(symbols);
        let fixing = images.filter(|image| image.clone().eq(symbols.iter().copied()));
        (self.0.len() / fixing.count()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_the_group_that_its_arithmetic_gives() {
        for (cards, equal_length, modulus, size) in [
            (&[0, 1, 2, 5][..], true, None, 1),
            (&[0, 1, 5, 6], true, None, 2),
            (&[0, 1, 5, 6], false, None, 1),
            (&[-2, -1, 1, 2], false, None, 2),
            (&[0, 1, 2, 3, 4, 5], true, Some(6), 12),
            (&[0, 1, 2, 3, 4, 5, 6], true, Some(7), 42),
            (&[1, 2, 4], false, Some(7), 3),
            (&[0, 1, 2, 3], true, Some(3), 1),
            (&[5], true, Some(1), 1),
        ] {
            let rules = Rules::new(cards.iter().copied()).unwrap();
            let rules = rules.with_equal_length(equal_length);
            let rules = modulus.into_iter().try_fold(rules, Rules::with_modulus);
            assert_eq!(Symmetries::new(&rules.unwrap()).0.len(), size, "{cards:?}");
        }
        let size = |rules: Result<Rules, _>| Symmetries::new(&rules.unwrap()).0.len();
        assert_eq!(size(Rules::up_to(10).unwrap().with_equal_mean(true)), 2);
        for (letters, expected) in [(1, 1), (3, 6), (4, 24), (64, 720)] {
            assert_eq!(
                size(Rules::up_to(letters).unwrap().with_abelian(true)),
                expected
            );
        }
    }
}
