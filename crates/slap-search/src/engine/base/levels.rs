//! A depth-first search in batches, for vector kernels.
//!
//! A recursive search pays for a missed branch at most nodes. Here each depth of the tree has a
//! buffer of waiting nodes, with one column for each word of a node. A kernel takes a fixed batch of
//! moves from the top of one buffer, plays them without branching, and packs the living children into
//! the next. The deepest full buffer goes first, so no buffer ever holds two batches.

use crate::simd::{Lanes, MAX_LANES};

const BATCH: usize = 96;
const USUAL_ROOM: usize = room(BATCH);

/// The length of a column that holds two batches, with room to spare for a whole vector.
pub(crate) const fn room(batch: usize) -> usize {
    2 * batch + MAX_LANES
}

/// One word of every node in a level.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct Column<const ROOM: usize>(pub [i32; ROOM]);

#[derive(Default)]
pub(crate) struct Level<const ROOM: usize = USUAL_ROOM> {
    pub len: usize,
    pub columns: Vec<Column<ROOM>>,
}

impl Level {
    /// Takes up to a batch of moves off the top. A node's last word holds its untried moves, of which
    /// it has at least one: bit `s - 1` for each step `s`, and the top bit for a step of 0.
    #[inline(always)]
    pub fn deal(&mut self, batch: &mut Moves) {
        let Column(untried) = self.columns.last_mut().expect("a node has words");
        let (mut count, mut parent) = (0, self.len);
        // Where a CPU may not load ahead of a store whose address is unknown, loading one parent at a
        // time would wait on the last one's count. So several are loaded together.
        'full: loop {
            for moves in
                std::array::from_fn::<_, 8, _>(|back| untried[parent.saturating_sub(back + 1)])
            {
                if count >= BATCH || parent == 0 {
                    break 'full;
                }
                parent -= 1;
                batch.list(count, parent, moves as u32);
                count += moves.count_ones() as usize;
            }
        }
        self.len = parent;
        batch.len = count.min(BATCH);
        if count > BATCH {
            untried[parent] &= -1 << ((batch.moves[BATCH] & 0xff) - 1);
            self.len += 1;
        }
    }
}

impl<const ROOM: usize> Level<ROOM> {
    const BATCH: usize = (ROOM - MAX_LANES) / 2;
    /// No place reaches this unless `is_full` is about to fail. Reducing by it spares loops a branch.
    const WRAP: usize = (2 * Self::BATCH).next_power_of_two();

    pub fn new(words: usize) -> Self {
        Self {
            len: 0,
            columns: vec![Column([0; _]); words],
        }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        assert!(self.len < 2 * Self::BATCH, "no level holds two batches");
        self.len >= Self::BATCH
    }

    /// Takes up to a batch of whole nodes off the top, from an aligned place, and returns where they lie. For small nodes,
    /// playing one move of each and putting it back costs less than [`deal`](Self::deal).
    pub fn take(&mut self) -> std::ops::Range<usize> {
        let end = self.len;
        self.len = end.saturating_sub(Self::BATCH).next_multiple_of(MAX_LANES);
        self.len..end
    }

    /// Starts to read the vector of nodes from `at`, which have `words` words.
    #[inline(always)]
    pub fn read<L>(&self, at: usize, words: usize) -> Reader<'_, L, ROOM> {
        Reader {
            columns: self.columns[..words].iter(),
            at: at % Self::WRAP,
            places: None,
        }
    }

    /// Starts to append the lanes in `keep` of a node with `words` words.
    #[inline(always)]
    pub fn append<L: Lanes>(&mut self, keep: u32, words: usize) -> Appender<'_, L, ROOM> {
        let at = self.len % Self::WRAP;
        self.len += keep.count_ones() as usize;
        Appender {
            columns: self.columns[..words].iter_mut(),
            packing: L::packing(keep),
            at,
        }
    }
}

/// Moves to be played, each as its parent's place above eight bits for its step. Parents descend.
pub(crate) struct Moves {
    moves: [i32; BATCH + 32 + MAX_LANES],
    pub len: usize,
}

impl Moves {
    pub fn new() -> Self {
        Self {
            moves: [0; _],
            len: 0,
        }
    }

    /// Writes a parent's moves from place `at`. Few have more than four, and writing spare entries is
    /// cheaper than asking.
    #[inline(always)]
    fn list(&mut self, mut at: usize, parent: usize, mut moves: u32) {
        loop {
            for entry in &mut self.moves[at..at + 4] {
                *entry = ((parent as i32) << 8 | 1) + moves.trailing_zeros() as i32;
                moves &= moves.wrapping_sub(1);
            }
            at += 4;
            if moves == 0 {
                return;
            }
        }
    }

