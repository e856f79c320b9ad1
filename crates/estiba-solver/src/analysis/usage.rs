//! Finds the floor, boxes and walls of a level that its solutions do not need.

use estiba_rules::boxes::{Level, Solution, Tile};
use estiba_rules::{Cell, CellMap, Square};

/// One or two unused squares usually just keep a room rectangular, and are not reported.
const LEAST_PATCH: usize = 3;

/// The squares that the player visits in any of some solutions.
pub struct Usage<'a> {
    level: &'a Level,
    /// The player has stood here.
    visited: CellMap<bool>,
}

impl<'a> Usage<'a> {
    pub fn of<'b>(level: &'a Level, solutions: impl IntoIterator<Item = &'b Solution>) -> Self {
        let (floor, start) = (level.floor(), level.start().player());
        let mut visited = CellMap::new(floor.grid(), false);
        visited[start] = true;
        for solution in solutions {
            let mut player = start;
            for step in solution.steps() {
                player = floor.next(player, step.direction);
                visited[player] = true;
            }
        }
        Self { level, visited }
    }

    /// A push leaves the player where the box was, and a box that stays is on a goal.
    fn is_unused(&self, cell: Cell) -> bool {
        let floor = self.level.floor();
        floor.contains(cell) && !self.visited[cell] && !floor.is_goal(cell)
    }

    /// The squares on which neither the player nor a box ever stands.
    pub fn unused_floor(&self) -> Vec<Square> {
        self.squares(self.level.floor().cells().filter(|&cell| self.is_unused(cell)))
    }

    /// The unused floor that lies in connected patches of at least [`LEAST_PATCH`] squares.
    pub fn unused_patches(&self) -> Vec<Square> {
        let patches = self.level.floor().grid().areas(|cell| self.is_unused(cell));
        let mut cells: Vec<Cell> =
            patches.filter(|patch| patch.len() >= LEAST_PATCH).flatten().collect();
        cells.sort_unstable();
        self.squares(cells.into_iter())
    }

    pub fn unmoved_boxes(&self) -> Vec<Square> {
        let boxes = self.level.start().boxes(self.level.floor());
        self.squares(boxes.filter(|&cell| !self.visited[cell]))
    }

    fn squares(&self, cells: impl Iterator<Item = Cell>) -> Vec<Square> {
        cells.map(|cell| self.level.floor().grid().square(cell)).collect()
    }
}

/// The walls that touch no square in play, not even at a corner.
pub fn redundant_walls(level: &Level) -> Vec<Square> {
    let (floor, grid) = (level.floor(), level.floor().grid());
    let touches_play =
        |wall: Square| grid.around(wall).any(|square| floor.contains(grid.cell(square)));
    level.draft().find(|tile| tile == Tile::Wall).filter(|&wall| !touches_play(wall)).collect()
}
