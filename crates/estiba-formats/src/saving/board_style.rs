//! Redrawing a board in the style that it has: its symbols, margin, padding and run-length counts.

use std::collections::{HashMap, HashSet};

use estiba_rules::boxes::{Draft, Tile};

use super::edits::{Edits, Span, changes};
use super::outline::OutlineInput;
use crate::run_length::{self, Counts};
use crate::text::row::{is_run_length_row, run_length_text};
use crate::{Entry, board};

/// The text of a row, or of several that `|` joins.
pub(super) struct WrittenRow {
    pub span: Span,
    /// As it is written, and in the usual symbols. Their characters correspond one to one.
    pub written: String,
    pub text: String,
}

/// A board in a file.
#[derive(Default)]
pub(super) struct WrittenBoard {
    pub rows: Vec<WrittenRow>,
    /// What each row's span has around the row.
    pub wrapping: [&'static str; 2],
    /// What goes between two rows, if the board does not show it.
    pub row_separator: String,
    /// Whether its format fills rows up to one width.
    pub is_padded: bool,
    /// Whether an empty row must be written as `-`.
    pub fills_empty_rows: bool,
}

#[derive(Clone)]
struct Cell {
    tile: Tile,
    written: String,
}

impl Cell {
    fn new(symbol: char, written: char) -> Self {
        Self { tile: board::tile(symbol).unwrap_or(Tile::Floor), written: written.into() }
    }
}

/// How a board is written.
struct Style {
    /// The cells of each row, after the margin, with the index of the text that it is in.
    rows: Vec<(usize, Vec<Cell>)>,
    /// The index in `rows` of the board's first row.
    top: usize,
    draft: Draft,
    margin: Vec<Cell>,
    separator: String,
    /// How each tile is written, inside the walls (`false`) and outside them (`true`).
    symbols: HashMap<(Tile, bool), String>,
    is_padded: bool,
}

impl WrittenBoard {
    /// Replaces the rows that differ.
    pub fn edit(&self, source: OutlineInput, old: &Entry, new: &Entry, edits: &mut Edits) {
        let is_repaired = !old.is_read_whole() && new.is_read_whole();
        if old.draft == new.draft && !is_repaired || self.rows.is_empty() {
            return;
        }
        let style = self.style(source, new);
        let old_rows = &style.rows[style.top..][..style.draft.height()];
        let is_as_high = old_rows.len() == new.draft.height();
        let drawn = |row: usize, tiles: &[Tile]| {
            let reference = old_rows.get(row).filter(|_| is_as_high).map_or(&[][..], |it| &it.1);
            self.spell(&style, tiles, reference)
        };
        let lines: Vec<String> =
            new.draft.tile_rows().enumerate().map(|(row, tiles)| drawn(row, tiles)).collect();
        let Some((first, last)) = old_rows.first().zip(old_rows.last()) else {
            return edits.replace(self.rows[0].span.clone(), self.join(source, &lines));
        };
        let is_uniform = board::dashed_rows(new).is_none()
            && (!style.is_padded || style.draft.width() == new.draft.width());
        let (before, after) = (style.draft.rows(), new.draft.rows());
        let is_known = |symbol| board::tile(symbol).is_some() || board::is_invisible(symbol);
        if is_as_high {
            let mut start = 0;
            for rows in old_rows.chunk_by(|a, b| a.0 == b.0) {
                let (index, range) = (rows[0].0, start..start + rows.len());
                start = range.end;
                let is_mended = is_repaired && !self.rows[index].text.chars().all(is_known);
                if before[range.clone()] != after[range.clone()] || !is_uniform || is_mended {
                    edits.replace(self.rows[index].span.clone(), self.wrap(index, &lines[range]));
                }
            }
        } else if self.has_numbered_rows(source) {
            // No edit is made, so the file does not read back as wanted, and saving is refused.
        } else if !is_uniform || is_repaired || last.0 - first.0 + 1 != old_rows.len() {
            let whole = self.rows[first.0].span.start..self.rows[last.0].span.end;
            edits.replace(whole, self.join(source, &lines));
        } else {
            let start = |row: usize| self.rows[first.0 + row].span.start;
            let end_before = |row: usize| self.rows[first.0 + row.saturating_sub(1)].span.end;
            let separator = self.row_separator(source);
            for (from, to) in changes(&before, &after) {
                let text = self.join(source, &lines[to.clone()]);
                // What follows a row, such as a comment, stays with that row.
                let is_last = from.end == before.len();
                match (from.is_empty(), to.is_empty()) {
                    (false, false) => edits.replace(start(from.start)..end_before(from.end), text),
                    (true, _) if is_last => {
                        edits.insert(end_before(from.end), separator.clone() + &text)
                    }
                    (true, _) => edits.insert(start(from.start), text + &separator),
                    _ if !is_last => edits.remove(start(from.start)..start(from.end)),
                    _ => edits.remove(end_before(from.start)..end_before(from.end)),
                }
            }
        }
    }

