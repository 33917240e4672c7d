//! Evidence for both bounds of the least d, in the form that [`verify`](crate::verify) checks.
//!
//! The lower bound needs only its unwinnable order. The upper bound needs the easier game's table
//! and, for each branch that a survey would cut off, an *opening*: the top of a deck that leads to
//! the state which wins that branch.

use std::io::{self, Write};

use card_core::{Control, memory};

use super::frontier::{Frontier, Scratch};
use super::game::Game;
use super::sides::{Hand, Sides};
use super::{Quick, Solver, Upstart};
use crate::error::spaced;
use crate::{Budget, Claim, Error, Rules, limits};

/// The least d, with the evidence for it.
#[derive(Clone, Debug)]
pub struct Certificate {
    least_d: Upstart,
    claim: Claim,
    table: Vec<Vec<u8>>,
    openings: String,
}

impl Certificate {
    /// What it proves, as [`upstart`](crate::upstart) gives it.
    pub fn least_d(&self) -> &Upstart {
        &self.least_d
    }

    /// The names of its files.
    pub const FILES: [&str; 3] = ["table.bin", "openings.txt", "claim.json"];

    /// Writes the file with one of the names in [`FILES`](Self::FILES).
    pub fn write(&self, name: &str, mut out: impl Write) -> io::Result<()> {
        match name {
            "table.bin" => self.table.iter().try_for_each(|layer| out.write_all(layer)),
            "openings.txt" => out.write_all(self.openings.as_bytes()),
            "claim.json" => out.write_all(&serde_json::to_vec(&self.claim)?),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// Proves the least d and keeps the evidence, for [`verify`](crate::verify).
///
/// A table of more than [`limits::CERTIFICATE_BYTES`], or more than [`limits::OPENINGS`] openings, is
/// an [`Error::CertificateTooLarge`].
pub fn certify(rules: &Rules, budget: &Budget, control: &Control) -> Result<Certificate, Error> {
    let solver = Solver::new(rules, budget, control);
    let (mut d, mut counterexample) = (1, None);
    let (mut prices, mut table, mut openings) = Default::default();
    while d <= rules.ranks() {
        let layers = (rules.ranks() + 1 - d) * rules.copies() + 1;
        let bytes = Sides::states(rules, d).and_then(|states| states.checked_mul(layers));
        if bytes.is_none_or(|bytes| bytes > limits::CERTIFICATE_BYTES) {
            return Err(Error::CertificateTooLarge { d, table: true });
        }
        let (game, order) = match solver.quickly(d)? {
            Quick::Settled(Some(order)) => (None, Some(order)),
            Quick::Settled(None) => (Some(Game::solve(rules, d, budget, control)?), None),
            Quick::Open(game) => {
                let order = solver.climb(d, &game.spare(budget))?;
                (order.is_none().then_some(game), order)
            }
        };
        counterexample = match game {
            None => order,
            Some(game) => match Openings::list(&game, control)? {
                Err(order) => Some(order),
                Ok(text) => {
                    let high = d as u8..=rules.ranks() as u8;
                    prices = Vec::from_iter(high.map(|card| game.sides.cost(card)));
                    (table, openings) = (game.allowances, text);
                    break;
                }
            },
        };
        d += 1;
    }
    let order = counterexample.iter().flatten();
    let claim = Claim {
        ranks: rules.ranks(),
        copies: rules.copies(),
        starts: rules.starts(),
        goal: rules.goal().to_string(),
        d,
        unwinnable: order.map(|&card| card.into()).collect(),
        prices,
    };
    let least_d = Upstart {
        min_d: (d <= rules.ranks()).then_some(d),
        bounds: [d, d],
        proved: true,
        counterexample,
        stopped: None,
        rule: *rules,
    };
    Ok(Certificate {
        least_d,
        claim,
        table,
        openings,
    })
}

/// A walk through the beginnings of the opponent's orders, in dictionary order.
struct Openings<'a> {
    game: &'a Game,
    control: &'a Control,
    /// The opponent's cards so far.
    order: Vec<u8>,
    /// Your states and the opponent's hand before each of those cards, and before the next.
    stages: Vec<(Frontier, Hand)>,
    scratch: Scratch,
    count: usize,
    /// `None` while the openings are only counted, which is far quicker than writing them out.
    text: Option<String>,
}

impl<'a> Openings<'a> {
    /// The openings, a line for each, or else the first unwinnable order.
    fn list(game: &'a Game, control: &'a Control) -> Result<Result<String, Vec<u8>>, Error> {
        if game.won_outright() {
            return Ok(Ok("\n".to_owned()));
        }
        let sides = &game.sides;
        control.begin(format!("d = {}: listing openings", sides.d), 0);
        let mut walk = Self {
            game,
            control,
            order: Vec::new(),
            stages: vec![(Frontier::first(sides), sides.full_hand())],
            scratch: Scratch::default(),
            count: 0,
            text: None,
        };
        if !walk.wins()? {
            return Ok(Err(walk.order));
        }
        memory::claim(walk.count * 3 * sides.rules.cards())?;
        (walk.count, walk.text) = (0, Some(String::new()));
        walk.wins()?;
        Ok(Ok(walk.text.unwrap_or_default()))
    }

    /// Whether every order that begins with `self.order` is won. If not, that becomes one that is not.
    fn wins(&mut self) -> Result<bool, Error> {
        self.control.proceed()?;
        let (sides, depth) = (&self.game.sides, self.order.len());
        for play @ (card, left) in sides.plays(self.stages[depth].1) {
            let frontier = &self.stages[depth].0;
            self.order.push(card);
            if let Some(state) = frontier.winner(self.game, play) {
                self.add(state)?;
            } else if left.cards == 0 {
                return Ok(false);
            } else {
                let mut next = Frontier::default();
                next.follow(sides, frontier, play, &mut self.scratch);
                self.stages.push((next, left));
                if !self.wins()? {
                    return Ok(false);
                }
                self.stages.pop();
            }
            self.order.pop();
        }
        Ok(true)
    }

    /// Adds the opening that reaches `state` just before the last card of `self.order`.
    fn add(&mut self, mut state: u32) -> Result<(), Error> {
        let sides = &self.game.sides;
        let too_large = Error::CertificateTooLarge {
            d: sides.d,
            table: false,
        };
        self.count += 1;
        if self.count > limits::OPENINGS {
            return Err(too_large);
        }
        let Some(text) = &mut self.text else {
            return Ok(());
        };
        let mut cards = Vec::new();
        for (depth, (frontier, hand)) in self.stages.iter().enumerate().rev() {
            cards.push(self.order[depth]);
            while let Some((card, before)) = frontier.before_insertion(sides, *hand, state) {
                cards.push(card);
                state = before;
            }
            if let Some(earlier) = depth.checked_sub(1) {
                let play = (self.order[earlier], *hand);
                let mut moves = self.stages[earlier].0.dealt(sides, play);
                let found = moves.find(|&(_, after)| after == state);
                state = found.expect("a state is inserted or dealt").0;
            }
        }
        cards.reverse();
        *text += &(spaced(&cards) + "\n");
        Ok(())
    }
}
