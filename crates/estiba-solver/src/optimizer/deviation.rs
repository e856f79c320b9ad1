//! A position, as its difference from one on the known solution.

use crate::board::Bit;

/// The most boxes that may be elsewhere.
pub(super) const MOST_DISPLACED: usize = 7;

/// The squares that have a box in one of the two positions and not in the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Deviation {
    squares: [Bit; 2 * MOST_DISPLACED + 2],
    count: u8,
}

impl Deviation {
    pub fn squares(&self) -> &[Bit] {
        &self.squares[..usize::from(self.count)]
    }

    /// How many boxes are elsewhere.
    pub fn displaced(&self) -> usize {
        usize::from(self.count / 2)
    }

    /// After a box has moved in either position. At most [`MOST_DISPLACED`] may be displaced
    /// before.
    #[inline]
    pub fn moved(mut self, from: Bit, to: Bit) -> Self {
        for square in [from, to] {
            match self.squares().iter().position(|&known| known == square) {
                Some(index) => {
                    self.count -= 1;
                    self.squares[index] = self.squares[usize::from(self.count)];
                }
                None => {
                    self.squares[usize::from(self.count)] = square;
                    self.count += 1;
                }
            }
        }
        self
    }
}
