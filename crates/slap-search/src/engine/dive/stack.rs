//! The hot loop: a depth-first search that runs until it meets a node that needs more thought.

use super::equal::Equal;
use super::kernel::Kernel;
use super::ranks::Ranks;
use super::uneven::Uneven;
use crate::chain::Chain;
use crate::simd::{Lanes, Portable, Vectorized};
use crate::tally::{Keep, Tally};
use crate::{Rules, Simd};

/// Work, as [`Kernel::cost`] counts it, between looks at the clock.
const WORK_BETWEEN_LOOKS: usize = 400_000;
/// The room of a node that has not been turned.
pub(super) const UNKNOWN: usize = u32::MAX as usize / 2;

#[derive(Clone)]
enum AnyKernel {
    Squares(Box<Equal<true, false>>),
    ModularSquares(Box<Equal<true, true>>),
    Equal(Box<Equal<false, true>>),
    Uneven(Uneven),
    General(Chain),
}

/// The node of one length.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The slots of the children that are still to be visited.
    untried: u64,
    /// The code of the last window.
    code: u32,
    /// The most cards that the other end can gain. It can only fall on the way down.
    room: u32,
    /// How many nodes of this length have been visited.
    visits: u64,
    slot: u8,
}

/// Which nodes end a run of the loop: those of at least `floor` cards that have room to reach `bar`.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub floor: usize,
    pub bar: usize,
}

#[derive(Clone)]
pub(super) struct Stack {
    kernel: AnyKernel,
    simd: Simd,
    pub path: Path,
}

/// The way from the empty sequence to the current node.
#[derive(Clone)]
pub(super) struct Path {
    /// Each symbol's slot, and each slot's symbol.
    slots: Vec<u8>,
    symbols: [u8; 64],
    frames: Vec<Frame>,
    pub length: usize,
    /// The search does not back out of this length.
    root: usize,
    /// The greatest length visited since the root was entered.
    pub deepest: usize,
    work: usize,
}

impl Stack {
    /// With `general`, it uses no kernel that is made for one kind of rule.
    pub fn new(rules: &Rules, simd: Simd, general: bool) -> Self {
        let special = || {
            (Equal::new(rules).map(|kernel| AnyKernel::Squares(Box::new(kernel))))
                .or_else(|| Some(AnyKernel::ModularSquares(Box::new(Equal::new(rules)?))))
                .or_else(|| Some(AnyKernel::Equal(Box::new(Equal::new(rules)?))))
                .or_else(|| Uneven::new(rules).map(AnyKernel::Uneven))
        };
        let kernel = (!general).then(special).flatten();
        let kernel = kernel.unwrap_or_else(|| AnyKernel::General(Chain::new(rules)));
        let slots = match &kernel {
            AnyKernel::Squares(kernel) => kernel.slots.clone(),
            AnyKernel::ModularSquares(kernel) => kernel.slots.clone(),
            AnyKernel::Equal(kernel) => kernel.slots.clone(),
            _ => (0..rules.alphabet().len() as u8).collect(),
        };
        let mut symbols = [0; 64];
        for (&slot, symbol) in slots.iter().zip(1..) {
            symbols[usize::from(slot)] = symbol;
        }
        let path = Path {
            slots,
            symbols,
            frames: vec![Frame::default(); 2],
            length: 0,
            root: 0,
            deepest: 0,
            work: 0,
        };
        Self { kernel, simd, path }
    }

    /// Visits an unslapped sequence, which is not empty, and makes it the root.
    pub fn plant(&mut self, symbols: impl Iterator<Item = u8>, ranks: &mut Ranks) {
        let (path, mut code) = (&mut self.path, 0);
        path.length = 0;
        for symbol in symbols {
            path.length += 1;
            if path.length + 1 >= path.frames.len() {
                path.grow();
            }
            code = ranks.slide(code, symbol);
            let frame = &mut path.frames[path.length];
            (frame.slot, frame.code) = (path.slots[usize::from(symbol) - 1], code);
        }
        path.frames[path.length].visits += 1;
        self.run(Order::Enter { known: 0 }, ranks);
    }

    /// The same for the current node of `other`, from its last card to its first. `code` is that
    /// of the window that it then ends with.
    pub fn plant_reversed(&mut self, other: &Path, code: u32, ranks: &mut Ranks) {
        let (path, length) = (&mut self.path, other.length);
        while length + 1 >= path.frames.len() {
            path.grow();
        }
        let from = other.frames[1..=length].iter().rev();
        for (frame, from) in path.frames[1..].iter_mut().zip(from) {
            frame.slot = from.slot;
        }
        path.frames[length].code = code;
        path.frames[length].visits += 1;
        path.length = length;
        self.run(Order::Enter { known: 0 }, ranks);
    }

    /// Makes the root's parent the root, with the children that come after the old one untried.
    pub fn back_out(&mut self, ranks: &mut Ranks) {
        let (parent, slot) = (self.path.root - 1, self.path.frames[self.path.root].slot);
        self.path.length = parent;
        self.run(Order::Enter { known: parent - 1 }, ranks);
        self.path.frames[parent].untried &= !1 << slot;
    }

    /// Visits nodes until one is watched for or it is time to look at the clock, and says whether it
    /// stopped at a node. If not, there are no more below the root.
    pub fn advance(&mut self, watch: Watch, ranks: &mut Ranks) -> bool {
        self.run(Order::Advance(watch), ranks)
    }

