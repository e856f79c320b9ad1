//! A lower bound on the steps that push nothing.
//!
//! A push moves the player just as it moves a box. So whatever the solution, its pushes together
//! carry the player by what the boxes still lack to be on the goals. The player must finish beside a
//! goal, and has to walk the rest of the way there. A push leaves the bound as it is.

use crate::board::{Bit, Bitboard, Problem};

/// Along a row, and from row to row.
type Point = [i32; 2];

pub(super) struct WalkingBound<const N: usize> {
    stride: i32,
    boxes: Bitboard<N>,
    /// How far the pushes from those boxes to the goals will carry the player.
    carry: Point,
    /// The least and the greatest corner around the squares that the player can finish on.
    ends: [Point; 2],
}

impl<const N: usize> WalkingBound<N> {
    pub fn new(problem: &Problem<N>) -> Self {
        let board = &problem.board;
        let ends = [[i32::MAX; 2], [i32::MIN; 2]];
        let mut bound =
            Self { stride: board.stride as i32, boxes: problem.targets, carry: [0; 2], ends };
        for end in (board.grown(problem.targets) & (board.floor - problem.targets)).squares() {
            let (end, [least, greatest]) = (bound.point(end), bound.ends);
            bound.ends = [
                [0, 1].map(|axis| least[axis].min(end[axis])),
                [0, 1].map(|axis| greatest[axis].max(end[axis])),
            ];
        }
        bound
    }

    #[inline(always)]
    pub fn load(&mut self, boxes: &Bitboard<N>) {
        let mut carry = self.carry;
        boxes.for_squares_unlike(&self.boxes, |square| {
            let (point, sign) = (self.point(square), if boxes.contains(square) { -1 } else { 1 });
            carry = [0, 1].map(|axis| carry[axis] + sign * point[axis]);
        });
        self.carry = carry;
        self.boxes = *boxes;
    }

    /// For the loaded boxes.
    #[inline(always)]
    pub fn steps(&self, player: Bit) -> u32 {
        let (player, [least, greatest]) = (self.point(player), self.ends);
        let outside = |axis: usize| {
            let end = player[axis] + self.carry[axis];
            least[axis].saturating_sub(end).max(end.saturating_sub(greatest[axis])).max(0) as u32
        };
        outside(0).saturating_add(outside(1))
    }

    fn point(&self, square: Bit) -> Point {
        [i32::from(square) % self.stride, i32::from(square) / self.stride]
    }
}
