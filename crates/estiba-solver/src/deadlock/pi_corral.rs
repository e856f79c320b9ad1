//! PI-corral pruning.
//!
//! A corral is floor that the player cannot reach, with the boxes that fence it. If it is not yet
//! solved, some fence box must be the first to move. When every push that could be that first one
//! goes inward and can be made now, making it now costs nothing, so no other push need be tried.
//! With no such push at all, the position is dead.
//!
//! That keeps a solution with the fewest pushes, but not one with the fewest moves.

use estiba_rules::boxes::MoveMode;

use crate::board::{Bitboard, Problem};

/// The boxes whose moves are enough to try. Some of the level's boxes may have been left out.
pub(crate) fn boxes_to_move<const N: usize>(
    problem: &Problem<N>,
    boxes: Bitboard<N>,
    reach: Bitboard<N>,
    work: &mut u64,
) -> Bitboard<N> {
    let has_all_boxes = || boxes.count() == problem.box_count;
    fence_to_move(problem, (boxes, reach), problem.board.floor, has_all_boxes, work)
        .unwrap_or_else(|| boxes & problem.movable(boxes, reach))
}

/// Of the corrals with a square in `area`, takes the one whose fence has the fewest boxes that can move,
/// and returns those.
#[inline(always)]
pub(super) fn fence_to_move<const N: usize>(
    problem: &Problem<N>,
    (boxes, reach): (Bitboard<N>, Bitboard<N>),
    area: Bitboard<N>,
    has_all_boxes: impl Fn() -> bool,
    work: &mut u64,
) -> Option<Bitboard<N>> {
    if problem.mode == MoveMode::Pull {
        return None;
    }
    let (board, mut fewest) = (&problem.board, None::<Bitboard<N>>);
    let enclosed = board.floor - boxes - reach;
    let mut untried = enclosed & area;
    'corrals: while let Some(seed) = untried.first() {
        let (mut taken, mut wanted) = (Bitboard::EMPTY, Bitboard::of(seed));
        while !wanted.is_empty() {
            *work += 10 + 6 * N as u64;
            let area = board.flood(wanted & enclosed, enclosed);
            untried -= area;
            taken |= wanted | area | board.grown(area) & boxes;
            if taken.intersects(problem.border) {
                continue 'corrals;
            }
            wanted = Bitboard::EMPTY;
            let fence = taken & boxes;
            let (outside, open) = (board.floor - taken, problem.live - fence);
            for direction in 0..4 {
                // The pushes that could come before any other push of the fence.
                let first = fence & board.movable_along(MoveMode::Push, direction, outside, open);
                let available = first & board.shifted(reach, direction);
                let ahead = board.shifted(available, direction);
                if ahead.intersects(reach) {
                    continue 'corrals;
                }
                wanted |= (ahead | board.shifted(first - available, direction ^ 2)) - taken;
            }
        }
        let movable = taken & boxes & problem.movable(boxes, reach);
        // Where boxes were left out, one of them may be what fills an empty target.
        let is_unsolved = !(taken & boxes).is_subset(problem.targets)
            || !(taken & problem.targets).is_subset(boxes) && has_all_boxes();
        if is_unsolved && fewest.is_none_or(|fewest| movable.count() < fewest.count()) {
            fewest = Some(movable);
        }
    }
    fewest
}
