//! The cells of FESS: a queue of moves for each combination of features that it has seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use crate::board::{Bit, BitPosition, Board, MacroMove};
use crate::features::SCORE_BITS;

/// A macro move in 34 bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::portfolio) struct MoveCode {
    from: Bit,
    to: Bit,
    side: u8,
}

impl MoveCode {
    #[inline(always)]
    pub fn new(from: Bit, end: &MacroMove) -> Self {
        Self { from, to: end.to, side: end.side }
    }

    #[inline(always)]
    pub fn from(self) -> Bit {
        self.from
    }

    #[inline(always)]
    pub fn to(self) -> Bit {
        self.to
    }

    #[inline(always)]
    pub fn side(self) -> u8 {
        self.side
    }

    #[inline(always)]
    pub fn apply<const N: usize>(self, board: &Board<N>, state: &mut BitPosition<N>) {
        state.move_box((self.from, self.to), board.next(self.to, self.side.into()));
    }
}

/// A move that waits to be tried. Among equals, that of the newest node goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct QueuedMove {
    priority: Reverse<u64>,
    /// The node in 26 bits, the flags in 4 and the move in 34.
    rest: u64,
}

impl QueuedMove {
    /// The lowest weight goes first, and then the lowest score.
    #[inline(always)]
    pub fn new(weight: u8, score: u64, node: u32, mv: MoveCode) -> Self {
        let priority = Reverse(u64::from(weight) << SCORE_BITS | score);
        let mv = u64::from(mv.from) << 18 | u64::from(mv.to) << 2 | u64::from(mv.side);
        Self { priority, rest: u64::from(node) << 38 | mv }
    }

    /// With four bits that are the search's own.
    #[inline(always)]
    pub fn with_flags(self, flags: u8) -> Self {
        Self { rest: self.rest | u64::from(flags) << 34, ..self }
    }

    /// The moves that no advisor named, from the root to here.
    pub fn weight(&self) -> u8 {
        (self.priority.0 >> SCORE_BITS) as u8
    }

    pub fn score(&self) -> u64 {
        self.priority.0 % (1 << SCORE_BITS)
    }

    pub fn node(&self) -> u32 {
        (self.rest >> 38) as u32
    }

    pub fn flags(&self) -> u8 {
        (self.rest >> 34) as u8 % 16
    }

    pub fn mv(&self) -> MoveCode {
        let rest = self.rest;
        MoveCode { from: (rest >> 18) as Bit, to: (rest >> 2) as Bit, side: rest as u8 % 4 }
    }
}

pub(super) type FeatureCellId = u32;

struct FeatureCell {
    key: u64,
    queue: BinaryHeap<QueuedMove>,
    is_in_cycle: bool,
}

#[derive(Default)]
pub(super) struct FeatureSpace {
    cells: Vec<FeatureCell>,
    ids: BTreeMap<u64, FeatureCellId>,
    /// The cells that may hold moves, in the order of their turns.
    cycle: VecDeque<FeatureCellId>,
    best: Option<FeatureCellId>,
    turn: u32,
    capacity: usize,
}

impl FeatureSpace {
    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<QueuedMove>() + self.cells.len() * 128
    }

    #[inline(always)]
    fn key(&self, cell: FeatureCellId) -> u64 {
        self.cells[cell as usize].key
    }

    /// Whether a node with this key would leave its parent's cell.
    pub fn is_better(&self, key: u64, parent: FeatureCellId) -> bool {
        key < self.key(parent)
    }

    /// The key of the best cell that there has been.
    pub fn lowest_key(&self) -> u64 {
        self.ids.first_key_value().map_or(u64::MAX, |(&key, _)| key)
    }

    /// Where a node is filed: under its own key only if that beats its parent's cell.
    pub fn cell_for(&mut self, parent: Option<FeatureCellId>, key: u64) -> FeatureCellId {
        if let Some(parent) = parent.filter(|&parent| !self.is_better(key, parent)) {
            return parent;
        }
        *self.ids.entry(key).or_insert_with(|| {
            self.cells.push(FeatureCell { key, queue: BinaryHeap::new(), is_in_cycle: false });
            self.cells.len() as FeatureCellId - 1
        })
    }

    pub fn push(&mut self, id: FeatureCellId, queued: QueuedMove) {
        let cell = &mut self.cells[id as usize];
        if cell.queue.len() == cell.queue.capacity() {
            self.capacity -= cell.queue.capacity();
            cell.queue.reserve_exact(16 + cell.queue.len() / 4);
            self.capacity += cell.queue.capacity();
        }
        cell.queue.push(queued);
        if !std::mem::replace(&mut cell.is_in_cycle, true) {
            self.cycle.push_front(id);
        }
        if self.best.is_none_or(|best| self.key(id) < self.key(best)) {
            self.best = Some(id);
        }
    }

    /// Moves on to the next cell: the best one, and each of the others in turn, alternately.
    #[inline(always)]
    pub fn next_turn(&mut self) {
        self.turn = self.turn.wrapping_add(1);
        if !self.is_best_turn() && !self.cycle.is_empty() {
            self.cycle.rotate_left(1);
        }
    }

    #[inline(always)]
    fn is_best_turn(&self) -> bool {
        self.turn.is_multiple_of(2)
    }

    /// The first move of the cell whose turn it is.
    pub fn pop(&mut self) -> Option<(FeatureCellId, QueuedMove)> {
        if let Some(best) = self.best.filter(|_| self.is_best_turn()) {
            if let Some(queued) = self.cells[best as usize].queue.pop() {
                return Some((best, queued));
            }
            let queued = self.cycle.iter().filter(|&&id| !self.cells[id as usize].queue.is_empty());
            self.best = queued.copied().min_by_key(|&id| self.key(id));
        }
        loop {
            let id = *self.cycle.back()?;
            let cell = &mut self.cells[id as usize];
            if let Some(queued) = cell.queue.pop() {
                return Some((id, queued));
            }
            cell.is_in_cycle = false;
            self.cycle.pop_back();
            if !self.cycle.is_empty() {
                self.cycle.rotate_left(1);
            }
        }
    }
}
