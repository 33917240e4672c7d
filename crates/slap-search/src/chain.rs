//! A sequence that grows and shrinks at either end, and knows which cards may come next.
//!
//! This serves every rule. It keeps the running sums, in 128 bits so that no cards can overflow them.
//! Seen from either end, K blocks of equal sum are K + 1 running sums in arithmetic progression, and K
//! blocks of equal mean are K + 1 points in line on the graph of the sums.

use crate::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Left,
    Right,
}

/// A set of symbols, with symbol `s` as bit `s - 1`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Symbols(pub u64);

impl Iterator for Symbols {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8 + 1)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl Symbols {
    pub fn above(self, symbol: u8) -> Self {
        Self(self.0 & u64::MAX.unbounded_shl(symbol.into()))
    }

    pub fn contains(self, symbol: u8) -> bool {
        symbol > 0 && self.0.unbounded_shr(u32::from(symbol) - 1) & 1 == 1
    }
}

/// One running sum, filed by its value.
#[derive(Clone, Copy, Debug)]
struct Entry {
    sum: i128,
    /// Counted from the first sum, and negative to its left.
    place: i32,
    /// The entry filed before this one in its bucket, counted from 1.
    next: u32,
}

/// A rough measure of the time that [`Chain::legal`] takes at this length.
pub(crate) fn cost(rules: &Rules, length: usize) -> usize {
    match rules.equal_length() {
        true => length + 8,
        false => (length + 8) * rules.blocks() * rules.alphabet().len(),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// Each symbol's [weight](Rules::weight).
    cards: Vec<i128>,
    lowest_card: i128,
    highest_card: i128,
    rules: Rules,
    /// Zero for none.
    modulus: i128,
    /// The running sums are `sums[head..]`, and the first one is at `origin`.
    sums: Vec<i128>,
    head: usize,
    origin: usize,
    /// The cards in the order in which they were played.
    played: Vec<(End, u8)>,
    /// A chained hash table of the sums. A library's table could not undo its last insertion so
    /// cheaply. Only blocks of equal sum and any lengths need it.
    entries: Vec<Entry>,
    buckets: Vec<u32>,
}

impl Chain {
    pub fn new(rules: &Rules) -> Self {
        let weights = rules.alphabet().iter().map(|&card| rules.weight(card));
        let cards: Vec<i128> = weights.collect();
        let mut chain = Self {
            lowest_card: cards.iter().copied().min().unwrap_or(0),
            highest_card: cards.iter().copied().max().unwrap_or(0),
            cards,
            rules: rules.clone(),
            modulus: rules.modulus().unwrap_or(0).into(),
            sums: vec![0],
            head: 0,
            origin: 0,
            played: Vec::new(),
            entries: Vec::new(),
            buckets: vec![0; 256],
        };
        chain.file(0, 0);
        chain
    }

    pub fn len(&self) -> usize {
        self.played.len()
    }

    /// The symbols in the order in which they were played.
    pub fn played(&self) -> impl Iterator<Item = u8> {
        self.played.iter().map(|&(_, symbol)| symbol)
    }

    /// The symbols from left to right.
    pub fn symbols(&self) -> Vec<u8> {
        let at = |end| {
            self.played
                .iter()
                .filter(move |card| card.0 == end)
                .map(|card| card.1)
        };
        at(End::Left).rev().chain(at(End::Right)).collect()
    }

    /// Plays a card, whether or not it slaps.
    pub fn push(&mut self, end: End, symbol: u8) {
        let sum = self.sum_after(end, self.cards[usize::from(symbol) - 1]);
        self.played.push((end, symbol));
        let index = match end {
            End::Right => {
                self.sums.push(sum);
                self.sums.len() - 1
            }
            End::Left => {
                if self.head == 0 {
                    self.head = self.sums.len().max(16);
                    self.origin += self.head;
                    self.sums.splice(..0, std::iter::repeat_n(0, self.head));
                }
                self.head -= 1;
                self.sums[self.head] = sum;
                self.head
            }
        };
        self.file(sum, index as i32 - self.origin as i32);
    }

    /// Takes back the card played last.
    pub fn pop(&mut self) -> Option<u8> {
        let (end, symbol) = self.played.pop()?;
        match end {
            End::Right => drop(self.sums.pop()),
            End::Left => self.head += 1,
        }
        if let Some(entry) = self.entries.pop() {
            let bucket = self.bucket(entry.sum);
            self.buckets[bucket] = entry.next;
        }
        Some(symbol)
    }

    pub fn truncate(&mut self, length: usize) {
        while self.len() > length {
            self.pop();
        }
    }

    /// A rough measure of the time that [`legal`](Self::legal) takes.
    pub fn cost(&self) -> usize {
        cost(&self.rules, self.len())
    }

    /// The cards that can be played at `end` without a slap.
    pub fn legal(&self, end: End) -> Symbols {
        let barred = match end {
            End::Left => self.barred::<true>(),
            End::Right => self.barred::<false>(),
        };
        Symbols(!barred & u64::MAX >> (64 - self.cards.len()))
    }

    fn minus(&self, a: i128, b: i128) -> i128 {
        a - b + if a < b { self.modulus } else { 0 }
    }

    fn sum_after(&self, end: End, card: i128) -> i128 {
        match end {
            End::Left => self.minus(self.sums[self.head], card),
            End::Right => self.minus(self.sums[self.sums.len() - 1], self.minus(0, card)),
        }
    }

    /// The running sum that is `back` cards in from an end.
    fn inward<const LEFT: bool>(&self, back: usize) -> i128 {
        self.sums[if LEFT {
            self.head + back
        } else {
            self.sums.len() - 1 - back
        }]
    }

    /// The sum of the cards from `near` to `far` cards in from an end.
    fn between<const LEFT: bool>(&self, near: usize, far: usize) -> i128 {
        let (near, far) = (self.inward::<LEFT>(near), self.inward::<LEFT>(far));
        match LEFT {
            true => self.minus(far, near),
            false => self.minus(near, far),
        }
    }

    fn barred<const LEFT: bool>(&self) -> u64 {
        if self.rules.equal_length() {
            return self.barred_by_equal_blocks::<LEFT>();
        }
        let end = if LEFT { End::Left } else { End::Right };
        let slaps = |card| match self.rules.equal_mean() {
            true => self.repeats_mean::<LEFT>(card),
            false => self.ends_progression::<LEFT>(self.sum_after(end, card)),
        };
        let cards = self.cards.iter().enumerate();
        cards.fold(0, |barred, (bit, &card)| {
            barred | u64::from(slaps(card)) << bit
        })
    }

    /// Each block length bars one value: the one that completes the last block's sum.
    fn barred_by_equal_blocks<const LEFT: bool>(&self) -> u64 {
        let (blocks, mut barred) = (self.rules.blocks(), 0);
        for length in self.rules.min_block()..(self.len() + 1) / blocks + 1 {
            let block = |i: usize| self.between::<LEFT>(i * length - 1, (i + 1) * length - 1);
            let sum = block(1);
            if (2..blocks).all(|i| block(i) == sum) {
                let value = self.minus(sum, self.between::<LEFT>(0, length - 1));
                if (self.lowest_card..=self.highest_card).contains(&value) {
                    for (bit, &card) in self.cards.iter().enumerate() {
                        let slaps = card == value
                            && (!self.rules.abelian() || self.rearranges::<LEFT>(card, length));
                        barred |= u64::from(slaps) << bit;
                    }
                }
            }
        }
        barred
    }

    /// Whether a new card would end blocks of this length that all have the same letters.
    #[cold]
    fn rearranges<const LEFT: bool>(&self, card: i128, length: usize) -> bool {
        let older = (0..self.rules.blocks() * length - 1).map(|i| self.between::<LEFT>(i, i + 1));
        let mut letters: Vec<i128> = [card].into_iter().chain(older).collect();
        letters.chunks_mut(length).for_each(<[_]>::sort_unstable);
        letters[length..] == letters[..letters.len() - length]
    }

    /// Whether, of the runs that would end with a new card, as many as a slap has blocks share a mean.
    fn repeats_mean<const LEFT: bool>(&self, card: i128) -> bool {
        let run = |older: usize| (card + self.between::<LEFT>(0, older), older as i128 + 1);
        let by_mean = |a: &(i128, i128), b: &(i128, i128)| (a.0 * b.1).cmp(&(b.0 * a.1));
        let mut runs: Vec<_> = (0..=self.len()).map(run).collect();
        runs.sort_unstable_by(by_mean);
        let mut alike = runs.chunk_by(|a, b| by_mean(a, b).is_eq());
        alike.any(|alike| alike.len() >= self.rules.blocks())
    }

    /// Whether a new running sum, just beyond an end, would finish a slap.
    fn ends_progression<const LEFT: bool>(&self, new: i128) -> bool {
        let monotone = self.modulus == 0 && (self.lowest_card > 0 || self.highest_card < 0);
        let total = (new - self.inward::<LEFT>(self.len())).abs();
        for start in 0..self.len() {
            let mut sum = self.inward::<LEFT>(start);
            let step = self.minus(new, sum);
            if monotone && step.abs() * self.rules.blocks() as i128 > total {
                // Blocks only grow from here, and these are already too large to fit.
                return false;
            }
            let mut back = start;
            // Taking each block as short as it can be leaves the most room for the rest.
            let complete = (1..self.rules.blocks()).all(|_| {
                sum = self.minus(sum, step);
                self.find::<LEFT>(sum, back)
                    .map(|found| back = found)
                    .is_some()
            });
            if complete {
                return true;
            }
        }
        false
    }

    /// The nearest place more than `beyond` cards in from an end whose running sum is `sum`.
    fn find<const LEFT: bool>(&self, sum: i128, beyond: usize) -> Option<usize> {
        let mut nearest = None;
        let mut link = self.buckets[self.bucket(sum)];
        while link != 0 {
            let entry = &self.entries[link as usize - 1];
            if entry.sum == sum {
                let index = self.origin.wrapping_add_signed(entry.place as isize);
                let back = if LEFT {
                    index - self.head
                } else {
                    self.sums.len() - 1 - index
                };
                if back > beyond && nearest.is_none_or(|nearest| back < nearest) {
                    nearest = Some(back);
                }
            }
            link = entry.next;
        }
        nearest
    }

    fn bucket(&self, sum: i128) -> usize {
        let mixed = (sum as u64 ^ (sum >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (64 - self.buckets.len().trailing_zeros())) as usize
    }

    fn file(&mut self, sum: i128, place: i32) {
        if !self.rules.is_uneven() {
            return;
        }
        if self.entries.len() * 4 > self.buckets.len() {
            self.buckets = vec![0; self.buckets.len() * 4];
            for entry in std::mem::take(&mut self.entries) {
                self.file(entry.sum, entry.place);
            }
        }
        let bucket = self.bucket(sum);
        let link = self.entries.len() as u32 + 1;
        let next = std::mem::replace(&mut self.buckets[bucket], link);
        self.entries.push(Entry { sum, place, next });
    }
}
