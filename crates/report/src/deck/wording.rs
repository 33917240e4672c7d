//! Words that the deck's results and pictures share.

use deck_stack::Check;

use crate::text::spaced;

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
