//! Whether one line, taken alone, could be part of a board.

use estiba_rules::boxes::Tile;

use crate::run_length::{Counts, Packed, RunFault};
use crate::{board, keys};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Nothing but floor: an empty row between two others, and a rule anywhere else.
    Floor,
    /// No `#`, so it needs a board to belong to.
    Bare,
    Walled,
    /// A row with a character that no board has. It is reported, not passed over.
    Damaged,
    /// Words between hashes: a damaged row inside a board, and a heading beside one.
    Banner,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub shape: Shape,
    /// It has counts, groups or `|`.
    pub packed: bool,
    /// It uses `p`, `b` or `W`.
    pub lettered: bool,
    pub players: usize,
    pub has_box: bool,
    pub has_goal: bool,
}

pub(crate) fn packed(text: &str) -> Packed<'_> {
    Packed { text, counts: Counts::Before, ignores: board::is_invisible }
}

pub(crate) fn is_packed_row(text: &str) -> bool {
    Row::of(text).is_some_and(|row| row.packed)
}

impl Row {
    pub fn of(text: &str) -> Option<Self> {
        let is_packing = |c: char| c.is_ascii_digit() || matches!(c, '(' | ')' | '|');
        let is_foreign = |c| board::tile(c).is_none() && !board::is_invisible(c);
        let first_foreign = text.find(is_foreign);
        let is_packed = first_foreign.is_some()
            && text.chars().all(|c| !is_foreign(c) || is_packing(c))
            && matches!(packed(text).measure(), Ok(_) | Err((RunFault::TooDeep, _)));
        let Some(first_foreign) = first_foreign.filter(|_| !is_packed) else {
            return Some(Self::counted(text, is_packed));
        };
        let start = text.trim_start();
        let is_heading = keys::heading(start).is_some() || keys::is_bare_label(start);
        let mostly_board = text.chars().filter(|&c| is_foreign(c)).count() <= 2;
        if text.matches('#').count() < 2 || is_heading || !(start.starts_with('#') || mostly_board)
        {
            return None;
        }
        let has_word = text
            .split(|c: char| !c.is_alphabetic())
            .any(|w| w.chars().count() >= 3 && w.contains(is_foreign));
        let shape = if has_word && text.ends_with('#') { Shape::Banner } else { Shape::Damaged };
        let trusted = if has_word { &text[..first_foreign] } else { text };
        Some(Self { shape, ..Self::counted(&trusted.replace(char::is_alphabetic, ""), false) })
    }

    fn counted(text: &str, packed: bool) -> Self {
        let mut row = Self {
            shape: Shape::Floor,
            packed,
            lettered: false,
            players: 0,
            has_box: false,
            has_goal: false,
        };
        for symbol in text.chars() {
            let Some(tile) = board::tile(symbol).filter(|&tile| tile != Tile::Floor) else {
                continue;
            };
            row.shape = if symbol == '#' || row.shape == Shape::Walled {
                Shape::Walled
            } else {
                Shape::Bare
            };
            row.lettered |= symbol.is_alphabetic();
            row.players += usize::from(tile.has_player());
            row.has_box |= tile.has_box();
            row.has_goal |= tile.has_goal();
        }
        row
    }

    /// It has all that a level needs.
    pub fn is_whole_board(&self) -> bool {
        self.players > 0 && self.has_box && self.has_goal
    }
}
