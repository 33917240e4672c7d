//! Solving one hand.

use card_core::{Control, Stop, memory};
use serde::{Deserialize, Serialize};

use crate::hand::{Forms, Hand, Nearest, Side, distinct};
use crate::rules::{Steps, require_hand};
use crate::{Error, Expr, Rules, Value, limits};

/// The solutions written out between two looks at the clock and the memory.
const BATCH: usize = 4096;
/// The most that one of them takes.
const EXPR_BYTES: usize = 256;

/// What a hand makes of a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solved {
    /// Whether the target can be made. When it cannot, that is proved.
    pub solvable: bool,
    /// The solutions asked for, simplest first.
    pub solutions: Vec<Expr>,
    /// When the target cannot be made, the nearest value that can. Of two equally near, it is the
    /// one nearer to zero, and then the positive one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closest: Option<Value>,
    /// The simplest expression for `closest`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closest_expression: Option<Expr>,
    /// Why `closest` or its expression is missing, if the work ended before they were found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
}

card_core::standing!(Solved: |it| (it.stopped.is_none(), it.stopped));

/// Finds the simplest solution, or else the nearest value.
///
/// The simplest uses the fewest cards, then avoids fractions, then has the fewest brackets,
/// products that divide, `*` and `/` signs, and sums that subtract. A fixed order breaks ties.
pub fn solve(rules: &Rules, cards: &[i64], control: &Control) -> Result<Solved, Error> {
    require_hand(cards, limits::HAND)?;
    let hand = Hand::new(cards, rules);
    announce("solving", &hand, control);
    let solution = simplest(&hand, &rules.target().into(), control)?;
    Ok(conclude(&hand, Vec::from_iter(solution), control))
}

/// Finds every distinct solution, or else the nearest value.
///
/// Two solutions are the same when they are equal as functions of their cards, or differ only in
/// how they waste cards: where a ×1, ÷1 or +0 is placed, whether a pair is spent as `+x-x` or as
/// `*x/x`, and how the cards that a zero multiplies are joined. Each is given in its simplest form.
/// In Countdown cards can be left out, so no solution given wastes one.
pub fn solve_all(rules: &Rules, cards: &[i64], control: &Control) -> Result<Solved, Error> {
    require_hand(cards, limits::LISTED_HAND)?;
    let hand = Hand::new(cards, rules);
    announce("listing solutions", &hand, control);
    let solutions = each_solution(&hand, control, |expr| expr())?;
    Ok(conclude(&hand, solutions, control))
}

/// Small hands take no time, and leave the caller's own stage of progress alone.
fn announce(stage: &str, hand: &Hand, control: &Control) {
    if hand.cards.len() > 7 {
        control.begin(stage, 0);
    }
}

/// What `make` gives for each distinct solution, which it may ask to have written out.
pub(crate) fn each_solution<T>(
    hand: &Hand,
    control: &Control,
    mut make: impl FnMut(&dyn Fn() -> Expr) -> T,
) -> Result<Vec<T>, Stop> {
    let target = Value::from(hand.rules.target());
    let negative = target.is_negative();
    if hand.rules.whole_steps() && (negative || !target.is_whole()) {
        return Ok(Vec::new());
    }
    let mut forms = Forms::new(hand, control);
    let all = forms.all(&target.size(), negative)?;
    let ranks = distinct(&forms, &all)?;
    drop(forms);
    let mut made = Vec::new();
    memory::reserve_exact(&mut made, ranks.len())?;
    for (batch, ranks) in ranks.chunks(BATCH).enumerate() {
        if batch > 0 {
            control.proceed()?;
            memory::claim(BATCH * EXPR_BYTES)?;
        }
        made.extend(ranks.iter().map(|&it| make(&|| hand.expr(it, negative))));
    }
    Ok(made)
}

/// The simplest expression for `goal`.
pub(crate) fn simplest(hand: &Hand, goal: &Value, control: &Control) -> Result<Option<Expr>, Stop> {
    let negative = goal.is_negative();
    let within = |hand: &Hand| -> Result<Option<Expr>, Stop> {
        let form = Forms::new(hand, control).simplest(&goal.size(), negative)?;
        Ok(form.map(|form| hand.expr(form, negative)))
    };
    match hand.steps {
        Steps::Any => match within(&Hand::new(&hand.cards, &hand.rules.with_whole_steps(true)))? {
            None => within(hand),
            found => Ok(found),
        },
        _ if negative => Ok(None),
        _ => within(hand),
    }
}

fn conclude(hand: &Hand, solutions: Vec<Expr>, control: &Control) -> Solved {
    let mut solved = Solved {
        solvable: !solutions.is_empty(),
        solutions,
        closest: None,
        closest_expression: None,
        stopped: None,
    };
    if !solved.solvable {
        announce("no solution; finding the nearest value", hand, control);
        solved.stopped = add_closest(&mut solved, hand, control).err();
    }
    solved
}

fn add_closest(solved: &mut Solved, hand: &Hand, control: &Control) -> Result<(), Stop> {
    let (target, mut nearest) = (hand.rules.target().into(), Nearest::new(hand, control));
    let above = nearest.next(&target, Side::Above)?;
    let both = above.into_iter().chain(nearest.next(&target, Side::Below)?);
    drop(nearest);
    if let Some(closest) = both.min_by_key(|value| value.nearness(&target)) {
        solved.closest_expression = simplest(hand, solved.closest.insert(closest), control)?;
    }
    Ok(())
}
