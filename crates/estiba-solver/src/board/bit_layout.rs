//! Numbers the squares of a level for a bitboard.

use std::ops::{Index, IndexMut};

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, Direction, Grid, Square};

use super::Bit;

/// A direction on the bitboard: left, up, right, down. `^ 2` gives the opposite one.
pub(crate) type BitDirection = usize;

/// The rectangle around the floor, with one column of wall that both ends of a row share.
#[derive(Clone, Copy)]
pub(crate) struct BitLayout {
    grid: Grid,
    corner: Square,
    /// A row must be shorter than a word, so a wide level is turned on its side.
    is_transposed: bool,
    pub stride: usize,
    pub bit_count: usize,
}

impl BitLayout {
    /// `None` if the floor is empty, or a word is too short for its rows.
    pub fn new(floor: &Floor) -> Option<Self> {
        let grid = *floor.grid();
        let squares = || floor.cells().map(|cell| grid.square(cell));
        let (columns, rows) = (|| squares().map(|s| s.column), || squares().map(|s| s.row));
        let corner = Square::new(columns().min()?, rows().min()?);
        let (width, height) =
            (columns().max()? - corner.column + 1, rows().max()? - corner.row + 1);
        let is_transposed = width >= 63 || height > width && height < 63;
        let (length, lines) = if is_transposed { (height, width) } else { (width, height) };
        let stride = length + 1;
        let bit_count = stride * lines - 1;
        (stride < 64).then_some(Self { grid, corner, is_transposed, stride, bit_count })
    }

    pub fn bit(&self, cell: Cell) -> Bit {
        let square = self.grid.square(cell);
        let (x, y) = (square.column - self.corner.column, square.row - self.corner.row);
        (if self.is_transposed { x * self.stride + y } else { y * self.stride + x }) as Bit
    }

    pub fn cell(&self, bit: Bit) -> Cell {
        let (along, line) = (usize::from(bit) % self.stride, usize::from(bit) / self.stride);
        let (x, y) = if self.is_transposed { (line, along) } else { (along, line) };
        self.grid.cell(Square::new(self.corner.column + x, self.corner.row + y))
    }

    pub fn direction(&self, bit_direction: BitDirection) -> Direction {
        Direction::ALL[bit_direction ^ usize::from(self.is_transposed)]
    }
}

/// Twice the widest bitboard, so that the squares around the board have entries of their own.
const MAP_SIZE: usize = 2048;

/// A value for each square, on the board or beside it, without a bounds check.
pub(crate) struct SquareMap<T>(Box<[T; MAP_SIZE]>);

impl<T: Copy> SquareMap<T> {
    pub fn new(value: T) -> Self {
        Self(Box::new([value; MAP_SIZE]))
    }
}

impl<T> Index<Bit> for SquareMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, bit: Bit) -> &T {
        &self.0[usize::from(bit) % MAP_SIZE]
    }
}

impl<T> IndexMut<Bit> for SquareMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, bit: Bit) -> &mut T {
        &mut self.0[usize::from(bit) % MAP_SIZE]
    }
}