    /// Another board in the style of this one.
    pub fn write_in_same_style(&self, source: OutlineInput, entry: &Entry) -> String {
        let style = self.style(source, entry);
        let lines: Vec<String> =
            entry.draft.tile_rows().map(|tiles| self.spell(&style, tiles, &[])).collect();
        self.join(source, &lines)
    }

    fn join(&self, source: OutlineInput, lines: &[String]) -> String {
        let has_bars = self.rows.first().is_some_and(|row| {
            row.text.trim().trim_matches('|').contains('|') && is_run_length_row(&row.text)
        });
        let texts =
            lines.chunks(if has_bars { lines.len().max(1) } else { 1 }).map(|it| self.wrap(0, it));
        texts.collect::<Vec<_>>().join(&self.row_separator(source))
    }

    /// The code between each row and the next, without comments.
    fn gaps(&self, source: OutlineInput) -> impl Iterator<Item = String> {
        let without_comment = |line: &str| {
            let start =
                ["//", "/*", " #", " -- ", " ;"].iter().filter_map(|it| line.find(it)).min();
            start.map_or(line, |start| line[..start].trim_end()).to_owned()
        };
        self.rows.windows(2).map(move |pair| {
            let gap = source.document.text(pair[0].span.end..pair[1].span.start);
            // The start of the next row's line is no comment, whatever its mark.
            let Some((ends, start)) = gap.rsplit_once('\n') else { return gap };
            Vec::from_iter(ends.split('\n').map(without_comment)).join("\n") + "\n" + start
        })
    }

    fn row_separator(&self, source: OutlineInput) -> String {
        self.gaps(source).min_by_key(String::len).unwrap_or_else(|| self.row_separator.clone())
    }

    /// As in `rows[2] = "…"`, where another row would need all later ones numbered anew.
    fn has_numbered_rows(&self, source: OutlineInput) -> bool {
        let digits = |gap: String| gap.replace(|it: char| !it.is_ascii_digit(), "");
        let numbers: HashSet<String> =
            self.gaps(source).map(digits).filter(|it| !it.is_empty()).collect();
        source.collection.holds_only_rows && numbers.len() > 1
    }

    /// Writes rows with the counts, bars and tags of the written row with this index.
    fn wrap(&self, index: usize, lines: &[String]) -> String {
        let model = self.rows.get(index).map_or("", |row| &row.text);
        let has_counts = is_run_length_row(model) && model.contains(|it: char| it.is_ascii_digit());
        let encode = |line: &String| {
            if has_counts { run_length::encode(line, Counts::Before) } else { line.clone() }
        };
        let end = if is_run_length_row(model) && model.ends_with('|') { "|" } else { "" };
        let [opening, closing] = self.wrapping;
        let margin = bar_margin(model).map_or("", |length| &model[..=length]);
        let rows = Vec::from_iter(lines.iter().map(encode)).join("|");
        format!("{opening}{margin}{rows}{end}{closing}")
    }

