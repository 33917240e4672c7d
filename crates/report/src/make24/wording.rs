//! Words that the make24 results and pictures share.

use make24::{Game, Rules, Stop};

use crate::play::OPS;
use crate::text::spaced;

/// The sentence that marks stopped work.
pub fn unproved(stop: Stop) -> String {
    format!("Unproved: {stop}.")
}

/// `part` of `whole` as a percentage, which is never rounded to none or all.
pub fn chance(part: u128, whole: u128) -> String {
    match part as f64 / whole as f64 * 100.0 {
        share if share < 0.005 && part > 0 => "<0.01%".to_owned(),
        share if share >= 99.995 && part < whole => ">99.99%".to_owned(),
        share => format!("{share:.2}%"),
    }
}

/// The rules as a player is told them.
pub fn instructions(rules: &Rules) -> String {
    let (cards, steps) = match (rules.game(), rules.whole_steps()) {
        (Game::Countdown, _) => (
            "any of the numbers, each at most once",
            "Every step must be a positive whole number",
        ),
        (_, true) => ("each number once", "No step may be a fraction or negative"),
        _ => ("each number once", "Steps may be fractions"),
    };
    let allowed = OPS.iter().filter(|it| rules.operations().contains(it.0));
    let signs = spaced(allowed.map(|&(.., sign)| sign));
    format!("Use {cards}, with {signs} and brackets. {steps}.")
}
