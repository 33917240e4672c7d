//! A winning deck for each of the opponent's orders.

use card_core::{Control, Stop};
use rayon::prelude::*;

use crate::complete::winning_deck;
use crate::solver::Solver;
use crate::{Budget, Error, Rules, limits, orders};

/// The orders completed side by side.
const BATCH: usize = 2048;

/// One order, with its winning deck if it has one.
pub(crate) type Trial = (Vec<u8>, Option<Vec<u8>>);

/// Completes every order at some d, in dictionary order. Ends after its first error.
pub(crate) fn trials(solver: Solver, d: usize) -> impl Iterator<Item = Result<Trial, Stop>> {
    let mut orders = Some(orders::all(&solver.rules, d));
    let batch = move |number: u64| {
        if number == 0 {
            let total = orders::how_many_capped(&solver.rules, d);
            (solver.control).begin(format!("d = {d}: completing every order"), total);
        }
        let batch = Vec::from_iter(orders.as_mut()?.take(BATCH));
        let each = solver.within(solver.budget.per_thread());
        let trial = |order: Vec<u8>| winning_deck(&each, &order, None).map(|deck| (order, deck));
        let trials: Result<Vec<_>, _> = batch.into_par_iter().map(trial).collect();
        orders.take_if(|_| !trials.as_ref().is_ok_and(|trials| trials.len() == BATCH));
        let trials = trials.inspect(|trials| solver.control.advance(trials.len() as u64));
        Some(match trials {
            Ok(trials) => trials.into_iter().map(Ok).collect(),
            Err(stop) => vec![Err(stop)],
        })
    };
    (0..).map_while(batch).flatten()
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
) -> Result<impl Iterator<Item = Result<Vec<u8>, Error>> + use<>, Error> {
    rules.require_d(d)?;
    let (orders, max) = (orders::how_many(rules, d), limits::WITNESSES.into());
    if orders > limits::WITNESSES.into() {
        return Err(Error::TooManyOrders { d, orders, max });
    }
    let trials = trials(Solver::new(rules, budget, control), d);
    Ok(trials.map(|trial| {
        let (order, deck) = trial?;
        deck.ok_or(Error::Unwinnable(order))
    }))
}
