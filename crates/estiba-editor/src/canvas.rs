//! The grid of symbols that a level is drawn on, and rectangular areas of it.

use estiba_game::Orientation;
use estiba_rules::{Grid, Square, limits};

/// Where nothing is drawn.
pub const BLANK: char = ' ';

/// A space in the map of a world. It is floor, and is saved as a space.
pub const MAP_SPACE: char = '\u{f8ff}';

const MARGIN: usize = 2;
const SMALLEST: [usize; 2] = [11, 9];

/// A rectangle of squares, of at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: Square,
    pub size: Grid,
}

impl Area {
    pub fn between(a: Square, b: Square) -> Self {
        let size = Grid::new(a.column.abs_diff(b.column) + 1, a.row.abs_diff(b.row) + 1);
        Self { corner: Square::new(a.column.min(b.column), a.row.min(b.row)), size }
    }

    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(self.to_local(square))
    }

    /// Converts a square that is counted from the area's corner to a square of the canvas.
    pub fn to_canvas(self, square: Square) -> Square {
        Square::new(self.corner.column + square.column, self.corner.row + square.row)
    }

    /// The reverse. A square above or left of the corner wraps around, so it is outside the area.
    pub fn to_local(self, Square { column, row }: Square) -> Square {
        Square::new(column.wrapping_sub(self.corner.column), row.wrapping_sub(self.corner.row))
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.size.squares().map(move |square| self.to_canvas(square))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    grid: Grid,
    symbols: Vec<char>,
    /// The square of a world's `start:`, which moves with what is drawn.
    pub start: Option<Square>,
}

impl Canvas {
    pub fn of_rows(rows: &[impl AsRef<str>]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let padded = rows
            .iter()
            .flat_map(|row| row.as_ref().chars().chain(std::iter::repeat(BLANK)).take(width));
        Self { grid: Grid::new(width, rows.len()), symbols: padded.collect(), start: None }
    }

    fn filled(grid: Grid, symbol: impl Fn(Square) -> char) -> Self {
        Self { grid, symbols: grid.squares().map(symbol).collect(), start: None }
    }

    pub fn with_symbols(&self, change: impl Fn(char) -> char) -> Self {
        Self { start: self.start, ..Self::filled(self.grid, |at| change(self.get(at))) }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Anything beyond the canvas is blank.
    pub fn get(&self, square: Square) -> char {
        self.index(square).map_or(BLANK, |index| self.symbols[index])
    }

    pub fn set(&mut self, square: Square, symbol: char) {
        if let Some(index) = self.index(square) {
            self.symbols[index] = symbol;
        }
    }

    fn index(&self, square: Square) -> Option<usize> {
        self.grid.contains(square).then(|| square.row * self.grid.width() + square.column)
    }

    /// The smallest area that holds all that is drawn.
    pub fn drawn_area(&self) -> Option<Area> {
        let mut squares = self.grid.squares().filter(|&square| self.get(square) != BLANK);
        let first = squares.next()?;
        let (left, right, bottom) = squares
            .fold((first.column, first.column, first.row), |(left, right, _), at| {
                (left.min(at.column), right.max(at.column), at.row)
            });
        Some(Area::between(Square::new(left, first.row), Square::new(right, bottom)))
    }

    pub fn crop(&self, area: Area) -> Self {
        let start = self.start.filter(|&at| area.contains(at)).map(|at| area.to_local(at));
        Self { start, ..Self::filled(area.size, |square| self.get(area.to_canvas(square))) }
    }

    /// The rows, padded to the full width of the canvas.
    pub fn rows(&self) -> Vec<String> {
        self.symbols.chunks(self.grid.width().max(1)).map(String::from_iter).collect()
    }

    pub fn drawn_rows(&self) -> Vec<String> {
        self.drawn_area().map_or_else(Vec::new, |area| self.crop(area).rows())
    }

    pub fn clear(&mut self, area: Area) {
        area.squares().for_each(|square| self.set(square, BLANK));
    }

    /// Grows to the right and downward as far as `piece` needs.
    pub fn put(&mut self, piece: &Self, corner: Square) -> Area {
        let area = Area { corner, size: piece.grid };
        let end = area.to_canvas(Square::new(piece.grid.width(), piece.grid.height()));
        let grid = Grid::new(self.grid.width().max(end.column), self.grid.height().max(end.row));
        let start = piece.start.map(|at| area.to_canvas(at)).or(self.start);
        *self = Self::filled(grid, |at| {
            if area.contains(at) { piece.get(area.to_local(at)) } else { self.get(at) }
        });
        self.start = start;
        area
    }

    pub fn oriented(&self, view: Orientation) -> Self {
        let seen =
            Self::filled(view.view(&self.grid), |seen| self.get(view.to_board(&self.grid, seen)));
        Self { start: self.start.map(|at| view.to_view(&self.grid, at)), ..seen }
    }

    /// A new canvas with the drawing centred in a margin.
    pub fn with_margin(&self) -> Self {
        let part =
            self.drawn_area().map_or_else(|| Self::of_rows(&[""; 0]), |area| self.crop(area));
        let sides = [part.grid.width(), part.grid.height()];
        let [width, height] = [0, 1].map(|axis| (sides[axis] + 2 * MARGIN).max(SMALLEST[axis]));
        let mut canvas = Self::filled(Grid::new(width, height), |_| BLANK);
        canvas.put(&part, Square::new((width - sides[0]) / 2, (height - sides[1]) / 2));
        canvas
    }

    /// Adds a margin on each side that the drawing touches. Returns where the old corner now is.
    pub fn grow_margin(&mut self) -> Square {
        let Some(Area { corner, size }) = self.drawn_area() else { return Square::new(0, 0) };
        let (width, height) = (self.grid.width(), self.grid.height());
        let [left, top, right, bottom] = [
            corner.column,
            corner.row,
            width - corner.column - size.width(),
            height - corner.row - size.height(),
        ]
        .map(|gap| if gap == 0 { MARGIN } else { 0 });
        let old = Area { corner: Square::new(left, top), size: self.grid };
        let start = self.start.map(|at| old.to_canvas(at));
        *self = Self::filled(Grid::new(left + width + right, top + height + bottom), |at| {
            self.get(old.to_local(at))
        });
        self.start = start;
        old.corner
    }

    pub fn is_too_large(&self) -> bool {
        self.drawn_area()
            .is_some_and(|area| area.size.width().max(area.size.height()) > limits::BOARD_SIDE)
    }

    /// The squares that are joined to `start` and pass a test.
    pub fn flood(&self, start: Square, is_wanted: impl Fn(char) -> bool) -> Vec<Square> {
        let mut is_open = estiba_rules::CellMap::new(&self.grid, false);
        self.grid.squares().for_each(|at| is_open[self.grid.cell(at)] = is_wanted(self.get(at)));
        let cells = self.grid.flood(self.grid.cell(start), |cell| is_open[cell]);
        cells.into_iter().map(|cell| self.grid.square(cell)).collect()
    }

    pub fn find(&self, is_wanted: impl Fn(char) -> bool) -> Vec<Square> {
        self.grid.squares().filter(|&square| is_wanted(self.get(square))).collect()
    }
}
