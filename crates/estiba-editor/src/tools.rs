//! The drawing tools, and what a stroke of each does to the canvas. To add a tool, add a variant of
//! [`Tool`] and its arm in `Stroke::outcome`.

use estiba_rules::Square;
use serde::Deserialize;

use crate::canvas::{Area, Canvas};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Pencil,
    Line,
    Rectangle,
    Fill,
    /// Marks an area, or drags the marked one.
    Select,
}

pub(crate) struct Stroke {
    /// While a stroke lasts, the editor's own state is only a preview.
    pub before: State,
    pub tool: Tool,
    pub symbol: char,
    pub path: Vec<Square>,
}

impl Stroke {
    /// The canvas and the selection that the stroke would leave if it ended here.
    pub fn outcome(&self) -> (Canvas, Option<Area>) {
        let level = &self.before.levels[self.before.current];
        let (mut canvas, from, to) =
            (level.canvas.clone(), self.path[0], self.path[self.path.len() - 1]);
        let area = Area::between(from, to);
        let squares: Vec<Square> = match self.tool {
            Tool::Pencil => self.path.clone(),
            Tool::Line => line(from, to).collect(),
            Tool::Rectangle => {
                area.squares().filter(|&at| area.size.is_on_edge(area.to_local(at))).collect()
            }
            Tool::Fill if level.alphabet().is_player(self.symbol) => vec![to],
            Tool::Fill => canvas.flood(to, |symbol| symbol == canvas.get(to)),
            Tool::Select => {
                let dragged = self.before.selection.filter(|selected| selected.contains(from));
                let selection = dragged.map_or(area, |it| drag_area(&mut canvas, it, from, to));
                return (canvas, Some(selection));
            }
        };
        level.alphabet().paint(&mut canvas, &squares, self.symbol);
        (canvas, None)
    }
}

/// Moves what is in an area, as far as the canvas allows, and returns where it then is.
fn drag_area(canvas: &mut Canvas, area: Area, from: Square, to: Square) -> Area {
    let (piece, offset, grid) = (canvas.crop(area), area.to_local(from), canvas.grid());
    let column = to.column.saturating_sub(offset.column).min(grid.width() - area.size.width());
    let row = to.row.saturating_sub(offset.row).min(grid.height() - area.size.height());
    canvas.clear(area);
    canvas.put(&piece, Square::new(column, row))
}

/// The squares of a straight line, with both its ends.
pub fn line(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.column.abs_diff(to.column).max(from.row.abs_diff(to.row));
    let between = move |a: usize, b: usize, step: usize| match steps {
        0 => a,
        _ => (a * (steps - step) + b * step + steps / 2) / steps,
    };
    (0..=steps).map(move |step| {
        Square::new(between(from.column, to.column, step), between(from.row, to.row, step))
    })
}
