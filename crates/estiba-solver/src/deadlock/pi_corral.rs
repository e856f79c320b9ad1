//! PI-corral pruning on bitboards. `astar::corral` has the reasoning.

use estiba_rules::boxes::Handling;

use crate::board::{Bits, Course};

/// The boxes whose moves are enough to try: the fence of the corral that leaves the fewest.
pub(crate) fn boxes_to_move<const N: usize>(
    course: &Course<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    work: &mut u64,
) -> Bits<N> {
    let board = &course.board;
    let mut fewest = boxes & board.movable(course.handling, reach, course.live - boxes);
    if course.handling == Handling::Pull {
        return fewest;
    }
    let enclosed = board.floor - boxes - reach;
    let mut untried = enclosed;
    'corrals: while let Some(seed) = untried.first() {
        let (mut taken, mut wanted) = (Bits::EMPTY, Bits::of(seed));
        while !wanted.is_empty() {
            *work += 10 + 6 * N as u64;
            let area = board.flood(wanted & enclosed, enclosed);
            untried -= area;
            taken |= wanted | area | board.grown(area) & boxes;
            wanted = Bits::EMPTY;
            let fence = taken & boxes;
            for way in 0..4 {
                // The pushes that could come before any other push of the fence.
                let first = fence
                    & board.movable_along(
                        Handling::Push,
                        way,
                        board.floor - taken,
                        course.live - fence,
                    );
                let at_hand = first & board.shifted(reach, way);
                let ahead = board.shifted(at_hand, way);
                if ahead.meets(reach) {
                    continue 'corrals;
                }
                wanted |= (ahead | board.shifted(first - at_hand, way ^ 2)) - taken;
            }
        }
        let movable = taken & boxes & board.movable(Handling::Push, reach, course.live - boxes);
        // Where boxes were left out, one of them may be what fills an empty target.
        let is_unsolved = !(taken & boxes).is_within(course.targets)
            || !(taken & course.targets).is_within(boxes)
                && boxes.count() == course.targets.count();
        if is_unsolved && movable.count() < fewest.count() {
            fewest = movable;
        }
    }
    fewest
}
