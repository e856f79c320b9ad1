//! A position, as its difference from one on the known solution.

use crate::floor_graph::Vertex;

/// The most boxes that may be elsewhere.
pub(super) const MOST_DISPLACED: usize = 7;

/// The squares that have a box in one of the two positions and not in the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Deviation {
    vertices: [Vertex; 2 * MOST_DISPLACED + 2],
    count: u8,
}

impl Deviation {
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices[..usize::from(self.count)]
    }

    /// How many boxes are elsewhere.
    pub fn displaced(&self) -> usize {
        usize::from(self.count / 2)
    }

    /// After a box has moved in either position. At most [`MOST_DISPLACED`] may be displaced
    /// before.
    #[inline]
    pub fn moved(mut self, from: Vertex, to: Vertex) -> Self {
        for vertex in [from, to] {
            match self.vertices().iter().position(|&known| known == vertex) {
                Some(index) => {
                    self.count -= 1;
                    self.vertices[index] = self.vertices[usize::from(self.count)];
                }
                None => {
                    self.vertices[usize::from(self.count)] = vertex;
                    self.count += 1;
                }
            }
        }
        self
    }
}
