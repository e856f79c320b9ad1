//! Turning rows into an entry, with the flaws of the map at their places in the file.

use std::sync::Arc;

use estiba_rules::worlds::{Legend, Map, Settings};
use estiba_rules::{Square, limits, msg};

use super::text_slice::TextSlice;
use crate::budget::Budget;
use crate::{Entry, Place, Problem, metadata};

/// `problems` are those that the reader has found. If one is an error, validation is skipped, since
/// it would only report the consequences. `start` is the place of problems with no square.
pub(super) fn of_rows(
    rows: &[TextSlice],
    start: Place,
    (legend, settings): (Arc<Legend>, Settings),
    mut problems: Vec<Problem>,
    budget: &mut Budget,
) -> Result<Entry, Problem> {
    let width = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0);
    let is_too_large = width.max(rows.len()) > limits::BOARD_SIDE;
    if is_too_large {
        problems = vec![crate::board::too_large().at(start)];
    }
    let texts: Vec<&str> = rows.iter().map(|row| row.text).filter(|_| !is_too_large).collect();
    budget.spend_on_level(width * texts.len(), start)?;
    let map = Map::new(&texts, legend, settings);
    if !problems.iter().any(Problem::is_error) {
        let place = |square: Square| rows[square.row].place.shifted(square.column);
        let flaws = map.validate().flaws.into_iter();
        problems.extend(flaws.map(|flaw| {
            Problem::new(flaw.severity, flaw.message).at(flaw.square.map_or(start, place))
        }));
    }
    Ok(Entry { map: Some(map.into()), problems, place: Some(start), ..Entry::default() })
}

/// The first symbol that passes a test, and its place.
pub(super) fn find_symbol(
    rows: &[TextSlice],
    test: impl Fn(char) -> bool,
) -> Option<(char, Place)> {
    rows.iter().find_map(|row| {
        let (column, symbol) = row.text.chars().enumerate().find(|&(_, symbol)| test(symbol))?;
        Some((symbol, row.place.shifted(column)))
    })
}

/// The error for the first row that is not `width` long.
pub(super) fn wrong_length(rows: &[TextSlice], width: usize) -> Option<Problem> {
    let mut lengths = rows.iter().map(|row| (row, row.text.chars().count()));
    let (row, found) = lengths.find(|&(_, found)| found != width)?;
    let message = msg!("row-length", found = found, expected = width);
    Some(Problem::error(message).at(row.place.shifted(found.min(width))))
}

/// The title and the notes in what someone has typed above a file that has no place for them.
pub(super) fn heading(lines: &[TextSlice]) -> (Option<String>, String) {
    let mut texts = lines.iter().map(|line| line.text.trim()).filter(|text| !text.is_empty());
    (texts.next().and_then(metadata::one_line), texts.collect::<Vec<_>>().join("\n"))
}
