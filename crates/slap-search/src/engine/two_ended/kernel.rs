//! The two-ended kernel, compiled for each mode and mask width, and how one is picked.

use super::node::{DENSE, Node, SKELETON, Setting, Side, WHOLE};
use crate::Simd;
use crate::chain::End;
use crate::engine::base::{ENDLESS, Level, Levels, Moves};
use crate::engine::finisher::Stub;
use crate::simd::{Lanes, Portable, Vectorized};
use crate::steps::Steps;
use crate::units::{Family, Scheme, Space, Walk};

const BATCHES_IN_A_BURST: usize = 1024;

/// A kernel for one family of units.
pub(crate) struct Kernel<'a> {
    pub steps: &'a Steps,
    pub family: Family,
    pub mode: u8,
    pub setting: Setting,
    /// Words in `barred` and `far`.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub width: usize,
    /// Words in `behind`.
    pub behind: usize,
    /// Words in a node, and in its stub.
    pub words: (usize, usize),
    plant: fn(&Kernel, &[(End, i32)], &mut Level) -> bool,
    /// Gives the nodes made, and whether the levels have run dry.
    pub(super) burst: fn(Simd, Burst) -> (u64, bool),
    scratch: Level,
}

/// What a unit starts as.
pub(crate) enum Root {
    /// A node's words.
    Open(Vec<i32>),
    /// It is ready for the finisher as it is.
    Ripe(Stub),
}

/// A stretch of work, which ends early when `ripe` is full.
pub(super) struct Burst<'a> {
    pub setting: Setting,
    pub levels: &'a mut Levels,
    pub ripe: &'a mut Level,
    pub drain: bool,
}

impl<'a> Kernel<'a> {
    /// The kernel for a family of an anchored scheme.
    pub fn new(space: &'a Space, family: Family, bar: usize) -> Option<Self> {
        // Narrow masks are quicker, but `behind` should span half a sequence. For whole sequences the
        // span is only a guess, and few nodes outgrow five words before it passes seven.
        let fits = |kernel: &Self| {
            let words = match (kernel.mode, kernel.behind) {
                (WHOLE, 5) => 7,
                (_, words) => words as i32,
            };
            64 * words >= kernel.setting.span + kernel.setting.reach
        };
        let kernels = Self::every_width(space, family, bar).into_iter();
        kernels.reduce(|narrow, wide| if fits(&narrow) { narrow } else { wide })
    }

