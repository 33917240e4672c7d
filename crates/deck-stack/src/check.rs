//! Playing a deck from every start, card by card. This shares no search with the solvers, so it
//! can vouch for their answers.

use serde::{Deserialize, Serialize};

use crate::{Error, Rules};

/// The play from one start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {
    /// The start, from 1.
    pub start: usize,
    /// The positions landed on, from 1, beginning with the start.
    pub positions: Vec<usize>,
    /// Whether the last of them wins. If not, its card sends play off the end.
    pub wins: bool,
}

/// The play from every start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether every start wins.
    pub wins: bool,
    /// One path for each start, in order.
    pub paths: Vec<Path>,
    /// The rules played under.
    pub rule: Rules,
}

/// Plays `deck`, which must hold exactly the cards of `rules`, from every start.
pub fn check(rules: &Rules, deck: &[u8]) -> Result<Check, Error> {
    rules.require_deck(deck)?;
    let path = |start| {
        let mut positions = Vec::new();
        let wins = play(rules, deck, start, |position| positions.push(position));
        Path {
            start,
            positions,
            wins,
        }
    };
    let paths: Vec<Path> = (1..=rules.starts()).map(path).collect();
    Ok(Check {
        wins: paths.iter().all(|path| path.wins),
        paths,
        rule: *rules,
    })
}

/// Whether a whole deck wins from every start.
pub(crate) fn wins(rules: &Rules, deck: &[u8]) -> bool {
    (1..=rules.starts()).all(|start| play(rules, deck, start, |_| ()))
}

fn play(rules: &Rules, deck: &[u8], start: usize, mut land: impl FnMut(usize)) -> bool {
    let mut position = start;
    while let Some(&card) = deck.get(position - 1) {
        land(position);
        if rules.wins_on(card, deck.len() - position) {
            return true;
        }
        position += usize::from(card);
    }
    false
}
