//! The solvers' hash tables. Not part of the stable API.
//!
//! fxhash is unmaintained (RUSTSEC-2025-0057), so this is the one place that names it. Iteration
//! order is arbitrary: sort before anything reaches output.

/// A fast hash map for trusted keys. Make one with `Map::default()`.
pub type Map<K, V> = fxhash::FxHashMap<K, V>;

/// A fast hash set for trusted keys. Make one with `Set::default()`.
pub type Set<T> = fxhash::FxHashSet<T>;
