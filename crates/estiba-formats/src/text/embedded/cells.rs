//! Rows that are written a cell at a time: `#,#,#` or `['#', '#', '#']`.

use std::borrow::Cow;

use super::literals::QUOTES;
use crate::board::{self, PADDING};

/// Makes the separators between cells invisible. Every character stays in its column.
pub(crate) fn without_separators(source: Cow<'_, str>) -> Cow<'_, str> {
    if !["#,", "#;", "#',", "#\",", "#\";"].iter().any(|pair| source.contains(pair)) {
        return source;
    }
    let lines: Vec<&str> = source.split('\n').collect();
    let joined: Vec<(String, usize)> = lines.iter().map(|line| join_rows(line)).collect();
    // A single row with separators is a typo, to be reported.
    let has_row_nearby = |index: usize| {
        let near = &joined[index.saturating_sub(1)..(index + 2).min(joined.len())];
        near.iter().map(|(_, rows)| rows).sum::<usize>() > 1
    };
    let choose = |index: usize| if has_row_nearby(index) { &joined[index].0 } else { lines[index] };
    (0..lines.len()).map(choose).collect::<Vec<_>>().join("\n").into()
}

/// Also says how many rows the line has.
fn join_rows(line: &str) -> (String, usize) {
    const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];
    let (mut joined, mut rows) = (String::new(), 0);
    for piece in line.split_inclusive(BRACKETS) {
        let inside = piece.trim_end_matches(BRACKETS);
        let row = [',', ';'].into_iter().find_map(|separator| join_cells(inside, separator));
        rows += usize::from(row.is_some());
        joined += row.as_deref().unwrap_or(inside);
        joined += &piece[inside.len()..];
    }
    (joined, rows)
}

fn join_cells(text: &str, separator: char) -> Option<String> {
    if !text.contains('#') || text.matches(separator).count() < 2 {
        return None;
    }
    let mut row = String::new();
    for field in text.split_inclusive(separator) {
        let value = field.trim_end_matches(separator).trim();
        let cell =
            value.strip_prefix(QUOTES).and_then(|it| it.strip_suffix(QUOTES)).unwrap_or(value);
        // An empty field is floor, and takes the column of its first character.
        let at = if cell.is_empty() { 0 } else { cell.as_ptr() as usize - field.as_ptr() as usize };
        let mut symbols = cell.chars().filter(|&symbol| !board::is_invisible(symbol));
        let symbol = symbols.next().unwrap_or(' ');
        symbols.next().is_none().then_some(())?;
        row.extend(
            field.char_indices().map(|(index, _)| if index == at { symbol } else { PADDING }),
        );
    }
    Some(row)
}
