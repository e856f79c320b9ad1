//! Orders positions by how little of the board differs from the targets.
//!
//! On a crowded board a box cannot travel. An empty target travels instead, as one box after another
//! steps aside and comes back. That takes hundreds of pushes over which the distance stays flat, but
//! the differences stay few and close together.

use crate::board::{Bit, BitDirection, Bitboard, Board, Problem};

/// What a separate group of differences costs, in squares.
const GROUP_COST: i32 = 8;

/// The floor around the `differences`, which are the empty targets and the boxes off target, and more for
/// each group of them.
#[inline(always)]
fn spread<const N: usize>(board: &Board<N>, differences: Bitboard<N>) -> i32 {
    let near = board.grown_diagonally(differences);
    (near & board.floor).count() as i32 + GROUP_COST * board.groups_less_holes(near)
}

/// The spread of a position.
#[inline(never)]
pub(super) fn whole_spread<const N: usize>(problem: &Problem<N>, boxes: &Bitboard<N>) -> i32 {
    spread(&problem.board, *boxes ^ problem.targets)
}

/// What one step of a box adds to that. Only the 8 by 8 squares around it matter.
#[inline(always)]
pub(super) fn change<const N: usize>(
    problem: &Problem<N>,
    boxes: &Bitboard<N>,
    from: Bit,
    direction: BitDirection,
) -> i32 {
    const MIDDLE: Bit = 3 * 8 + 3;
    let Board { floor, stride } = &problem.board;
    let corner =
        from.min(problem.board.next(from, direction)) as isize - 3 * (*stride as isize + 1);
    let crop = |set: &Bitboard<N>| set.rectangle::<1>(corner, *stride, 8);
    let (near, before) =
        (Board { floor: crop(floor), stride: 8 }, crop(boxes) ^ crop(&problem.targets));
    let step = Bitboard::of(MIDDLE).with(near.next(MIDDLE, direction | 2));
    spread(&near, before ^ step) - spread(&near, before)
}

#[test]
fn the_change_of_a_step_is_that_of_the_whole_spread() {
    use estiba_rules::boxes::MoveMode;

    let mut random = estiba_rules::Random::new(1);
    let mut some = |percent| (0..1024).filter(|_| random.below(100) < percent).collect();
    let (board, targets) = (Board::<16> { floor: some(90), stride: 32 }, some(20));
    let (end, move_gen) =
        ((targets & board.floor, board.floor), &mut crate::board::MoveGen::new(board));
    let (problem, boxes) =
        (Problem::new(board, move_gen, MoveMode::Push, end, end), end.0 ^ some(5));
    let whole = |boxes| spread(&board, boxes ^ problem.targets);
    for (from, direction) in (160..860).zip((0..4).cycle()) {
        let after = boxes ^ Bitboard::of(from).with(board.next(from, direction));
        assert_eq!(change(&problem, &boxes, from, direction), whole(after) - whole(boxes));
    }
}
