//! What the optimizer precomputes for a level.

use estiba_rules::boxes::MoveMode;

use crate::bit_level::BitLevel;
use crate::board::{Bitboard, MoveGen, SquareMap};
use crate::features::MatchingDistance;

/// Above this many boxes times squares, the distance to the nearest goal has to do as the potential.
const MOST_TO_MATCH: usize = 400_000;

pub(super) struct LevelTables<const N: usize> {
    pub level: BitLevel<N>,
    /// The squares from which a lone box can reach a goal.
    pub live: Bitboard<N>,
    /// What a box on each of them adds to the cheapest matching of boxes to goals. A push lowers that
    /// by at most 1, and what it falls short of that is its waste.
    pub potentials: SquareMap<i32, N>,
}

impl<const N: usize> LevelTables<N> {
    pub fn new(level: BitLevel<N>) -> Self {
        let (move_gen, mut potentials) = (&mut MoveGen::new(level.board), SquareMap::new(0));
        let mut live = level.goals;
        if level.box_count() * level.live_count > MOST_TO_MATCH {
            for end in move_gen.moves_from(MoveMode::Pull, level.goals).iter().rev() {
                potentials[end.to] = end.steps.into();
                live.insert(end.to);
            }
        } else {
            let problem = level.problem(MoveMode::Push, move_gen);
            let (table, mut matching) =
                (&problem.distances, MatchingDistance::new(&problem.distances));
            matching.load(table, &level.start.boxes, u32::from);
            live = problem.live;
            live.squares().for_each(|it| potentials[it] = matching.potential(table, it.into()));
        }
        Self { level, live, potentials }
    }
}
