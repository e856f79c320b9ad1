//! A level of a world as it is drawn, with its settings, before validation.

use std::sync::Arc;

use super::{Legend, Thing, TileKind};
use crate::{Grid, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    grid: Grid,
    symbols: Vec<char>,
    pub legend: Arc<Legend>,
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub lives: u32,
    pub pace: Pace,
    /// Ticks for each life.
    pub time_limit: Option<u32>,
    /// `None` asks for whatever the map has: its prizes, its exit, or both.
    pub goal: Option<Goal>,
    pub start: Start,
    /// How many of each symbol the seed is to place.
    pub scattered: Vec<(u32, char)>,
    /// The keys n, e, s and w move unless the player asks for others. No rule depends on it.
    pub compass_keys: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            lives: 3,
            pace: Pace::Turns,
            time_limit: None,
            goal: None,
            start: Start::Drawn,
            scattered: Vec::new(),
            compass_keys: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Turns,
    RealTime { tick_milliseconds: u32 },
}

/// What wins a level. With neither, it is only there to be explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub prizes: bool,
    pub exit: bool,
}

impl Goal {
    pub fn is_none(self) -> bool {
        !self.prizes && !self.exit
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Where the map has the player.
    Drawn,
    At(Square),
    /// By seed, in the main area of plain floor.
    Random,
}

impl Map {
    /// Pads short rows with spaces.
    pub fn new(rows: &[&str], legend: Arc<Legend>, settings: Settings) -> Self {
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let padded = rows.iter().map(|row| row.chars().chain(std::iter::repeat(' ')).take(width));
        let symbols = padded.flatten().collect();
        Self { grid: Grid::new(width, rows.len()), symbols, legend, settings }
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn symbol(&self, square: Square) -> char {
        self.symbols[square.row * self.grid.width() + square.column]
    }

    /// What a symbol means. A space is floor unless the legend says otherwise.
    pub fn kind(&self, symbol: char) -> Option<&TileKind> {
        let floor = || self.legend.get(&TileKind::FLOOR).filter(|_| symbol == ' ');
        self.legend.get(&symbol).or_else(floor)
    }

    pub fn thing(&self, symbol: char) -> Option<&Thing> {
        self.kind(symbol)?.thing.as_ref()
    }

    pub fn is_enemy(&self, symbol: char) -> bool {
        matches!(self.thing(symbol), Some(Thing::Enemy { .. }))
    }

    /// The symbol of the ground at a square, under any thing.
    pub fn ground_symbol(&self, square: Square) -> char {
        let symbol = self.symbol(square);
        self.kind(symbol).filter(|kind| kind.thing.is_some()).map_or(symbol, |kind| kind.on)
    }

    /// The rows, without trailing spaces.
    pub fn rows(&self) -> Vec<String> {
        let rows = self.symbols.chunks(self.grid.width().max(1));
        rows.map(|row| row.iter().collect::<String>().trim_end_matches(' ').to_owned()).collect()
    }
}
