//! The module that the page starts with, which does every job but grading.

mod deck;
mod numbers;
mod search;
mod slap;

use card_core::Problem;
use cardsharp_web::order::Order;
use cardsharp_web::reply::{self, Outcome};
use search::Running;
use wasm_bindgen::prelude::wasm_bindgen;

/// Does the job that this JSON orders. A slap search is only begun, and then goes on in steps.
#[wasm_bindgen]
pub fn begin(order: &str) -> Option<Running> {
    let running = Order::read(order).and_then(|order| match &*order.job {
        "slap-best" => Running::best(&order).map(Some),
        "slap-shard" => Running::shard(&order).map(Some),
        _ => {
            reply::finish(answer(order));
            Ok(None)
        }
    });
    running
        .map_err(|refusal| reply::finish(Err(refusal)))
        .ok()?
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
        "slap-plan-search" | "slap-plan-count" => search::plan(&order),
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

fn main() {}
