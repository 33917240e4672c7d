//! `deck upstart`, with and without a d.

use deck_stack::{BigUint, Budget, Control, Decision, Rules, Upstart};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::fields::{Limits, RuleFields};
use crate::answer::{Answer, or_stop};
use crate::error::{Blame, Error, needs};
use crate::request::Request;

/// Proves the least d at which you win however the cards of rank d and above are ordered.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UpstartRequest {
    /// Settle one d: the opponent orders the cards of rank D and above
    #[arg(long)]
    pub d: Option<usize>,
    /// Count the unwinnable orders at that d
    #[arg(long)]
    pub count: bool,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
    /// The limits.
    #[command(flatten)]
    #[serde(flatten)]
    pub limits: Limits,
}

/// The result of `deck upstart`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Settled {
    /// The bounds on the least d, and whether they meet.
    LeastD(Upstart),
    /// Whether you always win at the d that was asked about.
    OneD(Answer<Decided>),
}

impl Request for UpstartRequest {
    const COMMAND: &str = "deck upstart";
    type Found = Settled;

    fn run(&self, control: &Control) -> Result<Settled, Error> {
        needs(("count", self.count), ("d", self.d.is_some()))?;
        let (rules, (budget, control)) = (self.rules.rules()?, self.limits.on(control));
        Ok(match self.d {
            Some(d) => Settled::OneD(decide(&rules, d, self.count, &budget, &control).blame("d")?),
            None => Settled::LeastD(deck_stack::upstart(&rules, &budget, &control)),
        })
    }
}

/// Whether you always win at one d.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Decided {
    /// The solver's result.
    #[serde(flatten)]
    pub decision: Decision,
    /// How many orders are unwinnable, if that was asked for and is known.
    #[serde(skip)]
    pub unwinnable: Option<BigUint>,
    /// That and the number of all orders, if they were asked for.
    #[serde(flatten)]
    counts: Option<Value>,
}

/// Proves whether you always win at `d`, and with `count` also counts the unwinnable orders.
fn decide(
    rules: &Rules,
    d: usize,
    count: bool,
    budget: &Budget,
    control: &Control,
) -> Result<Answer<Decided>, deck_stack::Error> {
    let (decision, mut stopped) = or_stop(deck_stack::decide(rules, d, budget, control))?;
    let unwinnable = match decision.as_ref().filter(|_| count) {
        None => None,
        Some(decision) if decision.always_wins => Some(BigUint::ZERO),
        Some(_) => {
            let counted;
            (counted, stopped) = or_stop(deck_stack::count_unwinnable(rules, d, budget, control))?;
            counted.map(|counted| counted.unwinnable)
        }
    };
    // Large counts are decimal strings, which every reader of JSON keeps exact.
    let orders = deck_stack::count_orders(rules, d)?.to_string();
    let mut unknown = json!({ "d": d, "always_wins": null, "counterexample": null, "rule": rules });
    let counts = count.then(|| {
        (unknown["orders"], unknown["unwinnable"]) = (json!(orders), Value::Null);
        json!({ "orders": orders, "unwinnable": unwinnable.as_ref().map(BigUint::to_string) })
    });
    let found = decision.map(|decision| Decided {
        decision,
        unwinnable,
        counts,
    });
    Ok(Answer::of(found, stopped, unknown, ()))
}
