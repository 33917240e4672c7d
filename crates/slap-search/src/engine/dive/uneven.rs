//! Blocks of any lengths, on cards of one sign: a block sum in each bit.
//!
//! The running sums are points on a line of cells. A new point `q` ends a slap if `q - j d` is a point
//! for every `j` up to the number of blocks. So that a word can test 64 values of `d`, the points are
//! kept at every stride: stride `j` has a row for each remainder, and `q - j d` lies `d` bits before `q`.

use super::kernel::Kernel;
use crate::Rules;
use crate::simd::Lanes;
use crate::steps::Steps;

/// Each block costs a copy of the points.
const MOST_BLOCKS: usize = 16;

/// Its slots are the symbols less one.
#[derive(Clone)]
pub(super) struct Uneven {
    steps: Vec<usize>,
    reach: usize,
    blocks: usize,
    rows: usize,
    points: Vec<usize>,
    /// For each cell, its word and bit at each stride.
    places: Vec<(u32, u32)>,
    /// The first word of every row, then the second of each, and so on, after a blank one of each.
    words: Vec<u64>,
}

impl Uneven {
    pub fn new(rules: &Rules) -> Option<Self> {
        let blocks = rules.blocks();
        if !rules.is_uneven() || rules.modulus().is_some() || blocks > MOST_BLOCKS {
            return None;
        }
        let steps = Steps::new(&rules.clone().with_blocks(2).ok()?)?;
        let symbols = 1..=rules.alphabet().len() as u8;
        let mut kernel = Self {
            steps: symbols.map(|symbol| steps.of(symbol) as usize).collect(),
            reach: steps.reach as usize,
            blocks,
            rows: blocks * (blocks + 1) / 2,
            points: vec![0],
            places: Vec::new(),
            words: Vec::new(),
        };
        kernel.grow();
        kernel.flip(0);
        Some(kernel)
    }

    #[cold]
    fn grow(&mut self) {
        let cells = self.places.len() / self.blocks;
        for cell in cells..cells + 256 {
            for j in 1..=self.blocks {
                let word = (cell / j / 64 + 1) * self.rows + j * (j - 1) / 2 + cell % j;
                self.places.push((word as u32, (cell / j % 64) as u32));
            }
        }
        self.words.resize((cells / 64 + 5) * self.rows, 0);
    }

    #[inline(always)]
    fn flip(&mut self, cell: usize) {
        for &(word, bit) in &self.places[cell * self.blocks..][..self.blocks] {
            self.words[word as usize] ^= 1 << (bit % 64);
        }
    }

    #[inline(always)]
    fn ends_slap(&self, cell: usize) -> bool {
        let places = &self.places[cell * self.blocks..][..self.blocks];
        let (mut slaps, mut back, mut tested) = (0, 0, 0);
        while tested < cell {
            let mut all = u64::MAX;
            for &(word, bit) in places {
                let at = word as usize - back;
                let pair =
                    u128::from(self.words[at]) << 64 | u128::from(self.words[at - self.rows]);
                all &= (pair >> (bit % 64)) as u64;
            }
            slaps |= all;
            (back, tested) = (back + self.rows, tested + 64 * self.blocks);
        }
        slaps != 0
    }
}

impl Kernel for Uneven {
    #[inline(always)]
    fn put<L: Lanes>(&mut self, length: usize, slot: u8) {
        for forgotten in length..self.points.len() {
            self.flip(self.points[forgotten]);
        }
        self.points.truncate(length);
        let point = self.points[length - 1] + self.steps[usize::from(slot)];
        if (point + self.reach) * self.blocks >= self.places.len() {
            self.grow();
        }
        self.points.push(point);
        self.flip(point);
    }

    #[inline(always)]
    fn play<L: Lanes>(&mut self, length: usize, slot: u8) -> u64 {
        self.put::<L>(length, slot);
        let mut legal = 0;
        for step in self.steps.iter().rev() {
            legal = 2 * legal + u64::from(!self.ends_slap(self.points[length] + step));
        }
        legal
    }

    #[inline(always)]
    fn cost(&self, length: usize) -> usize {
        self.steps.len() * (2 * self.blocks + self.points[length] / 32)
    }
}
