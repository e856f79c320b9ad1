//! Replacing the lines of a program by the rows that they hold.

use std::ops::Range;

use super::comments;
use super::literals::{self, ExtractedLine, Wrapping, is_code};
use crate::decode::NUL;
use crate::text::boards;
use crate::text::lines::{Line, LineKind};
use crate::text::row::RowKind;
use crate::{Place, metadata};

/// What was taken out of a program.
#[derive(Default)]
pub(crate) struct Extraction {
    /// How many boards.
    pub boards: usize,
    /// Whether the lines around the boards cannot hold titles, notes or moves.
    pub holds_only_rows: bool,
    /// A row that fits no board, or one that may be out of line with its neighbours.
    pub stray_row: Option<Place>,
}

/// Replaces the lines that hold boards by their rows.
pub(crate) fn extract_rows<'a>(source: &'a str, lines: &mut Vec<Line<'a>>) -> Extraction {
    let mut plain = Extraction::default();
    if source.contains(NUL) {
        plain.holds_only_rows =
            lines.iter().any(|line| line.text.contains(NUL) && line.text.contains('#'));
        *lines = lines.iter().flat_map(|&line| split_at_nul(line)).collect();
    }
    let commented = comments::rows(source, lines);
    if commented.is_empty() && !literals::may_hold_rows(lines) {
        return plain;
    }
    let pieces = literals::pieces(lines, &commented);
    let rows: Vec<Line> = pieces.iter().map(|piece| piece.line).collect();
    let found = boards::find(&rows);
    let sources =
        |board: &Range<usize>| pieces[board.start].source..pieces[board.end - 1].source + 1;
    let is_wrapped = |board: &&Range<usize>| {
        pieces[(*board).clone()].iter().any(|piece| piece.wrapping != Wrapping::None)
            || literals::is_long_string(lines, sources(board))
    };
    let has_plain = found.iter().any(|board| !is_wrapped(&board));
    // A board within one line is only quoted, if there are plain boards. Nor is a list of single
    // characters a board.
    let is_taken = |board: &&Range<usize>| {
        (!has_plain || sources(board).len() > 1)
            && rows[(*board).clone()].iter().any(|row| row.text.len() > 1)
    };
    let taken: Vec<&Range<usize>> = found.iter().filter(is_wrapped).filter(is_taken).collect();
    if taken.is_empty() {
        return plain;
    }
    let is_program = !has_plain && lines.iter().any(is_code);
    let (mut extracted, mut done) = (Vec::new(), 0);
    let keep = |&line: &Line<'a>| if is_program { credit_in(line) } else { Some(line) };
    for &board in &taken {
        let Range { start, end } = sources(board);
        extracted.extend(lines[done.min(start)..start].iter().filter_map(keep));
        extracted.push(rows[board.start].blank());
        extracted.extend(&rows[board.clone()]);
        extracted.push(rows[board.end - 1].blank());
        done = end;
    }
    extracted.extend(lines[done..].iter().filter_map(keep));
    extracted.dedup_by(|line, above| line.is_blank() && above.is_blank());
    let stray_row = stray_row(lines, &pieces, &found);
    *lines = extracted;
    Extraction { boards: taken.len(), holds_only_rows: true, stray_row }
}

fn split_at_nul(line: Line<'_>) -> Vec<Line<'_>> {
    if !line.text.contains(NUL) {
        return vec![line];
    }
    let (mut parts, mut place) = (Vec::new(), line.place);
    for part in line.text.split(NUL) {
        parts.push(Line { place, ..line.blank() });
        parts.extend(Some(Line::new(part, place)).filter(|line| !line.is_blank()));
        place = place.after(part).shifted(1);
    }
    parts.split_off(usize::from(!line.text.starts_with(NUL)))
}

/// Of the text of a program, only keys such as `Title:` and labels such as `Level 3` are kept.
fn credit_in(line: Line<'_>) -> Option<Line<'_>> {
    let text = line.text.trim_start_matches(|c: char| c.is_whitespace() || "/*#-%!".contains(c));
    let is_marked = text.len() < line.text.trim_start().len() || line.kind == LineKind::Comment;
    let is_credit = metadata::field(text).is_some() && (is_marked || !text.contains(['"', '\'']))
        || metadata::is_label(text) && (is_marked || text.contains(char::is_alphabetic));
    (is_credit || line.is_blank()).then(|| line.part(line.text.len() - text.len()..line.text.len()))
}

fn stray_row(lines: &[Line], pieces: &[ExtractedLine], boards: &[Range<usize>]) -> Option<Place> {
    let (mut is_used, mut is_read) = (vec![false; pieces.len()], vec![false; lines.len()]);
    for board in boards {
        let rows = &pieces[board.clone()];
        // The first row of a long string may lack the indent of the others.
        if let Some(odd) = rows.iter().find(|row| row.wrapping != rows[0].wrapping) {
            return Some(odd.line.place);
        }
        if let Some(computed) = computed_row(lines, rows) {
            return Some(computed.line.place);
        }
        let has_player = rows.iter().any(|it| it.line.row().is_some_and(|row| row.players > 0));
        is_used[board.clone()].fill(has_player);
        rows.iter().for_each(|row| is_read[row.source] = true);
    }
    let has_walls = |line: &Line| line.row().is_some_and(|row| row.kind != RowKind::Floor);
    let spare =
        pieces.iter().zip(is_used).find(|(piece, is_used)| !is_used && has_walls(&piece.line));
    let unread =
        || lines.iter().zip(is_read).find(|(line, is_read)| !is_read && line.has_wall_run());
    spare.map(|(piece, _)| piece.line.place).or_else(|| unread().map(|(line, _)| line.place))
}

/// A literal that is repeated, or added to another in a list with commas, is only part of a row.
fn computed_row<'a>(
    lines: &[Line],
    rows: &'a [ExtractedLine<'a>],
) -> Option<&'a ExtractedLine<'a>> {
    let code_after = |row: &ExtractedLine| {
        let (line, row) = (lines[row.source].text, row.line.text);
        let end = (row.as_ptr() as usize + row.len()).checked_sub(line.as_ptr() as usize);
        let rest = end.and_then(|end| line.get(end..)).unwrap_or_default();
        rest.trim_start_matches(literals::QUOTES).trim_start()
    };
    let has_commas = rows.iter().rev().skip(1).any(|row| code_after(row).starts_with(','));
    rows.iter().filter(|row| row.wrapping == Wrapping::Literal).find(|row| {
        let code = code_after(row);
        code.starts_with('*') || code.starts_with(".repeat") || has_commas && code.starts_with('+')
    })
}
