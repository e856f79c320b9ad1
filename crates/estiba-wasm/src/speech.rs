//! The game in words, for a screen reader.

use estiba_game::boxes::{BoxGame, Mark, describe_tile};
use estiba_rules::boxes::Tile;
use estiba_rules::{Message, Square, msg};
use wasm_bindgen::prelude::*;

use crate::json::{all_said, to_json};
use crate::table::{Play, Table};
use crate::trail::Motion;

#[wasm_bindgen]
impl Table {
    /// What is on a square, and where that is.
    pub fn describe(&self, column: usize, row: usize) -> String {
        let Some(square) = self.on_board(column, row) else { return to_json(&all_said([])) };
        let mut words = match &self.play {
            Play::Boxes(game) => of_square(game, square),
            #[cfg(feature = "full")]
            Play::World(game) => game.describe(square),
        };
        words.push(place(self, square));
        to_json(&all_said(words))
    }
}

pub fn place(table: &Table, square: Square) -> Message {
    let [column, row] = table.in_view(square);
    msg!("speech.place", column = column + 1, row = row + 1)
}

pub fn of_steps(
    table: &Table,
    game: &BoxGame,
    motions: Option<&[Motion]>,
    is_blocked: bool,
) -> Vec<Message> {
    let mut words = Vec::new();
    if game.attempt().playback().is_some_and(|playback| !playback.paused) {
        return words;
    }
    words.extend(is_blocked.then(|| msg!("speech.blocked")));
    if motions.is_some_and(<[_]>::is_empty) {
        if game.focus() != game.player() {
            words.extend([msg!("speech.hinted"), place(table, game.focus())]);
        }
        return words;
    }
    if let Some([_, to]) = motions.into_iter().flatten().rev().find_map(|motion| motion.cargo) {
        let is_placed = game.look(to).tile.has_goal();
        let moved = if is_placed { msg!("speech.box-placed") } else { msg!("speech.box-moved") };
        words.extend([moved, place(table, to)]);
    }
    words.extend([msg!("legend.player"), place(table, game.player())]);
    words
}

fn of_square(game: &BoxGame, square: Square) -> Vec<Message> {
    let look = game.look(square);
    let mut words = match look.tile {
        Tile::Floor if !look.in_play => vec![msg!("speech.outside")],
        tile => describe_tile(tile),
    };
    words.extend(look.mark.map(|mark| match mark {
        Mark::Selected => msg!("speech.selected"),
        Mark::Target => msg!("speech.target"),
        Mark::Hint(_) | Mark::HintedBox => msg!("speech.hinted"),
        Mark::Stuck => msg!("legend.stuck"),
    }));
    words
}
