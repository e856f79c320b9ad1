//! Writing XSB and SOK. Every `format` here is one of plain text.

use estiba_rules::boxes::{Draft, Level, Tile};

use super::escape::{self, NoteContext};
use super::move_line::{self, WRAP};
use super::{boards, lines};
use crate::metadata::{self, Field};
use crate::run_length::{self, Counts};
use crate::{Collection, Entry, Format, Reading, Snapshot, Spelling, board, decode};

/// Whether a reader would find the board again. Scraps such as a lone wall pass for text.
pub fn can_hold(draft: &Draft) -> bool {
    let text = board(&Entry::new(1, draft.clone()), Format::Sok);
    let lines = lines::split(&text);
    matches!(&boards::find(&lines)[..], [only] if only.len() == draft.height())
}

pub(crate) fn write(
    collection: &Collection,
    entries: &[&Entry],
    format: Format,
    spelling: Spelling,
) -> String {
    let mut paragraphs = vec![header(collection, format)];
    let mut could_be_title = !collection.notes.is_empty() || paragraphs[0].lines().count() == 1;
    for entry in entries {
        let text = level(entry, None, format, spelling, could_be_title);
        // Other programs take any line that stands alone for a title, even a key.
        let keys = text.lines().rev().take_while(|line| metadata::field(line).is_some());
        could_be_title = match entry.snapshots.last() {
            Some(last) => !last.notes.is_empty(),
            None => !entry.notes.is_empty() || keys.count() == 1,
        };
        paragraphs.push(text);
    }
    joined(paragraphs)
}

fn joined(mut paragraphs: Vec<String>) -> String {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

pub(crate) fn header(collection: &Collection, format: Format) -> String {
    let keys = credits(collection).map(|(_, name, value)| key(name, value)).concat();
    joined(vec![keys, notes(&collection.notes, format, NoteContext::of_header(collection))])
}

pub(crate) fn credits(collection: &Collection) -> [(Field, &str, &Option<String>); 4] {
    [
        (Field::Collection, "Collection", &collection.title),
        (Field::Author, "Author", &collection.author),
        (Field::Email, "Email", &collection.email),
        (Field::Url, "Homepage", &collection.url),
    ]
}

/// `rows` replace those of the format. With `needs_label`, the text above could pass for a title.
pub(crate) fn level(
    entry: &Entry,
    rows: Option<String>,
    format: Format,
    spelling: Spelling,
    needs_label: bool,
) -> String {
    let title = entry.title.as_deref().and_then(metadata::clean_line);
    let fits_above = |title: &String| {
        let is_label = match format {
            Format::Xsb => metadata::is_bare_label(title),
            _ => !metadata::is_placeholder_label(title),
        };
        is_label && !escape::would_be_misread(title, NoteContext::Title)
    };
    let number = entry.number;
    let (label, title) = match title {
        Some(title) if fits_above(&title) => (Some(title), None),
        None if format != Format::Xsb => {
            let is_needed = needs_label || could_join_neighbour(&entry.draft);
            (is_needed.then(|| format!("{number}{}", metadata::NO_TITLE)), None)
        }
        title => (Some(number.to_string()), title),
    };
    let mark = if format == Format::Xsb { "; " } else { "" };
    joined(vec![
        label.map_or_else(String::new, |label| format!("{mark}{label}\n")),
        rows.unwrap_or_else(|| board(entry, format))
            + &key("Title", &title)
            + &key("Author", &entry.author),
        notes(&entry.notes, format, NoteContext::Notes),
        snapshots(entry, &entry.snapshots, spelling),
    ])
}

pub(crate) fn snapshots(entry: &Entry, chosen: &[Snapshot], spelling: Spelling) -> String {
    let level = if chosen.is_empty() { None } else { entry.level() };
    let paragraphs = |stored: &Snapshot| {
        let moves = snapshot(stored, level.as_ref(), spelling);
        [moves, notes(&stored.notes, Format::Sok, NoteContext::Notes)]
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

fn board(entry: &Entry, format: Format) -> String {
    let dashed = (format != Format::Rle).then(|| board::dashed_rows(entry)).flatten();
    let rows = dashed.unwrap_or_else(|| entry.draft.rows());
    // A blank line would end the board.
    let rows = rows.into_iter().map(|row| if row.is_empty() { "-".to_owned() } else { row });
    if format == Format::Rle {
        let rows: Vec<String> =
            rows.map(|row| run_length::encode(&row.replace(' ', "-"), Counts::Before)).collect();
        return rows.join("|") + "\n";
    }
    rows.map(|row| row + "\n").collect()
}

fn notes(text: &str, format: Format, context: NoteContext) -> String {
    let text = decode::clean(text);
    let in_block =
        format == Format::Xsb && !text.lines().all(|line| metadata::split(line).is_some());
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
    let mut moves = match reading.filter(is_understood).zip(level) {
        Some((reading, level)) => reading.moves.spell_for(level, spelling),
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
