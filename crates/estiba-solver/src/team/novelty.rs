//! A move is *novel* if it puts a box on a square that has held none in its cell. Such moves cost
//! nothing, which spreads a search over a plateau instead of listing it.

use super::cells::CellId;
use crate::board::{Bits, Spot};

#[derive(Default)]
pub(super) struct Novelty<const N: usize> {
    /// For each cell, the squares that have held a box.
    used: Vec<Bits<N>>,
}

impl<const N: usize> Novelty<N> {
    pub fn bytes(&self) -> usize {
        self.used.capacity() * size_of::<Bits<N>>()
    }

    #[inline(always)]
    pub fn record(&mut self, cell: CellId, boxes: Bits<N>) {
        self.used.resize(self.used.len().max(cell as usize + 1), Bits::EMPTY);
        self.used[cell as usize] |= boxes;
    }

    /// The cell must have been recorded.
    #[inline(always)]
    pub fn is_novel(&self, cell: CellId, to: Spot) -> bool {
        !self.used[cell as usize].has(to)
    }
}
