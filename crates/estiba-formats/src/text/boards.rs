//! Finding the boards among the lines, and reading them.

use std::ops::Range;

use estiba_rules::{limits, msg};

use super::lines::Line;
use super::row::{self, Row, RowKind};
use crate::board::{BoardBuilder, MAX_SYMBOLS};
use crate::budget::Budget;
use crate::{Entry, Place, Problem};

/// The lines of each board.
pub(super) fn find(lines: &[Line]) -> Vec<Range<usize>> {
    let (mut boards, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let rows: Vec<Row> = lines[start..].iter().map_while(Line::row).collect();
        let block = RowBlock { lines: &lines[start..], rows: &rows };
        boards.extend(block.boards().into_iter().map(|part| start + part.start..start + part.end));
        start += rows.len() + 1;
    }
    boards
}

/// Consecutive lines that could each be a row.
struct RowBlock<'a> {
    lines: &'a [Line<'a>],
    rows: &'a [Row],
}

impl RowBlock<'_> {
    fn boards(&self) -> Vec<Range<usize>> {
        let whole = 0..self.rows.len();
        // "12." is a label among plain rows, though it would be twelve goals among run-length ones.
        let is_plain =
            self.walled(&whole).next().is_some() && !self.walled(&whole).any(|r| r.is_run_length);
        let is_label = |i: usize| {
            is_plain && self.rows[i].is_run_length && self.rows[i].kind == RowKind::NoWalls
        };
        split(whole, is_label)
            .into_iter()
            .flat_map(|part| self.split_at_rules(part))
            .map(|part| self.trimmed(part))
            .filter(|part| self.is_board(part))
            .collect()
    }

    fn walled(&self, part: &Range<usize>) -> impl Iterator<Item = &Row> + use<'_> {
        self.rows[part.clone()].iter().filter(|row| row.kind == RowKind::Walled)
    }

    /// A line of dashes is an empty row, unless it has a complete level on each side.
    fn split_at_rules(&self, part: Range<usize>) -> Vec<Range<usize>> {
        let is_rule =
            |i: usize| self.rows[i].kind == RowKind::Floor && self.lines[i].text.contains("---");
        let pieces = split(part.clone(), is_rule);
        let players =
            |piece: &Range<usize>| self.rows[piece.clone()].iter().map(|r| r.players).sum();
        if pieces.iter().map(players).all(|count: usize| count == 1) { pieces } else { vec![part] }
    }

    /// Drops the rules, headings and one-letter titles that touch a board.
    fn trimmed(&self, mut part: Range<usize>) -> Range<usize> {
        let has_walls = self.walled(&part).next().is_some();
        let uses_letters = self.walled(&part).any(|row| row.uses_letters);
        let is_outside = |row: &Row| match row.kind {
            RowKind::Floor | RowKind::Banner => true,
            RowKind::NoWalls => has_walls && row.uses_letters && !uses_letters,
            RowKind::Walled | RowKind::Damaged => false,
        };
        part.start += self.rows[part.clone()].iter().take_while(|row| is_outside(row)).count();
        part.end -= self.rows[part.clone()].iter().rev().take_while(|row| is_outside(row)).count();
        part
    }

    fn is_board(&self, part: &Range<usize>) -> bool {
        let (rows, lines) = (&self.rows[part.clone()], &self.lines[part.clone()]);
        let has = |piece: fn(&Row) -> bool| rows.iter().any(piece);
        let pieces = [has(|r| r.players > 0), has(|r| r.has_box), has(|r| r.has_goal)];
        let height: usize =
            lines.iter().map(|line| line.text.trim_end_matches('|').split('|').count()).sum();
        let is_huge = || {
            lines.iter().any(|l| {
                row::run_length_text(l.text).measure().is_ok_and(|n| n > limits::BOARD_SIDE)
            })
        };
        if self.walled(part).next().is_none() {
            let letters_are_walls = lines.first().is_some_and(|line| line.text.contains("WW"));
            return pieces == [true; 3] && (letters_are_walls || !has(|row| row.uses_letters));
        }
        if height == 1 {
            return pieces == [true; 3] || rows[0].is_run_length && pieces[0] && is_huge();
        }
        // Walls around empty floor are an unfinished level, but a frame of hashes around text is
        // not.
        let has_inside = || lines.iter().any(|line| line.text.trim().contains([' ', '-', '_']));
        pieces.contains(&true)
            || height >= 3
                && rows.iter().all(|row| matches!(row.kind, RowKind::Walled | RowKind::Floor))
                && has_inside()
            || has(|row| row.is_run_length) && is_huge()
    }
}

