//! Writing XSB and SOK.

use estiba_rules::boxes::{Draft, Level, Tile};

use super::escape::{self, Context};
use super::move_line::{self, WRAP};
use super::{boards, lines};
use crate::run_length::{self, Counts};
use crate::{Collection, Entry, Reading, Snapshot, Spelling, decode, keys};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `; 12` above each board, and `Title:` and a comment block below it.
    Xsb,
    /// The title above each board.
    Sok,
    /// SOK with run-length boards.
    Packed,
}

/// Whether a reader would find the board again. Scraps such as a lone wall pass for text.
pub fn can_hold(draft: &Draft) -> bool {
    let text = board(draft, Layout::Sok);
    let lines = lines::split(&text);
    matches!(&boards::find(&lines)[..], [only] if only.len() == draft.height())
}

pub(crate) fn write(
    collection: &Collection,
    entries: &[&Entry],
    layout: Layout,
    spelling: Spelling,
) -> String {
    let credits = [
        key("Collection", &collection.title),
        key("Author", &collection.author),
        key("Email", &collection.email),
        key("URL", &collection.url),
    ];
    let mut paragraphs = vec![credits.concat(), notes(&collection.notes, layout)];
    let mut could_be_title = ends_like_title(&paragraphs[0], &collection.notes);
    for entry in entries {
        let title =
            entry.title.as_deref().map(decode::clean).and_then(|title| keys::one_line(&title));
        let fits_above = |title: &String| match layout {
            Layout::Xsb => keys::is_bare_label(title) && !escape::is_misread(title, Context::Title),
            _ => !keys::is_stand_in(title) && !escape::is_misread(title, Context::Title),
        };
        let number = entry.number;
        let (label, title) = match title {
            Some(title) if fits_above(&title) => (Some(title), None),
            None if layout != Layout::Xsb => {
                let is_needed = could_be_title || could_join_neighbour(&entry.draft);
                (is_needed.then(|| format!("{number}{}", keys::NO_TITLE)), None)
            }
            title => (Some(number.to_string()), title),
        };
        let mark = if layout == Layout::Xsb { "; " } else { "" };
        paragraphs.extend(label.map(|label| format!("{mark}{label}\n")));
        let keys = key("Title", &title) + &key("Author", &entry.author);
        could_be_title = match entry.snapshots.last() {
            Some(last) => ends_like_title("", &last.notes),
            None => ends_like_title(&keys, &entry.notes),
        };
        paragraphs.push(board(&entry.draft, layout) + &keys);
        paragraphs.push(notes(&entry.notes, layout));
        let level = if entry.snapshots.is_empty() { None } else { entry.level() };
        for stored in &entry.snapshots {
            paragraphs.push(snapshot(stored, level.as_ref(), spelling));
            paragraphs.push(notes(&stored.notes, Layout::Sok));
        }
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n")
}

/// Whether a reader could take the end of these keys and notes for the title of the next board.
/// Other programs take any line that stands alone, even a key.
fn ends_like_title(keys: &str, notes: &str) -> bool {
    !notes.is_empty() || keys.lines().count() == 1
}

/// With no two rows of wall together, the blank line above a board could pass for double spacing.
fn could_join_neighbour(draft: &Draft) -> bool {
    let has_wall = || draft.tile_rows().map(|row| row.contains(&Tile::Wall));
    !has_wall().zip(has_wall().skip(1)).any(|(above, below)| above && below)
}

fn key(name: &str, value: &Option<String>) -> String {
    let value = value.as_deref().map(decode::clean).and_then(|value| keys::one_line(&value));
    value.map_or_else(String::new, |value| format!("{name}: {value}\n"))
}

fn board(draft: &Draft, layout: Layout) -> String {
    // A blank line would end the board.
    let rows =
        draft.rows().into_iter().map(|row| if row.is_empty() { "-".to_owned() } else { row });
    if layout == Layout::Packed {
        let rows: Vec<String> =
            rows.map(|row| run_length::pack(&row.replace(' ', "-"), Counts::Before)).collect();
        return rows.join("|") + "\n";
    }
    rows.map(|row| row + "\n").collect()
}

fn notes(text: &str, layout: Layout) -> String {
    let text = decode::clean(text);
    let in_block = layout == Layout::Xsb && !text.lines().all(|line| keys::split(line).is_some());
    let context = if in_block { Context::CommentBlock } else { Context::Notes };
    let lines: String = text
        .lines()
        .map(|line| format!("{}\n", escape::escaped(line.trim_end(), context)))
        .collect();
    if in_block { format!("Comment:\n{lines}Comment-End:\n") } else { lines }
}

fn snapshot(snapshot: &Snapshot, level: Option<&Level>, spelling: Spelling) -> String {
    let reading = level.and_then(|level| Reading::new(level, &snapshot.moves, None).ok());
    let untitled = if snapshot.beside { "Solution" } else { "Snapshot" };
    let title =
        snapshot.title.as_deref().map(decode::clean).and_then(|title| keys::one_line(&title));
    let title = title.as_deref().unwrap_or(untitled);
    // Moves that do not replay stay as they are, since their counts might be misunderstood.
    let is_understood = |reading: &Reading| {
        reading.counts.is_none()
            || reading.replay.steps().len() + reading.replay.surplus() == reading.script.steps.len()
    };
    let mut moves = match reading.filter(is_understood) {
        Some(reading) => {
            level.map_or_else(String::new, |level| reading.script.spell_for(level, spelling))
        }
        None => decode::clean(&snapshot.moves).split_whitespace().collect(),
    };
    // A star at the end changes nothing, and tells "dull" from a word.
    if move_line::is_word(&moves) && !keys::names_moves(title) {
        moves.push('*');
    }
    format!("{}\n{}", escape::escaped(title, Context::Title), wrapped(&moves))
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
