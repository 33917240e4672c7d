//! The hot loop: a depth-first search that runs until it meets a node that needs more thought.

use super::equal::Equal;
use super::kernel::{General, Kernel};
use super::means::{self, Means};
use super::ranks::Ranks;
use super::uneven::Uneven;
use crate::chain::{Chain, End, Symbols};
use crate::simd::{Lanes, Portable, Vectorized};
use crate::tally::{Keep, Tally};
use crate::{Rules, Simd};

/// Work, as [`Kernel::cost`] counts it, between looks at the clock.
const WORK_BETWEEN_LOOKS: usize = 400_000;
/// The room of a node that has not been turned.
pub(super) const UNKNOWN: usize = u32::MAX as usize / 2;

#[derive(Clone)]
enum AnyKernel {
    Squares(Box<Equal<true, false, false>>),
    ModularSquares(Box<Equal<true, true, false>>),
    Equal(Box<Equal<false, true, false>>),
    AbelianSquares(Box<Equal<true, false, true>>),
    Abelian(Box<Equal<false, false, true>>),
    Means(Box<Means>),
    Uneven(Uneven),
    General(Box<General>),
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
    /// A node of this length has its children and theirs counted, and not visited. It is 0, or the floor.
    pub last: usize,
}

impl Watch {
    pub fn new(floor: usize, bar: usize) -> Self {
        Self {
            floor,
            bar,
            last: 0,
        }
    }
}

