//! Drawing with a tool: a stroke begins with a press, follows a drag, and ends with a release.

use estiba_formats::Problem;
use estiba_rules::Square;

use crate::editor::Editor;
use crate::tools::{Stroke, Tool, line};

impl Editor {
    /// The symbols that can be painted on this level.
    pub fn palette(&self) -> Vec<char> {
        self.level().alphabet().symbols()
    }

    /// Begins a stroke, unless the character is no symbol here.
    pub fn press(&mut self, square: Square, tool: Tool, character: char) -> bool {
        self.cancel();
        let Some(symbol) = self.level().alphabet().symbol_of(character) else { return false };
        let square = self.clamp_to_canvas(square);
        self.stroke = Some(Stroke { before: self.state.clone(), tool, symbol, path: vec![square] });
        self.drag(square);
        true
    }

    pub fn drag(&mut self, square: Square) {
        let square = self.clamp_to_canvas(square);
        let Some(stroke) = &mut self.stroke else { return };
        let last = stroke.path[stroke.path.len() - 1];
        stroke.path.extend(line(last, square).skip(1));
        let (canvas, selection) = stroke.outcome();
        let before = &stroke.before;
        if let Ok(level) = before.levels[before.current].with_canvas(&before.metadata, canvas) {
            self.state.levels[before.current] = level.into();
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

    pub fn is_drawing(&self) -> bool {
        self.stroke.is_some()
    }

    fn clamp_to_canvas(&self, Square { column, row }: Square) -> Square {
        let grid = self.level().canvas.grid();
        Square::new(column.min(grid.width() - 1), row.min(grid.height() - 1))
    }
}