    /// The vector of moves from `at`: a bit for each lane in use, the steps, and the parents' `words`.
    #[inline(always)]
    pub fn vector<'a, L: Lanes>(
        &self,
        at: usize,
        level: &'a Level,
        words: usize,
    ) -> (u32, L, Reader<'a, L>) {
        let count = (self.len - at).min(L::COUNT);
        let moves = L::load(&self.moves[at..]);
        // Each parent has a move, so a vector's parents lie within one vector of each other.
        let lowest = self.moves[at + count - 1] >> 8;
        assert!(lowest as usize <= 2 * BATCH);
        let parents = Reader {
            columns: level.columns[..words].iter(),
            at: lowest as usize,
            places: Some(moves.shr(L::splat(8)) - L::splat(lowest)),
        };
        ((1 << count) - 1, moves & L::splat(31), parents)
    }
}

pub(crate) struct Appender<'a, L: Lanes, const ROOM: usize> {
    columns: std::slice::IterMut<'a, Column<ROOM>>,
    packing: L::Packing,
    at: usize,
}

impl<L: Lanes, const ROOM: usize> Appender<'_, L, ROOM> {
    #[inline(always)]
    pub fn put<const N: usize>(&mut self, words: [L; N]) {
        for word in words {
            let column = self.columns.next().expect("a column for each word");
            word.store_packed(self.packing, &mut column.0[self.at..]);
        }
    }
}

pub(crate) struct Reader<'a, L, const ROOM: usize = USUAL_ROOM> {
    columns: std::slice::Iter<'a, Column<ROOM>>,
    at: usize,
    /// Which of the nodes from `at` each lane takes, when not its own.
    places: Option<L>,
}

impl<L: Lanes, const ROOM: usize> Reader<'_, L, ROOM> {
    #[inline(always)]
    pub fn get<const N: usize>(&mut self) -> [L; N] {
        let mut words = [L::splat(0); N];
        for word in &mut words {
            let column = self.columns.next().expect("a column for each word");
            *word = L::load(&column.0[self.at..]);
            if let Some(places) = self.places {
                *word = word.pick(places);
            }
        }
        words
    }
}

pub(crate) struct Levels<const ROOM: usize = USUAL_ROOM> {
    words: usize,
    levels: Vec<Level<ROOM>>,
    /// The depth last worked on. None beyond the next is full.
    depth: usize,
}

impl<const ROOM: usize> Levels<ROOM> {
    pub fn new(words: usize) -> Self {
        Self {
            words,
            levels: Vec::new(),
            depth: 0,
        }
    }

    pub fn clear(&mut self) {
        self.levels.iter_mut().for_each(|level| level.len = 0);
    }

    #[inline(always)]
    fn reach(&mut self, depth: usize) {
        while self.levels.len() <= depth {
            self.levels.push(Level::new(self.words));
        }
    }

    /// The level to add roots to, while no level is full.
    #[inline(always)]
    pub fn enter(&mut self, depth: usize) -> &mut Level<ROOM> {
        self.reach(depth);
        self.depth = depth;
        &mut self.levels[depth]
    }

    /// Adds a root while no level is full, and says whether one now is.
    pub fn push(&mut self, depth: usize, words: impl IntoIterator<Item = i32>) -> bool {
        let level = self.enter(depth);
        for (column, word) in level.columns.iter_mut().zip(words) {
            column.0[level.len] = word;
        }
        level.len += 1;
        level.is_full()
    }

    /// The depth to work on, its level, and the level for the children. That is the deepest full
    /// depth or, failing that and when no more roots will come, the shallowest in use.
    #[inline(always)]
    pub fn next(&mut self, drain: bool) -> Option<(usize, &mut Level<ROOM>, &mut Level<ROOM>)> {
        let near = &self.levels[..self.levels.len().min(self.depth + 2)];
        let depth = match near.iter().rposition(Level::is_full) {
            Some(depth) => depth,
            None if drain => self.levels.iter().position(|level| level.len > 0)?,
            None => return None,
        };
        self.depth = depth;
        self.reach(depth + 1);
        let (upper, lower) = self.levels.split_at_mut(depth + 1);
        Some((depth, &mut upper[depth], &mut lower[0]))
    }
}
