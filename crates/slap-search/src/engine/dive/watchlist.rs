//! Which long blocks could soon be a slap, of three or more blocks of equal length.
//!
//! Let the cards differ by at most `w`. A card played or taken back moves the difference of two
//! neighbouring blocks by at most `2w`. One more card in each block moves that of the last two blocks
//! by at most `2w`, and that of the two before them by at most `4w`. So a large difference rules out
//! many lengths for many moves, and a word of a million cards leaves only a few to watch.

/// Shorter blocks seldom differ enough to be left out.
pub(super) const LONG_BLOCK: usize = 256;
/// How many cards may be played or taken back before the list is made again.
const MOVES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Watchlist {
    /// The first length of each group that is watched, ascending.
    pub groups: Vec<usize>,
    /// The length of the sequence for which the list was made, and how much of that is unchanged.
    made_at: usize,
    kept: usize,
}

impl Watchlist {
    /// Notes that the cards past this length may have changed.
    #[inline(always)]
    pub fn keep(&mut self, length: usize) {
        self.kept = self.kept.min(length);
    }

    #[inline(always)]
    pub fn is_stale(&self, length: usize) -> bool {
        self.made_at + length > MOVES + 2 * self.kept.min(length)
    }

    /// Lists groups of `lanes` lengths for the slaps that end two cards past `length`. `sum` gives the
    /// running sums, with the cards counted from the lowest.
    pub fn make(
        &mut self,
        length: usize,
        lanes: usize,
        (blocks, w): (usize, usize),
        sum: impl Fn(usize) -> i32,
    ) {
        self.groups.clear();
        (self.made_at, self.kept) = (length, length);
        let (end, mut block) = (length + 2, LONG_BLOCK);
        while block * blocks <= end + MOVES {
            let mut clear = 0;
            if block * blocks <= end {
                let [near, middle, far] =
                    [sum(end - block), sum(end - 2 * block), sum(end - 3 * block)];
                let moves = |a: i32, b: i32| a.abs_diff(b) as usize / (2 * w);
                // The two cards that are not yet known count as one more move.
                let last = moves(sum(length) - near, near - middle).saturating_sub(MOVES + 1);
                clear = last.max(moves(near - middle, middle - far).saturating_sub(MOVES) / 2);
            }
            self.groups.extend((clear == 0).then_some(block));
            block += if clear == 0 { lanes } else { clear };
        }
    }
}
