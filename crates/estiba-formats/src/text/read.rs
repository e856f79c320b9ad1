//! The passes over a text file, in order.

use std::borrow::Cow;

use estiba_rules::msg;

use super::embedded::{self, Extraction};
use super::lines::{self, Line};
use super::snapshots::{self, FoundSnapshot};
use super::titles::{self, TextAroundBoards, TitleConventions};
use super::{boards, notes};
use crate::budget::Budget;
use crate::metadata::{self, Field};
use crate::{Collection, Entry, Place, Problem};

pub(crate) struct PlainText {
    pub set: Collection,
    /// How many of its boards were taken out of a program.
    pub embedded: usize,
}

/// The lines of a file, with the rows that a program holds taken out of it.
pub(crate) struct FileLines<'a> {
    pub all: Vec<Line<'a>>,
    pub embedded: Extraction,
}

/// The lines of a file, divided among its header and its levels.
#[derive(Default)]
pub(crate) struct HeaderAndLevels<'a> {
    pub header: Vec<Line<'a>>,
    pub sections: Vec<LevelLines<'a>>,
}

/// A board with the lines around it that belong to it.
pub(crate) struct LevelLines<'a> {
    pub entry: Entry,
    pub lines_above: Vec<Line<'a>>,
    pub rows: &'a [Line<'a>],
    /// The text between the board and its first snapshot.
    pub text: &'a [Line<'a>],
    pub snapshots: Vec<FoundSnapshot<'a>>,
    /// The index of the label among the lines of `lines_above` and `text`.
    label: Option<usize>,
}

pub(crate) fn read(source: &str) -> Result<PlainText, Problem> {
    let source = with_separators_blanked(source);
    let lines = FileLines::of(&source);
    let HeaderAndLevels { header, sections } = lines.parts()?;
    let mut collection = Collection::default();
    notes::store_header(&mut collection, &header);
    collection.entries = sections.into_iter().map(LevelLines::finish).collect();
    collection.holds_only_rows = lines.embedded.holds_only_rows;
    Ok(PlainText { set: collection, embedded: lines.embedded.boards })
}

/// Reads a file that has no board yet.
pub(crate) fn read_header(source: &str) -> Collection {
    let mut collection = Collection { format: Some(crate::Format::Sok), ..Collection::default() };
    notes::store_header(&mut collection, &lines::split(source));
    collection
}

/// The place and the length of each row of each board, and of the empty rows around it.
pub(crate) fn rows_in(source: &str) -> Vec<(Place, usize)> {
    let source = with_separators_blanked(source);
    let lines = FileLines::of(&source).all;
    let row = |line: &Line| (line.place, line.text.chars().count());
    let is_floor =
        |line: &&Line| line.row().is_some_and(|row| row.kind == super::row::RowKind::Floor);
    let with_margins = |board: std::ops::Range<usize>| {
        let start = board.start - lines[..board.start].iter().rev().take_while(is_floor).count();
        let end = board.end + lines[board.end..].iter().take_while(is_floor).count();
        lines[start..end].iter().map(row)
    };
    boards::find(&lines).into_iter().flat_map(with_margins).collect()
}

/// Makes the entities and separators between the cells of a row invisible.
pub(crate) fn with_separators_blanked(source: &str) -> Cow<'_, str> {
    let source = lines::without_space_entities(source);
    if cfg!(feature = "all-formats") { embedded::without_separators(source) } else { source }
}

impl<'a> FileLines<'a> {
    pub fn of(source: &'a str) -> Self {
        let mut all = lines::split(source);
        let embedded = match cfg!(feature = "all-formats") {
            true => embedded::extract_rows(source, &mut all),
            false => Extraction::default(),
        };
        Self { all, embedded }
    }

