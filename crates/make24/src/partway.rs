//! Solving from part way through a puzzle, where the numbers may be fractions or negative.
//!
//! This meets in the middle as `hand` does, but on values with their signs, and keeps only one
//! expression for each. In an expression here, a number stands for a place among the numbers.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use card_core::{Control, Stop};

use crate::expr::Item;
use crate::rules::{Steps, require_hand_size};
use crate::{Error, Expr, Op, Rules, Solved, Target, Value, limits, solve};

/// The most numbers whose every value is listed, to find the nearest.
const NEAREST: usize = 5;

/// Each operation, and whether the known value is on its right.
const JOINS: [(Op, bool); 6] = [
    (Op::Add, false),
    (Op::Subtract, false),
    (Op::Subtract, true),
    (Op::Multiply, false),
    (Op::Divide, false),
    (Op::Divide, true),
];

/// As [`solve`], for numbers that may be fractions or negative, as they are part way through a puzzle.
///
/// If any of them is, the solution need not be the simplest, and the nearest value is found only
/// for up to five numbers. The rules bind the steps, and not the numbers themselves.
///
/// ```
/// use make24::{Control, Rules, solve_numbers};
///
/// let solved = solve_numbers(&Rules::default(), &["1/3".parse()?, 8.into()], &Control::new())?;
/// assert_eq!(solved.solutions[0].to_string(), "8/(1/3)");
/// # Ok::<(), make24::Error>(())
/// ```
pub fn solve_numbers(
    rules: &Rules,
    numbers: &[Target],
    control: &Control,
) -> Result<Solved, Error> {
    if let Some(cards) = numbers
        .iter()
        .map(|it| it.to_card())
        .collect::<Option<Vec<_>>>()
    {
        return solve(rules, &cards, control);
    }
    require_hand_size(numbers.len(), limits::HAND)?;
    let values = Vec::from_iter(numbers.iter().map(|&it| Value::from(it)));
    let search = Search::new(rules, &values, control);
    let solution = search.solution()?;
    let has_nearest = solution.is_none() && numbers.len() <= NEAREST;
    let nearest = has_nearest.then(|| search.nearest()).flatten();
    Ok(Solved {
        solvable: solution.is_some(),
        solutions: Vec::from_iter(solution.map(|it| written(&it, numbers))),
        closest: nearest.map(|(value, _)| value.clone()),
        closest_expression: nearest.map(|(_, expr)| written(expr, numbers)),
        stopped: None,
    })
}

/// The fewest operations that make the target from these numbers, if any do.
pub(crate) fn fewest_steps(rules: &Rules, numbers: &[Value]) -> Result<Option<usize>, Stop> {
    let solution = Search::new(rules, numbers, &Control::new()).solution()?;
    Ok(solution.map(|expr| expr.items().len() / 2))
}

/// The expression with each place's number written in.
fn written(expr: &Expr, numbers: &[Target]) -> Expr {
    let items = expr.items().iter().flat_map(|&item| match item {
        Item::Number(place) => numbers[place as usize].to_expr().items().to_vec(),
        _ => vec![item],
    });
    Expr::from_postfix(items.collect())
}

fn ordered<T>(known: T, other: T, is_swapped: bool) -> (T, T) {
    if is_swapped {
        (other, known)
    } else {
        (known, other)
    }
}

/// Some of the numbers, as bits.
type Part = usize;

/// Every way to split a part into a smaller side and the rest.
fn splits(part: Part) -> impl Iterator<Item = (Part, Part)> {
    let sides = (1..part).filter(move |side| side & part == *side);
    let splits = sides.map(move |side| (side, part ^ side));
    splits.filter(|&(small, large)| (small.count_ones(), small) < (large.count_ones(), large))
}

