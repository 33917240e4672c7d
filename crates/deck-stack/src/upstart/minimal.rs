//! Finding the masks of a list that contain no other mask of it.
//!
//! A short list is compared pair by pair. A long one is drawn into a bitmap of all masks, where
//! one sweep marks every mask that contains a listed one.

/// The places in a word whose number lacks bit 0, bit 1, and so on.
const WITHOUT_BIT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// Working space for the bitmaps.
#[derive(Default)]
pub(super) struct Sieve {
    /// The masks that contain or equal a listed one.
    reached: Vec<u64>,
    /// Those that contain a smaller one.
    beaten: Vec<u64>,
}

impl Sieve {
    /// Leaves the minimal masks, each once, ascending. Masks have `width` bits.
    pub fn keep_minimal(&mut self, masks: &mut Vec<u32>, width: usize) {
        let words = (1usize << width).div_ceil(64);
        if masks.len() > 8 + words / 2 {
            self.by_bitmap(masks, words);
        } else {
            by_pairs(masks);
        }
    }

    fn by_bitmap(&mut self, masks: &mut Vec<u32>, words: usize) {
        let Self { reached, beaten } = self;
        reached.clear();
        reached.resize(words, 0);
        beaten.resize(words, 0);
        for mask in masks.drain(..) {
            reached[mask as usize / 64] |= 1 << (mask % 64);
        }
        for (reached, beaten) in reached.iter_mut().zip(beaten.iter_mut()) {
            *beaten = 0;
            for (bit, without) in WITHOUT_BIT.into_iter().enumerate() {
                let larger = (*reached & without) << (1 << bit);
                *reached |= larger;
                *beaten |= larger;
            }
        }
        // The higher bits of a mask choose its word.
        for word in 0..words {
            let mut bits = word;
            let mut smaller = 0;
            while bits != 0 {
                let lowest = bits & bits.wrapping_neg();
                smaller |= reached[word - lowest];
                bits -= lowest;
            }
            let mut minimal = reached[word] & !(beaten[word] | smaller);
            reached[word] |= smaller;
            while minimal != 0 {
                masks.push(word as u32 * 64 + minimal.trailing_zeros());
                minimal &= minimal - 1;
            }
        }
    }
}

fn by_pairs(masks: &mut Vec<u32>) {
    // A mask sorts after every mask that it contains.
    masks.sort_unstable();
    let mut kept = 0;
    for i in 0..masks.len() {
        let mask = masks[i];
        let beaten = (masks[..kept].iter()).fold(false, |any, &other| any | (other & !mask == 0));
        masks[kept] = mask;
        kept += usize::from(!beaten);
    }
    masks.truncate(kept);
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn both_ways_keep_exactly_the_minimal_masks() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut sieve = Sieve::default();
        for _ in 0..2000 {
            let (width, len) = (random.random_range(1..14), random.random_range(0..120));
            let mut masks: Vec<u32> = (0..len)
                .map(|_| random.random_range(0..1 << width))
                .collect();
            let mut expected = masks.clone();
            expected.retain(|&mask| masks.iter().all(|&m| m == mask || m & !mask != 0));
            expected.sort();
            expected.dedup();
            sieve.keep_minimal(&mut masks, width);
            assert_eq!(masks, expected);
        }
    }
}
