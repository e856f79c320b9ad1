//! Storing text in a set or a level: keys in their own fields, and the rest as notes.

use super::escape;
use super::lines::{Line, LineKind};
use crate::metadata::{self, Field};
use crate::{Collection, Entry};

/// Appends lines to `notes`, except the keys that `take` stores elsewhere.
pub(crate) fn store(notes: &mut String, lines: &[Line], mut take: impl FnMut(Field, &str) -> bool) {
    let mut kept: Vec<&Line> = Vec::new();
    for line in lines {
        let field = line.field();
        let is_second_blank =
            line.is_blank() && kept.last().is_none_or(|last| last.text.is_empty());
        if !field.is_some_and(|(field, value)| take(field, value)) && !is_second_blank {
            kept.push(line);
        }
    }
    let start = kept.iter().take_while(|line| line.is_blank_or_rule()).count();
    let end = kept.iter().rposition(|line| !line.is_blank_or_rule()).map_or(start, |last| last + 1);
    for line in &kept[start..end] {
        metadata::add_note(notes, escape::unescaped(line.text));
    }
}

pub(crate) fn store_header(collection: &mut Collection, lines: &[Line]) {
    let is_named = lines.iter().any(|line| line.has_key(Field::Collection));
    let name = name_in_header(lines);
    let Collection { title, author, email, url, notes, .. } = collection;
    *title = name.and_then(|index| metadata::one_line(lines[index].text));
    store(notes, &lines[name.map_or(0, |index| index + 1)..], |field, value| match field {
        Field::Title if is_named => false,
        Field::Collection | Field::Title => metadata::fill(title, value),
        Field::Author => metadata::fill(author, value),
        Field::Email => metadata::fill(email, value),
        Field::Url => metadata::fill(url, value),
    });
    let outside_blocks = lines.iter().filter(|line| line.kind != LineKind::BlockComment);
    default_to_copyright_holder(author, outside_blocks);
}

/// Where no key names the set, the first line of a header of comments does, unless it is prose.
pub(crate) fn name_in_header(lines: &[Line]) -> Option<usize> {
    const LONGEST_NAME: usize = 80;
    let names_set = |line: &Line| line.has_key(Field::Collection) || line.has_key(Field::Title);
    let first = lines.iter().position(|line| !line.is_blank_or_rule())?;
    let Line { text, kind, .. } = lines[first];
    let has_holder = lines.iter().any(|line| metadata::copyright_holder(line.text).is_some());
    let is_name = (kind == LineKind::Comment || kind == LineKind::Plain && has_holder)
        && text.len() <= LONGEST_NAME
        && text.contains(char::is_alphanumeric)
        && !text.ends_with(['.', ',', ':'])
        && !text.contains("-*-")
        && !metadata::is_known(text);
    (is_name && !lines.iter().any(names_set)).then_some(first)
}

/// The `Copyright:` line also stays a note, since it says more than who the author is.
fn default_to_copyright_holder<'a>(
    author: &mut Option<String>,
    mut lines: impl Iterator<Item = &'a Line<'a>>,
) {
    if author.is_none() {
        *author = lines.find_map(|line| metadata::copyright_holder(line.text)).map(str::to_owned);
    }
}

pub(crate) fn store_level(entry: &mut Entry, lines: &[Line]) {
    let mut notes = std::mem::take(&mut entry.notes);
    store(&mut notes, lines, |field, value| entry.fill(field, value));
    entry.notes = notes;
    let comments = lines.iter().filter(|line| line.kind == LineKind::Comment);
    default_to_copyright_holder(&mut entry.author, comments);
}

/// The title that a label gives: without its number if it has a name, and without Markdown.
pub(crate) fn title_in<'a>(label: &Line<'a>) -> &'a str {
    if escape::is_escaped(label.text) {
        return escape::unescaped(label.text).trim();
    }
    let text = metadata::heading(label.text).unwrap_or(label.text.trim());
    metadata::name_in_label(text).unwrap_or(text)
}

/// A label is the title unless `Title:` gave one. Then it stays as a note, if it says anything.
pub(crate) fn store_label(entry: &mut Entry, line: &Line) {
    let label = title_in(line);
    if !metadata::is_placeholder_label(label)
        && !metadata::fill(&mut entry.title, label)
        && !metadata::is_bare_label(label)
    {
        let note = metadata::heading(line.text).map_or(label, |_| line.text.trim());
        let notes = std::mem::replace(&mut entry.notes, note.to_owned());
        notes.lines().for_each(|line| metadata::add_note(&mut entry.notes, line));
    }
}
