//! What a hand earns. Countdown gives points for being near, as the programme does.

use make24::{Game, Reason, Rules, Verdict};
use serde::Serialize;

use super::round::Round;

const MADE: u32 = 10;
/// The points for being no further than this from Countdown's target.
const NEAR: [(u64, u32); 2] = [(5, 7), (10, 5)];

/// How a player stands with a hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Score {
    /// Whether the target is made, by moves or by a typed answer.
    pub won: bool,
    /// In Countdown, how far the nearest number so far is from the target.
    pub away: Option<u64>,
    /// What that earns.
    pub points: u32,
    /// What making the target earns.
    pub most_points: u32,
    /// The points in words.
    pub scoring: &'static str,
}

/// Scores the moves of a round and the verdict on a typed answer, whichever is the better.
pub fn score(rules: &Rules, round: &Round, typed: Option<&Verdict>) -> Score {
    let won = round.verdict.iter().chain(typed).any(|it| it.correct);
    let is_countdown = rules.game() == Game::Countdown;
    let tiles = round.tiles.iter().flatten().map(|tile| &tile.value);
    let passed = round.steps.iter().flat_map(|it| [&it.left, &it.right]);
    let lawful = typed.filter(|it| it.correct || it.reason == Reason::WrongValue);
    let values = (tiles.chain(passed)).chain(lawful.and_then(|it| it.value.as_ref()));
    let target = rules.target().to_i64().filter(|_| is_countdown);
    let distances = values.filter_map(|value| Some(value.to_i64()?.abs_diff(target?)));
    let away = distances.min();
    let near = NEAR.iter().find(|near| away.is_some_and(|it| it <= near.0));
    Score {
        won,
        away,
        points: if won { MADE } else { near.map_or(0, |it| it.1) },
        most_points: MADE,
        scoring: match is_countdown {
            true => {
                "The target earns 10 points, a number within 5 of it 7, and one within 10 of it 5."
            }
            false => "The target earns 10 points.",
        },
    }
}
