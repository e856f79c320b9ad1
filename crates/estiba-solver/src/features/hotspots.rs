//! Hotspots: pairs of squares where a box on one keeps a box on the other from some of its targets.

use crate::board::{Bit, Bitboard, MoveGen, Problem};

/// Targets that touch are tried together, in at most this many groups.
const MOST_GROUPS: usize = 4;

#[derive(Clone)]
pub(crate) struct Hotspots<const N: usize> {
    /// Each group of targets, and the squares that reach it on an empty board.
    groups: Vec<(Bitboard<N>, Bitboard<N>)>,
    unmeasured: Bitboard<N>,
    /// For each square, those that it obstructs or is obstructed by.
    conflicts: Vec<Bitboard<N>>,
}

impl<const N: usize> Hotspots<N> {
    pub fn new(problem: &Problem<N>, move_gen: &mut MoveGen<N>) -> Self {
        let mut groups: Vec<(Bitboard<N>, Bitboard<N>)> = Vec::new();
        move_gen.load(&Bitboard::EMPTY);
        for (index, part) in problem.board.components(problem.targets).enumerate() {
            if index < MOST_GROUPS {
                groups.push((Bitboard::EMPTY, Bitboard::EMPTY));
            }
            let (targets, sources) = &mut groups[index % MOST_GROUPS];
            *targets |= part;
            *sources |= move_gen.reachable_squares(problem.mode.opposite(), part);
        }
        let unmeasured = problem.live - problem.targets;
        Self { groups, unmeasured, conflicts: vec![Bitboard::EMPTY; 64 * N] }
    }

    /// Measures one more square. False once all are measured.
    pub fn measure_next(&mut self, problem: &Problem<N>, move_gen: &mut MoveGen<N>) -> bool {
        let Some(square) = self.unmeasured.first() else { return false };
        self.unmeasured = self.unmeasured.without(square);
        move_gen.load(&Bitboard::of(square));
        for &(targets, sources) in &self.groups {
            let unobstructed = move_gen.reachable_squares(problem.mode.opposite(), targets);
            let obstructed = sources - unobstructed - problem.targets;
            for other in obstructed.without(square).squares() {
                self.conflicts[usize::from(square)] |= Bitboard::of(other);
                self.conflicts[usize::from(other)] |= Bitboard::of(square);
            }
        }
        true
    }

    /// The conflicts of a box on `square` with the others.
    #[inline(always)]
    pub fn count(&self, square: Bit, others: &Bitboard<N>) -> u32 {
        (self.conflicts[usize::from(square)] & *others).count()
    }

    #[inline(always)]
    pub fn is_conflict(&self, square: Bit, other: Bit) -> bool {
        self.conflicts[usize::from(square)].contains(other)
    }
}
