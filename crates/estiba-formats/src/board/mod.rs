//! What all formats share about boards: their alphabet, and turning characters into an entry.

mod builder;
mod shape;

use estiba_rules::boxes::{Draft, Tile};

use crate::Entry;

pub(crate) use builder::{BoardBuilder, MOST_SYMBOLS};
pub(crate) use shape::{is_other_grid, mark_collapsed_file, mark_other_grids};
#[cfg(feature = "heavy-readers")]
pub(crate) use {builder::TAB_WIDTH, shape::common_step};

/// The tile of a character in XSB or SOK.
pub fn tile(symbol: char) -> Option<Tile> {
    Some(match symbol {
        '#' | 'W' => Tile::Wall,
        ' ' | '-' | '_' | '\t' => Tile::Floor,
        '.' => Tile::Goal,
        '$' | 'b' => Tile::Box,
        '*' | 'B' => Tile::BoxOnGoal,
        '@' | 'p' => Tile::Player,
        '+' | 'P' => Tile::PlayerOnGoal,
        // No-break and other typographic spaces.
        _ if symbol.is_whitespace() => Tile::Floor,
        _ => return None,
    })
}

/// Characters that web pages and editors slip in, and that take no room.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}' | '\u{ad}')
}

/// An invisible character that keeps the others in their columns.
#[cfg(feature = "heavy-readers")]
pub(crate) const PADDING: char = '\u{200b}';

/// The rows at the board's full width.
pub(crate) fn padded_rows(draft: &Draft) -> impl Iterator<Item = String> {
    draft.tile_rows().map(|row| row.iter().map(|tile| tile.symbol()).collect())
}

/// The rows to write, if spaces would make a reader take the board for something else.
pub(crate) fn dashed_rows(entry: &Entry) -> Option<Vec<String>> {
    // A board that was damaged when it was read must not come back as a sound one.
    let is_damaged = entry.problems.iter().any(|problem| problem.code() == "collapsed-spaces");
    (!is_damaged && shape::is_ambiguous(&entry.draft))
        .then(|| padded_rows(&entry.draft).map(|row| row.replace(' ', "-")).collect())
}
