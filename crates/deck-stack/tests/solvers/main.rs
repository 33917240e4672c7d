//! The public functions, against brute force, known answers and a second prover.

mod brute_force;
mod certificates;
mod known;
mod limits;
mod second_proof;

use deck_stack::{Budget, Control, Goal};

const GOALS: [Goal; 2] = [Goal::FinalAce, Goal::AnyAce];

/// The default memory, and no time limit.
fn ample() -> (Budget, Control) {
    (Budget::default(), Control::new())
}
