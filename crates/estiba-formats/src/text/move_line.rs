//! Whether one line, taken alone, could hold moves.

use crate::metadata;
use crate::moves::lurd;

/// A line of move letters longer than this is no word and no title.
pub(super) const LONGEST_WORD: usize = 12;

/// The width at which programs wrap moves.
pub(super) const WRAP: usize = 70;

pub(super) fn is_moves(text: &str) -> bool {
    text.chars().all(lurd::is_notation) && (text.contains(lurd::is_letter) || text.trim() == "[]")
}

/// Moves, perhaps with a typo, which should be reported and not taken for a note.
pub(super) fn resembles_moves(text: &str) -> bool {
    let mut allowed = (text.len() / 10).max(1);
    let within =
        |c| lurd::is_notation(c) || allowed.checked_sub(1).map(|left| allowed = left).is_some();
    let letters = || text.chars().filter(|&c| lurd::is_letter(c)).count();
    is_moves(text) || text.chars().all(within) && letters() >= 2 && letters() * 3 >= text.len()
}

/// Whether move letters could be ordinary words, such as "Dull". Those need a u.
pub(super) fn is_word(text: &str) -> bool {
    let is_one = |word: &str| {
        let tail = word.get(1..).unwrap_or_default();
        word.contains(['u', 'U'])
            && word.chars().all(lurd::is_letter)
            && (!tail.contains(|c: char| c.is_ascii_uppercase())
                || !word.contains(|c: char| c.is_ascii_lowercase()))
    };
    let words = || text.split([' ', ',']).filter(|word| !word.is_empty());
    let is_phrase = || words().all(|word| (3..=6).contains(&word.len()) && is_one(word));
    (3..=LONGEST_WORD).contains(&text.len()) && words().next().is_some_and(is_one)
        || text.contains(' ') && is_phrase()
}

/// Splits `Solution: moves`.
pub(super) fn moves_after_key(text: &str) -> Option<(&str, &str)> {
    let (name, moves) = text.rsplit_once([':', '='])?;
    let moves = moves.trim_start();
    // Scripts that export levels write "null" for no solution.
    (resembles_moves(moves)
        && !moves.eq_ignore_ascii_case("null")
        && metadata::names_moves(name)
        && !metadata::is_known(text))
    .then(|| (name.trim(), moves))
}
