//! Where the files of worlds have their levels, and how to change them there.

use std::collections::HashSet;

use super::edits::{Edits, LineStyle, Span};
use super::outline::{Outline, OutlineInput};
use crate::world::text_slice::TextSlice;
use crate::world::{read, write};
use crate::world_text;
use crate::{Collection, Entry, Format, Problem, Snapshot};

/// A `.world` file, whose levels are edited as text.
pub(super) struct WorldOutline<'a> {
    source: OutlineInput<'a>,
    /// The lines of the header, and then of each level, without the blank ones at the end.
    sections: Vec<Vec<TextSlice<'a>>>,
}

impl<'a> WorldOutline<'a> {
    pub fn new(source: OutlineInput<'a>) -> Self {
        let lines: Vec<TextSlice> = TextSlice::lines(source.text).collect();
        let trimmed = |lines: &[TextSlice<'a>]| {
            let last = lines.iter().rposition(|it| !it.text.trim().is_empty());
            lines[..last.map_or(0, |last| last + 1)].to_vec()
        };
        Self { source, sections: read::sections_of(&lines).into_iter().map(trimmed).collect() }
    }

    fn span(&self, lines: &[TextSlice]) -> Span {
        let line = |word: Option<&TextSlice>| {
            word.map_or(0..0, |it| self.source.document.line(it.place.line))
        };
        line(lines.first()).start..line(lines.last()).end
    }

    /// `runs` are among `lines`, and no part of `text`.
    fn edit_text(&self, lines: &[TextSlice], runs: &[Snapshot], text: &str, edits: &mut Edits) {
        let of_runs: HashSet<u32> =
            runs.iter().flat_map(|run| &run.places).map(|it| it.line).collect();
        let mut old: Vec<_> = lines.iter().filter(|it| !of_runs.contains(&it.place.line)).collect();
        while old.pop_if(|line| line.text.trim().is_empty()).is_some() {}
        let document = self.source.document;
        let old: Vec<_> =
            old.iter().map(|it| (Some(document.line(it.place.line)), it.text.trim_end())).collect();
        let new: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
        if old.is_empty() && !new.is_empty() {
            return edits.insert(0, new.join("\n") + "\n\n");
        }
        let lines = LineStyle { document, prefix: String::new(), spell: &str::to_owned, end: 0 };
        edits.edit_lines(&lines, &old, &new);
    }
}

impl Outline for WorldOutline<'_> {
    fn levels(&self) -> Vec<Span> {
        self.sections[1..].iter().map(|lines| self.span(lines)).collect()
    }

    fn rows(&self, level: usize) -> Vec<String> {
        self.source.collection.entries[level].rows()
    }

    fn edit_set(&self, _: &Collection, new: &Collection, _: usize, edits: &mut Edits) {
        self.edit_text(&self.sections[0], &[], new.verbatim.as_deref().unwrap_or_default(), edits);
    }

    fn edit_level(&self, old: &Entry, new: &Entry, _: usize, edits: &mut Edits) {
        let (document, lines) =
            (self.source.document, &self.sections[old.file_index.unwrap_or(0) + 1]);
        self.edit_text(lines, &old.snapshots, new.verbatim.as_deref().unwrap_or_default(), edits);
        let mut wanted = new.snapshots.iter().peekable();
        let moves = |it: &Snapshot| crate::moves::lurd::without_spaces(&it.moves);
        for (index, run) in old.snapshots.iter().enumerate() {
            let (Some(first), Some(last)) = (run.places.first(), run.places.last()) else {
                continue;
            };
            let span = document.line(first.line).start..document.line(last.line).end;
            let is_later = |it: &Snapshot| {
                old.snapshots[index + 1..].iter().any(|later| moves(later) == moves(it))
            };
            match wanted.next_if(|it| moves(it) == moves(run) || !is_later(it)) {
                Some(kept) if moves(kept) == moves(run) => {}
                Some(other) => edits.replace(span, write::run_lines(&other.moves).trim_end()),
                None => {
                    // A blank line above it goes too, unless it closes the map before other lines.
                    let above = document.line_at(span.start - 1);
                    let is_spare = above.is_empty() && span.end == self.span(lines).end;
                    edits.remove(if is_spare { above.start - 1 } else { above.end }..span.end)
                }
            }
        }
        for run in wanted {
            let text = write::run_lines(&run.moves);
            edits.insert(self.span(lines).end, format!("\n\n{}", text.trim_end()));
        }
    }

    fn new_level(&self, entry: &Entry, _: usize, _: usize) -> Option<String> {
        Some(world_text::section_with_runs(entry)?.trim_end().to_owned())
    }
}