    /// The kernels that can search a family, narrowest first. Each is sound at any span.
    pub fn every_width(space: &'a Space, family: Family, bar: usize) -> Vec<Self> {
        let (Some(steps), Some(&anchor)) = (&space.steps, space.scheme.anchor()) else {
            return Vec::new();
        };
        let (span, walk) = match space.scheme {
            Scheme::Thinned { span, walk, .. } => (span, walk),
            // Long sequences favour the larger cards.
            _ => (bar as i32 * steps.reach * 2 / 3, Walk::new(0, 1, 0)),
        };
        let setting = Setting {
            steps: steps.mask,
            reach: steps.reach,
            anchor,
            walk,
            span,
            goal: span,
        };
        let builds: &[fn(&'a Steps, Family, Setting) -> Self] = match (space.scheme, family) {
            (Scheme::Thinned { .. }, Family::Main) => &[
                Self::build::<SKELETON, 4, 5>,
                Self::build::<SKELETON, 5, 7>,
                Self::build::<SKELETON, 7, 10>,
            ],
            (_, Family::Dense) => &[Self::build::<DENSE, 4, 7>],
            _ => &[Self::build::<WHOLE, 3, 5>, Self::build::<WHOLE, 5, 9>],
        };
        let mut kernels: Vec<_> = builds
            .iter()
            .map(|build| build(steps, family, setting))
            .collect();
        kernels.iter_mut().for_each(|kernel| kernel.aim(bar));
        kernels
    }

    fn build<const MODE: u8, const W: usize, const B: usize>(
        steps: &'a Steps,
        family: Family,
        setting: Setting,
    ) -> Self {
        let words = Node::<Portable, MODE, W, B>::WORDS;
        Self {
            steps,
            family,
            mode: MODE,
            setting,
            width: W,
            behind: B,
            words: (words, Node::<Portable, MODE, W, B>::STUB_WORDS),
            plant: plant::<MODE, W, B>,
            burst: |simd, burst| simd.run(Compiled::<MODE, W, B>(burst)),
            scratch: Level::new(words),
        }
    }

    /// Sets the goal to sequences of `bar` cards.
    pub fn aim(&mut self, bar: usize) {
        let Setting { anchor, walk, .. } = self.setting;
        match self.mode {
            WHOLE => self.setting.goal = bar as i32 - anchor.window - 2 * anchor.margin,
            DENSE => self.setting.goal = bar as i32 - walk.cards,
            _ => {}
        }
    }

    /// The cards that are played before the ends take turns.
    pub fn opening(&self) -> usize {
        if self.mode == DENSE {
            1
        } else {
            self.setting.anchor.window as usize
        }
    }

    /// Where a unit starts, unless it is pruned at once.
    pub fn plant(&mut self, moves: &[(End, i32)]) -> Option<Root> {
        let mut scratch = std::mem::replace(&mut self.scratch, Level::new(0));
        scratch.len = 0;
        let ripe = (self.plant)(self, moves, &mut scratch);
        self.scratch = scratch;
        if self.scratch.len > 0 {
            let words = self.scratch.columns.iter().map(|column| column.0[0]);
            return Some(Root::Open(words.collect()));
        }
        ripe.then(|| Root::Ripe(Stub::from_moves(moves, self.fills())))
    }

    /// Whether its nodes are skeletons, for the finisher to fill in.
    pub fn fills(&self) -> bool {
        self.mode == SKELETON
    }
}

/// Plays a unit's moves. Appends the node to `open` if it is open, and says whether it is ripe.
fn plant<const MODE: u8, const W: usize, const B: usize>(
    kernel: &Kernel,
    moves: &[(End, i32)],
    open: &mut Level,
) -> bool {
    let word = Portable;
    let Setting {
        anchor,
        walk,
        reach,
        ..
    } = kernel.setting;
    let side = Side {
        behind: [word(0); B],
        barred: [word(0); W],
        far: [word(0); W],
        room: word(ENDLESS),
        surplus: word(-anchor.margin),
        code: word(0),
    };
    let mut node = Node::<_, MODE, W, B> {
        span: word(0),
        active: side,
        other: side,
        mark: word(if MODE == DENSE { 0 } else { i32::MIN }),
        untried: word(0),
    };
    if MODE == DENSE {
        node.active.surplus = word(-walk.cards);
        (node.other.surplus, node.other.code) = (word(0), word(-ENDLESS));
    }
    let mut active = End::Right;
    for (i, &(end, step)) in moves.iter().enumerate() {
        if std::mem::replace(&mut active, end) != end {
            std::mem::swap(&mut node.active, &mut node.other);
        }
        node.play(word(step), &kernel.setting);
        if node.active.room.0 < 0 {
            return false;
        }
        if i == 0 {
            // The first point's own reflection has crossed from neither end.
            node.other.far[0] = word(1 << (step - 1));
            node.other.barred[0] = node.other.far[0];
            if MODE == SKELETON {
                node.other.barred[0].0 |= (1 << (reach - step)) - 1;
            }
        }
        if MODE != DENSE && i + 1 == kernel.opening() {
            node.active.surplus = side.surplus;
            node.other.code = anchor.reversed(node.active.code);
            node.mark = anchor.rank(node.active.code);
        }
    }
    let verdict = node.judge(&kernel.setting);
    node.append(open, verdict.open, true);
    verdict.ripe != 0
}

struct Compiled<'a, const MODE: u8, const W: usize, const B: usize>(Burst<'a>);

impl<const MODE: u8, const W: usize, const B: usize> Vectorized for Compiled<'_, MODE, W, B> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run<L: Lanes>(self) -> (u64, bool) {
        let Burst {
            setting,
            levels,
            ripe,
            drain,
        } = self.0;
        let (mut nodes, mut batch) = (0, Moves::new());
        for _ in 0..BATCHES_IN_A_BURST {
            let Some((_, level, next)) = levels.next(drain) else {
                return (nodes, true);
            };
            level.deal(&mut batch);
            nodes += batch.len as u64;
            for at in (0..batch.len).step_by(L::COUNT) {
                let (lanes, step, parents) = batch.vector(at, level, Node::<L, MODE, W, B>::WORDS);
                let mut node = Node::<L, MODE, W, B>::read(parents);
                node.play(step, &setting);
                let verdict = node.judge(&setting);
                if L::skips(verdict.open | verdict.ripe) {
                    continue;
                }
                node.append(next, lanes & verdict.open, true);
                if lanes & verdict.ripe != 0 {
                    node.append(ripe, lanes & verdict.ripe, false);
                }
            }
            if ripe.is_full() {
                break;
            }
        }
        (nodes, false)
    }
}
