//! Walks, grown at their right end alone until they are complete.
//!
//! Nearly every walk dies before it has the cards that it needs, and until then its left end plays no
//! part. So a node here is a third the size of a two-ended one. The few complete walks go on to the
//! two-ended kernel, as units.

use crate::engine::base::{BeforeWall, Ending, Engine, Level, Levels, Reader, Slice, room};
use crate::engine::two_ended::TwoEnded;
use crate::simd::{Lanes, Portable, Vectorized, shift_down, shift_up};
use crate::steps::Steps;
use crate::tally::Tally;
use crate::units::{Family, STOP, Scheme, Space, Unit, Walk};
use crate::{Error, Simd};

const BATCHES_IN_A_BURST: usize = 1024;
const ROOM: usize = room(256);
/// Words in `barred`. Cutting it off only forgets constraints.
const W: usize = 3;

/// Both masks run over the distance `d` from the walk's last point, at bit `d - 1`:
///
/// ```text
///    start                         last point
///        o--o-o-----o---o------o--------O . x . . x x . x . . x
///        <---------- behind -----------   ------- barred ----->
/// ```
#[derive(Clone, Copy)]
struct Node<L, const B: usize> {
    behind: [L; B],
    barred: [L; W],
    height: L,
    /// The greatest height that the walk may have.
    ceiling: L,
    /// The steps still to be tried.
    untried: L,
}

/// What every node shares.
#[derive(Clone, Copy)]
struct Setting {
    /// Bit `s - 1` for each step `s`.
    steps: i32,
    reach: i32,
    walk: Walk,
}

impl<L: Lanes, const B: usize> Node<L, B> {
    const WORDS: usize = B + W + 3;

    #[inline(always)]
    fn play(&mut self, step: L, walk: &Walk) {
        shift_up(&mut self.behind, step);
        self.behind[0] = self.behind[0] | L::splat(1).shl(step - L::splat(1));
        shift_down(&mut self.barred, step);
        for i in 0..W {
            self.barred[i] = self.barred[i] | self.behind[i];
        }
        self.height = self.height + step.shl(L::splat(4)) - L::splat(walk.mean);
        self.ceiling = self.ceiling.max(L::splat(-walk.deficit) - self.height);
    }

    /// Lists the steps of a node with so many `cards`. Returns the lanes to grow here, and the lanes
    /// to hand on.
    #[inline(always)]
    fn judge(&mut self, cards: i32, setting: &Setting) -> (u32, u32) {
        let Setting { steps, reach, walk } = *setting;
        let longest = (self.ceiling - self.height + L::splat(walk.mean)).shr(L::splat(4));
        self.untried = (longest.low_bits() & L::splat(steps)).without(self.barred[0]);

        // The walk's last cards need free cells before the wall.
        let room = BeforeWall::new([self.barred[0], self.barred[1]], reach).room_in_cards();
        let dead = room.lt(L::splat(walk.cards - cards)) | self.untried.is_zero();

        // Above this height the span is too great for `behind` to hold all of a child's points.
        let too_wide = L::splat(16 * (32 * B as i32 - reach) - cards * walk.mean).lt(self.height);
        let last_height = if cards < walk.cards {
            i32::MIN
        } else {
            1 - walk.deficit
        };
        let hand_on = too_wide | self.height.lt(L::splat(last_height));
        (L::bits(!(dead | hand_on)), L::bits(hand_on))
    }

    #[inline(always)]
    fn read(mut from: Reader<L, ROOM>) -> Self {
        let (behind, barred, [height, ceiling, untried]) = (from.get(), from.get(), from.get());
        Self {
            behind,
            barred,
            height,
            ceiling,
            untried,
        }
    }

    #[inline(always)]
    fn append(&self, level: &mut Level<ROOM>, keep: u32) {
        let mut to = level.append(keep, Self::WORDS);
        to.put(self.behind);
        to.put(self.barred);
        to.put([self.height, self.ceiling, self.untried]);
    }
}

/// A stretch of work, which ends early when `complete` is full. It gives the nodes made, and whether
/// the levels have run dry.
struct Burst<'a, const B: usize> {
    setting: Setting,
    /// A node's depth is its number of cards.
    levels: &'a mut Levels<ROOM>,
    complete: &'a mut Level<ROOM>,
    drain: bool,
}

