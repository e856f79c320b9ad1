//! Reverse mode: placing the boxes by pulling them off their goals, which always gives a solvable
//! level.

use estiba_formats::Problem;
use estiba_game::boxes::{BoxGame, Records};
use estiba_rules::boxes::{Draft, MoveMode, StepKind, Tile, lurd};
use estiba_rules::msg;

use crate::alphabet::tile;
use crate::canvas::{BLANK, Canvas};
use crate::editor::Editor;
use crate::solutions::with_solution;

impl Editor {
    /// A reverse game on this floor, with a box on every goal and no other.
    pub fn begin_pulling(&self) -> Result<BoxGame, Problem> {
        let mut canvas = self.level().canvas.clone();
        let player = canvas.find(|symbol| tile(symbol).has_player()).first().copied();
        let player = player.ok_or_else(|| Problem::error(msg!("no-player")))?;
        for square in canvas.find(|symbol| tile(symbol) != Tile::Wall) {
            let has_goal = tile(canvas.get(square)).has_goal();
            canvas.set(square, Tile::compose(has_goal, has_goal, false).symbol());
        }
        let floor = canvas.flood(player, |symbol| tile(symbol) != Tile::Wall);
        if let Some(free) = floor.into_iter().find(|&at| canvas.get(at) == BLANK) {
            canvas.set(free, '@');
        }
        let level = Draft::from_symbols(&canvas.rows().join("|")).and_then(|draft| draft.level());
        let level = level.ok_or_else(|| Problem::error(msg!("editor.no-goals")))?;
        let mut game = BoxGame::new(level, Records::default());
        game.warn_of_deadlocks(false);
        game.switch_direction();
        Ok(game)
    }

    /// Makes the position of that game the level's start, and stores the pulls in reverse as a
    /// solution.
    pub fn keep_pulled(&mut self, game: &BoxGame) -> Result<(), Problem> {
        self.cancel();
        let steps = game.attempt().taken();
        if game.move_mode() != MoveMode::Pull || !steps.iter().any(|step| step.moves_box()) {
            return Err(Problem::error(msg!("editor.nothing-pulled")));
        }
        let canvas = Canvas::of_rows(&game.board().rows()).with_margin();
        let level = self.level().with_canvas(&self.state.metadata, canvas)?;
        let first = steps.iter().position(|step| step.kind == StepKind::Pull).unwrap_or(0);
        let mut back: Vec<_> = steps[first..].iter().rev().copied().collect();
        back.iter_mut().for_each(|step| step.direction = step.direction.opposite());
        let level = with_solution(&level, &lurd(&back)).unwrap_or(level);
        self.commit_level(self.state.current, level, None);
        Ok(())
    }
}
