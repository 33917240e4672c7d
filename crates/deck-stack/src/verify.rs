//! Checking a certificate of the least d. docs/deck-certificates.md gives the format.
//!
//! This file imports nothing from the rest of its crate, so a sceptic need read no other. It states
//! the rules of play afresh, and prefers plain loops to fast ones.
//!
//! All starts are played at once. Part way through a deck, your *state* is a *holding*, the low
//! cards that you have yet to insert, and a *mask*, in which bit i says that some start will land
//! i cards after the next one. A deck wins when it leaves the mask empty.

use std::io::{self, Read};
use std::iter::Peekable;

use card_core::{Control, Stop};
use serde::{Deserialize, Serialize};

/// The most bytes in a certificate's table, and in each of its other files.
pub const CERTIFICATE_BYTES: usize = 90_000_000;

/// What a certificate says: you always win at `d`, and not at `d - 1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Claim {
    /// The deck has the ranks from 1 to this.
    pub ranks: usize,
    /// The cards of each rank.
    pub copies: usize,
    /// The opponent may start on any of this many cards.
    pub starts: usize,
    /// `final-ace` or `any-ace`.
    pub goal: String,
    /// The least d. One more than the highest rank says that no d wins.
    pub d: usize,
    /// An order of the ranks from `d - 1` up that no insertion wins against. Empty if `d` is 1.
    pub unwinnable: Vec<usize>,
    /// The price of each rank from `d` up.
    pub prices: Vec<u8>,
}

/// Why a certificate was not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// The certificate does not prove its claim.
    #[error("{0}")]
    Invalid(String),
    /// A file could not be read.
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    /// A limit or a cancellation ended the check.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

macro_rules! require {
    ($condition:expr, $($why:tt)*) => {
        if !$condition {
            return Err(Rejection::Invalid(format!($($why)*)));
        }
    };
}

/// Checks the certificate whose files `open` gives by name, and returns what it proves.
pub fn verify<R: Read>(
    mut open: impl FnMut(&str) -> io::Result<R>,
    control: &Control,
) -> Result<Claim, Rejection> {
    let mut read = |name: &str| {
        let mut bytes = Vec::new();
        let most = CERTIFICATE_BYTES as u64;
        open(name)?.take(most + 1).read_to_end(&mut bytes)?;
        require!(bytes.len() as u64 <= most, "{name} is too large");
        Ok(bytes)
    };
    let claim: Claim = serde_json::from_slice(&read("claim.json")?)
        .map_err(|error| Rejection::Invalid(format!("claim.json is damaged: {error}")))?;
    let (table, openings) = (read("table.bin")?, read("openings.txt")?);
    claim.require_sense()?;

    if claim.d > 1 {
        Game::new(&claim, claim.d - 1, control)?.require_unwinnable(&claim.unwinnable)?;
    }
    if claim.d <= claim.ranks {
        let game = Game::new(&claim, claim.d, control)?;
        game.require_openings(&String::from_utf8_lossy(&openings), &game.layers(&table)?)?;
    } else {
        require!(
            table.is_empty() && openings.is_empty(),
            "claim.json says that no d wins, but the other files are not empty"
        );
    }
    Ok(claim)
}

impl Claim {
    fn require_sense(&self) -> Result<(), Rejection> {
        require!(
            (1..=64).contains(&self.ranks)
                && (1..=160 / self.ranks).contains(&self.copies)
                && (1..=self.ranks * self.copies).contains(&self.starts)
                && ["final-ace", "any-ace"].contains(&self.goal.as_str()),
            "claim.json names no deck and rule that can be played"
        );
        require!(
            (1..=self.ranks + 1).contains(&self.d)
                && self.prices.len() == self.ranks + 1 - self.d
                && (self.d > 1 || self.unwinnable.is_empty()),
            "the prices or the order in claim.json do not fit d = {}",
            self.d
        );
        Ok(())
    }
}

