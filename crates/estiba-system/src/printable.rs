//! Text from files and file names, made safe for a terminal.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters, and the marks that reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    let replace = |character| match character {
        '\t' => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// Printable text in exactly `width` columns: padded, or cut with an ellipsis.
pub fn fitted(text: &str, width: usize) -> String {
    let mut text = printable(text);
    if text.width() > width {
        let mut used = 1;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used <= width
        };
        text = text.chars().take_while(fits).chain((width > 0).then_some('…')).collect();
    }
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}
