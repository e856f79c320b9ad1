//! A window on a wide board: the squares around a move, as a small problem of their own.
//!
//! Two rings of squares surround its inside. The inner ring has the board's floor. The outer ring is all
//! floor, and stands for the rest of the board: the player can walk from any way out to any other. So
//! whatever the real player can do with the boxes inside, this one can do too.

use super::{Bit, BitPosition, Bitboard, Board, Distances, Problem};

pub(crate) const WINDOW_WORDS: usize = 16;
pub(crate) type WindowSet = Bitboard<WINDOW_WORDS>;

/// It has this many rows, and this many columns with the one of wall.
const SIDE: i32 = 32;
const RINGS: i32 = 2;
/// The columns and the rows of the inside.
const INSIDE: [i32; 2] = [SIDE - 1 - 2 * RINGS, SIDE - 2 * RINGS];

/// One window serves the moves in a block of this many columns and rows, in its middle.
const BLOCK: i32 = 12;

/// A square of the outer ring.
const OUTSIDE: Bit = 0;

/// The column and the row of the board where a window begins. They are negative at its edge.
pub(crate) type Corner = [i32; 2];

pub(crate) struct Window {
    corner: Corner,
    board_stride: i32,
    /// The floor of the inside and the inner ring.
    real_floor: WindowSet,
    pub problem: Problem<WINDOW_WORDS>,
}

impl Window {
    /// That of the window for a move to `square`.
    #[inline(always)]
    pub fn corner_for<const N: usize>(whole: &Problem<N>, square: Bit) -> Corner {
        let stride = whole.board.stride as i32;
        let (place, size) = (point(square, stride), [stride - 1, whole.rows as i32]);
        [0, 1].map(|axis| {
            let first = place[axis] / BLOCK * BLOCK - (INSIDE[axis] - BLOCK) / 2;
            first.min(size[axis] - INSIDE[axis]).max(0) - RINGS
        })
    }

    pub fn new<const N: usize>(whole: &Problem<N>, corner: Corner) -> Self {
        let board_stride = whole.board.stride as i32;
        let without_rings = |rings: i32| {
            let has = |[x, y]: [i32; 2]| x.min(y).min(SIDE - 2 - x).min(SIDE - 1 - y) >= rings;
            WindowSet::from_iter((0..(SIDE * SIDE) as Bit).filter(|&it| has(point(it, SIDE))))
        };
        let is_in_row = |it: &Bit| (0..board_stride).contains(&(corner[0] + point(*it, SIDE)[0]));
        let real: WindowSet = without_rings(1).squares().filter(is_in_row).collect();
        let crop = |set| rectangle(set, corner, board_stride) & real;
        let (real_floor, inside) = (crop(&whole.board.floor), without_rings(RINGS));
        let floor = real_floor | (without_rings(0) - without_rings(1));
        let problem = Problem {
            board: Board { floor, stride: SIDE as u32 },
            rows: SIDE as u32,
            mode: whole.mode,
            origins: Bitboard::EMPTY,
            targets: crop(&whole.targets) & inside,
            box_count: whole.box_count,
            start_region: Bitboard::EMPTY,
            end_region: crop(&whole.end_region) | (floor - inside),
            live: crop(&whole.live),
            border: floor - inside,
            source_sets: Vec::new(),
            is_large: true,
            distances: Distances::new(0, 0),
        };
        Self { corner, board_stride, real_floor, problem }
    }

    /// The part of a set that is inside, or on the inner ring.
    #[inline(always)]
    pub fn crop<const N: usize>(&self, set: &Bitboard<N>) -> WindowSet {
        rectangle(set, self.corner, self.board_stride) & self.real_floor
    }

    /// With the boxes that are inside.
    #[inline(always)]
    pub fn position<const N: usize>(&self, state: &BitPosition<N>) -> BitPosition<WINDOW_WORDS> {
        let boxes = self.crop(&state.boxes) - self.problem.border;
        BitPosition { boxes, player: self.square(state.player) }
    }

    /// The window's number for a square of the board.
    #[inline(always)]
    pub fn square(&self, square: Bit) -> Bit {
        let [x, y] = point(square, self.board_stride);
        let [x, y] = [x - self.corner[0], y - self.corner[1]];
        let is_real = (1..SIDE - 2).contains(&x) && (1..SIDE - 1).contains(&y);
        if is_real { (y * SIDE + x) as Bit } else { OUTSIDE }
    }

    /// The board's number for a square of the inside.
    pub fn board_square(&self, square: Bit) -> Bit {
        let [x, y] = point(square, SIDE);
        ((y + self.corner[1]) * self.board_stride + x + self.corner[0]) as Bit
    }
}

#[inline(always)]
fn point(square: Bit, stride: i32) -> [i32; 2] {
    [i32::from(square) % stride, i32::from(square) / stride]
}

#[inline(always)]
fn rectangle<const N: usize>(set: &Bitboard<N>, [x, y]: Corner, stride: i32) -> WindowSet {
    set.rectangle((y * stride + x) as isize, stride as u32, SIDE as usize)
}
