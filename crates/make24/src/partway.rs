//! Solving from part way through a puzzle, where the numbers may be fractions or negative.
//!
//! This meets in the middle as `hand` does, but on values with their signs, and keeps only one
//! expression for each. In an expression here, a number stands for a place among the numbers.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use card_core::{Control, Stop};

use crate::expr::Item;
use crate::hand::Join;
use crate::rules::require_hand_size;
use crate::{Error, Expr, Game, Rules, Solved, Target, Value, limits, solve};

/// The most numbers whose every value is listed, to find the nearest.
const NEAREST: usize = 5;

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
    if let Some(cards) = Option::<Vec<_>>::from_iter(numbers.iter().map(|it| it.to_card())) {
        return solve(rules, &cards, control);
    }
    require_hand_size(numbers.len(), limits::HAND)?;
    let values = Vec::from_iter(numbers.iter().map(|&it| Value::from(it)));
    let (search, target) = (Search::new(rules, &values, control), rules.target().into());
    let solution = search.solution()?;
    let has_nearest = solution.is_none() && numbers.len() <= NEAREST;
    let parts = search.usable_parts.iter().filter(|_| has_nearest);
    let made = parts.flat_map(|&part| search.table(part));
    let nearest = made.min_by_key(|(value, _)| value.nearness(&target));
    let spelled: Result<Vec<Expr>, _> = numbers.iter().map(|it| it.to_string().parse()).collect();
    let spelled = spelled?;
    let written = |expr: &Expr| {
        let items = Vec::from_iter(expr.items.iter().flat_map(|&item| match item {
            Item::Number(place) => spelled[place as usize].items.clone(),
            _ => vec![item],
        }));
        Expr { items }
    };
    Ok(Solved {
        solvable: solution.is_some(),
        solutions: Vec::from_iter(solution.iter().map(written)),
        closest: nearest.map(|(value, _)| value.clone()),
        closest_expression: nearest.map(|(_, expr)| written(expr)),
        stopped: None,
    })
}

/// The fewest operations that make the target from these numbers, if any do.
pub(crate) fn fewest_steps(rules: &Rules, numbers: &[Value]) -> Result<Option<usize>, Stop> {
    let solution = Search::new(rules, numbers, &Control::new()).solution()?;
    Ok(solution.map(|expr| expr.items.len() / 2))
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
    /// The parts that a solution may use, those with the fewest numbers first.
    usable_parts: Vec<Part>,
    /// What each part makes, listed when first needed.
    tables: Vec<OnceCell<BTreeMap<Value, Expr>>>,
}

impl<'a> Search<'a> {
    fn new(rules: &'a Rules, numbers: &'a [Value], control: &'a Control) -> Self {
        let (all, is_countdown) = ((1 << numbers.len()) - 1, rules.game() == Game::Countdown);
        let mut usable_parts = Vec::from_iter(if is_countdown { 1 } else { all }..=all);
        usable_parts.sort_by_key(|part: &Part| part.count_ones());
        Self {
            rules,
            numbers,
            control,
            usable_parts,
            tables: vec![OnceCell::new(); all + 1],
        }
    }

    fn solution(&self) -> Result<Option<Expr>, Stop> {
        let target = self.rules.target().into();
        let find = |&part: &Part| self.find(part, &target).transpose();
        self.usable_parts.iter().find_map(find).transpose()
    }

    fn table(&self, part: Part) -> &BTreeMap<Value, Expr> {
        self.tables[part].get_or_init(|| {
            let (mut table, place) = (BTreeMap::new(), part.trailing_zeros() as usize);
            if part.is_power_of_two() {
                table.insert(self.numbers[place].clone(), Expr::number(place as u64));
            }
            for (small, large) in splits(part) {
                for known in self.table(small) {
                    for other in self.table(large) {
                        for join in Join::allowed(self.rules) {
                            let ((a, left), (b, right)) = join.order(known, other);
                            let expr = || left.clone().join(join.op, right.clone());
                            let value = a.apply(join.op, b);
                            if let Some(value) = value.filter(|it| self.rules.steps().allow(it)) {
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
        if !self.rules.steps().allow(value) {
            return Ok(None);
        }
        self.control.proceed()?;
        for (small, large) in splits(part) {
            for (known, expr) in self.table(small) {
                for join @ Join { op, swapped } in Join::allowed(self.rules) {
                    let wanted = match (op.family(), op.is_inverse(), swapped) {
                        ([_, inverse], false, _) => value.apply(inverse, known),
                        ([direct, _], true, true) => value.apply(direct, known),
                        (_, true, false) => known.apply(op, value),
                    };
                    // Zero times anything is zero. Asking only for another zero loses nothing, for
                    // a zero can also take in the other numbers one at a time.
                    let wanted = wanted.unwrap_or(0.into());
                    let (left, right) = join.order(known, &wanted);
                    if let Some(other) = self.find(large, &wanted)?
                        && left.apply(op, right).as_ref() == Some(value)
                    {
                        let (left, right) = join.order(expr.clone(), other);
                        return Ok(Some(left.join(op, right)));
                    }
                }
            }
        }
        Ok(None)
    }
}
