//! The value that a hand makes next to a goal, on one side of it.
//!
//! With one operand fixed, every operation rises or falls steadily with the other. So the result
//! next to the goal comes from the operand next to the one that would hit the goal.

use card_core::hash::Map;
use card_core::{Control, Stop, memory};

use self::Side::{Above, Below};
use super::join::Join;
use super::parts::{Hand, Part};
use super::table::Entry;
use crate::ratio::Ratio;
use crate::rules::Steps;
use crate::{Op, Value};

/// Where to look, starting from the goal itself.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Above,
    Below,
}

impl Side {
    /// Whether `value` is nearer to the goal than `best`, when both are on this side.
    fn improves(self, value: &Ratio, best: &Option<Ratio>) -> bool {
        best.as_ref().is_none_or(|best| match self {
            Above => value.compare(best).is_lt(),
            Below => value.compare(best).is_gt(),
        })
    }

    fn round(self, value: &Ratio) -> Ratio {
        match self {
            Above => value.ceil(),
            Below => value.floor(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ask {
    part: Part,
    side: Side,
    /// Only values whose negative can be made count.
    negatable: bool,
}

pub(crate) struct Nearest<'a> {
    hand: &'a Hand,
    control: &'a Control,
    /// Above every value of the hand: a numerator and its denominator add up to at most the
    /// product of each card plus one, as each of the four operations preserves.
    ceiling: Ratio,
    known: Map<(Ask, Ratio), Option<Ratio>>,
}

impl<'a> Nearest<'a> {
    pub fn new(hand: &'a Hand, control: &'a Control) -> Self {
        let factors = hand.cards.iter().map(|&card| Ratio::whole(card as u64 + 1));
        Self {
            hand,
            control,
            ceiling: factors.fold(Ratio::ONE, |product, factor| product.times(&factor)),
            known: Map::default(),
        }
    }

    /// The first value that the hand makes from `goal` on, going to `side`.
    pub fn next(&mut self, goal: &Value, side: Side) -> Result<Option<Value>, Stop> {
        self.known.clear();
        let size = goal.size();
        // The other sign's values are tried only when its own sign has none.
        match (goal.is_negative(), side) {
            (false, Above) => self.of_sign(false, &size, side),
            (true, Below) => self.of_sign(true, &size, Above),
            (negative, _) => match self.of_sign(negative, &size, Below)? {
                None => self.of_sign(!negative, &Ratio::ZERO, Above),
                found => Ok(found),
            },
        }
    }

    fn of_sign(
        &mut self,
        negatable: bool,
        size: &Ratio,
        side: Side,
    ) -> Result<Option<Value>, Stop> {
        let subtracts = self.hand.rules.operations().contains(Op::Subtract);
        if negatable && !(subtracts && self.hand.steps == Steps::Any) {
            return Ok(None);
        }
        let mut best = None;
        for part in self.hand.usable_parts() {
            let ask = Ask {
                part,
                side,
                negatable,
            };
            let found = self.ask(ask, size)?;
            if found.as_ref().is_some_and(|new| side.improves(new, &best)) {
                best = found;
            }
            if best.as_ref() == Some(size) {
                break;
            }
        }
        Ok(best.map(|size| Value::new(negatable, &size)))
    }

    #[inline]
    fn ask(&mut self, ask: Ask, goal: &Ratio) -> Result<Option<Ratio>, Stop> {
        if !self.hand.has_table(ask.part) {
            return self.work_out(ask, goal);
        }
        let table = self.hand.table(ask.part)?;
        let counts = |entry: &&Entry| entry.negatable || !ask.negatable;
        let entry = match (ask.side, table.find(goal)) {
            (Above, Ok(at) | Err(at)) => table.entries[at..].iter().find(counts),
            (Below, Ok(at)) => table.entries[..=at].iter().rfind(counts),
            (Below, Err(at)) => table.entries[..at].iter().rfind(counts),
        };
        Ok(entry.map(|entry| entry.value.clone()))
    }

    fn work_out(&mut self, ask: Ask, goal: &Ratio) -> Result<Option<Ratio>, Stop> {
        let hand = self.hand;
        let goal = match (hand.steps, ask.side) {
            (Steps::Any, _) => goal.reduced(),
            (Steps::Positive, Above) if goal.is_zero() => Ratio::ONE,
            _ => ask.side.round(goal),
        };
        // Every goal above the part's ceiling has the same answer, which is then worked out once.
        let ceiling = hand.ceilings[ask.part];
        let beyond = ceiling < u128::MAX && goal.compare(&Ratio::Small(ceiling, 1)).is_gt();
        let key = match (beyond, ask.side) {
            (false, _) => (ask, goal),
            (true, Above) => return Ok(None),
            (true, Below) => (ask, Ratio::Small(ceiling, 1)),
        };
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        self.control.proceed()?;
        let goal = &key.1;
        let mut best = None;
        'splits: for &(small, large) in hand.splits(ask.part) {
            for a in &hand.table(small)?.entries {
                for join in Join::allowed(&hand.rules) {
                    let rest = Ask {
                        part: large,
                        side: ask.side,
                        negatable: ask.negatable && !a.negatable && join.op != Op::Subtract,
                    };
                    if let Some(better) = self.through(&a.value, join, rest, goal, &best)? {
                        let hit = better.compare(goal).is_eq();
                        best = Some(better.reduced());
                        if hit {
                            break 'splits;
                        }
                    }
                }
            }
        }
        memory::reserve_entry(&mut self.known)?;
        self.known.insert(key, best.clone());
        Ok(best)
    }

    /// The value next to `goal` that joins `a` to the rest, if it is nearer than `best`.
    #[inline(always)]
    fn through(
        &mut self,
        a: &Ratio,
        join: Join,
        mut rest: Ask,
        goal: &Ratio,
        best: &Option<Ratio>,
    ) -> Result<Option<Ratio>, Stop> {
        let (side, steps) = (rest.side, self.hand.steps);
        if a.is_zero() && !join.op.is_sum() {
            let on_side = side == Below || goal.is_zero();
            let zero = Some(Ratio::ZERO).filter(|zero| on_side && steps.allow_size(zero));
            return Ok(zero.filter(|zero| side.improves(zero, best)));
        }
        if join.op.is_inverse() && !join.swapped {
            rest.side = if side == Above { Below } else { Above };
        }
        // Where no operand hits the goal, it would have to be negative or, as a divisor, infinite.
        let mut ideal = match (join.solve(a, goal), join.op, rest.side) {
            (Some(ideal), ..) => Some(ideal),
            (None, Op::Divide, Below) => Some(self.ceiling.clone()),
            (None, Op::Add | Op::Subtract, Above) => Some(Ratio::ZERO),
            (None, ..) => None,
        };
        while let Some(wanted) = ideal {
            let result = self.ask(rest, &wanted)?.and_then(|x| join.apply(a, &x));
            let Some(result) = result.filter(|result| side.improves(result, best)) else {
                break;
            };
            if steps.allow_size(&result) {
                return Ok(Some(result));
            }
            if result.is_zero() {
                break;
            }
            // A fraction is not allowed here, so look on from the next whole number.
            ideal = join.solve(a, &side.round(&result));
        }
        Ok(None)
    }
}
