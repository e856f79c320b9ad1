//! Writing XSB and SOK.

use estiba_rules::boxes::{Draft, Level, Tile};

use super::escape::{self, NoteContext};
use super::move_line::{self, WRAP};
use super::{boards, lines};
use crate::run_length::{self, Counts};
use crate::{Collection, Entry, Reading, Snapshot, Spelling, board, decode, metadata};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `; 12` above each board, and `Title:` and a comment block below it.
    Xsb,
    /// The title above each board.
    Sok,
    /// SOK with run-length boards.
    Rle,
}

/// Whether a reader would find the board again. Scraps such as a lone wall pass for text.
pub fn can_hold(draft: &Draft) -> bool {
    let text = board(&Entry::new(1, draft.clone()), Layout::Sok);
    let lines = lines::split(&text);
    matches!(&boards::find(&lines)[..], [only] if only.len() == draft.height())
}

pub(crate) fn write(
    collection: &Collection,
    entries: &[&Entry],
    layout: Layout,
    spelling: Spelling,
) -> String {
    let mut paragraphs = vec![header(collection, layout)];
    let mut could_be_title = !collection.notes.is_empty() || paragraphs[0].lines().count() == 1;
    for entry in entries {
        let text = level(entry, None, layout, spelling, could_be_title);
        // Other programs take any line that stands alone for a title, even a key.
        could_be_title = match entry.snapshots.last() {
            Some(last) => !last.notes.is_empty(),
            None => {
                !entry.notes.is_empty()
                    || text.lines().rev().take_while(|it| metadata::field(it).is_some()).count()
                        == 1
            }
        };
        paragraphs.push(text);
    }
    joined(paragraphs)
}

