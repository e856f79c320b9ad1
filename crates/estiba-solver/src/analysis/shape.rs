//! The canonical form of a level, by which copies are recognized.

use estiba_rules::boxes::{DeadSquares, FreezeTest, Level};
use estiba_rules::{Cell, CellMap};

pub(super) const FLOOR: u8 = 1;
pub(super) const GOAL: u8 = 2;
pub(super) const BOX: u8 = 4;
/// The player can walk here without a push.
const PLAYER_AREA: u8 = 8;

/// Two levels have the same shape if they differ only by a turn, a mirroring, decoration, and the
/// player's square within its area. Boxes that are stuck on goals are decoration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    pub(super) width: usize,
    pub(super) squares: Vec<u8>,
}

impl Shape {
    pub fn of(level: &Level) -> Self {
        let (floor, start, grid) = (level.floor(), level.start(), level.floor().grid());
        let mut is_fixed = CellMap::new(grid, false);
        let mut freeze = FreezeTest::new(grid);
        let frozen =
            freeze.frozen(floor, &DeadSquares::none(grid), start.box_map(), start.boxes(floor));
        frozen.iter().for_each(|&cell| is_fixed[cell] = floor.is_goal(cell));

        let mut marks = CellMap::new(grid, 0);
        let contents =
            |cell: Cell| GOAL * u8::from(floor.is_goal(cell)) + BOX * u8::from(start.has_box(cell));
        // A loose box or an empty goal behind fixed boxes still decides the puzzle.
        let unsettled = floor.cells().filter(|&cell| matches!(contents(cell), GOAL | BOX));
        let mut cells = grid.flood(start.player(), |cell| floor.contains(cell) && !is_fixed[cell]);
        cells.extend(unsettled);
        cells.iter().for_each(|&cell| marks[cell] = FLOOR | contents(cell));
        for cell in grid.flood(start.player(), |cell| start.is_free(floor, cell)) {
            marks[cell] |= PLAYER_AREA;
        }

        let span = |axis: fn(estiba_rules::Square) -> usize| {
            let places = || cells.iter().map(|&cell| axis(grid.square(cell)));
            places().min().unwrap_or(0)..=places().max().unwrap_or(0)
        };
        let (columns, rows) = (span(|square| square.column), span(|square| square.row));
        let squares =
            grid.squares().filter(|at| columns.contains(&at.column) && rows.contains(&at.row));
        let squares = squares.map(|square| marks[grid.cell(square)]).collect();
        let drawn = Self { width: columns.count(), squares };
        drawn.orientations().min().unwrap_or(drawn)
    }

    pub(super) fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub(super) fn orientations(&self) -> impl Iterator<Item = Self> + use<> {
        let turns = std::iter::successors(Some(self.clone()), |shape| Some(shape.turned()));
        turns.take(4).flat_map(|shape| [shape.mirrored(), shape])
    }

    fn turned(&self) -> Self {
        let column = |x: usize| self.squares[x..].iter().step_by(self.width).rev().copied();
        Self { width: self.height(), squares: (0..self.width).flat_map(column).collect() }
    }

    fn mirrored(&self) -> Self {
        let squares = self.squares.chunks(self.width).flat_map(|row| row.iter().rev()).copied();
        Self { width: self.width, squares: squares.collect() }
    }
}
