//! The largest inputs that this crate takes. A card or a modulus may be any `i64`.

/// The most cards in a rule, and so the largest N.
pub const MAX_CARDS: usize = 64;

/// The most blocks that a rule may compare.
pub const MAX_BLOCKS: usize = 100;

/// The longest sequence that is searched for or counted.
pub const MAX_LENGTH: usize = 250_000;

/// The longest sequence that a hunt grows.
pub const MAX_HUNTED: usize = 2_000_000;

/// The longest sequence that is checked, which takes time that can grow with the square of its length.
pub const MAX_CHECKED: usize = 4_000_000;

/// The most shards in a search.
pub const MAX_SHARDS: u32 = 100_000;

/// The most cards in the sequences that a search lists, all together. Fewer are listed when they
/// would pass it; the count is never trimmed.
pub const MAX_LISTED_CARDS: usize = 20_000_000;