impl<const B: usize> Vectorized for Burst<'_, B> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run<L: Lanes>(self) -> (u64, bool) {
        let mut nodes = 0;
        for _ in 0..BATCHES_IN_A_BURST {
            let Some((cards, level, next)) = self.levels.next(self.drain) else {
                return (nodes, true);
            };
            let batch = level.take();
            nodes += batch.len() as u64;
            for at in batch.clone().step_by(L::COUNT) {
                let lanes = (1 << (batch.end - at).min(L::COUNT)) - 1;
                let mut node = Node::<L, B>::read(level.read(at, Node::<L, B>::WORDS));
                let step = node.untried.trailing_zeros() + L::splat(1);
                node.untried = node.untried & (node.untried - L::splat(1));
                node.append(level, lanes & L::bits(!node.untried.is_zero()));
                node.play(step, &self.setting.walk);
                let (open, complete) = node.judge(cards as i32 + 1, &self.setting);
                if L::skips(open | complete) {
                    continue;
                }
                node.append(next, lanes & open);
                if lanes & complete != 0 {
                    self.complete.append(lanes & complete, B).put(node.behind);
                }
            }
            if self.complete.is_full() {
                break;
            }
        }
        (nodes, false)
    }
}

/// The engine for the dense family of a thinned scheme, with `B` words for a walk's points.
pub(super) struct Walks<'a, const B: usize> {
    steps: &'a Steps,
    setting: Setting,
    simd: Simd,
    levels: Levels<ROOM>,
    complete: Level<ROOM>,
    two_ended: TwoEnded<'a>,
}

impl<'a, const B: usize> Walks<'a, B> {
    pub fn new(space: &'a Space, bar: usize, simd: Simd) -> Option<Self> {
        let (Some(steps), Scheme::Thinned { walk, .. }) = (&space.steps, space.scheme) else {
            return None;
        };
        Some(Self {
            steps,
            setting: Setting {
                steps: steps.mask,
                reach: steps.reach,
                walk,
            },
            simd,
            levels: Levels::new(Node::<Portable, B>::WORDS),
            complete: Level::new(B),
            two_ended: TwoEnded::new(space, Family::Dense, bar, simd)?,
        })
    }

    /// Starts on a unit, or else adds it to `handed_on`. Returns whether a level is now full.
    fn plant(&mut self, unit: &Unit, handed_on: &mut Vec<Unit>) -> bool {
        if unit.path.contains(&STOP) {
            handed_on.push(unit.clone());
            return false;
        }
        let zero = Portable(0);
        let mut node = Node::<_, B> {
            behind: [zero; B],
            barred: [zero; W],
            height: zero,
            ceiling: zero,
            untried: zero,
        };
        for &symbol in &unit.path {
            node.play(Portable(self.steps.of(symbol)), &self.setting.walk);
        }
        let (open, complete) = node.judge(unit.path.len() as i32, &self.setting);
        handed_on.extend((complete != 0).then(|| unit.clone()));
        let masks = node.behind.into_iter().chain(node.barred);
        let words = masks.chain([node.height, node.ceiling, node.untried]);
        open != 0 && self.levels.push(unit.path.len(), words.map(|word| word.0))
    }

    /// The unit of one of the complete walks.
    fn unit(&self, row: usize) -> Unit {
        let mut points = vec![0];
        for (column, first) in self.complete.columns.iter().zip((1..).step_by(32)) {
            let distances = (0..32).filter(|bit| column.0[row] >> bit & 1 == 1);
            points.extend(distances.map(|bit| -(first + bit)));
        }
        points.reverse();
        Unit {
            path: (self.steps.between(&points)).expect("a walk is made of steps"),
            ..Unit::root(Family::Dense)
        }
    }
}

impl<const B: usize> Engine for Walks<'_, B> {
    fn run(&mut self, units: &[Unit], tally: &mut Tally, slice: &Slice) -> Result<Ending, Error> {
        const HANDED_ON_AT_ONCE: usize = 1024;
        self.levels.clear();
        let mut units = units.iter().filter(|unit| unit.family == Family::Dense);
        let (mut dry, mut drain, mut handed_on) = (true, false, Vec::new());
        while !(dry && drain) {
            while dry && !drain {
                match units.next() {
                    Some(unit) => {
                        tally.nodes += 1;
                        dry = !self.plant(unit, &mut handed_on);
                    }
                    None => drain = true,
                }
            }
            self.complete.len = 0;
            let nodes;
            (nodes, dry) = self.simd.run(Burst::<B> {
                setting: self.setting,
                levels: &mut self.levels,
                complete: &mut self.complete,
                drain,
            });
            tally.nodes += nodes;
            handed_on.extend((0..self.complete.len).map(|row| self.unit(row)));
            if handed_on.len() >= HANDED_ON_AT_ONCE {
                let units = std::mem::take(&mut handed_on);
                if self.two_ended.run(&units, tally, slice)? == Ending::Abandoned {
                    return Ok(Ending::Abandoned);
                }
            }
            if !(dry && drain) && slice.is_over(tally) {
                return Ok(Ending::Abandoned);
            }
        }
        self.two_ended.run(&handed_on, tally, slice)
    }
}
