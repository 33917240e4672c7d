//! What the results of the make24 commands share.

/// A result that names its rules, and its hand or its deck.
pub type Answer<T> = crate::answer::Answer<T, super::question::Question>;