fn joined(mut paragraphs: Vec<String>) -> String {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

pub(crate) fn header(collection: &Collection, layout: Layout) -> String {
    let credits = [
        key("Collection", &collection.title),
        key("Author", &collection.author),
        key("Email", &collection.email),
        key("Homepage", &collection.url),
    ];
    let context =
        if collection.author.is_none() { NoteContext::Header } else { NoteContext::Notes };
    joined(vec![credits.concat(), notes(&collection.notes, layout, context)])
}

/// `rows` replace those of the layout. With `needs_label`, the text above could pass for a title.
pub(crate) fn level(
    entry: &Entry,
    rows: Option<String>,
    layout: Layout,
    spelling: Spelling,
    needs_label: bool,
) -> String {
    let title = entry.title.as_deref().and_then(metadata::clean_line);
    let fits_above = |title: &String| match layout {
        Layout::Xsb => {
            metadata::is_bare_label(title) && !escape::would_be_misread(title, NoteContext::Title)
        }
        _ => {
            !metadata::is_placeholder_label(title)
                && !escape::would_be_misread(title, NoteContext::Title)
        }
    };
    let number = entry.number;
    let (label, title) = match title {
        Some(title) if fits_above(&title) => (Some(title), None),
        None if layout != Layout::Xsb => {
            let is_needed = needs_label || could_join_neighbour(&entry.draft);
            (is_needed.then(|| format!("{number}{}", metadata::NO_TITLE)), None)
        }
        title => (Some(number.to_string()), title),
    };
    let mark = if layout == Layout::Xsb { "; " } else { "" };
    joined(vec![
        label.map_or_else(String::new, |label| format!("{mark}{label}\n")),
        rows.unwrap_or_else(|| board(entry, layout))
            + &key("Title", &title)
            + &key("Author", &entry.author),
        notes(&entry.notes, layout, NoteContext::Notes),
        snapshots(entry, &Vec::from_iter(&entry.snapshots), spelling),
    ])
}

pub(crate) fn snapshots(entry: &Entry, chosen: &[&Snapshot], spelling: Spelling) -> String {
    let level = if chosen.is_empty() { None } else { entry.level() };
    let paragraphs = |stored: &&Snapshot| {
        [
            snapshot(stored, level.as_ref(), spelling),
            notes(&stored.notes, Layout::Sok, NoteContext::Notes),
        ]
    };
    joined(chosen.iter().flat_map(paragraphs).collect())
}

/// With no two rows of wall together, the blank line above a board could pass for double spacing.
fn could_join_neighbour(draft: &Draft) -> bool {
    let has_wall = || draft.tile_rows().map(|row| row.contains(&Tile::Wall));
    !has_wall().zip(has_wall().skip(1)).any(|(above, below)| above && below)
}

fn key(name: &str, value: &Option<String>) -> String {
    let value = value.as_deref().and_then(metadata::clean_line);
    value.map_or_else(String::new, |value| format!("{name}: {value}\n"))
}

fn board(entry: &Entry, layout: Layout) -> String {
    let dashed = (layout != Layout::Rle).then(|| board::dashed_rows(entry)).flatten();
    let rows = dashed.unwrap_or_else(|| entry.draft.rows());
    // A blank line would end the board.
    let rows = rows.into_iter().map(|row| if row.is_empty() { "-".to_owned() } else { row });
    if layout == Layout::Rle {
        let rows: Vec<String> =
            rows.map(|row| run_length::encode(&row.replace(' ', "-"), Counts::Before)).collect();
        return rows.join("|") + "\n";
    }
    rows.map(|row| row + "\n").collect()
}

fn notes(text: &str, layout: Layout, context: NoteContext) -> String {
    let text = decode::clean(text);
    let in_block =
        layout == Layout::Xsb && !text.lines().all(|line| metadata::split(line).is_some());
    let context = if in_block { NoteContext::CommentBlock } else { context };
    let lines: String = note_lines(&text, context).into_iter().map(|line| line + "\n").collect();
    if in_block { format!("Comment:\n{lines}Comment-End:\n") } else { lines }
}

/// Consecutive blank lines would be read as one, so the second is written as an empty comment.
pub(crate) fn note_lines(text: &str, context: NoteContext) -> Vec<String> {
    let mut follows_blank = false;
    let spell = |line: &str| match std::mem::replace(&mut follows_blank, line.is_empty()) {
        true if line.is_empty() => ";".to_owned(),
        _ => escape::escaped(line, context).into_owned(),
    };
    text.lines().map(str::trim_end).map(spell).collect()
}

fn snapshot(snapshot: &Snapshot, level: Option<&Level>, spelling: Spelling) -> String {
    let reading = level.and_then(|level| Reading::new(level, &snapshot.moves, None).ok());
    let untitled = if snapshot.beside { "Solution" } else { "Snapshot" };
    let title = snapshot.title.as_deref().and_then(metadata::clean_line);
    let title = title.as_deref().unwrap_or(untitled);
    // Moves that do not replay stay as they are, since their counts might be misunderstood.
    let is_understood = |reading: &Reading| {
        reading.counts.is_none()
            || reading.replay.steps().len() + reading.replay.surplus() == reading.moves.steps.len()
    };
    let mut moves = match reading.filter(is_understood) {
        Some(reading) => {
            level.map_or_else(String::new, |level| reading.moves.spell_for(level, spelling))
        }
        None => decode::clean(&snapshot.moves).split_whitespace().collect(),
    };
    // A star at the end changes nothing, and tells "dull" from a word.
    if move_line::is_word(&moves) && !metadata::names_moves(title) {
        moves.push('*');
    }
    format!("{}\n{}", escape::escaped(title, NoteContext::Title), wrapped(&moves))
}

/// Breaks lines, but never in the middle of a number.
fn wrapped(moves: &str) -> String {
    let (mut text, mut rest) = (String::new(), moves);
    while rest.len() > WRAP {
        let is_break =
            |&at: &usize| rest.is_char_boundary(at) && !rest.as_bytes()[at - 1].is_ascii_digit();
        let end = (1..=WRAP).rev().find(is_break).unwrap_or_else(|| rest.ceil_char_boundary(WRAP));
        text += &rest[..end];
        text.push('\n');
        rest = &rest[end..];
    }
    text + rest + "\n"
}
