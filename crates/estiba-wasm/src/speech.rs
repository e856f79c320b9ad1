//! What has changed in a game, in words for a screen reader.

use estiba_game::Game;
use estiba_rules::{Message, Square, msg};

use crate::motion::Motion;

/// The column and row of a square on screen.
pub fn place(square: Square) -> Message {
    msg!("speech.place", column = square.column + 1, row = square.row + 1)
}

/// `motions` are those since the last frame, or `None` after a jump.
pub fn of_change(game: &Game, motions: Option<&[Motion]>, tried_to_move: bool) -> Vec<Message> {
    let Some(boxes) = game.boxes() else {
        return Vec::from_iter(tried_to_move.then(|| place(game.focus())));
    };
    let mut words = Vec::new();
    if boxes.attempt().playback().is_some_and(|playback| !playback.paused) {
        return words;
    }
    if motions.is_some_and(<[_]>::is_empty) {
        words.extend(tried_to_move.then(|| msg!("speech.blocked")));
        if boxes.focus() != boxes.player() {
            words.extend([msg!("speech.hinted"), place(game.focus())]);
        }
        return words;
    }
    if let Some([_, to]) = motions.into_iter().flatten().rev().find_map(|motion| motion.moved_box) {
        let is_placed = boxes.square_view(to).tile.has_goal();
        let moved = if is_placed { msg!("speech.box-placed") } else { msg!("speech.box-moved") };
        words.extend([moved, place(game.on_screen(to))]);
    }
    words.extend([msg!("legend.player"), place(game.on_screen(boxes.player()))]);
    words
}
