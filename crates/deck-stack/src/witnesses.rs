//! A winning deck for each of the opponent's orders.

use std::vec;

use card_core::{Control, Stop};
use rayon::prelude::*;

use crate::complete::winning_deck;
use crate::orders::{self, Orders};
use crate::{Budget, Error, Rules, limits};

/// The orders completed side by side.
const BATCH: usize = 2048;

/// One order, with its winning deck if it has one.
pub(crate) type Trial = (Vec<u8>, Option<Vec<u8>>);

/// Completes every order at some d, in dictionary order. Ends after its first error.
#[derive(Debug)]
pub(crate) struct Trials {
    rules: Rules,
    budget: Budget,
    control: Control,
    orders: Option<Orders>,
    /// The stage to announce when the first order is asked for.
    stage: Option<(String, u64)>,
    ready: vec::IntoIter<Trial>,
}

impl Trials {
    pub fn new(rules: &Rules, d: usize, budget: &Budget, control: &Control) -> Self {
        let stage = format!("d = {d}: completing every order");
        Self {
            rules: *rules,
            budget: *budget,
            control: control.clone(),
            orders: Some(Orders::all(rules, d)),
            stage: Some((stage, orders::how_many_capped(rules, d))),
            ready: Vec::new().into_iter(),
        }
    }

    fn refill(&mut self) -> Result<(), Stop> {
        if let Some((stage, total)) = self.stage.take() {
            self.control.begin(stage, total);
        }
        let batch: Vec<_> = self.orders.iter_mut().flatten().take(BATCH).collect();
        let budget = self.budget.per_thread();
        let trials = batch.into_par_iter().map(|order| {
            let deck = winning_deck(&self.rules, &order, &budget, &self.control)?;
            Ok((order, deck))
        });
        self.ready = trials.collect::<Result<Vec<_>, Stop>>()?.into_iter();
        self.control.advance(self.ready.len() as u64);
        Ok(())
    }
}

impl Iterator for Trials {
    type Item = Result<Trial, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0
            && let Err(stop) = self.refill()
        {
            self.orders = None;
            return Some(Err(stop));
        }
        self.ready.next().map(Ok)
    }
}

/// The iterator that [`witnesses`] returns.
#[derive(Debug)]
pub struct Witnesses(Trials);

impl Iterator for Witnesses {
    type Item = Result<Vec<u8>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.0.next()? {
            Ok((order, deck)) => deck.ok_or(Error::Unwinnable(order)),
            Err(stop) => Err(stop.into()),
        })
    }
}

/// For each order of the cards of rank `d` and above, in dictionary order, the winning deck that
/// [`complete`](crate::complete) finds, or [`Error::Unwinnable`]. An [`Audit`](crate::Audit)
/// verifies the list.
///
/// More than [`limits::WITNESSES`] orders are refused at once. No other work is done until
/// the first deck is asked for, and the list ends after an [`Error::Stopped`].
pub fn witnesses(
    rules: &Rules,
    d: usize,
    budget: &Budget,
    control: &Control,
) -> Result<Witnesses, Error> {
    rules.require_d(d)?;
    let (orders, max) = (orders::how_many(rules, d), limits::WITNESSES.into());
    if orders > limits::WITNESSES.into() {
        return Err(Error::TooManyOrders { d, orders, max });
    }
    Ok(Witnesses(Trials::new(rules, d, budget, control)))
}
