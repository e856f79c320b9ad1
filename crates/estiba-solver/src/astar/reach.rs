//! Where the player can walk, and how far it is.

use estiba_rules::boxes::Floor;
use estiba_rules::{Cell, CellMap, Grid};

const UNREACHED: u32 = u32::MAX;

pub(crate) struct Reach {
    steps: CellMap<u32>,
    cells: Vec<Cell>,
}

impl Reach {
    pub fn new(grid: &Grid) -> Self {
        Self { steps: CellMap::new(grid, UNREACHED), cells: Vec::new() }
    }

    pub fn flood(&mut self, floor: &Floor, boxes: &CellMap<bool>, player: Cell) {
        for cell in self.cells.drain(..) {
            self.steps[cell] = UNREACHED;
        }
        self.steps[player] = 0;
        self.cells.push(player);
        let mut done = 0;
        while let Some(&cell) = self.cells.get(done) {
            done += 1;
            let steps = self.steps[cell] + 1;
            for next in floor.grid().neighbours(cell) {
                if (self.steps[next] == UNREACHED) & floor.contains(next) & !boxes[next] {
                    self.steps[next] = steps;
                    self.cells.push(next);
                }
            }
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.steps[cell] != UNREACHED
    }

    /// The length of the shortest walk to a cell within reach.
    #[inline]
    pub fn steps(&self, cell: Cell) -> u32 {
        self.steps[cell]
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }
}
