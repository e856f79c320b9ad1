//! Numbers the squares of a level for a bitboard.

use std::ops::{Index, IndexMut};

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, Direction, Grid, Square};

use super::Spot;

/// A direction on the bitboard: left, up, right, down. `way ^ 2` is the opposite one.
pub(crate) type Way = usize;

/// The rectangle around the floor, with one column of wall that both ends of a row share.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    grid: Grid,
    corner: Square,
    /// A row must be shorter than a word, so a wide level is turned on its side.
    is_transposed: bool,
    pub stride: usize,
    pub spots: usize,
}

impl Layout {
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
        (stride < 64).then_some(Self {
            grid,
            corner,
            is_transposed,
            stride,
            spots: stride * lines - 1,
        })
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let square = self.grid.square(cell);
        let (x, y) = (square.column - self.corner.column, square.row - self.corner.row);
        (if self.is_transposed { x * self.stride + y } else { y * self.stride + x }) as Spot
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (along, line) = (usize::from(spot) % self.stride, usize::from(spot) / self.stride);
        let (x, y) = if self.is_transposed { (line, along) } else { (along, line) };
        self.grid.cell(Square::new(self.corner.column + x, self.corner.row + y))
    }

    pub fn direction(&self, way: Way) -> Direction {
        Direction::ALL[way ^ usize::from(self.is_transposed)]
    }
}

/// Twice the widest bitboard, so that the spots around the board have entries of their own.
const MAP_SIZE: usize = 2048;

/// A value for each spot, on the board or beside it, without a bounds check.
#[derive(Clone)]
pub(crate) struct SpotMap<T>(Box<[T; MAP_SIZE]>);

impl<T: Copy> SpotMap<T> {
    pub fn new(value: T) -> Self {
        Self(Box::new([value; MAP_SIZE]))
    }
}

impl<T> Index<Spot> for SpotMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, spot: Spot) -> &T {
        &self.0[usize::from(spot) % MAP_SIZE]
    }
}

impl<T> IndexMut<Spot> for SpotMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[usize::from(spot) % MAP_SIZE]
    }
}
