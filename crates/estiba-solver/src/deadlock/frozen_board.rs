//! What follows once frozen boxes count as walls: more dead squares, and the goal-area deadlock.

use rustc_hash::FxHashMap;

use super::freeze::frozen_boxes;
use crate::board::{Bitboard, Board, MoveGen, Problem};

/// The board with some boxes walled in on their targets.
pub(super) struct FrozenBoard<const N: usize> {
    pub live: Bitboard<N>,
    /// For each empty target, the squares from which a box can reach it.
    pub source_sets: Vec<Bitboard<N>>,
    /// For each region where the player may finish, the targets that no box can be the last to
    /// arrive on. They must be filled already.
    pub prefilled: Vec<Bitboard<N>>,
}

impl<const N: usize> FrozenBoard<N> {
    fn new(problem: &Problem<N>, move_gen: &mut MoveGen<N>, floor: Bitboard<N>) -> Self {
        let (board, undo) = (Board { floor, ..problem.board }, problem.mode.opposite());
        let targets = problem.targets & floor;
        move_gen.load(&(problem.board.floor - floor));
        if problem.is_large {
            // One search for all targets, which leaves only the test of dead squares.
            let live = move_gen.reachable_squares(undo, targets);
            return Self { live, source_sets: Vec::new(), prefilled: vec![Bitboard::EMPTY] };
        }
        let mut source_sets: Vec<_> = targets
            .squares()
            .map(|target| move_gen.reachable_squares(undo, Bitboard::of(target)))
            .collect();
        source_sets.sort_by_key(|sources| sources.count());
        let live = source_sets.iter().fold(Bitboard::EMPTY, |all, &sources| all | sources);
        let endings = board
            .components(floor - targets)
            .filter(|region| region.intersects(problem.end_region));
        let prefilled =
            endings.map(|region| frozen_boxes(&board, undo, floor, targets, region).0).collect();
        move_gen.work += 200 + 20 * u64::from(live.count());
        Self { live, source_sets, prefilled }
    }
}

/// Frozen boards, keyed by the floor that is left.
pub(super) struct FrozenBoardCache<const N: usize> {
    boards: FxHashMap<Bitboard<N>, FrozenBoard<N>>,
    most: usize,
}

impl<const N: usize> FrozenBoardCache<N> {
    pub fn new(problem: &Problem<N>, bytes: usize) -> Self {
        let sets = if problem.is_large { 0 } else { problem.source_sets.len() };
        let board_bytes = (sets + 8) * 8 * N + 200;
        Self { boards: FxHashMap::default(), most: bytes / board_bytes }
    }

    pub fn get(
        &mut self,
        problem: &Problem<N>,
        move_gen: &mut MoveGen<N>,
        floor: Bitboard<N>,
    ) -> &FrozenBoard<N> {
        if self.boards.len() > self.most {
            self.boards.clear();
        }
        self.boards.entry(floor).or_insert_with(|| FrozenBoard::new(problem, move_gen, floor))
    }
}