/// The non-empty ranges between the indices that are separators.
fn split(whole: Range<usize>, is_separator: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), whole.start);
    for end in whole.clone().filter(|&index| is_separator(index)).chain([whole.end]) {
        parts.extend((start < end).then_some(start..end));
        start = end + 1;
    }
    parts
}

/// Refuses a file whose boards would expand past the budget, before any of them is expanded.
pub(super) fn count_squares(lines: &[Line], boards: &[Range<usize>]) -> Result<(), Problem> {
    let mut budget = Budget::new();
    for board in boards {
        let (mut width, mut height, mut symbols) = (0, 0_usize, 0_usize);
        for line in &lines[board.clone()] {
            let may_have_counts =
                line.text.bytes().any(|byte| byte.is_ascii_digit() || byte == b'|');
            let ((columns, rows), length) =
                if may_have_counts && line.row().is_some_and(|row| row.is_run_length) {
                    let encoded = row::run_length_text(line.text);
                    (encoded.size(), encoded.measure().unwrap_or(0))
                } else {
                    ((line.text.len(), 1), line.text.len())
                };
            (width, height) = (width.max(columns), height.saturating_add(rows));
            // A line that would overfill its board is never expanded.
            symbols += if length <= MAX_SYMBOLS - symbols { length } else { 0 };
        }
        let fits = width.max(height) <= limits::BOARD_SIDE;
        // What is too large as written may still fit once its margin is trimmed.
        let area = width.min(limits::BOARD_SIDE) * height.min(limits::BOARD_SIDE);
        let squares = if fits { area } else { area.max(symbols) };
        budget.spend_on_level(squares, lines[board.start].place)?;
    }
    Ok(())
}

pub(super) fn read(lines: &[Line], budget: &mut Budget) -> Result<Entry, Problem> {
    let mut board = BoardBuilder::new(lines[0].place_of_end(lines[0].text.trim_start()));
    for line in lines {
        if line.row().is_some_and(|row| row.is_run_length) {
            put_run_length(&mut board, line);
        } else {
            for (index, symbol) in line.text.chars().enumerate() {
                board.put(symbol, line.place.shifted(index));
            }
            board.end_row();
        }
    }
    board.finish(budget)
}

/// A likely cause of a board's flaws: after one blank line come more rows, with no player.
pub(super) fn split_by_blank_line(following: &[Line]) -> Option<Problem> {
    let [blank, rest @ ..] = following else { return None };
    let mut rows = rest.iter().map_while(Line::row).peekable();
    let goes_on = blank.is_blank()
        && rest.first()?.place.line == blank.place.line + 1
        && rows.peek()?.kind == RowKind::Walled
        && rows.all(|row| row.players == 0);
    goes_on.then(|| Problem::warning(msg!("blank-row")).at(blank.place))
}

/// A line that touches a board and has walls, but was not understood as one of its rows.
pub(super) fn stray_row(lines: &[Line], board: &Range<usize>) -> Option<Place> {
    let neighbours = [board.start.wrapping_sub(1), board.end].map(|index| lines.get(index));
    neighbours.into_iter().flatten().find(|line| line.has_wall_run()).map(|line| line.place)
}

fn put_run_length(board: &mut BoardBuilder, line: &Line) {
    // Leading spaces are an indent, not floor, if a bar follows them or no other floor is a space.
    let rows = line.text.trim();
    let has_margin = rows.starts_with('|')
        || rows.trim_end_matches('|').contains('|') && !rows.contains(char::is_whitespace);
    let text = if has_margin { line.text.trim_start() } else { line.text };
    let encoded = row::run_length_text(text);
    let length = match encoded.measure() {
        Ok(length) => length,
        Err(error) => return board.refuse(Problem::error(error.message).at(line.place)),
    };
    if !board.has_room_for(length) {
        return;
    }
    let (mut counted, mut place) = (0, line.place_of_end(text));
    let symbols = encoded.expand(|symbol, offset| {
        (counted, place) = (offset, place.after(&text[counted..offset]));
        (symbol, place)
    });
    // A bar at either end of a line separates nothing.
    let is_bar = |item: &&(char, _)| item.0 == '|';
    let end = symbols.len() - usize::from(symbols.last().filter(is_bar).is_some());
    let start = usize::from(symbols.first().filter(is_bar).is_some()).min(end);
    for &(symbol, place) in &symbols[start..end] {
        if symbol == '|' { board.end_row() } else { board.put(symbol, place) }
    }
    board.end_row();
}
