//! What a front end needs to draw the current level's canvas, or to describe it to a screen reader.

use estiba_game::picture::{Remark, Sketch};
use estiba_game::{boxes, worlds};
use estiba_rules::worlds::TileKind;
use estiba_rules::{Grid, Message, Square, msg};

use crate::alphabet::tile;
use crate::canvas::{Area, BLANK, MAP_SPACE};
use crate::editor::Editor;
use crate::level_report::LevelReport;

impl Editor {
    pub fn picture(&self, report: &LevelReport) -> Sketch {
        let level = self.level();
        let board = Area { corner: level.corner(), size: level.entry.grid() };
        let mut sketch = Sketch::new(&level.entry).on_paper(level.canvas.grid(), board.corner);
        for &(square, remark) in &report.remarks {
            sketch.remark(board.to_canvas(square), remark);
        }
        let selected = self.state.selection.into_iter().flat_map(Area::squares);
        selected.for_each(|square| sketch.remark(square, Remark::Selected));
        sketch
    }

    pub fn size(&self) -> Grid {
        self.level().canvas.grid()
    }

    /// Where the board's top left corner is.
    pub fn corner(&self) -> Square {
        self.level().corner()
    }

    pub fn symbol_at(&self, square: Square) -> char {
        let symbol = self.level().canvas.get(square);
        if symbol == MAP_SPACE { TileKind::FLOOR } else { symbol }
    }

    /// What a symbol of this level stands for.
    pub fn describe(&self, symbol: char) -> Vec<Message> {
        match &self.entry().map {
            _ if symbol == BLANK => vec![msg!("editor.blank")],
            _ if self.level().alphabet().is_player(symbol) && !tile(symbol).has_goal() => {
                vec![msg!("editor.player")]
            }
            Some(map) => worlds::describe_symbol(map, symbol),
            None => boxes::describe_tile(tile(symbol)),
        }
    }
}
