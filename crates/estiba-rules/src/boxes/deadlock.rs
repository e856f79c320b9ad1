//! The cheap deadlock tests, dead squares and frozen boxes, which players and searches both use.
//! They are sound: whatever they reject cannot be solved.

use super::{Floor, MoveMode, Position};
use crate::{Cell, CellMap, Direction, Grid};

/// The squares from which a box can reach no goal, even when it is alone on the board.
#[derive(Clone, Debug)]
pub struct DeadSquares(CellMap<bool>);

impl DeadSquares {
    pub fn new(floor: &Floor, mode: MoveMode) -> Self {
        let mut dead = CellMap::new(floor.grid(), true);
        let mut live: Vec<Cell> = floor.goals().collect();
        live.iter().for_each(|&goal| dead[goal] = false);
        while let Some(cell) = live.pop() {
            for direction in Direction::ALL {
                let from = floor.next(cell, direction.opposite());
                if dead[from]
                    && floor.contains(from)
                    && mode.has_room(floor.grid(), from, direction, |c| floor.contains(c))
                {
                    dead[from] = false;
                    live.push(from);
                }
            }
        }
        Self(dead)
    }

    /// No square at all, for asking which boxes cannot move regardless of goals.
    pub fn none(grid: &Grid) -> Self {
        Self(CellMap::new(grid, false))
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell]
    }
}

/// Finds boxes that walls, dead squares and each other keep from ever being pushed.
pub struct FreezeTest {
    suspect: CellMap<bool>,
    group: Vec<Cell>,
    pending: Vec<Cell>,
}

impl FreezeTest {
    pub fn new(grid: &Grid) -> Self {
        Self { suspect: CellMap::new(grid, false), group: Vec::new(), pending: Vec::new() }
    }

    /// The frozen boxes among `seeds` and the boxes that hold them in place.
    pub fn frozen(
        &mut self,
        floor: &Floor,
        dead: &DeadSquares,
        boxes: &CellMap<bool>,
        seeds: impl IntoIterator<Item = Cell>,
    ) -> &[Cell] {
        for cell in self.group.drain(..) {
            self.suspect[cell] = false;
        }
        // Suspect every connected box that cannot move now.
        self.pending.extend(seeds);
        while let Some(cell) = self.pending.pop() {
            if boxes[cell] && !self.suspect[cell] && !can_move(floor, dead, boxes, cell) {
                self.suspect[cell] = true;
                self.group.push(cell);
                self.pending.extend(floor.grid().neighbours(cell));
            }
        }
        // Clear those that only cleared boxes were holding. The rest hold each other.
        self.pending.extend(&self.group);
        while let Some(cell) = self.pending.pop() {
            if self.suspect[cell] && can_move(floor, dead, &self.suspect, cell) {
                self.suspect[cell] = false;
                self.pending.extend(floor.grid().neighbours(cell));
            }
        }
        self.group.retain(|&cell| self.suspect[cell]);
        &self.group
    }
}

#[inline]
fn can_move(floor: &Floor, dead: &DeadSquares, obstacles: &CellMap<bool>, cell: Cell) -> bool {
    let [left, up, right, down] = floor.grid().neighbours(cell);
    let is_open = |cell| floor.contains(cell) && !obstacles[cell];
    let along = |a, b| is_open(a) && is_open(b) && !(dead.contains(a) && dead.contains(b));
    along(left, right) || along(up, down)
}

/// The boxes off goal that can never reach one. Any such box makes the position dead.
pub fn stuck_boxes(
    floor: &Floor,
    dead: &DeadSquares,
    position: &Position,
    mode: MoveMode,
) -> Vec<Cell> {
    let loose: Vec<Cell> = position.boxes(floor).filter(|&cell| !floor.is_goal(cell)).collect();
    let mut stuck: Vec<Cell> = loose.iter().copied().filter(|&cell| dead.contains(cell)).collect();
    if mode == MoveMode::Push {
        let mut freeze = FreezeTest::new(floor.grid());
        let frozen = freeze.frozen(floor, dead, position.box_map(), loose);
        stuck.extend(frozen.iter().filter(|&&cell| !floor.is_goal(cell) && !dead.contains(cell)));
    }
    stuck
}