#[derive(Clone)]
pub(super) struct Stack {
    rules: Rules,
    kernel: AnyKernel,
    /// At this length the general kernel takes over.
    exact_length: usize,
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
                .or_else(|| Some(AnyKernel::AbelianSquares(Box::new(Equal::new(rules)?))))
                .or_else(|| Some(AnyKernel::Abelian(Box::new(Equal::new(rules)?))))
                .or_else(|| Some(AnyKernel::Means(Box::new(Means::new(rules)?))))
                .or_else(|| Uneven::new(rules).map(AnyKernel::Uneven))
        };
        let kernel = (!general).then(special).flatten();
        let (slots, exact_length) = match &kernel {
            Some(AnyKernel::Squares(kernel)) => (kernel.slots.clone(), usize::MAX),
            Some(AnyKernel::ModularSquares(kernel)) => (kernel.slots.clone(), usize::MAX),
            Some(AnyKernel::Equal(kernel)) => (kernel.slots.clone(), usize::MAX),
            Some(AnyKernel::AbelianSquares(kernel)) => {
                (kernel.slots.clone(), kernel.exact_length())
            }
            Some(AnyKernel::Abelian(kernel)) => (kernel.slots.clone(), kernel.exact_length()),
            Some(AnyKernel::Means(kernel)) => (kernel.slots.clone(), means::EXACT_LENGTH),
            _ => ((0..rules.alphabet().len() as u8).collect(), usize::MAX),
        };
        let mut symbols = [0; 64];
        for (&slot, symbol) in slots.iter().zip(1..) {
            symbols[usize::from(slot)] = symbol;
        }
        let path = Path {
            slots,
            symbols,
            frames: vec![Frame::default(); 4],
            length: 0,
            root: 0,
            deepest: 0,
            work: 0,
        };
        Self {
            kernel: kernel.unwrap_or_else(|| path.general(rules)),
            rules: rules.clone(),
            exact_length,
            simd,
            path,
        }
    }

    /// Visits an unslapped sequence, which is not empty, and makes it the root.
    pub fn plant(&mut self, symbols: impl Iterator<Item = u8>, ranks: &Ranks) {
        let (path, mut code) = (&mut self.path, 0);
        path.length = 0;
        for symbol in symbols {
            path.length += 1;
            path.make_room(path.length);
            code = ranks.slide(code, symbol);
            let frame = &mut path.frames[path.length];
            (frame.slot, frame.code) = (path.slots[usize::from(symbol) - 1], code);
        }
        path.frames[path.length].visits += 1;
        self.run(Order::Enter { known: 0 });
    }

    /// The same for the current node of `other`, from its last card to its first. `code` is that
    /// of the window that it then ends with.
    pub fn plant_reversed(&mut self, other: &Path, code: u32) {
        let (path, length) = (&mut self.path, other.length);
        path.make_room(length);
        let from = other.frames[1..=length].iter().rev();
        for (frame, from) in path.frames[1..].iter_mut().zip(from) {
            frame.slot = from.slot;
        }
        path.frames[length].code = code;
        path.frames[length].visits += 1;
        path.length = length;
        self.run(Order::Enter { known: 0 });
    }

    /// Makes the root's parent the root, with the children that come after the old one untried.
    pub fn back_out(&mut self) {
        let (parent, slot) = (self.path.root - 1, self.path.frames[self.path.root].slot);
        self.path.length = parent;
        self.run(Order::Enter { known: parent - 1 });
        self.path.frames[parent].untried &= !1 << slot;
    }

    /// Visits nodes until one is watched for or it is time to look at the clock, and says whether it
    /// stopped at a node. If not, there are no more below the root.
    pub fn advance(&mut self, mut watch: Watch, ranks: &mut Ranks) -> bool {
        self.keep_exact();
        if watch.last >= self.exact_length {
            watch = Watch::new(watch.last + 2, 0);
        }
        watch.floor = watch.floor.min(self.exact_length);
        watch.bar = watch.bar.min(self.exact_length);
        self.run(Order::Advance(watch, ranks))
    }

    /// The cards that can follow an unslapped sequence, of which the first `known` were followed last.
    pub fn follow(&mut self, symbols: &[u8], known: usize) -> Symbols {
        let (path, length) = (&mut self.path, symbols.len());
        path.make_room(length);
        for (frame, &symbol) in path.frames[known + 1..].iter_mut().zip(&symbols[known..]) {
            frame.slot = path.slots[usize::from(symbol) - 1];
        }
        path.length = length;
        let mut slots = u64::MAX;
        if let Some(parent) = length.checked_sub(1) {
            self.run(Order::Enter {
                known: known.min(parent),
            });
            (slots, self.path.work) = (self.path.frames[length].untried, 0);
        }
        let all = self.path.slots.iter().rev();
        Symbols(all.fold(0, |legal, slot| legal << 1 | slots >> slot & 1))
    }

    fn keep_exact(&mut self) {
        if self.path.length >= self.exact_length {
            (self.kernel, self.exact_length) = (self.path.general(&self.rules), usize::MAX);
        }
    }

    fn run(&mut self, order: Order) -> bool {
        self.keep_exact();
        let (path, simd) = (&mut self.path, self.simd);
        match &mut self.kernel {
            AnyKernel::Squares(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::ModularSquares(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::Equal(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::AbelianSquares(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::Abelian(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::Means(kernel) => simd.run(Run(path, &mut **kernel, order)),
            AnyKernel::Uneven(kernel) => simd.run(Run(path, kernel, order)),
            AnyKernel::General(kernel) => Run(path, &mut **kernel, order).run::<Portable>(),
        }
    }
}

impl Path {
    #[inline(always)]
    fn make_room(&mut self, length: usize) {
        if length + 3 >= self.frames.len() {
            self.grow(length);
        }
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.frames.resize(2 * length + 8, Frame::default());
    }

    /// The general kernel, at the current node.
    #[cold]
    fn general(&self, rules: &Rules) -> AnyKernel {
        let (mut chain, slots) = (Chain::new(rules), self.slots.clone());
        self.symbols()
            .for_each(|symbol| chain.push(End::Right, symbol));
        AnyKernel::General(Box::new(General { chain, slots }))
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
        kernel.put_all::<L>(known + 1, unknown.map(|frame| frame.slot));
        let frame = &mut self.frames[length];
        for prepared in length - 1..length + 1 {
            if prepared == length {
                frame.untried = kernel.play::<L>(length, frame.slot);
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
            let mut untried = kernel.play::<L>(length + 1, slot);
            self.frames[length + 1].visits += 1;
            (deepest, work) = (deepest.max(length + 1), work + kernel.cost(length + 1));
            let watched = watch.floor.max(watch.bar.saturating_sub(room as usize));
            let mut stops = length + 1 >= watched || work > WORK_BETWEEN_LOOKS;
            if stops && length + 1 == watch.last {
                kernel.prepare::<L>(length + 1);
                let further = kernel.grandchildren::<L>(length + 1, untried);
                self.frames[length + 2].visits += u64::from(untried.count_ones());
                self.frames[length + 3].visits += u64::from(further);
                work += untried.count_ones() as usize * kernel.cost(length + 1);
                (untried, stops) = (0, work > WORK_BETWEEN_LOOKS);
            }
            if untried == 0 && !stops {
                continue;
            }
            let child = &mut self.frames[length + 1];
            (child.untried, child.code, child.room, child.slot) = (untried, code, room, slot);
            length += 1;
            kernel.prepare::<L>(length);
            self.make_room(length);
            if stops {
                break true;
            }
        };
        (self.length, self.deepest, self.work) = (length, deepest, work);
        stopped
    }
}

enum Order<'a, 'b> {
    /// Makes the current node the root. The kernel holds its first `known` cards already.
    Enter {
        known: usize,
    },
    Advance(Watch, &'a mut Ranks<'b>),
}

struct Run<'a, 'b, K>(&'a mut Path, &'a mut K, Order<'a, 'b>);

impl<K: Kernel> Vectorized for Run<'_, '_, K> {
    type Output = bool;
    const GAINS_FROM_LATER: bool = false;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self(path, kernel, order) = self;
        match order {
            Order::Enter { known } => {
                path.enter::<L>(kernel, known);
                true
            }
            Order::Advance(watch, ranks) => path.advance::<L>(kernel, ranks, watch),
        }
    }
}
