//! A board as it is drawn, before validation.

use std::ops::Range;

use super::Tile;
use crate::{Grid, Square};

/// Any rectangle of tiles, trimmed so that each edge holds something other than floor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draft {
    width: usize,
    height: usize,
    tiles: Vec<Tile>,
}

impl Draft {
    /// Pads short rows with floor and trims the floor around the board. Also returns the square of
    /// `rows` that became the top left one.
    #[doc(hidden)]
    pub fn trimmed(rows: &[impl AsRef<[Tile]>]) -> (Self, Square) {
        let (columns, kept) = Self::bounds(rows);
        let tile = |row: &[Tile], column| row.get(column).copied().unwrap_or(Tile::Floor);
        let drawn = rows[kept.clone()].iter().map(AsRef::as_ref);
        let tiles = drawn.flat_map(|row| columns.clone().map(move |x| tile(row, x))).collect();
        let corner = Square::new(columns.start, kept.start);
        (Self { width: columns.len(), height: kept.len(), tiles }, corner)
    }

    /// The columns and the rows that [`trimmed`](Self::trimmed) keeps.
    #[doc(hidden)]
    pub fn bounds(rows: &[impl AsRef<[Tile]>]) -> (Range<usize>, Range<usize>) {
        let is_drawn = |tile: &Tile| *tile != Tile::Floor;
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if let Some(first) = row.iter().position(is_drawn) {
                left = left.min(first);
                right = right.max(row.iter().rposition(is_drawn).unwrap_or(first) + 1);
                top = top.min(index);
                bottom = index + 1;
            }
        }
        (left.min(right)..right, top.min(bottom)..bottom)
    }

    /// Reads rows of the usual symbols, separated by `|`. `None` if there is any other character.
    ///
    /// ```
    /// let draft = estiba_rules::boxes::Draft::from_symbols("#####|#.$@#|#####").unwrap();
    /// assert_eq!((draft.width(), draft.height()), (5, 3));
    /// ```
    pub fn from_symbols(text: &str) -> Option<Self> {
        let rows: Option<Vec<Vec<Tile>>> =
            text.split('|').map(|row| row.chars().map(Tile::from_symbol).collect()).collect();
        Some(Self::trimmed(&rows?).0)
    }

    /// In squares.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In squares.
    pub fn height(&self) -> usize {
        self.height
    }

    #[doc(hidden)]
    pub fn grid(&self) -> Grid {
        Grid::new(self.width, self.height)
    }

    /// Anything beyond the board is floor.
    pub fn tile(&self, square: Square) -> Tile {
        if square.column < self.width && square.row < self.height {
            self.tiles[square.row * self.width + square.column]
        } else {
            Tile::Floor
        }
    }

    /// The rows at their full width.
    #[doc(hidden)]
    pub fn tile_rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.tiles.chunks(self.width.max(1))
    }

    /// The rows in the usual symbols, without trailing spaces.
    pub fn rows(&self) -> Vec<String> {
        let spell = |row: &[Tile]| {
            let end = row.iter().rposition(|&tile| tile != Tile::Floor).map_or(0, |last| last + 1);
            row[..end].iter().map(|tile| tile.symbol()).collect()
        };
        self.tile_rows().map(spell).collect()
    }

    /// The squares whose tile passes a test, in reading order.
    pub fn find(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Square> {
        self.grid().squares().zip(&self.tiles).filter(move |(_, t)| test(**t)).map(|(at, _)| at)
    }

    pub(super) fn set(&mut self, square: Square, tile: Tile) {
        self.tiles[square.row * self.width + square.column] = tile;
    }
}