    /// A cell that is as it was in `reference` stays as it was written.
    fn spell(&self, style: &Style, tiles: &[Tile], reference: &[Cell]) -> String {
        let (drawn, was_drawn) = (board::extent(tiles).unwrap_or_default(), extent(reference));
        let width = if style.is_padded { tiles.len() } else { drawn.end };
        let cell = |column: usize| {
            let (tile, is_outside) = (tiles[column], !drawn.contains(&column));
            let old = reference
                .get(column)
                .filter(|it| it.tile == tile && is_outside != was_drawn.contains(&column));
            let usual = &style.symbols[&(tile, is_outside)];
            old.filter(|it| usual.trim() != "-" || it.written != " ")
                .map_or(usual, |it| &it.written)
                .as_str()
        };
        let cells: Vec<&str> =
            style.margin.iter().map(|it| &it.written[..]).chain((0..width).map(cell)).collect();
        let line = cells.join(&style.separator);
        if self.fills_empty_rows && line.trim().is_empty() { "-".to_owned() } else { line }
    }

    fn style(&self, source: OutlineInput, new: &Entry) -> Style {
        let mut rows: Vec<(usize, Vec<Cell>)> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            rows.extend(cells(row).into_iter().map(|cells| (index, cells)));
        }
        let separator = strip_cell_separator(&mut rows);
        let tiles: Vec<Vec<Tile>> =
            rows.iter().map(|row| row.1.iter().map(|it| it.tile).collect()).collect();
        let (draft, corner) = Draft::trimmed(&tiles);
        let margin_in = |cells: &[Cell]| ..corner.column.min(cells.len());
        let margin = rows.get(corner.row).map_or(Vec::new(), |it| it.1[margin_in(&it.1)].to_vec());
        rows.iter_mut().for_each(|(_, cells)| drop(cells.drain(margin_in(cells))));

        let mut counts: HashMap<(Tile, bool, &str), usize> = HashMap::new();
        let is_foreign = |it: char| {
            it == '\t'
                || board::tile(it).is_none()
                    && !source.symbols.has(it)
                    && !"&nbsp;#160".contains(it)
        };
        let is_example = |cell: &Cell| {
            (cell.tile != Tile::Floor || !cell.written.contains(is_foreign))
                && (!cell.written.is_empty() || !separator.is_empty())
        };
        for (_, cells) in &rows {
            let drawn = extent(cells);
            for (column, cell) in cells.iter().enumerate().filter(|it| is_example(it.1)) {
                let is_outside = !drawn.contains(&column);
                *counts.entry((cell.tile, is_outside, &cell.written)).or_default() += 1;
            }
        }
        let commonest = |tile: Tile, is_outside: bool| {
            let found = counts.iter().filter(|(key, _)| (key.0, key.1) == (tile, is_outside));
            found.max_by_key(|&(key, count)| (count, key.2)).map(|(key, _)| key.2.to_owned())
        };
        let uses_letters = counts.keys().any(|key| {
            ["p", "P", "b"].contains(&key.2)
                && !source.symbols.has(key.2.chars().next().unwrap_or(' '))
        });
        let needs_dashes = board::dashed_rows(new).is_some() && separator.is_empty();
        let symbol = |tile: Tile, is_outside: bool| {
            let written = commonest(tile, is_outside).or_else(|| commonest(tile, !is_outside));
            let usual = source.symbols.symbol(tile);
            let letter = "$b*B@p+P"
                .split_once(usual)
                .and_then(|it| it.1.chars().next())
                .filter(|_| uses_letters && !usual.is_alphabetic());
            let written = written.unwrap_or_else(|| letter.unwrap_or(usual).to_string());
            let is_run_length = self.rows.first().is_some_and(|row| is_run_length_row(&row.text));
            let is_dashed = needs_dashes || is_run_length && commonest(tile, false).is_none();
            if is_dashed && written.trim().is_empty() { "-".to_owned() } else { written }
        };
        let keys =
            crate::Symbols::NAMES.into_iter().flat_map(|(_, tile)| [(tile, false), (tile, true)]);
        let symbols = keys.map(|key| (key, symbol(key.0, key.1))).collect();

