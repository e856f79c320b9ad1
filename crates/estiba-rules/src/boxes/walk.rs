//! Where the player can walk among the boxes, and by which shortest way.

use super::{Floor, Position};
use crate::{Cell, CellMap, Direction, Grid};

/// The shortest walk from the player to `target` that moves no box.
pub fn shortest_walk(floor: &Floor, position: &Position, target: Cell) -> Option<Vec<Direction>> {
    WalkDistances::new(floor.grid()).walk(floor, position, target)
}

/// A breadth-first search of the free floor. It can be run many times on one board, each time at
/// the cost of the cells that it visits and not of the whole board.
pub struct WalkDistances {
    steps: CellMap<u32>,
    visited: Vec<Cell>,
}

const UNVISITED: u32 = u32::MAX;

impl WalkDistances {
    pub fn new(grid: &Grid) -> Self {
        Self { steps: CellMap::new(grid, UNVISITED), visited: Vec::new() }
    }

    /// Measures the steps from `start` to every cell that can be walked to.
    pub fn flood(&mut self, floor: &Floor, boxes: &CellMap<bool>, start: Cell) {
        self.flood_until(floor, boxes, start, |_| false);
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.steps[cell] != UNVISITED
    }

    /// The length of the shortest walk to a cell that the flood reached.
    #[inline]
    pub fn steps(&self, cell: Cell) -> u32 {
        self.steps[cell]
    }

    /// How many cells the flood reached.
    #[inline]
    pub fn size(&self) -> usize {
        self.visited.len()
    }

    /// As [`shortest_walk`]. Of equal walks it prefers one that goes on straight.
    pub(super) fn walk(
        &mut self,
        floor: &Floor,
        position: &Position,
        target: Cell,
    ) -> Option<Vec<Direction>> {
        if !position.is_free(floor, target) {
            return None;
        }
        let (mut cell, mut walk) = (position.player(), Vec::new());
        self.flood_until(floor, position.box_map(), target, |reached| reached == cell);
        while cell != target {
            let closer = |&direction: &Direction| {
                self.contains(cell)
                    && self.steps[floor.next(cell, direction)] == self.steps[cell] - 1
            };
            let direction = walk.last().copied().into_iter().chain(Direction::ALL).find(closer)?;
            walk.push(direction);
            cell = floor.next(cell, direction);
        }
        Some(walk)
    }

    fn flood_until(
        &mut self,
        floor: &Floor,
        boxes: &CellMap<bool>,
        start: Cell,
        is_end: impl Fn(Cell) -> bool,
    ) {
        for cell in self.visited.drain(..) {
            self.steps[cell] = UNVISITED;
        }
        self.steps[start] = 0;
        self.visited.push(start);
        let mut done = 0;
        while let Some(&cell) = self.visited.get(done).filter(|&&cell| !is_end(cell)) {
            done += 1;
            let steps = self.steps[cell] + 1;
            for next in floor.grid().neighbours(cell) {
                if (self.steps[next] == UNVISITED) & floor.contains(next) & !boxes[next] {
                    self.steps[next] = steps;
                    self.visited.push(next);
                }
            }
        }
    }
}
