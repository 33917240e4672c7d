//! One step towards the target, from wherever a player has got to.

use make24::{Control, Error, Rules, Step, limits};
use serde::Serialize;

use super::round::{Move, OPS, Tile, Tiles, answer, deal, join};

/// What a player should do next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hint {
    /// The target can still be made after this step.
    Step {
        /// The step.
        step: Step,
        /// The place of its first operand, from 0.
        from: usize,
        /// The place of its second.
        onto: usize,
    },
    /// The target can no longer be made.
    Undo {
        /// The fewest moves to take back so that it can.
        moves: usize,
    },
    /// The target is made.
    Made,
    /// The hand never could make it.
    Unsolvable,
}

/// A hint for a hand after the [`Round::moves`](super::Round::moves) that have been made on it.
pub fn hint(
    rules: &Rules,
    cards: &[i64],
    moves: &[Move],
    control: &Control,
) -> Result<Hint, Error> {
    let mut tiles = deal(cards)?;
    let mut history = vec![tiles.clone()];
    for &made in moves {
        join(rules, &mut tiles, made).map_err(Error::Unreadable)?;
        history.push(tiles.clone());
    }
    for (undone, tiles) in history.iter().rev().enumerate() {
        match way_on(rules, tiles, control)? {
            Some(hint) if undone == 0 => return Ok(hint),
            Some(_) => return Ok(Hint::Undo { moves: undone }),
            None => {}
        }
    }
    Ok(Hint::Unsolvable)
}

/// The next step, if these tiles can make the target.
///
/// The solver takes only cards. While a fraction or a negative number is on the table, every move
/// is tried instead.
fn way_on(rules: &Rules, tiles: &Tiles, control: &Control) -> Result<Option<Hint>, Error> {
    if let Some(tile) = answer(rules, tiles) {
        return Ok((tile.value == rules.target().into()).then_some(Hint::Made));
    }
    let card = |tile: &Tile| (tile.value.to_i64()).filter(|it| (0..=limits::CARD).contains(it));
    let cards: Option<Vec<i64>> = tiles.iter().flatten().map(card).collect();
    let mut wanted = None;
    if let Some(cards) = cards {
        let solved = make24::solve(rules, &cards, control)?;
        let Some(solution) = solved.solutions.first() else {
            return Ok(None);
        };
        wanted = solution.steps().and_then(|steps| steps.into_iter().next());
    }
    let places = || (0..tiles.len()).filter(|&place| tiles[place].is_some());
    let pairs = places().flat_map(|from| places().map(move |onto| (from, onto)));
    for (from, onto) in pairs.filter(|(from, onto)| from != onto) {
        for (op, ..) in OPS {
            let mut after = tiles.clone();
            let Ok(step) = join(rules, &mut after, Move { from, op, onto }) else {
                continue;
            };
            let leads_on = match &wanted {
                Some(wanted) => step == *wanted,
                None => way_on(rules, &after, control)?.is_some(),
            };
            if leads_on {
                return Ok(Some(Hint::Step { step, from, onto }));
            }
        }
    }
    Ok(None)
}
