//! PI-corral pruning.
//!
//! A corral is floor that the player cannot reach, with the boxes that fence it. If it is not yet
//! solved, some fence box must be the first to move. When every push that could be that first one
//! goes inward and can be made now, making it now costs nothing, so no other push need be tried.
//! With no such push at all, the position is dead.
//!
//! That keeps a solution with the fewest pushes, but not one with the fewest moves.

use estiba_rules::boxes::WalkDistances;
use estiba_rules::{Cell, CellMap, Direction, Grid};

use crate::reduced_level::ReducedLevel;

/// The cell of a box, and the direction to push it in.
pub(crate) type Push = (Cell, Direction);

/// What the search knows of one position.
pub(crate) struct PositionView<'a> {
    pub reduced: &'a ReducedLevel,
    pub boxes: &'a CellMap<bool>,
    pub reach: &'a WalkDistances,
}

pub(crate) struct CorralPruner {
    /// The last attempt that included each cell, whether as floor or as fence.
    included: CellMap<u64>,
    attempt: u64,
    floor_to_fill: Vec<Cell>,
    fence_to_check: Vec<Cell>,
    inward: Vec<Push>,
    is_unsolved: bool,
    /// Cells examined since this was last reset.
    pub work: u64,
}

impl CorralPruner {
    pub fn new(grid: &Grid) -> Self {
        Self {
            included: CellMap::new(grid, 0),
            attempt: 0,
            floor_to_fill: Vec::new(),
            fence_to_check: Vec::new(),
            inward: Vec::new(),
            is_unsolved: false,
            work: 0,
        }
    }

    /// Narrows the legal `pushes` to those of the corral that leaves the fewest.
    pub fn prune(&mut self, view: &PositionView, box_cells: &[Cell], pushes: &mut Vec<Push>) {
        let floor = &view.reduced.floor;
        if view.reach.size() + box_cells.len() == view.reduced.floor_cells {
            return;
        }
        // Attempts can overlap, and a huge level must not spend long on one position.
        let (earlier, most_work) = (self.attempt, self.work + 16 * view.reduced.floor_cells as u64);
        for seed in box_cells.iter().flat_map(|&cell| floor.grid().neighbours(cell)) {
            let is_enclosed =
                floor.contains(seed) && !view.boxes[seed] && !view.reach.contains(seed);
            if is_enclosed
                && self.included[seed] <= earlier
                && self.is_pi_corral(view, seed)
                && self.inward.len() < pushes.len()
            {
                pushes.clone_from(&self.inward);
            }
            if pushes.is_empty() || self.work > most_work {
                return;
            }
        }
    }

    /// Grows a corral from `seed` until every first push is decided. True if all go inward.
    fn is_pi_corral(&mut self, view: &PositionView, seed: Cell) -> bool {
        let floor = &view.reduced.floor;
        self.attempt += 1;
        self.floor_to_fill.clear();
        self.fence_to_check.clear();
        self.inward.clear();
        self.is_unsolved = false;
        self.include(view, seed);
        while let Some(cell) = self.fence_to_check.pop() {
            for direction in Direction::ALL {
                let (behind, ahead) =
                    (floor.next(cell, direction.opposite()), floor.next(cell, direction));
                let is_impossible = !floor.contains(behind)
                    || self.is_included(behind)
                    || view.reduced.dead.contains(ahead)
                    || view.boxes[ahead] && self.is_included(ahead);
                if is_impossible {
                    continue;
                }
                // Whatever stands in the way of the push now must wait for the corral too.
                if !view.reach.contains(behind) {
                    self.include(view, behind);
                } else if view.reach.contains(ahead) {
                    return false;
                } else {
                    self.include(view, ahead);
                    if !view.boxes[ahead] {
                        self.inward.push((cell, direction));
                    }
                }
            }
        }
        self.is_unsolved
    }

    fn is_included(&self, cell: Cell) -> bool {
        self.included[cell] == self.attempt
    }

    /// Adds a box to the corral, or an enclosed area with all the boxes around it.
    fn include(&mut self, view: &PositionView, start: Cell) {
        let floor = &view.reduced.floor;
        self.floor_to_fill.push(start);
        while let Some(cell) = self.floor_to_fill.pop() {
            self.work += 1;
            if !floor.contains(cell) || self.is_included(cell) {
                continue;
            }
            self.included[cell] = self.attempt;
            self.is_unsolved |= view.boxes[cell] != floor.is_goal(cell);
            if view.boxes[cell] {
                self.fence_to_check.push(cell);
            } else {
                self.floor_to_fill.extend(floor.grid().neighbours(cell));
            }
        }
    }
}
