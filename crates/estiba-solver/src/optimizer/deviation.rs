//! A position, as its difference from one on the known solution.

use crate::floor_graph::Spot;

/// The most boxes that may be elsewhere.
pub(super) const MOST_STRAYS: usize = 7;

/// The squares that have a box in one of the two positions and not in the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Deviation {
    spots: [Spot; 2 * MOST_STRAYS + 2],
    count: u8,
}

impl Deviation {
    pub fn spots(&self) -> &[Spot] {
        &self.spots[..usize::from(self.count)]
    }

    /// How many boxes are elsewhere.
    pub fn strays(&self) -> usize {
        usize::from(self.count / 2)
    }

    /// After a box has moved in either position. There must be no more than the most strays before.
    #[inline]
    pub fn moved(mut self, from: Spot, to: Spot) -> Self {
        for spot in [from, to] {
            match self.spots().iter().position(|&known| known == spot) {
                Some(index) => {
                    self.count -= 1;
                    self.spots[index] = self.spots[usize::from(self.count)];
                }
                None => {
                    self.spots[usize::from(self.count)] = spot;
                    self.count += 1;
                }
            }
        }
        self
    }
}