/// The upstart at one d. State number `holding * masks + mask` has that holding and that mask.
struct Game<'a> {
    claim: &'a Claim,
    control: &'a Control,
    d: usize,
    any_ace: bool,
    /// The opponent's cards, ascending.
    hand: Vec<usize>,
    /// A holding's number has a digit for each low rank, aces lowest: the copies held.
    holdings: usize,
    masks: usize,
}

impl<'a> Game<'a> {
    fn new(claim: &'a Claim, d: usize, control: &'a Control) -> Result<Self, Rejection> {
        let hand = Vec::from_iter((d..=claim.ranks).flat_map(|card| vec![card; claim.copies]));
        let holdings = (claim.copies + 1).saturating_pow(d as u32 - 1);
        let masks = 2usize.saturating_pow(claim.ranks.max(claim.starts) as u32);
        let states = holdings.saturating_mul(masks);
        require!(
            states.saturating_mul(hand.len() + 1) <= CERTIFICATE_BYTES,
            "the deck in claim.json is too large for a certificate"
        );
        Ok(Self {
            claim,
            control,
            d,
            any_ace: claim.goal == "any-ace",
            hand,
            holdings,
            masks,
        })
    }

    /// Before the first card you hold every low card, and each start is about to land.
    fn first_state(&self) -> (usize, usize) {
        (self.holdings - 1, (1 << self.claim.starts) - 1)
    }

    /// The holding that is left without `card`, if it has one.
    fn without(&self, holding: usize, card: usize) -> Option<usize> {
        let base = self.claim.copies + 1;
        let place = base.pow(card as u32 - 1);
        let copies = holding / place % base;
        (copies > 0).then(|| holding - place)
    }

    /// The mask after `card`. A start that lands on it has won, or else lands again `card` further
    /// on. One that runs off the end stays in the mask for good.
    fn deal(&self, mask: usize, card: usize, is_last: bool) -> usize {
        let lands = mask & 1 == 1;
        let wins = card == 1 && (is_last || self.any_ace);
        mask >> 1 | usize::from(lands && !wins) << (card - 1)
    }

    /// For each state, the best score that you can reach by inserting any low cards and then dealing
    /// the opponent's `next` card, which comes with the scores after it. With no next card you
    /// insert all that you hold, and score 255 if the deck wins and 0 if not.
    fn best(&self, next: Option<(usize, &[u8])>, to_come: usize) -> Result<Vec<u8>, Stop> {
        let mut best = vec![0; self.holdings * self.masks];
        if next.is_none() {
            best[0] = 255;
        }
        for holding in 0..self.holdings {
            self.control.proceed()?;
            // An insertion leads to a lower holding, whose scores are already known.
            let (lower, scores) = best.split_at_mut(holding * self.masks);
            let mut try_card = |card: usize, then: &[u8], is_last: bool| {
                for (mask, score) in scores[..self.masks].iter_mut().enumerate() {
                    *score = then[self.deal(mask, card, is_last)].max(*score);
                }
            };
            if let Some((card, then)) = next {
                let is_last = to_come == 1 && holding == 0;
                try_card(card, &then[holding * self.masks..], is_last);
            }
            for card in 1..self.d {
                if let Some(left) = self.without(holding, card) {
                    try_card(card, &lower[left * self.masks..], to_come == 0 && left == 0);
                }
            }
        }
        Ok(best)
    }

    /// The lower bound. Working back from the order's end, a state scores 255 if some insertion into
    /// the rest of the order wins from it.
    fn require_unwinnable(&self, order: &[usize]) -> Result<(), Rejection> {
        let mut sorted = order.to_vec();
        sorted.sort_unstable();
        require!(
            sorted == self.hand,
            "the order in claim.json is not the cards of rank {} and above",
            self.d
        );
        let mut scores = self.best(None, 0)?;
        for (dealt, &card) in order.iter().enumerate().rev() {
            scores = self.best(Some((card, &scores)), order.len() - dealt)?;
        }
        let (holding, mask) = self.first_state();
        require!(
            scores[holding * self.masks + mask] == 0,
            "the order in claim.json can be won"
        );
        Ok(())
    }

    fn price(&self, card: usize) -> u8 {
        self.claim.prices[card - self.d]
    }

