//! The passes over a text file, in order.

use super::lines::{self, Line};
use super::snapshots::{self, Found};
use super::titles::{self, Habits, Surroundings};
use super::{boards, notes};
use crate::budget::Budget;
use crate::keys::{self, Field};
use crate::{Collection, Entry, Problem};

/// A board with the lines that follow it.
struct Section<'a> {
    entry: Entry,
    /// The text between the board and its first snapshot.
    text: &'a [Line<'a>],
    snapshots: Vec<Found<'a>>,
    /// The text before the board that belongs to it.
    lead_in: &'a [Line<'a>],
}

impl<'a> Section<'a> {
    /// The text that runs up to the next board.
    fn tail(&mut self) -> &mut &'a [Line<'a>] {
        self.snapshots.last_mut().map_or(&mut self.text, |last| &mut last.following)
    }
}

pub(crate) fn read(source: &str) -> Result<Collection, Problem> {
    let source = lines::without_space_entities(source);
    let lines = lines::split(&source);
    let boards = boards::find(&lines);
    boards::count_squares(&lines, &boards)?;
    let mut collection = Collection::default();
    let Some(first) = boards.first() else { return Ok(collection) };
    let mut header = &lines[..first.start];

    let (mut sections, mut budget) = (Vec::with_capacity(boards.len()), Budget::new());
    let mut file = Surroundings {
        before: vec![header],
        after: Vec::new(),
        titled: Vec::new(),
        ends_with_author: false,
    };
    for (index, board) in boards.iter().enumerate() {
        let mut entry =
            Entry { number: index + 1, ..boards::read(&lines[board.clone()], &mut budget)? };
        let next = boards.get(index + 1).map(|next| next.start);
        let gap = &lines[board.end..next.unwrap_or(lines.len())];
        if !entry.problems.is_empty() {
            entry.problems.extend(boards::split_by_blank_line(&lines[board.end..]));
        }
        let (text, snapshots) = snapshots::find(&entry, gap, next.is_some(), &mut budget)?;
        let mut section = Section { entry, text, snapshots, lead_in: &[] };
        file.before.extend(next.map(|_| *section.tail()));
        file.after.push(text);
        file.titled.push(gap.iter().any(titles::is_title_key));
        file.ends_with_author = gap.iter().any(titles::is_author_key);
        sections.push(section);
    }

    let habits = Habits::of(&file);
    for (index, gap) in file.before.iter().enumerate() {
        let (kept, lead_in) = gap.split_at(habits.lead_in(gap, index == 0, file.titled[index]));
        *index.checked_sub(1).map_or(&mut header, |previous| sections[previous].tail()) = kept;
        sections[index].lead_in = lead_in;
    }

    // Keys of the whole set may share a paragraph with those of its first level.
    let is_of_set = |line: &Line| matches!(keys::field(line.text), Some((Field::Collection, _)));
    let (of_set, of_level): (Vec<Line>, Vec<Line>) =
        sections[0].lead_in.iter().copied().partition(is_of_set);
    sections[0].lead_in = &of_level;
    notes::file_header(&mut collection, &[header, &of_set].concat());
    collection.entries = sections.into_iter().map(|section| finish(section, &habits)).collect();
    Ok(collection)
}

fn finish(section: Section, habits: &Habits) -> Entry {
    let Section { mut entry, text, snapshots, lead_in } = section;
    let mut own = [lead_in, text].concat();
    let label = match lead_in.first() {
        Some(first) if titles::could_be_label(first) => Some(own.remove(0)),
        _ => habits.label_after(text).map(|index| own.remove(lead_in.len() + index)),
    };
    notes::file_level(&mut entry, &own);
    for Found { mut snapshot, is_key, following } in snapshots {
        if is_key {
            notes::file_level(&mut entry, following);
        } else {
            // An author after moves is the solver's, unless it comes with the level's title.
            let is_of_level = entry.title.is_none() && following.iter().any(titles::is_title_key);
            notes::file(&mut snapshot.notes, following, |field, value| match field {
                Field::Title if is_of_level => keys::fill(&mut entry.title, value),
                Field::Author if is_of_level => keys::fill(&mut entry.author, value),
                _ => false,
            });
        }
        entry.snapshots.push(snapshot);
    }
    if let Some(label) = label {
        notes::file_label(&mut entry, &label);
    }
    entry
}
