//! Each advisor names at most one move of a position, which then weighs nothing.

use super::guide::Candidate;
use super::kit::Kit;
use super::tree::Admitted;
use crate::features::Feature;

/// How many of its favourites an advisor examines before it keeps silent.
const TRIES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Advisor {
    /// Lowers one feature without undoing any packing.
    Improver(Feature),
    /// Gets through a door to where another box can be moved, even if that splits the floor.
    Explorer,
}

/// Takes out the best candidate that the advisor likes and that is alive. Dead ones go too.
pub(super) fn advise<const N: usize>(
    advisor: Advisor,
    kit: &mut Kit<N>,
    position: &Admitted<N>,
    candidates: &mut Vec<Candidate>,
) -> Option<Candidate> {
    let wanted = match advisor {
        Advisor::Improver(feature) => feature.bit(),
        Advisor::Explorer => Candidate::OPENS_DOOR,
    };
    for _ in 0..TRIES {
        kit.hauler.work += candidates.len() as u64 / 3;
        let liked = candidates.iter().enumerate().filter(|(_, one)| one.merits & wanted != 0);
        let (index, &favourite) = liked.min_by_key(|(_, one)| one.score)?;
        let (child, moved) =
            (favourite.mv.apply(&kit.course.board, position.boxes), favourite.mv.to());
        if kit.detector.is_known_dead(&child, moved) {
            candidates.swap_remove(index);
            continue;
        }
        let reach = kit.reach(&child);
        if advisor == Advisor::Explorer {
            let (course, gained) = (&kit.course, reach - position.reach.with(favourite.mv.from()));
            let movable = course.board.movable(course.handling, gained, course.live - child.boxes);
            if !movable.meets(child.boxes.without(moved)) {
                candidates[index].merits &= !wanted;
                continue;
            }
        }
        candidates.swap_remove(index);
        if kit.examine(&child, reach, moved).is_some() {
            // One move serves every improver that would have named it.
            let served = favourite.merits & !Candidate::OPENS_DOOR;
            candidates.iter_mut().for_each(|other| other.merits &= !served);
            return Some(favourite);
        }
    }
    None
}
