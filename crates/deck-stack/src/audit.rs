//! Verifying a list of decks by playing each one, with no help from a solver.

use card_core::memory;
use serde::{Deserialize, Serialize};

use crate::{Budget, Error, Rules, check, limits, orders};

/// The first order that the decks miss is among this many, so later orders need no record.
const TRACKED: u64 = limits::AUDITED_DECKS + 1;

/// A running check that every deck of a list wins and, given a d, that the list holds every order
/// of the cards of rank d and above. Such a list proves that you always win at d.
#[derive(Clone, Debug)]
pub struct Audit {
    rules: Rules,
    d: Option<usize>,
    decks: u64,
    losing: u64,
    /// A bit for each order, by its place in dictionary order.
    seen: Vec<u64>,
}

/// What an [`Audit`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AuditReport {
    /// Whether every deck wins.
    pub wins: bool,
    /// How many decks there were.
    pub decks: u64,
    /// How many of them lose.
    pub losing: u64,
    /// The opponent's lowest rank, if one was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub d: Option<usize>,
    /// With a d: whether each of the opponent's orders is in some deck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered: Option<bool>,
    /// The first order, in dictionary order, that is in no deck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<u8>>,
    /// The rules played under.
    pub rule: Rules,
}

impl Audit {
    /// An audit that has seen no deck. With a `d` it also tracks the opponent's orders, with
    /// a bit for each, in at most 125 MB.
    pub fn new(rules: &Rules, d: Option<usize>, budget: &Budget) -> Result<Self, Error> {
        let mut tracked = 0;
        if let Some(d) = d {
            rules.require_d(d)?;
            tracked = orders::how_many_capped(rules, d).min(TRACKED);
        }
        budget.allow(tracked.div_ceil(8) as usize)?;
        Ok(Self {
            rules: *rules,
            d,
            decks: 0,
            losing: 0,
            seen: memory::filled(0, tracked.div_ceil(64) as usize)?,
        })
    }

    /// Plays one more deck, of at most a billion, and says whether it wins.
    pub fn add(&mut self, deck: &[u8]) -> Result<bool, Error> {
        self.rules.require_deck(deck)?;
        Error::unless_within("the number of decks", self.decks + 1, limits::AUDITED_DECKS)?;
        let wins = check::wins(&self.rules, deck);
        self.decks += 1;
        self.losing += u64::from(!wins);
        if let Some(d) = self.d {
            let mut order = deck.to_vec();
            order.retain(|&card| usize::from(card) >= d);
            if let Some(index) = orders::index(&order, TRACKED) {
                self.seen[(index / 64) as usize] |= 1 << (index % 64);
            }
        }
        Ok(wins)
    }

    /// The verdict on the decks so far.
    pub fn findings(&self) -> AuditReport {
        let full = self.seen.iter().take_while(|&&word| word == !0).count();
        let more = self.seen.get(full).map_or(0, |word| word.trailing_ones());
        let gap = full * 64 + more as usize;
        let missing = self.d.map(|d| orders::all(&self.rules, d).nth(gap));
        AuditReport {
            wins: self.losing == 0,
            decks: self.decks,
            losing: self.losing,
            d: self.d,
            covered: missing.as_ref().map(Option::is_none),
            missing: missing.flatten(),
            rule: self.rules,
        }
    }
}
