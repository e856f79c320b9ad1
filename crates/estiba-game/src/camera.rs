//! Which part of a large board is on screen.

use estiba_rules::{Grid, Square};

/// Follows a square, but moves only when that comes near the edge of the window.
#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The top left square on screen. `None` centres on whatever is followed next.
    origin: Option<Square>,
    /// The square last followed. Panning holds until it changes.
    followed: Option<(Square, Grid)>,
}

impl Camera {
    /// The top left square of a `window` on `board` that shows `focus`.
    pub fn follow(&mut self, board: &Grid, window: &Grid, focus: Square) -> Square {
        let is_still = self.followed.replace((focus, *window)) == Some((focus, *window));
        let along = |origin: Option<usize>, focus: usize, window: usize, length: usize| {
            let margin = window / 4;
            let origin = match origin {
                Some(origin) if is_still => origin,
                Some(origin) => origin
                    .min(focus.saturating_sub(margin))
                    .max((focus + margin + 1).saturating_sub(window)),
                None => focus.saturating_sub(window / 2),
            };
            origin.min(length.saturating_sub(window))
        };
        *self.origin.insert(Square::new(
            along(self.origin.map(|o| o.column), focus.column, window.width(), board.width()),
            along(self.origin.map(|o| o.row), focus.row, window.height(), board.height()),
        ))
    }

    /// Looks elsewhere, until the followed square moves.
    pub fn pan(&mut self, columns: isize, rows: isize) {
        if let Some(origin) = &mut self.origin {
            origin.column = origin.column.saturating_add_signed(columns);
            origin.row = origin.row.saturating_add_signed(rows);
        }
    }
}
