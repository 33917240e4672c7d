//! Blocks of equal length, on cards that lie close together: a block length in each lane.
//!
//! With running sums `s`, the length `h` bars the sum `2 s[m-h] - s[m-2h]` at place `m`, if the blocks
//! before the last are equal. So that lanes can load them, the sums are kept at every stride: stride
//! `j` has a row for each remainder, and `s[m - j h]` lies `h` cells before the cell of `s[m]`.
//!
//! For `h` above 1, what is barred two cards ahead does not depend on the card between. So one pass
//! serves all of a node's children. Cards are counted from the lowest, which changes no slap.
//!
//! Under an abelian rule a sum has a field of bits for each letter but the first, which counts its copies.
//! The slots are 0, 1, 4 and 16, so that the sum of two slots tells which two letters they are.

use super::kernel::{Kernel, union};
use super::watchlist::{LONG_BLOCK, Watchlist};
use crate::Rules;
use crate::simd::{Lanes, MAX_LANES};

/// The sums of two cards must fit a mask of 64 bits.
const WIDEST: u8 = 31;
const LETTER_SLOTS: [u8; 4] = [0, 1, 4, 16];
/// Each block costs a copy of the sums.
const MOST_BLOCKS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Place {
    /// The running sum, reduced.
    sum: i32,
    slot: u8,
    /// How many equal cards end here.
    run: u8,
    /// The sums of the next two cards that longer blocks do not bar.
    free: u64,
}

impl Place {
    /// How many equal cards end at the next place, if its card is one of these `twins`.
    #[inline(always)]
    fn run_after(&self, twins: u32) -> u8 {
        (self.run * (twins >> self.slot & 1) as u8).saturating_add(1)
    }
}

/// With `SQUARES` it takes only the commonest rules: two blocks, sums of two cards below 32, and no
/// minimum unless they are abelian. Without `MODULAR` it takes no modulus. With `ABELIAN` it takes
/// abelian rules, and no others.
#[derive(Clone)]
pub(super) struct Equal<const SQUARES: bool, const MODULAR: bool, const ABELIAN: bool> {
    /// Each symbol's slot, which is its card's value.
    pub slots: Vec<u8>,
    cards: u64,
    /// Each slot's value, reduced, and the slots that have that value.
    twins: [(i32, u32); 32],
    blocks: usize,
    min_block: usize,
    /// The bits that count one letter.
    field: i32,
    /// Zero for none.
    modulus: i32,
    places: Vec<Place>,
    /// For each place, its cell at each stride.
    cells: Vec<u32>,
    sums: Vec<i32>,
    watchlist: Watchlist,
}

/// A difference of reduced sums, reduced.
#[inline(always)]
fn reduced<L: Lanes>(difference: L, modulus: i32) -> L {
    if modulus == 0 {
        return difference;
    }
    let raised = difference + L::splat(modulus);
    L::select(difference.lt(L::splat(0)), raised, difference)
}

/// Inlined, its loops would be unrolled for each kernel, at a cost of seconds to the build.
#[inline(never)]
fn twins(value: &dyn Fn(usize) -> i32) -> [(i32, u32); 32] {
    let values: [i32; 32] = std::array::from_fn(value);
    let alike = |own| (0..32).filter(move |&other| values[other] == own);
    values.map(|own| (own, alike(own).map(|other| 1_u32 << other).sum()))
}

