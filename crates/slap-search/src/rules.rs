//! Which cards there are, and what counts as a slap.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::require_length;
use crate::limits::{MAX_BLOCKS, MAX_CARDS};

/// A checked rule. Unless changed, a sequence is slapped once two adjacent blocks, of any lengths,
/// have equal sums.
///
/// ```
/// // Additive cubes on 0, 1, 3 and 4.
/// let rules = slap_search::Rules::new([0, 1, 3, 4])?.with_blocks(3)?.with_equal_length(true);
/// assert_eq!(rules.to_string(), "cards 0,1,3,4; 3 blocks of equal length and sum");
/// # Ok::<(), slap_search::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    cards: Option<Vec<i64>>,
    blocks: usize,
    equal_length: bool,
    #[serde(rename = "mod")]
    modulus: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    equal_mean: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    abelian: bool,
    /// Never `Some(1)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    min_block: Option<usize>,
}

impl Rules {
    /// The plain rule on a set of cards, given in any order.
    pub fn new(cards: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let mut given = cards.into_iter();
        let mut cards: Vec<i64> = given.by_ref().take(MAX_CARDS + 1).collect();
        if !(1..=MAX_CARDS).contains(&cards.len()) {
            let count = cards.len().saturating_add(given.size_hint().0);
            return Err(Error::CardCount(count));
        }
        cards.sort_unstable();
        if let Some(pair) = cards.windows(2).find(|pair| pair[0] == pair[1]) {
            let cause = format!("the card {} is listed twice", pair[0]);
            return Err(Error::option("cards", cause));
        }
        Ok(Self {
            cards: Some(cards),
            ..Self::any_cards()
        })
    }

    /// The plain rule on the cards 1 to `n`.
    pub fn up_to(n: usize) -> Result<Self, Error> {
        match n {
            1..=MAX_CARDS => Self::new(1..=n as i64),
            _ => Err(Error::CardCount(n)),
        }
    }

    /// The plain rule with every integer as a card. It serves only for [`check`](crate::check).
    pub fn any_cards() -> Self {
        Self {
            cards: None,
            blocks: 2,
            equal_length: false,
            modulus: None,
            equal_mean: false,
            abelian: false,
            min_block: None,
        }
    }

    /// Makes a slap take `blocks` adjacent blocks of equal sum.
    pub fn with_blocks(self, blocks: usize) -> Result<Self, Error> {
        if !(2..=MAX_BLOCKS).contains(&blocks) {
            let cause = format!("a rule compares from 2 to {MAX_BLOCKS} blocks, not {blocks}");
            return Err(Error::option("blocks", cause));
        }
        Ok(Self { blocks, ..self })
    }

    /// Sets whether the blocks of a slap must all have one length, as abelian ones always do. Blocks of
    /// one length have equal means just when they have equal sums, and only they have a minimum length.
    #[must_use]
    pub fn with_equal_length(mut self, equal_length: bool) -> Self {
        self.equal_length = equal_length || self.abelian;
        self.equal_mean &= !equal_length;
        self.min_block = self.min_block.filter(|_| self.equal_length);
        self
    }

    /// Sets whether blocks, of any lengths, are compared by their means in place of their sums.
    ///
    /// ```
    /// use slap_search::{Rules, check};
    ///
    /// let slap = check(&Rules::any_cards().with_equal_mean(true)?, &[1, 5, 3])?;
    /// assert_eq!(slap.expect("both means are 3").blocks, [vec![1, 5], vec![3]]);
    /// # Ok::<(), slap_search::Error>(())
    /// ```
    pub fn with_equal_mean(self, equal_mean: bool) -> Result<Self, Error> {
        Self { equal_mean, ..self }.require_sense()
    }

    /// Sets whether the blocks must be rearrangements of each other. Cards are then only letters.
    pub fn with_abelian(mut self, abelian: bool) -> Result<Self, Error> {
        self.abelian = abelian;
        self.equal_length |= abelian;
        self.require_sense()
    }

    /// Lets blocks of fewer than `cards` cards pass. The rule must already be abelian or of equal lengths.
    pub fn with_min_block(mut self, cards: usize) -> Result<Self, Error> {
        require_length("min_block", "minimum block length", cards)?;
        self.min_block = Some(cards).filter(|&cards| cards > 1);
        self.require_sense()
    }

    /// Compares sums modulo `modulus`.
    pub fn with_modulus(mut self, modulus: i64) -> Result<Self, Error> {
        if modulus < 1 {
            let cause = format!("the modulus must be at least 1, not {modulus}");
            return Err(Error::option("mod", cause));
        }
        self.modulus = Some(modulus);
        self.require_sense()
    }

    fn require_sense(self) -> Result<Self, Error> {
        let (field, cause) = if self.equal_mean && self.abelian {
            let cause = "an abelian rule's cards are only letters, which have no mean";
            ("equal_mean", cause)
        } else if self.equal_mean && self.equal_length {
            let cause = "blocks of equal length have equal means just when they have equal sums, \
                         so ask for equal lengths or equal means, not both";
            ("equal_mean", cause)
        } else if self.equal_mean && self.modulus.is_some() {
            let cause = "a mean is a fraction, which has no remainder under a modulus";
            ("mod", cause)
        } else if self.abelian && self.modulus.is_some() {
            let cause = "an abelian rule's cards are only letters, which have no sum";
            ("mod", cause)
        } else if self.min_block.is_some() && !self.equal_length {
            let cause = "a minimum block length needs blocks of equal length, or an abelian rule";
            ("min_block", cause)
        } else {
            return Ok(self);
        };
        Err(Error::option(field, cause))
    }

