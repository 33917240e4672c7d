//! Depth-first engines for every rule but the plain one.
//!
//! A [`kernel`] knows which cards may follow a sequence, a [`stack`] runs one over a tree, and the two
//! engines say which trees: all that follows a [`prefix`], or what grows from a pivot ([`pivoted`]).

mod equal;
mod follower;
mod kernel;
mod means;
mod pivoted;
mod prefix;
mod ranks;
mod stack;
#[cfg(test)]
mod tests;
mod uneven;
mod watchlist;

pub(crate) use follower::Follower;
pub(super) use pivoted::Pivoted;
pub(super) use prefix::Prefixes;
pub(crate) use prefix::first_sequence;
