//! The advisors of FESS. Each names at most one move of a position, which then has a weight of 0.

use super::evaluator::Candidate;
use crate::board::{Bit, Bitboard, Problem};
use crate::context::Context;
use crate::deadlock::Survival;
use crate::features::Feature;
use crate::tree::OpenNode;

/// How many moves an advisor tests for deadlocks before it gives up.
const TRIES: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Advisor {
    /// Lowers one feature without undoing any packing or splitting the floor.
    Improver(Feature),
    /// Gets through a door to where another box can be moved, even if that splits the floor.
    Explorer,
}

/// Removes and returns the advisor's best candidate that is alive. It removes dead ones on the way.
pub(super) fn advise<const N: usize>(
    advisor: Advisor,
    context: &mut Context<N>,
    position: &OpenNode<N>,
    candidates: &mut Vec<Candidate>,
) -> Option<Candidate> {
    let wanted = match advisor {
        Advisor::Improver(feature) => feature.bit(),
        Advisor::Explorer => Candidate::OPENS_DOOR,
    };
    for _ in 0..TRIES {
        context.move_gen.work += candidates.len() as u64 / 3;
        let eligible = candidates.iter().enumerate().filter(|(_, one)| one.improves & wanted != 0);
        let (index, &best) = eligible.min_by_key(|(_, one)| one.score)?;
        let (mut child, moved) = (position.state, best.mv.to());
        best.mv.apply(&context.problem.board, &mut child);
        if context.matches_pattern_at(&child, moved) {
            candidates.swap_remove(index);
            continue;
        }
        let (from, mut reach) = (best.mv.from(), position.reach);
        context.update_reach(&child, (from, moved), &mut reach);
        if advisor == Advisor::Explorer
            && !gains_a_box(
                &context.problem,
                &child.boxes,
                [&position.reach, &reach],
                (from, moved),
            )
        {
            candidates[index].improves &= !wanted;
            continue;
        }
        candidates.swap_remove(index);
        if !matches!(
            context.test_deadlocks(&child, &reach, (moved, &position.usable.floor)),
            Survival::Dead
        ) {
            // One move serves every improver that would have named it.
            let served = best.improves & !Candidate::OPENS_DOOR;
            candidates.iter_mut().for_each(|other| other.improves &= !served);
            return Some(best);
        }
    }
    None
}

/// Whether the floor that a move has added to the player's reach lets it move another box. The square
/// that the moved box came `from` does not count.
fn gains_a_box<const N: usize>(
    problem: &Problem<N>,
    boxes: &Bitboard<N>,
    [before, after]: [&Bitboard<N>; 2],
    (from, moved): (Bit, Bit),
) -> bool {
    let (board, mut gains) = (&problem.board, false);
    let is_gained = |square| square != from && after.contains(square) && !before.contains(square);
    let is_open = |to| problem.live.contains(to) && !boxes.contains(to);
    let can_move = |square| {
        square != moved
            && boxes.contains(square)
            && board.directions_from(problem.mode, square, is_gained, is_open) != 0
    };
    after.for_squares_unlike(before, |stand| {
        gains = gains || is_gained(stand) && (0..4).any(|it| can_move(board.next(stand, it)));
    });
    gains
}
