//! Whether one line, taken alone, could be part of a board.

use estiba_rules::boxes::Tile;

use crate::run_length::{Counts, RunLengthText};
use crate::{board, metadata};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RowKind {
    /// Nothing but floor: an empty row between two others, and a dividing line anywhere else.
    #[default]
    Floor,
    /// It has no `#`, so it is a row only beside other rows.
    NoWalls,
    Walled,
    /// A row with a character that no board has. It is reported, not passed over.
    Damaged,
    /// Words between hashes: a damaged row inside a board, and a heading beside one.
    Banner,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row {
    pub kind: RowKind,
    /// It has counts, groups or `|`.
    pub is_run_length: bool,
    /// It uses `p`, `b` or `W`.
    pub uses_letters: bool,
    pub players: usize,
    pub has_box: bool,
    pub has_goal: bool,
}

pub(crate) fn run_length_text(text: &str) -> RunLengthText<'_> {
    RunLengthText { text, counts: Counts::Before, ignores: board::is_invisible }
}

pub(crate) fn is_run_length_row(text: &str) -> bool {
    Row::of(text).is_some_and(|row| row.is_run_length)
}

impl Row {
    pub fn of(text: &str) -> Option<Self> {
        let is_run_length_mark = |c: char| c.is_ascii_digit() || matches!(c, '(' | ')' | '|');
        let is_foreign = |c| board::tile(c).is_none() && !board::is_invisible(c);
        let first_foreign = text.find(is_foreign);
        let is_run_length = first_foreign.is_some()
            && text.chars().all(|c| !is_foreign(c) || is_run_length_mark(c))
            && run_length_text(text).measure().err().is_none_or(|error| error.is_limit());
        let Some(first_foreign) = first_foreign.filter(|_| !is_run_length) else {
            return Some(Self::counted(text, is_run_length));
        };
        let start = text.trim_start();
        let is_heading = metadata::heading(start).is_some() || metadata::is_bare_label(start);
        let mostly_board = text.chars().filter(|&c| is_foreign(c)).count() <= 2;
        if text.matches('#').count() < 2 || is_heading || !(start.starts_with('#') || mostly_board)
        {
            return None;
        }
        let mut words = text.split(|c: char| !c.is_alphabetic());
        let has_word = words.any(|word| word.chars().count() >= 3 && word.contains(is_foreign));
        let kind = if has_word && text.ends_with('#') { RowKind::Banner } else { RowKind::Damaged };
        let trusted = if has_word { &text[..first_foreign] } else { text };
        Some(Self { kind, ..Self::counted(&trusted.replace(char::is_alphabetic, ""), false) })
    }

    fn counted(text: &str, is_run_length: bool) -> Self {
        let mut row = Self { is_run_length, ..Self::default() };
        for symbol in text.chars() {
            let Some(tile) = board::tile(symbol).filter(|&tile| tile != Tile::Floor) else {
                continue;
            };
            let has_wall = symbol == '#' || row.kind == RowKind::Walled;
            row.kind = if has_wall { RowKind::Walled } else { RowKind::NoWalls };
            row.uses_letters |= symbol.is_alphabetic();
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