    pub fn parts(&'a self) -> Result<HeaderAndLevels<'a>, Problem> {
        let lines = &self.all[..];
        let boards = boards::find(lines);
        boards::count_squares(lines, &boards)?;
        let Some(first) = boards.first() else { return Ok(HeaderAndLevels::default()) };
        let mut header = &lines[..first.start];

        let (mut sections, mut budget) = (Vec::with_capacity(boards.len()), Budget::new());
        let mut file = TextAroundBoards { before: vec![header], ..Default::default() };
        for (index, board) in boards.iter().enumerate() {
            let rows = &lines[board.clone()];
            let mut entry = Entry { number: index + 1, ..boards::read(rows, &mut budget)? };
            let next = boards.get(index + 1).map(|next| next.start);
            let gap = &lines[board.end..next.unwrap_or(lines.len())];
            if !entry.problems.is_empty() {
                entry.problems.extend(boards::split_by_blank_line(&lines[board.end..]));
            }
            // A board one square wide is probably a table, whose bars were taken for the ends of
            // rows. An open board is refused if a line near it looks like a row that was not
            // understood.
            let is_table = entry.draft.width() == 1 && entry.draft.height() > 2 * rows.len();
            let table = (is_table && rows.len() > 1).then(|| rows[0].place);
            if entry.problems.iter().any(|problem| problem.code() == "open")
                && let Some(place) =
                    boards::stray_row(lines, board).or(self.embedded.stray_row).or(table)
            {
                entry.problems.insert(0, Problem::error(msg!("cut-short.board")).at(place));
            }
            let (text, snapshots) = snapshots::find(&entry, gap, next.is_some(), &mut budget)?;
            let mut section =
                LevelLines { entry, rows, text, snapshots, lines_above: Vec::new(), label: None };
            file.before.extend(next.map(|_| *section.tail()));
            file.after.push(text);
            file.titled.push(gap.iter().any(titles::is_title_key));
            file.ends_with_author = gap.iter().any(titles::is_author_key);
            sections.push(section);
        }

        let conventions = TitleConventions::of(&file);
        for (index, gap) in file.before.iter().enumerate() {
            let (kept, lines_above) =
                gap.split_at(conventions.lines_above(gap, index == 0, file.titled[index]));
            *index.checked_sub(1).map_or(&mut header, |previous| sections[previous].tail()) = kept;
            sections[index].lines_above = lines_above.to_vec();
        }

        // Keys of the whole set may share a paragraph with those of its first level.
        let mut header = header.to_vec();
        let is_of_set = |line: &mut Line| line.has_key(Field::Collection);
        header.extend(sections[0].lines_above.extract_if(.., is_of_set));
        for LevelLines { lines_above, text, label, .. } in &mut sections {
            *label = match lines_above.first() {
                Some(first) if titles::could_be_label(first) => Some(0),
                _ => conventions.label_after(text).map(|index| lines_above.len() + index),
            };
        }
        Ok(HeaderAndLevels { header, sections })
    }
}

impl<'a> LevelLines<'a> {
    /// The text that runs up to the next board.
    fn tail(&mut self) -> &mut &'a [Line<'a>] {
        self.snapshots.last_mut().map_or(&mut self.text, |last| &mut last.following)
    }

    /// The line that gives the level's title or number, and its other lines up to the first snapshot.
    pub fn label_and_text(&self) -> (Option<Line<'a>>, Vec<Line<'a>>) {
        let mut own = [&self.lines_above, self.text].concat();
        let Some(index) = self.label else { return (None, own) };
        let label = own.remove(index);
        // The name must stand on the same side of the board as its number.
        let side =
            if index < self.lines_above.len() { self.lines_above.len() - 1 } else { own.len() };
        let name = titles::first_text(&own[index..side])
            .filter(|&next| titles::names_number(&label, &own[index + next]))
            .map(|next| own.remove(index + next));
        let unquoted = |name: Line<'a>| {
            let inside = metadata::quoted(name.text).unwrap_or_default();
            let start = inside.as_ptr() as usize - name.text.as_ptr() as usize;
            name.part(start..start + inside.len())
        };
        (Some(name.map_or(label, unquoted)), own)
    }

    fn finish(self) -> Entry {
        let ((label, own), mut entry) = (self.label_and_text(), self.entry);
        notes::store_level(&mut entry, &own);
        for FoundSnapshot { mut snapshot, is_key, following, .. } in self.snapshots {
            if is_key {
                notes::store_level(&mut entry, following);
            } else {
                // An author after moves is the solver's, unless it comes with the level's title.
                let is_of_level =
                    entry.title.is_none() && following.iter().any(titles::is_title_key);
                let take = |field, value: &str| is_of_level && entry.fill(field, value);
                notes::store(&mut snapshot.notes, following, take);
            }
            entry.snapshots.push(snapshot);
        }
        if let Some(label) = label {
            notes::store_label(&mut entry, &label);
        }
        entry
    }
}
