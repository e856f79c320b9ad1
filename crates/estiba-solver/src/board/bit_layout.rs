//! Numbers the squares of a level for a bitboard.

use std::ops::{Index, IndexMut};

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, Direction, Grid, Square};

use super::Bit;
use super::bitboard::MOST_WORDS_OF_SHORT_ROWS;

/// A direction on the bitboard: left, up, right, down. `^ 2` gives the opposite one.
pub(crate) type BitDirection = usize;

/// The rectangle around the floor, with one column of wall that both ends of a row share.
#[derive(Clone, Copy)]
pub(crate) struct BitLayout {
    grid: Grid,
    corner: Square,
    /// Rows are quickest when they are long, but shorter than a word. A level is turned to suit.
    is_transposed: bool,
    pub stride: usize,
    pub bit_count: usize,
}

impl BitLayout {
    /// `None` if the floor is empty.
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
        Some(Self { grid, corner, is_transposed, stride, bit_count })
    }

    /// The fewest words of a bitboard that can hold it.
    pub fn words(&self) -> usize {
        if self.bit_count + self.stride >= Bit::MAX.into() {
            // The row above the board, whose numbers wrap around, would be on it.
            return usize::MAX;
        }
        let least = if self.stride < 64 { 1 } else { MOST_WORDS_OF_SHORT_ROWS + 1 };
        self.bit_count.div_ceil(64).max(least)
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

    pub fn bit_direction(&self, direction: Direction) -> BitDirection {
        direction as usize ^ usize::from(self.is_transposed)
    }
}

/// A value for each square, without a bounds check. It is twice as large as the bitboard, so that
/// the squares around the board have entries of their own.
pub(crate) struct SquareMap<T, const N: usize>(Box<[[T; N]; 128]>);

impl<T: Copy, const N: usize> SquareMap<T, N> {
    pub fn new(value: T) -> Self {
        // Otherwise a number that has wrapped around would share the entry of a square on the board.
        const { assert!(N.is_power_of_two() || 128 * N > Bit::MAX as usize) };
        // A wide one is too large to be made on the stack.
        Self(vec![[value; N]; 128].try_into().unwrap_or_else(|_| unreachable!("it has 128 parts")))
    }
}

impl<T, const N: usize> Index<Bit> for SquareMap<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, bit: Bit) -> &T {
        &self.0.as_flattened()[usize::from(bit) % (128 * N)]
    }
}

impl<T, const N: usize> IndexMut<Bit> for SquareMap<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, bit: Bit) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(bit) % (128 * N)]
    }
}
