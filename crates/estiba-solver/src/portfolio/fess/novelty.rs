//! A move is *novel* if it puts a box on a square that has held none in its cell. Such moves have a
//! weight of 0, so that where the features are flat the search tries unlike positions first.

use super::feature_space::FeatureCellId;
use crate::board::{Bit, Bitboard};

#[derive(Default)]
pub(super) struct Novelty<const N: usize> {
    /// For each cell, the squares that have held a box.
    used: Vec<Bitboard<N>>,
}

impl<const N: usize> Novelty<N> {
    pub fn bytes(&self) -> usize {
        self.used.capacity() * size_of::<Bitboard<N>>()
    }

    #[inline(always)]
    pub fn record(&mut self, cell: FeatureCellId, boxes: Bitboard<N>) {
        self.used.resize(self.used.len().max(cell as usize + 1), Bitboard::EMPTY);
        self.used[cell as usize] |= boxes;
    }

    /// The cell must have been recorded.
    #[inline(always)]
    pub fn is_novel(&self, cell: FeatureCellId, to: Bit) -> bool {
        !self.used[cell as usize].contains(to)
    }
}
