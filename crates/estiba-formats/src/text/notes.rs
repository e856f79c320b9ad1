//! Filing text under its owner: keys with a field of their own, and notes for the rest.

use super::escape;
use super::lines::{Kind, Line};
use crate::keys::{self, Field};
use crate::{Collection, Entry};

/// Appends lines to `notes`, less those that `take` has a better place for.
pub(crate) fn file(notes: &mut String, lines: &[Line], mut take: impl FnMut(Field, &str) -> bool) {
    let mut kept: Vec<&Line> = Vec::new();
    for line in lines {
        let field = keys::field(line.text).filter(|_| line.kind != Kind::Remark);
        let is_second_blank =
            line.is_blank() && kept.last().is_none_or(|last| last.text.is_empty());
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

pub(crate) fn file_header(collection: &mut Collection, lines: &[Line]) {
    let is_named =
        lines.iter().any(|line| matches!(keys::field(line.text), Some((Field::Collection, _))));
    let name = name_in_header(lines);
    let Collection { title, author, email, url, notes, .. } = collection;
    *title = name.and_then(|index| keys::one_line(lines[index].text));
    file(notes, &lines[name.map_or(0, |index| index + 1)..], |field, value| match field {
        Field::Title if is_named => false,
        Field::Collection | Field::Title => keys::fill(title, value),
        Field::Author => keys::fill(author, value),
        Field::Email => keys::fill(email, value),
        Field::Url => keys::fill(url, value),
    });
    credit_holder(author, lines.iter().filter(|line| line.kind != Kind::Remark));
}

/// Where no key names the set, the first line of a header of comments does, unless it is prose.
pub(crate) fn name_in_header(lines: &[Line]) -> Option<usize> {
    const LONGEST_NAME: usize = 80;
    let names_set =
        |line: &Line| matches!(keys::field(line.text), Some((Field::Collection | Field::Title, _)));
    let first = lines.iter().position(|line| !line.is_filler())?;
    let Line { text, kind, .. } = lines[first];
    let has_holder = lines.iter().any(|line| keys::copyright_holder(line.text).is_some());
    let is_name = (kind == Kind::Comment || kind == Kind::Plain && has_holder)
        && text.len() <= LONGEST_NAME
        && text.contains(char::is_alphanumeric)
        && !text.ends_with(['.', ',', ':'])
        && !text.contains("-*-")
        && !keys::is_known(text);
    (is_name && !lines.iter().any(names_set)).then_some(first)
}

/// The line itself stays a note, since it says more than who the author is.
fn credit_holder<'a>(author: &mut Option<String>, mut lines: impl Iterator<Item = &'a Line<'a>>) {
    if author.is_none() {
        *author = lines.find_map(|line| keys::copyright_holder(line.text)).map(str::to_owned);
    }
}

pub(crate) fn file_level(entry: &mut Entry, lines: &[Line]) {
    let Entry { title, author, notes, .. } = entry;
    file(notes, lines, |field, value| match field {
        Field::Title => keys::fill(title, value),
        Field::Author => keys::fill(author, value),
        _ => false,
    });
    credit_holder(author, lines.iter().filter(|line| line.kind == Kind::Comment));
}

/// The title that a label gives: without its number if it has a name, and without Markdown.
pub(crate) fn title_in<'a>(label: &Line<'a>) -> &'a str {
    if escape::is_escaped(label.text) {
        return escape::unescaped(label.text).trim();
    }
    let text = keys::heading(label.text).unwrap_or(label.text.trim());
    keys::name_in_label(text).unwrap_or(text)
}

/// A label is the title unless `Title:` gave one. Then it stays as a note, if it says anything.
pub(crate) fn file_label(entry: &mut Entry, line: &Line) {
    let label = title_in(line);
    if !keys::is_stand_in(label)
        && !keys::fill(&mut entry.title, label)
        && !keys::is_bare_label(label)
    {
        let note = keys::heading(line.text).map_or(label, |_| line.text.trim());
        let notes = std::mem::replace(&mut entry.notes, note.to_owned());
        notes.lines().for_each(|line| keys::add_note(&mut entry.notes, line));
    }
}
