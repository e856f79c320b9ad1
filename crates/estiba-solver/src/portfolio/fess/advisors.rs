//! The advisors of FESS. Each names at most one move of a position, which then has a weight of 0.

use super::evaluator::Candidate;
use crate::context::Context;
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
        if context.detector.matches_pattern_at(&child, moved) {
            candidates.swap_remove(index);
            continue;
        }
        let reach = context.reach(&child);
        if advisor == Advisor::Explorer {
            let (problem, gained) = (&context.problem, reach - position.reach.with(best.mv.from()));
            let movable = problem.movable(child.boxes, gained);
            if !movable.intersects(child.boxes.without(moved)) {
                candidates[index].improves &= !wanted;
                continue;
            }
        }
        candidates.swap_remove(index);
        if context.test_deadlocks(&child, reach, (moved, &position.usable.floor)).is_some() {
            // One move serves every improver that would have named it.
            let served = best.improves & !Candidate::OPENS_DOOR;
            candidates.iter_mut().for_each(|other| other.improves &= !served);
            return Some(best);
        }
    }
    None
}
