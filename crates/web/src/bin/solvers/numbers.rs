//! The jobs of the 24 game and Countdown.

use card_core::Problem;
use cardsharp_web::order::Order;
use cardsharp_web::reply::{Outcome, Refusal, watch, with};
use make24::{Expr, Game, Rules, limits};
use report::make24::{DealRequest, Dealt, OddsRequest, SolveRequest, instructions};
use report::play::{self, PLAYED_HAND, Round};
use report::text::counted;
use report::{Request, Span};
use serde_json::{Value, json};

/// The most targets in a plot, and puzzles on a worksheet.
const MOST_TARGETS: u64 = 2001;
const MOST_PUZZLES: usize = 240;

/// A field that its request has taken, read again to hold it to the page's own limit.
fn field<T: std::str::FromStr>(order: &Order, name: &str) -> Option<T> {
    order.fields.get(name)?.as_str()?.trim().parse().ok()
}

fn dealt(request: &DealRequest) -> Result<Dealt, Refusal> {
    let dealt = request.run(&watch())?;
    match dealt.stopped {
        None => Ok(dealt),
        Some(_) => Err(Refusal::given_up()),
    }
}

pub fn deal(mut order: Order) -> Outcome {
    if let Some(large) = order.more.large {
        let tiles = play::tiles(large, order.more.seed.into());
        order.fields.insert("hand_size".into(), tiles.len().into());
        order.fields.insert("deck".into(), tiles.into());
    }
    let request: DealRequest = order.request()?;
    if request.deck.deck()?.hand_size() > PLAYED_HAND {
        let cause = format!("a hand in play has up to {PLAYED_HAND} cards");
        return Err(Problem::of("hand_size", cause).into());
    }
    Ok(json!(dealt(&request)?.puzzles))
}

pub fn worksheet(order: &Order) -> Outcome {
    let request: DealRequest = order.request()?;
    let count = field(order, "count").unwrap_or(0);
    if count == 0 {
        return Err(Problem::of("count", "a sheet needs at least one puzzle").into());
    } else if (MOST_PUZZLES + 1..=limits::PUZZLES).contains(&count) {
        let why = format!("that is over {MOST_PUZZLES} puzzles");
        return Err(Refusal::too_big(Problem::of("count", why)));
    }
    let dealt = dealt(&request)?;
    with(&dealt, json!({ "html": request.picture(&dealt)? }))
}

/// A hand with its rules, after the moves that have been made on it.
fn played(order: &Order) -> Result<(Rules, Vec<i64>, Round), Refusal> {
    let request: SolveRequest = order.request()?;
    let (rules, cards) = (request.rules.rules()?, request.cards()?);
    let round = play::round(&rules, &cards, &order.more.moves);
    let round = round.map_err(|error| Problem::of("cards", error))?;
    Ok((rules, cards, round))
}

pub fn round(order: &Order) -> Outcome {
    let (rules, cards, round) = played(order)?;
    let answer = Some(order.more.answer.trim()).filter(|answer| !answer.is_empty());
    let typed = answer.map(|answer| make24::check(&rules, &cards, answer));
    let typed = typed.transpose()?;
    let score = play::score(&rules, &round, typed.as_ref());
    let hand = json!({
        "cards": cards,
        "target": rules.target(),
        "operations": rules.operations(),
        "instructions": instructions(&rules),
        "typed": typed,
    });
    with(round, with(score, hand)?)
}

pub fn hint(order: &Order) -> Outcome {
    let (rules, cards, round) = played(order)?;
    Ok(json!(play::hint(&rules, &cards, &round.moves, &watch())?))
}

pub fn solve(order: &Order) -> Outcome {
    let request: SolveRequest = order.request()?;
    let cards = request.cards()?.len();
    if (limits::LISTED_HAND + 1..=limits::HAND).contains(&cards) {
        let why = format!("that is a hand of {}", counted(cards, "card"));
        return Err(Refusal::too_big(Problem::of("cards", why)));
    }
    let answer = request.run(&watch())?;
    let (Some(solved), true) = (&answer.found, answer.proved) else {
        return Err(Refusal::given_up());
    };
    let is_countdown = request.rules.rules()?.game() == Game::Countdown;
    let worked = solved.solutions.iter().chain(&solved.closest_expression);
    let steps = Vec::from_iter(worked.filter(|_| is_countdown).map(Expr::steps));
    let playable = cards <= PLAYED_HAND;
    with(&answer, json!({ "steps": steps, "playable": playable }))
}

pub fn odds(order: &Order) -> Outcome {
    let request: OddsRequest = order.request()?;
    let ends = field(order, "targets").map(|span: Span| span.values.into_inner());
    let count = ends.map_or(0, |(low, high)| low.abs_diff(high).saturating_add(1));
    if (MOST_TARGETS + 1..=limits::TARGETS).contains(&count) {
        let why = format!("that is {}", counted(count, "target"));
        return Err(Refusal::too_big(Problem::of("targets", why)));
    }
    let answer = request.run(&watch())?;
    let odds = answer.found.as_ref().ok_or_else(Refusal::given_up)?;
    let picture = order.screen().odds_chart(odds, &answer.question)?;
    let chances = odds.targets.iter().map(|row| row.probability());
    let more = json!({ "chances": Value::from_iter(chances), "picture": picture });
    with(&answer, more)
}