/// `niveles.dat` or a terrain map, which hold nothing but rows of one size.
pub(super) struct MapOutline<'a>(pub OutlineInput<'a>);

impl MapOutline<'_> {
    fn row_spans(&self, entry: &Entry) -> Vec<Span> {
        let document = self.0.document;
        let mut start = entry.place.map_or(0, |place| document.offset(place));
        if self.0.collection.format != Some(Format::Dat) {
            start = document.line_at(start).end;
        }
        let mut find = |row: String| {
            let row: Vec<char> = row.chars().collect();
            let rest = document.characters(start..document.whole().end);
            let found = rest.windows(row.len().max(1)).position(|it| it == row)?;
            start += found + row.len();
            Some(start - row.len()..start)
        };
        entry.rows().into_iter().map_while(&mut find).collect()
    }
}

impl Outline for MapOutline<'_> {
    fn levels(&self) -> Vec<Span> {
        let span = |rows: Vec<Span>| {
            rows.first().map_or(0, |it| it.start)..rows.last().map_or(0, |it| it.end)
        };
        self.0.collection.entries.iter().map(|entry| span(self.row_spans(entry))).collect()
    }

    fn rows(&self, level: usize) -> Vec<String> {
        self.0.collection.entries[level].rows()
    }

    fn edit_set(&self, _: &Collection, _: &Collection, _: usize, _: &mut Edits) {}

    fn edit_level(&self, old: &Entry, new: &Entry, _: usize, edits: &mut Edits) {
        let format = self.0.collection.format.unwrap_or(Format::World);
        let rows = old.rows().into_iter().zip(rows_as_written(format, new));
        for (span, (before, after)) in self.row_spans(old).into_iter().zip(rows) {
            if before != after {
                edits.replace(span, after);
            }
        }
    }

    fn new_level(&self, _: &Entry, _: usize, _: usize) -> Option<String> {
        None
    }
}

/// A maze writes the editor's wall and floor as digits.
fn rows_as_written(format: Format, entry: &Entry) -> Vec<String> {
    let digits = |row: String| {
        if format == Format::Dat { row.replace('#', "1").replace('.', "0") } else { row }
    };
    entry.rows().into_iter().map(digits).collect()
}

/// Whether a level of a maze or a terrain map read back with the wanted rows, and had no other
/// change.
pub(super) fn is_same_map(format: Format, old: &Collection, wanted: &Entry, read: &Entry) -> bool {
    let words =
        |entry: &Entry| world_text::with_rows(entry.verbatim.as_deref().unwrap_or_default(), &[]);
    wanted.file_index.and_then(|file_index| old.entries.get(file_index)).is_some_and(|before| {
        words(before) == words(wanted)
            && rows_as_written(format, wanted) == read.rows()
            && (read.is_read_whole() || !before.is_read_whole())
    })
}

/// Gives a maze or a terrain map the text that a `.world` file would have for it.
pub(super) fn as_world_file(set: Collection) -> Result<Collection, Problem> {
    let mut own = read::read_leniently(&write::write(&set, &Vec::from_iter(&set.entries), None))?;
    for (entry, read) in own.entries.iter_mut().zip(set.entries) {
        entry.place = read.place;
        if read.has_errors() {
            entry.problems = read.problems;
        }
    }
    let format = set.format.or(own.format);
    Ok(Collection { format, problems: set.problems, holds_only_rows: true, ..own })
}
