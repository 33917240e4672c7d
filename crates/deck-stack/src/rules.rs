//! The deck and the rule of play, and the one step of play that the forward solvers share.
//!
//! All starts are played at once. A *mask* holds the landings still to come: bit `i` is set when
//! some start will land `i` cards after the next one. Starts that land on the same card share
//! their future, so they share a bit, and a deck wins when it leaves the mask empty.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, limits};

/// What a start must do to win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// Land on the last card, which must be an ace. An earlier ace counts as 1.
    #[default]
    FinalAce,
    /// Land on any ace.
    AnyAce,
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A deck, the starts that the opponent may name, and the goal.
///
/// The default is the puzzle as published: ranks 1 to 8 twice, 8 starts, [`Goal::FinalAce`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    ranks: usize,
    copies: usize,
    starts: usize,
    goal: Goal,
}

#[derive(Deserialize)]
struct Unchecked {
    ranks: usize,
    copies: usize,
    starts: usize,
    goal: Goal,
}

impl TryFrom<Unchecked> for Rules {
    type Error = Error;

    fn try_from(raw: Unchecked) -> Result<Self, Error> {
        let rules = Self::new(raw.ranks, raw.copies)?;
        rules.with_goal(raw.goal).with_starts(raw.starts)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(8, 2).expect("16 cards are within the limits")
    }
}

impl Rules {
    /// A deck with `copies` of each rank from 1 to `ranks`, as many starts as ranks, and
    /// [`Goal::FinalAce`].
    pub fn new(ranks: usize, copies: usize) -> Result<Self, Error> {
        within("ranks", ranks, limits::RANKS)?;
        within("copies", copies, limits::CARDS)?;
        within("cards (ranks × copies)", ranks * copies, limits::CARDS)?;
        Ok(Self {
            ranks,
            copies,
            starts: ranks,
            goal: Goal::FinalAce,
        })
    }

    /// The same deck with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Lets the opponent start on any of the first `starts` cards.
    pub fn with_starts(self, starts: usize) -> Result<Self, Error> {
        within("starts", starts, self.cards().min(limits::STARTS))?;
        Ok(Self { starts, ..self })
    }

    /// The highest rank.
    pub fn ranks(&self) -> usize {
        self.ranks
    }

    /// How many cards there are of each rank.
    pub fn copies(&self) -> usize {
        self.copies
    }

    /// How many starts the opponent may choose from.
    pub fn starts(&self) -> usize {
        self.starts
    }

    /// What a start must do to win.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// How many cards the deck has.
    pub fn cards(&self) -> usize {
        self.ranks * self.copies
    }

    /// Reads cards as people write them (`5 2 A`, `[5, 2, 1]`, `5♥ 2S AS`). Each must be a rank
    /// of this deck.
    pub fn parse(&self, text: &str) -> Result<Vec<u8>, Error> {
        let cards = card_core::parse_cards(text)?;
        cards.into_iter().map(|card| self.card(card)).collect()
    }

    fn card(&self, card: i64) -> Result<u8, Error> {
        let ranks = self.ranks;
        if (1..=ranks as i64).contains(&card) {
            Ok(card as u8)
        } else {
            Err(Error::NoSuchCard { card, ranks })
        }
    }

    /// The cards of the deck that are not among `cards`, ascending.
    pub(crate) fn rest(&self, cards: &[u8]) -> Result<Vec<u8>, Error> {
        match self.difference(cards)? {
            (extra, rest) if extra.is_empty() => Ok(rest),
            (extra, _) => Err(Error::WrongCards {
                extra,
                missing: Vec::new(),
            }),
        }
    }

    /// Requires `cards` to be the whole deck.
    pub(crate) fn require_deck(&self, cards: &[u8]) -> Result<(), Error> {
        match self.difference(cards)? {
            (extra, missing) if extra.is_empty() && missing.is_empty() => Ok(()),
            (extra, missing) => Err(Error::WrongCards { extra, missing }),
        }
    }

    /// The cards too many and the cards too few.
    fn difference(&self, cards: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Error> {
        let mut seen = [0usize; limits::RANKS + 1];
        for &card in cards {
            seen[usize::from(self.card(card.into())?)] += 1;
        }
        let (mut extra, mut missing) = (Vec::new(), Vec::new());
        for card in 1..=self.ranks as u8 {
            let seen = seen[usize::from(card)];
            extra.extend((self.copies..seen).map(|_| card));
            missing.extend((seen..self.copies).map(|_| card));
        }
        Ok((extra, missing))
    }

    /// Requires `d` to be a rank.
    pub(crate) fn require_d(&self, d: usize) -> Result<(), Error> {
        within("d", d, self.ranks)
    }

    /// How many bits a mask needs.
    pub(crate) fn width(&self) -> usize {
        self.ranks.max(self.starts)
    }

    /// The mask before the first card.
    pub(crate) fn first_mask(&self) -> u64 {
        low_bits(self.starts)
    }

    /// Whether a start that lands on `card`, with `after` cards behind it, has won.
    pub(crate) fn wins_on(&self, card: u8, after: usize) -> bool {
        card == 1 && (after == 0 || self.goal == Goal::AnyAce)
    }

    /// The mask once `card` is dealt, with `after` cards behind it; `None` if a start runs off
    /// the end, which nothing later can mend.
    #[inline]
    pub(crate) fn deal(&self, mask: u64, card: u8, after: usize) -> Option<u64> {
        let moves_on = mask & u64::from(!self.wins_on(card, after));
        let next = mask >> 1 | moves_on << (card - 1);
        (next & !low_bits(after) == 0).then_some(next)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ranks, copies, starts, goal) = (self.ranks, self.copies, self.starts, self.goal);
        write!(
            f,
            "ranks 1..{ranks}, {copies} of each, starts 1..{starts}, {goal}"
        )
    }
}

fn within(name: &'static str, value: usize, max: usize) -> Result<(), Error> {
    Error::unless_within(name, value as u64, max as u64)
}

/// A word with its `n` lowest bits set, or all 64.
#[inline]
pub(crate) fn low_bits(n: usize) -> u64 {
    if n < 64 { (1 << n) - 1 } else { u64::MAX }
}