    /// The cards in ascending order, or `None` when any integer is one.
    pub fn cards(&self) -> Option<&[i64]> {
        self.cards.as_deref()
    }

    /// How many adjacent blocks make a slap.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// Whether the blocks must all have one length.
    pub fn equal_length(&self) -> bool {
        self.equal_length
    }

    /// Whether blocks are compared by their means.
    pub fn equal_mean(&self) -> bool {
        self.equal_mean
    }

    /// Whether the blocks must be rearrangements of each other.
    pub fn abelian(&self) -> bool {
        self.abelian
    }

    /// The fewest cards in a block of a slap.
    pub fn min_block(&self) -> usize {
        self.min_block.unwrap_or(1)
    }

    /// The modulus that sums are compared under.
    pub fn modulus(&self) -> Option<i64> {
        self.modulus
    }

    /// N, when the cards are 1 to N.
    pub fn n(&self) -> Option<usize> {
        let cards = self.cards()?;
        let consecutive = cards.iter().zip(1..).all(|(&card, n)| card == n);
        consecutive.then_some(cards.len())
    }

    /// Whether a slap is two blocks of equal sum and any lengths, with no modulus.
    pub fn is_plain(&self) -> bool {
        self.blocks == 2 && self.is_uneven() && self.modulus.is_none()
    }

    /// Whether a slap is blocks of equal sum and any lengths.
    pub(crate) fn is_uneven(&self) -> bool {
        !self.equal_length && !self.equal_mean
    }

    /// The cards of a rule that has passed [`require_cards`](Self::require_cards). Inside the crate
    /// a card goes by its *symbol*: its place here, counted from 1.
    pub(crate) fn alphabet(&self) -> &[i64] {
        self.cards().unwrap_or_default()
    }

    pub(crate) fn require_cards(&self) -> Result<(), Error> {
        self.cards().map(drop).ok_or(Error::NoCards)
    }

    pub(crate) fn cards_of(&self, symbols: &[u8]) -> Vec<i64> {
        let card = |&symbol: &u8| self.alphabet()[usize::from(symbol) - 1];
        symbols.iter().map(card).collect()
    }

    pub(crate) fn symbols_of(&self, cards: &[i64]) -> Result<Vec<u8>, Error> {
        let symbol = |card: &i64| match self.alphabet().binary_search(card) {
            Ok(place) => Ok(place as u8 + 1),
            Err(_) => Err(Error::ForeignCard(*card)),
        };
        cards.iter().map(symbol).collect()
    }

    /// What a card adds to a sum, reduced. A letter adds a scrambled number of its own, so blocks that
    /// are rearrangements have equal sums. Others seldom do, and must then be compared letter by letter.
    pub(crate) fn weight(&self, card: i64) -> i128 {
        let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match self.abelian {
            true => mix(mix(mix(card as u64))).into(),
            false => self.reduce(card.into()),
        }
    }

    /// Each card's distance above the lowest, in the largest unit that the rule allows, unless one is
    /// past `widest`. These have the same slaps as the cards if blocks have equal lengths or means.
    pub(crate) fn heights(&self, widest: u8) -> Option<Vec<u8>> {
        let cards = self.alphabet();
        let above_lowest = cards.iter().map(|card| card.abs_diff(cards[0]));
        let unit = match self.modulus {
            None => above_lowest.clone().fold(0, gcd).max(1),
            Some(_) => 1,
        };
        let height = |card: u64| (card / unit <= widest.into()).then_some((card / unit) as u8);
        above_lowest.map(height).collect()
    }

    /// A sum in the form in which sums are compared.
    pub(crate) fn reduce(&self, sum: i128) -> i128 {
        self.modulus
            .map_or(sum, |modulus| sum.rem_euclid(modulus.into()))
    }
}

/// A library's would add three crates to the main job's build.
pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.n(), self.cards()) {
            (Some(n), _) => write!(f, "cards 1..{n}")?,
            (None, Some(cards)) => {
                let cards: Vec<_> = cards.iter().map(i64::to_string).collect();
                write!(f, "cards {}", cards.join(","))?;
            }
            (None, None) => write!(f, "any cards")?,
        }
        let alike = match self {
            Self { abelian: true, .. } => "that are rearrangements of each other",
            Self {
                equal_mean: true, ..
            } => "of equal mean",
            Self {
                equal_length: true, ..
            } => "of equal length and sum",
            _ => "of equal sum",
        };
        write!(f, "; {} blocks {alike}", self.blocks)?;
        if let Some(modulus) = self.modulus {
            write!(f, " modulo {modulus}")?;
        }
        (self.min_block).map_or(Ok(()), |cards| {
            write!(f, ", each of at least {cards} cards")
        })
    }
}

#[derive(Deserialize)]
struct Unchecked {
    cards: Option<Vec<i64>>,
    blocks: usize,
    equal_length: bool,
    #[serde(rename = "mod")]
    modulus: Option<i64>,
    #[serde(default)]
    equal_mean: bool,
    #[serde(default)]
    abelian: bool,
    min_block: Option<usize>,
}

impl TryFrom<Unchecked> for Rules {
    type Error = Error;

    fn try_from(given: Unchecked) -> Result<Self, Error> {
        let rules = given.cards.map_or(Ok(Self::any_cards()), Self::new)?;
        let rules = rules.with_blocks(given.blocks)?;
        let rules = rules.with_equal_length(given.equal_length);
        let rules = rules.with_equal_mean(given.equal_mean)?;
        let rules = rules.with_abelian(given.abelian)?;
        let rules = rules.with_min_block(given.min_block.unwrap_or(1))?;
        given
            .modulus
            .into_iter()
            .try_fold(rules, Self::with_modulus)
    }
}