struct Search<'a> {
    rules: &'a Rules,
    numbers: &'a [Value],
    control: &'a Control,
    /// What each part makes, listed when first needed.
    tables: Vec<OnceCell<BTreeMap<Value, Expr>>>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, numbers: &'a [Value], control: &'a Control) -> Self {
        let tables = vec![OnceCell::new(); 1 << numbers.len()];
        Self {
            rules,
            numbers,
            control,
            tables,
        }
    }

    /// The parts that a solution may use, those with the fewest numbers first.
    fn usable_parts(&self) -> Vec<Part> {
        let all = self.tables.len() - 1;
        let first = if self.rules.steps() == Steps::Positive {
            1
        } else {
            all
        };
        let mut parts = Vec::from_iter(first..=all);
        parts.sort_by_key(|part| part.count_ones());
        parts
    }

    fn joins(&self) -> impl Iterator<Item = (Op, bool)> {
        JOINS
            .into_iter()
            .filter(|&(op, _)| self.rules.operations().contains(op))
    }

    fn allows(&self, step: &Value) -> bool {
        match self.rules.steps() {
            Steps::Any => true,
            Steps::Whole => step.is_whole() && !step.is_negative(),
            Steps::Positive => step.is_whole() && *step > 0.into(),
        }
    }

    fn solution(&self) -> Result<Option<Expr>, Stop> {
        let target = self.rules.target().into();
        let mut parts = self.usable_parts().into_iter();
        parts
            .find_map(|part| self.find(part, &target).transpose())
            .transpose()
    }

    fn nearest(&self) -> Option<(&Value, &Expr)> {
        let target = self.rules.target().into();
        let miss = |value: &Value| {
            value
                .apply(Op::Subtract, &target)
                .map(|it| it.clone().max(-it))
        };
        let size = |value: &Value| value.clone().max(-value.clone());
        let made = self
            .usable_parts()
            .into_iter()
            .flat_map(|part| self.table(part));
        made.min_by_key(|&(value, _)| (miss(value), size(value), value.is_negative()))
    }

    fn table(&self, part: Part) -> &BTreeMap<Value, Expr> {
        self.tables[part].get_or_init(|| {
            let mut table = BTreeMap::new();
            if part.is_power_of_two() {
                let place = part.trailing_zeros();
                table.insert(
                    self.numbers[place as usize].clone(),
                    Expr::number(place.into()),
                );
            }
            for (small, large) in splits(part) {
                for known in self.table(small) {
                    for other in self.table(large) {
                        for (op, is_swapped) in self.joins() {
                            let (left, right) = ordered(known, other, is_swapped);
                            let expr = || left.1.clone().join(op, right.1.clone());
                            if let Some(value) =
                                left.0.apply(op, right.0).filter(|it| self.allows(it))
                            {
                                table.entry(value).or_insert_with(expr);
                            }
                        }
                    }
                }
            }
            table
        })
    }

    fn find(&self, part: Part, value: &Value) -> Result<Option<Expr>, Stop> {
        if part.count_ones() as usize <= (self.numbers.len() / 2).max(2) {
            return Ok(self.table(part).get(value).cloned());
        }
        if !self.allows(value) {
            return Ok(None);
        }
        self.control.proceed()?;
        for (small, large) in splits(part) {
            for (known, expr) in self.table(small) {
                for (op, is_swapped) in self.joins() {
                    let wanted = match (op, is_swapped) {
                        (Op::Add, _) => value.apply(Op::Subtract, known),
                        (Op::Subtract, true) => value.apply(Op::Add, known),
                        (Op::Multiply, _) => value.apply(Op::Divide, known),
                        (Op::Divide, true) => value.apply(Op::Multiply, known),
                        (_, false) => known.apply(op, value),
                    };
                    // Zero times anything is zero. Asking only for another zero loses nothing, for
                    // a zero can also take in the other numbers one at a time.
                    let wanted = wanted.unwrap_or(0.into());
                    let (left, right) = ordered(known, &wanted, is_swapped);
                    if let Some(other) = self.find(large, &wanted)?
                        && left.apply(op, right).as_ref() == Some(value)
                    {
                        let (left, right) = ordered(expr.clone(), other, is_swapped);
                        return Ok(Some(left.join(op, right)));
                    }
                }
            }
        }
        Ok(None)
    }
}
