//! The editor, as the page changes it. Calls that change it throw a finding when they refuse.

use estiba_editor::{Editor, Overlays, Refusal};
use estiba_formats::{Format, Problem};
use estiba_game::Orientation;
use estiba_game::picture::{Painter, Sketch};
use estiba_rules::Square;
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::files::symbols_in;
use super::from_json;
use crate::json::{Finding, Said, all_said, refusal, to_json};
use crate::set::LevelSet;
use crate::table::{Play, Table};

#[wasm_bindgen]
pub struct Workbench {
    pub(super) editor: Editor,
    /// As of the last frame.
    pub(super) sketch: Sketch,
    pub(super) painter: Painter,
    /// Counts the painters, and names what the present one was made for.
    pub(super) epoch: (u32, String),
}

fn named<T: DeserializeOwned>(name: &str) -> Result<T, String> {
    from_json(&to_json(&name))
}

fn told<T>(result: Result<T, Problem>) -> Result<T, String> {
    result.map_err(|problem| refusal(&problem))
}

fn refused(Refusal { message, level }: Refusal) -> String {
    to_json(&Finding::new(&Problem::error(message), level.map(|index| index + 1)))
}

fn findings(problems: &[Problem]) -> String {
    to_json(&Vec::from_iter(problems.iter().map(|problem| Finding::new(problem, None))))
}

#[wasm_bindgen]
impl Workbench {
    /// Of a level file, or of nothing.
    #[wasm_bindgen(js_name = ofText)]
    pub fn of_text(text: &str) -> Result<Workbench, String> {
        told(Editor::of_text(text)).map(Self::new)
    }

    /// Of the file of `estiba edit`.
    #[wasm_bindgen(js_name = ofFile)]
    pub fn of_file(contents: &str) -> Result<Workbench, String> {
        told(Editor::of_file(from_json(contents)?)).map(Self::new)
    }

    #[wasm_bindgen(js_name = newWorld)]
    pub fn new_world() -> Result<Workbench, String> {
        Self::of_text(estiba_game::NEW_WORLD)
    }

    #[wasm_bindgen(js_name = ofSet)]
    pub fn of_set(set: &LevelSet) -> Result<Workbench, String> {
        Self::of_text(told(set.editable())?)
    }

    #[wasm_bindgen(js_name = ofDraft)]
    pub fn of_draft(draft: &str) -> Result<Workbench, String> {
        told(Editor::of_draft(from_json(draft)?)).map(Self::new)
    }

    pub fn draft(&self) -> String {
        to_json(&self.editor.draft())
    }

    /// The file as it is now.
    pub fn save(&self) -> Result<String, String> {
        self.editor.save().map(|contents| to_json(&contents)).map_err(refused)
    }

    pub fn symbols(&self) -> String {
        self.editor.symbols().to_owned()
    }

    pub fn notices(&self) -> String {
        findings(&self.editor.notices())
    }

    /// Those of a field, or of `board`, whose text stands as `shown`.
    pub fn mistakes(&self, name: &str, shown: &str) -> String {
        findings(&match name {
            "board" => self.editor.mistakes_in_text(shown),
            "header" => self.editor.mistakes_in_header(),
            _ => Vec::new(),
        })
    }

    /// Throws unless this level, or every one, could be published.
    #[wasm_bindgen(js_name = checkPlayable)]
    pub fn check_playable(&self, only: Option<usize>, keeps_solutions: bool) -> Result<(), String> {
        self.editor.obstacle(only, keeps_solutions).map(refused).map_or(Ok(()), Err)
    }

    /// `format` is one of those of `convert`, or empty for the one that holds everything.
    pub fn export(&self, format: &str) -> Result<String, String> {
        let written = self.editor.export(Format::named(format)).map_err(refused)?;
        let losses = all_said(written.losses.into_iter().map(|loss| loss.message));
        Ok(to_json(&json!({ "text": written.text, "losses": losses, "levels": written.levels })))
    }

    #[wasm_bindgen(js_name = levelText)]
    pub fn level_text(&self, index: usize) -> String {
        self.editor.level_text(index)
    }

