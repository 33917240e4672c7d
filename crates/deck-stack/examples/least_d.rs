//! Prints the least d that always wins, for decks of two suits, under both rules.

use std::time::Duration;

use deck_stack::{Budget, Control, Error, Goal, Rules};

fn main() -> Result<(), Error> {
    for ranks in 4..=11 {
        for goal in [Goal::FinalAce, Goal::AnyAce] {
            let rules = Rules::new(ranks, 2)?.with_goal(goal);
            let control = Control::new().with_time_limit(Duration::from_secs(10));
            let found = deck_stack::upstart(&rules, &Budget::default(), &control);
            match (found.min_d, found.bounds) {
                (Some(d), _) => println!("{rules}: d = {d}"),
                (None, _) if found.proved => println!("{rules}: no d wins"),
                (None, [low, high]) => println!("{rules}: d is from {low} to {high}"),
            }
        }
    }
    Ok(())
}