    fn run(&mut self, order: Order, ranks: &mut Ranks) -> bool {
        let path = &mut self.path;
        match &mut self.kernel {
            AnyKernel::Squares(kernel) => self.simd.run(Run(path, &mut **kernel, ranks, order)),
            AnyKernel::ModularSquares(kernel) => {
                self.simd.run(Run(path, &mut **kernel, ranks, order))
            }
            AnyKernel::Equal(kernel) => self.simd.run(Run(path, &mut **kernel, ranks, order)),
            AnyKernel::Uneven(kernel) => self.simd.run(Run(path, kernel, ranks, order)),
            AnyKernel::General(kernel) => Run(path, kernel, ranks, order).run::<Portable<1>>(),
        }
    }
}

impl Path {
    #[cold]
    fn grow(&mut self) {
        self.frames.resize(2 * self.frames.len(), Frame::default());
    }

    pub fn root(&self) -> usize {
        self.root
    }

    /// The current node's symbols, in the order played.
    pub fn symbols(&self) -> impl DoubleEndedIterator<Item = u8> {
        let frames = self.frames[1..=self.length].iter();
        frames.map(|frame| self.symbols[usize::from(frame.slot) % 64])
    }

    /// Moves back to the parent of the next node, and gives that node's last symbol.
    pub fn next_card(&mut self) -> Option<u8> {
        let has_more = |&length: &usize| self.frames[length].untried != 0;
        self.length = (self.root..=self.length).rev().find(has_more)?;
        Some(self.symbols[self.frames[self.length].untried.trailing_zeros() as usize])
    }

    /// Whether the current node, which has just been visited, has no children.
    pub fn is_dead_end(&self) -> bool {
        self.frames[self.length].untried == 0
    }

    /// Skips the current node's children.
    pub fn prune(&mut self) {
        self.frames[self.length].untried = 0;
    }

    pub fn room(&self) -> usize {
        self.frames[self.length].room as usize
    }

    pub fn limit_room(&mut self, room: usize) {
        self.frames[self.length].room = room.min(self.room()) as u32;
    }

    /// Adds work that was done outside the loop.
    pub fn charge(&mut self, work: usize) {
        self.work += work;
    }

    /// Whether it is time to look at the clock. Asking starts the count again.
    pub fn is_due(&mut self) -> bool {
        let due = self.work > WORK_BETWEEN_LOOKS;
        if due {
            self.work = 0;
        }
        due
    }

    /// Moves the visits so far into the tally.
    pub fn flush(&mut self, tally: &mut Tally) {
        for (length, frame) in self.frames.iter_mut().enumerate() {
            let visits = std::mem::take(&mut frame.visits);
            tally.nodes += visits;
            if tally.keep == Keep::Counts {
                tally.add_count(length, visits);
            }
        }
    }

    #[inline(always)]
    fn enter<L: Lanes>(&mut self, kernel: &mut impl Kernel, known: usize) {
        let length = self.length;
        let unknown = self.frames[known + 1..length].iter();
        kernel.put_all(known + 1, unknown.map(|frame| frame.slot));
        let frame = &mut self.frames[length];
        for prepared in length - 1..length + 1 {
            if prepared == length {
                frame.untried = kernel.play(length, frame.slot);
            }
            kernel.prepare::<L>(prepared);
        }
        frame.room = UNKNOWN as u32;
        (self.root, self.deepest) = (length, length);
        self.work += 2 * (length - known) + 2 * kernel.cost(length);
    }

    #[inline(always)]
    fn advance<L: Lanes>(
        &mut self,
        kernel: &mut impl Kernel,
        ranks: &mut Ranks,
        watch: Watch,
    ) -> bool {
        let (mut length, mut deepest, mut work) = (self.length, self.deepest, self.work);
        let stopped = loop {
            let parent = &mut self.frames[length];
            if parent.untried == 0 {
                if length == self.root {
                    break false;
                }
                length -= 1;
                continue;
            }
            let slot = parent.untried.trailing_zeros() as u8;
            parent.untried &= parent.untried - 1;
            let (code, room) = (parent.code, parent.room);
            let code = ranks.slide(code, self.symbols[usize::from(slot) % 64]);
            if ranks.of(code) < ranks.least {
                continue;
            }
            let untried = kernel.play(length + 1, slot);
            let child = &mut self.frames[length + 1];
            child.visits += 1;
            (deepest, work) = (deepest.max(length + 1), work + kernel.cost(length + 1));
            let watched = watch.floor.max(watch.bar.saturating_sub(room as usize));
            let stops = length + 1 >= watched || work > WORK_BETWEEN_LOOKS;
            if untried == 0 && !stops {
                continue;
            }
            (child.untried, child.code, child.room, child.slot) = (untried, code, room, slot);
            length += 1;
            kernel.prepare::<L>(length);
            if length + 1 >= self.frames.len() {
                self.grow();
            }
            if stops {
                break true;
            }
        };
        (self.length, self.deepest, self.work) = (length, deepest, work);
        stopped
    }
}

enum Order {
    /// Makes the current node the root. The kernel holds its first `known` cards already.
    Enter {
        known: usize,
    },
    Advance(Watch),
}

struct Run<'a, 'b, K>(&'a mut Path, &'a mut K, &'a mut Ranks<'b>, Order);

impl<K: Kernel> Vectorized for Run<'_, '_, K> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self(path, kernel, ranks, order) = self;
        match order {
            Order::Enter { known } => {
                path.enter::<L>(kernel, known);
                true
            }
            Order::Advance(watch) => path.advance::<L>(kernel, ranks, watch),
        }
    }
}
