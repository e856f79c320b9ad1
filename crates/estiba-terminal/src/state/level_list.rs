//! The screen that lists the sets and their levels.

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};

/// A list on screen.
#[derive(Clone, Copy, Default)]
pub struct Pane {
    pub area: Rect,
    pub first_row: usize,
}

impl Pane {
    /// Scrolls as little as it takes to show `row`.
    pub fn show(&mut self, area: Rect, row: usize, count: usize) {
        let height = usize::from(area.height).max(1);
        let first_row = self.first_row.clamp((row + 1).saturating_sub(height), row);
        *self = Self { area, first_row: first_row.min(count.saturating_sub(height)) };
    }

    pub fn row_at(self, event: MouseEvent) -> Option<usize> {
        self.area
            .contains(Position::new(event.column, event.row))
            .then(|| self.first_row + usize::from(event.row - self.area.y))
    }
}

pub struct LevelList {
    /// The chosen row of each pane.
    pub set: usize,
    pub level: usize,
    pub in_sets: bool,
    pub sets: Pane,
    pub levels: Pane,
}

impl LevelList {
    pub fn new(set: usize, level: usize, in_sets: bool) -> Self {
        Self { set, level, in_sets, sets: Pane::default(), levels: Pane::default() }
    }
}
