//! Filing text under its owner: keys with a field of their own, and notes for the rest.

use super::escape;
use super::lines::{Kind, Line};
use crate::keys::{self, Field};
use crate::{Collection, Entry};

/// Appends lines to `notes`, less those that `take` has a better place for.
pub(super) fn file(notes: &mut String, lines: &[Line], mut take: impl FnMut(Field, &str) -> bool) {
    let mut kept: Vec<&Line> = Vec::new();
    for line in lines {
        let field = keys::field(line.text).filter(|_| line.kind != Kind::Remark);
        let is_second_blank =
            line.text.is_empty() && kept.last().is_none_or(|last| last.text.is_empty());
        if !field.is_some_and(|(field, value)| take(field, value)) && !is_second_blank {
            kept.push(line);
        }
    }
    let start = kept.iter().take_while(|line| line.is_filler()).count();
    let end = kept.iter().rposition(|line| !line.is_filler()).map_or(start, |last| last + 1);
    for line in &kept[start..end] {
        keys::add_note(notes, escape::unescaped(line.text));
    }
}

pub(super) fn file_header(collection: &mut Collection, lines: &[Line]) {
    let is_named =
        lines.iter().any(|line| matches!(keys::field(line.text), Some((Field::Collection, _))));
    let Collection { title, author, email, url, notes, .. } = collection;
    file(notes, lines, |field, value| match field {
        Field::Title if is_named => false,
        Field::Collection | Field::Title => keys::fill(title, value),
        Field::Author => keys::fill(author, value),
        Field::Email => keys::fill(email, value),
        Field::Url => keys::fill(url, value),
    });
}

pub(super) fn file_level(entry: &mut Entry, lines: &[Line]) {
    let Entry { title, author, notes, .. } = entry;
    file(notes, lines, |field, value| match field {
        Field::Title => keys::fill(title, value),
        Field::Author => keys::fill(author, value),
        _ => false,
    });
}

/// A label is the title unless `Title:` gave one. Then it stays as a note, if it says anything.
pub(super) fn file_label(entry: &mut Entry, label: &Line) {
    let label = escape::unescaped(label.text).trim();
    if !keys::is_stand_in(label)
        && !keys::fill(&mut entry.title, label)
        && !keys::is_bare_label(label)
    {
        let notes = std::mem::replace(&mut entry.notes, label.to_owned());
        notes.lines().for_each(|line| keys::add_note(&mut entry.notes, line));
    }
}
