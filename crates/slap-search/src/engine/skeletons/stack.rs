//! The boards that wait to be judged, newest first, so that few wait at once.

use super::board::Board;
use super::judge::Setting;
use super::round::{BATCH, List, MOST_CHILDREN, Round, Scratch};
use crate::simd::{Lanes, MAX_LANES, Vectorized};

const ROUNDS_IN_A_BURST: usize = 2048;

/// Numbers of boards, in a buffer with room for them all.
#[derive(Default)]
struct Numbers {
    entries: Vec<i32>,
    len: usize,
}

impl Numbers {
    fn push(&mut self, number: i32) {
        self.entries[self.len] = number;
        self.len += 1;
    }

    fn pop(&mut self) -> Option<i32> {
        self.len = self.len.checked_sub(1)?;
        Some(self.entries[self.len])
    }

    #[inline(always)]
    fn lend(&mut self) -> List<'_> {
        List {
            entries: &mut self.entries,
            len: self.len,
        }
    }
}

pub(super) struct Stack<const H: usize> {
    boards: Vec<Board<H>>,
    waiting: Numbers,
    spare: Numbers,
    scratch: Box<Scratch>,
    /// The boards for the finisher.
    pub ripe: Vec<Board<H>>,
}

impl<const H: usize> Stack<H> {
    pub fn new() -> Self {
        Self {
            boards: vec![Board::EMPTY],
            waiting: Numbers::default(),
            spare: Numbers::default(),
            scratch: Box::new(Scratch::new()),
            ripe: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len
    }

    pub fn clear(&mut self) {
        self.ripe.clear();
        while let Some(number) = self.waiting.pop() {
            self.spare.push(number);
        }
    }

    pub fn push(&mut self, board: Board<H>) {
        self.make_room();
        let number = self.spare.pop().expect("room was made");
        self.boards[number as usize] = board;
        self.waiting.push(number);
    }

    /// Leaves enough spare boards for a round.
    fn make_room(&mut self) {
        if self.spare.len < MOST_CHILDREN {
            let (old, new) = (self.boards.len(), self.boards.len() + 2 * MOST_CHILDREN);
            self.boards.resize(new, Board::EMPTY);
            self.waiting.entries.resize(new + MAX_LANES, 0);
            self.spare.entries.resize(new + MAX_LANES, 0);
            (old..new).for_each(|number| self.spare.push(number as i32));
        }
    }
}

/// Rounds for as long as `least` boards wait, within a limit. It gives the number of boards judged.
pub(super) struct Burst<'a, const H: usize> {
    pub stack: &'a mut Stack<H>,
    pub setting: Setting,
    pub bar: i32,
    /// At least 1.
    pub least: usize,
}

impl<const H: usize> Vectorized for Burst<'_, H> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let stack = self.stack;
        stack.make_room();
        let mut round = Round {
            boards: &mut stack.boards,
            waiting: stack.waiting.lend(),
            spare: stack.spare.lend(),
            ripe: &mut stack.ripe,
        };
        let mut nodes = 0;
        for _ in 0..ROUNDS_IN_A_BURST {
            let is_cramped = round.spare.len < MOST_CHILDREN || round.ripe.len() >= BATCH;
            if is_cramped || round.waiting.len < self.least {
                break;
            }
            nodes += round.play::<L>(&mut stack.scratch, &self.setting, self.bar) as u64;
        }
        (stack.waiting.len, stack.spare.len) = (round.waiting.len, round.spare.len);
        nodes
    }
}
