//! Writing a set so that no text in it can become code or markup.

use super::read::{NOTE, passes_for_credit};
use crate::{Collection, Entry, board, decode};

pub(crate) fn write(collection: &Collection, entries: &[&Entry]) -> String {
    let mut script = comment(&collection.notes) + &format!("var numNiveles = {};\n", entries.len());
    for (name, value) in credits(collection) {
        script += &format!("var {name} = \"{}\";\n", string(value.as_deref().unwrap_or_default()));
    }
    script.extend(entries.iter().zip(1..).map(|(entry, number)| level(entry, number)));
    script
}

pub(crate) fn credits(collection: &Collection) -> [(&str, &Option<String>); 4] {
    [
        ("nombreDeNivel", &collection.title),
        ("autorDeNivel", &collection.author),
        ("urlDeNivel", &collection.url),
        ("mailDeNivel", &collection.email),
    ]
}

pub(crate) fn level(entry: &Entry, number: usize) -> String {
    let rows =
        board::dashed_rows(entry).unwrap_or_else(|| board::padded_rows(&entry.draft).collect());
    format!("\n{}var nivel_{number} =\n\"{}\";\n", level_comments(entry), rows.join("|\" +\n\""))
}

pub(crate) fn level_comments(entry: &Entry) -> String {
    let title = entry.title.iter().map(|title| format!("Title: {title}"));
    let author = entry.author.iter().map(|author| format!("Author: {author}"));
    let lines = title.chain(author).chain(note_lines(&entry.notes));
    lines.map(|line| comment(&(line + "\n"))).collect()
}

pub(crate) fn note_lines(notes: &str) -> Vec<String> {
    let mark = |line| if passes_for_credit(line) { NOTE } else { "" };
    notes.lines().map(|line| format!("{}{line}", mark(line))).collect()
}

/// The game puts these values into its page as HTML, and the file may be pasted into a `<script>`.
pub(crate) fn html(text: &str) -> String {
    html_escape::encode_text(&decode::clean(text)).into_owned()
}

pub(crate) fn comment(text: &str) -> String {
    html(text).lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

/// Only ASCII is written, since the page that loads the file decides its encoding.
pub(crate) fn string(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(b'"') => "&quot;".to_owned(),
        Ok(b'\\') => "\\\\".to_owned(),
        Ok(plain @ b' '..=b'~') => char::from(plain).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    html(text).encode_utf16().map(escape).collect()
}
