//! A kernel for a heuristic, which chooses its own way through the tree.

use super::stack::Stack;
use crate::chain::Symbols;
use crate::{Rules, Simd};

/// A sequence that grows and shrinks at its right end, and knows which cards may come next.
pub(crate) struct Follower {
    stack: Stack,
    symbols: Vec<u8>,
    /// How many of them the kernel holds.
    known: usize,
}

impl Follower {
    pub fn new(rules: &Rules) -> Self {
        // With equal sums of any lengths, the kernel finds sequences faster than they can be checked.
        let stack = Stack::new(rules, Simd::fastest(), rules.is_uneven());
        Self {
            stack,
            symbols: Vec::new(),
            known: 0,
        }
    }

    pub fn symbols(&self) -> &[u8] {
        &self.symbols
    }

    pub fn len(&self) -> usize {
        self.symbols.len()
    }

    /// Plays a card, which must not slap.
    pub fn push(&mut self, symbol: u8) {
        self.symbols.push(symbol);
    }

    pub fn truncate(&mut self, length: usize) {
        self.symbols.truncate(length);
        self.known = self.known.min(length);
    }

    /// Starts again from these unslapped cards.
    pub fn lay(&mut self, symbols: impl IntoIterator<Item = u8>) {
        self.truncate(0);
        self.symbols.extend(symbols);
    }

    pub fn legal(&mut self) -> Symbols {
        let known = std::mem::replace(&mut self.known, self.symbols.len());
        self.stack.follow(&self.symbols, known)
    }
}
