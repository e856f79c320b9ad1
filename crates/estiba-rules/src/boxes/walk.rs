//! Shortest walks among the boxes.

use super::{Floor, Position};
use crate::{Cell, CellMap, Direction, Grid};

/// The shortest walk from the player to `target` that moves no box.
pub fn shortest_walk(floor: &Floor, position: &Position, target: Cell) -> Option<Vec<Direction>> {
    Walker::new(floor.grid()).walk(floor, position, target)
}

/// Finds many walks on one board, each at the cost of the cells it visits and not of the board.
pub(super) struct Walker {
    distances: CellMap<u32>,
    visited: Vec<Cell>,
}

const UNVISITED: u32 = u32::MAX;

impl Walker {
    pub fn new(grid: &Grid) -> Self {
        Self { distances: CellMap::new(grid, UNVISITED), visited: Vec::new() }
    }

    /// As [`shortest_walk`]. Of equal walks it prefers one that goes on straight.
    pub fn walk(
        &mut self,
        floor: &Floor,
        position: &Position,
        target: Cell,
    ) -> Option<Vec<Direction>> {
        if !position.is_free(floor, target) {
            return None;
        }
        self.measure_from(floor, position, target);
        let mut cell = position.player();
        let mut walk: Vec<Direction> = Vec::new();
        while cell != target {
            let distance = self.distances[cell];
            let closer = |&direction: &Direction| {
                distance != UNVISITED && self.distances[floor.next(cell, direction)] == distance - 1
            };
            let direction = walk.last().copied().into_iter().chain(Direction::ALL).find(closer)?;
            walk.push(direction);
            cell = floor.next(cell, direction);
        }
        Some(walk)
    }

    /// Measures distances from `target` until the player is found.
    fn measure_from(&mut self, floor: &Floor, position: &Position, target: Cell) {
        for cell in self.visited.drain(..) {
            self.distances[cell] = UNVISITED;
        }
        self.distances[target] = 0;
        self.visited.push(target);
        let mut done = 0;
        while let Some(&cell) = self.visited.get(done).filter(|&&cell| cell != position.player()) {
            done += 1;
            for next in floor.grid().neighbours(cell) {
                if self.distances[next] == UNVISITED && position.is_free(floor, next) {
                    self.distances[next] = self.distances[cell] + 1;
                    self.visited.push(next);
                }
            }
        }
    }
}
