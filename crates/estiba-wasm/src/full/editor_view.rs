//! The editor, as the page shows it.

use estiba_editor::{Field, Overlays, Review, Standing};
use estiba_game::Orientation;
use estiba_game::picture::{Painter, Remark, Sketch, Subject};
use estiba_rules::{Square, msg};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::from_json;
use super::workbench::Workbench;
use crate::json::{Said, all_said, to_json};
use crate::table::{layers_in, tile_json};

#[wasm_bindgen]
impl Workbench {
    pub fn frame(&mut self, overlays: &str) -> Result<String, String> {
        let editor = &self.editor;
        let (review, size) = (editor.review(editor.current(), from_json(overlays)?), editor.size());
        self.sketch = editor.sheet(&review);
        // The tiles of a world are known by their symbols, which another legend gives other looks.
        let setting = format!("{size:?} {:?}", editor.entry().map.as_ref().map(|map| &map.legend));
        if setting == self.epoch.1 {
            self.painter.redraw(&self.sketch);
        } else {
            self.painter = Painter::new(&self.sketch, Orientation::default());
            self.epoch = (self.epoch.0 + 1, setting);
        }
        let swatch = |symbol| {
            let tiles = self.sketch.swatch(symbol, &mut self.painter);
            json!({ "symbol": symbol, "words": all_said(editor.describe(symbol)), "tiles": tiles })
        };
        let palette: Vec<Value> = editor.palette().into_iter().map(swatch).collect();
        Ok(to_json(&json!({
            "epoch": self.epoch.0,
            "size": [size.width(), size.height()],
            "corner": [editor.corner().column, editor.corner().row],
            "index": editor.current(),
            "count": editor.entries().len(),
            "revision": editor.revision(),
            "history": editor.history(),
            "isWorld": editor.is_world(),
            "isDrawing": editor.is_drawing(),
            "hasSelection": editor.has_selection(),
            "hasBadText": !editor.is_drawing() && editor.has_bad_text(),
            "title": editor.field(Field::Title),
            "palette": palette,
            "level": self.summary(editor.current(), review),
        })))
    }

    /// Any level, as a frame has the current one.
    pub fn level(&self, index: usize) -> String {
        to_json(&self.summary(index, self.editor.review(index, Overlays::default())))
    }

    pub fn layers(&mut self, left: usize, top: usize, width: usize, height: usize) -> Vec<u32> {
        layers_in(&mut self.painter, &self.sketch, [left, top, width, height])
    }

    pub fn tile(&self, id: usize) -> String {
        tile_json(&self.painter, id)
    }

    pub fn thumbnail(&self, index: usize) -> Option<Thumbnail> {
        let sketch = Sketch::new(self.editor.entries().nth(index)?);
        Some(Thumbnail { painter: Painter::new(&sketch, Orientation::default()), sketch })
    }

    /// What is on a square, what is remarked of it, and where it is.
    pub fn describe(&self, column: usize, row: usize) -> String {
        let square = Square::new(column, row);
        let mut words = self.editor.describe(self.editor.symbol_at(square));
        let remarks = [
            (Remark::Fault, msg!("editor.at-fault")),
            (Remark::Dead, msg!("editor.dead")),
            (Remark::Unused, msg!("editor.unused")),
            (Remark::Unmoved, msg!("editor.unmoved")),
            (Remark::Selected, msg!("editor.selected")),
        ];
        words.extend(
            remarks.into_iter().filter(|it| self.sketch.has_remark(square, it.0)).map(|it| it.1),
        );
        words.push(msg!("speech.place", column = column + 1, row = row + 1));
        to_json(&all_said(words))
    }
}

impl Workbench {
    fn summary(&self, index: usize, review: Review) -> Value {
        let entry = self.editor.entries().nth(index);
        let snapshots = entry.iter().flat_map(|entry| &entry.snapshots);
        let stored = snapshots.zip(review.stored).map(|(snapshot, (words, is_broken))| {
            json!({ "name": snapshot.name(), "moves": snapshot.moves, "words": Said::from(words), "isBroken": is_broken })
        });
        json!({
            "title": entry.and_then(|entry| entry.name()),
            "board": entry.map(|entry| entry.rows().join("|")),
            "id": (review.standing != Standing::Invalid).then(|| self.editor.board_id(index)),
            "standing": review.standing,
            "reason": Said::from(review.reason),
            "solution": review.solution,
            "difficulty": review.difficulty,
            "warnings": all_said(review.warnings),
            "stored": stored.collect::<Vec<_>>(),
        })
    }
}

/// A level that need not be valid, to draw a picture of.
#[wasm_bindgen]
pub struct Thumbnail {
    sketch: Sketch,
    painter: Painter,
}

#[wasm_bindgen]
impl Thumbnail {
    pub fn frame(&self) -> String {
        let grid = self.sketch.grid();
        to_json(&json!({ "size": [grid.width().max(1), grid.height().max(1)], "figures": [] }))
    }

    pub fn layers(&mut self, left: usize, top: usize, width: usize, height: usize) -> Vec<u32> {
        layers_in(&mut self.painter, &self.sketch, [left, top, width, height])
    }

    pub fn tile(&self, id: usize) -> String {
        tile_json(&self.painter, id)
    }
}
