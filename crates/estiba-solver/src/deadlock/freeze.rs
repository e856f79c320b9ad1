//! The freeze deadlock: boxes that can never move again.

use estiba_rules::boxes::MoveMode;

use crate::board::{Bit, Bitboard, Board};

/// Deletes every box that the player could move a step, until none is left to delete. Returns the
/// rest, which can never move, and all the floor that the player may ever walk on.
pub(crate) fn frozen_boxes<const N: usize>(
    board: &Board<N>,
    mode: MoveMode,
    live: Bitboard<N>,
    boxes: Bitboard<N>,
    reach: Bitboard<N>,
) -> (Bitboard<N>, Bitboard<N>) {
    frozen_boxes_after(board, mode, live, (boxes, reach), None)
}

/// The same with the box that `moved` last, and the floor that was left before that move.
///
/// Once that box is deleted, the player can go back to where it was, and finds no box that was not
/// there before. So the answer is the same as it was then.
#[inline(always)]
pub(super) fn frozen_boxes_after<const N: usize>(
    board: &Board<N>,
    mode: MoveMode,
    live: Bitboard<N>,
    (all, mut reach): (Bitboard<N>, Bitboard<N>),
    moved: Option<(Bit, &Bitboard<N>)>,
) -> (Bitboard<N>, Bitboard<N>) {
    let mut boxes = all;
    loop {
        let loose = boxes & board.movable(mode, reach, live - boxes);
        boxes -= loose;
        if let Some((_, &floor)) = moved.filter(|&(square, _)| loose.contains(square)) {
            return (all - floor, floor);
        } else if boxes.is_empty() {
            return (boxes, board.floor);
        } else if loose.is_empty() {
            return (boxes, reach);
        }
        reach = board.flood(reach | loose, board.floor - boxes);
    }
}
