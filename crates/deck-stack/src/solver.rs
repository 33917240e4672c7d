//! What every search is given.

use card_core::Control;

use crate::{Budget, Rules};

/// The rules to solve under, the memory that it may take, and the handle that stops it.
#[derive(Clone)]
pub(crate) struct Solver {
    pub rules: Rules,
    pub budget: Budget,
    pub control: Control,
}

impl Solver {
    pub fn new(&rules: &Rules, &budget: &Budget, control: &Control) -> Self {
        Self {
            rules,
            budget,
            control: control.clone(),
        }
    }

    /// The same, with only a part of the memory.
    pub fn within(&self, budget: Budget) -> Self {
        Self::new(&self.rules, &budget, &self.control)
    }
}