    pub fn press(
        &mut self,
        column: usize,
        row: usize,
        tool: &str,
        symbol: char,
    ) -> Result<bool, String> {
        Ok(self.editor.press(Square::new(column, row), named(tool)?, symbol))
    }

    pub fn drag(&mut self, column: usize, row: usize) {
        self.editor.drag(Square::new(column, row));
    }

    pub fn release(&mut self) -> Result<(), String> {
        told(self.editor.release())
    }

    pub fn cancel(&mut self) -> bool {
        self.editor.cancel()
    }

    pub fn undo(&mut self) {
        self.editor.undo();
    }

    pub fn redo(&mut self) {
        self.editor.redo();
    }

    pub fn reshape(&mut self, how: &str) -> Result<(), String> {
        told(self.editor.reshape(named(how)?))
    }

    pub fn copy(&self) -> String {
        self.editor.copy()
    }

    pub fn paste(&mut self, text: &str, column: usize, row: usize) -> Result<(), String> {
        told(self.editor.paste(text, Square::new(column, row)))
    }

    pub fn text(&self) -> String {
        self.editor.text()
    }

    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&mut self, text: &str) {
        self.editor.set_text(text)
    }

    pub fn field(&self, name: &str) -> Result<String, String> {
        Ok(self.editor.field(named(name)?))
    }

    #[wasm_bindgen(js_name = setField)]
    pub fn set_field(&mut self, name: &str, text: &str) -> Result<(), String> {
        named(name).map(|field| self.editor.set_field(field, text))
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, index: usize) {
        self.editor.go_to(index);
    }

    #[wasm_bindgen(js_name = addLevel)]
    pub fn add_level(&mut self) -> Result<(), String> {
        told(self.editor.add_level())
    }

    #[wasm_bindgen(js_name = duplicateLevel)]
    pub fn duplicate_level(&mut self) {
        self.editor.duplicate_level();
    }

    #[wasm_bindgen(js_name = deleteLevel)]
    pub fn delete_level(&mut self) {
        self.editor.delete_level();
    }

    #[wasm_bindgen(js_name = moveLevel)]
    pub fn move_level(&mut self, to: usize) {
        self.editor.move_level(to);
    }

    /// The levels of a file, or else a list of solutions. Returns a message about what was added.
    pub fn import(&mut self, bytes: &[u8], symbols: &str) -> Result<String, String> {
        if let Ok(set) = LevelSet::open(bytes, None, None) {
            told(set.editable())?;
        }
        let text = symbols_in(symbols)?.translate(told(estiba_formats::decode(bytes, None))?);
        Ok(to_json(&Said::from(told(self.editor.import_text(&text))?)))
    }

    pub fn attach(&mut self, index: usize, moves: &str) -> bool {
        self.editor.attach(index, moves)
    }

    #[wasm_bindgen(js_name = removeSolution)]
    pub fn remove_solution(&mut self, snapshot: usize) {
        self.editor.remove_solution(snapshot);
    }

    #[wasm_bindgen(js_name = noteFinding)]
    pub fn note_finding(&mut self, board_id: &str, finding: &str) -> Result<(), String> {
        from_json(finding).map(|finding| self.editor.note_finding(board_id, finding))
    }

    #[wasm_bindgen(js_name = beginPulling)]
    pub fn begin_pulling(&self) -> Result<Table, String> {
        let game = told(self.editor.begin_pulling())?;
        let set = LevelSet::of_text(game.level().draft().rows().join("\n").as_bytes())?;
        Ok(Table::new(Play::Boxes(game.into()), &set.contents, 0))
    }

    #[wasm_bindgen(js_name = keepPulled)]
    pub fn keep_pulled(&mut self, table: &Table) -> Result<(), String> {
        let Play::Boxes(game) = &table.play else { return Ok(()) };
        told(self.editor.keep_pulled(game))
    }
}

impl Workbench {
    fn new(editor: Editor) -> Self {
        let sketch = editor.sheet(&editor.review(editor.current(), Overlays::default()));
        Self {
            painter: Painter::new(&sketch, Orientation::default()),
            sketch,
            editor,
            epoch: (0, String::new()),
        }
    }
}
