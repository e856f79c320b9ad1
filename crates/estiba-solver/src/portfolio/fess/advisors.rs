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
        let (child, moved) = (best.mv.apply(&context.problem.board, position.boxes), best.mv.to());
        if context.matches_pattern_at(&child, moved) {
            candidates.swap_remove(index);
            continue;
        }
        let from = best.mv.from();
        let reach = context.reach_after(&child, (from, moved), || position.reach);
        if advisor == Advisor::Explorer {
            let mut gained = reach - position.reach;
            gained.remove(from);
            if !can_move_another(&context.problem, &child.boxes, &gained, moved) {
                candidates[index].improves &= !wanted;
                continue;
            }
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

/// Whether a player in `area` can move a box other than the one on `moved`.
fn can_move_another<const N: usize>(
    problem: &Problem<N>,
    boxes: &Bitboard<N>,
    area: &Bitboard<N>,
    moved: Bit,
) -> bool {
    let is_open = |to| problem.live.contains(to) && !boxes.contains(to);
    area.squares().flat_map(|stand| [0, 1, 2, 3].map(|it| problem.board.next(stand, it))).any(
        |from| {
            from != moved
                && boxes.contains(from)
                && problem.board.directions_from(problem.mode, from, area, is_open) != 0
        },
    )
}
