//! `deck upstart`, with and without a d.

use deck_stack::{BigUint, Budget, Control, Rules, Upstart};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, decimal, decimal_or_null, or_stop};
use super::fields::{MemoryLimit, RuleFields};
use crate::error::{Blame, Error, needs};
use crate::request::Request;
use crate::values::TimeLimit;

/// Proves the least d at which you win however the cards of rank d and above are ordered.
#[derive(clap::Args, Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct UpstartRequest {
    /// Settle one d: the opponent orders the cards of rank D and above
    #[arg(long)]
    pub d: Option<usize>,
    /// Count the unwinnable orders at that d
    #[arg(long)]
    count: bool,
    /// The rules.
    #[command(flatten)]
    #[serde(flatten)]
    pub rules: RuleFields,
    /// The memory limit.
    #[command(flatten)]
    #[serde(flatten)]
    pub memory: MemoryLimit,
    /// The time limit.
    #[command(flatten)]
    #[serde(flatten)]
    pub time: TimeLimit,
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
        let (rules, budget) = (self.rules.rules()?, self.memory.budget());
        let control = self.time.on(control);
        Ok(match self.d {
            Some(d) => Settled::OneD(decide(&rules, d, self.count, &budget, &control).blame("d")?),
            None => Settled::LeastD(deck_stack::upstart(&rules, &budget, &control)),
        })
    }
}

/// Whether you always win at one d.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decided {
    /// The opponent's lowest rank.
    pub d: usize,
    /// Whether every order is winnable, if that is known.
    pub always_wins: Option<bool>,
    /// An unwinnable order, if one was found.
    pub counterexample: Option<Vec<u8>>,
    /// The rules played under.
    pub rule: Rules,
    /// The count of orders, if it was asked for.
    #[serde(flatten)]
    pub count: Option<Orders>,
}

/// How many of the opponent's orders are unwinnable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Orders {
    /// All the distinct orders.
    #[serde(serialize_with = "decimal")]
    pub orders: BigUint,
    /// Those that no insertion wins against, if they are known.
    #[serde(serialize_with = "decimal_or_null")]
    pub unwinnable: Option<BigUint>,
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
    let mut decided = Decided {
        d,
        always_wins: decision.as_ref().map(|decision| decision.always_wins),
        counterexample: decision.and_then(|decision| decision.counterexample),
        rule: *rules,
        count: None,
    };
    if count {
        let unwinnable = match decided.always_wins {
            None => None,
            Some(true) => Some(BigUint::ZERO),
            Some(false) => {
                let counted;
                (counted, stopped) =
                    or_stop(deck_stack::count_unwinnable(rules, d, budget, control))?;
                counted.map(|counted| counted.unwinnable)
            }
        };
        let orders = deck_stack::count_orders(rules, d)?;
        decided.count = Some(Orders { orders, unwinnable });
    }
    Ok(Answer::new(decided, stopped))
}
