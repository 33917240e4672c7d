//! Which cards there are, and what counts as a slap.

use std::fmt;

use num_integer::Integer;
use serde::{Deserialize, Serialize};

use crate::Error;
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
            return Err(Error::RepeatedCard(pair[0]));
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
        }
    }

    /// Makes a slap take `blocks` adjacent blocks of equal sum.
    pub fn with_blocks(self, blocks: usize) -> Result<Self, Error> {
        match blocks {
            2..=MAX_BLOCKS => Ok(Self { blocks, ..self }),
            _ => Err(Error::Blocks(blocks)),
        }
    }

    /// Sets whether the blocks of a slap must all have one length.
    #[must_use]
    pub fn with_equal_length(self, equal_length: bool) -> Self {
        Self {
            equal_length,
            ..self
        }
    }

    /// Compares sums modulo `modulus`.
    pub fn with_modulus(mut self, modulus: i64) -> Result<Self, Error> {
        if modulus < 1 {
            return Err(Error::Modulus(modulus));
        }
        self.modulus = Some(modulus);
        Ok(self)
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

    /// Whether a slap is two blocks of any lengths, with no modulus.
    pub fn is_plain(&self) -> bool {
        self.blocks == 2 && !self.equal_length && self.modulus.is_none()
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

    /// A sum in the form in which sums are compared.
    pub(crate) fn reduce(&self, sum: i128) -> i128 {
        self.modulus
            .map_or(sum, |modulus| sum.rem_euclid(modulus.into()))
    }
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
        let length = if self.equal_length { "length and " } else { "" };
        write!(f, "; {} blocks of equal {length}sum", self.blocks)?;
        self.modulus
            .map_or(Ok(()), |modulus| write!(f, " modulo {modulus}"))
    }
}

#[derive(Deserialize)]
struct Unchecked {
    cards: Option<Vec<i64>>,
    blocks: usize,
    equal_length: bool,
    #[serde(rename = "mod")]
    modulus: Option<i64>,
}

impl TryFrom<Unchecked> for Rules {
    type Error = Error;

    fn try_from(given: Unchecked) -> Result<Self, Error> {
        let rules = given.cards.map_or(Ok(Self::any_cards()), Self::new)?;
        let rules = rules.with_blocks(given.blocks)?;
        let rules = rules.with_equal_length(given.equal_length);
        given
            .modulus
            .into_iter()
            .try_fold(rules, Self::with_modulus)
    }
}

/// A plain rule's cards as steps of 1 to 31 cells along a line, which is what the bit-mask kernels
/// need. Scaling every card by one factor, even a negative one, changes no slap.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    by_symbol: Vec<i32>,
    /// Bit `s - 1` is set for each step `s`.
    pub mask: i32,
    /// The longest step.
    pub reach: i32,
}

impl Steps {
    pub fn new(rules: &Rules) -> Option<Self> {
        let cards = rules.cards().filter(|_| rules.is_plain())?;
        let divisor = cards
            .iter()
            .fold(0, |gcd, &card| i128::from(card).gcd(&gcd));
        let unit = divisor * i128::from(cards[0].signum());
        let step = |&card: &i64| {
            let step = i128::from(card).checked_div(unit)?;
            (1..=31).contains(&step).then_some(step as i32)
        };
        let by_symbol: Vec<i32> = cards.iter().map(step).collect::<Option<_>>()?;
        Some(Self {
            mask: by_symbol.iter().map(|step| 1 << (step - 1)).sum(),
            reach: *by_symbol.iter().max()?,
            by_symbol,
        })
    }

    pub fn of(&self, symbol: u8) -> i32 {
        self.by_symbol[usize::from(symbol) - 1]
    }

    /// Whether every step up to the longest is there.
    pub fn is_full(&self) -> bool {
        self.by_symbol.len() == self.reach as usize
    }

    /// The cells at which a *wall* starts: so many barred cells in a row that no step crosses them.
    #[inline(always)]
    pub fn walls(&self, barred: u128) -> u128 {
        let (mut walls, mut run) = (barred, 1);
        while run < self.reach {
            walls &= walls >> run.min(self.reach - run);
            run *= 2;
        }
        walls
    }

    /// The symbols of the steps between ascending points, if each is a step.
    pub fn between(&self, points: &[i32]) -> Option<Vec<u8>> {
        let symbol = |pair: &[i32]| {
            let place = self
                .by_symbol
                .iter()
                .position(|&step| step == pair[1] - pair[0]);
            place.map(|place| place as u8 + 1)
        };
        points.windows(2).map(symbol).collect()
    }

    /// The points that the symbols step through, from 0.
    pub fn points(&self, symbols: &[u8]) -> Vec<i32> {
        let mut points = vec![0];
        for &symbol in symbols {
            points.push(points[points.len() - 1] + self.of(symbol));
        }
        points
    }
}