    /// The table's layers, once each is seen to follow from the one before.
    ///
    /// Layer n gives each state an *allowance*: the state wins against any n high cards whose prices
    /// add up to less than that. For n = 0 this is what `best` says. For a larger n, take such cards.
    /// The allowance is at most the first one's price plus a score that you can reach after it, so
    /// the other n - 1 cost less than that score, and you win by induction.
    fn layers<'t>(&self, table: &'t [u8]) -> Result<Vec<&'t [u8]>, Rejection> {
        let states = self.holdings * self.masks;
        let bytes = states * (self.hand.len() + 1);
        require!(
            table.len() == bytes,
            "table.bin has {} bytes, where this deck needs {bytes}",
            table.len()
        );
        let layers = Vec::from_iter(table.chunks(states));
        require!(
            layers[0] == self.best(None, 0)?,
            "table.bin is wrong in layer 0"
        );
        self.control
            .begin("checking the table", self.hand.len() as u64);
        for n in 1..layers.len() {
            let mut least = vec![255; states];
            for card in self.d..=self.claim.ranks {
                let best = self.best(Some((card, layers[n - 1])), n)?;
                let price = self.price(card);
                for (least, best) in least.iter_mut().zip(best) {
                    *least = best.saturating_add(price).min(*least);
                }
            }
            require!(layers[n] == least, "table.bin is wrong in layer {n}");
            self.control.advance(1);
        }
        Ok(layers)
    }

    /// The upper bound. Every order must begin with the high cards of some opening.
    fn require_openings(&self, text: &str, layers: &[&[u8]]) -> Result<(), Rejection> {
        require!(text.ends_with('\n'), "openings.txt is cut short");
        let openings = text.lines().zip(1..).map(|(line, number)| {
            self.control.proceed()?;
            let why = || format!("line {number} of openings.txt is not a winning opening");
            (self.play(line, layers)).ok_or_else(|| Rejection::Invalid(why()))
        });
        let mut openings = openings.peekable();
        require_cover(&[], &self.hand, &mut openings)?;
        require!(openings.next().is_none(), "openings.txt has lines to spare");
        Ok(())
    }

    /// The high cards of an opening, if it is the top of a deck and the table says that the state
    /// after it wins against the rest of the opponent's cards, in any order.
    fn play(&self, opening: &str, layers: &[&[u8]]) -> Option<Vec<usize>> {
        let (mut holding, mut mask) = self.first_state();
        let (mut hand, mut played) = (self.hand.clone(), Vec::new());
        for card in opening.split_whitespace() {
            let card: usize = card.parse().ok()?;
            if (1..self.d).contains(&card) {
                holding = self.without(holding, card)?;
            } else {
                played.push(hand.remove(hand.iter().position(|&other| other == card)?));
            }
            mask = self.deal(mask, card, holding == 0 && hand.is_empty());
        }
        let purse: usize = hand.iter().map(|&card| usize::from(self.price(card))).sum();
        let allowance = layers[hand.len()][holding * self.masks + mask];
        (usize::from(allowance) > purse).then_some(played)
    }
}

/// Takes the openings for the orders that start with `played` and go on with the cards of `hand`:
/// either one whose high cards are just `played`, or those for each next card in turn.
fn require_cover(
    played: &[usize],
    hand: &[usize],
    openings: &mut Peekable<impl Iterator<Item = Result<Vec<usize>, Rejection>>>,
) -> Result<(), Rejection> {
    let is_longer = |high: &Vec<usize>| high != played;
    if let Some(opening) = openings.next_if(|opening| !opening.as_ref().is_ok_and(is_longer)) {
        return opening.map(drop);
    }
    require!(
        !hand.is_empty(),
        "openings.txt has nothing for the order {played:?}"
    );
    for (i, &card) in hand.iter().enumerate() {
        if !hand[..i].contains(&card) {
            let rest = [&hand[..i], &hand[i + 1..]].concat();
            require_cover(&[played, &[card]].concat(), &rest, openings)?;
        }
    }
    Ok(())
}
