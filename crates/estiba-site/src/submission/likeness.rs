//! The identities under which a turned or mirrored copy of a board would be known.

use std::iter;

use estiba_game::Orientation;
use estiba_rules::Square;
use estiba_rules::boxes::{Draft, Tile};

/// None for a level of a world, whose draft is empty.
pub fn other_identities(draft: &Draft) -> Vec<String> {
    let board = draft.grid();
    let identity = |way: Orientation| {
        let view = way.view(&board);
        let mut rows = vec![vec![Tile::Floor; view.width()]; view.height()];
        for square in board.squares() {
            let Square { column, row } = way.to_view(&board, square);
            rows[row][column] = draft.tile(square);
        }
        Draft::trimmed(&rows).0.id().to_string()
    };
    let turns = iter::successors(Some(Orientation::default()), |way| Some(way.turned())).take(4);
    let others = turns.flat_map(|way| [way, way.mirrored()]).skip(1);
    others.filter(|_| draft.width() > 0).map(identity).collect()
}
