//! A collection of cards in which only the number of each value matters.

use std::collections::BTreeMap;

/// Card values with their numbers of copies, kept in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Multiset<T> {
    copies: BTreeMap<T, usize>,
}

impl<T: Ord + Clone> Multiset<T> {
    /// How many cards there are, counting every copy.
    pub fn len(&self) -> usize {
        self.copies.values().sum()
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.copies.is_empty()
    }

    /// How many copies of `card` there are.
    pub fn copies(&self, card: &T) -> usize {
        self.copies.get(card).copied().unwrap_or(0)
    }

    /// Each distinct value with its number of copies, ascending.
    pub fn groups(&self) -> impl Iterator<Item = (T, usize)> + '_ {
        self.copies.iter().map(|(card, &n)| (card.clone(), n))
    }

    /// The cards, ascending, that are left when those of `other` are taken away.
    pub fn without(&self, other: &Self) -> Vec<T> {
        self.groups()
            .flat_map(|(card, n)| {
                let left = n.saturating_sub(other.copies(&card));
                std::iter::repeat_n(card, left)
            })
            .collect()
    }
}

impl<T: Ord> FromIterator<T> for Multiset<T> {
    fn from_iter<I: IntoIterator<Item = T>>(cards: I) -> Self {
        let mut copies = BTreeMap::new();
        for card in cards {
            *copies.entry(card).or_insert(0) += 1;
        }
        Self { copies }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_count_copies() {
        let hand = Multiset::from_iter([8, 3, 3, 8]);
        let used = Multiset::from_iter([3, 8, 8, 8]);
        assert_eq!(hand.len(), 4);
        assert_eq!(hand.without(&used), [3]);
        assert_eq!(used.without(&hand), [8]);
    }
}
