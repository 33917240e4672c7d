//! The values of every multiset smaller than a hand, computed once for all the hands that hold it.
//!
//! A whole hand's values are never stored: its last operation only marks the targets that it hits.

use std::ops::RangeInclusive;

use card_core::{Control, Stop, memory};
use rayon::prelude::*;

use super::lattice::Lattice;

/// Tables that would need more than this are not built, and hands are solved one by one.
const MAX_BYTES: usize = 1 << 30;
/// How many of a size's tables are built first, to foresee the rest.
const SAMPLES: usize = 32;

/// Which targets of a range are hit.
pub(crate) struct Marks {
    pub low: i64,
    pub high: i64,
    /// One for each target, and a last one that takes the misses, to spare a branch.
    hits: Vec<bool>,
}

impl Marks {
    pub fn new(targets: &RangeInclusive<i64>) -> Self {
        let (low, high) = (*targets.start(), *targets.end());
        let hits = vec![false; high.abs_diff(low) as usize + 2];
        Self { low, high, hits }
    }

    /// A function that marks a value. It holds its own copies, which can stay in registers.
    #[inline(always)]
    pub fn marker(&mut self) -> impl FnMut(i64) {
        let (low, hits) = (self.low, &mut self.hits[..]);
        let spare = hits.len().checked_sub(1).expect("there is a spare mark") as u64;
        move |value| hits[(value.wrapping_sub(low) as u64).min(spare) as usize] = true
    }

    /// The mark for 0, if that is a target.
    pub fn zero(&mut self) -> Option<&mut bool> {
        let place = self.low.unsigned_abs() as usize;
        (self.low <= 0 && self.high >= 0).then(|| &mut self.hits[place])
    }

    pub fn clear(&mut self) {
        self.hits.fill(false);
    }

    pub fn hits(&self) -> &[bool] {
        &self.hits[..self.hits.len() - 1]
    }
}

/// The values of the smaller and the larger side of a split.
pub(super) type Pair<'a> = [&'a [u64]; 2];

/// Values packed in 64 bits, and the operations on lists of them.
pub(super) trait Arithmetic: Sync {
    /// Nothing overflows while the stored multisets' cards, each plus one, multiply to less.
    const ROOM: u128;

    fn card(&self, card: i64) -> u64;

    /// The values that come from joining these pairs of lists, ascending.
    fn table(&self, pairs: &[Pair], control: &Control) -> Result<Box<[u64]>, Stop>;

    /// Marks what comes from joining two lists.
    fn mark_joins(&self, small: &[u64], large: &[u64], marks: &mut Marks);
}

/// Before a pair of long lists is joined: stops if told to, and makes room for all that they make.
pub(super) fn prepare(values: &mut Vec<u64>, pair: Pair, control: &Control) -> Result<(), Stop> {
    match (pair[0].len() * 6).saturating_mul(pair[1].len()) {
        ..4096 => Ok(()),
        most => control
            .proceed()
            .and_then(|()| memory::reserve(values, most)),
    }
}

/// Marks the targets that the hand of this number makes.
type Marker<'a> = Box<dyn Fn(usize, &mut Marks) + Sync + 'a>;

/// For hands of two cards or more. `None` if the values or the tables would be too large.
pub(super) fn build<'a, A: Arithmetic + 'a>(
    arithmetic: A,
    lattice: &'a Lattice,
    control: &Control,
) -> Result<Option<Marker<'a>>, Stop> {
    let cards = lattice.groups.iter().rev();
    let cards = cards.flat_map(|&(card, copies)| std::iter::repeat_n(card as u128 + 1, copies));
    let highest = cards.take(lattice.hand_size - 1);
    if highest.fold(1, u128::saturating_mul) >= A::ROOM {
        return Ok(None);
    }
    let single = |&(card, _): &(i64, usize)| Box::from([arithmetic.card(card)]);
    // By size, then by number.
    let mut tables = vec![
        Vec::new(),
        Vec::from_iter(lattice.groups.iter().map(single)),
    ];
    for size in 2..lattice.hand_size {
        let count = lattice.count(size);
        let table = |number| {
            control.proceed()?;
            let splits = lattice.splits(size, number);
            let pairs = splits.map(|split| split.map(|(size, number)| &*tables[size][number]));
            let table = arithmetic.table(&Vec::from_iter(pairs), control);
            table.inspect(|_| control.advance(1))
        };
        control.begin(format!("values of {size} cards"), count as u64);
        if count > SAMPLES {
            let samples = (0..SAMPLES).into_par_iter();
            let lengths = samples.map(|i| Ok(table((2 * i + 1) * count / (2 * SAMPLES))?.len()));
            let values = lengths.sum::<Result<usize, Stop>>()? / SAMPLES;
            if values.saturating_mul(count) > MAX_BYTES / size_of::<u64>() {
                return Ok(None);
            }
            memory::claim(values * count * size_of::<u64>())?;
        }
        let mut level = memory::filled(Box::default(), count)?;
        let fill = |(number, place): (usize, &mut _)| table(number).map(|table| *place = table);
        level.par_iter_mut().enumerate().try_for_each(fill)?;
        tables.push(level);
    }
    Ok(Some(Box::new(move |hand, marks| {
        for split in lattice.splits(lattice.hand_size, hand) {
            let [small, large] = split.map(|(size, number)| &*tables[size][number]);
            arithmetic.mark_joins(small, large, marks);
        }
    })))
}
