//! A move is *novel* if it puts a box where none has been in its cell, with these boxes around it. Such
//! moves have a weight of 0, so that where the features are flat the search tries unlike positions
//! first, and not every combination of moves that are far apart.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::feature_space::{FeatureCellId, MoveCode};
use crate::board::{Bitboard, Board};

/// The size of the table. A collision only hides a novel move.
const WORDS: usize = 1 << 13;

pub(super) struct Novelty {
    /// How far the surroundings of a box reach. No one radius does best, so the seed chooses.
    radius: u16,
    /// A bit for each hash of a cell, a move's end and its surroundings.
    seen: Vec<u64>,
}

/// A move's bit in the table.
#[derive(Clone, Copy)]
pub(super) struct NoveltyKey(u64);

impl Novelty {
    pub fn new(seed: u64) -> Self {
        Self { radius: 1 + (seed % 3) as u16, seen: vec![0; WORDS] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.seen[..])
    }

    /// `boxes` are those before the move.
    #[inline(always)]
    pub fn key<const N: usize>(
        &self,
        board: &Board<N>,
        boxes: &Bitboard<N>,
        cell: FeatureCellId,
        mv: MoveCode,
    ) -> NoveltyKey {
        let (stride, width) = (board.stride as u16, 2 * self.radius + 1);
        let corner = i32::from(mv.to()) - i32::from(self.radius * (stride + 1));
        let surroundings = (0..width).fold(0, |bits, row| {
            let first = corner + i32::from(row * stride);
            let moved = 1u64.checked_shl((i32::from(mv.from()) - first) as u32).unwrap_or(0);
            bits << width | boxes.word_from(first as isize) & !moved & ((1 << width) - 1)
        });
        NoveltyKey(FxBuildHasher.hash_one((surroundings, cell, mv.to(), mv.side())))
    }

    #[inline(always)]
    pub fn is_novel(&self, key: NoveltyKey) -> bool {
        self.seen[key.0 as usize / 64 % WORDS] >> (key.0 % 64) & 1 == 0
    }

    /// Returns whether it was novel.
    #[inline(always)]
    pub fn record(&mut self, key: NoveltyKey) -> bool {
        let was_novel = self.is_novel(key);
        self.seen[key.0 as usize / 64 % WORDS] |= 1 << (key.0 % 64);
        was_novel
    }
}
