//! Strokes: what happens between pressing on a square and letting go.

use estiba_formats::Problem;
use estiba_rules::Square;

use crate::Editor;
use crate::canvas::{Area, Canvas};
use crate::stroke::{Stroke, Tool};

impl Editor {
    /// The symbols that can be painted on this level.
    pub fn palette(&self) -> Vec<char> {
        self.page().alphabet().symbols()
    }

    /// Begins a stroke, unless the character is no symbol here.
    pub fn press(&mut self, square: Square, tool: Tool, character: char) -> bool {
        self.cancel();
        let Some(symbol) = self.page().alphabet().symbol_of(character) else { return false };
        let square = self.on_canvas(square);
        self.stroke = Some(Stroke { before: self.state.clone(), tool, symbol, path: vec![square] });
        self.drag(square);
        true
    }

    pub fn drag(&mut self, square: Square) {
        let square = self.on_canvas(square);
        let Some(stroke) = &mut self.stroke else { return };
        let last = stroke.path[stroke.path.len() - 1];
        stroke.path.extend(line(last, square).skip(1));
        let (canvas, selection) = stroke.outcome();
        let before = &stroke.before;
        if let Ok(page) = before.pages[before.current].repainted(&before.head, canvas) {
            self.state.pages[before.current] = page.into();
            self.state.selection = selection;
        }
    }

    pub fn release(&mut self) -> Result<(), Problem> {
        let Some((canvas, selection)) = self.stroke.as_ref().map(Stroke::outcome) else {
            return Ok(());
        };
        self.cancel();
        self.commit_canvas(canvas, selection)
    }

    /// Takes back the stroke that is being made. False if there is none.
    pub fn cancel(&mut self) -> bool {
        self.stroke.take().map(|stroke| self.state = stroke.before).is_some()
    }

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    fn on_canvas(&self, Square { column, row }: Square) -> Square {
        let grid = self.page().canvas.grid();
        Square::new(column.min(grid.width() - 1), row.min(grid.height() - 1))
    }
}

impl Stroke {
    fn outcome(&self) -> (Canvas, Option<Area>) {
        let page = &self.before.pages[self.before.current];
        let (mut canvas, from, to) =
            (page.canvas.clone(), self.path[0], self.path[self.path.len() - 1]);
        let area = Area::between(from, to);
        let squares: Vec<Square> = match self.tool {
            Tool::Pencil => self.path.clone(),
            Tool::Line => line(from, to).collect(),
            Tool::Rectangle => {
                area.squares().filter(|&at| area.size.is_on_edge(area.inward(at))).collect()
            }
            Tool::Fill if page.alphabet().is_player(self.symbol) => vec![to],
            Tool::Fill => canvas.flood(to, |symbol| symbol == canvas.get(to)),
            Tool::Select => {
                let Some(held) = self.before.selection.filter(|held| held.contains(from)) else {
                    return (canvas, Some(area));
                };
                let (piece, grip, grid) = (canvas.part(held), held.inward(from), canvas.grid());
                let column =
                    to.column.saturating_sub(grip.column).min(grid.width() - held.size.width());
                let row = to.row.saturating_sub(grip.row).min(grid.height() - held.size.height());
                canvas.clear(held);
                let moved = canvas.put(&piece, Square::new(column, row));
                return (canvas, Some(moved));
            }
        };
        page.alphabet().paint(&mut canvas, &squares, self.symbol);
        (canvas, None)
    }
}

/// With both ends.
fn line(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.column.abs_diff(to.column).max(from.row.abs_diff(to.row));
    let between = move |a: usize, b: usize, step: usize| match steps {
        0 => a,
        _ => (a * (steps - step) + b * step + steps / 2) / steps,
    };
    (0..=steps).map(move |step| {
        Square::new(between(from.column, to.column, step), between(from.row, to.row, step))
    })
}
