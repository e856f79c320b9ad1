//! Rows behind the marks of a comment.

use std::collections::HashMap;

use super::literals::is_code;
use crate::Place;
use crate::text::boards;
use crate::text::lines::{Line, LineKind};
use crate::text::row::RowKind;

/// The rows by the indices of their lines.
pub(super) fn rows<'a>(source: &'a str, lines: &[Line<'a>]) -> HashMap<usize, Line<'a>> {
    let (mut found, mut start) = (HashMap::new(), 0);
    let (mut raw_lines, mut has_boards): (Option<Vec<&str>>, _) = (None, None);
    let mut has_code = None;
    for run in lines.chunk_by(|a, b| mark_of(a) == mark_of(b)) {
        let range = start..start + run.len();
        start = range.end;
        let Some(mark) = mark_of(&run[0]).filter(|_| run.len() >= 3) else { continue };
        if run.iter().filter(|line| line.text.contains("##")).count() < 2 {
            continue;
        }
        let raw_lines = raw_lines.get_or_insert_with(|| source.lines().collect());
        let behind_mark = |line: &Line<'a>| {
            let raw = raw_lines[line.place.line as usize - 1].trim_end();
            let text = raw.trim_start().trim_start_matches(mark);
            let text = if mark == '/' { text.trim_start_matches('!') } else { text };
            let place = Place { column: 1, ..line.place }.after(&raw[..raw.len() - text.len()]);
            let kind = if text.is_empty() { LineKind::Blank } else { LineKind::Plain };
            Line { text, place, kind }
        };
        let rows: Vec<Line> = run.iter().map(behind_mark).collect();
        let neighbours = [range.start.wrapping_sub(1), range.end].map(|index| lines.get(index));
        let is_comment = match mark {
            // If the file has other boards, this one has been commented out.
            ';' => !*has_boards.get_or_insert_with(|| !boards::find(lines).is_empty()),
            // These marks are also a wall and a box. They count as a comment only amid code or
            // prose, and if the rows are closed without them.
            '#' | '*' => {
                neighbours.iter().flatten().all(|line| line.clean_row().is_none())
                    && rows.iter().all(|line| line.clean_row().is_none() || is_closed(line))
                    && (run.iter().any(|line| line.clean_row().is_none())
                        || *has_code.get_or_insert_with(|| lines.iter().any(is_code)))
            }
            _ => true,
        };
        for board in if is_comment { boards::find(&rows) } else { Vec::new() } {
            found.extend(board.map(|index| (range.start + index, rows[index])));
        }
    }
    found
}

fn mark_of(line: &Line) -> Option<char> {
    let mut characters = line.text.trim_start().chars();
    match (line.kind, characters.next(), characters.next()) {
        (LineKind::Comment, ..) => Some(';'),
        (LineKind::Plain, Some('/'), Some('/')) => Some('/'),
        (LineKind::Plain, Some(mark @ ('#' | '*' | '%' | '!' | '\'')), None | Some(' ' | '\t')) => {
            Some(mark)
        }
        (LineKind::Plain, Some('%'), Some('%')) => Some('%'),
        _ => None,
    }
}

fn is_closed(line: &Line) -> bool {
    let row = line.text.trim_matches([' ', '\t', '-', '_']);
    row.starts_with('#') && row.ends_with('#')
        || line.row().is_some_and(|it| it.kind == RowKind::Floor)
}
