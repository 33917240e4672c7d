//! Evidence for both bounds of the least d, in the form that [`verify`](crate::verify) checks.
//!
//! The lower bound needs only its unwinnable order. The upper bound needs the easier game's table
//! and, for each branch that a survey would cut off, an *opening*: the top of a deck that leads to
//! the state which wins that branch.

use card_core::{Control, memory, spaced};

use super::frontier::{Frontier, Scratch};
use super::game::Game;
use super::sides::{Hand, Sides};
use super::{Known, Quick, Upstart};
use crate::solver::Solver;
use crate::{Budget, Claim, Error, Rules, limits};

/// The least d, with the evidence for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Certificate {
    /// What it proves, as [`upstart`](crate::upstart) gives it.
    pub least_d: Upstart,
    /// The name of each of its files, and the pieces that make up the file's bytes.
    pub files: [(&'static str, Vec<Vec<u8>>); 3],
}

/// Proves the least d and keeps the evidence, for [`verify`](crate::verify).
///
/// A table of more than [`limits::CERTIFICATE_BYTES`], or more than [`limits::OPENINGS`] openings, is
/// an [`Error::CertificateTooLarge`].
pub fn certify(rules: &Rules, budget: &Budget, control: &Control) -> Result<Certificate, Error> {
    let solver = Solver::new(rules, budget, control);
    let mut known = Known::at_first(rules);
    let (mut prices, mut table, mut openings) = Default::default();
    while known.low < known.high {
        let d = known.low;
        let layers = (rules.ranks() + 1 - d) * rules.copies() + 1;
        let bytes = Sides::states(rules, d).and_then(|states| states.checked_mul(layers));
        if bytes.is_none_or(|bytes| bytes > limits::CERTIFICATE_BYTES) {
            let megabytes = limits::CERTIFICATE_BYTES / 1_000_000;
            let excess = format!("its table would pass {megabytes} MB");
            return Err(Error::CertificateTooLarge { d, excess });
        }
        let unrefuted = match solver.quickly(d)? {
            Quick::Settled(Some(order)) => Err(order),
            Quick::Settled(None) => Ok(Game::solve(&solver, d)?),
            Quick::Open(game) => {
                (solver.within(game.spare(budget)).climb(d)?).map_or(Ok(game), Err)
            }
        };
        let counterexample = match unrefuted {
            Err(order) => Some(order),
            Ok(game) => match Openings::list(&game, control)? {
                Err(order) => Some(order),
                Ok(text) => {
                    let high = d as u8..=rules.ranks() as u8;
                    prices = Vec::from_iter(high.map(|card| game.sides.cost(card)));
                    (table, openings) = (game.allowances, text);
                    None
                }
            },
        };
        known.record(d, counterexample);
    }
    let order = known.counterexample.iter().flatten();
    let claim = Claim {
        ranks: rules.ranks(),
        copies: rules.copies(),
        starts: rules.starts(),
        goal: rules.goal().to_string(),
        d: known.low,
        unwinnable: order.map(|&card| card.into()).collect(),
        prices,
    };
    let claim = serde_json::to_vec(&claim).expect("a claim is numbers and a word");
    Ok(Certificate {
        least_d: known.result(rules, None),
        files: [
            ("table.bin", table),
            ("openings.txt", vec![openings.into_bytes()]),
            ("claim.json", vec![claim]),
        ],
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
        self.count += 1;
        if self.count > limits::OPENINGS {
            let excess = format!("it would need over {} openings", limits::OPENINGS);
            return Err(Error::CertificateTooLarge { d: sides.d, excess });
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