impl<const SQUARES: bool, const MODULAR: bool, const ABELIAN: bool>
    Equal<SQUARES, MODULAR, ABELIAN>
{
    pub fn new(rules: &Rules) -> Option<Self> {
        let modulus = rules.modulus().unwrap_or(0);
        if !rules.equal_length() || rules.blocks() > MOST_BLOCKS || modulus > 1 << 29 {
            return None;
        }
        if rules.abelian() != ABELIAN {
            return None;
        }
        let slots = match ABELIAN {
            true => LETTER_SLOTS.get(..rules.alphabet().len())?.to_vec(),
            false => rules.heights(WIDEST)?,
        };
        let field = if slots.len() < 4 { 16 } else { 10 };
        let value = |slot: usize| match ABELIAN {
            true => ((slot & 3) | (slot >> 2 & 3) << field | (slot >> 4) << 20) as i32,
            false => rules.reduce(slot as i128) as i32,
        };
        let mut kernel = Self {
            cards: slots.iter().map(|slot| 1 << slot).sum(),
            slots,
            twins: twins(&value),
            blocks: rules.blocks(),
            min_block: rules.min_block(),
            field,
            modulus: modulus as i32,
            places: Vec::new(),
            cells: Vec::new(),
            sums: Vec::new(),
            watchlist: Watchlist::default(),
        };
        if kernel.true_shape() != kernel.shape() || kernel.min_block() != kernel.min_block {
            return None;
        }
        kernel.grow();
        Some(kernel)
    }

    /// The most cards for which it is exact under an abelian rule: past that, a count could carry into the next field.
    pub fn exact_length(&self) -> usize {
        ((1 << self.field) - 8) * self.blocks
    }

    /// The blocks, the modulus, and whether the sums of two cards need a second word.
    fn true_shape(&self) -> (usize, i32, bool) {
        (self.blocks, self.modulus, self.cards >> 16 != 0)
    }

    /// The same, as constants where it can be.
    #[inline(always)]
    fn shape(&self) -> (usize, i32, bool) {
        let (blocks, modulus, wide) = self.true_shape();
        let modulus = if MODULAR { modulus } else { 0 };
        match SQUARES {
            true => (2, modulus, false),
            false => (blocks, modulus, wide),
        }
    }

    #[inline(always)]
    fn min_block(&self) -> usize {
        if SQUARES && !ABELIAN {
            1
        } else {
            self.min_block
        }
    }

    /// What can follow `slot`, which ends a `run` of equal cards and whose parent left these sums `free`.
    #[inline(always)]
    fn legal(&self, free: u64, slot: u8, run: u8) -> u64 {
        let is_one_short =
            (SQUARES || usize::from(run) + 1 >= self.blocks) & (self.min_block() == 1);
        let repeats = u64::from(self.twins[usize::from(slot) % 32].1) * u64::from(is_one_short);
        free >> slot & self.cards & !repeats
    }

    /// Whether only the long blocks on the watchlist need be tested.
    #[inline(always)]
    fn watches(&self, length: usize) -> bool {
        !SQUARES && !ABELIAN && length > 4 * LONG_BLOCK && self.modulus == 0 && self.blocks > 2
    }

    /// Doubles the rows.
    #[cold]
    fn grow(&mut self) {
        let places = (2 * self.places.len()).max(128);
        self.places.resize(places, Place::default());
        let stride = places + self.blocks;
        // The first lanes may start before the first row. They are masked, but they are loaded.
        self.sums = vec![0; MAX_LANES + self.blocks * stride];
        self.cells.clear();
        for (place, Place { sum, .. }) in self.places.iter().enumerate() {
            for j in 1..=self.blocks {
                let cell = MAX_LANES + (j - 1) * stride + place % j * (stride / j) + place / j;
                self.sums[cell] = *sum;
                self.cells.push(cell as u32);
            }
        }
    }
}

