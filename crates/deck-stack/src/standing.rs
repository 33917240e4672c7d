//! How far each result can be trusted.

use crate::{Completion, Count, Decision, Estimate, OrderCount, Upstart};

// These have nothing to show until they are finished.
card_core::standing!(Completion, Count, Decision, OrderCount: |_| (true, None));
card_core::standing!(Upstart: |it| (it.proved, it.stopped));
card_core::standing!(Estimate: |it| (false, it.stopped));
