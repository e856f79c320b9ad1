//! The freeze deadlock: boxes that can never move again.

use estiba_rules::boxes::MoveMode;

use crate::board::{Bitboard, Board};

/// Deletes every box that the player could move a step, until none is left to delete. Returns the
/// rest, which can never move, and all the floor that the player may ever walk on.
pub(crate) fn frozen_boxes<const N: usize>(
    board: &Board<N>,
    mode: MoveMode,
    live: Bitboard<N>,
    mut boxes: Bitboard<N>,
    mut reach: Bitboard<N>,
) -> (Bitboard<N>, Bitboard<N>) {
    loop {
        let loose = boxes & board.movable(mode, reach, live - boxes);
        boxes -= loose;
        if boxes.is_empty() {
            return (boxes, board.floor);
        } else if loose.is_empty() {
            return (boxes, reach);
        }
        reach = board.flood(reach | loose, board.floor - boxes);
    }
}
