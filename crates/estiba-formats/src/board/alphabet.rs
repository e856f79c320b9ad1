//! The characters that boards are written with.

use estiba_rules::boxes::Tile;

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
pub(crate) const PADDING: char = '\u{200b}';