        let inside = &rows[corner.row..][..draft.height()];
        let is_even = inside.iter().all(|row| row.1.len() >= draft.width());
        let is_ragged = draft.rows().iter().any(|row| row.len() < draft.width());
        let is_padded = needs_dashes
            || is_even && (is_ragged || self.is_padded || !separator.trim().is_empty());
        Style { rows, top: corner.row, draft, margin, separator, symbols, is_padded }
    }
}

fn extent(cells: &[Cell]) -> Span {
    board::extent(&Vec::from_iter(cells.iter().map(|it| it.tile))).unwrap_or_default()
}

/// The spaces before a bar that begins a row.
fn bar_margin(text: &str) -> Option<usize> {
    let row = text.trim_start_matches(' ');
    row.starts_with('|').then_some(text.len() - row.len())
}

/// The cells of each row in a text. An invisible character goes with the cell before it.
fn cells(row: &WrittenRow) -> Vec<Vec<Cell>> {
    let written: HashMap<usize, char> =
        row.text.char_indices().map(|it| it.0).zip(row.written.chars()).collect();
    let written = |at: usize| written.get(&at).copied().unwrap_or(' ');
    if is_run_length_row(&row.text) {
        let encoded = run_length_text(&row.text);
        let fits = encoded.measure().is_ok_and(|length| length <= board::MAX_SYMBOLS);
        let symbols = if fits { encoded.expand(|symbol, at| (symbol, at)) } else { Vec::new() };
        let is_bar = |item: &(char, usize)| item.0 == '|';
        let start = bar_margin(&row.text).map_or(0, |length| length + 1).min(symbols.len());
        let end = (symbols.len() - usize::from(symbols.last().is_some_and(is_bar))).max(start);
        let cell = |&(symbol, at): &(char, usize)| Cell::new(symbol, written(at));
        let rows = symbols[start..end].split(is_bar);
        return rows.map(|row| row.iter().map(cell).collect()).collect();
    }
    let mut cells: Vec<Cell> = Vec::new();
    for (at, symbol) in row.text.char_indices() {
        match cells.last_mut() {
            Some(last) if board::is_invisible(symbol) => last.written.push(written(at)),
            None if board::is_invisible(symbol) => {}
            _ if board::tile(symbol).is_some() => cells.push(Cell::new(symbol, written(at))),
            _ => cells.push(Cell::new(' ', ' ')),
        }
        if symbol == '\t' {
            let filler = Cell { tile: Tile::Floor, written: String::new() };
            cells.resize(cells.len().next_multiple_of(board::TAB_WIDTH), filler);
        }
    }
    vec![cells]
}

/// Takes out what stands between all cells, and returns it.
fn strip_cell_separator(rows: &mut [(usize, Vec<Cell>)]) -> String {
    let all = rows.iter().flat_map(|row| row.1.iter().enumerate());
    let mut columns = all.filter(|it| !it.1.written.trim().is_empty()).map(|(column, _)| column);
    let first = columns.next().unwrap_or(0);
    let step = columns.fold(0, |step, column| board::gcd(step, first.abs_diff(column)));
    if step > 1 && rows.len() > 1 {
        let merge = |chunk: &[Cell]| Cell {
            tile: chunk[0].tile,
            written: chunk.iter().map(|it| &it.written[..]).collect(),
        };
        for (_, cells) in rows.iter_mut() {
            let (indent, rest) = cells.split_at((first % step).min(cells.len()));
            let indent: String = indent.iter().map(|it| &it.written[..]).collect();
            *cells = rest.chunks(step).map(merge).collect();
            cells.iter_mut().take(1).for_each(|cell| cell.written.insert_str(0, &indent));
        }
    }
    let mut inner =
        rows.iter().flat_map(|row| row.1.split_last().map_or(&[][..], |it| it.1).iter().skip(1));
    let wall = inner.find(|cell| cell.tile == Tile::Wall).map_or("", |cell| &cell.written);
    let separator: String = wall.chars().skip(1).filter(|&it| !board::is_invisible(it)).collect();
    for cell in rows.iter_mut().flat_map(|row| &mut row.1) {
        cell.written = cell.written.strip_suffix(&separator).unwrap_or(&cell.written).to_owned();
    }
    separator
}