impl<const SQUARES: bool, const MODULAR: bool, const ABELIAN: bool> Kernel
    for Equal<SQUARES, MODULAR, ABELIAN>
{
    #[inline(always)]
    fn put<L: Lanes>(&mut self, length: usize, slot: u8) {
        self.put_all::<L>(length, [slot].into_iter());
    }

    #[inline(always)]
    fn put_all<L: Lanes>(&mut self, from: usize, slots: impl ExactSizeIterator<Item = u8>) {
        while from + slots.len() + 1 >= self.places.len() {
            self.grow();
        }
        if !SQUARES && !ABELIAN {
            self.watchlist.keep(from - 1);
        }
        let (blocks, modulus, _) = self.shape();
        let (mut last, sums) = (self.places[from - 1], &mut self.sums[..]);
        let cells = self.cells[from * blocks..].chunks_exact(blocks);
        for ((slot, place), cells) in slots.zip(&mut self.places[from..]).zip(cells) {
            let (value, twins) = self.twins[usize::from(slot) % 32];
            let sum = last.sum.wrapping_add(value);
            last.sum = if sum >= modulus { sum - modulus } else { sum };
            place.sum = last.sum;
            if !SQUARES {
                last.run = last.run_after(twins);
                last.slot = slot;
                (place.run, place.slot) = (last.run, slot);
            }
            for &cell in cells {
                sums[cell as usize] = last.sum;
            }
        }
    }

    #[inline(always)]
    fn prepare<L: Lanes>(&mut self, length: usize) {
        let (blocks, modulus, wide) = self.shape();
        let watches = self.watches(length);
        if watches && self.watchlist.is_stale(length) {
            let shape = (blocks, self.cards.ilog2().max(1) as usize);
            (self.watchlist).make(length, L::COUNT, shape, |place| self.places[place].sum);
        }
        let mut watched = self.watchlist.groups.iter();
        let (cells, sums) = (&self.cells[(length + 2) * blocks..][..blocks], &self.sums);
        let sum = L::splat(self.places[length].sum);
        let (zero, one) = (L::splat(0), L::splat(1));
        let (mut low, mut high) = (zero, zero);
        // The lanes hold the lengths from `top` down. `reach` is how far back their first blocks start.
        let mut top = L::COUNT + self.min_block().max(2) - 1;
        let mut reach = (L::splat(top as i32) - L::places()).times(L::splat(blocks as i32));
        while (top + 1 - L::COUNT) * blocks <= length + 2 {
            let near = L::load(&sums[cells[0] as usize - top..]);
            let mut start = L::load(&sums[cells[1] as usize - top..]);
            let block = reduced(near - start, modulus);
            let mut bars = reach.lt(L::splat(length as i32 + 3));
            for &cell in &cells[2..] {
                let earlier = L::load(&sums[cell as usize - top..]);
                bars = bars & reduced(start - earlier, modulus).eq(block);
                start = earlier;
            }
            let mut barred = reduced(block - reduced(sum - near, modulus), modulus);
            if ABELIAN {
                // Two letters fill only the lowest two bits of each field. Those become a sum of slots.
                let field = if SQUARES { 16 } else { self.field };
                let lowest = (3 | 3 << field | 3_i64 << (2 * field)) as i32;
                bars = bars & barred.without(L::splat(lowest)).is_zero();
                let by = L::splat(field - 2);
                barred = (barred | barred.shr(by) | barred.shr(by + by)) & L::splat(63);
            }
            let bit = L::select(bars, one, zero);
            low = low | bit.shl(barred);
            if wide {
                high = high | bit.shl(barred - L::splat(32));
            }
            let mut stride = L::COUNT;
            if watches && top >= LONG_BLOCK {
                let Some(first) = watched.find(|&&first| first + L::COUNT > top + 1) else {
                    break;
                };
                stride = first + L::COUNT - 1 - top;
            }
            top += stride;
            reach = reach + L::splat((stride * blocks) as i32);
        }
        let mut barred = union(low);
        if wide {
            barred |= union(high) << 32;
        }
        // Two cards may sum to the modulus or more, up to twice the highest.
        let (mut period, most) = (modulus as u32, 2 * self.cards.ilog2());
        while period != 0 && period <= most {
            barred |= barred << period;
            period *= 2;
        }
        self.places[length].free = !barred;
    }

    #[inline(always)]
    fn play<L: Lanes>(&mut self, length: usize, slot: u8) -> u64 {
        let free = self.places[length - 1].free;
        self.put::<L>(length, slot);
        self.legal(free, slot, self.places[length].run)
    }

    /// It puts no card, and takes no branch that depends on which there are.
    #[inline(always)]
    fn grandchildren<L: Lanes>(&mut self, length: usize, children: u64) -> u32 {
        let (last, mut count) = (self.places[length], 0);
        for &slot in &self.slots {
            let run = last.run_after(self.twins[usize::from(slot) % 32].1);
            count += self.legal(last.free, slot, run).count_ones() * (children >> slot & 1) as u32;
        }
        count
    }

    #[inline(always)]
    fn cost(&self, length: usize) -> usize {
        20 + length / 8
    }
}
