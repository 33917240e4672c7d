//! The solvers as WebAssembly, for the page's workers.
//!
//! A job fills a command's request with the fields that `page/solvers/requests.ts` names. Its progress,
//! and then its result or a problem, go to the page as JSON.

mod deck;
mod grade;
mod numbers;
mod order;
mod reply;
mod search;
mod slap;
mod types;

use card_core::Problem;
use order::Order;
use reply::Outcome;
use search::Running;
pub use types::typescript;

/// A job. Most are done as soon as they are made; a slap search goes on in steps.
pub struct Task {
    running: Option<Running>,
}

impl Task {
    /// Begins the job that this JSON orders.
    pub fn new(order: &str) -> Self {
        let begin = || {
            let order = Order::read(order)?;
            match &*order.job {
                "slap-best" => Running::best(&order).map(Some),
                "slap-shard" => Running::shard(&order).map(Some),
                _ => {
                    reply::finish(answer(order));
                    Ok(None)
                }
            }
        };
        let running = begin().unwrap_or_else(|refusal| {
            reply::finish(Err(refusal));
            None
        });
        Self { running }
    }

    /// Works for a moment, or with `stop` hands in what is known. Says whether there is more to do.
    pub fn advance(&mut self, stop: bool) -> bool {
        if let Some(outcome) = self.running.as_mut().and_then(|it| it.advance(stop)) {
            reply::finish(outcome);
            self.running = None;
        }
        self.running.is_some()
    }
}

/// Grades a file as this JSON orders.
pub fn grade(order: &str, file: Vec<u8>) {
    let order = Order::read(order).map_err(Into::into);
    reply::finish(order.and_then(|order| grade::grade(order, file)));
}

fn answer(order: Order) -> Outcome {
    match &*order.job {
        "make24-deal" => numbers::deal(order),
        "make24-round" => numbers::round(&order),
        "make24-hint" => numbers::hint(&order),
        "make24-solve" => numbers::solve(&order),
        "make24-odds" => numbers::odds(&order),
        "make24-worksheet" => numbers::worksheet(&order),
        "slap-pile" => slap::pile(&order),
        "slap-check" => slap::check(&order),
        "slap-forecast-search" | "slap-forecast-count" => search::forecast(&order),
        "slap-plan-search" => search::plan_search(&order),
        "slap-plan-count" => search::plan_count(&order),
        "slap-search" | "slap-count" => search::join(&order),
        "deck-check" => deck::check(&order),
        "deck-shuffle" => deck::shuffle(&order),
        "deck-order" => deck::order(&order),
        "deck-complete" => deck::complete(&order),
        "deck-decide" => deck::decide(&order),
        "deck-perform" => deck::perform(&order),
        "deck-kruskal" => deck::kruskal(&order),
        job => Err(Problem::new(format!("there is no job `{job}`")).into()),
    }
}
