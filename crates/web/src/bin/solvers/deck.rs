//! The jobs of stacking the deck.

use card_core::Problem;
use cardsharp_web::order::Order;
use cardsharp_web::reply::{Outcome, Refusal, watch, with};
use deck_stack::Error;
use report::deck::{CheckRequest, CompleteRequest, KruskalRequest, Settled, UpstartRequest};
use report::text::spaced;
use report::{Request, play};
use serde_json::json;

pub fn check(order: &Order) -> Outcome {
    let request: CheckRequest = order.request()?;
    let checked = request.run(&watch())?;
    let (deck, picture) = (request.deck()?, request.picture(&checked)?);
    with(checked, json!({ "deck": deck, "picture": picture }))
}

pub fn shuffle(order: &Order) -> Outcome {
    let request: UpstartRequest = order.request()?;
    let (rules, d) = (request.rules.rules()?, request.d.unwrap_or(1));
    Ok(json!({ "cards": play::shuffled(&rules, d, order.more.seed.into())? }))
}

/// Reads the opponent's order, which may be any of the deck's cards.
pub fn order(order: &Order) -> Outcome {
    let request: CheckRequest = order.request()?;
    let (rules, cards) = (request.rules.rules()?, request.deck()?);
    match deck_stack::check(&rules, &cards) {
        Err(Error::WrongCards { extra, .. }) if !extra.is_empty() => {
            let (copies, extra) = (rules.copies(), spaced(extra.iter().take(20)));
            let cause = format!("the deck has {copies} of each card, so these are extra: {extra}");
            Err(Problem::of("cards", cause).into())
        }
        _ => Ok(json!({ "cards": cards, "rule": rules })),
    }
}

pub fn complete(order: &Order) -> Outcome {
    let request: CompleteRequest = order.request()?;
    let answer = request.run(&watch())?;
    let found = answer.found.as_ref().ok_or_else(Refusal::given_up)?;
    let played = found.deck.as_ref().map(|deck| {
        let checked = deck_stack::check(&found.rule, deck)?;
        let picture = request.picture(&answer)?;
        with(checked, json!({ "deck": deck, "picture": picture }))
    });
    with(&answer, json!({ "stacked": played.transpose()? }))
}

pub fn decide(order: &Order) -> Outcome {
    match order.request::<UpstartRequest>()?.run(&watch())? {
        Settled::OneD(answer) if answer.proved => Ok(json!(answer)),
        _ => Err(Refusal::given_up()),
    }
}

pub fn perform(order: &Order) -> Outcome {
    let request: KruskalRequest = order.request()?;
    Ok(json!(play::perform(&request.trick()?, request.seed)))
}

pub fn kruskal(order: &Order) -> Outcome {
    Ok(json!(order.request::<KruskalRequest>()?.run(&watch())?))
}
