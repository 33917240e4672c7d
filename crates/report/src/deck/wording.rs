//! Words that the deck's results and pictures share.

use deck_stack::{BigUint, Check};

use crate::text::{grouped, spaced};

/// A sentence on whether the deck wins, and if not, from where it loses.
pub fn verdict(check: &Check) -> String {
    let losing = check.paths.iter().filter(|path| !path.wins);
    match &losing.map(|path| path.start).collect::<Vec<_>>()[..] {
        [] => "The deck wins from every start.".to_owned(),
        [start] => format!("The deck loses from start {start}."),
        all if all.len() == check.paths.len() => "The deck loses from every start.".to_owned(),
        starts => format!("The deck loses from starts {}.", spaced(starts)),
    }
}

/// `part` of `whole` in words, with the percentage unless it would round to none or all.
pub fn share(part: Option<&BigUint>, whole: &BigUint) -> String {
    let Some(part) = part else {
        return format!("not known, of {}", grouped(whole));
    };
    let text = format!("{} of {}", grouped(part), grouped(whole));
    let percentage = (*whole > BigUint::ZERO).then(|| (part * 200_000u32 / whole + 1u32) / 2u32);
    match percentage.map(u32::try_from) {
        Some(Ok(n @ 1..100_000)) => format!("{text} ({}.{:03}%)", n / 1000, n % 1000),
        _ => text,
    }
}
